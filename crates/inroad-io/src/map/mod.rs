//! A map as its file has it, before the rules say what its cells are.

mod symbols;

use inroad::{Rules, World};

pub(crate) use self::symbols::{RowLines, Symbols};
use crate::Error;
use crate::legend::Legend;
use crate::scenario::Notation;

pub(crate) enum Map<'a> {
    Symbols(Symbols<'a>),
}

impl Map<'_> {
    pub fn into_world(
        self,
        rules: Rules,
        _legend: &Legend,
        notation: Notation,
    ) -> Result<(World, Notation), Error> {
        match self {
            Self::Symbols(symbols) => Ok((symbols.into_world(rules)?, notation)),
        }
    }
}
