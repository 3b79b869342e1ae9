//! All of a GeoTIFF that comes before its values. The encoder seeks, and the file may be a pipe, so
//! this part is made in memory.

use std::io::{self, Cursor};

use tiff::TiffResult;
use tiff::encoder::{TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard};
use tiff::tags::{CompressionMethod, PhotometricInterpretation, SampleFormat, Tag};

use super::Georeference;

pub(super) const NO_DATA: f64 = -9999.0;

/// How the values follow the header.
pub(super) struct Layout {
    pub width: usize,
    pub height: usize,
    pub strip_rows: usize,
    /// The bytes of each strip.
    pub lengths: Vec<u64>,
}

pub(super) fn header(layout: &Layout, place: Option<&Georeference>) -> io::Result<Vec<u8>> {
    let is_small = layout.lengths.iter().sum::<u64>() < 4_000_000_000;
    let encode = if is_small { encode::<TiffKindStandard> } else { encode::<TiffKindBig> };
    // It holds the offsets of the strips that follow it, so a first run finds its length.
    let header =
        encode(layout, place, 0).and_then(|first| encode(layout, place, first.len() as u64));
    header.map_err(io::Error::other)
}

fn encode<K: TiffKind>(
    layout: &Layout,
    place: Option<&Georeference>,
    mut offset: u64,
) -> TiffResult<Vec<u8>> {
    let &Layout { width, height, strip_rows, .. } = layout;
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    for &length in &layout.lengths {
        offsets.push(K::convert_offset(offset)?);
        lengths.push(K::convert_offset(length)?);
        offset += length;
    }
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::<_, K>::new_generic(&mut bytes)?;
    let mut tags = encoder.image_directory()?;
    tags.write_tag(Tag::ImageWidth, width as u32)?;
    tags.write_tag(Tag::ImageLength, height as u32)?;
    tags.write_tag(Tag::BitsPerSample, 64_u16)?;
    tags.write_tag(Tag::SampleFormat, SampleFormat::IEEEFP.to_u16())?;
    tags.write_tag(Tag::SamplesPerPixel, 1_u16)?;
    tags.write_tag(Tag::Compression, CompressionMethod::Deflate)?;
    tags.write_tag(Tag::PhotometricInterpretation, PhotometricInterpretation::BlackIsZero)?;
    tags.write_tag(Tag::RowsPerStrip, strip_rows as u32)?;
    tags.write_tag(Tag::StripOffsets, K::convert_slice(&offsets))?;
    tags.write_tag(Tag::StripByteCounts, K::convert_slice(&lengths))?;
    tags.write_tag(Tag::GdalNodata, NO_DATA.to_string().as_str())?;
    if let Some(place) = place {
        let (keys, [a, b, _, d, e, _]) = (&place.keys, place.transform());
        let shift = if keys.is_by_centres() { 0.5 } else { 0.0 };
        let (x, y) = place.point(shift, shift);
        if place.is_north_up() {
            tags.write_tag(Tag::ModelPixelScaleTag, &[a, -e, 0.0][..])?;
            tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
        } else {
            let matrix = [[a, b, 0.0, x], [d, e, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
        }
        if !keys.directory.is_empty() {
            tags.write_tag(Tag::GeoKeyDirectoryTag, &keys.directory[..])?;
        }
        if !keys.numbers.is_empty() {
            tags.write_tag(Tag::GeoDoubleParamsTag, &keys.numbers[..])?;
        }
        if !keys.text.is_empty() {
            // Keys count bytes into this text, which must be ASCII.
            let ascii = |byte: u8| if (1..128).contains(&byte) { byte.into() } else { '?' };
            let text: String = keys.text.bytes().map(ascii).collect();
            tags.write_tag(Tag::GeoAsciiParamsTag, text.as_str())?;
        }
    }
    tags.finish()?;
    Ok(bytes.into_inner())
}
