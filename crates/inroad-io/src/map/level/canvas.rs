//! Gives each cell of a level its terrain: that of the topmost thing there that the rules know.

use std::collections::BTreeMap;
use std::rc::Rc;

use inroad::{Cell, Terrain};
use rustc_hash::FxHashMap;

use super::layers::{Entity, Kind, Layer, Level, Sheet};
use super::matcher::{Match, Matcher, Verdict, is_permanent};
use super::shape::Tracer;
use crate::error::excerpt;
use crate::map::legend::inspect_hint;
use crate::{Error, memory, meter};

pub(super) struct Canvas<'a> {
    pub cells: Vec<u8>,
    pub places: BTreeMap<Rc<str>, Vec<Cell>>,
    pub matcher: Matcher<'a>,
    pub tracer: Tracer,
    pub is_recognised: bool,
    width: usize,
    /// The cells that the choice of layers blocks. It is empty if there is no choice.
    chosen_walls: Vec<bool>,
    items: Vec<Item>,
}

/// An entity whose terrain gives an item.
struct Item {
    terrain: u8,
    cells: Vec<Cell>,
    middle: Cell,
}

impl<'a> Canvas<'a> {
    pub fn paint(level: &Level, matcher: Matcher<'a>) -> Result<Self, Error> {
        let area = memory::area(level.width, level.height)?;
        let choice = &matcher.choice;
        let chosen = if choice.is_empty() { 0 } else { area };
        let mut canvas = Self {
            cells: memory::filled(matcher.ground, area)?,
            places: BTreeMap::new(),
            tracer: Tracer::new(level.width, level.height),
            is_recognised: false,
            width: level.width,
            chosen_walls: memory::filled(!choice.walkable.is_empty(), chosen)?,
            items: Vec::new(),
            matcher,
        };
        canvas.clear_walkable(&level.layers)?;
        canvas.paint_void(&level.layers)?;
        level.layers.iter().try_for_each(|layer| canvas.paint_kinds(layer))?;
        for layer in &level.layers {
            let of_layer = canvas.matcher.of_layer(layer);
            layer.entities.iter().try_for_each(|entity| canvas.paint_entity(entity, of_layer))?;
        }
        canvas.enforce_choice()?;
        std::mem::take(&mut canvas.items).iter().try_for_each(|item| canvas.place_item(item))?;
        Ok(canvas)
    }

    pub fn is_all_ground(&self) -> bool {
        self.cells.iter().all(|&id| id == self.matcher.ground)
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        !self.terrain_at(cell).blocked
    }

    fn terrain_at(&self, cell: Cell) -> &'a Terrain {
        self.matcher.terrain(self.cells[index(cell, self.width)])
    }

    fn set(&mut self, cell: Cell, id: u8, of_layer: Match) {
        let index = index(cell, self.width);
        self.cells[index] = id;
        self.is_recognised = true;
        if of_layer.is_walls && self.matcher.terrain(id).blocked {
            self.chosen_walls[index] = true;
        }
    }

    fn clear_walkable(&mut self, layers: &[Layer]) -> Result<(), Error> {
        let Self { tracer, chosen_walls, width, matcher, .. } = self;
        let mut walkable = layers.iter().filter(|layer| layer.is_named(&matcher.choice.walkable));
        walkable.try_for_each(|layer| {
            layer.visit(tracer, |cell, _| chosen_walls[index(cell, *width)] = false)
        })
    }

    /// Plain ground never opens a chosen wall, whatever the order of the layers. A door may.
    fn enforce_choice(&mut self) -> Result<(), Error> {
        let Some(wall) = self.matcher.wall() else { return Ok(()) };
        for (position, (id, &is_wall)) in self.cells.iter_mut().zip(&self.chosen_walls).enumerate()
        {
            meter::tick(position)?;
            if is_wall && self.matcher.terrain(*id).is_plain() {
                *id = wall;
            }
        }
        Ok(())
    }

    /// The number 0 selects the cells that are empty in every layer.
    fn paint_void(&mut self, layers: &[Layer]) -> Result<(), Error> {
        let Some(void) = self.matcher.by_number(0) else { return Ok(()) };
        self.cells.fill(void);
        let numbered = layers.iter().filter(|it| it.kinds.values().any(|kind| kind.id.is_some()));
        for (position, (cell, _)) in numbered.flat_map(Layer::cells).enumerate() {
            meter::tick(position)?;
            self.cells[index(cell, self.width)] = self.matcher.ground;
        }
        self.is_recognised = self.cells.contains(&void);
        Ok(())
    }

    fn paint_kinds(&mut self, layer: &Layer) -> Result<(), Error> {
        let (verdicts, of_layer) = (self.matcher.of_kinds(layer), self.matcher.of_layer(layer));
        let Matcher { sheet, legend, choice, .. } = &self.matcher;
        let must_match = *sheet == Sheet::Values
            && legend.has_chosen()
            && legend.default.is_none()
            && choice.is_empty();
        for (position, (cell, number)) in layer.cells().enumerate() {
            meter::tick(position)?;
            match verdicts[&number] {
                Verdict::Terrain(id) => self.set(cell, id, of_layer),
                Verdict::Ground => self.is_recognised = true,
                Verdict::Unknown if must_match => check_value(layer, &layer.kinds[&number], cell)?,
                Verdict::Unknown => {}
            }
        }

        let footprints = layer.kinds.iter().filter_map(|(number, kind)| {
            let footprint = kind.footprint.as_deref()?;
            let direct = self.matcher.by_kind(layer, kind);
            let id = self.matcher.of_collision_shape(direct, &kind.traits, of_layer)?;
            Some((number, (footprint, id)))
        });
        let footprints: FxHashMap<_, _> = footprints.collect();
        for (cell, number) in layer.cells().take_while(|_| !footprints.is_empty()) {
            let Some(&(footprint, id)) = footprints.get(&number) else { continue };
            self.tracer.spend(footprint.len().saturating_sub(1))?;
            for &(x, y) in footprint {
                let covered = Cell::new(cell.x + x, cell.y + y);
                if self.tracer.contains(covered) {
                    self.set(covered, id, of_layer);
                }
            }
        }
        Ok(())
    }

    fn paint_entity(&mut self, entity: &Entity, of_layer: Match) -> Result<(), Error> {
        let (traits, matcher) = (&entity.traits, &self.matcher);
        let verdict = matcher.of_entity(entity, of_layer);
        // A place would hide the terrain of its name, which has these cells and maybe more.
        let is_terrain = |name: &str| {
            matcher.rules.terrain_id(name).is_some_and(|id| verdict == Verdict::Terrain(id))
        };
        let class = traits.effective_classes().first().filter(|&class| *class != traits.name);
        let names = [&traits.name].into_iter().chain(class);
        let names: Vec<_> = names.filter(|name| !name.is_empty() && !is_terrain(name)).collect();
        if names.is_empty() && !matches!(verdict, Verdict::Terrain(_)) {
            // Only scenery blocks by its shapes. Those of a player or a coin are its hit box.
            let id = (entity.colliders.first())
                .and_then(|_| matcher.of_collision_shape(None, traits, of_layer));
            for (shape, id) in entity.colliders.iter().zip(id.into_iter().cycle()) {
                self.tracer.barrier(shape)?.into_iter().for_each(|it| self.set(it, id, of_layer));
            }
            return Ok(());
        }
        let terrain = match verdict {
            Verdict::Terrain(id) => Some((id, matcher.terrain(id))),
            Verdict::Ground | Verdict::Unknown => None,
        };
        if terrain.is_some_and(|(id, _)| matcher.is_wall(id)) {
            self.check_off_borders(entity, of_layer)?;
        }
        let cells = if terrain.is_some_and(|(_, terrain)| terrain.blocked) {
            self.tracer.barrier(&entity.shape)?
        } else {
            self.tracer.cells(&entity.shape)?
        };
        for name in names {
            let place = self.places.entry(name.clone()).or_default();
            memory::reserve(place, cells.len())?;
            place.extend(&cells);
        }
        match terrain {
            Some((id, terrain)) if terrain.gives.is_some() => {
                let middle = entity.shape.anchor().unwrap_or_default();
                memory::push(&mut self.items, Item { terrain: id, cells, middle })?;
            }
            Some((id, _)) => cells.into_iter().for_each(|cell| self.set(cell, id, of_layer)),
            None => {}
        }
        Ok(())
    }

    /// A wall between two cells would have to fill one of them, which only a rule may ask for.
    fn check_off_borders(&self, entity: &Entity, of_layer: Match) -> Result<(), Error> {
        match entity.shape.on_border() {
            Some(cell) if !self.matcher.is_stated(entity, of_layer) => {
                let error = Error::new(format!(
                    "a line runs along the border of cell {cell}, and a wall has to fill a cell"
                ));
                Err(error.with_hint(
                    "draw it through the middle of cells; or select it in the rules with `layers` \
                     or `classes`, and it fills the cells on one side",
                ))
            }
            _ => Ok(()),
        }
    }

    /// Each cell of the terrain would give an item, so an entity gets only one: of those that are
    /// open and hold no other item, the nearest to its middle.
    fn place_item(&mut self, Item { terrain, cells, middle }: &Item) -> Result<(), Error> {
        let is_taken = |cell| !self.is_open(cell) || self.terrain_at(cell).gives.is_some();
        let rank = |&cell: &Cell| {
            let distance =
                u64::from(cell.x.abs_diff(middle.x)) + u64::from(cell.y.abs_diff(middle.y));
            (is_taken(cell), distance)
        };
        let Some(cell) = cells.iter().copied().min_by_key(rank) else { return Ok(()) };
        if self.matcher.legend.has_chosen()
            && is_permanent(self.terrain_at(cell), self.matcher.rules)
        {
            // The rules themselves have walled it in, where nobody can take it.
            return Ok(());
        }
        if is_taken(cell) {
            let (item, other) = (&self.matcher.terrain(*terrain).name, &self.terrain_at(cell).name);
            let error = Error::new(format!(
                "cell {cell} has both a {item:?} and a {other:?}, and a cell has one terrain"
            ));
            return Err(error.with_hint(
                "move the item, or give it another terrain in the rules with `entities`",
            ));
        }
        self.set(cell, *terrain, Match::default());
        Ok(())
    }
}

fn index(cell: Cell, width: usize) -> usize {
    cell.y as usize * width + cell.x as usize
}

/// Refuses a value that no terrain selects.
fn check_value(layer: &Layer, kind: &Kind, cell: Cell) -> Result<(), Error> {
    let Some(value) = kind.id else { return Ok(()) };
    let class = kind.traits.classes.first().map(|class| format!(" ({:?})", excerpt(class)));
    let (class, layer) = (class.unwrap_or_default(), excerpt(&layer.traits.name));
    let message =
        format!("cell {cell}: no terrain has the value {value}{class} of the layer {layer:?}");
    Err(Error::new(message).with_hint(inspect_hint()))
}
