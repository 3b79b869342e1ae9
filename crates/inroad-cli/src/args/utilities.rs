//! The flags of the commands `check`, `inspect`, `scen` and `judge`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use inroad_io::Encoding;
use inroad_io::judge::Contest;

use super::query::QueryArgs;
use super::questions::AfterArgs;
use super::reading::ReadingArgs;
use super::search::{BudgetArgs, SearchArgs};
use super::values::one_of;

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// A scenario, a map, or - for standard input
    pub file: PathBuf,
    /// The JSON of a route, trade-offs, a network, a witness or a seal, or - for standard input
    pub plan: PathBuf,
    /// Print the verdict as one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub query: QueryArgs,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub after: AfterArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Debug, Args)]
pub struct InspectArgs {
    /// A map, or - for standard input
    pub file: PathBuf,
    /// Draw the layers of a Tiled or LDtk map, and its walls: .png or .svg
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub draw: Option<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Debug, Args)]
pub struct ScenArgs {
    /// A .scen file with its maps beside it, or - for standard input
    pub file: PathBuf,
    /// Print the result as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// The encoding of a file with no byte order mark, such as utf-16le
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Debug, Args)]
pub struct JudgeArgs {
    /// The problem
    #[arg(value_parser = one_of(Contest::ALL, Contest::name))]
    pub contest: Contest,
    /// Its input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Print each plan as a line of JSON, in place of its measure
    #[arg(long)]
    pub json: bool,
    /// Print the case as a scenario file, and do not solve it
    #[arg(long, conflicts_with = "json")]
    pub scenario: bool,
    /// Take only this case, counting from 1
    #[arg(long, value_name = "N")]
    pub case: Option<NonZeroUsize>,
    /// For boj16137: crossings count as cliffs in the test for where one may be built
    #[arg(long)]
    pub crossings_are_cliffs: bool,
    /// The encoding of a file with no byte order mark, such as utf-16le
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    #[command(flatten)]
    pub search: SearchArgs,
}
