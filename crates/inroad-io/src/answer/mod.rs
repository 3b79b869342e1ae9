//! Answers as JSON, as text for people and as grids of numbers.
//!
//! A [`Report`] prints an [`Answer`](inroad::Answer), and a [`Claim`] reads it back to be checked.
//! [`FieldFormat`] writes a field for NumPy, a spreadsheet or a GIS.

mod antimeridian;
mod blocked_goal;
mod features;
mod geojson;
mod grid;
pub(crate) mod hexagons;
pub(crate) mod hindrances;
mod inert;
mod json;
mod lurd;
mod report;
pub(crate) mod steps;
mod tables;
mod text;

pub use blocked_goal::blocked_goal;
pub use geojson::{Crs, GeoJson};
pub use grid::FieldFormat;
pub use inert::inert;
pub use json::{Claim, FORMAT, Unanswered, Verdict};
pub use report::Report;
pub(crate) use text::{mistake, scene_of_mistake};
