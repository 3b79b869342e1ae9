//! The rules that say which terrain a file's own tiles, values and colours stand for.

use std::fmt;

use crate::Error;
use crate::words::{Words, key, words};

/// What to do about a file that the rules do not cover.
pub(crate) fn inspect_hint() -> Words {
    words![
        "`inroad inspect FILE` shows what the file holds, and prints rules to give with ",
        key("rules")
    ]
}

#[derive(Debug, Default)]
pub(crate) struct Legend {
    /// By terrain id. It is empty under the built-in rules.
    pub selectors: Vec<Selectors>,
    /// The terrain of the cells that nothing selects.
    pub default: Option<u8>,
}

impl Legend {
    /// Whether no terrain says what stands for it.
    pub fn is_silent(&self) -> bool {
        self.selectors.iter().all(Selectors::is_empty)
    }

    /// Whether the rules say anything about what is in the file.
    pub fn has_chosen(&self) -> bool {
        self.default.is_some() || !self.is_silent()
    }

    /// Refuses a map that is all one terrain only because nothing in it was understood. Rules that
    /// have a default and nothing else ask for just that.
    pub fn check_recognised(&self, is_recognised: bool) -> Result<(), Error> {
        if is_recognised || self.default.is_some() && self.is_silent() {
            return Ok(());
        }
        let message = if self.is_silent() {
            "nothing in the file was recognised as a wall or another terrain"
        } else {
            "nothing in the file matches the rules"
        };
        Err(Error::new(message).with_hint(inspect_hint()))
    }

    /// The first terrain whose selectors pass a test.
    pub fn find(&self, test: impl Fn(&Selectors) -> bool) -> Option<u8> {
        self.selectors.iter().position(test).map(|id| id as u8)
    }
}

/// What stands for one terrain.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Selectors {
    pub tiles: Vec<Span>,
    pub values: Vec<Span>,
    /// The values of one IntGrid layer, by its name.
    pub layer_values: Vec<(String, Vec<Span>)>,
    pub classes: Vec<String>,
    pub properties: Vec<(String, String)>,
    pub layers: Vec<String>,
    pub entities: Vec<String>,
    pub colors: Vec<Color>,
}

impl Selectors {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The numbers from `low` to `high`, both included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    /// Whether one of the spans holds a value. NaN is held by NaN.
    pub fn any_holds(spans: &[Self], value: f64) -> bool {
        // An array of 32-bit floats holds 0.1 as the nearest that it can.
        let is_rounded = |bound: f64| bound.fract() != 0.0 && f64::from(bound as f32) == value;
        spans.iter().any(|&Self { low, high }| {
            (low..=high).contains(&value)
                || is_rounded(low)
                || is_rounded(high)
                || low.is_nan() && value.is_nan()
        })
    }
}

/// Red, green, blue and opacity. All that is wholly transparent is one colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    pub fn new(rgba: [u8; 4]) -> Self {
        Self(if rgba[3] == 0 { [0; 4] } else { rgba })
    }

    pub fn parse(text: &str) -> Option<Self> {
        let digits =
            text.strip_prefix('#').filter(|it| it.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self::new((number << 8 | 0xff).to_be_bytes())),
            8 => Some(Self::new(number.to_be_bytes())),
            _ => None,
        }
    }

    pub fn rgba(self) -> [u8; 4] {
        self.0
    }

    /// Whether it has next to no hue.
    pub fn is_grey(self) -> bool {
        let [red, green, blue, _] = self.0;
        red.max(green).max(blue) - red.min(green).min(blue) <= 40
    }

    /// How light it looks on white, from 0 to 255.
    pub fn brightness(self) -> u8 {
        let [red, green, blue, opacity] = self.0.map(u32::from);
        let luma = (299 * red + 587 * green + 114 * blue + 500) / 1000;
        (255 - (255 - luma) * opacity / 255) as u8
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if self.0[3] == 0xff { &self.0[..3] } else { &self.0 };
        f.write_str("#")?;
        shown.iter().try_for_each(|part| write!(f, "{part:02x}"))
    }
}
