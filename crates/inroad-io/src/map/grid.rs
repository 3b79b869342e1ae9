//! A map whose cells are numbers or pixels.

use std::collections::BTreeMap;

use inroad::{MAX_TERRAINS, Origin, Rules, World};

use super::legend::{Color, INSPECT_HINT, Legend, Span};
use super::notation::Notation;
use super::symbols::RowLines;
use crate::geo::Georeference;
use crate::note::Notes;
use crate::{Error, memory, meter};

/// With no rules for an image, the brightest pixel that is black and the darkest that is white.
const BLACK: u8 = 40;
const WHITE: u8 = 215;

pub(crate) struct Grid<'a> {
    pub width: usize,
    pub height: usize,
    pub is_image: bool,
    /// Whether the numbers stand for true and false.
    pub is_mask: bool,
    /// The values that, like NaN, mark a cell without data.
    pub no_data: Vec<f64>,
    pub lines: RowLines,
    pub georeference: Option<Georeference>,
    /// The same, as the lines of an `.asc` header spelt it.
    pub asc_position: Option<String>,
    sample: Box<dyn Fn(usize) -> Sample + 'a>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Sample {
    /// The number, or a pixel's grey level.
    pub value: f64,
    pub color: Option<Color>,
}

impl Sample {
    /// Equal for equal samples, even of NaN.
    pub fn key(self) -> (u64, Option<Color>) {
        (self.value.to_bits(), self.color)
    }
}

impl<'a> Grid<'a> {
    /// `pixel` is given a position in reading order.
    pub fn of_pixels(width: usize, height: usize, pixel: impl Fn(usize) -> Sample + 'a) -> Self {
        let (no_data, lines, sample) = (Vec::new(), RowLines::Unknown, Box::new(pixel));
        Self {
            width,
            height,
            is_image: true,
            is_mask: false,
            no_data,
            lines,
            georeference: None,
            asc_position: None,
            sample,
        }
    }

    pub fn of_numbers(width: usize, height: usize, number: impl Fn(usize) -> f64 + 'a) -> Self {
        let sample = move |index| Sample { value: number(index), color: None };
        Self { is_image: false, ..Self::of_pixels(width, height, sample) }
    }

    pub fn into_mask(self) -> Self {
        Self { is_mask: true, ..self }
    }

    /// The grid with other numbers in the cells that have data, and NaN in the rest.
    pub fn map_values(mut self, change: impl Fn(f64) -> f64 + 'a) -> Self {
        let (width, height, lines) =
            (self.width, self.height, std::mem::replace(&mut self.lines, RowLines::Unknown));
        let (georeference, asc_position) = (self.georeference.take(), self.asc_position.take());
        let changed =
            Self::of_numbers(width, height, move |index| match (self.sample)(index).value {
                value if self.is_missing(value) => f64::NAN,
                value => change(value),
            });
        Self { lines, georeference, asc_position, ..changed }
    }

    /// The cells in reading order. They end early if the [`meter`] stops the reading.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        let indices = 0..self.width * self.height;
        indices.take_while(|&index| meter::tick(index).is_ok()).map(&self.sample)
    }

    /// Whether the rows are `x y value` for each point of a lattice, as GDAL's XYZ format has them.
    pub fn lists_points(&self) -> bool {
        self.width == 3 && (self.lists_lattice([0, 1]) || self.lists_lattice([1, 0]))
    }

    /// The same, where the first of two columns varies first.
    fn lists_lattice(&self, columns: [usize; 2]) -> bool {
        let [x, y] = columns.map(|column| move |row: usize| (self.sample)(row * 3 + column).value);
        let across = (0..self.height).take_while(|&row| y(row) == y(0)).count();
        (2..self.height).contains(&across)
            && self.height.is_multiple_of(across)
            && (1..across).all(|row| x(row) > x(row - 1))
            && (0..self.height)
                .all(|row| x(row) == x(row % across) && y(row) == y(row - row % across))
    }

    /// Whether false or true is among the values that mark a cell without data.
    pub fn knows_which_truth_blocks(&self) -> bool {
        self.is_missing(0.0) || self.is_missing(1.0)
    }

    pub fn is_missing(&self, value: f64) -> bool {
        // A raster of 32-bit floats holds its no-data value as the nearest that it can, and the
        // header and the cells may spell that to different precisions.
        let is_integer = |it: f64| f64::from(it as i32) == it;
        let is_same = |&it: &f64| {
            it == value
                || it as f32 == value as f32 && (f64::from(it as f32) == value || !is_integer(it))
                || it.abs() > 1e38 && (value / it - 1.0).abs() < 1e-5
        };
        value.is_nan() || self.no_data.iter().any(is_same)
    }

    pub fn to_world(
        &self,
        rules: Rules,
        legend: &Legend,
        notes: &mut Notes,
    ) -> Result<(World, Notation), Error> {
        let mut notation =
            Notation { asc_position: self.asc_position.clone(), ..Notation::default() };
        if !self.is_image && legend.selectors.is_empty() {
            if self.is_mask
                && !self.knows_which_truth_blocks()
                && self.samples().any(|it| it.value == 0.0)
            {
                notes.add("False is read as open ground that takes no time; give --no-data 0 if it is blocked, or --no-data 1 if True is");
            }
            return Ok((self.as_times(rules)?, notation));
        }
        let (ids, seen) = self.as_terrains(&rules, legend)?;
        if !self.is_image {
            notation.values = values_by_name(&rules, legend, &seen);
        }
        let world = World::from_terrain_ids(self.width, self.height, ids, rules)?;
        Ok((world, notation))
    }

    fn as_times(&self, rules: Rules) -> Result<World, Error> {
        // A world has two bytes for each cell, and eight more unless the times are small and whole.
        let area = self.width * self.height;
        meter::claim(2 * area)?;
        let is_real = |value: f64| value >= 0.0 && f64::from(value as u8) != value;
        if meter::counts_memory() && self.samples().any(|sample| is_real(sample.value)) {
            meter::claim(area.saturating_mul(8))?;
        }
        let costs =
            self.samples().map(|it| if self.is_missing(it.value) { -1.0 } else { it.value });
        World::from_costs(self.width, self.height, costs, rules).map_err(|cause| {
            match cause.origin() {
                Origin::Cell(cell) => self
                    .lines
                    .point(Error::new(cause.message()), cell.x as usize, cell.y as usize)
                    .with_hint("if this value marks a blocked cell, give it with --no-data"),
                _ => cause.into(),
            }
        })
    }

    /// The terrain id of each cell, and the values seen for each terrain.
    fn as_terrains(&self, rules: &Rules, legend: &Legend) -> Result<(Vec<u8>, Vec<Seen>), Error> {
        /// Most maps have few distinct samples, so the rules are rarely searched.
        const REMEMBERED_BITS: u32 = 12;
        let mut remembered = vec![None; 1 << REMEMBERED_BITS];
        let mut ids = memory::with_capacity(self.width * self.height)?;
        let mut seen = vec![Seen::Nothing; MAX_TERRAINS];
        let mut is_recognised = false;
        for sample in self.samples() {
            let color = sample.color.map_or(0, |color| u32::from_le_bytes(color.rgba()));
            let hash =
                (sample.value.to_bits() ^ u64::from(color)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let slot = &mut remembered[(hash >> (u64::BITS - REMEMBERED_BITS)) as usize];
            let id = match *slot {
                Some((key, id)) if key == sample.key() => id,
                _ => {
                    let selected = self.select(sample, rules, legend);
                    let id = selected.or(legend.default.filter(|_| !self.is_missing(sample.value)));
                    let id = id.ok_or_else(|| self.unknown(sample, ids.len()))?;
                    is_recognised |= selected.is_some();
                    seen[usize::from(id)].note(if self.is_missing(sample.value) {
                        f64::NAN
                    } else {
                        sample.value
                    });
                    *slot = Some((sample.key(), id));
                    id
                }
            };
            ids.push(id);
        }
        let is_all_white = self.is_image
            && legend.is_silent()
            && ids.iter().all(|&id| Some(id) == rules.terrain_id("floor"));
        legend.check_recognised(is_recognised && !is_all_white)?;
        Ok((ids, seen))
    }

    fn select(&self, sample: Sample, rules: &Rules, legend: &Legend) -> Option<u8> {
        let Sample { value, color } = sample;
        let by_color = color.and_then(|color| legend.find(|it| it.colors.contains(&color)));
        let by_value = || legend.find(|it| Span::any_holds(&it.values, value));
        by_color.or_else(by_value).or_else(|| match color {
            Some(_)
                if legend.find(|it| !it.colors.is_empty() || !it.values.is_empty()).is_some() =>
            {
                None
            }
            Some(color) if color.brightness() <= BLACK && color.is_grey() => {
                rules.terrain_id("wall")
            }
            Some(color) if color.brightness() >= WHITE && color.is_grey() => {
                rules.terrain_id("floor")
            }
            Some(_) => None,
            None if self.is_missing(value) => {
                legend.find(|it| Span::any_holds(&it.values, f64::NAN)).or(rules.terrain_id("wall"))
            }
            None => rules.symbol_id(value.to_string().parse().ok()?),
        })
    }

    fn unknown(&self, sample: Sample, index: usize) -> Error {
        let message = match sample.color {
            Some(color) => format!("no terrain has the colour \"{color}\""),
            None if self.is_missing(sample.value) => {
                "there is no data, and no terrain is named \"wall\" or has the value nan".into()
            }
            None => format!("no terrain has the value {}", sample.value),
        };
        self.lines
            .point(Error::new(message), index % self.width, index / self.width)
            .with_hint(INSPECT_HINT)
    }
}

/// The values that the cells of a terrain have.
#[derive(Clone, Copy)]
enum Seen {
    Nothing,
    One(f64),
    Several,
}

impl Seen {
    fn note(&mut self, value: f64) {
        *self = match *self {
            Self::Nothing => Self::One(value),
            Self::One(other) if other == value || other.is_nan() && value.is_nan() => *self,
            _ => Self::Several,
        };
    }
}

/// The value to write for each terrain: the one that it had, or else the first that stands for it.
fn values_by_name(rules: &Rules, legend: &Legend, seen: &[Seen]) -> BTreeMap<String, Option<f64>> {
    let terrains = (0..=u8::MAX).zip(rules.terrains()).zip(&legend.selectors).zip(seen);
    let values = terrains.filter_map(|(((id, terrain), selectors), seen)| {
        let digits = terrain.symbols.chars().filter_map(|it| it.to_digit(10)).map(f64::from);
        let mut stated =
            selectors.values.iter().flat_map(|span| [span.low, span.high]).chain(digits);
        let is_free = |&value: &f64| {
            legend.find(|it| Span::any_holds(&it.values, value)).is_none_or(|it| it == id)
        };
        let value = match *seen {
            Seen::Nothing => Some(stated.find(is_free)?),
            Seen::One(value) => Some(value),
            Seen::Several => None,
        };
        Some((terrain.name.clone(), value))
    });
    values.collect()
}
