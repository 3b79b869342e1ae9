//! What each subcommand does.

mod ask;
mod batch;
pub mod check;
pub mod inspect;
pub mod judge;
mod outputs;
pub mod scen;

use std::time::Instant;

use inroad::Question;

use crate::args::{self, Command};
use crate::console;
use crate::exit::{Exit, Failure};
use ask::Job;
use outputs::Output;

pub fn run(command: Command, began: Instant) -> Result<Exit, Failure> {
    match command {
        Command::Route { ask, explain, apply } => Job::new(Question::Route, ask)?
            .explaining(!explain.no_why_not)
            .writing(Output::Map, apply.apply)
            .run(began),
        Command::Tradeoffs { ask, explain } => {
            Job::new(Question::Tradeoffs, ask)?.explaining(!explain.no_why_not).run(began)
        }
        Command::Field { ask, grids } => Job::new(Question::Field, ask)?
            .writing(Output::Values, grids.output)
            .writing(Output::Flow, grids.flow_output)
            .run(began),
        Command::Connect { ask, apply } => {
            Job::new(Question::Connect, ask)?.writing(Output::Map, apply.apply).run(began)
        }
        Command::Check(args) => check::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Scen(args) => scen::run(&args, began),
        Command::Judge(args) => judge::run(&args, began),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> Result<Exit, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut args::definition(), "inroad", &mut script);
    console::print(|out| out.write_all(&script)).map(|_| Exit::Success)
}
