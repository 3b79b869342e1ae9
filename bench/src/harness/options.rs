//! The flags that jobs read.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use inroad::{Engine, Planner};

use crate::maps::Family;

#[derive(Debug, Args)]
pub struct Options {
    /// The side of the maps in place of each job's own; for `scaling`, the greatest
    #[arg(long, value_parser = within(32..=32768))]
    size: Option<usize>,
    /// The families of maps [default: all]
    #[arg(long, value_delimiter = ',')]
    family: Vec<Family>,
    /// How many runs each time is the best of
    #[arg(long, default_value_t = 5, value_parser = within(1..=1000))]
    pub repeats: usize,
    /// How many seeded levels to try, in place of each job's own number
    #[arg(long, value_parser = within(1..=1_000_000))]
    levels: Option<usize>,
    /// The first seed
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Engines to switch off, in the jobs that call the library
    #[arg(long, value_name = "ENGINE", value_delimiter = ',')]
    without: Vec<Engine>,
    /// A folder of Moving AI .map and .map.scen files
    #[arg(long, value_name = "DIR")]
    pub movingai: Option<PathBuf>,
    /// A file of Boxoban levels
    #[arg(long, value_name = "FILE")]
    pub boxoban: Option<PathBuf>,
    /// For `terrain` and `roads`, a TIFF of land-cover classes, and a table of their costs
    #[arg(long, num_args = 2, value_names = ["RASTER", "TABLE"])]
    pub land_cover: Vec<PathBuf>,
    /// Takes only every Nth Moving AI query
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1..=1_000_000))]
    pub every: usize,
    /// The `inroad` command, in place of building it
    #[arg(long, value_name = "FILE")]
    pub(super) inroad: Option<PathBuf>,
    /// The `textbook` program, in place of building it
    #[arg(long, value_name = "FILE")]
    pub(super) textbook: Option<PathBuf>,
    /// An earlier `inroad` command, for `caves` to compare with
    #[arg(long, value_name = "FILE")]
    pub before: Option<PathBuf>,
    /// A Python that has the packages, in place of making a virtual environment
    #[arg(long, value_name = "FILE")]
    pub python: Option<PathBuf>,
}

fn within(range: RangeInclusive<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

impl Options {
    pub fn size_or(&self, usual: usize) -> usize {
        self.size.unwrap_or(usual)
    }

    pub fn families(&self) -> impl Iterator<Item = Family> {
        if self.family.is_empty() { Family::value_variants() } else { &self.family }.iter().copied()
    }

    /// A planner with all engines but those of `--without`.
    pub fn planner(&self) -> Planner {
        let mut planner = Planner::new();
        planner.set_disabled(&self.without);
        planner
    }

    pub fn seed(&self) -> u64 {
        self.seed.into()
    }

    /// The seed of each level.
    pub fn seeds_or(&self, usual: usize) -> impl Iterator<Item = u64> + use<> {
        (self.seed()..).take(self.levels.unwrap_or(usual))
    }
}
