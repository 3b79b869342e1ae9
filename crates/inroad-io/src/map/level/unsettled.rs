//! When nobody has chosen the walls, a level is read only if its own marks account for all that
//! lies on open ground. This finds what they leave out, and words the refusal.

use std::path::Path;
use std::ptr;

use inroad::Cell;
use inroad::interface::Data;
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::layers::{Entity, Form, Kind, Layer, Level, Sheet};
use super::matcher::Verdict;
use super::shape::Tracer;
use super::traits::{Traits, is_wall_word};
use crate::Error;
use crate::error::excerpt;
use crate::words::{command, key, setting, words};

const MOST_LISTED: usize = 24;

/// An open cell, and the thing on it that may be a wall, in words.
type Doubt = (Cell, String);

impl Level {
    pub(super) fn check_settled(&self, canvas: &mut Canvas<'_>, file: &Path) -> Result<(), Error> {
        let legend = canvas.matcher.legend;
        let mut selectors = (0..=u8::MAX).zip(&legend.selectors);
        if legend.default.is_some()
            || selectors.any(|(id, selectors)| canvas.matcher.is_wall(id) && !selectors.is_empty())
        {
            return Ok(());
        }
        // A layer for walls that is empty says that there are none.
        let states_walls =
            self.layers.iter().any(|layer| is_named_walls(layer) && layer.is_empty())
                || canvas.cells.iter().any(|&id| canvas.matcher.is_wall(id));
        // Rules that select other things leave scenery alone, but not a layer that is named walls.
        let layers = self.layers.iter().filter(|layer| legend.is_silent() || is_named_walls(layer));
        // Upper layers are the likelier to be walls, so the message names one of those.
        for layer in layers.rev() {
            let name = excerpt(&layer.traits.name);
            let cause = if layer.is_image && is_named_walls(layer) {
                format!("the layer {name:?} is an image, which is not read")
            } else if let Some((cell, thing)) =
                self.first_tile(layer, canvas, states_walls).or(first_entity(layer, canvas)?)
            {
                format!("cell {cell} of the layer {name:?} has {thing}, which may be a wall or not")
            } else {
                continue;
            };
            return Err(self.refusal(&cause, file)?);
        }
        if legend.is_silent() && !states_walls && canvas.is_all_ground() {
            let cause = "nothing is marked as a wall or another terrain";
            return Err(self.refusal(cause, file)?);
        }
        Ok(())
    }

    /// The first tile or value of a layer that is on an open cell, and that nothing explains.
    fn first_tile(&self, layer: &Layer, canvas: &Canvas<'_>, states_walls: bool) -> Option<Doubt> {
        let (matcher, verdicts) = (&canvas.matcher, canvas.matcher.of_kinds(layer));
        let (mut unknown, mut has_wall) = (Vec::new(), false);
        for (&number, kind) in &layer.kinds {
            match verdicts[&number] {
                _ if kind.has_footprint() && matcher.implied_wall().is_some() => has_wall = true,
                Verdict::Terrain(id) => has_wall |= matcher.is_wall(id),
                Verdict::Unknown if !is_cleared(&kind.traits) => unknown.push((number, kind)),
                Verdict::Unknown | Verdict::Ground => {}
            }
        }
        // A tile with no mark is open where the walls beside it have one, or it is the ground.
        let is_full = |layer: &Layer| layer.cells().count() >= canvas.cells.len();
        let is_lowest = || {
            let mut below = self.layers.iter().take_while(|&other| !ptr::eq(other, layer));
            !below.any(is_full)
        };
        let is_ground = || is_full(layer) && (unknown.len() <= 1 || states_walls && is_lowest());
        let is_plain_open = !is_named_walls(layer) && (has_wall || is_ground());
        let plain = || (!is_plain_open).then(|| "a tile with no mark".into());
        let doubts: FxHashMap<_, _> = (unknown.iter())
            .filter_map(|&(number, kind)| Some((number, self.describe(kind).or_else(plain)?)))
            .collect();
        let mut cells = layer.cells().take_while(|_| !doubts.is_empty());
        let (cell, number) =
            cells.find(|(cell, number)| doubts.contains_key(number) && canvas.is_open(*cell))?;
        Some((cell, doubts[&number].clone()))
    }

    /// What the file says of a tile or a value, if anything. That was put there for the game.
    fn describe(&self, kind: &Kind) -> Option<String> {
        let class = kind.traits.effective_classes().first().map(|class| excerpt(class));
        if let (Sheet::Values, Some(value)) = (self.sheet, kind.id) {
            let name = class.map(|name| format!(" ({name:?})")).unwrap_or_default();
            return Some(format!("the value {value}{name}"));
        }
        let property = kind.traits.sources().find_map(|traits| traits.properties.keys().next());
        let shape = "a collision shape that misses the centre of the cell";
        (class.map(|class| format!("a tile of the class {class:?}")))
            .or(property.map(|name| format!("a tile with the property {:?}", excerpt(name))))
            .or(kind.footprint.as_ref().map(|_| shape.into()))
    }

    /// Lists the layers, and gives a command to try. That chooses none, as only the user can.
    fn refusal(&self, cause: &str, file: &Path) -> Result<Error, Error> {
        let mut tracer = Tracer::new(self.width, self.height);
        let (mut names, mut shares) = (Vec::new(), Vec::new());
        let mut layers = self.layers.iter().filter(|layer| !layer.is_image && !layer.is_empty());
        for layer in layers.by_ref().take(MOST_LISTED) {
            let (name, share) = (excerpt(&layer.traits.name), self.share(layer, &mut tracer)?);
            shares.push(format!("{name:?} {share}"));
            names.push(&layer.traits.name);
        }
        shares.extend(layers.next().map(|_| "...".into()));
        let listed = if shares.is_empty() { "nothing".into() } else { shares.join(", ") };
        let error = Error::new(format!("the file does not say which cells are walls: {cause}"))
            .with_hint(words![
                "choose with ",
                setting("walls", Data::Foreign("LAYER".into())),
                " or ",
                setting("walkable", Data::Foreign("LAYER".into())),
                ", or with ",
                key("rules"),
                format!(". The layers cover: {listed}."),
                command(format!(
                    " To see them, and rules to start from, try: \
                     inroad inspect {:?} --draw layers.png",
                    file.display().to_string()
                )),
            ]);
        Ok(error.with_choices("walls", &names).with_choices("walkable", &names))
    }
}

fn first_entity(layer: &Layer, canvas: &mut Canvas<'_>) -> Result<Option<Doubt>, Error> {
    let of_layer = canvas.matcher.of_layer(layer);
    for entity in &layer.entities {
        if canvas.matcher.of_entity(entity, of_layer) == Verdict::Unknown
            && let Some(thing) = doubt_on_entity(entity, layer)
            && let cells = canvas.tracer.cells(&entity.shape)?
            && let Some(cell) = cells.into_iter().find(|&cell| canvas.is_open(cell))
        {
            return Ok(Some((cell, thing)));
        }
    }
    Ok(None)
}

/// An entity with a name or a class is a place, unless the file hints that it may collide.
fn doubt_on_entity(entity: &Entity, layer: &Layer) -> Option<String> {
    let Entity { traits, form, colliders, .. } = entity;
    let names = || traits.effective_classes().iter().chain([&traits.name]);
    let is_walled = is_named_walls(layer) || speaks_of_walls(traits);
    let switch = first_switch(traits).filter(|_| *form == Form::Shape).map(excerpt);
    let name = names().find(|name| !name.is_empty()).map(|name| excerpt(name));
    match (name, switch) {
        _ if is_cleared(traits) => None,
        (Some(name), _) if !colliders.is_empty() => {
            Some(format!("the object {name:?} with a collision shape"))
        }
        (Some(name), Some(switch)) => {
            Some(format!("the object {name:?} with the property {switch:?}"))
        }
        (Some(name), None) => is_walled.then(|| format!("the entity {name:?}")),
        (None, _) if !colliders.is_empty() => None,
        (None, _) => (is_walled || *form != Form::Marker).then(|| "an object with no name".into()),
    }
}

/// The name of a property that is true or false, as a game's own mark for walls would be.
fn first_switch(traits: &Traits) -> Option<&str> {
    let mut properties = traits.sources().flat_map(|source| &source.properties);
    let (name, _) = properties
        .find(|(_, property)| property.values == ["true"] || property.values == ["false"])?;
    Some(name)
}

fn is_cleared(traits: &Traits) -> bool {
    traits.collides() == Some(false)
}

fn is_named_walls(layer: &Layer) -> bool {
    layer.traits.lineage().any(speaks_of_walls)
}

/// Whether a word for a wall is its name, its class, or a property of it that is not false.
fn speaks_of_walls(traits: &Traits) -> bool {
    let is_set = |name: &str| traits.property(name).is_some_and(|it| it.truth() != Some(false));
    let mut properties = traits.sources().flat_map(|source| source.properties.keys());
    traits.effective_classes().iter().chain([&traits.name]).any(|name| is_wall_word(name))
        || properties.any(|name| is_wall_word(name) && is_set(name))
}
