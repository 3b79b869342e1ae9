//! A map as its file has it, before the rules say what its cells are.

mod grid;
pub(crate) mod legend;
mod level;
mod notation;
mod symbols;

use inroad::{Rules, World};

pub(crate) use self::grid::{Grid, Sample};
use self::legend::Legend;
pub(crate) use self::level::{
    COLLIDING, Entity, Layer, Level, Patch, Point, Shape, Sheet, Traits, is_true,
};
pub(crate) use self::notation::Notation;
pub(crate) use self::symbols::{RowLines, Symbols};
use crate::Error;

pub(crate) enum Map<'a> {
    Symbols(Symbols<'a>),
    Grid(Grid<'a>),
    Level(Level),
}

impl Map<'_> {
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Symbols(Symbols { width, height, .. })
            | Self::Grid(Grid { width, height, .. })
            | Self::Level(Level { width, height, .. }) => (*width, *height),
        }
    }

    pub fn to_world(&self, rules: Rules, legend: &Legend) -> Result<(World, Notation), Error> {
        match self {
            Self::Symbols(symbols) => Ok((symbols.to_world(rules)?, Notation::default())),
            Self::Grid(grid) => grid.to_world(rules, legend),
            Self::Level(level) => Ok((level.to_world(rules, legend)?, Notation::default())),
        }
    }
}
