//! A map whose cells are numbers or pixels.

mod world;

use super::legend::Color;
use super::symbols::RowLines;
use crate::geo::Georeference;
use crate::meter;
use crate::words::Words;
use crate::zero_one::Meaning;

pub(crate) struct Grid<'a> {
    pub width: usize,
    pub height: usize,
    pub is_image: bool,
    /// Whether its pixels have an opacity.
    pub has_alpha: bool,
    /// Whether 0 stands for false, which is blocked.
    pub is_mask: bool,
    pub meaning: Meaning,
    /// Whether the rules give their default terrain a `time`, which then replaces the numbers.
    pub default_has_time: bool,
    /// What the format has to say, before the usual hint, about a cell that is not understood.
    pub advice: Words,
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
            has_alpha: false,
            is_mask: false,
            meaning: Meaning::Unstated,
            default_has_time: false,
            advice: Words::default(),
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

    /// The grid with the values that its stored numbers stand for.
    pub fn rescaled(self, (scale, offset): (f64, f64)) -> Self {
        if (scale, offset) == (1.0, 0.0) {
            self
        } else {
            self.map_values(move |value| value * scale + offset)
        }
    }

    /// The cells in reading order. They end early if the [`meter`] stops the reading.
    pub fn samples(&self) -> impl Iterator<Item = Sample> + Clone {
        let indices = 0..self.width * self.height;
        indices.take_while(|&index| meter::tick(index).is_ok()).map(&self.sample)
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
}
