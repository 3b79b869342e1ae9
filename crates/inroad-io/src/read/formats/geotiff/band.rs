//! One band of an image, decoded a strip or a tile at a time.

use tiff::decoder::{ChunkType, Decoder, Limits};
use tiff::tags::{CompressionMethod, PhotometricInterpretation, Tag, Type};

use super::view::View;
use crate::{Error, memory, meter};

/// The formats of samples.
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;

pub(super) type Tiff<'a> = Decoder<View<'a>>;

pub(super) fn open(bytes: &[u8]) -> Result<Tiff<'_>, Error> {
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = bytes.len();
    Ok(Decoder::new(View::new(bytes))?.with_limits(limits))
}

/// Reads the sample at a position in a row of bytes.
type SampleReader = fn(&[u8], usize) -> f64;

/// The current image of a file, once its header has been found to fit the file.
pub(super) struct Image<'a> {
    pub width: usize,
    pub height: usize,
    pub bands: usize,
    pub bits: u16,
    pub is_unsigned: bool,
    pub colors: Option<PhotometricInterpretation>,
    sample: SampleReader,
    /// Whether each band has strips or tiles of its own.
    is_planar: bool,
    compression: CompressionMethod,
    /// The bytes of each strip or tile. GDAL leaves out one that has no data.
    chunks: Vec<&'a [u8]>,
}

impl<'a> Image<'a> {
    pub fn new(tiff: &mut Tiff, bytes: &'a [u8], position: usize) -> Result<Self, Error> {
        let (width, height) = tiff.dimensions()?;
        let (width, height) = (width as usize, height as usize);
        memory::area(width, height)?;
        let mut first = |tag| {
            let values = tiff.find_tag_unsigned_vec::<u16>(tag)?;
            Ok::<_, Error>(values.and_then(|values| values.first().copied()).unwrap_or(1))
        };
        let (bands, bits) = (usize::from(first(Tag::SamplesPerPixel)?), first(Tag::BitsPerSample)?);
        let format = first(Tag::SampleFormat)?;
        let (sample, is_unsigned) = (sample_reader(format, bits)?, format == UNSIGNED);
        let is_planar = first(Tag::PlanarConfiguration)? == 2;
        let truth = tiff.inner().images.get(position).copied();
        let (compression, colors) =
            truth.ok_or_else(|| Error::new("the TIFF file is cut short"))?;

        let is_tiled = tiff.get_chunk_type() == ChunkType::Tile;
        let (offsets, lengths) = match is_tiled {
            true => (Tag::TileOffsets, Tag::TileByteCounts),
            false => (Tag::StripOffsets, Tag::StripByteCounts),
        };
        let chunk = |(offset, length): (u64, u64)| {
            let part =
                || bytes.get(usize::try_from(offset).ok()?..)?.get(..length.try_into().ok()?);
            part()
                .ok_or_else(|| Error::new("the TIFF file is cut short: its header gives more data"))
        };
        let places = tiff.get_tag_u64_vec(offsets)?.into_iter().zip(tiff.get_tag_u64_vec(lengths)?);
        let chunks = places.map(chunk).collect::<Result<Vec<_>, _>>()?;

        let (across, down) = tiff.chunk_dimensions();
        let rows =
            if is_tiled { (height as u64).next_multiple_of(down.into()) } else { height as u64 };
        let cells = rows as f64 * (width as u64).next_multiple_of(across.into()) as f64;
        let is_sparse = chunks.iter().any(|chunk| chunk.is_empty());
        let ratio = greatest_ratio(compression)?.max(if is_sparse { 32768.0 } else { 1.0 });
        if cells * bands as f64 * f64::from(bits) / 8.0 > ratio * bytes.len() as f64 {
            let (claim, length) = (format!("{width}x{height} cells of {bits} bits"), bytes.len());
            return Err(Error::new(format!(
                "the header gives {claim}, which {length} bytes cannot hold"
            )));
        }

        Ok(Self {
            width,
            height,
            bands,
            bits,
            is_unsigned,
            colors,
            sample,
            is_planar,
            compression,
            chunks,
        })
    }

    /// The values of a band in reading order, with `absent` for the strips or tiles left out.
    pub fn read<T: Copy + Default>(
        &self,
        tiff: &mut Tiff<'a>,
        band: usize,
        absent: f64,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<T>, Error> {
        let (across, down) = tiff.chunk_dimensions();
        let (across, down) = (across as usize, down as usize);
        let (mut index, stride, first) = match self.is_planar {
            true => (self.chunks.len() / self.bands * band, 1, 0),
            false => (0, self.bands, band),
        };
        let mut values = memory::filled(T::default(), self.width * self.height)?;
        let mut bytes = Vec::new();
        for rows in values.chunks_mut(self.width * down.min(self.height)) {
            for left in (0..self.width).step_by(across) {
                let row_length = self.decode(tiff, index, &mut bytes)?;
                for (y, row) in rows.chunks_mut(self.width).enumerate() {
                    let cells = &mut row[left..][..across.min(self.width - left)];
                    meter::advance(cells.len())?;
                    let Some(row_length) = row_length else {
                        cells.fill(convert(absent));
                        continue;
                    };
                    for (x, cell) in cells.iter_mut().enumerate() {
                        *cell =
                            convert((self.sample)(&bytes[y * row_length..], x * stride + first));
                    }
                }
                index += 1;
            }
        }
        Ok(values)
    }

    /// Fills `bytes` with a strip or tile in the processor's order, and gives the length of one of
    /// its rows. `None` if the file leaves it out.
    fn decode(
        &self,
        tiff: &mut Tiff<'a>,
        index: usize,
        bytes: &mut Vec<u8>,
    ) -> Result<Option<usize>, Error> {
        let Some(&chunk) = self.chunks.get(index).filter(|it| !it.is_empty()) else {
            return Ok(None);
        };
        let layout = tiff.image_chunk_buffer_layout(index as u32)?;
        if bytes.len() < layout.len {
            *bytes = memory::filled(0, layout.len)?;
        }
        tiff.inner().inflate(self.compression, chunk).map_err(tiff::TiffError::from)?;
        tiff.read_chunk_bytes(index as u32, &mut bytes[..layout.len])?;
        tiff.inner().stop_inflating();
        Ok(Some(layout.row_stride.map_or(0, usize::from)))
    }
}

/// The most bytes that one compressed byte can stand for.
fn greatest_ratio(compression: CompressionMethod) -> Result<f64, Error> {
    let name = match compression {
        CompressionMethod::None => return Ok(1.0),
        CompressionMethod::PackBits => return Ok(64.0),
        CompressionMethod::Deflate | CompressionMethod::OldDeflate => return Ok(1032.0),
        CompressionMethod::LZW => return Ok(4096.0),
        CompressionMethod::ZSTD => return Ok(32768.0),
        CompressionMethod::Unknown(34887) => "LERC".into(),
        CompressionMethod::Unknown(34925) => "LZMA".into(),
        other => format!("{other:?}"),
    };
    Err(Error::new(format!("the TIFF file has the compression {name}, which cannot be read"))
        .with_hint("convert it: gdal_translate -co COMPRESS=DEFLATE in.tif out.tif"))
}

fn sample_reader(format: u16, bits: u16) -> Result<SampleReader, Error> {
    fn packed<const BITS: usize>(row: &[u8], at: usize) -> f64 {
        (row[at * BITS / 8] << (at * BITS % 8) >> (8 - BITS)).into()
    }
    macro_rules! whole_bytes {
        ($type:ty) => {
            |row, at| <$type>::from_ne_bytes(row.as_chunks().0[at]) as f64
        };
    }
    Ok(match (format, bits) {
        (UNSIGNED, 1) => packed::<1>,
        (UNSIGNED, 2) => packed::<2>,
        (UNSIGNED, 4) => packed::<4>,
        (UNSIGNED, 8) => whole_bytes!(u8),
        (UNSIGNED, 16) => whole_bytes!(u16),
        (UNSIGNED, 32) => whole_bytes!(u32),
        (UNSIGNED, 64) => whole_bytes!(u64),
        (SIGNED, 8) => whole_bytes!(i8),
        (SIGNED, 16) => whole_bytes!(i16),
        (SIGNED, 32) => whole_bytes!(i32),
        (SIGNED, 64) => whole_bytes!(i64),
        (FLOAT, 16) => |row, at| half::f16::from_ne_bytes(row.as_chunks().0[at]).into(),
        (FLOAT, 32) => whole_bytes!(f32),
        (FLOAT, 64) => |row, at| f64::from_ne_bytes(row.as_chunks().0[at]),
        _ => {
            let what = if matches!(format, 5 | 6) { "complex numbers" } else { "numbers" };
            let message =
                format!("the TIFF file holds {what} of {bits} bits, which cannot be read");
            return Err(Error::new(message)
                .with_hint("convert it: gdal_translate -ot Float64 in.tif out.tif"));
        }
    })
}

impl From<tiff::TiffError> for Error {
    fn from(cause: tiff::TiffError) -> Self {
        Self::new(format!("this TIFF file is damaged, or of a kind that cannot be read: {cause}"))
    }
}

/// The text of a tag, in which a byte that is not ASCII stays one byte.
pub(super) fn text(tiff: &mut Tiff, tag: Tag) -> Result<String, Error> {
    const LONGEST: u64 = 1 << 26;
    let mut tags = tiff.image_ifd();
    let entry = tags.find_entry(tag).filter(|it| it.field_type() == Type::ASCII && it.count() > 0);
    let Some(entry) = entry else { return Ok(String::new()) };
    let mut bytes = memory::filled(0, entry.count().min(LONGEST) as usize)?;
    tags.find_tag_bytes(tag, &mut bytes, 0)?;
    let letter = |byte: u8| if byte.is_ascii() { byte.into() } else { '?' };
    Ok(bytes.into_iter().take_while(|&byte| byte != 0).map(letter).collect())
}
