//! `inroad check`.

use inroad_io::answer::Claim;

use super::after::After;
use crate::args::CheckArgs;
use crate::exit::{Exit, Failure};
use crate::reading::{Reading, tell_notes};
use crate::{console, input};

pub fn run(args: &CheckArgs, reading: &Reading) -> Result<Exit, Failure> {
    if input::is_stdin(&args.file) && input::is_stdin(&args.plan) {
        return Err(Failure::new("standard input can hold the map or the plan, not both"));
    }
    let mut scenario = reading.scenario(&args.reading.reader(), &args.file)?;
    tell_notes(&scenario);
    let claim = Claim::read_bytes(&*input::name(&args.plan), &reading.bytes(&args.plan)?)?;
    args.query.apply(claim.question(), &mut scenario, reading)?;
    if args.after.after.is_some() && !claim.question().reads("after", &scenario.query) {
        return Err(Failure::new(format!("`{}` does not read --after", claim.question())));
    }
    After::new(&args.after, &[&args.file, &args.plan])?.apply(reading, &mut scenario)?;
    let verdict = claim
        .check(&scenario.world, &scenario.query)
        .map_err(|error| args.query.blame(&scenario, &args.file, error))?;
    console::print(
        |out| if args.json { verdict.write_json(out) } else { writeln!(out, "{verdict}") },
    )?;
    Ok(if verdict.fault().is_some() { Exit::Negative } else { Exit::Success })
}
