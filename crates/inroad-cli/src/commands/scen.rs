//! `inroad scen`.

use std::io::{self, Write};

use inroad::{Cost, Limits, Objective, Query, Status};
use inroad_io::Reader;
use inroad_io::answer::FORMAT;
use inroad_io::scen::{Batch, Trial};

use crate::args::ScenArgs;
use crate::exit::{Exit, Failure};
use crate::reading::Reading;
use crate::{console, input};

/// The published lengths are rounded, some of them to two decimals.
const TOLERANCE: f64 = 0.01;

/// A query whose answer is not the published one.
struct Miss {
    trial: Trial,
    /// Why it has no proven length, or what that length is.
    found: Result<Cost, Status>,
}

pub fn run(args: &ScenArgs, reading: &Reading) -> Result<Exit, Failure> {
    let name = input::name(&args.file);
    let bytes = reading.bytes(&args.file)?;
    let text = args.encoding.map(|encoding| encoding.decode(&bytes)).transpose();
    let text = text.map_err(|error| Failure::from(error).about(&name))?;
    let bytes = text.as_deref().map_or(&bytes[..], str::as_bytes);
    let batches = reading.limited(&Reader::new()).read_scen(&*name, bytes, reading)?;
    let mut planner = args.search.planner();
    let (mut total, mut misses) = (0, Vec::new());
    for Batch { world, trials, .. } in &batches {
        total += trials.len();
        for &trial in trials {
            if world.time(trial.start).is_none() {
                console::note(format_args!("note: {name}:{}: the start is blocked", trial.line));
                misses.push(Miss { trial, found: Err(Status::Unreachable) });
                continue;
            }
            let query = Query::new().start(trial.start).goal(trial.goal);
            let route = planner
                .set_limits(args.search.limits(Limits::new(), reading.budget))
                .route(world, &query.minimize(Objective::Time).cost_only(true))
                .map_err(|error| Failure::new(format!("{name}:{}: {error}", trial.line)))?;
            args.search.tell_stages(&planner);
            let found = route.cost.filter(|_| route.status == Status::Optimal).ok_or(route.status);
            if !found.is_ok_and(|time| (time.as_f64() - trial.length).abs() <= TOLERANCE) {
                misses.push(Miss { trial, found });
            }
        }
    }
    let write = if args.json { write_json } else { write_text };
    console::print(|out| write(total, &misses, out))?;
    Ok(misses.iter().map(Miss::exit).fold(Exit::Success, Exit::max))
}

impl Miss {
    fn exit(&self) -> Exit {
        if matches!(self.found, Ok(_) | Err(Status::Unreachable)) {
            Exit::Negative
        } else {
            Exit::Unknown
        }
    }
}

fn write_text(total: usize, misses: &[Miss], out: &mut dyn Write) -> io::Result<()> {
    const MOST_LINES: usize = 20;
    for Miss { trial: Trial { line, start, goal, length, .. }, found } in
        misses.iter().take(MOST_LINES)
    {
        let found = found.map_or_else(|status| status.to_string(), |time| time.to_string());
        writeln!(out, "line {line}: {start} to {goal} is {found}, not {length}")?;
    }
    writeln!(out, "{} of {total} lengths match", total - misses.len())
}

fn write_json(total: usize, misses: &[Miss], out: &mut dyn Write) -> io::Result<()> {
    let object = |Miss { trial: Trial { line, length, .. }, found }: &Miss| {
        let status = found.err().unwrap_or(Status::Optimal);
        let time = found.map_or("null".to_owned(), |time| time.to_string());
        format!(r#"{{"line":{line},"length":{length},"status":"{status}","time":{time}}}"#)
    };
    let misses = misses.iter().map(object).collect::<Vec<_>>().join(",");
    writeln!(out, r#"{{"format":{FORMAT},"queries":{total},"mismatches":[{misses}]}}"#)
}
