//! The cells of what a file of places holds: points, lines, polygons, or the values of a raster.

use std::path::Path;

use inroad::{Cell, World};

use super::detect;
use super::formats::features::{self, Feature, Origin, Stated};
use super::formats::{self, Source, asc};
use crate::error::excerpt;
use crate::geo::{Georeference, Point, Shape, System, WGS_84, epsg_code_in};
use crate::ids::Site;
use crate::map::{Grid, Map};
use crate::note::Notes;
use crate::options::Options;
use crate::{Error, Files, Format, encoding, memory, meter};

/// A site, with what a message needs to name it.
pub(super) struct Found {
    pub site: Site,
    /// In the raster's coordinates, if it is a point.
    pub point: Option<Point>,
    pub origin: Option<Origin>,
}

/// The map that sites are laid on.
#[derive(Clone, Copy)]
pub(super) struct Raster<'a> {
    pub world: &'a World,
    pub georeference: &'a Georeference,
}

impl Raster<'_> {
    fn size(&self) -> (usize, usize) {
        (self.world.width(), self.world.height())
    }

    /// What may be added to an x: a longitude is the same after a turn round the globe.
    fn turns(&self) -> &'static [f64] {
        if self.georeference.is_in_degrees(self.size()) { &[0.0, 360.0, -360.0] } else { &[0.0] }
    }

    pub fn point(&self, (x, y): Point) -> Result<Found, Error> {
        let find = |x: f64, y: f64| {
            let mut cells = self.turns().iter().map(|turn| self.georeference.cell_at(x + turn, y));
            cells.find(|&cell| self.world.terrain(cell).is_some())
        };
        if let Some(cell) = find(x, y) {
            let site = Site { id: None, cells: vec![cell] };
            return Ok(Found { site, point: Some((x, y)), origin: None });
        }
        let error = Error::new(format!("@{x},{y} is off the raster, {}", self.extent()));
        let is_projected = self.georeference.keys.is_geographic() == Some(false);
        Err(if find(y, x).is_some() {
            error.with_hint("x comes first: the easting or the longitude")
        } else if x.abs() <= 180.0 && y.abs() <= 90.0 && is_projected {
            error.with_hint(
                "the raster is not in degrees; give those in a GeoJSON file, or in a CSV file with \
                 the columns lon and lat",
            )
        } else {
            error
        })
    }

    fn extent(&self) -> String {
        let [[west, east], [south, north]] = self.georeference.extent(self.size());
        format!("which spans x from {west} to {east} and y from {south} to {north}")
    }

    pub fn read(&self, name: &Path, bytes: &[u8], files: &dyn Files) -> Result<Vec<Found>, Error> {
        detect::refuse_foreign_places(name, bytes)?;
        meter::claim(bytes.len())?;
        let binary = Format::of_magic(bytes);
        let text = encoding::decode_lossy(if binary.is_some() { &[] } else { bytes })?;
        let format = match binary {
            Some(format @ Format::GeoTiff) => format,
            Some(format) => {
                return Err(Error::new(format!("the format {format} has no map coordinates"))
                    .with_hint("give places as GeoJSON, CSV, GeoTIFF or an ASCII raster"));
            }
            None if asc::begins(&text) => Format::Asc,
            None => return self.of_features(&text),
        };
        let (source, options) = (Source { name, bytes, text: &text, files }, Options::default());
        let map =
            formats::parse(format, source, &options, self.world.rules(), &mut Notes::default());
        match map
            .map_err(|error| if error.hint().is_some() { error.with_hint(PLAIN) } else { error })?
        {
            Map::Grid(grid) => self.of_grid(&grid),
            _ => unreachable!("both formats hold numbers"),
        }
    }

    fn of_features(&self, text: &str) -> Result<Vec<Found>, Error> {
        let features = features::parse(text)?;
        let (systems, mut found) = (self.systems(&features.crs)?, Vec::new());
        for feature in features.all {
            let origin = feature.origin;
            let laid = self.lay(feature, systems.as_ref()).map_err(|error| origin.blame(error))?;
            found.extend(laid);
        }
        if found.is_empty() {
            return Err(Error::new(format!(
                "none of its shapes is on the raster, {}",
                self.extent()
            )));
        }
        Ok(found)
    }

    /// `None` for a line or a polygon that is off the raster.
    fn lay(&self, feature: Feature, systems: Option<&[System; 2]>) -> Result<Option<Found>, Error> {
        let Feature { mut shape, id, origin } = feature;
        let given = if let Shape::Point(point) = shape { Some(point) } else { None };
        if let Some([theirs, ours]) = systems {
            for point in shape.points_mut() {
                let (x, y) = *point;
                let lost = || Error::new(format!("{x},{y} has no place in the raster's system"));
                *point = theirs.convert((x, y), ours).ok_or_else(lost)?;
            }
        }
        let origin = Some(origin);
        if let Shape::Point(point) = shape {
            let found = self.point(point).map_err(|error| match systems.and(given) {
                Some((x, y)) => error.context(format!("{x},{y} is reprojected")),
                None => error,
            })?;
            return Ok(Some(Found { site: Site { id, ..found.site }, origin, ..found }));
        }
        let mut cells = Vec::new();
        for turn in self.turns() {
            let position = |(x, y): Point| self.georeference.position(x + turn, y);
            shape.cover(self.size(), &position, &mut cells)?;
        }
        cells.sort_unstable();
        cells.dedup();
        Ok((!cells.is_empty()).then_some(Found { site: Site { id, cells }, point: None, origin }))
    }

    /// The system of a file and that of the raster, unless they are the same.
    fn systems(&self, stated: &Stated) -> Result<Option<[System; 2]>, Error> {
        let (keys, ours) = (&self.georeference.keys, self.georeference.crs());
        let is_in_degrees = self.georeference.is_in_degrees(self.size());
        let theirs = match stated {
            Stated::Named(name) => name,
            Stated::Degrees if !is_in_degrees => WGS_84,
            Stated::Degrees | Stated::Nothing => return Ok(None),
        };
        let is_same = match epsg_code_in(theirs) {
            Some(4326) => keys.is(4326) || ours.is_none() && is_in_degrees,
            Some(code) => keys.is(code) || keys.is_geographic().is_none(),
            None => keys.is_geographic().is_none() || ours.as_deref() == Some(theirs),
        };
        if is_same {
            return Ok(None);
        }
        let (from, to) = (short_name(Some(theirs)), short_name(ours.as_deref()));
        let known = System::new(theirs).map_err(|error| error.context(from));
        let both = known.and_then(|theirs| {
            Ok([theirs, self.georeference.system().map_err(|error| error.context("the raster"))?])
        });
        both.map(Some).map_err(|error| {
            error.context(format!("it is in {from}, and the raster in {to}")).with_hint(
                "give places in the raster's reference system, as `ogr2ogr -t_srs` converts them; \
                 the columns x and y of a CSV file are taken to be in it",
            )
        })
    }

    /// A site for each value of a second raster, from the least.
    fn of_grid(&self, grid: &Grid<'_>) -> Result<Vec<Found>, Error> {
        self.check_alignment(grid)?;
        let (mut marked, mut has_gaps, mut has_zeros) = (Vec::new(), false, false);
        for sample in grid.samples() {
            let is_missing = grid.is_missing(sample.value);
            has_gaps |= is_missing;
            has_zeros |= !is_missing && sample.value == 0.0;
        }
        for (index, sample) in grid.samples().enumerate() {
            if !grid.is_missing(sample.value) && (has_gaps || sample.value != 0.0) {
                let cell = Cell::from((index % grid.width, index / grid.width));
                memory::push(&mut marked, (sample.value + 0.0, cell))?;
            }
        }
        if has_gaps && has_zeros && marked.iter().any(|it| it.0 != 0.0) {
            let error = Error::new("it has both 0 and no-data cells, so 0 may be a site or none");
            return Err(error.with_hint(
                "make a raster without one of them: gdal_calc -A in.tif --outfile out.tif \
                 --NoDataValue 0 --calc A drops the zeros, and --calc A+1 keeps them",
            ));
        }
        if marked.is_empty() {
            return Err(Error::new("it marks no cell: all are 0, or have no data"));
        }
        marked.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        let found = |alike: &[(f64, Cell)]| {
            let (id, cells) = (Some(alike[0].0.to_string()), alike.iter().map(|it| it.1).collect());
            Found { site: Site { id, cells }, point: None, origin: None }
        };
        Ok(marked.chunk_by(|one, other| one.0 == other.0).map(found).collect())
    }

    fn check_alignment(&self, grid: &Grid<'_>) -> Result<(), Error> {
        /// The share of a cell by which corners may differ, as when a header rounds them.
        const SLACK: f64 = 0.01;
        let Some(theirs) = &grid.georeference else {
            return Err(Error::new(
                "it has no georeference, so it is not known where its cells lie",
            ));
        };
        let (ours, (width, height)) = (self.georeference, self.size());
        let agrees = |&(column, row): &Point| {
            let (x, y) = theirs.point(column, row);
            let (across, down) = ours.position(x, y);
            (across - column).abs() < SLACK && (down - row).abs() < SLACK
        };
        let codes = theirs.keys.epsg_code().zip(ours.keys.epsg_code());
        if (grid.width, grid.height) == (width, height)
            && [(0.0, 0.0), (width as f64, 0.0), (0.0, height as f64)].iter().all(agrees)
            && codes.is_none_or(|(theirs, ours)| theirs == ours)
        {
            return Ok(());
        }
        let [[west, east], [south, north]] = ours.extent((width, height));
        let crs = ours.keys.epsg_code().map(|code| format!("-t_srs EPSG:{code} "));
        Err(Error::new("its cells are not those of the map").with_hint(format!(
            "align it: gdalwarp {}-te {west} {south} {east} {north} -ts {width} {height} in.tif out.tif",
            crs.unwrap_or_default()
        )))
    }
}

/// The settings that would settle a raster apply only to the map.
const PLAIN: &str = "make a plain raster of one band of it: gdal_translate -b 1 in.tif out.tif";

fn short_name(crs: Option<&str>) -> &str {
    match crs {
        None => "a system that it does not name",
        Some(WGS_84) => "WGS 84",
        // Well-known text begins with a name in quotes.
        Some(crs) => excerpt(crs.split('"').nth(1).unwrap_or(crs)),
    }
}
