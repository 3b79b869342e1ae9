//! Measures Inroad beside textbook algorithms and other libraries. `README.md` describes each job.

mod baselines;
mod harness;
mod jobs;
mod maps;

pub use baselines::Contest;
pub use harness::Arguments;
