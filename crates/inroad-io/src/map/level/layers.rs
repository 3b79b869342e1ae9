//! The parts of a level.

use std::rc::Rc;

use inroad::{Cell, Stagger};
use rustc_hash::FxHashMap;

use super::choice::Choice;
use super::shape::{Shape, Tracer};
use super::traits::{Traits, is_one_of};
use crate::{Error, memory, meter};

#[derive(Default)]
pub(crate) struct Level {
    pub width: usize,
    pub height: usize,
    pub sheet: Sheet,
    /// `None` if its cells are squares.
    pub stagger: Option<Stagger>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// What `inspect` should say about the file.
    pub remarks: Vec<String>,
    /// What the editor calls cell (0, 0).
    pub offset: (i32, i32),
    /// The names of the levels of its project that the settings leave open. It is the first.
    pub candidates: Vec<String>,
    pub choice: Choice,
}

impl Level {
    /// The share of the cells that a layer covers, as a percentage that is 0 or 100 only if exact.
    pub fn share(&self, layer: &Layer, tracer: &mut Tracer) -> Result<String, Error> {
        let area = self.width * self.height;
        let mut covered = memory::filled(false, area)?;
        layer.visit(tracer, |cell, _| {
            covered[cell.y as usize * self.width + cell.x as usize] = true;
        })?;
        let count = covered.iter().filter(|&&is_covered| is_covered).count();
        Ok(match 100 * count as u64 / area as u64 {
            0 if count > 0 => "<1%".into(),
            percent => format!("{percent}%"),
        })
    }
}

/// How a map's cells differ from its editor's, unless they do not.
pub(crate) fn offset_in_words((x, y): (i32, i32)) -> Option<String> {
    ((x, y) != (0, 0)).then(|| {
        format!("the map is cut to its tiles: cell (0, 0) here is ({x}, {y}) in Tiled, so subtract that from Tiled's cells")
    })
}

/// What the numbers in the layers are.
#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sheet {
    /// Tile ids, most of which are scenery.
    #[default]
    Tiles,
    /// Values that were put there for the game's logic, so each must be understood.
    Values,
}

#[derive(Default)]
pub(crate) struct Layer {
    /// Its parent is its group.
    pub traits: Rc<Traits>,
    pub patches: Vec<Patch>,
    /// What is known about each number in the patches.
    pub kinds: FxHashMap<u32, Kind>,
    pub entities: Vec<Entity>,
    pub is_image: bool,
}

/// A tile in one orientation, or a value.
#[derive(Default)]
pub(crate) struct Kind {
    /// What `tiles` or `values` selects it by.
    pub id: Option<u32>,
    pub traits: Rc<Traits>,
    /// If it has collision shapes, the cells whose centres they cover, counted from its own.
    pub footprint: Option<Vec<(i32, i32)>>,
}

impl Kind {
    /// Whether its collision shapes cover any cell.
    pub fn has_footprint(&self) -> bool {
        self.footprint.as_ref().is_some_and(|cells| !cells.is_empty())
    }
}

impl Layer {
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty() && self.entities.is_empty() && !self.is_image
    }

    /// Whether it, or a group that it is in, has one of these names.
    pub fn is_named(&self, names: &[impl AsRef<str>]) -> bool {
        self.traits.lineage().any(|traits| is_one_of(&traits.name, names))
    }

    /// Calls `visit` with each cell that it covers, and the number there, or 0 for an entity.
    pub fn visit(
        &self,
        tracer: &mut Tracer,
        mut visit: impl FnMut(Cell, u32),
    ) -> Result<(), Error> {
        for (position, (cell, number)) in self.cells().enumerate() {
            meter::tick(position)?;
            visit(cell, number);
        }
        for entity in &self.entities {
            tracer.cells(&entity.shape)?.into_iter().for_each(|cell| visit(cell, 0));
        }
        Ok(())
    }

    /// The cells that are not empty, with their numbers.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.patches
            .iter()
            .flat_map(Patch::cells)
            .map(|((x, y), number)| (Cell::new(x as i32, y as i32), number))
    }
}

/// A rectangle of numbers, in which 0 is empty. All that is not empty lies on the map.
pub(crate) struct Patch {
    pub corner: (i64, i64),
    pub width: usize,
    pub numbers: Vec<u32>,
}

impl Patch {
    /// Empties what lies off a map of this size.
    pub fn clip(&mut self, (width, height): (usize, usize)) {
        let is_within = |at: i64, length: usize| (0..length as i64).contains(&at);
        for (y, row) in (self.corner.1..).zip(self.numbers.chunks_mut(self.width.max(1))) {
            let off = (self.corner.0..).zip(row);
            off.filter(|&(x, _)| !is_within(x, width) || !is_within(y, height))
                .for_each(|(_, number)| *number = 0);
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = ((i64, i64), u32)> {
        let (left, top) = self.corner;
        (top..).zip(self.numbers.chunks(self.width.max(1))).flat_map(move |(y, row)| {
            (left..)
                .zip(row)
                .filter(|&(_, &number)| number != 0)
                .map(move |(x, &number)| ((x, y), number))
        })
    }
}

/// An object of Tiled, or an entity of LDtk.
pub(crate) struct Entity {
    pub traits: Rc<Traits>,
    pub shape: Shape,
    /// The collision shapes of its tile.
    pub colliders: Vec<Shape>,
    pub form: Form,
    /// What other entities refer to it by: LDtk's `iid`, or Tiled's `id`.
    pub id: String,
}

/// How a thing is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// A point or a text.
    Marker,
    /// An outline or a line.
    Shape,
    /// The tile with this id. LDtk's entities, which are pictures too, have 0.
    Tile(u32),
}
