//! The map coordinates of a raster's cells.

use inroad::Cell;
use serde::{Deserialize, Serialize};

use super::geo_keys::{FOOT, US_FOOT};
use super::{GeoKeys, Point, System};
use crate::Error;
use crate::words::{setting, words};

/// Where a raster lies: the transform from cells to map coordinates, and their reference system.
///
/// ```
/// let asc = b"ncols 2\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 30\n1 1";
/// let georeference = inroad_io::Reader::new().read_bytes("a.asc", asc)?.georeference.unwrap();
/// assert_eq!(georeference.centre((1, 0)), (545.0, 915.0));
/// assert_eq!(georeference.cell_at(559.0, 901.0), (1, 0).into());
/// # Ok::<(), inroad_io::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Georeference {
    transform: [f64; 6],
    pub(crate) keys: GeoKeys,
}

impl Georeference {
    /// `None` unless the transform can be inverted.
    pub(crate) fn new(transform: [f64; 6], keys: GeoKeys) -> Option<Self> {
        let [a, b, _, d, e, _] = transform;
        let is_valid = transform.iter().all(|it| it.is_finite()) && (a * e - b * d).is_normal();
        is_valid.then_some(Self { transform, keys })
    }

    /// The numbers `[a, b, c, d, e, f]`, in rasterio's order. The top left corner of cell `(x, y)`
    /// lies at `(a x + b y + c, d x + e y + f)`.
    pub fn transform(&self) -> [f64; 6] {
        self.transform
    }

    /// The reference system, as GDAL and PROJ read it: `EPSG:` and a code, a PROJ string, or WKT.
    /// `None` if the file has none, or a rare one of its own. A GeoTIFF that is written keeps even
    /// that.
    pub fn crs(&self) -> Option<String> {
        self.keys.crs()
    }

    /// The map coordinates of a cell's centre.
    pub fn centre(&self, cell: impl Into<Cell>) -> (f64, f64) {
        let cell = cell.into();
        self.point(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5)
    }

    /// The cell that holds a point, which may be off the map. A cell holds its top and left sides.
    pub fn cell_at(&self, x: f64, y: f64) -> Cell {
        let (column, row) = self.position(x, y);
        let index = |position: f64| position.floor().max(i32::MIN.into()) as i32;
        Cell::new(index(column), index(row))
    }

    /// The width and height of a cell, in the units of the map coordinates.
    pub fn cell_size(&self) -> (f64, f64) {
        let [a, b, _, d, e, _] = self.transform;
        let length =
            |x: f64, y: f64| if x * y == 0.0 { (x + y).abs() } else { (x * x + y * y).sqrt() };
        (length(a, d), length(b, e))
    }

    pub(crate) fn point(&self, column: f64, row: f64) -> (f64, f64) {
        let [a, b, c, d, e, f] = self.transform;
        (a * column + b * row + c, d * column + e * row + f)
    }

    /// The column and the row of a point, with their fractions.
    pub(crate) fn position(&self, x: f64, y: f64) -> Point {
        /// Keeps a point on the side of a cell there, in spite of rounding.
        const NUDGE: f64 = 1e-9;
        let [a, b, c, d, e, f] = self.transform;
        let (x, y, determinant) = (x - c, y - f, a * e - b * d);
        ((e * x - b * y) / determinant + NUDGE, (a * y - d * x) / determinant + NUDGE)
    }

    /// Its reference system, if points can be taken to and from that.
    pub(crate) fn system(&self) -> Result<System, Error> {
        let crs = self.crs().ok_or_else(|| Error::new("its reference system is not known"))?;
        match self.keys.metres().zip(System::metres_of(&crs)) {
            Some((own, usual)) if (own / usual - 1.0).abs() > 1e-9 => {
                Err(Error::new(format!("its unit is not that of {crs}")))
            }
            _ => System::new(&crs),
        }
    }

    /// The semi-major axis in metres, and the flattening. With no system, they are those of WGS 84.
    pub(crate) fn ellipsoid(&self) -> Result<(f64, f64), Error> {
        let found = self.keys.ellipsoid().or_else(|| match self.crs() {
            Some(crs) if !self.keys.is(4326) => System::ellipsoid_of(&crs),
            _ => Some((6_378_137.0, 1.0 / 298.257_223_563)),
        });
        let is_valid = |&(major, flattening): &(f64, f64)| {
            major > 0.0 && major.is_finite() && (0.0..1.0).contains(&flattening)
        };
        found.filter(is_valid).ok_or_else(|| {
            Error::new("the ellipsoid of the raster is not known").with_hint(words![
                "project it, as `gdalwarp -t_srs` does, or give all cells one size, as in ",
                setting("cell_size", 1)
            ])
        })
    }

    /// The name of the unit of its coordinates, in the plural, if it is a common one.
    pub(crate) fn unit(&self) -> Option<&'static str> {
        if self.keys.is_geographic()? {
            return Some("degrees");
        }
        let metres = self.keys.metres().or_else(|| System::metres_of(&self.crs()?))?;
        let units = [(1.0, "metres"), (FOOT, "feet"), (US_FOOT, "US survey feet")];
        units.into_iter().find(|unit| (unit.0 - metres).abs() < 1e-9).map(|unit| unit.1)
    }

    /// An angle on the grid as one on the ground, both in degrees anticlockwise from east. The grid
    /// has north at its top.
    pub(crate) fn bearing(&self, angle: f64) -> f64 {
        let [a, b, _, d, e, _] = self.transform;
        let is_mirrored = a * e - b * d > 0.0;
        d.atan2(a).to_degrees() + if is_mirrored { -angle } else { angle }
    }

    /// Whether rows run from west to east, with the northernmost first.
    pub(crate) fn is_north_up(&self) -> bool {
        matches!(self.transform, [a, 0.0, _, 0.0, e, _] if a > 0.0 && e < 0.0)
    }

    /// The least and the greatest x, and then y, of a raster of this size.
    pub(crate) fn extent(&self, (width, height): (usize, usize)) -> [[f64; 2]; 2] {
        let (width, height) = (width as f64, height as f64);
        let corners = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)];
        let points = corners.map(|(column, row)| self.point(column, row));
        [points.map(|it| it.0), points.map(|it| it.1)].map(|mut along| {
            along.sort_by(f64::total_cmp);
            [along[0], along[3]]
        })
    }

    /// Whether its coordinates are degrees. With no reference system, they may be if they fit on
    /// the globe, with small cells or all the way round, and do not simply start from 0, 0.
    pub(crate) fn is_in_degrees(&self, size: (usize, usize)) -> bool {
        self.keys.is_geographic().unwrap_or_else(|| {
            let [[west, east], [south, north]] = self.extent(size);
            let fits = west.abs().max(east.abs()) <= 361.0 && south.abs().max(north.abs()) <= 91.0;
            let is_local = west == 0.0 && (south.abs() < 1e-9 || north == 0.0);
            fits && !is_local && (self.cell_size().0 < 1.0 || east - west == 360.0)
        })
    }

    /// The cell size to use for the times of moves.
    pub(crate) fn step_lengths(&self) -> Result<(f64, f64), Error> {
        const ROUNDING: f64 = 1e-9;
        let ([a, b, _, d, e, _], (width, height)) = (self.transform, self.cell_size());
        if (a * b + d * e).abs() > ROUNDING * width * height {
            let error = Error::new("the raster is sheared, so its cells have no width and height");
            return Err(error.with_hint(words![
                "make it regular with `gdalwarp`, or give all cells one size, as in ",
                setting("cell_size", 1)
            ]));
        }
        Ok((width, if (width - height).abs() <= ROUNDING * width { width } else { height }))
    }

    /// A text from which [`from_json`](Self::from_json) makes it again.
    #[doc(hidden)] // For the pickles alone.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it holds only numbers and text")
    }

    #[doc(hidden)] // For the pickles alone.
    pub fn from_json(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }
}
