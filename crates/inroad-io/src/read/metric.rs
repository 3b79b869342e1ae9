//! How moves are made and measured on a map that knows where it lies, or that has hexagons.

use inroad::interface::{CellSizing, Data, RuleSettings};
use inroad::{CutCorners, Globe, Moves, Rules, StepTime};

use super::settings::Settings;
use crate::geo::Georeference;
use crate::map::Map;
use crate::map::level::Level;
use crate::scenario::document::Document;
use crate::words::{key, setting, words};
use crate::{Error, Format};

/// What gives the moves on one map their times.
pub(super) struct Metric {
    pub rules: Rules,
    /// The lengths of the moves, if they are geodesics.
    pub globe: Option<Globe>,
    /// Whether the map's numbers are heights.
    pub is_heights: bool,
}

/// The rules with the map's own cell size, if that is asked for, and with the defaults of a raster:
/// those under which the times are the values of GRASS's `r.cost`, or of its `r.walk`.
pub(super) fn for_map(
    rules: Rules,
    map: &Map<'_>,
    format: Format,
    settings: &Settings,
    document: &Document,
) -> Result<Metric, Error> {
    let options = settings.options_over(document);
    let rules =
        with_hexagons(rules, map, &options.rules).map_err(|error| document.locate(error))?;
    let is_heights = settings.takes_map_as_heights(document, &rules);
    let Some(georeference) = map.georeference() else {
        if options.rules.cell_size == Some(CellSizing::OfFile) {
            let error = Error::new("the map has no georeference, and so no cell size of its own");
            return Err(error.with_hint(words!["give a number, as in ", setting("cell_size", 30)]));
        }
        return Ok(Metric { rules, globe: None, is_heights });
    };
    let is_raster = matches!(format, Format::Asc | Format::GeoTiff);
    // A world of floors has no georeference, and a schedule needs whole times.
    let has_defaults = is_raster
        && settings.floors.len() + document.floors.len().max(1) == 1
        && document.terrains().iter().all(|terrain| terrain.schedule.is_none());
    let is_in_degrees = is_raster && georeference.is_in_degrees(map.size());
    let sizing = (options.rules.cell_size)
        .or((is_raster && rules.has_slopes() || has_defaults && is_in_degrees)
            .then_some(CellSizing::OfFile));
    let mut globe = None;
    let (width, height) = match sizing {
        Some(CellSizing::OfFile) if is_in_degrees => {
            refuse_doubtful_degrees(georeference, map.size())?;
            globe = Some(georeference.globe(map.size())?);
            (1.0, 1.0)
        }
        Some(CellSizing::OfFile) => georeference.step_lengths()?,
        None if has_defaults => {
            georeference.step_lengths().map(|(width, height)| (1.0, height / width))?
        }
        _ => rules.cell_size(),
    };
    let mut builder = rules.to_builder().cell_size(width, height);
    if has_defaults {
        builder = builder
            .moves(options.rules.moves.unwrap_or(Moves::Octile))
            .step_time(options.rules.step_time.unwrap_or(StepTime::Mean))
            .cut_corners(options.rules.cut_corners.unwrap_or(CutCorners::Always));
    }
    let rules = builder.build().map_err(|error| {
        let hint = words![
            "the cells have the raster's shape, unless ",
            key("cell_size"),
            " gives another"
        ];
        document.locate(error).with_hint(hint)
    })?;
    Ok(Metric { rules, globe, is_heights })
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

/// Only its coordinates suggest that a raster with no reference system is in degrees.
fn refuse_doubtful_degrees(georeference: &Georeference, size: (usize, usize)) -> Result<(), Error> {
    /// The metres in a degree of a great circle.
    const DEGREE: f64 = 111_195.0;
    if georeference.keys.is_geographic().is_some() {
        return Ok(());
    }
    let (_, latitude) = georeference.point(size.0 as f64 / 2.0, size.1 as f64 / 2.0);
    let (width, height) = georeference.cell_size();
    let (across, down) = (width * DEGREE * latitude.to_radians().cos().abs(), height * DEGREE);
    let cause = "the raster names no reference system, and its coordinates may be degrees";
    let metres = Data::list([across, down].map(|side| Data::Foreign(format!("{side:.2}"))));
    Err(Error::new(cause).with_hint(words![
        "name its system, as `gdal_translate -a_srs` does, or give all cells one size: ",
        setting("cell_size", metres),
        " is the metres of a cell in degrees at its middle, and ",
        setting("cell_size", 1),
        " counts cells",
    ]))
}
