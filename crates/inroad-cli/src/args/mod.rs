//! The command line. Doc comments on fields and variants are the text of `--help`. One on a
//! struct of flags would replace its command's summary, so those have plain comments.

mod flags;
mod query;
mod questions;
mod reading;
mod search;
mod utilities;
mod values;

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueHint};

pub use query::QueryArgs;
pub use questions::{AfterArgs, AskArgs, End, LinesArgs};
use questions::{
    ConnectArgs, CorridorArgs, FieldArgs, MatrixArgs, RouteArgs, SealArgs, SoftlockArgs,
    TradeoffsArgs,
};
pub use reading::ReadingArgs;
pub use search::{BudgetArgs, SearchArgs};
pub use utilities::{CheckArgs, InspectArgs, JudgeArgs, ScenArgs};

/// Plans exact routes, fields and networks on grids that the traveller may change.
#[derive(Debug, Parser)]
#[command(name = "inroad", bin_name = "inroad", version, max_term_width = 100)]
#[command(
    args_override_self = true,
    after_help = "\
Example:
  echo 'S.##.G' | inroad route - --break 2x2

Exit codes:
  0  optimal, feasible, safe or valid
  1  unreachable, stuck, impossible or invalid
  2  bad input, or a file could not be written
  3  unknown: a limit stopped the search first"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Read no file outside this folder, by any link or name
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(help_heading = "File")]
    pub root: Option<PathBuf>,
}

// Only the flags of the command that runs are built, which shortens every start.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find the best plan, or say why there is none
    #[command(after_help = "\
Examples:
  inroad route level.txt --break 3x3:2 --minimize time --draw plan.png
  inroad route town.tmx --start 11,38 --goal 30,4 --json
  inroad route costs.tif --start @mill.csv --goal @landings.csv --each goal -o roads.geojson
  inroad route levels/ --json > verdicts.jsonl")]
    Route(RouteArgs),
    /// Find a plan for each pair of effort and time that no plan beats
    #[command(after_help = "\
Example:
  inroad tradeoffs level.txt --break 1x1 --max-effort 5")]
    Tradeoffs(TradeoffsArgs),
    /// Measure the best plan to every cell, or from every cell
    #[command(after_help = "\
Examples:
  inroad field slope.asc --start 40,12 --output times.npy --draw times.png
  inroad field level.txt --direction to --flow")]
    Field(FieldArgs),
    /// Measure the best route from the start to the goal by way of every cell
    #[command(after_help = "\
Example:
  inroad corridor slope.asc --start 40,12 --goal 3,90 --slack 10% --draw corridor.png")]
    Corridor(CorridorArgs),
    /// Measure the best plan from each of some points to each other
    #[command(after_help = "\
Example:
  inroad matrix slope.asc --points 40,12 --points 3,90 --points 7,7 --output times.csv")]
    Matrix(MatrixArgs),
    /// Find the cheapest network that joins some places
    #[command(after_help = "\
Examples:
  inroad connect dungeon.txt --break 1x1 --apply repaired.txt
  inroad connect prison.txt --join '$' --join outside --timeout 10")]
    Connect(ConnectArgs),
    /// Prove that the traveller can never get stuck, or show the mistake
    #[command(after_help = "\
Examples:
  inroad softlock levels/ --rules game.toml
  inroad softlock level.toml --json | inroad route level.toml --after -")]
    Softlock(SoftlockArgs),
    /// Find the cheapest walls that keep the traveller out
    #[command(after_help = "\
Examples:
  inroad seal base.txt --start outside --enclose-most --apply walled.txt
  inroad seal base.txt --certificate --json | inroad check base.txt -")]
    Seal(SealArgs),
    /// Check a plan, network or seal, and name its first fault
    #[command(after_help = "\
Example:
  inroad route level.toml --json | inroad check level.toml -")]
    Check(CheckArgs),
    /// Show what a map file holds, and starter rules for it
    #[command(after_help = "\
Examples:
  inroad inspect town.tmx > rules.toml
  inroad inspect town.tmx --walls Houses --draw layers.png")]
    Inspect(InspectArgs),
    /// Run a Moving AI query file, and compare the lengths
    #[command(after_help = "\
Example:
  inroad scen arena.map.scen")]
    Scen(ScenArgs),
    /// Solve the cases of a contest problem
    #[command(after_help = "\
Examples:
  inroad judge abc213e < input.txt
  inroad judge boj9376 input.txt --case 2 --scenario > prison.toml")]
    Judge(JudgeArgs),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "\
Example:
  inroad completions bash > ~/.local/share/bash-completion/completions/inroad")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_examples_that_parse() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let stages = help.lines().flat_map(|line| line.split('|')).map(str::trim);
            let examples: Vec<_> = stages.filter(|stage| stage.starts_with("inroad ")).collect();
            let own = format!("inroad {} ", command.get_name());
            assert!(examples.iter().any(|example| example.starts_with(&own)), "{own}");
            for example in examples {
                let words = shlex::split(example.split(['<', '>']).next().unwrap()).unwrap();
                let parsed = Cli::try_parse_from(words);
                assert!(parsed.is_ok(), "{example}: {parsed:?}");
            }
        }
    }
}
