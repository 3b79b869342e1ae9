//! One parser for each format of map.

pub(crate) mod moving_ai;
pub(crate) mod text;
pub(crate) mod asc {
    pub fn begins(_: &str) -> bool {
        false
    }
}
pub(crate) mod csv {
    pub fn resembles(_: &str) -> bool {
        false
    }
    pub fn counts_columns(_: impl Iterator<Item = f64>) -> bool {
        false
    }
}
pub(crate) mod npy {
    pub const MAGIC: &[u8] = b"\x93NUMPY";
}
pub(crate) mod png {
    pub const MAGIC: &[u8] = b"\x89PNG";
}
pub(crate) mod pgm {
    pub fn begins(_: &[u8]) -> bool {
        false
    }
}

use std::path::Path;

use inroad::Rules;

pub(crate) use crate::map::Map;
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
    match format {
        Format::Scenario | Format::Text => {
            text::parse(file.text, options.skip_rows, rules).map(Map::Symbols)
        }
        Format::MovingAi => moving_ai::parse(file.text).map(Map::Symbols),
        _ => Err(Error::new(format!("the format {format} cannot be read yet"))),
    }
}
