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
mod document;
pub mod draw;
mod error;
mod format;
mod formats;
mod input;
mod inspect;
pub mod judge;
mod legend;
mod map;
mod memory;
mod options;
mod reader;
mod save;
pub mod scen;
mod scenario;
mod write;

pub use error::Error;
pub use format::Format;
#[doc(hidden)] // For the command alone.
pub use input::drain;
pub use inspect::{Finding, Inspection};
pub use reader::Reader;
#[doc(hidden)] // For the command alone.
pub use save::write_file;
pub use scenario::Scenario;
