//! How moves are made and measured on a map that knows where it lies, or that has hexagons.

use inroad::interface::{CellSizing, Data, RuleSettings};
use inroad::{CutCorners, Moves, Rules, StepTime};

use super::settings::Settings;
use crate::geo::Georeference;
use crate::map::Map;
use crate::map::level::Level;
use crate::scenario::document::Document;
use crate::words::{key, setting, words};
use crate::{Error, Format};

/// The rules with the map's own cell size, if that is asked for, and with the defaults of a raster:
/// those under which the times are the values of GRASS's `r.cost`.
pub(super) fn for_map(
    rules: Rules,
    map: &Map<'_>,
    format: Format,
    settings: &Settings,
    document: &Document,
) -> Result<Rules, Error> {
    let options = settings.options_over(document);
    let rules =
        with_hexagons(rules, map, &options.rules).map_err(|error| document.locate(error))?;
    let Some(georeference) = map.georeference() else {
        if options.rules.cell_size == Some(CellSizing::OfFile) {
            let error = Error::new("the map has no georeference, and so no cell size of its own");
            return Err(error.with_hint(words!["give a number, as in ", setting("cell_size", 30)]));
        }
        return Ok(rules);
    };
    let is_raster = matches!(format, Format::Asc | Format::GeoTiff);
    // A world of floors has no georeference, and a schedule needs whole times.
    let has_defaults = is_raster
        && settings.floors.len() + document.floors.len().max(1) == 1
        && document.terrains().iter().all(|terrain| terrain.schedule.is_none());
    let lengths = || {
        if is_raster && georeference.is_in_degrees(map.size()) {
            return Err(refusal_of_degrees(georeference, map.size()));
        }
        georeference.step_lengths()
    };
    let (width, height) = match options.rules.cell_size {
        Some(CellSizing::OfFile) => lengths()?,
        None if has_defaults => lengths().map(|(width, height)| (1.0, height / width))?,
        _ => rules.cell_size(),
    };
    let mut builder = rules.to_builder().cell_size(width, height);
    if has_defaults {
        builder = builder
            .moves(options.rules.moves.unwrap_or(Moves::Octile))
            .step_time(options.rules.step_time.unwrap_or(StepTime::Mean))
            .cut_corners(options.rules.cut_corners.unwrap_or(CutCorners::Always));
    }
    builder.build().map_err(|error| {
        let hint = words![
            "the cells have the raster's shape, unless ",
            key("cell_size"),
            " gives another"
        ];
        document.locate(error).with_hint(hint)
    })
}

/// The rules with the moves and the stagger of a hexagonal map, unless others are `given`.
fn with_hexagons(
    rules: Rules,
    map: &Map<'_>,
    given: &RuleSettings,
) -> Result<Rules, inroad::Error> {
    let &Map::Level(Level { stagger: Some(stagger), .. }) = map else { return Ok(rules) };
    let builder = rules.to_builder().moves(given.moves.unwrap_or(Moves::Hex));
    builder.stagger(given.stagger.unwrap_or(stagger)).build()
}

fn refusal_of_degrees(georeference: &Georeference, size: (usize, usize)) -> Error {
    /// The metres in a degree of a great circle.
    const DEGREE: f64 = 111_195.0;
    let (_, latitude) = georeference.point(size.0 as f64 / 2.0, size.1 as f64 / 2.0);
    let (width, height) = georeference.cell_size();
    let (across, down) = (width * DEGREE * latitude.to_radians().cos().abs(), height * DEGREE);
    let cause = match georeference.keys.is_geographic() {
        Some(_) => "the raster is in degrees, so the width of its cells varies with the latitude",
        None => "the raster names no reference system, and its coordinates may be degrees",
    };
    let metres = Data::list([across, down].map(|side| Data::Foreign(format!("{side:.2}"))));
    Error::new(cause).with_hint(words![
        "project it, as `gdalwarp -t_srs` does, or give all cells one size: ",
        setting("cell_size", metres),
        " is the metres of a cell in degrees at its middle, and ",
        setting("cell_size", 1),
        " counts cells",
    ])
}
