//! Gives each cell of a level its terrain: that of the topmost thing there that the rules know.

use std::collections::BTreeMap;
use std::rc::Rc;

use inroad::{Cell, Rules, World};
use rustc_hash::FxHashMap;

use super::layers::{Entity, Kind, Layer, Level, Sheet};
use super::matcher::{Match, Matcher, Verdict};
use super::oversight::Oversight;
use super::shape::Tracer;
use crate::error::excerpt;
use crate::map::legend::{INSPECT_HINT, Legend};
use crate::note::Notes;
use crate::{Error, memory};

impl Level {
    pub fn to_world(
        &self,
        rules: Rules,
        legend: &Legend,
        notes: &mut Notes,
    ) -> Result<World, Error> {
        let mut canvas = self.paint(&rules, legend, notes)?;
        // With no rules nobody has chosen to leave the layer out, so a note is not enough.
        let unselected = canvas.oversight().unselected_layers(self)?;
        if let Some(layer) =
            unselected.iter().find(|it| it.is_certain && legend.selectors.is_empty())
        {
            return Err(layer.refusal());
        }
        legend.check_recognised(canvas.is_recognised)?;
        self.check_layer_names(legend, canvas.cells.iter().all(|&id| id == canvas.matcher.ground))?;
        unselected.iter().for_each(|layer| notes.add(layer.note()));
        canvas.oversight().note_the_rest(self, &unselected, notes)?;

        let Canvas { cells, places, .. } = canvas;
        let mut world = World::from_terrain_ids(self.width, self.height, cells, rules)?;
        for (name, cells) in places {
            world.set_place(&*name, cells)?;
        }
        Ok(world)
    }

    /// The layers that look like collision, and of which the rules select nothing.
    pub fn unselected_layers(&self, rules: &Rules, legend: &Legend) -> Result<Vec<&str>, Error> {
        let mut canvas = self.paint(rules, legend, &mut Notes::default())?;
        let layers = canvas.oversight().unselected_layers(self)?;
        Ok(layers.into_iter().filter(|it| it.is_untouched).map(|it| it.name).collect())
    }

    fn paint<'a>(
        &self,
        rules: &'a Rules,
        legend: &'a Legend,
        notes: &mut Notes,
    ) -> Result<Canvas<'a>, Error> {
        let ground = legend.default.or(rules.terrain_id("floor")).ok_or_else(|| {
            Error::new("no terrain is for the cells that the rules do not select")
                .with_hint("name one \"floor\", or give one `default = true`")
        })?;
        let mut canvas = Canvas {
            width: self.width,
            cells: memory::filled(ground, memory::area(self.width, self.height)?)?,
            places: BTreeMap::new(),
            matcher: Matcher::new(rules, legend, ground, self.sheet),
            tracer: Tracer::new(self.width, self.height),
            is_recognised: false,
        };
        canvas.paint_void(&self.layers);
        self.layers.iter().try_for_each(|layer| canvas.paint_kinds(layer))?;
        for layer in &self.layers {
            let of_layer = canvas.matcher.of_layer(&layer.traits);
            layer.entities.iter().try_for_each(|it| canvas.paint_entity(it, of_layer, notes))?;
        }
        Ok(canvas)
    }

    /// Rules may be shared by levels with other layers, so a missing one is a fault only when the
    /// map has come out as nothing but ground.
    fn check_layer_names(&self, legend: &Legend, is_all_ground: bool) -> Result<(), Error> {
        let names =
            || self.layers.iter().flat_map(|layer| layer.traits.lineage()).map(|it| &*it.name);
        let mut wanted =
            legend.selectors.iter().flat_map(|it| &it.layers).filter(|_| is_all_ground);
        wanted
            .find(|name| !names().any(|it| it.eq_ignore_ascii_case(name)))
            .map_or(Ok(()), |name| {
                Err(Error::new(format!("no layer is named {name:?}")).suggest(name, names()))
            })
    }
}

struct Canvas<'a> {
    width: usize,
    cells: Vec<u8>,
    places: BTreeMap<Rc<str>, Vec<Cell>>,
    matcher: Matcher<'a>,
    tracer: Tracer,
    is_recognised: bool,
}

impl Canvas<'_> {
    fn oversight(&mut self) -> Oversight<'_> {
        let Self { width, cells, matcher, tracer, .. } = self;
        Oversight { width: *width, cells, matcher, tracer }
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    fn paint(&mut self, cell: Cell, id: u8) {
        let index = self.index(cell);
        self.cells[index] = id;
        self.is_recognised = true;
    }

    /// The number 0 selects the cells that are empty in every layer.
    fn paint_void(&mut self, layers: &[Layer]) {
        let Some(void) = self.matcher.by_number(0) else { return };
        self.cells.fill(void);
        let numbered = layers.iter().filter(|it| it.kinds.values().any(|kind| kind.id.is_some()));
        for (cell, _) in numbered.flat_map(Layer::cells) {
            let index = self.index(cell);
            self.cells[index] = self.matcher.ground;
        }
        self.is_recognised = self.cells.contains(&void);
    }

    fn paint_kinds(&mut self, layer: &Layer) -> Result<(), Error> {
        let verdicts = self.matcher.of_kinds(layer);
        let must_match =
            self.matcher.sheet == Sheet::Values && self.matcher.legend.default.is_none();
        for (cell, number) in layer.cells() {
            match verdicts[&number] {
                Verdict::Terrain(id) => self.paint(cell, id),
                Verdict::Ground => self.is_recognised = true,
                Verdict::Unknown if must_match => check_value(layer, &layer.kinds[&number], cell)?,
                Verdict::Unknown => {}
            }
        }

        let of_layer = self.matcher.of_layer(&layer.traits);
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
                    self.paint(covered, id);
                }
            }
        }
        Ok(())
    }

    fn paint_entity(
        &mut self,
        entity: &Entity,
        of_layer: Match,
        notes: &mut Notes,
    ) -> Result<(), Error> {
        let (traits, matcher) = (&entity.traits, &self.matcher);
        let by_name = matcher.by_name(&traits.name);
        let verdict = matcher.decide(by_name, traits, of_layer);
        // A place would hide the terrain of its name, which has these cells and maybe more.
        let is_terrain = |name: &str| {
            matcher.rules.terrain_id(name).is_some_and(|id| verdict == Verdict::Terrain(id))
        };
        let class = traits.effective_classes().first().filter(|&it| *it != traits.name);
        let names = [&traits.name].into_iter().chain(class);
        let names: Vec<_> = names.filter(|name| !name.is_empty() && !is_terrain(name)).collect();
        if names.is_empty() && !matches!(verdict, Verdict::Terrain(_)) {
            // Only scenery blocks by its shapes. Those of a player or a coin are its hit box.
            let id = entity
                .colliders
                .first()
                .and_then(|_| matcher.of_collision_shape(None, traits, of_layer));
            for (shape, id) in entity.colliders.iter().zip(id.into_iter().cycle()) {
                self.tracer.cells(shape)?.into_iter().for_each(|cell| self.paint(cell, id));
            }
            return Ok(());
        }
        let cells = self.tracer.cells(&entity.shape)?;
        for name in names {
            let place = self.places.entry(name.clone()).or_default();
            place.try_reserve(cells.len())?;
            place.extend(&cells);
        }
        let Verdict::Terrain(id) = verdict else { return Ok(()) };
        let terrain = self.matcher.terrain(id);
        if cells.is_empty() {
            notes.add(format!(
                "an entity that is {:?} lies off the map, and is left out",
                terrain.name
            ));
        } else if terrain.gives.is_some() {
            self.place_item(entity, &cells, id, notes);
        } else {
            if terrain.blocked
                && let Some(cell) = self.tracer.sliver(&entity.shape, &cells)?
            {
                notes.add(format!("a polygon that is {:?} is too thin at {cell} to cover the centres of cells; draw that part as a shape of its own", terrain.name));
            }
            cells.into_iter().for_each(|cell| self.paint(cell, id));
        }
        Ok(())
    }

    /// Each cell of the terrain would give an item, so an entity gets only one: the nearest to its
    /// middle, and if possible one that is open and holds no other item.
    fn place_item(&mut self, entity: &Entity, cells: &[Cell], id: u8, notes: &mut Notes) {
        let under = |cell| self.matcher.terrain(self.cells[self.index(cell)]);
        let middle = entity.shape.anchor().unwrap_or_default();
        let rank = |&cell: &Cell| {
            let distance =
                u64::from(cell.x.abs_diff(middle.x)) + u64::from(cell.y.abs_diff(middle.y));
            (under(cell).blocked, under(cell).gives.is_some(), distance)
        };
        let Some(cell) = cells.iter().copied().min_by_key(rank) else { return };
        let name = &self.matcher.terrain(id).name;
        if under(cell).gives.is_some() {
            notes.add(format!("a cell holds one item, so the {name:?} on {cell} replaces another"));
        } else if under(cell).blocked {
            let old = &under(cell).name;
            notes.add(format!(
                "the {name:?} on {cell} replaces the {old:?} there, which opens that cell"
            ));
        } else if cells.iter().any(|&other| other != cell) {
            notes.add(format!(
                "an entity that is {name:?} covers several cells, and gives its one item on {cell}"
            ));
        }
        self.paint(cell, id);
    }
}

/// Refuses a value that no terrain selects.
fn check_value(layer: &Layer, kind: &Kind, cell: Cell) -> Result<(), Error> {
    let Some(value) = kind.id else { return Ok(()) };
    let class = kind.traits.classes.first().map(|it| format!(" ({:?})", excerpt(it)));
    let (class, layer) = (class.unwrap_or_default(), excerpt(&layer.traits.name));
    let message =
        format!("cell {cell}: no terrain has the value {value}{class} of the layer {layer:?}");
    Err(Error::new(message).with_hint(INSPECT_HINT))
}
