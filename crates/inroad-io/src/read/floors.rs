//! Makes one world of the maps that were read: the floors, and the links between their entities.

use inroad::{Rules, World};

use crate::Error;
use crate::map::level::Anchors;
use crate::map::{Map, Notation};
use crate::note::Notes;
use crate::scenario::document::Document;
use crate::words::{setting, words};

#[derive(Default)]
pub(crate) struct Floors {
    worlds: Vec<(String, World)>,
    notation: Notation,
    anchors: Anchors,
}

impl Floors {
    pub fn add(
        &mut self,
        name: String,
        map: &Map<'_>,
        rules: Rules,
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
        let (world, notation) = map.to_world(rules, &document.legend, notes)?;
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
