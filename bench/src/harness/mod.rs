//! What the jobs share: flags, clocks, tables and other programs.

mod launch;
mod options;
mod probe;
mod programs;
mod report;
mod timing;

pub use launch::{Process, launch, measure};
pub use options::Options;
pub use probe::{Probe, Reading};
pub use programs::{
    build_c, build_dotnet, build_web, dotnet, node, numbers_of, output_of, python, scratch,
};
pub use report::{Finding, Race, Table, duration, geometric_mean, median, summarize, times};
pub use timing::Timed;
