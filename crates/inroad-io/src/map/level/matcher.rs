//! Which terrain the rules give to a tile, a value or an entity.

use std::rc::Rc;

use inroad::{Rules, Terrain};
use rustc_hash::FxHashMap;

use super::choice::Choice;
use super::layers::{Entity, Form, Kind, Layer, Sheet};
use super::traits::{Traits, is_one_of, truth};
use crate::Error;
use crate::map::legend::{Legend, Selectors, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Terrain(u8),
    /// Named like the ground. That is what lies under everything, so it covers nothing.
    Ground,
    Unknown,
}

/// The terrain that the rules state for something, and the one that it implies by itself.
#[derive(Default, Clone, Copy)]
pub(super) struct Match {
    stated: Option<u8>,
    implied: Option<u8>,
    /// Whether it is a layer that is chosen as the walls.
    pub is_walls: bool,
}

pub(super) struct Matcher<'a> {
    pub rules: &'a Rules,
    pub legend: &'a Legend,
    pub ground: u8,
    pub sheet: Sheet,
    pub choice: Choice,
    /// The terrains that state no selectors, by name in lower case.
    open: FxHashMap<String, u8>,
    /// By terrain id.
    walls: Vec<bool>,
}

impl<'a> Matcher<'a> {
    pub fn new(rules: &'a Rules, legend: &'a Legend, sheet: Sheet) -> Result<Self, Error> {
        let ground = legend.default.or(rules.terrain_id("floor")).ok_or_else(|| {
            Error::new("no terrain is for the cells that the rules do not select")
                .with_hint("name one \"floor\", or give one `default = true`")
        })?;
        let terrains = (0..=u8::MAX).zip(rules.terrains());
        let open = terrains.filter(|&(id, _)| {
            legend.selectors.get(usize::from(id)).is_none_or(Selectors::is_empty)
        });
        let open = open.map(|(id, terrain)| (terrain.name.to_ascii_lowercase(), id)).collect();
        let is_wall = |terrain: &Terrain| {
            terrain.name.eq_ignore_ascii_case("wall") || is_permanent(terrain, rules)
        };
        let walls = rules.terrains().iter().map(is_wall).collect();
        Ok(Self { rules, legend, ground, sheet, choice: Choice::default(), open, walls })
    }

    pub fn wall(&self) -> Option<u8> {
        self.rules.terrain_id("wall").or(self.implied_wall())
    }

    /// The terrain `wall`, if the rules leave it to the file to say what stands for it.
    pub fn implied_wall(&self) -> Option<u8> {
        self.open.get("wall").copied()
    }

    /// Whether a terrain is `wall`, or is as closed as one. A door is not.
    pub fn is_wall(&self, id: u8) -> bool {
        self.walls[usize::from(id)]
    }

    pub fn terrain(&self, id: u8) -> &'a Terrain {
        &self.rules.terrains()[usize::from(id)]
    }

    pub fn by_number(&self, number: u32) -> Option<u8> {
        self.legend.find(|it| {
            let spans = if self.sheet == Sheet::Tiles { &it.tiles } else { &it.values };
            Span::any_holds(spans, number.into())
        })
    }

    /// The terrain that selects a value in this layer alone.
    fn by_layer_value(&self, layer: &str, value: u32) -> Option<u8> {
        let holds = |(name, spans): &(String, Vec<Span>)| {
            name.eq_ignore_ascii_case(layer) && Span::any_holds(spans, value.into())
        };
        self.legend.find(|it| self.sheet == Sheet::Values && it.layer_values.iter().any(holds))
    }

    fn by_name(&self, entity: &str) -> Option<u8> {
        self.legend.find(|it| names_any(&it.entities, [entity]))
    }

    fn of_traits(&self, traits: &Traits) -> Match {
        let classes = || traits.effective_classes().iter().map(|it| &**it);
        let has = |(name, value): &(String, String)| {
            traits.property(name).is_some_and(|it| it.values.iter().any(|it| is_same(it, value)))
        };
        let stated = self.legend.find(|it| names_any(&it.classes, classes()));
        let stated = stated.or_else(|| self.legend.find(|it| it.properties.iter().any(has)));

        let named = classes().find_map(|class| {
            let name = Some(class).filter(|it| it.len() < 256)?.to_ascii_lowercase();
            self.open.get(&name).or_else(|| self.open.get(name.strip_suffix('s')?)).copied()
        });
        let wall = self.implied_wall().filter(|_| traits.collides() == Some(true));
        let implied = named.filter(|&id| id != self.ground).or(wall).or(named);
        Match { stated, implied, is_walls: false }
    }

    pub fn of_layer(&self, layer: &Layer) -> Match {
        let by_name = (layer.traits.lineage())
            .find_map(|group| self.legend.find(|it| is_one_of(&group.name, &it.layers)));
        let (found, is_walls) = (self.of_traits(&layer.traits), layer.is_named(&self.choice.walls));
        let implied = if is_walls { self.wall() } else { found.implied };
        Match { stated: by_name.or(found.stated), implied, is_walls }
    }

    pub fn of_entity(&self, entity: &Entity, layer: Match) -> Verdict {
        match self.decide(self.by_name(&entity.traits.name), &entity.traits, layer) {
            // Among the outlines of walls, a `floor` is what a platform game stands on.
            Verdict::Ground if layer.is_walls && entity.form == Form::Shape => {
                self.wall().map_or(Verdict::Ground, Verdict::Terrain)
            }
            verdict => verdict,
        }
    }

    /// Whether a key of the rules selects an entity.
    pub fn is_stated(&self, Entity { traits, .. }: &Entity, layer: Match) -> bool {
        self.by_name(&traits.name).or(self.of_traits(traits).stated).or(layer.stated).is_some()
    }

    pub fn by_kind(&self, layer: &Layer, kind: &Kind) -> Option<u8> {
        kind.id.and_then(|id| self.by_layer_value(&layer.traits.name, id).or(self.by_number(id)))
    }

    /// The verdict on each number in a layer, where it has no collision shape.
    pub fn of_kinds(&self, layer: &Layer) -> FxHashMap<u32, Verdict> {
        let of_layer = self.of_layer(layer);
        let verdict = |kind| self.decide(self.by_kind(layer, kind), &kind.traits, of_layer);
        layer.kinds.iter().map(|(&number, kind)| (number, verdict(kind))).collect()
    }

    /// The terrain under a thing's collision shapes. One that can be walked on stays in its cell.
    pub fn of_collision_shape(
        &self,
        direct: Option<u8>,
        traits: &Rc<Traits>,
        layer: Match,
    ) -> Option<u8> {
        let shaped = self.decide(direct, &traits.with_collision_shape(), layer);
        let Verdict::Terrain(id) = shaped else { return None };
        (self.terrain(id).blocked || shaped != self.decide(direct, traits, layer)).then_some(id)
    }

    /// What the rules state goes before what is implied, and a thing itself before its layer.
    fn decide(&self, direct: Option<u8>, traits: &Traits, layer: Match) -> Verdict {
        let own = self.of_traits(traits);
        match (direct.or(own.stated).or(layer.stated), own.implied.or(layer.implied)) {
            (None, Some(id)) if id == self.ground => Verdict::Ground,
            (Some(id), _) | (None, Some(id)) => Verdict::Terrain(id),
            (None, None) => Verdict::Unknown,
        }
    }
}

/// Whether a terrain is blocked, and no tool can change that.
pub(super) fn is_permanent(terrain: &Terrain, rules: &Rules) -> bool {
    terrain.blocked && !rules.tools().iter().any(|tool| tool.on.contains(&terrain.name))
}

pub(super) fn names_any<'a>(wanted: &[String], names: impl IntoIterator<Item = &'a str>) -> bool {
    !wanted.is_empty() && names.into_iter().any(|name| is_one_of(name, wanted))
}

/// Whether two values of a property are the same word, number or truth.
fn is_same(found: &str, wanted: &str) -> bool {
    found.eq_ignore_ascii_case(wanted)
        || wanted == "true" && truth(found) == Some(true)
        || wanted.parse::<f64>().is_ok_and(|number| found.parse() == Ok(number))
}
