//! The heights of a map's cells, from rows of numbers, an array or a file.

use std::path::Path;
use std::sync::Arc;

use inroad::World;
use inroad::interface::CellSizing;

use super::open::Opener;
use super::settings::Settings;
use crate::geo::Georeference;
use crate::map::{Heights, Map};
use crate::note::Notes;
use crate::scenario::document::Document;
use crate::words::{key, words};
use crate::{Error, Files};

/// Gives the world of a `map` the heights that the caller names, or else those of the document.
pub(super) fn apply(
    world: &mut World,
    map: &Map<'_>,
    (settings, files): (&Settings, &dyn Files),
    document: &Document,
    notes: &mut Notes,
) -> Result<(), Error> {
    let is_callers = settings.heights.is_some() || settings.options.has_elevation();
    let options = if is_callers { &settings.options } else { &document.options };
    let at = |name: &'static str| {
        move |error: Error| match is_callers {
            true => error.about_key(name),
            false => document.outline.point(error, &[name]),
        }
    };
    let listed = options.rules.elevation.as_deref().map(Heights::of_rows).transpose();
    let listed = listed.map_err(at("elevation"))?;
    match (settings.heights.clone().map(Arc::unwrap_or_clone).or(listed), &options.elevation_file) {
        (None, None) => Ok(()),
        (Some(heights), None) => heights.give_to(world).map_err(at("elevation")),
        (Some(_), Some(_)) => {
            let both =
                words!["give ", key("elevation"), " or ", key("elevation_file"), ", not both"];
            Err(at("elevation_file")(Error::new(both)))
        }
        (None, Some(path)) => {
            let (heights, lies) = Opener::new(settings, files).heights(path, notes)?;
            heights.give_to(world).map_err(at("elevation_file"))?;
            let Some(lies) = lies else { return Ok(()) };
            match map.georeference() {
                Some(own) => check_alignment(own, &lies, map.size()).map_err(at("elevation_file")),
                None => {
                    note_cell_size(path, settings.options_over(document).rules.cell_size, notes);
                    Ok(())
                }
            }
        }
    }
}

/// Refuses heights that are of other ground than the map's cells.
fn check_alignment(
    map: &Georeference,
    heights: &Georeference,
    (width, height): (usize, usize),
) -> Result<(), Error> {
    let is_shared = |(column, row): (usize, usize)| {
        let (x, y) = heights.point(column as f64, row as f64);
        let found = map.position(x, y);
        (found.0 - column as f64).abs() < 0.5 && (found.1 - row as f64).abs() < 0.5
    };
    if [(0, 0), (width, 0), (0, height)].into_iter().all(is_shared) {
        return Ok(());
    }
    Err(Error::new("its cells lie elsewhere than the map's")
        .with_hint("bring both to one grid, as `gdalwarp -te -ts` does"))
}

fn note_cell_size(path: &Path, given: Option<CellSizing>, notes: &mut Notes) {
    if given.is_none() {
        notes.add(words![
            format!("the cells are 1 long, whatever {} says: give ", path.display()),
            key("cell_size"),
            " in the unit of the heights"
        ]);
    }
}
