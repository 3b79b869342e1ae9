//! Compares Inroad's planner with a brute force, on random worlds that are small enough for one.
//!
//! It uses only the planner's public interface, and keeps apart the generator of cases, the brute
//! force that finds the truth, and the judge of what the planner says.
//!
//! ```
//! use inroad_oracle::{Comparer, Random};
//!
//! let mut comparer = Comparer::new();
//! comparer.trial(&mut Random::seeded(7))?;
//! assert_eq!(comparer.tally().worlds, 1);
//! # Ok::<(), inroad_oracle::Failure>(())
//! ```

mod brute;
mod case;
mod compare;
mod edit;
mod generate;
mod judge;
mod kept_fields;
mod mid_sized;
mod prepared;
mod random;
mod run;
mod slices;
mod tally;
mod turns;

pub use compare::{Comparer, Failure};
pub use generate::themes;
pub use mid_sized::run_mid_sized;
pub use random::Random;
pub use run::run;
pub use tally::Tally;
pub use turns::run_turns;
