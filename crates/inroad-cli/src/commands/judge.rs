//! `inroad judge`.

use std::num::NonZeroUsize;

use inroad::{Answer, Connection, Limits, Planner, Route, Status};
use inroad_io::Scenario;
use inroad_io::answer::Report;
use inroad_io::judge::{Cases, Contest};

use crate::args::JudgeArgs;
use crate::budget::Budget;
use crate::console::{self, Pipe};
use crate::exit::{Exit, Failure};
use crate::input;
use crate::reading::Reading;

pub fn run(args: &JudgeArgs, reading: &Reading) -> Result<Exit, Failure> {
    if args.crossings_are_cliffs && args.contest != Contest::Boj16137 {
        let cause = format!("{} does not read --crossings-are-cliffs", args.contest);
        return Err(Failure::new(cause).with_hint("it is for boj16137"));
    }
    let name = input::name(&args.file);
    let cases = Cases::new(args.contest, &*name, reading.text(&args.file, args.encoding)?)
        .crossings_are_cliffs(args.crossings_are_cliffs);
    if args.case.is_none() && !args.scenario {
        return solve_all(args, (1..).zip(cases), reading.budget);
    }
    let (number, case) = pick(cases, args.case).map_err(|failure| failure.about(&name))?;
    if args.scenario {
        let text = case.to_toml()?;
        return console::print(|out| out.write_all(text.as_bytes())).map(|_| Exit::Success);
    }
    solve_all(args, [(number, Ok(case))].into_iter(), reading.budget)
}

/// The case with that number, or else the only one.
fn pick(mut cases: Cases, wanted: Option<NonZeroUsize>) -> Result<(usize, Scenario), Failure> {
    let number = wanted.map_or(1, NonZeroUsize::get);
    let mut count = 0;
    while let Some(case) = cases.next().transpose()? {
        count += 1;
        if wanted.is_none() && cases.next().transpose()?.is_some() {
            let failure = Failure::new("there are several cases, and a scenario holds one");
            return Err(failure.with_hint("pick one with --case"));
        }
        if count == number {
            return Ok((number, case));
        }
    }
    Err(Failure::new(format!("there is no case {number}: the input has {count}")))
}

fn solve_all(
    args: &JudgeArgs,
    cases: impl Iterator<Item = (usize, Result<Scenario, inroad_io::Error>)>,
    budget: Budget,
) -> Result<Exit, Failure> {
    let mut planner = args.search.planner();
    for (number, case) in cases {
        let mut case = case?;
        case.query.cost_only = !args.json;
        let answer = solve(args, &mut planner, &case, budget)
            .map_err(|error| Failure::new(format!("case {number}: {error}")))?;
        let Some(result) = proven(&answer) else {
            let limit = answer.stopped().map(|stop| format!(" (stopped: {stop})"));
            console::note(format_args!("case {number} is not proven{}", limit.unwrap_or_default()));
            return Ok(Exit::Unknown);
        };
        let pipe = console::print(|out| match args.json {
            true => Report::new(&case.world, &case.query, &answer).write_json(out),
            false => writeln!(out, "{result}"),
        })?;
        if pipe == Pipe::Closed {
            break;
        }
    }
    Ok(Exit::Success)
}

fn solve(
    args: &JudgeArgs,
    planner: &mut Planner,
    case: &Scenario,
    budget: Budget,
) -> Result<Answer, inroad::Error> {
    // Only a proof is of use, so there is no work limit unless a flag sets one.
    planner.set_limits(args.search.limits(Limits::new().work(u64::MAX), budget));
    let answer = planner.ask(args.contest.question(), &case.world, &case.query);
    args.search.tell_stages(planner);
    answer
}

/// What the contest wants to see.
fn proven(answer: &Answer) -> Option<String> {
    match (answer.status(), answer) {
        (Status::Unreachable, _) => Some("-1".into()),
        (
            Status::Optimal,
            Answer::Route(Route { cost, .. }) | Answer::Connection(Connection { cost, .. }),
        ) => cost.map(|cost| cost.to_string()),
        _ => None,
    }
}
