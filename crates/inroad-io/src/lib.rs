//! The file formats of the [`inroad`] planner.
//!
//! A [`Reader`] turns a scenario, or a map of any [`Format`], into a [`Scenario`]: a world and a
//! query, with a [`Note`] for what was left out, such as a title. [`answer`] prints what a planner
//! finds, and `draw` makes a picture of it.
//!
//! ```
//! let scenario = inroad_io::Reader::new().read_bytes("level.txt", b"S.+.G")?;
//! let route = inroad::Planner::new().route(&scenario.world, &scenario.query);
//! let route = route.map_err(|error| scenario.locate(error))?;
//! assert_eq!(route.plan.unwrap().effort(), 1);
//! # Ok::<(), inroad_io::Error>(())
//! ```
//!
//! # Features
//!
//! All are on by default. A file whose format is turned off is refused by name.
//!
//! | feature | adds |
//! |---|---|
//! | `draw` | the module `draw` |
//! | `geotiff` | reading and writing GeoTIFF |
//! | `images` | reading PNG, PGM and ROS maps |
//! | `npy` | reading NumPy arrays |
//! | `reproject` | taking places from one reference system to another |
//! | `tiled` | reading Tiled maps |

// Parts of the shared code serve only the formats that can be turned off.
#![cfg_attr(
    not(all(
        feature = "geotiff",
        feature = "images",
        feature = "npy",
        feature = "reproject",
        feature = "tiled"
    )),
    allow(dead_code, unused_imports)
)]

pub mod answer;
mod dialect;
#[cfg(feature = "draw")]
pub mod draw;
mod encoding;
mod error;
mod files;
mod format;
mod geo;
#[doc(hidden)] // For the command and the bindings alone.
pub mod given;
mod ids;
mod inspect;
#[doc(hidden)] // For the command and the bindings alone.
pub mod items;
mod lines;
mod map;
mod memory;
mod meter;
mod mismatch;
mod note;
mod npy_header;
mod options;
mod read;
mod scenario;
mod words;
mod write;
mod zero_one;

#[doc(hidden)] // For the command and the bindings alone.
pub use dialect::{Dialect, camel_case};
pub use encoding::Encoding;
pub use error::{Error, ErrorKind};
#[cfg(any(unix, windows))]
#[doc(hidden)] // For the command and the bindings alone.
pub use files::Identity;
#[doc(hidden)] // For the command and the bindings alone.
pub use files::Recorder;
#[doc(hidden)] // For the command alone.
pub use files::drain;
pub use files::{Confined, Disk, Files, InMemory};
pub use format::Format;
pub use geo::{Georeference, write_geotiff};
pub use ids::{Ids, Site};
pub use inspect::{Finding, Inspection};
pub use note::Note;
pub use read::{Reader, judge, scen};
pub use scenario::Scenario;
#[doc(hidden)] // For the command alone.
pub use write::{abandon_writes, write_file};
pub use zero_one::ZeroOne;
#[doc(hidden)] // For the command and the bindings alone.
pub use {
    map::Heights, options::Reading, read::Locator, read::RasterWindow,
    scenario::schema::ScenarioFile,
};
