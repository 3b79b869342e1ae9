//! Where on Earth a raster lies, and rasters written with that knowledge.

mod geo_keys;
mod georeference;
mod geotiff;
#[cfg(feature = "geotiff")]
mod tiff_header;

pub(crate) use geo_keys::{GeoKeys, epsg_code_in};
pub use georeference::Georeference;
pub use geotiff::write_geotiff;
