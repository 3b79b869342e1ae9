//! What each subcommand does.

mod after;
mod ask;
mod batch;
pub mod check;
pub mod inspect;
pub mod judge;
mod outputs;
pub mod scen;

use std::time::Instant;

use clap::CommandFactory;
use inroad::Question;

use crate::args::{Cli, Command};
use crate::console;
use crate::exit::{Exit, Failure};
use ask::Job;
use outputs::Output;

pub fn run(command: Command, began: Instant) -> Result<Exit, Failure> {
    match command {
        Command::Route(args) => Job::new(Question::Route, args.ask)?
            .writing(Output::Lines, args.lines.output)
            .after(&args.after)?
            .explaining(!args.explain.no_why_not)
            .writing(Output::Map, args.apply.apply)
            .run(began),
        Command::Tradeoffs(args) => Job::new(Question::Tradeoffs, args.ask)?
            .writing(Output::Lines, args.lines.output)
            .after(&args.after)?
            .explaining(!args.explain.no_why_not)
            .run(began),
        Command::Field(args) => Job::new(Question::Field, args.ask)?
            .writing(Output::Values, args.output)
            .writing(Output::Flow, args.flow_output)
            .writing(Output::Allocation, args.allocation_output)
            .run(began),
        Command::Corridor(args) => {
            Job::corridor(args.ask)?.writing(Output::Values, args.output).run(began)
        }
        Command::Matrix(args) => {
            Job::new(Question::Matrix, args.ask)?.writing(Output::Matrix, args.output).run(began)
        }
        Command::Connect(args) => Job::new(Question::Connect, args.ask)?
            .writing(Output::Lines, args.lines.output)
            .writing(Output::Map, args.apply.apply)
            .run(began),
        Command::Softlock(args) => Job::new(Question::Softlock, args.ask)?
            .after(&args.after)?
            .explaining(!args.explain.no_why_not)
            .run(began),
        Command::Seal(args) => {
            Job::new(Question::Seal, args.ask)?.writing(Output::Map, args.apply.apply).run(began)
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
    clap_complete::generate(shell, &mut Cli::command(), "inroad", &mut script);
    console::print(|out| out.write_all(&script)).map(|_| Exit::Success)
}
