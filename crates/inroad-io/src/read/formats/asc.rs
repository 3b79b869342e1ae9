//! An ASCII raster of ESRI or GRASS: lines of a key and a value, then the numbers in reading order.

use std::collections::BTreeMap;

use super::number::{self, Decimal};
use super::pam::Pam;
use super::source::Source;
use crate::geo::Georeference;
use crate::lines::{Line, Lines};
use crate::map::Grid;
use crate::options::Options;
use crate::{Error, memory, meter};

const ESRI_KEYS: &[&str] = &["ncols", "nrows", "nodata_value", "nodata"];
const GEOREFERENCE: &[&str] =
    &["xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"];
/// A colon follows each of these.
const GRASS_KEYS: &[&str] = &[
    "cols",
    "rows",
    "null",
    "north",
    "south",
    "east",
    "west",
    "type",
    "multiplier",
    "proj",
    "zone",
];
const MOST_TITLES: usize = 8;

/// The key and the value of a line of the header.
fn entry<'a>(line: &Line<'a>) -> Option<(&'static str, &'a str)> {
    let text = line.text.trim_start();
    let (key, rest) =
        text.split_at(text.find(|c: char| c == ':' || c.is_whitespace()).unwrap_or(text.len()));
    let (keys, rest) = match rest.trim_start().strip_prefix(':') {
        Some(rest) => ([GRASS_KEYS, &[]], rest),
        None => ([ESRI_KEYS, GEOREFERENCE], rest),
    };
    let key = keys.into_iter().flatten().find(|known| known.eq_ignore_ascii_case(key))?;
    Some((key, rest.split_whitespace().next().unwrap_or(line.text)))
}

pub(crate) fn begins(text: &str) -> bool {
    let mut keys = Lines::new(text).take(MOST_TITLES + 6).filter_map(|line| entry(&line));
    keys.any(|(key, _)| key == "ncols" || key == "cols")
}

struct Header<'a>(BTreeMap<&'static str, (Line<'a>, &'a str)>);

impl<'a> Header<'a> {
    fn read(lines: &mut Lines<'a>) -> Self {
        let mut entries = BTreeMap::new();
        // A title may look like a line of the header, so the size must have come before it ends.
        let has = |entries: &BTreeMap<_, _>, keys: [&str; 2]| {
            keys.iter().any(|it| entries.contains_key(it))
        };
        lines.pass_while(|line| match entry(line) {
            Some((key, value)) => {
                entries.insert(key, (*line, value));
                true
            }
            None => line.is_blank() || !has(&entries, ["ncols", "cols"]),
        });
        Self(entries)
    }

    fn get(&self, keys: &[&str]) -> Option<(Line<'a>, &'a str)> {
        keys.iter().find_map(|&key| self.0.get(key)).copied()
    }

    fn length(&self, keys: &[&str]) -> Result<usize, Error> {
        let (line, value) = self.get(keys).ok_or_else(|| {
            Error::new(
                "an ASCII raster begins with the lines `ncols` and `nrows`, or `cols:` and `rows:`",
            )
        })?;
        value
            .parse()
            .map_err(|_| line.error(value, format!("`{}` must be a whole number", keys[0])))
    }

    /// Where on Earth the raster lies, as the lines of an ESRI header.
    fn position(&self, width: usize, height: usize) -> Option<String> {
        let edge = |key| coordinate(self.get(&[key])?.1);
        if let [Some(north), Some(south), Some(east), Some(west)] =
            ["north", "south", "east", "west"].map(edge)
        {
            let (dx, dy) = ((east - west) / width as f64, (north - south) / height as f64);
            return Some(position(west, south, (dx, dy)));
        }
        let line = |key| Some(format!("{key} {}\n", self.get(&[key])?.1.replace(',', ".")));
        Some(GEOREFERENCE.iter().copied().filter_map(line).collect())
            .filter(|it: &String| !it.is_empty())
    }
}

/// A number, or degrees as GRASS writes them, such as `45:30N` or `10:45:30.5W`.
fn coordinate(text: &str) -> Option<f64> {
    let Some(angle) = text.strip_suffix(['N', 'E', 'S', 'W']) else { return text.parse().ok() };
    let parts = angle.split(':').zip([1.0, 60.0, 3600.0]);
    let degrees = parts.map(|(part, unit)| Some(part.parse::<f64>().ok()? / unit));
    Some(degrees.sum::<Option<f64>>()? * if text.ends_with(['S', 'W']) { -1.0 } else { 1.0 })
}

pub(super) fn parse(source: Source<'_>, options: &Options) -> Result<Grid<'static>, Error> {
    let text = source.text;
    let mut lines = Lines::new(text).without_first(options.skip_rows.unwrap_or(0));
    let header = Header::read(&mut lines);
    let (width, height) = (header.length(&["ncols", "cols"])?, header.length(&["nrows", "rows"])?);
    let no_data = header.get(&["nodata_value", "nodata", "null"]);
    let area = memory::area(width, height)?;
    let words = || {
        lines
            .clone()
            .flat_map(|line| line.text.split_ascii_whitespace().map(move |word| (line, word)))
    };
    let decimal = match Decimal::given(options)? {
        Some(decimal) => decimal,
        None if !text.contains(',') => Decimal::Point,
        None => Decimal::infer(
            no_data.into_iter().chain(words()),
            Decimal::Point,
            |line, word, message| line.error(word, message),
        )?,
    };
    // GRASS marks a cell without data with `*`, or with any word that its header names.
    let null = header.get(&["null"]).map_or("*", |(_, word)| word);
    let read = |(line, word): (Line<'_>, &str)| {
        let value = decimal.parse(word).or_else(|| (word == null).then_some(f64::NAN));
        value.ok_or_else(|| decimal.refuse(word, |message| line.error(word, message)))
    };

    let mut values = memory::with_capacity(area.min(text.len() / 2 + 1))?;
    for (line, word) in words() {
        if values.len() == area {
            return Err(line.error(
                word,
                format!("the header gives {width}x{height} values, and there are more"),
            ));
        }
        meter::tick(values.len())?;
        values.push(read((line, word))?);
    }
    if values.len() < area {
        let message = format!(
            "the header gives {width}x{height} values, and there are only {}",
            values.len()
        );
        return Err(Error::new(message)
            .on_line(words().last().map_or(lines.rest().0, |(line, _)| line.number)));
    }
    let scale = header.get(&["multiplier"]).map_or(Ok(1.0), read)?;
    let mut grid = Grid::of_numbers(width, height, move |index| values[index] * scale);
    // The header goes before an `.aux.xml` file, as in GDAL.
    let pam = Pam::beside(source, 0)?;
    grid.no_data.extend(no_data.map(read).transpose()?.or(pam.no_data).map(|value| value * scale));
    grid.no_data.extend(number::no_data(options)?);
    grid.asc_position = header.position(width, height);
    let transform = grid.asc_position.as_deref().and_then(|lines| transform(lines, height));
    if let Some(transform) = transform.or(pam.transform) {
        let keys = source.reference_system()?.or(pam.keys.clone()).unwrap_or_default();
        grid.georeference = Georeference::new(transform, keys);
    }
    Ok(pam.scaling().into_iter().fold(grid, Grid::rescaled))
}

/// The lines of an ESRI header for a raster with this lower left corner.
pub(crate) fn position(west: f64, south: f64, (dx, dy): (f64, f64)) -> String {
    let cell = if dx == dy { format!("cellsize {dx}") } else { format!("dx {dx}\ndy {dy}") };
    format!("xllcorner {west}\nyllcorner {south}\n{cell}\n")
}

/// The transform from cells to map coordinates, if the lines of an ESRI header give all of it.
fn transform(lines: &str, height: usize) -> Option<[f64; 6]> {
    let header = Header::read(&mut Lines::new(lines));
    let number = |keys: &[&str]| header.get(keys)?.1.parse::<f64>().ok();
    let (dx, dy) = (number(&["dx", "cellsize"])?, number(&["dy", "cellsize"])?);
    let west = number(&["xllcorner"]).or_else(|| Some(number(&["xllcenter"])? - dx / 2.0))?;
    let south = number(&["yllcorner"]).or_else(|| Some(number(&["yllcenter"])? - dy / 2.0))?;
    Some([dx, 0.0, west, 0.0, -dy, south + dy * height as f64])
}
