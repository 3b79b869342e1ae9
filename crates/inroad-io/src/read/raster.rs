//! Rasters that a program holds in memory, which get the rules that their files would.

use super::floors::Floors;
use super::{Reader, elevation, metric};
use crate::geo::{GeoKeys, Georeference};
use crate::map::{Grid, Map};
use crate::note::Notes;
use crate::scenario::document::Document;
use crate::zero_one::Meaning;
use crate::{Disk, Error, Format, Scenario};

/// A rectangle of a raster, which may be all of it.
#[derive(Debug, Clone)]
pub struct RasterWindow {
    /// The raster's own, as [`Georeference::transform`] gives it, if it has a georeference.
    pub transform: Option<[f64; 6]>,
    /// The raster's reference system, as `EPSG:` and a code, or as WKT.
    pub crs: Option<String>,
    /// The width and height of the raster.
    pub raster_size: (usize, usize),
    /// The column and the row of the window's first cell. Round the globe, it may be off the raster.
    pub corner: (i32, i32),
    /// The width and height of the window.
    pub size: (usize, usize),
}

impl RasterWindow {
    fn georeference(&self) -> Result<Option<Georeference>, Error> {
        let Some(transform @ [a, b, _, d, e, _]) = self.transform else { return Ok(None) };
        let no_area = || Error::new("the raster's transform gives its cells no area");
        let keys = self.crs.as_deref().and_then(GeoKeys::of_text).unwrap_or_default();
        let whole = Georeference::new(transform, keys).ok_or_else(no_area)?;
        let (left, top) = whole.point(self.corner.0.into(), self.corner.1.into());
        let mut keys = whole.keys.clone();
        // With no system, the extent tells whether it is in degrees, and a window's could mislead.
        if keys.is_geographic().is_none() && self.size != self.raster_size {
            let kind = if whole.is_in_degrees(self.raster_size) { "GEOGRAPHIC" } else { "LOCAL" };
            keys = GeoKeys::of_text(kind).unwrap_or_default();
        }
        Georeference::new([a, b, left, d, e, top], keys).map(Some).ok_or_else(no_area)
    }
}

impl Reader {
    /// Reads a window as it would a GeoTIFF of it. `number` is given a position in reading order,
    /// and gives NaN for no data.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    #[doc(hidden)] // For the bindings alone.
    pub fn read_raster(
        &self,
        window: &RasterWindow,
        number: impl Fn(usize) -> f64,
    ) -> Result<Scenario, Error> {
        let (document, mut notes) = (Document::default(), Notes::default());
        let mut grid = Grid::of_numbers(window.size.0, window.size.1, number);
        (grid.meaning, grid.georeference) = (Meaning::Times, window.georeference()?);
        let map = Map::Grid(grid);
        let rules = self.settings.build_rules(&document, Format::GeoTiff)?;
        let metric = metric::for_map(rules, &map, Format::GeoTiff, &self.settings, &document)?;
        let mut floors = Floors::default();
        floors.add(String::new(), &map, metric, &document, &mut notes)?;
        let (mut world, notation) = floors.finish(&document, &mut notes)?;
        elevation::apply(&mut world, &map, (&self.settings, &Disk), &document, &mut notes)?;
        let georeference = map.georeference().cloned();
        Ok(Scenario { georeference, ..document.scenario(world, notation)? })
    }
}
