//! What each subcommand does.

mod after;
mod batch;
mod check;
mod each;
mod inputs;
mod inspect;
mod job;
mod judge;
mod outputs;
mod scen;
mod single;
mod slack;
mod solved;
mod targets;

use std::time::Instant;

use clap::CommandFactory;
use inroad::Question;

use crate::args::{BudgetArgs, Cli, Command};
use crate::exit::{Exit, Failure};
use crate::input::Input;
use crate::reading::Storage;
use crate::{console, input, interrupt};
use job::Job;
use outputs::Output;

pub fn run(cli: Cli, began: Instant) -> Result<Exit, Failure> {
    interrupt::listen();
    let storage = Storage::new(cli.root.as_deref())?;
    let reading = |budget: &BudgetArgs| storage.reading(budget.since(began));
    let job = match cli.command {
        Command::Route(args) => Job::new(Question::Route, args.ask)?
            .for_each(args.each)
            .writing(Output::of_route(&args.lines, args.each.is_some())?, args.lines.output)
            .after(&args.after)?
            .explaining(!args.explain.no_why_not)
            .writing(Output::Map, args.apply.apply),
        Command::Tradeoffs(args) => Job::new(Question::Tradeoffs, args.ask)?
            .writing(Output::Lines(args.lines.crs.unwrap_or_default()), args.lines.output)
            .after(&args.after)?
            .explaining(!args.explain.no_why_not),
        Command::Field(args) => Job::new(Question::Field, args.ask)?
            .writing(Output::Values, args.output)
            .writing(Output::Flow, args.flow_output)
            .writing(Output::Allocation, args.allocation_output),
        Command::Corridor(args) => {
            Job::corridor(args.ask, args.slack)?.writing(Output::Values, args.output)
        }
        Command::Matrix(args) => {
            Job::new(Question::Matrix, args.ask)?.writing(Output::Matrix, args.output)
        }
        Command::Connect(args) => Job::new(Question::Connect, args.ask)?
            .writing(Output::Lines(args.lines.crs.unwrap_or_default()), args.lines.output)
            .writing(Output::Map, args.apply.apply),
        Command::Softlock(args) => Job::new(Question::Softlock, args.ask)?
            .after(&args.after)?
            .explaining(!args.explain.no_why_not),
        Command::Seal(args) => {
            Job::new(Question::Seal, args.ask)?.writing(Output::Map, args.apply.apply)
        }
        Command::Check(args) => return check::run(&args, &reading(&args.budget)),
        Command::Inspect(args) => return inspect::run(&args, &reading(&args.budget)),
        Command::Scen(args) => return scen::run(&args, &reading(&args.search.budget)),
        Command::Judge(args) => return judge::run(&args, &reading(&args.search.budget)),
        Command::Completions { shell } => return completions(shell),
    };
    ask(&job, &storage, began)
}

/// Puts a question to one file, or to a batch.
fn ask(job: &Job, storage: &Storage, began: Instant) -> Result<Exit, Failure> {
    let reading = |began| storage.reading(job.args.search.budget.since(began));
    let inputs = match &job.args.files[..] {
        [file] if input::is_stdin(file) || !file.is_dir() => {
            match &inputs::by_level(Input::new(file), &job.reader, &reading(began))[..] {
                [input] => return single::run(job, storage, input, began),
                levels => levels.to_vec(),
            }
        }
        paths => {
            let files = inputs::expand(storage, paths, job.args.reading.rules())?.into_iter();
            files
                .flat_map(|file| inputs::by_level(file, &job.reader, &reading(Instant::now())))
                .collect()
        }
    };
    // Bad rules are one fault, not one for each file.
    job.read_common(&reading(Instant::now()))?;
    batch::run(job, storage, &inputs)
}

fn completions(shell: clap_complete::Shell) -> Result<Exit, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "inroad", &mut script);
    console::print(|out| out.write_all(&script)).map(|_| Exit::Success)
}
