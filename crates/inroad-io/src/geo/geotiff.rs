//! Writes a GeoTIFF.

use std::io::{self, Write};

use super::Georeference;

/// Writes a raster of `width` by `height` values, in reading order, as a GeoTIFF of `float64` with
/// Deflate compression.
///
/// A value that is NaN or infinite becomes the no-data value, -9999. It takes time linear in the
/// values, and memory for the compressed file. Past 4 GB, the file is a BigTIFF.
///
/// # Errors
///
/// If `out` fails, there is not one value for each cell, or the feature `geotiff` is off.
pub fn write_geotiff(
    size: (usize, usize),
    values: impl IntoIterator<Item = f64>,
    georeference: Option<&Georeference>,
    mut out: impl Write,
) -> io::Result<()> {
    let mut values = values.into_iter();
    let mut fill = |strip: &mut Vec<f64>, count| strip.extend(values.by_ref().take(count));
    write(size, &mut fill, georeference, &mut out)
}

/// Adds up to so many values to a strip.
type Fill<'a> = &'a mut dyn FnMut(&mut Vec<f64>, usize);

#[cfg(feature = "geotiff")]
fn write(
    (width, height): (usize, usize),
    fill: Fill,
    georeference: Option<&Georeference>,
    out: &mut dyn Write,
) -> io::Result<()> {
    use super::tiff_header::{Layout, NO_DATA, header};

    const STRIP_CELLS: usize = 1 << 15;
    let area = crate::memory::area(width, height).map_err(io::Error::other)?;
    let strip_rows = (STRIP_CELLS / width).clamp(1, height);
    let (mut strips, mut values, mut count) = (Vec::new(), Vec::new(), 0);
    while count <= area {
        values.clear();
        fill(&mut values, strip_rows * width);
        if values.is_empty() {
            break;
        }
        count += values.len();
        values.iter_mut().filter(|value| !value.is_finite()).for_each(|value| *value = NO_DATA);
        strips.push(deflate(&values)?);
        // Nothing is written until all is compressed, so this is where a deadline can end it.
        out.flush()?;
    }
    if count != area {
        return Err(io::Error::other(format!("{count} values do not fill {width}x{height} cells")));
    }
    let lengths: Vec<_> = strips.iter().map(|strip| strip.len() as u64).collect();
    out.write_all(&header(&Layout { width, height, strip_rows, lengths }, georeference)?)?;
    strips.iter().try_for_each(|strip| out.write_all(strip))?;
    out.flush()
}

/// The last digits of sums are as good as random. To compress a strip of those takes longer than the
/// search that found them and saves little, so it is only stored.
#[cfg(feature = "geotiff")]
fn deflate(values: &[f64]) -> io::Result<Vec<u8>> {
    let bytes: Vec<_> = values.iter().map(|value| value.to_ne_bytes()).collect();
    let is_noise = |pair: &&[f64]| pair[0] != pair[1] && pair[1].to_bits().trailing_zeros() < 24;
    if values.windows(2).filter(is_noise).count() > values.len() / 4 * 3 {
        return stored(bytes.as_flattened());
    }
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_flattened())?;
    encoder.finish()
}

/// A zlib stream whose blocks hold the bytes as they are. The encoder is slow even at that.
#[cfg(feature = "geotiff")]
fn stored(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut blocks = bytes.chunks(u16::MAX.into());
    let mut stream = Vec::new();
    stream.try_reserve_exact(bytes.len() + 5 * blocks.len() + 6)?;
    stream.extend([0x78, 0x01]);
    while let Some(block) = blocks.next() {
        let (is_last, length) = (blocks.len() == 0, block.len() as u16);
        stream.push(is_last.into());
        stream.extend([length, !length].map(u16::to_le_bytes).as_flattened());
        stream.extend(block);
    }
    stream.extend(simd_adler32::adler32(&bytes).to_be_bytes());
    Ok(stream)
}

#[cfg(not(feature = "geotiff"))]
fn write(
    _: (usize, usize),
    _: Fill,
    _: Option<&Georeference>,
    _: &mut dyn Write,
) -> io::Result<()> {
    Err(io::Error::other("writing this format needs the feature `geotiff`"))
}
