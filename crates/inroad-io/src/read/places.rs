//! Places in map coordinates: `@X,Y`, and `@FILE` for the sites in a file.

use std::path::Path;

use inroad::interface::Data;
use inroad::{Cell, Limits, Place, Query, World};

use super::sites::{Found, Raster};
use crate::geo::Georeference;
use crate::ids::{Ids, Site};
use crate::words::{quoted, setting, words};
use crate::{Disk, Error, Files, Scenario, files, memory, meter};

/// Turns the places of a query that are in map coordinates into cells.
#[doc(hidden)] // For the command and the bindings alone.
#[derive(Clone, Copy)]
pub struct Locator<'a> {
    world: &'a World,
    georeference: Option<&'a Georeference>,
    files: &'a dyn Files,
    /// The file that names the places. Files of points are looked for beside it.
    from: &'a Path,
    limits: Option<&'a Limits>,
    /// The key whose place is being resolved.
    key: &'static str,
    blocked: Blocked,
}

/// What becomes of a site whose cells are all blocked, which a search would pass over without a word.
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
        let from = Path::new("");
        Self {
            world,
            georeference,
            files: &Disk,
            from,
            limits: None,
            key: "",
            blocked: Blocked::Taken,
        }
    }

    /// Takes files of points from `files`, and looks for them beside the file `from`.
    #[must_use]
    pub fn beside(self, from: &'a Path, files: &'a dyn Files) -> Self {
        Self { files, from, ..self }
    }

    /// Holds the reading of each file to these limits.
    #[must_use]
    pub fn within(self, limits: &'a Limits) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// Replaces each such place of a query, and gives the sites of its files. An error comes with
    /// the key that has the place.
    ///
    /// # Errors
    ///
    /// As for [`Scenario::resolve_points`].
    pub fn query(&self, query: &mut Query) -> Result<Ids, (&'static str, Error)> {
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
    pub(crate) fn of_file(&self, query: &mut Query) -> Result<Ids, (&'static str, Error)> {
        let mut resolved = query.clone();
        let Ok(ids) = self.query(&mut resolved) else {
            return self.each_key(query, |_| Blocked::Deferred);
        };
        *query = resolved;
        Ok(ids)
    }

    fn each_key(
        &self,
        query: &mut Query,
        blocked: impl Fn(&str) -> Blocked,
    ) -> Result<Ids, (&'static str, Error)> {
        // A unit may walk on what is blocked for others. One that is unknown is the planner's to refuse.
        let world = self.world.seen_by(query.unit.as_deref()).unwrap_or(self.world);
        let of_key = |key| Self { world, key, blocked: blocked(key), ..*self };
        of_key("via").stops(&mut query.via).map_err(|error| ("via", error))?;
        let mut ids = Ids::default();
        for (key, place) in query.places_mut().into_iter().filter(|&(key, _)| key != "via") {
            ids.add(key, of_key(key).place(place).map_err(|error| (key, error))?);
        }
        Ok(ids)
    }

    /// Replaces each such part of a place, and gives the sites of its files in their order.
    ///
    /// # Errors
    ///
    /// As for [`Scenario::resolve_points`].
    pub fn place(&self, place: &mut Place) -> Result<Vec<Site>, Error> {
        let mut sites = Vec::new();
        if matches!(place, Place::Cell(_) | Place::Symbol(_)) {
            return Ok(sites);
        }
        let mut pending = vec![place];
        while let Some(place) = pending.pop() {
            if let Some(found) = self.find(place)? {
                *place = self.place_of(&found)?;
                let is_of_file = |it: &Found| it.origin.is_some() || it.point.is_none();
                sites.extend(found.into_iter().filter(is_of_file).map(|it| it.site));
            } else if let Place::Any(parts) = place {
                pending.extend(parts.iter_mut().rev());
            }
        }
        Ok(sites)
    }

    /// Each site of a file becomes a stop of its own.
    fn stops(&self, stops: &mut Vec<Place>) -> Result<(), Error> {
        let mut resolved = Vec::new();
        for mut stop in stops.iter().cloned() {
            let Some(found) = self.find(&stop)? else {
                self.place(&mut stop)?;
                resolved.push(stop);
                continue;
            };
            for one in found {
                resolved.push(self.place_of(&[one])?);
            }
        }
        *stops = resolved;
        Ok(())
    }

    /// `None` if the place is of another kind. The map's own names go first.
    fn find(&self, place: &Place) -> Result<Option<Vec<Found>>, Error> {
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
        let raster = Raster { world: self.world, georeference };
        match text.split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse())) {
            Some((Ok(x), Ok(y))) => Ok(Some(vec![self.admit(raster.point((x, y))?)?])),
            _ if !text.contains(char::is_alphabetic) => {
                let example =
                    "a point is two numbers with a comma between them, such as @500.5,900";
                Err(Error::new(format!("{name:?} is no point")).with_hint(example))
            }
            _ => {
                let path = files::beside(self.files, self.from, text);
                let bytes = files::load_linked(self.files, &path, "points")?;
                let found = meter::run(self.limits, || raster.read(&path, &bytes, self.files));
                let admitted =
                    found.and_then(|all| all.into_iter().map(|it| self.admit(it)).collect());
                admitted.map(Some).map_err(|error| error.in_file(&path))
            }
        }
    }

    fn is_usable(&self, cell: Cell) -> bool {
        let Some(terrain) = self.world.terrain(cell).filter(|terrain| terrain.blocked) else {
            return true;
        };
        let mut tools = self.world.rules().tools().iter();
        self.blocked == Blocked::RefusedIfLasting && tools.any(|it| it.on.contains(&terrain.name))
    }

    /// Refuses a site that the key cannot use.
    fn admit(&self, mut found: Found) -> Result<Found, Error> {
        let (origin, Site { id, cells }) = (found.origin, &mut found.site);
        let blame = |error| origin.into_iter().fold(error, |error, origin| origin.blame(error));
        if self.key == "points" && found.point.is_none() && cells.len() > 1 {
            let message = format!("a matrix is between points, and this has {} cells", cells.len());
            return Err(blame(Error::new(message)));
        }
        if cells.iter().any(|&cell| self.is_usable(cell)) {
            // These keys ask for every cell, and others pass over one that is blocked.
            if matches!(self.key, "join" | "visit") {
                cells.retain(|&cell| self.is_usable(cell));
            }
        } else if matches!(self.blocked, Blocked::Refused | Blocked::RefusedIfLasting) {
            let cell = cells[0];
            let cause = match (found.point, origin) {
                (Some((x, y)), _) => format!("@{x},{y} lies on the cell {cell}, which"),
                (None, Some(_)) => format!("each of its cells, such as {cell},"),
                (None, None) => {
                    format!(
                        "each cell of the value {}, such as {cell},",
                        id.as_deref().unwrap_or("")
                    )
                }
            };
            let leave_blocked = setting("leave_blocked", Data::Flag(true));
            let hint = words!["move it, or add ", leave_blocked, " to take it as it is"];
            return Err(blame(Error::new(cause + " has no data or is blocked").with_hint(hint)));
        }
        Ok(found)
    }

    fn place_of(&self, found: &[Found]) -> Result<Place, Error> {
        let mut places = memory::with_capacity(found.iter().map(|it| it.site.cells.len()).sum())?;
        for Found { site: Site { cells, .. }, point, .. } in found {
            let waits =
                self.blocked == Blocked::Deferred && !cells.iter().any(|&it| self.is_usable(it));
            places.extend(cells.iter().map(|&cell| match self.georeference.filter(|_| waits) {
                Some(georeference) => {
                    let (x, y) = point.unwrap_or_else(|| georeference.centre(cell));
                    Place::Named(format!("@{x},{y}"))
                }
                None => cell.into(),
            }));
        }
        Ok(if places.len() == 1 { places.remove(0) } else { Place::Any(places) })
    }
}

impl Scenario {
    /// Turns each place of the query that is in map coordinates into cells: `"@X,Y"`, and `"@FILE"`
    /// for the points, lines and polygons of a file, or the cells that a second raster marks. A
    /// reader has done so for the file's own query, but for points on blocked cells, which need
    /// [`leave_blocked`](Query::leave_blocked).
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
    /// If the map has no georeference, a point is off it or on a blocked cell, or a file cannot be
    /// read or reprojected.
    pub fn resolve_points(&mut self) -> Result<(), Error> {
        let locator = Locator::new(&self.world, self.georeference.as_ref());
        let ids = (locator.query(&mut self.query))
            .map_err(|(key, error)| error.context(quoted(key)).at_key([key]))?;
        self.ids.update(ids, |_| false);
        Ok(())
    }
}
