//! A PNG image, with a cell for each pixel.

use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, Transformations};

use crate::map::legend::Color;
use crate::map::{Grid, Sample};
use crate::{Error, memory};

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
    let (width, height) = (header.width as usize, header.height as usize);
    let area = memory::area(width, height)?;
    if (area / 8).saturating_mul(header.bits_per_pixel()) / BEST_RATIO > bytes.len() {
        return Err(Error::new(format!(
            "the header gives {width}x{height} pixels, which {} bytes cannot hold",
            bytes.len()
        )));
    }

    let mut reader = decoder.read_info().map_err(broken)?;
    let mut pixels = memory::filled(0, reader.output_buffer_size().unwrap_or(usize::MAX))?;
    let frame = reader.next_frame(&mut pixels).map_err(broken)?;
    if (frame.width as usize, frame.height as usize) != (width, height) {
        return Err(Error::new("the first frame of the PNG image does not fill it"));
    }
    let channels = frame.color_type.samples();
    let depth = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    Ok(Grid::of_pixels(width, height, move |index| {
        sample(&pixels[index * channels * depth..], channels, depth)
    }))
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
