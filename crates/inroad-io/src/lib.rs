//! The file formats of the [`inroad`] planner.
//!
//! A [`Reader`] turns a scenario, or a map of any [`Format`], into a [`Scenario`]: a world and a
//! query. [`answer`] prints what a planner finds, and [`draw`] makes a picture of it.
//!
//! ```
//! let scenario = inroad_io::Reader::new().read_bytes("level.txt", b"S.+.G")?;
//! let route = inroad::Planner::new().route(&scenario.world, &scenario.query);
//! let route = route.map_err(|error| scenario.locate(error))?;
//! assert_eq!(route.plan.unwrap().effort(), 1);
//! # Ok::<(), inroad_io::Error>(())
//! ```

pub mod answer;
pub mod draw;
mod error;
mod files;
mod format;
mod inspect;
mod map;
mod memory;
mod options;
mod read;
mod scenario;
mod text;
mod write;

pub use error::Error;
#[doc(hidden)] // For the command alone.
pub use files::drain;
pub use format::Format;
pub use inspect::{Finding, Inspection};
pub use read::{Reader, judge, scen};
pub use scenario::Scenario;
#[doc(hidden)] // For the command alone.
pub use write::write_file;
