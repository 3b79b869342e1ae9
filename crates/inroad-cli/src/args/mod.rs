//! The command line. Doc comments on fields and variants are the text of `--help`.

mod query;
mod reading;
mod search;
mod values;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};
use inroad::Question;

pub use query::QueryArgs;
pub use reading::ReadingArgs;
pub use search::SearchArgs;
pub use values::one_of;

use crate::commands::{check, inspect, judge, scen};

/// Plans exact routes, fields and networks on grids that the traveller may change.
#[derive(Debug, Parser)]
#[command(name = "inroad", bin_name = "inroad", version, max_term_width = 100)]
#[command(
    args_override_self = true,
    after_help = "\
Example:
  echo 'S.##.G' | inroad route - --break 2x2

Exit codes:
  0  optimal, feasible or valid
  1  unreachable or invalid
  2  bad input, or a file could not be written
  3  unknown: a limit stopped the search first"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find the best plan, or say why there is none
    #[command(after_help = "\
Examples:
  inroad route level.txt --break 3x3:2 --minimize time --draw plan.png
  inroad route town.tmx --start 11,38 --goal 30,4 --json
  inroad route levels/ --json > verdicts.jsonl")]
    Route {
        #[command(flatten)]
        ask: AskArgs,
        #[command(flatten)]
        explain: ExplainArgs,
        #[command(flatten)]
        apply: ApplyArgs,
    },
    /// Find a plan for each pair of effort and time that no plan beats
    #[command(after_help = "\
Example:
  inroad tradeoffs level.txt --break 1x1 --max-effort 5")]
    Tradeoffs {
        #[command(flatten)]
        ask: AskArgs,
        #[command(flatten)]
        explain: ExplainArgs,
    },
    /// Measure the best plan to every cell, or from every cell
    #[command(after_help = "\
Examples:
  inroad field slope.asc --start 40,12 --output times.npy --draw times.png
  inroad field level.txt --direction to --flow")]
    Field {
        #[command(flatten)]
        ask: AskArgs,
        #[command(flatten)]
        grids: GridArgs,
    },
    /// Find the cheapest network that joins some places
    #[command(after_help = "\
Examples:
  inroad connect dungeon.txt --break 1x1 --apply repaired.txt
  inroad connect prison.txt --join '$' --join outside --timeout 10")]
    Connect {
        #[command(flatten)]
        ask: AskArgs,
        #[command(flatten)]
        apply: ApplyArgs,
    },
    /// Replay a plan or network, and name its first fault
    #[command(after_help = "\
Example:
  inroad route level.toml --json | inroad check level.toml -")]
    Check(check::Args),
    /// Show what a map file holds, and starter rules for it
    #[command(after_help = "\
Example:
  inroad inspect town.tmx > rules.toml")]
    Inspect(inspect::Args),
    /// Run a Moving AI query file, and compare the lengths
    #[command(after_help = "\
Example:
  inroad scen arena.map.scen")]
    Scen(scen::Args),
    /// Solve the cases of a contest problem
    #[command(after_help = "\
Examples:
  inroad judge abc213e < input.txt
  inroad judge boj9376 input.txt --case 2 --scenario > prison.toml")]
    Judge(judge::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "\
Example:
  inroad completions bash > ~/.local/share/bash-completion/completions/inroad")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// What the four questions share.
#[derive(Debug, Args)]
pub struct AskArgs {
    /// A scenario, a map, or - for standard input; several, or a folder, make a batch
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Print one line of JSON for each file, and nothing else on standard output
    #[arg(long, help_heading = "Output")]
    pub json: bool,
    /// Write a picture: .png, .svg, or .html for a replay; {} stands for the input's name
    #[arg(long, value_name = "FILE", help_heading = "Output", value_hint = ValueHint::FilePath)]
    pub draw: Option<PathBuf>,
    #[command(flatten)]
    pub query: QueryArgs,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    /// How many files of a batch to solve at once [default: one for each core]
    #[arg(long, value_name = "COUNT")]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct ExplainArgs {
    /// Do not search for the reasons why a goal is unreachable
    #[arg(long)]
    pub no_why_not: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct ApplyArgs {
    /// Write the map with the changes made; {} stands for the input's name
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub apply: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct GridArgs {
    /// Write the values, as .npy or .csv; {} stands for the input's name
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// With --flow, write the next steps, as .npy or .csv
    #[arg(long, value_name = "FILE", requires = "flow", value_hint = ValueHint::FilePath)]
    pub flow_output: Option<PathBuf>,
}

pub fn definition() -> clap::Command {
    Cli::command().mut_subcommands(|command| match command.get_name().parse::<Question>() {
        Ok(question) => command.mut_args(|arg| QueryArgs::hide_unread(question, arg)),
        Err(_) => command,
    })
}

pub fn parse(args: Vec<OsString>) -> Result<Command, clap::Error> {
    Ok(Cli::from_arg_matches_mut(&mut definition().try_get_matches_from(args)?)?.command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_that_parse() {
        definition().debug_assert();
        for command in definition().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let stages = help.lines().flat_map(|line| line.split('|')).map(str::trim);
            let examples: Vec<_> = stages.filter(|stage| stage.starts_with("inroad ")).collect();
            let own = format!("inroad {} ", command.get_name());
            assert!(examples.iter().any(|example| example.starts_with(&own)), "{own}");
            for example in examples {
                let words = shlex::split(example.split(['<', '>']).next().unwrap()).unwrap();
                let parsed = parse(words.into_iter().map(Into::into).collect());
                assert!(parsed.is_ok(), "{example}: {parsed:?}");
            }
        }
    }
}
