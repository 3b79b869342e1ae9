//! One parser for each format of map. None of them knows what a terrain is for.

pub(crate) mod asc;
pub(crate) mod csv;
pub(crate) mod features;
#[cfg(feature = "geotiff")]
mod geotiff;
mod json;
mod ldtk;
pub(crate) mod moving_ai;
#[cfg(feature = "npy")]
mod npy;
mod number;
pub(crate) mod pam;
#[cfg(feature = "images")]
mod pgm;
mod pick;
#[cfg(feature = "images")]
mod png;
pub(crate) mod reclass;
#[cfg(feature = "images")]
mod ros;
mod rows;
pub(crate) mod sokoban;
mod source;
mod table;
pub(crate) mod text;
#[cfg(feature = "tiled")]
mod tiled;

use inroad::Rules;

pub(crate) use self::source::Source;
use crate::map::Map;
use crate::note::Notes;
use crate::options::Options;
use crate::{Error, Format};

/// Runs a parser if its cargo feature is on, and otherwise names the feature.
macro_rules! with_feature {
    ($feature:literal, $parse:expr) => {{
        #[cfg(feature = $feature)]
        let map = $parse;
        #[cfg(not(feature = $feature))]
        let map =
            Err(Error::new(concat!("reading this format needs the feature `", $feature, "`")));
        map
    }};
}

pub(crate) fn parse<'a>(
    format: Format,
    source: Source<'a>,
    options: &Options,
    rules: &Rules,
    notes: &mut Notes,
) -> Result<Map<'a>, Error> {
    let text = source.text;
    match format {
        Format::Scenario | Format::Text => {
            text::parse(text, options.skip_rows, rules, notes).map(Map::Symbols)
        }
        Format::MovingAi => moving_ai::parse(text).map(Map::Symbols),
        Format::Sokoban => sokoban::parse(text, options.level.as_deref()).map(Map::Symbols),
        Format::Csv => csv::parse(text, options, rules, notes),
        Format::Npy => with_feature!("npy", npy::parse(source.bytes, options).map(Map::Grid)),
        Format::Asc => asc::parse(source, options).map(Map::Grid),
        Format::GeoTiff => {
            with_feature!("geotiff", geotiff::parse(source, options).map(Map::Grid))
        }
        Format::Png => with_feature!("images", png::parse(source.bytes).map(Map::Grid)),
        Format::Pgm => with_feature!("images", pgm::parse(source).map(Map::Grid)),
        Format::Ros => with_feature!("images", ros::parse(source).map(Map::Grid)),
        Format::Tiled => {
            with_feature!("tiled", tiled::parse(source, options, notes).map(Map::Level))
        }
        Format::Ldtk => ldtk::parse(source, options, notes).map(Map::Level),
    }
}
