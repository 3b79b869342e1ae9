//! A ROS map: a YAML file that names an image, and says which of its shades are occupied.
//!
//! Cells have the values that `map_server` publishes: 0 is free, 100 is occupied, and an unknown cell
//! has no data.

use std::collections::BTreeMap;

use yaml_rust2::parser::{Event, Parser};

use super::source::Source;
use super::{pgm, png};
use crate::error::excerpt;
use crate::geo::{GeoKeys, Georeference};
use crate::map::{Grid, Sample};
use crate::zero_one::Meaning;
use crate::{Error, Format, encoding, files, memory, meter};

const FREE: f64 = 0.0;
const OCCUPIED: f64 = 100.0;

pub(super) fn parse(source: Source<'_>) -> Result<Grid<'static>, Error> {
    let keys = Keys::parse(source.text)?;
    let path = files::beside(source.files, source.name, keys.text("image")?);
    let (shading, [resolution]) = (Shading::of(&keys)?, keys.numbers("resolution")?);
    let [x, y, yaw] = keys.numbers("origin")?;

    let bytes = files::load_linked(source.files, &path, "image")
        .map_err(|error| keys.point(error, "image"))?;
    meter::claim(bytes.len())?;
    let image = Source { name: &path, bytes: &bytes, text: "", ..source };
    let mut grid = occupancy(image, &shading).map_err(|error| error.in_file(&path))?;

    // The origin is the lower left corner of the image, which is turned about it.
    let (sin, cos, height) = (yaw.sin() * resolution, yaw.cos() * resolution, grid.height as f64);
    let transform = [cos, sin, x - sin * height, sin, -cos, y + cos * height];
    let georeference =
        Georeference::new(transform, GeoKeys::default()).filter(|_| resolution > 0.0);
    grid.georeference =
        Some(georeference.ok_or_else(|| keys.expected("resolution", "a number above 0"))?);
    grid.meaning = Meaning::Mask { floor: FREE, wall: OCCUPIED };
    grid.advice =
        "a cell that is neither free nor occupied needs a terrain with `values = [[1, 99]]`; "
            .into();
    Ok(grid)
}

fn occupancy(image: Source<'_>, shading: &Shading) -> Result<Grid<'static>, Error> {
    let text;
    let pixels = match Format::of_magic(image.bytes) {
        Some(Format::Png) => png::parse(image.bytes)?,
        Some(Format::Pgm) => pgm::parse(image)?,
        _ if image.bytes.starts_with(b"P2") => {
            text = encoding::decode_lossy(image.bytes)?;
            pgm::parse(Source { text: &text, ..image })?
        }
        _ => return Err(Error::new("the image of a ROS map must be a PGM or a PNG")),
    };
    let mut cells = memory::with_capacity(pixels.width * pixels.height)?;
    cells.extend(pixels.samples().map(|pixel| shading.occupancy(pixel, pixels.has_alpha)));
    meter::advance(0)?;
    let value = move |index: usize| cells[index].map_or(f64::NAN, f64::from);
    Ok(Grid::of_numbers(pixels.width, pixels.height, value))
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How a shade becomes an occupancy.
struct Shading {
    mode: Mode,
    is_negated: bool,
    free: f64,
    occupied: f64,
}

impl Shading {
    fn of(keys: &Keys) -> Result<Self, Error> {
        let mode = match keys.text("mode").unwrap_or("trinary").to_lowercase().as_str() {
            "trinary" => Mode::Trinary,
            "scale" => Mode::Scale,
            "raw" => Mode::Raw,
            _ => return Err(keys.expected("mode", "trinary, scale or raw")),
        };
        let is_negated = match keys.text("negate")?.to_lowercase().as_str() {
            "0" | "false" => false,
            "1" | "true" => true,
            _ => return Err(keys.expected("negate", "0 or 1")),
        };
        let ([free], [occupied]) = (keys.numbers("free_thresh")?, keys.numbers("occupied_thresh")?);
        Ok(Self { mode, is_negated, free, occupied })
    }

    /// From 0 to 100, or `None` if it is unknown.
    fn occupancy(&self, pixel: Sample, has_alpha: bool) -> Option<u8> {
        let [red, green, blue, alpha] = pixel.color?.rgba().map(f64::from);
        let shade = match self.mode {
            _ if alpha == 0.0 => return None,
            Mode::Trinary if has_alpha => (red + green + blue + alpha) / 4.0,
            Mode::Scale if alpha < 255.0 => return None,
            _ => (red + green + blue) / 3.0,
        };
        let share = if self.is_negated { shade } else { 255.0 - shade } / 255.0;
        let value = match self.mode {
            Mode::Raw => Some(shade.round()).filter(|&value| value <= OCCUPIED)?,
            _ if share > self.occupied => OCCUPIED,
            _ if share < self.free => FREE,
            Mode::Trinary => return None,
            Mode::Scale => 1.0 + 98.0 * (share - self.free) / (self.occupied - self.free),
        };
        Some(value as u8)
    }
}

/// The keys at the top of the file, each with its line and the scalars of its value.
struct Keys(BTreeMap<String, (usize, Vec<String>)>);

impl Keys {
    /// It goes by events, so that neither aliases nor nesting can multiply the work.
    fn parse(text: &str) -> Result<Self, Error> {
        let (mut keys, mut parser) = (BTreeMap::new(), Parser::new_from_str(text));
        let (mut depth, mut entry) = (0, None::<(String, usize, Vec<String>)>);
        loop {
            let (event, marker) = parser.next_token().map_err(|fault| {
                let error = Error::new(format!("this is not valid YAML: {}", fault.info()));
                error.at(fault.marker().line(), fault.marker().col() + 1)
            })?;
            meter::advance(64)?;
            match (event, &mut entry) {
                (Event::DocumentEnd | Event::StreamEnd, _) => return Ok(Self(keys)),
                (Event::MappingStart(..) | Event::SequenceStart(..), _) => depth += 1,
                (Event::MappingEnd | Event::SequenceEnd, _) => depth -= 1,
                (Event::Scalar(value, ..), Some((.., values))) => memory::push(values, value)?,
                (Event::Scalar(key, ..), None) => {
                    entry = Some((key, marker.line(), Vec::new()));
                    continue;
                }
                _ => {}
            }
            if let Some((key, line, values)) = entry.take_if(|_| depth == 1) {
                keys.insert(key, (line, values));
            }
        }
    }

    fn values(&self, key: &str) -> Result<&[String], Error> {
        let missing = || {
            Error::new(format!("this is no ROS map: it has no `{key}`"))
                .with_hint("no other kind of YAML is read; a scenario is TOML")
        };
        Ok(&self.0.get(key).ok_or_else(missing)?.1)
    }

    fn text(&self, key: &str) -> Result<&str, Error> {
        match self.values(key)? {
            [text] => Ok(text),
            _ => Err(self.expected(key, "one value")),
        }
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N], Error> {
        let number = |text: &String| text.parse().ok().filter(|number: &f64| number.is_finite());
        let numbers: Option<Vec<_>> = self.values(key)?.iter().map(number).collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| self.expected(key, if N == 1 { "a number" } else { "[x, y, yaw]" }))
    }

    fn expected(&self, key: &str, what: &str) -> Error {
        let found = self.values(key).unwrap_or_default().join(", ");
        self.point(
            Error::new(format!("`{key}`: expected {what}, found {:?}", excerpt(&found))),
            key,
        )
    }

    fn point(&self, error: Error, key: &str) -> Error {
        self.0.get(key).into_iter().fold(error, |error, &(line, _)| error.on_line(line))
    }
}
