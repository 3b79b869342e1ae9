//! The command, run as its users run it.

mod batches;
mod check;
mod contests;
mod fields;
mod files;
mod flags;
mod floors;
mod inputs;
mod json;
#[cfg(unix)]
mod process;
mod rasters;
mod support;
mod text;
mod verdicts;
