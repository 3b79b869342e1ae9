//! The lengths of the moves on a raster in degrees.

use geographiclib_rs::{Geodesic, InverseGeodesic};
use inroad::Globe;

use super::Georeference;
use crate::Error;
use crate::words::{setting, words};

/// The metres of a move along a row that lies on a pole. No move may be free.
const LEAST_LENGTH: f64 = 1e-9;
/// The share of a cell by which a header's rounding may miss a pole, or the full circle.
const ROUNDING: f64 = 0.25;

impl Georeference {
    /// Makes each move of a raster of this size as long as the geodesic between its two centres.
    pub(crate) fn globe(&self, (width, height): (usize, usize)) -> Result<Globe, Error> {
        let [across, 0.0, _, 0.0, down, top] = self.transform().map(|it| it * self.keys.degrees())
        else {
            return Err(refusal("the raster is in degrees, and its rows do not run east and west"));
        };
        let latitude = |row: usize| top + down * (row as f64 + 0.5);
        let farthest = latitude(0).abs().max(latitude(height.saturating_sub(1)).abs());
        if farthest > 90.0 + ROUNDING * down.abs() {
            return Err(refusal("the raster is in degrees, and has rows beyond a pole"));
        }
        let wraps = (across.abs() * width as f64 - 360.0).abs() < ROUNDING * across.abs();
        if wraps && width < Globe::LEAST_WRAPPED_WIDTH {
            return Err(refusal("the raster goes round the globe in fewer than five columns"));
        }
        let (major, flattening) = self.ellipsoid()?;
        let ellipsoid = Geodesic::new(major, flattening);
        let length = |row: usize, columns: u32, rows: u32| {
            let [from, to] = [row, row + rows as usize].map(|it| latitude(it).clamp(-90.0, 90.0));
            let metres: f64 = ellipsoid.inverse(from, 0.0, to, across * f64::from(columns));
            metres.max(LEAST_LENGTH)
        };
        Ok(Globe::new(height, wraps, length)?)
    }
}

fn refusal(cause: &str) -> Error {
    Error::new(cause).with_hint(words![
        "make it regular with `gdalwarp`, or give all cells one size, as in ",
        setting("cell_size", 1)
    ])
}
