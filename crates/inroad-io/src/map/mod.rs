//! A map as its file has it, before the rules say what its cells are.

mod grid;
mod heights;
pub(crate) mod legend;
pub(crate) mod level;
mod notation;
mod symbols;

use inroad::{Rules, World};

pub(crate) use self::grid::{Grid, Sample};
pub use self::heights::Heights;
use self::legend::Legend;
use self::level::Level;
pub(crate) use self::level::offset_in_words;
pub(crate) use self::notation::Notation;
pub(crate) use self::symbols::{RowLines, Symbols};
use crate::Error;
use crate::geo::Georeference;
use crate::note::Notes;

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

    /// The names of the levels that the file leaves open, of which this is the first.
    pub fn candidates(&self) -> &[String] {
        match self {
            Self::Symbols(Symbols { candidates, .. }) | Self::Level(Level { candidates, .. }) => {
                candidates
            }
            Self::Grid(_) => &[],
        }
    }

    /// What the file's editor calls cell (0, 0).
    pub fn offset(&self) -> (i32, i32) {
        if let Self::Level(level) = self { level.offset } else { (0, 0) }
    }

    pub fn georeference(&self) -> Option<&Georeference> {
        if let Self::Grid(grid) = self { grid.georeference.as_ref() } else { None }
    }

    pub fn to_world(
        &self,
        rules: Rules,
        legend: &Legend,
        notes: &mut Notes,
    ) -> Result<(World, Notation), Error> {
        match self {
            Self::Symbols(symbols) => Ok((symbols.to_world(rules)?, Notation::default())),
            Self::Grid(grid) => grid.to_world(rules, legend),
            Self::Level(level) => Ok((level.to_world(rules, legend, notes)?, Notation::default())),
        }
    }
}
