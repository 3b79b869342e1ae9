//! A TIFF that is a picture, and so is read as its PNG would be.

use tiff::tags::{PhotometricInterpretation as Colors, Tag};

use super::band::{Image, Tiff};
use crate::Error;
use crate::map::legend::Color;
use crate::map::{Grid, Sample};
use crate::words::{setting, words};

/// `None` unless the image is grey, RGB or of a palette, in whole numbers that a PNG could hold.
pub(super) fn read<'a>(
    tiff: &mut Tiff<'a>,
    image: &Image<'a>,
    has_alpha: bool,
) -> Result<Option<Grid<'static>>, Error> {
    let (colors, channels) = (image.colors, image.bands - usize::from(has_alpha));
    let is_picture = matches!(
        (colors, channels),
        (Some(Colors::BlackIsZero | Colors::WhiteIsZero | Colors::RGBPalette), 1)
            | (Some(Colors::RGB), 3)
    );
    if !is_picture || !image.is_unsigned || image.bits > 16 {
        return Ok(None);
    }
    let palette = tiff.find_tag_unsigned_vec::<u16>(Tag::ColorMap)?.unwrap_or_default();
    let read_band = |band| image.read(tiff, band, 0.0, |value| value as u16);
    let bands = (0..image.bands).map(read_band).collect::<Result<Vec<_>, _>>()?;
    let most = (1_u32 << image.bits) - 1;
    let mut grid = Grid::of_pixels(image.width, image.height, move |index| {
        let (stored, level) =
            (bands[0][index], |band: usize| (u32::from(bands[band][index]) * 255 / most) as u8);
        // A palette has all its reds, then all its greens, then all its blues.
        let in_palette = |channel: usize| {
            let entry = palette.get(channel * palette.len() / 3 + usize::from(stored));
            entry.map_or(0, |entry| entry.to_be_bytes()[0])
        };
        let [red, green, blue] = match colors {
            Some(Colors::RGB) => [0, 1, 2].map(level),
            Some(Colors::RGBPalette) => [0, 1, 2].map(in_palette),
            Some(Colors::WhiteIsZero) => [u8::MAX - level(0); 3],
            _ => [level(0); 3],
        };
        let color =
            Color::new([red, green, blue, if has_alpha { level(channels) } else { u8::MAX }]);
        let value = if channels == 1 { stored } else { color.brightness().into() };
        Sample { value: value.into(), color: Some(color) }
    });
    grid.advice = words![
        "a TIFF with no georeference is read as an image, unless ",
        setting("band", 1),
        " asks for its numbers; "
    ];
    Ok(Some(grid))
}
