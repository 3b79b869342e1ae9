//! One parser for each format of map. None of them knows what a terrain is for.

pub(crate) mod asc;
pub(crate) mod csv;
mod json;
mod ldtk;
pub(crate) mod moving_ai;
pub(crate) mod npy;
mod number;
pub(crate) mod pgm;
pub(crate) mod png;
pub(crate) mod text;
mod tiled;

use std::path::Path;

use inroad::Rules;

use crate::map::Map;
use crate::options::Options;
use crate::{Error, Format};

#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub name: &'a Path,
    pub bytes: &'a [u8],
    /// The decoded bytes, if the format is one of text.
    pub text: &'a str,
}

pub(crate) fn parse<'a>(
    format: Format,
    file: File<'a>,
    options: &Options,
    rules: &Rules,
) -> Result<Map<'a>, Error> {
    let File { name, bytes, text } = file;
    match format {
        Format::Scenario | Format::Text => {
            text::parse(text, options.skip_rows, rules).map(Map::Symbols)
        }
        Format::MovingAi => moving_ai::parse(text).map(Map::Symbols),
        Format::Csv => csv::parse(text, options, rules),
        Format::Npy => npy::parse(bytes, options).map(Map::Grid),
        Format::Asc => asc::parse(text, options).map(Map::Grid),
        Format::Png => png::parse(bytes).map(Map::Grid),
        Format::Pgm => pgm::parse(bytes).map(Map::Grid),
        Format::Tiled => tiled::parse(name, text).map(Map::Level),
        Format::Ldtk => ldtk::parse(name, text, options.level.as_deref()).map(Map::Level),
    }
}
