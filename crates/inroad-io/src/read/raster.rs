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
    /// Where the whole raster lies.
    fn georeference(&self) -> Result<Option<Georeference>, Error> {
        let keys = self.crs.as_deref().and_then(GeoKeys::of_text).unwrap_or_default();
        self.transform.map(|transform| placed(transform, keys)).transpose()
    }

    /// Where the window lies, if it is only a part of a raster that lies there.
    fn within(&self, whole: &Georeference) -> Result<Georeference, Error> {
        let [a, b, _, d, e, _] = whole.transform();
        let (left, top) = whole.point(self.corner.0.into(), self.corner.1.into());
        // With no system, the extent tells whether it may be in degrees, and a part's would mislead.
        let keys = match whole.keys.is_geographic() {
            Some(_) => whole.keys.clone(),
            None => GeoKeys::of_text("LOCAL").unwrap_or_default(),
        };
        placed([a, b, left, d, e, top], keys)
    }
}

fn placed(transform: [f64; 6], keys: GeoKeys) -> Result<Georeference, Error> {
    Georeference::new(transform, keys)
        .ok_or_else(|| Error::new("the raster's transform gives its cells no area"))
}

fn map_of<'a>(
    (width, height): (usize, usize),
    georeference: Option<Georeference>,
    number: impl Fn(usize) -> f64 + 'a,
) -> Map<'a> {
    let mut grid = Grid::of_numbers(width, height, number);
    (grid.meaning, grid.georeference) = (Meaning::Times, georeference);
    Map::Grid(grid)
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
        let rules = self.settings.build_rules(&document, Format::GeoTiff)?;
        let metric_of = |map: &Map<'_>| {
            metric::for_map(rules.clone(), map, Format::GeoTiff, &self.settings, &document)
        };
        let mut georeference = window.georeference()?;
        if let Some(whole) = georeference.take_if(|_| window.size != window.raster_size) {
            georeference = Some(window.within(&whole)?);
            // A part is refused if the whole is, for coordinates that may be degrees.
            if whole.keys.is_geographic().is_none() {
                metric_of(&map_of(window.raster_size, Some(whole), |_| f64::NAN))?;
            }
        }
        let map = map_of(window.size, georeference, number);
        let metric = metric_of(&map)?;
        let mut floors = Floors::default();
        floors.add(String::new(), &map, metric, &document, &mut notes)?;
        let (mut world, notation) = floors.finish(&document, &mut notes)?;
        elevation::apply(&mut world, &map, (&self.settings, &Disk), &document, &mut notes)?;
        let georeference = map.georeference().cloned();
        Ok(Scenario { georeference, ..document.scenario(world, notation)? })
    }
}
