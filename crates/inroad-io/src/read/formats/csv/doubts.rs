//! Refuses a sheet of numbers in which some may be labels or coordinates, and not cells.

use super::frame::Frame;
use super::labels::{are_decimals, counts, is_alphabet, rises_from};
use crate::Error;
use crate::read::formats::features::COLUMNS;
use crate::words::{setting, words};

/// What tables call a column that identifies their rows.
const INDEX_NAMES: [&str; 6] = ["id", "index", "row", "fid", "objectid", "unnamed: 0"];

/// Whether a sheet of these numbers could be in doubt without a header that names each column.
pub(crate) fn needs_header(values: impl Iterator<Item = f64> + Clone, width: usize) -> bool {
    let column = values.clone().step_by(width);
    let row = values.clone().take(width);
    let is_decimal = |value: f64| value.fract() != 0.0;
    let has_decimals = values.clone().nth(width).is_some_and(is_decimal);
    let fewest_rows = if row.clone().any(is_decimal) { 2 } else { 3 };
    let is_run = row.clone().next().is_some_and(|start| rises_from(start, row.clone(), 2));
    rises_from(0.0, row, 3)
        || is_run && has_decimals
        || [0.0, 1.0].into_iter().any(|start| rises_from(start, column.clone(), fewest_rows))
        || width == 3 && lists_points(values)
}

/// Refuses a first column that numbers the rows, and columns of coordinates. `values` are the cells.
pub(super) fn check_columns(
    frame: &Frame<'_>,
    values: impl Iterator<Item = f64> + Clone,
) -> Result<(), Error> {
    let (first, skip) = (&frame.rows[0], frame.columns.start);
    let (width, height) = (frame.fields(first).count(), frame.rows.len());
    let header = frame.header.as_ref().map(|row| frame.filled(row));
    let names: Vec<_> = header.into_iter().flatten().map(str::to_lowercase).collect();
    let has = |name: &&str| names.iter().take(4).any(|other| other == name);
    let is_named = names.len() == width;

    let is_finite = |column| values.clone().skip(column).step_by(width).all(f64::is_finite);
    let names_points = width > 2
        && COLUMNS.iter().any(|pair| pair.iter().all(has))
        && is_finite(0)
        && is_finite(1);
    let are_alike = is_named && are_alike(&names);
    if names_points || width == 3 && !are_alike && lists_points(values) {
        return Err(first
            .error(skip, "the columns look like x, y and a value, and not like cells")
            .with_hint(words![
                "make a raster of them, as `gdal_translate in.xyz out.tif` does, or give ",
                setting("skip_columns", skip),
                " if they are cells"
            ]));
    }
    let is_count = height > 1 && counts(frame.first_column(0));
    let stands_out = frame.header.is_some()
        || are_decimals(frame.filled(first).skip(1)) && !are_decimals(frame.filled(first));
    let doubt = if width == 1 || are_alike {
        return Ok(());
    } else if is_count && (height > 2 || stands_out) {
        "this column counts the rows, so it may be labels"
    } else if is_named && INDEX_NAMES.contains(&names[0].as_str()) {
        "this column has the name of an index, so it may be labels"
    } else {
        return Ok(());
    };
    let labels = skip + 1;
    Err(first.error(skip, doubt).with_hint(words![
        "give ",
        setting("skip_columns", labels),
        " if it is, and ",
        setting("skip_columns", skip),
        " if it is cells"
    ]))
}

/// Whether names are `a`, `b` and so on, or begin like `v1` and `v2`.
fn are_alike(names: &[String]) -> bool {
    let mut stems = names.iter().map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit()));
    is_alphabet(names.iter().map(String::as_str)) || stems.next() == stems.next()
}

/// Whether rows of three values are `x y value` for each point of a lattice, as GDAL's XYZ format
/// has them. Either coordinate may vary first.
fn lists_points(values: impl Iterator<Item = f64> + Clone) -> bool {
    let column = |at: usize| values.clone().skip(at).step_by(3);
    [(column(0), column(1)), (column(1), column(0))].into_iter().any(|(fast, slow)| {
        let first = slow.clone().next();
        let across = slow.clone().take_while(|&value| Some(value) == first).count();
        let run: Vec<_> = fast.clone().take(across).collect();
        let starts = slow.clone().step_by(across.max(1));
        across > 1
            && (run.is_sorted_by(|a, b| a < b) || run.is_sorted_by(|a, b| a > b))
            && starts.clone().nth(1).is_some()
            && starts.clone().flat_map(|_| run.iter().copied()).eq(fast)
            && starts.flat_map(|start| std::iter::repeat_n(start, across)).eq(slow)
    })
}
