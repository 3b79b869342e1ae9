//! Links between the entities that refer to each other in an editor.

use std::rc::Rc;

use inroad::{Cell, Link, Place, World};
use rustc_hash::FxHashMap;

use super::layers::Level;
use super::matcher::names_any;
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
pub(crate) struct Anchor {
    pub traits: Rc<Traits>,
    pub references: Vec<(String, String)>,
    id: String,
    floor: usize,
    cells: Vec<Cell>,
}

impl Anchor {
    /// The ids or names that a property holds. Tiled writes 0 for no object.
    fn referents<'a>(&'a self, property: &'a str) -> impl Iterator<Item = &'a str> {
        let fields = self.references.iter().filter(|(name, _)| name.eq_ignore_ascii_case(property));
        let values = fields.map(|(_, id)| id.as_str()).chain(self.traits.property(property));
        values.filter(|&value| !value.is_empty() && value != "0")
    }

    fn is_one_of(&self, names: &[String]) -> bool {
        let classes = self.traits.effective_classes().iter().map(|it| &**it);
        names.is_empty() || names_any(names, classes.chain([&*self.traits.name]))
    }
}

/// The entities of all floors.
#[derive(Default)]
pub(crate) struct Anchors {
    pub all: Vec<Anchor>,
    /// The positions in `all` of those with each id or name.
    by_key: FxHashMap<String, Vec<usize>>,
}

impl Anchors {
    pub fn add(&mut self, level: &Level, floor: usize) -> Result<(), Error> {
        let mut tracer = Tracer::new(level.width, level.height);
        for entity in level.layers.iter().flat_map(|layer| &layer.entities).filter(|it| !it.is_bare)
        {
            for key in [&entity.id, &*entity.traits.name].into_iter().filter(|it| !it.is_empty()) {
                self.by_key.entry(key.to_string()).or_default().push(self.all.len());
            }
            let (traits, references) = (entity.traits.clone(), entity.references.clone());
            let (id, cells) = (entity.id.clone(), tracer.cells(&entity.shape)?);
            self.all.push(Anchor { traits, references, id, floor, cells });
        }
        Ok(())
    }

    /// The entities that a value refers to. Tiled's ids count only within one map, and a name on the
    /// same floor goes before those on others.
    fn referred_to(&self, from: &Anchor, value: &str) -> Vec<&Anchor> {
        let found = self.by_key.get(value).into_iter().flatten().map(|&at| &self.all[at]);
        let others = found.filter(|&it| !std::ptr::eq(it, from));
        let (near, mut far): (Vec<_>, Vec<_>) = others.partition(|it| it.floor == from.floor);
        far.retain(|it| it.id != value || value.parse::<u32>().is_err());
        if near.is_empty() { far } else { near }
    }

    /// Whether a property of an entity refers to another.
    pub fn refers(&self, from: &Anchor, property: &str) -> bool {
        from.referents(property).any(|value| !self.referred_to(from, value).is_empty())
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
            for (source, value) in
                sources.flat_map(|it| it.referents(property).map(move |to| (it, to)))
            {
                let from = cells(source);
                let to =
                    Vec::from_iter(self.referred_to(source, value).into_iter().flat_map(cells));
                let is_walkable = |cells: &[Cell]| cells.iter().any(|&it| world.time(it).is_some());
                if !is_walkable(&from) || !is_walkable(&to) {
                    let at = from
                        .first()
                        .map_or("off the map".into(), |&it| format!("at {}", world.label(it)));
                    let why =
                        if to.is_empty() { "that is not on the map" } else { "an end is blocked" };
                    let (name, value) = (excerpt(&source.traits.name), excerpt(value));
                    notes
                        .add(format!("the entity {name:?} {at} gives no link to {value:?}: {why}"));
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
