//! The measures and outlines of letters.
//!
//! The font is built in, so a bitmap is the same everywhere. It is also wide, so text that fits
//! in it fits in whichever font a browser picks.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

pub static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is valid"));

/// The glyph of each character and its advance, in the units of the font.
pub fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    text.chars().map(|character| match FACE.glyph_index(character) {
        Some(glyph) => (glyph, FACE.glyph_hor_advance(glyph).unwrap_or(0).into()),
        // A browser may have it in another font, at up to this width.
        None => (GlyphId(0), FACE.units_per_em().into()),
    })
}

/// The length of a unit of the font, in text of this size.
pub fn unit(size: f32) -> f32 {
    size / f32::from(FACE.units_per_em())
}

pub fn width(text: &str, size: f32) -> f32 {
    glyphs(text).map(|(_, advance)| advance).sum::<f32>() * unit(size)
}
