//! The colours.
//!
//! Terrains are muted, and answers use the colours that Okabe and Ito chose for colour-blind
//! readers. No meaning rests on hue alone: marks differ in form, and ramps in lightness.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub [u8; 3]);

pub const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour([red, green, blue])
}

pub const PAPER: Colour = rgb(0xffffff);
pub const INK: Colour = rgb(0x1d2129);
pub const FAINT_INK: Colour = rgb(0x6b7280);
pub const FLOOR: Colour = rgb(0xf6f3ec);
pub const OUTSIDE: Colour = rgb(0xdfeadc);
pub const NO_VALUE: Colour = rgb(0xd8d8dc);

pub const BLUE: Colour = rgb(0x0072b2);
pub const VERMILION: Colour = rgb(0xd55e00);
pub const GREEN: Colour = rgb(0x009e73);
pub const PURPLE: Colour = rgb(0xcc79a7);
pub const ORANGE: Colour = rgb(0xe69f00);
pub const SKY: Colour = rgb(0x56b4e9);
pub const YELLOW: Colour = rgb(0xf0e442);

/// For things of one kind that must be told apart.
pub const SERIES: [Colour; 6] = [BLUE, VERMILION, GREEN, PURPLE, INK, SKY];

/// For areas that must be told apart.
pub const REGIONS: [Colour; 7] = [BLUE, ORANGE, GREEN, PURPLE, YELLOW, VERMILION, SKY];

/// Colours from light to dark, for amounts.
#[derive(Debug, Clone, Copy)]
pub struct Ramp(&'static [Colour]);

pub const SLOWNESS: Ramp = Ramp(&[FLOOR, rgb(0xe3d2ae), rgb(0xb39563)]);
pub const HEIGHT: Ramp = Ramp(&[rgb(0xb7d7a8), rgb(0xf1eccb), rgb(0xd2a679), rgb(0x9c7a66)]);
pub const HEAT: Ramp =
    Ramp(&[rgb(0xfff7bc), rgb(0xc2e6a8), rgb(0x6cc7b9), rgb(0x2f9fc6), rgb(0x2b62b5)]);

impl Ramp {
    /// Few enough that a noisy map still compresses well.
    pub const LEVELS: usize = 48;

    /// The colour for a share from 0 to 1.
    pub fn at(self, share: f32) -> Colour {
        let last = (Self::LEVELS - 1) as f32;
        let level = f32::from((share.clamp(0.0, 1.0) * last + 0.5) as u8);
        let position = level / last * (self.0.len() - 1) as f32;
        let below = (position as usize).min(self.0.len() - 2);
        self.0[below].mix(self.0[below + 1], position - below as f32)
    }
}

impl Colour {
    /// This colour, moved by a share from 0 to 1 towards another.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// A colour for text on top of this one.
    pub fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(f32::from);
        if 0.3 * red + 0.59 * green + 0.11 * blue > 135.0 { INK } else { PAPER }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl serde::Serialize for Colour {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
