//! A PNG image, with a cell for each pixel.

use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, InterlaceInfo, Transformations};

use crate::map::legend::Color;
use crate::map::{Grid, Sample};
use crate::{Error, memory, meter};

/// Deflate cannot shrink anything by more.
const BEST_RATIO: usize = 1032;

pub(super) fn parse(bytes: &[u8]) -> Result<Grid<'static>, Error> {
    let broken =
        |cause: DecodingError| Error::new(cause.to_string()).context("the PNG image is broken");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(broken)?;
    let size = (header.width, header.height);
    let (width, height) = (size.0 as usize, size.1 as usize);
    let area = memory::area(width, height)?;
    if (area / 8).saturating_mul(header.bits_per_pixel()) / BEST_RATIO > bytes.len() {
        return Err(Error::new(format!(
            "the header gives {width}x{height} pixels, which {} bytes cannot hold",
            bytes.len()
        )));
    }

    let mut reader = decoder.read_info().map_err(broken)?;
    let mut pixels = memory::filled(0, reader.output_buffer_size().unwrap_or(usize::MAX))?;
    if reader.info().frame_control.is_some_and(|frame| (frame.width, frame.height) != size) {
        return Err(Error::new("the first frame of the PNG image does not fill it"));
    }
    let (color_type, bit_depth) = reader.output_color_type();
    let (channels, depth) =
        (color_type.samples(), if bit_depth == BitDepth::Sixteen { 2 } else { 1 });
    let (stride, mut filled) = (width * channels * depth, 0);
    while let Some(row) = reader.next_interlaced_row().map_err(broken)? {
        meter::advance(row.data().len())?;
        if let InterlaceInfo::Adam7(pass) = row.interlace() {
            let bits = (8 * channels * depth) as u8;
            png::expand_interlaced_row(&mut pixels, stride, row.data(), pass, bits);
        } else {
            pixels[filled..][..stride].copy_from_slice(row.data());
            filled += stride;
        }
    }
    let mut grid = Grid::of_pixels(width, height, move |index| {
        sample(&pixels[index * channels * depth..], channels, depth)
    });
    grid.has_alpha = matches!(channels, 2 | 4);
    Ok(grid)
}

#[inline]
fn sample(pixel: &[u8], channels: usize, depth: usize) -> Sample {
    let part = |channel: usize| pixel[channel * depth];
    let color = Color::new(match channels {
        1 => [part(0), part(0), part(0), u8::MAX],
        2 => [part(0), part(0), part(0), part(1)],
        3 => [part(0), part(1), part(2), u8::MAX],
        _ => [part(0), part(1), part(2), part(3)],
    });
    let value = match (channels, depth) {
        (1, 2) => u16::from_be_bytes([pixel[0], pixel[1]]),
        _ => color.brightness().into(),
    };
    Sample { value: value.into(), color: Some(color) }
}
