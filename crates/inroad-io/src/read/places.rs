//! Places in map coordinates: `@X,Y`, and `@FILE` for the points in a file.

use std::path::Path;

use inroad::{Cell, Place, Query, World};

use super::formats::points::{self, System};
use crate::error::excerpt;
use crate::geo::{Georeference, epsg_code_in};
use crate::words::{quoted, setting, words};
use crate::{Disk, Error, Files, Scenario, encoding, files};

/// Turns the places of a query that are in map coordinates into cells.
#[doc(hidden)] // For the command and the bindings alone.
#[derive(Clone, Copy)]
pub struct Locator<'a> {
    world: &'a World,
    georeference: Option<&'a Georeference>,
    files: &'a dyn Files,
    /// The file that names the places. Files of points are looked for beside it.
    from: &'a Path,
    blocked: Blocked,
}

/// What becomes of a point on a blocked cell, which a search would pass over without a word.
#[derive(Clone, Copy, PartialEq)]
enum Blocked {
    Taken,
    Refused,
    /// It is refused unless a tool can clear the cell.
    RefusedIfLasting,
    /// It stays in map coordinates, until the caller's settings are known.
    Deferred,
}

impl std::fmt::Debug for Locator<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Locator").field("from", &self.from).finish_non_exhaustive()
    }
}

impl<'a> Locator<'a> {
    pub fn new(world: &'a World, georeference: Option<&'a Georeference>) -> Self {
        Self { world, georeference, files: &Disk, from: Path::new(""), blocked: Blocked::Taken }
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
        let (leaves_blocked, may_end_short) =
            (query.leave_blocked, query.within > 0.0 || query.nearest);
        self.each_key(query, |key| match key {
            _ if leaves_blocked => Blocked::Taken,
            "start" | "source" => Blocked::Refused,
            "goal" if may_end_short => Blocked::Taken,
            "sites" | "avoid" | "penalty" => Blocked::Taken,
            _ => Blocked::RefusedIfLasting,
        })
    }

    /// Like [`query`](Self::query), for a file's own query, which the caller may yet change.
    pub(crate) fn of_file(&self, query: &mut Query) -> Result<(), (&'static str, Error)> {
        let mut resolved = query.clone();
        if self.query(&mut resolved).is_err() {
            return self.each_key(query, |_| Blocked::Deferred);
        }
        *query = resolved;
        Ok(())
    }

    fn each_key(
        &self,
        query: &mut Query,
        blocked: impl Fn(&str) -> Blocked,
    ) -> Result<(), (&'static str, Error)> {
        // A unit may walk on what is blocked for others. One that is unknown is the planner's to refuse.
        let world = self.world.seen_by(query.unit.as_deref()).unwrap_or(self.world);
        let of_key = |key| Self { world, blocked: blocked(key), ..*self };
        of_key("via").stops(&mut query.via).map_err(|error| ("via", error))?;
        let mut places = query.places_mut().into_iter().filter(|&(key, _)| key != "via");
        places.try_for_each(|(key, place)| of_key(key).place(place).map_err(|error| (key, error)))
    }

    /// Replaces each such part of a place.
    ///
    /// # Errors
    ///
    /// As for [`Scenario::resolve_points`].
    pub fn place(&self, place: &mut Place) -> Result<(), Error> {
        if matches!(place, Place::Cell(_) | Place::Symbol(_)) {
            return Ok(());
        }
        let mut pending = vec![place];
        while let Some(place) = pending.pop() {
            match self.points(place)? {
                Some(points) if points.len() == 1 => place.clone_from(&points[0]),
                Some(points) => *place = Place::Any(points),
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
            match self.points(&stop)? {
                Some(points) => resolved.extend(points),
                None => resolved.push(self.place(&mut stop).map(|()| stop)?),
            }
        }
        *stops = resolved;
        Ok(())
    }

    /// `None` if the place is of another kind. The map's own names go first.
    fn points(&self, place: &Place) -> Result<Option<Vec<Place>>, Error> {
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
        let points = match text.split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse())) {
            Some((Ok(x), Ok(y))) => vec![self.point(georeference, x, y)?],
            _ if !text.contains(char::is_alphabetic) => {
                let example =
                    "a point is two numbers with a comma between them, such as @500.5,900";
                return Err(Error::new(format!("{name:?} is no point")).with_hint(example));
            }
            _ => {
                let path = files::beside(self.files, self.from, text);
                let bytes = files::load_linked(self.files, &path, "points")?;
                self.points_in(georeference, &bytes).map_err(|error| error.in_file(&path))?
            }
        };
        Ok(Some(points))
    }

    fn points_in(&self, georeference: &Georeference, bytes: &[u8]) -> Result<Vec<Place>, Error> {
        let points = points::parse(&encoding::decode_lossy(bytes)?)?;
        self.check_system(georeference, &points.system)?;
        let place = |(number, (x, y, line)): (usize, _)| {
            self.point(georeference, x, y).map_err(|error| match line {
                Some(line) => error.on_line(line),
                None => error.context(format!("point {number}")),
            })
        };
        (1..).zip(points.all).map(place).collect()
    }

    /// Refuses points that are not known to be in the raster's reference system.
    fn check_system(&self, georeference: &Georeference, system: &System) -> Result<(), Error> {
        let (keys, ours) = (&georeference.keys, georeference.crs());
        let is_in_degrees = georeference.is_in_degrees((self.world.width(), self.world.height()));
        let (theirs, is_same) = match system {
            System::Unstated => return Ok(()),
            System::Degrees => ("longitudes and latitudes".into(), is_in_degrees),
            System::Named(name) => match epsg_code_in(name) {
                Some(4326) => ("WGS 84".into(), keys.is(4326) || ours.is_none() && is_in_degrees),
                Some(code) => {
                    (format!("EPSG:{code}"), keys.is(code) || keys.is_geographic().is_none())
                }
                None => {
                    (format!("{:?}", excerpt(name)), ours.as_ref().is_none_or(|ours| ours == name))
                }
            },
        };
        if is_same {
            return Ok(());
        }
        // Well-known text begins with a name in quotes.
        let ours = ours.as_deref().map(|crs| crs.split('"').nth(1).unwrap_or(crs));
        let ours = ours.map_or("a system that it does not name", excerpt);
        Err(Error::new(format!("the points are in {theirs}, and the raster in {ours}")).with_hint(
            format!("{REPROJECT}; the columns x and y of a CSV file are taken to be in it"),
        ))
    }

    fn point(&self, georeference: &Georeference, x: f64, y: f64) -> Result<Place, Error> {
        let cell = self.cell(georeference, x, y)?;
        let Some(terrain) = self.world.terrain(cell).filter(|terrain| terrain.blocked) else {
            return Ok(cell.into());
        };
        let can_be_cleared =
            self.world.rules().tools().iter().any(|tool| tool.on.contains(&terrain.name));
        match self.blocked {
            Blocked::Taken => Ok(cell.into()),
            Blocked::RefusedIfLasting if can_be_cleared => Ok(cell.into()),
            Blocked::Deferred => Ok(Place::Named(format!("@{x},{y}"))),
            _ => Err(Error::new(format!(
                "@{x},{y} lies on the cell {cell}, which has no data or is blocked"
            ))
            .with_hint(words![
                "move the point, or add ",
                setting("leave_blocked", inroad::interface::Data::Flag(true)),
                " to take it as it is"
            ])),
        }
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
    /// for the points of a GeoJSON or CSV file. A reader has done so for the file's own query,
    /// but for points on blocked cells, which need [`leave_blocked`](Query::leave_blocked).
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
    /// If the map has no georeference, a point is off it or on a blocked cell, or a file of points
    /// cannot be read or is in another reference system.
    pub fn resolve_points(&mut self) -> Result<(), Error> {
        let locator = Locator::new(&self.world, self.georeference.as_ref());
        locator
            .query(&mut self.query)
            .map_err(|(key, error)| error.context(quoted(key)).at_key([key]))
    }
}
