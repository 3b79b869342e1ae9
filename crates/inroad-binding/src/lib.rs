//! All that the packages for other languages have in common.
//!
//! A package turns a call into a [`Request`]: named arguments as [`Data`](inroad::interface::Data),
//! and beside them the [`Part`]s that are too large to copy, which are worlds, answers and arrays.
//! [`serve`] is the one entry point. Its reply is data and parts again, or an error that
//! [`describe`] turns into data. So a package only converts values, and no new key touches it.
//!
//! Routes and edits are called too often to be looked up by name, and so are also [`Job`] and
//! [`World::edit`].

#![expect(clippy::missing_errors_doc, reason = "each error is a fault of the caller's input")]

mod answer;
mod arrays;
mod ask;
mod describe;
#[cfg(any(unix, windows))]
mod disk;
mod edit;
mod failure;
mod files;
mod host;
mod inputs;
mod job;
mod kept_field;
mod look;
mod make;
mod part;
#[cfg(any(unix, windows))]
mod pickle;
mod range;
mod raster;
mod request;
mod routes;
mod serve;
mod store;
mod values;
mod world;

pub use answer::Answer;
pub use arrays::{Array, Values, cell_at, coordinates, write_grid};
pub use describe::describe;
pub use edit::Edit;
pub use failure::{Result, invalid, wrong_type};
pub use host::{Budget, Host, with_timeout};
pub use job::{Job, Prepared};
pub use kept_field::FieldSearch;
pub use look::outline;
pub use make::{Numbers, make};
pub use part::Part;
pub use raster::from_raster;
pub use request::Request;
pub use routes::{RouteSearch, Routes};
pub use serve::{is_quick, serve};
pub use world::World;
