//! Writes a GeoTIFF.

use std::io::{self, BufWriter, Write};

use super::Georeference;
#[cfg(feature = "geotiff")]
use super::tiff_header::header;

const NO_DATA: f64 = -9999.0;

/// Writes a raster of `width` by `height` values, in reading order, as a GeoTIFF of `float64`.
///
/// A value that is NaN or infinite becomes the no-data value, -9999. It takes time linear in the
/// values, which are not held in memory. Past 4 GB, the file is a BigTIFF.
///
/// # Errors
///
/// If `out` fails, there is not one value for each cell, or the feature `geotiff` is off.
pub fn write_geotiff(
    (width, height): (usize, usize),
    values: impl IntoIterator<Item = f64>,
    georeference: Option<&Georeference>,
    out: impl Write,
) -> io::Result<()> {
    let area = crate::memory::area(width, height).map_err(io::Error::other)?;
    let mut out = BufWriter::with_capacity(1 << 16, out);
    out.write_all(&header((width, height), NO_DATA, georeference)?)?;
    let mut count = 0;
    for value in values {
        out.write_all(&if value.is_finite() { value } else { NO_DATA }.to_ne_bytes())?;
        count += 1;
    }
    if count != area {
        return Err(io::Error::other(format!("{count} values do not fill {width}x{height} cells")));
    }
    out.flush()
}

#[cfg(not(feature = "geotiff"))]
fn header(_: (usize, usize), _: f64, _: Option<&Georeference>) -> io::Result<Vec<u8>> {
    Err(io::Error::other("writing this format needs the feature `geotiff`"))
}
