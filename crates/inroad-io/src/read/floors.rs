//! Makes one world of the maps that were read: the floors, and the links between their entities.

use inroad::World;

use super::metric::Metric;
use crate::Error;
use crate::map::level::Anchors;
use crate::map::{Map, Notation};
use crate::note::Notes;
use crate::scenario::document::Document;
use crate::words::{key, setting, words};

#[derive(Default)]
pub(crate) struct Floors {
    worlds: Vec<(String, World)>,
    notation: Notation,
    anchors: Anchors,
}

impl Floors {
    pub(super) fn add(
        &mut self,
        name: String,
        map: &Map<'_>,
        Metric { rules, globe, is_heights }: Metric,
        document: &Document,
        notes: &mut Notes,
    ) -> Result<(), Error> {
        if let all @ [first, _, ..] = map.candidates() {
            let (count, kind) =
                (all.len(), if matches!(map, Map::Level(_)) { "project" } else { "collection" });
            let error = Error::new(words![
                format!(
                    "the {kind} has {count} levels, and a world is made of one; pick it with `level`, as in "
                ),
                setting("level", first.as_str()),
            ]);
            return Err(error.suggest("", all.iter().map(String::as_str)));
        }
        let (mut world, notation) = match map {
            _ if !is_heights => map.to_world(rules, &document.legend, notes)?,
            Map::Grid(grid) if !grid.is_image && !grid.is_mask && document.legend.is_silent() => {
                grid.to_heights(rules)?
            }
            _ => return Err(no_heights("the map is no grid of heights")),
        };
        if globe.is_some() {
            world.set_globe(globe)?;
        }
        if let Map::Level(level) = map
            && !document.entity_links.is_empty()
        {
            self.anchors.add(level, self.worlds.len())?;
        }
        self.worlds.push((name, world));
        self.notation = notation;
        Ok(())
    }

    /// The world, and how its file spelt it. One map that no table names as a floor is none.
    pub fn finish(
        mut self,
        document: &Document,
        notes: &mut Notes,
    ) -> Result<(World, Notation), Error> {
        let is_single = self.worlds.len() == 1 && document.floors.is_empty();
        let (mut world, notation) = match self.worlds.pop_if(|_| is_single) {
            Some((_, world)) => (world, self.notation),
            None => (World::from_floors(self.worlds)?, Notation::default()),
        };
        if !document.entity_links.is_empty() {
            self.anchors.link(&mut world, &document.entity_links, notes)?;
        }
        Ok((world, notation))
    }
}

/// The error for rules that go by the slope, on a map that cannot give the heights.
pub(super) fn no_heights(cause: &str) -> Error {
    Error::new(words![
        key("walk"),
        " and ",
        key("max_slope"),
        format!(" need an elevation, and {cause}")
    ])
    .with_hint(words!["give the heights with ", key("elevation_file")])
}
