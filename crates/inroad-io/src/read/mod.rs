//! From files to scenarios.

mod detect;
mod elevation;
mod engines;
mod floors;
pub(crate) mod formats;
pub mod judge;
mod levels;
mod metric;
mod open;
mod places;
mod raster;
mod reader;
pub mod scen;
mod settings;
mod sites;

pub(crate) use open::{Opened, Opener};
pub use places::Locator;
pub use raster::RasterWindow;
pub use reader::Reader;
pub(crate) use settings::Settings;
