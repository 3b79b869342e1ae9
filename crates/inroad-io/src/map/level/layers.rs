//! The parts of a level.

use std::rc::Rc;

use inroad::Cell;
use rustc_hash::FxHashMap;

use super::shape::Shape;
use super::traits::Traits;

#[derive(Default)]
pub(crate) struct Level {
    pub width: usize,
    pub height: usize,
    pub sheet: Sheet,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// What `inspect` should say about the file.
    pub remarks: Vec<String>,
    /// What the editor calls cell (0, 0).
    pub offset: (i32, i32),
    /// The level's name, if the file has others.
    pub name: Option<String>,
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
    /// How far the editor draws the patches from their cells, in whole cells.
    pub displacement: (i32, i32),
}

/// A tile in one orientation, or a value.
#[derive(Default)]
pub(crate) struct Kind {
    /// What `tiles` or `values` selects it by.
    pub id: Option<u32>,
    pub traits: Rc<Traits>,
    /// If it has collision shapes, the cells whose centres they cover, counted from its own.
    pub footprint: Option<Vec<(i32, i32)>>,
    /// The name of its tileset, if that as a whole looks like collision.
    pub collision_tileset: Option<Rc<str>>,
}

impl Kind {
    /// Whether a property or a collision shape says that it blocks some cell.
    pub fn collides(&self) -> bool {
        self.traits.collides() == Some(true)
            || self.footprint.as_ref().is_some_and(|cells| !cells.is_empty())
    }
}

impl Layer {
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
    /// Whether it is only an outline: no tile, and no name, class or property.
    pub is_bare: bool,
    /// What other entities refer to it by: LDtk's `iid`, or Tiled's `id`.
    pub id: String,
    /// Each field of LDtk that refers to an entity, with that one's id. Tiled's are plain properties.
    pub references: Vec<(String, String)>,
}
