//! A world with a query, and the TOML file that states them.

pub(crate) mod document;
mod inline;
mod link;
mod outline;
pub(crate) mod schema;
mod terrain;
mod tree;

use std::path::{Path, PathBuf};

use inroad::interface::{Data, Record, Shape};
use inroad::{Origin, Place, Query, World};

use self::outline::Outline;
use crate::map::{Notation, offset_in_words};
use crate::words::{Words, setting, words};
use crate::{Error, Georeference, Ids, Note};

/// A world and a query, as a [`Reader`](crate::Reader) gives them. Both may be changed.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Scenario {
    /// The map with its rules.
    pub world: World,
    /// The file's query, with the default for each key that it leaves out.
    pub query: Query,
    /// What the reader left out because it is no part of the map, such as a title.
    pub notes: Vec<Note>,
    /// What the map's editor calls cell (0, 0). It is `(0, 0)` except for an infinite Tiled map,
    /// which is cut to its tiles. Add it to a cell to get the editor's coordinates.
    pub offset: (i32, i32),
    /// Where on Earth the map lies, if it is a GeoTIFF, an ASCII raster or a ROS map that says so.
    pub georeference: Option<Georeference>,
    /// The sites of the files that the query named with `@`.
    pub ids: Ids,
    pub(crate) map_file: Option<PathBuf>,
    pub(crate) outline: Outline,
    pub(crate) notation: Notation,
}

impl Scenario {
    /// A scenario that was built in code, so that it can be [saved](Self::save).
    pub fn new(world: World, query: Query) -> Self {
        let (outline, notation) = Default::default();
        Self {
            world,
            query,
            notes: Vec::new(),
            offset: (0, 0),
            georeference: None,
            ids: Ids::default(),
            map_file: None,
            outline,
            notation,
        }
    }

    /// The file that the scenario's `map_file` names, by the path that it was opened with.
    pub fn map_file(&self) -> Option<&Path> {
        self.map_file.as_deref()
    }

    /// Gives an error from a planner or a check the file and line that it is about, and a hint.
    /// A key of the query that was changed after reading is not blamed on the file.
    pub fn locate(&self, error: inroad::Error) -> Error {
        let located = self.point_at_origin(error);
        let is_about_moves =
            located.quoted_keys().any(|key| ["moves", "step_time", "cell_size"].contains(&key));
        if is_about_moves && self.georeference.is_some() && located.hint().is_none() {
            return located.with_hint(words![
                "a raster's moves are as in GRASS by default; those of other maps are ",
                setting("step_time", "entered"),
                " ",
                setting("moves", "four"),
                " ",
                setting("cell_size", 1),
            ]);
        }
        located
    }

    fn point_at_origin(&self, error: inroad::Error) -> Error {
        if let Origin::Link(name, key @ ("from" | "to")) = error.origin()
            && let Some(id) = self.world.rules().link_id(name)
        {
            let link = &self.world.rules().links()[id];
            let (place, located) = (
                if *key == "from" { &link.from } else { &link.to },
                self.outline.locate(error.clone()),
            );
            return if error.kind() == inroad::ErrorKind::Unknown {
                self.hint_at_place(located, key, place)
            } else {
                located
            };
        }
        let &Origin::Query(key) = error.origin() else {
            let located = self.outline.locate(error);
            return self.switch_hint(&located, "").into_iter().fold(located, Error::with_hint);
        };
        let entry = |query: &Query| query.to_table().remove(key);
        let is_from_file = match key {
            "moves" => self.outline.moves == Some(self.world.rules().moves()),
            _ => entry(&self.query) == entry(&self.outline.query),
        };
        let located = if is_from_file { self.outline.locate(error) } else { error.into() };
        let located = match offset_in_words(self.offset) {
            Some(words) if ["start", "goal", "via", "visit", "join"].contains(&key) => {
                located.with_hint(words)
            }
            _ => located,
        };
        if let Some(hint) = self.switch_hint(&located, key) {
            return located.with_hint(hint);
        }
        let places = self.query.places().into_iter().filter(|&(other, _)| other == key);
        places.fold(located, |error, (_, place)| self.hint_at_place(error, key, place))
    }

    /// Advises a flag of the query that an error names, other than `key`, if it is not set.
    fn switch_hint(&self, error: &Error, key: &str) -> Option<Words> {
        let is_switch = |other: &&str| {
            let is_flag =
                Query::FORM.get(other).is_some_and(|key| matches!(key.shape, Shape::Flag));
            is_flag && *other != key && self.query.to_table().get(other).is_none()
        };
        let switch = error.quoted_keys().find(is_switch)?;
        Some(words!["add ", setting(switch, Data::Flag(true))])
    }

    fn hint_at_place(&self, error: Error, key: &'static str, place: &Place) -> Error {
        let places = || self.world.places().map(|(name, _)| name);
        match place {
            _ if self.world.cells_of(place).is_ok() => error,
            Place::Named(name) if name.starts_with('@') => {
                error.with_hint("`Scenario::resolve_points` turns map coordinates into cells")
            }
            Place::Named(name) if !places().any(|other| other == name) => {
                let terrains = self.world.rules().terrains().iter().map(|it| it.name.as_str());
                error.suggest(name, places().chain(terrains).filter(|other| other != name))
            }
            Place::Symbol(_) => {
                let cell = words!["give ", setting(key, Data::Foreign("X,Y".into()))];
                let named = places().next().map(|name| words![", or ", setting(key, name)]);
                error.with_hint(cell.and(named.unwrap_or_default()))
            }
            _ => error,
        }
    }
}
