//! Links between the entities that refer to each other in an editor.

use std::rc::Rc;

use inroad::{Cell, Link, Place, World};
use rustc_hash::FxHashMap;

use super::layers::Level;
use super::matcher::{is_permanent, names_any};
use super::shape::Tracer;
use super::traits::Traits;
use crate::Error;
use crate::error::excerpt;
use crate::note::Notes;

/// A rule that gives a link to each entity whose `property` refers to another.
#[derive(Debug, Clone)]
pub(crate) struct EntityLink {
    /// Each link is a copy of this with its own ends, and a number after its name.
    pub model: Link,
    /// The names or classes of the entities that count. If there is none, all do.
    pub entities: Vec<String>,
    pub property: String,
}

/// An entity, as far as links need it.
struct Anchor {
    traits: Rc<Traits>,
    floor: usize,
    cells: Vec<Cell>,
}

impl Anchor {
    /// The ids or names that a property holds. Tiled writes 0 for no object.
    fn referents(&self, property: &str) -> Vec<Key> {
        let Some(property) = self.traits.property(property) else { return Vec::new() };
        let values = property.values.iter().filter(|value| !["", "0"].contains(&value.as_str()));
        let key = |value: &String| match property.is_reference {
            true => Key::id(value, self.floor),
            false => Key::Name(value.clone()),
        };
        values.map(key).collect()
    }

    fn is_one_of(&self, names: &[String]) -> bool {
        let classes = self.traits.effective_classes().iter().map(|it| &**it);
        names.is_empty() || names_any(names, classes.chain([&*self.traits.name]))
    }
}

/// What an entity is referred to by.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// An id, with its floor if it counts only there.
    Id(String, Option<usize>),
    Name(String),
}

impl Key {
    /// Tiled's ids are numbers that count within one map, and LDtk's count in the whole project.
    fn id(id: &str, floor: usize) -> Self {
        Self::Id(id.into(), id.parse::<u32>().is_ok().then_some(floor))
    }
}

/// The entities of all floors.
#[derive(Default)]
pub(crate) struct Anchors {
    all: Vec<Anchor>,
    /// The positions in `all` of those with each key.
    by_key: FxHashMap<Key, Vec<usize>>,
}

impl Anchors {
    pub fn add(&mut self, level: &Level, floor: usize) -> Result<(), Error> {
        let mut tracer = Tracer::new(level.width, level.height);
        for entity in level.layers.iter().flat_map(|layer| &layer.entities) {
            for key in [Key::id(&entity.id, floor), Key::Name(entity.traits.name.to_string())] {
                self.by_key.entry(key).or_default().push(self.all.len());
            }
            let (traits, cells) = (entity.traits.clone(), tracer.cells(&entity.shape)?);
            self.all.push(Anchor { traits, floor, cells });
        }
        Ok(())
    }

    /// The entities that a key refers to. A name on the same floor goes before those on others.
    fn referred_to(&self, from: &Anchor, key: &Key) -> Vec<&Anchor> {
        let found = self.by_key.get(key).into_iter().flatten().map(|&at| &self.all[at]);
        let others = found.filter(|&other| !std::ptr::eq(other, from));
        let (near, far): (Vec<_>, Vec<_>) = others.partition(|other| other.floor == from.floor);
        if near.is_empty() { far } else { near }
    }

    /// Adds to the world's rules the links that these entities state.
    pub fn link(
        &self,
        world: &mut World,
        wanted: &[EntityLink],
        notes: &mut Notes,
    ) -> Result<(), Error> {
        let mut rules = world.rules().to_builder();
        let cells = |anchor: &Anchor| {
            Vec::from_iter(anchor.cells.iter().filter_map(|&it| world.floor_cell(anchor.floor, it)))
        };
        for EntityLink { model, entities, property } in wanted {
            let names = (1..).map(|number| format!("{}_{number}", model.name));
            let mut names = names.filter(|name| world.rules().link_id(name).is_none());
            let sources = self.all.iter().filter(|anchor| anchor.is_one_of(entities));
            for (source, key) in sources.flat_map(|source| {
                source.referents(property).into_iter().map(move |key| (source, key))
            }) {
                let from = cells(source);
                let to = Vec::from_iter(self.referred_to(source, &key).into_iter().flat_map(cells));
                let is_walkable = |cells: &[Cell]| cells.iter().any(|&it| world.time(it).is_some());
                if let Some(end) = [&from, &to].into_iter().find(|end| !is_walkable(end)) {
                    let (Key::Id(value, _) | Key::Name(value)) = &key;
                    let (name, value) = (excerpt(&source.traits.name), excerpt(value));
                    let fault = format!("the entity {name:?} gives no link to {value:?}");
                    notes.add(explain_dead_end(world, end, &fault)?);
                    continue;
                }
                let mut link = model.clone();
                link.name = names.next().unwrap_or_default();
                (link.from, link.to) = (Place::from_iter(from), Place::from_iter(to));
                rules = rules.link(link);
            }
        }
        Ok(world.set_rules(rules.build()?)?)
    }
}

/// Why an end has no walkable cell. It is an error if a tool could give it one, since the link
/// would then matter.
fn explain_dead_end(world: &World, end: &[Cell], fault: &str) -> Result<String, Error> {
    let Some(&first) = end.first() else { return Ok(format!("{fault}: an end is not on the map")) };
    let words = format!("{fault}: its end at {} is blocked", world.label(first));
    if !end.iter().filter_map(|&cell| world.terrain(cell)).all(|it| is_permanent(it, world.rules()))
    {
        let hint = "move the entity to open ground, or leave it out with the link's `entities`";
        return Err(Error::new(format!("{words}, and a tool could open it")).with_hint(hint));
    }
    Ok(words)
}
