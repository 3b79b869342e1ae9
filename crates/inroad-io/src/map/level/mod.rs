//! A map from a level editor: layers of tiles or values, and entities on top.

mod paint;
mod shape;

use std::collections::BTreeMap;
use std::rc::Rc;

use inroad::Cell;
use rustc_hash::FxHashMap;

pub(crate) use self::shape::{Point, Shape};

/// The properties that make a wall when the rules do not say what does.
pub(crate) const COLLIDING: [&str; 3] = ["collides", "solid", "blocked"];

pub(crate) fn is_true(value: &str) -> bool {
    value.eq_ignore_ascii_case("true") || value == "1"
}

#[derive(Default)]
pub(crate) struct Level {
    pub width: usize,
    pub height: usize,
    pub sheet: Sheet,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// What `inspect` should say about the file.
    pub notes: Vec<String>,
    /// The level's name, if the file has others.
    pub name: Option<String>,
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
    pub numbers: FxHashMap<u32, Rc<Traits>>,
    pub entities: Vec<Entity>,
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
}

/// What an editor says about a tile, a value, a layer or an entity.
#[derive(Default)]
pub(crate) struct Traits {
    pub name: Rc<str>,
    pub classes: Vec<Rc<str>>,
    /// By name in lower case.
    pub properties: BTreeMap<String, String>,
    /// Where it has more from: a group, a template or a tile.
    pub parent: Option<Rc<Traits>>,
}

impl Traits {
    pub fn new(
        name: &str,
        classes: impl IntoIterator<Item = impl AsRef<str>>,
        properties: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        let classes =
            classes.into_iter().filter(|it| !it.as_ref().is_empty()).map(|it| it.as_ref().into());
        let properties =
            properties.into_iter().map(|(name, value)| (name.to_ascii_lowercase(), value));
        Self {
            name: name.into(),
            classes: classes.collect(),
            properties: properties.collect(),
            parent: None,
        }
    }

    /// Itself, then what it inherits from.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |traits| traits.parent.as_deref())
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        let name = name.to_ascii_lowercase();
        self.lineage().find_map(|traits| traits.properties.get(&name)).map(String::as_str)
    }

    /// Its own classes, or else those that it inherits.
    pub fn effective_classes(&self) -> &[Rc<str>] {
        self.lineage()
            .map(|traits| &traits.classes[..])
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }
}
