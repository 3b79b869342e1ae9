//! Finds what a painted level leaves out: things that look as if they blocked the way, on cells
//! that have stayed open.

use std::collections::{BTreeMap, BTreeSet};

use inroad::Cell;
use rustc_hash::FxHashMap;

use super::layers::{Entity, Kind, Layer, Level, Sheet, offset_in_words};
use super::matcher::{Matcher, Verdict};
use super::names::{
    may_concern_collision, means_collision, says_nothing_of_shapes, suggests_collision,
};
use super::shape::Tracer;
use super::traits::{COLLISION_SHAPE, Traits};
use crate::Error;
use crate::error::excerpt;
use crate::map::legend::INSPECT_HINT;
use crate::note::Notes;

/// A layer that looks like collision, and has things on open cells that nothing selects.
pub(super) struct UnselectedLayer<'a> {
    /// Its name or its group's, whichever looks so.
    pub name: &'a str,
    /// Whether nothing else in it is selected either.
    pub is_untouched: bool,
    /// Whether, besides, the name can mean nothing else.
    pub is_certain: bool,
    first: Cell,
}

impl UnselectedLayer<'_> {
    fn cause(&self) -> String {
        let (name, first) = (excerpt(self.name), self.first);
        let part = if self.is_untouched { "it" } else { "part of it" };
        format!(
            "the layer {name:?} looks like collision, and nothing selects {part}, as on {first}"
        )
    }

    pub fn refusal(&self) -> Error {
        Error::new(self.cause()).with_hint(INSPECT_HINT)
    }

    pub fn note(&self) -> String {
        format!(
            "{}; to block it, give a terrain `layers = [{:?}]`",
            self.cause(),
            excerpt(self.name)
        )
    }
}

pub(super) struct Oversight<'a> {
    pub width: usize,
    pub cells: &'a [u8],
    pub matcher: &'a Matcher<'a>,
    pub tracer: &'a mut Tracer,
}

impl Oversight<'_> {
    fn is_open(&self, cell: Cell) -> bool {
        let id = self.cells[cell.y as usize * self.width + cell.x as usize];
        !self.matcher.terrain(id).blocked
    }

    /// For each reason that a test gives, the first open cell. An entity is tested only if nothing
    /// selects it.
    fn doubts(
        &mut self,
        layer: &Layer,
        of_kind: impl Fn(&Kind, Verdict) -> Option<String>,
        of_entity: impl Fn(&Entity) -> Option<String>,
    ) -> Result<BTreeMap<String, Cell>, Error> {
        let verdicts = self.matcher.of_kinds(layer);
        let reason = |(&number, kind)| Some((number, of_kind(kind, verdicts[&number])?));
        let mut reasons: FxHashMap<_, _> = layer.kinds.iter().filter_map(reason).collect();
        let mut found = BTreeMap::new();
        for (cell, number) in layer.cells() {
            if reasons.is_empty() {
                break;
            } else if self.is_open(cell)
                && let Some(reason) = reasons.remove(&number)
            {
                found.entry(reason).or_insert(cell);
            }
        }
        for entity in &layer.entities {
            if let Some(reason) = of_entity(entity).filter(|it| !found.contains_key(it))
                && self.verdict(entity, layer) == Verdict::Unknown
            {
                let shapes = entity
                    .colliders
                    .iter()
                    .chain(entity.colliders.is_empty().then_some(&entity.shape));
                let cells =
                    shapes.map(|it| self.tracer.cells(it)).collect::<Result<Vec<_>, _>>()?;
                found.extend(
                    cells.into_iter().flatten().find(|&it| self.is_open(it)).map(|it| (reason, it)),
                );
            }
        }
        Ok(found)
    }

    fn verdict(&self, entity: &Entity, layer: &Layer) -> Verdict {
        let (matcher, traits) = (self.matcher, &entity.traits);
        matcher.decide(matcher.by_name(&traits.name), traits, matcher.of_layer(&layer.traits))
    }

    pub fn unselected_layers<'l>(
        &mut self,
        level: &'l Level,
    ) -> Result<Vec<UnselectedLayer<'l>>, Error> {
        let mut found = Vec::new();
        for layer in &level.layers {
            let names = || layer.traits.lineage().map(|it| &*it.name);
            let certain = names().find(|name| means_collision(name));
            let Some(name) = certain.or_else(|| names().find(|name| suggests_collision(name)))
            else {
                continue;
            };
            // What says for itself whether it collides has not been overlooked.
            let is_silent = |traits: &Traits| traits.collides().is_none().then(String::new);
            let of_kind =
                |it: &Kind, verdict| is_silent(&it.traits).filter(|_| verdict == Verdict::Unknown);
            let doubts = self.doubts(layer, of_kind, |it| is_silent(&it.traits))?;
            let Some(&first) = doubts.values().next() else { continue };
            let is_untouched =
                self.matcher.of_kinds(layer).values().all(|&it| it == Verdict::Unknown)
                    && layer.kinds.values().all(|it| it.footprint.is_none())
                    && layer.entities.iter().all(|it| self.verdict(it, layer) == Verdict::Unknown);
            found.push(UnselectedLayer {
                name,
                is_untouched,
                is_certain: is_untouched && certain.is_some(),
                first,
            });
        }
        Ok(found)
    }

    /// Notes all else that could change an answer. The `named` layers have had their say.
    pub fn note_the_rest(
        &mut self,
        level: &Level,
        named: &[UnselectedLayer<'_>],
        notes: &mut Notes,
    ) -> Result<(), Error> {
        let mut doubts = BTreeMap::new();
        for layer in &level.layers {
            let is_named = |it: &Traits| named.iter().take(64).any(|layer| layer.name == &*it.name);
            if !layer.traits.lineage().any(is_named) {
                let name = excerpt(&layer.traits.name);
                let of_layer = hint(&layer.traits).or_else(|| {
                    may_concern_collision(name).then(|| {
                        format!("the layer {name:?} may say what blocks, and nothing selects it")
                    })
                });
                let of_shapes = says_nothing_of_shapes(name)
                    .then(|| format!("a shape with no name in the layer {name:?} covers it, which nothing selects"));
                let matcher = self.matcher;
                let of_kind = |it: &Kind, verdict| match verdict {
                    Verdict::Unknown => doubt_on_kind(it).or_else(|| of_layer.clone()),
                    _ => (it.collides() && matcher.is_opened_by_layer(layer, it)).then(|| {
                        format!("its tile collides: the rule for the layer {name:?} goes first")
                    }),
                };
                let of_entity = |it: &Entity| {
                    let if_bare = of_shapes.as_ref().filter(|_| it.is_bare);
                    doubt_on_entity(it).or_else(|| of_layer.as_ref().or(if_bare).cloned())
                };
                for (reason, cell) in self.doubts(layer, of_kind, of_entity)? {
                    doubts.entry(reason).or_insert(cell);
                }
            }
            let (x, y) = layer.displacement;
            let is_selected = || {
                self.matcher.of_kinds(layer).values().any(|it| matches!(it, Verdict::Terrain(_)))
            };
            if (x, y) != (0, 0) && (layer.kinds.values().any(Kind::collides) || is_selected()) {
                let name = excerpt(&layer.traits.name);
                notes.add(format!("the layer {name:?} is drawn about ({x}, {y}) cells from where its tiles are kept; that offset is ignored"));
            }
        }
        for (reason, cell) in doubts {
            notes.add(format!("{cell} is open, though {reason}"));
        }
        self.note_shared_values(level, notes);
        offset_in_words(level.offset).into_iter().for_each(|words| notes.add(words));
        Ok(())
    }

    /// An IntGrid value belongs to its layer, so one number in two layers may be two things.
    fn note_shared_values(&self, level: &Level, notes: &mut Notes) {
        let mut layers_of = BTreeMap::<_, BTreeSet<_>>::new();
        for layer in level.layers.iter().filter(|_| level.sheet == Sheet::Values) {
            for value in layer.kinds.values().filter_map(|kind| kind.id) {
                let name = &*layer.traits.name;
                if self.matcher.by_layer_value(name, value).is_none()
                    && self.matcher.by_number(value).is_some()
                {
                    layers_of.entry(value).or_default().insert(excerpt(name));
                }
            }
        }
        for (value, layers) in layers_of {
            if let [one, other, ..] = layers.into_iter().collect::<Vec<_>>()[..] {
                notes.add(format!("`values` selects {value} in both {one:?} and {other:?}; for one layer, write `values = {{ {one:?} = [{value}] }}`"));
            }
        }
    }
}

/// A class or a property that reads as if the thing blocked the way.
fn hint(traits: &Traits) -> Option<String> {
    let hint = traits
        .lineage()
        .find_map(|it| it.hint.as_deref())
        .filter(|_| traits.collides() != Some(false))?;
    Some(format!("it has the {hint}, which nothing selects"))
}

fn doubt_on_kind(kind: &Kind) -> Option<String> {
    let by_tileset = || {
        let name = kind.collision_tileset.as_ref().filter(|_| kind.traits.collides().is_none())?;
        Some(format!(
            "its tileset {name:?} looks like collision; list the ids under `tiles` to block them"
        ))
    };
    hint(&kind.traits).or_else(by_tileset).or_else(|| { Some(match kind.footprint.as_deref()? {
            [] => "its tile has a collision shape, which misses the cell's centre; list such tiles under `tiles` to block them".into(),
            cells if cells.contains(&(0, 0)) => format!("its tile has a collision shape; `properties = {{ {COLLISION_SHAPE} = true }}` selects those"),
            _ => return None,
        })
    })
}

fn doubt_on_entity(Entity { traits, colliders, .. }: &Entity) -> Option<String> {
    let name = excerpt(&traits.name);
    let by_name = || {
        suggests_collision(name)
            .then(|| format!("the entity {name:?} is there, which nothing selects"))
    };
    let by_shape = || {
        colliders
            .first()
            .map(|_| "an object with a collision shape is there, which nothing selects".into())
    };
    hint(traits).or_else(by_name).or_else(by_shape)
}
