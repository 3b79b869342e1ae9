//! Places in map coordinates: `@X,Y`, and `@FILE` for the points in a file.

use std::path::Path;

use inroad::query_keys::{Key, ValueMut};
use inroad::{Cell, Place, Query, World};

use super::formats::points;
use crate::geo::Georeference;
use crate::{Disk, Error, Files, Scenario, encoding, files};

/// Turns the places of a query that are in map coordinates into cells.
#[doc(hidden)] // For the command and the bindings alone.
pub struct Locator<'a> {
    world: &'a World,
    georeference: Option<&'a Georeference>,
    files: &'a dyn Files,
    /// The file that names the places. Files of points are looked for beside it.
    from: &'a Path,
}

impl std::fmt::Debug for Locator<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Locator").field("from", &self.from).finish_non_exhaustive()
    }
}

impl<'a> Locator<'a> {
    pub fn new(world: &'a World, georeference: Option<&'a Georeference>) -> Self {
        Self { world, georeference, files: &Disk, from: Path::new("") }
    }

    /// Takes files of points from `files`, and looks for them beside the file `from`.
    #[must_use]
    pub fn beside(self, from: &'a Path, files: &'a dyn Files) -> Self {
        Self { files, from, ..self }
    }

    /// Replaces each such place of a query. An error comes with the key that has the place.
    ///
    /// # Errors
    ///
    /// As for [`Scenario::resolve_points`].
    pub fn query(&self, query: &mut Query) -> Result<(), (&'static str, Error)> {
        Key::ALL.iter().try_for_each(|key| {
            let resolved = match (key.get_mut)(query) {
                ValueMut::Place(place) | ValueMut::OptionalPlace(Some(place)) => self.place(place),
                ValueMut::Stops(stops) => self.stops(stops),
                ValueMut::Sources(sources) => {
                    sources.places_mut().iter_mut().try_for_each(|it| self.place(it))
                }
                _ => Ok(()),
            };
            resolved.map_err(|error| (key.name, error))
        })
    }

    /// Replaces each such part of a place.
    ///
    /// # Errors
    ///
    /// As for [`Scenario::resolve_points`].
    pub fn place(&self, place: &mut Place) -> Result<(), Error> {
        let mut pending = vec![place];
        while let Some(place) = pending.pop() {
            match self.cells(place)? {
                Some(cells) if cells.len() == 1 => *place = cells[0].into(),
                Some(cells) => *place = cells.into_iter().collect(),
                None => pending.extend(if let Place::Any(parts) = place {
                    &mut parts[..]
                } else {
                    &mut []
                }),
            }
        }
        Ok(())
    }

    /// Each point of a file becomes a stop of its own.
    fn stops(&self, stops: &mut Vec<Place>) -> Result<(), Error> {
        let mut resolved = Vec::new();
        for mut stop in stops.iter().cloned() {
            match self.cells(&stop)? {
                Some(cells) => resolved.extend(cells.into_iter().map(Place::Cell)),
                None => resolved.push(self.place(&mut stop).map(|()| stop)?),
            }
        }
        *stops = resolved;
        Ok(())
    }

    /// `None` if the place is of another kind. The map's own names go first.
    fn cells(&self, place: &Place) -> Result<Option<Vec<Cell>>, Error> {
        let Place::Named(name) = place else { return Ok(None) };
        let is_known = || {
            self.world.places().any(|it| it.0 == name)
                || self.world.rules().terrain_id(name).is_some()
        };
        let Some(text) = name.strip_prefix('@').filter(|_| !is_known()) else { return Ok(None) };
        let georeference = self.georeference.ok_or_else(|| {
            let map = if self.world.floors().len() > 1 { "a map of floors" } else { "the map" };
            Error::new(format!("{name:?} is in map coordinates, and {map} has no georeference"))
                .with_hint("give a column and a row, with no @")
        })?;
        let cells = match text.split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse())) {
            Some((Ok(x), Ok(y))) => vec![self.cell(georeference, x, y)?],
            _ if !text.contains(char::is_alphabetic) => {
                let example =
                    "a point is two numbers with a comma between them, such as @500.5,900";
                return Err(Error::new(format!("{name:?} is no point")).with_hint(example));
            }
            _ => {
                let path = files::beside(self.files, self.from, text);
                let bytes = files::load_linked(self.files, &path, "points")?;
                self.cells_in(georeference, &bytes).map_err(|error| error.in_file(&path))?
            }
        };
        Ok(Some(cells))
    }

    fn cells_in(&self, georeference: &Georeference, bytes: &[u8]) -> Result<Vec<Cell>, Error> {
        let points = points::parse(&encoding::decode(bytes)?)?;
        if let Some((theirs, ours)) = points.epsg_code.zip(georeference.keys.epsg_code())
            && theirs != ours
        {
            let message = format!("the points are in EPSG:{theirs}, and the raster in EPSG:{ours}");
            return Err(Error::new(message).with_hint(REPROJECT));
        }
        let cell = |(number, (x, y, line)): (usize, _)| {
            self.cell(georeference, x, y).map_err(|error| match line {
                Some(line) => error.on_line(line),
                None => error.context(format_args!("point {number}")),
            })
        };
        (1..).zip(points.all).map(cell).collect()
    }

    fn cell(&self, georeference: &Georeference, x: f64, y: f64) -> Result<Cell, Error> {
        let find =
            |x, y| Some(georeference.cell_at(x, y)).filter(|&it| self.world.terrain(it).is_some());
        find(x, y).ok_or_else(|| {
            let size = (self.world.width(), self.world.height());
            let [[west, east], [south, north]] = georeference.extent(size);
            let error = Error::new(format!(
                "@{x},{y} is off the raster, which spans x from {west} to {east} and y from {south} to {north}"
            ));
            if find(y, x).is_some() {
                error.with_hint("x comes first: the easting or the longitude")
            } else if x.abs() <= 180.0 && y.abs() <= 90.0 && georeference.keys.is_geographic() == Some(false) {
                error.with_hint(format!("the raster is not in degrees; {REPROJECT}"))
            } else {
                error
            }
        })
    }
}

const REPROJECT: &str =
    "give points in the raster's reference system, as `ogr2ogr -t_srs` converts them";

impl Scenario {
    /// Turns each place of the query that is in map coordinates into cells: `"@X,Y"`, and `"@FILE"`
    /// for the points of a GeoJSON or CSV file. A reader has done so for the file's own query.
    ///
    /// ```
    /// let asc = b"ncols 2\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 30\n1 1";
    /// let mut scenario = inroad_io::Reader::new().read_bytes("a.asc", asc)?;
    /// scenario.query.start = "@545,915".into();
    /// scenario.resolve_points()?;
    /// assert_eq!(scenario.query.start, (1, 0).into());
    /// # Ok::<(), inroad_io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the map has no georeference, a point is off it, or a file of points cannot be read.
    pub fn resolve_points(&mut self) -> Result<(), Error> {
        let locator = Locator::new(&self.world, self.georeference.as_ref());
        locator
            .query(&mut self.query)
            .map_err(|(key, error)| error.context(format_args!("`{key}`")))
    }
}
