//! Measures Inroad beside textbook algorithms and other libraries. `README.md` describes each job.

mod arguments;
mod baselines;
mod harness;
mod jobs;
mod maps;

pub use arguments::Arguments;
pub use baselines::Contest;
