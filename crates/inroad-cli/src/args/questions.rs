//! The flags of the questions.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use inroad::Question;
use inroad_io::answer::Crs;

use super::{QueryArgs, ReadingArgs, SearchArgs, values};

#[derive(Debug, Args)]
#[command(mut_args = QueryArgs::hide_unread(Question::Route))]
pub struct RouteArgs {
    #[command(flatten)]
    pub ask: AskArgs,
    #[command(flatten)]
    pub lines: LinesArgs,
    #[command(flatten)]
    pub explain: ExplainArgs,
    #[command(flatten)]
    pub after: AfterArgs,
    #[command(flatten)]
    pub apply: ApplyArgs,
    /// Find a route for each goal, or for each start, and not only the best of all
    #[arg(long, value_name = "END", help_heading = QueryArgs::HEADING)]
    #[arg(conflicts_with_all = ["after", "apply", "draw"])]
    pub each: Option<End>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum End {
    Start,
    Goal,
}

#[derive(Debug, Args)]
#[command(mut_args = QueryArgs::hide_unread(Question::Tradeoffs))]
pub struct TradeoffsArgs {
    #[command(flatten)]
    pub ask: AskArgs,
    #[command(flatten)]
    pub lines: LinesArgs,
    #[command(flatten)]
    pub explain: ExplainArgs,
    #[command(flatten)]
    pub after: AfterArgs,
}

#[derive(Debug, Args)]
#[command(mut_args = QueryArgs::hide_unread(Question::Field))]
pub struct FieldArgs {
    #[command(flatten)]
    pub ask: AskArgs,
    /// Write the values, as .npy, .csv or .tif; {} stands for the input's name
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// With --flow, write the next steps, as .npy, .csv or .tif
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = "Output")]
    pub flow_output: Option<PathBuf>,
    /// With --allocation, write the id or number of each cell's source, in any format of --output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = "Output")]
    pub allocation_output: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(mut_args = QueryArgs::hide_for_corridor)]
pub struct CorridorArgs {
    #[command(flatten)]
    pub ask: AskArgs,
    /// Keep the cells of routes that take at most this much more than the best, such as 10%
    #[arg(long, value_name = "PERCENT", value_parser = values::percentage)]
    #[arg(allow_hyphen_values = true, help_heading = QueryArgs::HEADING)]
    pub slack: Option<f64>,
    /// Write the values, in any format that `field` writes; {} stands for the input's name
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = "Output")]
    pub output: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(mut_args = QueryArgs::hide_unread(Question::Matrix))]
pub struct MatrixArgs {
    #[command(flatten)]
    pub ask: AskArgs,
    /// Write the values, as .npy, .csv or .tif; {} stands for the input's name
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = "Output")]
    pub output: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(mut_args = QueryArgs::hide_unread(Question::Connect))]
pub struct ConnectArgs {
    #[command(flatten)]
    pub ask: AskArgs,
    #[command(flatten)]
    pub lines: LinesArgs,
    #[command(flatten)]
    pub apply: ApplyArgs,
}

#[derive(Debug, Args)]
#[command(mut_args = QueryArgs::hide_unread(Question::Softlock))]
pub struct SoftlockArgs {
    #[command(flatten)]
    pub ask: AskArgs,
    #[command(flatten)]
    pub explain: ExplainArgs,
    #[command(flatten)]
    pub after: AfterArgs,
}

#[derive(Debug, Args)]
#[command(mut_args = QueryArgs::hide_unread(Question::Seal))]
pub struct SealArgs {
    #[command(flatten)]
    pub ask: AskArgs,
    #[command(flatten)]
    pub apply: ApplyArgs,
}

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
    /// How many threads share a batch, a matrix or a corridor [default: one for each core]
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
pub struct LinesArgs {
    /// Write the answer as lines in map coordinates, as .geojson, or a route as .lurd letters; {} stands for the input's name
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// The reference system of a .geojson file [default: wgs84]
    #[arg(long, value_name = "WHICH", requires = "output")]
    #[arg(value_parser = values::one_of(Crs::ALL, Crs::name))]
    pub crs: Option<Crs>,
}

#[derive(Debug, Args)]
pub struct AfterArgs {
    /// Carry on from the actions of this plan: its JSON, or - for standard input
    #[arg(long, value_name = "PLAN", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = QueryArgs::HEADING)]
    pub after: Option<PathBuf>,
}
