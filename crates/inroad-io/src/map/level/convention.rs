//! Which layers are the walls: those that the user names, or else the one that is named so.

use std::collections::BTreeSet;

use super::choice::Choice;
use super::layers::{Form, Layer, Level};
use super::matcher::{Matcher, Verdict};
use super::traits::{Traits, is_one_of, is_wall_word};
use crate::Error;
use crate::error::excerpt;
use crate::words::{key, words};

const COLLISION: [&str; 2] = ["collision", "collisions"];

impl Level {
    /// The user's choice, or else the convention's. It is empty if there is neither.
    pub(super) fn choose(&self, matcher: &Matcher<'_>) -> Result<Choice, Error> {
        if self.choice.is_empty() {
            let layer = self.collision_layer(matcher).filter(|_| matcher.implied_wall().is_some());
            let walls = layer.map(|layer| layer.traits.name.to_string()).into_iter().collect();
            return Ok(Choice { walls, walkable: Vec::new() });
        }
        let Choice { walls, walkable } = &self.choice;
        if let Some(name) = walls.iter().find(|name| is_one_of(name, walkable)) {
            return Err(Error::new(words![
                key("walls"),
                " and ",
                key("walkable"),
                format!(" both name {name:?}")
            ]));
        }
        if !matcher.wall().is_some_and(|id| matcher.terrain(id).blocked) {
            let error = Error::new(words![
                key("walls"),
                " and ",
                key("walkable"),
                " need a blocked terrain named \"wall\""
            ]);
            return Err(error.with_hint("add `[terrain.wall]` with `blocked = true` to the rules"));
        }
        for name in walls.iter().chain(walkable) {
            self.check_layer_name(name)?;
            let is_image = |layer: &&Layer| layer.is_image && layer.is_named(&[name]);
            if let Some(layer) = self.layers.iter().find(is_image) {
                let name = excerpt(&layer.traits.name);
                let error =
                    Error::new(format!("the layer {name:?} is an image, which is not read"));
                return Err(error.with_hint("give the image itself as the map"));
            }
        }
        Ok(self.choice.clone())
    }

    pub(super) fn check_layer_name(&self, name: &str) -> Result<(), Error> {
        if self.layers.iter().any(|layer| layer.is_named(&[name])) {
            return Ok(());
        }
        let groups = self.layers.iter().flat_map(|layer| layer.traits.lineage());
        let names: BTreeSet<_> = groups.map(|traits| &*traits.name).collect();
        Err(Error::new(format!("no layer is named {name:?}")).suggest(name, names))
    }

    /// The single layer named `collision` or `collisions`, if all in it can be taken for walls.
    fn collision_layer(&self, matcher: &Matcher<'_>) -> Option<&Layer> {
        let mut named = self.layers.iter().filter(|it| it.is_named(&COLLISION) && !it.is_empty());
        let layer = named.next().filter(|_| named.next().is_none())?;
        let is_walls = is_uniform(layer) || is_all_terrain(layer, matcher);
        (is_one_of(&layer.traits.name, &COLLISION) && !layer.is_image && is_walls).then_some(layer)
    }
}

/// Whether it has only shapes, or one kind of tile that the file does not call something else.
fn is_uniform(layer: &Layer) -> bool {
    let tiles = layer.kinds.iter().map(|(&n, it)| (Form::Tile(it.id.unwrap_or(n)), &it.traits));
    let mut things = tiles.chain(layer.entities.iter().map(|it| (it.form, &it.traits))).peekable();
    let first = things.peek().map(|&(form, _)| form);
    let is_unnamed = |traits: &Traits| traits.effective_classes().iter().all(|it| is_wall_word(it));
    things.all(|(form, traits)| {
        let can_be_wall = match form {
            Form::Shape => true,
            Form::Tile(_) => is_unnamed(traits),
            Form::Marker => false,
        };
        Some(form) == first && can_be_wall && traits.collides() != Some(false)
    })
}

/// Whether each thing in it has a terrain already.
fn is_all_terrain(layer: &Layer, matcher: &Matcher<'_>) -> bool {
    let of_layer = matcher.of_layer(layer);
    let entities = layer.entities.iter().map(|entity| matcher.of_entity(entity, of_layer));
    let mut verdicts = matcher.of_kinds(layer).into_values().chain(entities);
    verdicts.all(|verdict| matches!(verdict, Verdict::Terrain(_)))
}
