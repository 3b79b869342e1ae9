//! Where on Earth a raster lies, and rasters written with that knowledge.

mod geo_keys;
mod geodesics;
mod georeference;
mod geotiff;
#[cfg(not(feature = "reproject"))]
mod no_system;
mod shape;
#[cfg(feature = "reproject")]
mod system;
#[cfg(feature = "geotiff")]
mod tiff_header;

pub(crate) use geo_keys::{GeoKeys, epsg_code_in};
pub use georeference::Georeference;
pub use geotiff::write_geotiff;
#[cfg(not(feature = "reproject"))]
pub(crate) use no_system::System;
pub(crate) use shape::{Point, Shape};
#[cfg(feature = "reproject")]
pub(crate) use system::System;

pub(crate) const WGS_84: &str = "EPSG:4326";
