//! A NumPy array: a header that is a Python dictionary, then the numbers.

use super::number;
use crate::error::excerpt;
use crate::map::Grid;
use crate::options::Options;
use crate::{Error, memory};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) fn parse<'a>(bytes: &'a [u8], options: &Options) -> Result<Grid<'a>, Error> {
    let (header, data) = split(bytes)
        .ok_or_else(|| Error::new("this is not a NumPy array, or its header is cut short"))?;
    let field = |key: &str| {
        let after = header.split_once(key).and_then(|(_, after)| after.split_once(':'));
        after
            .map(|(_, value)| value.trim_start())
            .ok_or_else(|| Error::new(format!("the header lacks `{key}`")))
    };
    let (height, width) = shape(field("shape")?)?;
    let by_columns = field("fortran_order")?.starts_with("True");
    let element = Element::parse(field("descr")?)?;

    let needed = memory::area(width, height)?.saturating_mul(element.size);
    if data.len() != needed {
        let message = format!(
            "the header gives {width}x{height} values in {needed} bytes, and there are {}",
            data.len()
        );
        return Err(Error::new(message));
    }
    let mut grid = Grid::of_numbers(width, height, move |index| {
        let index = if by_columns { index % width * height + index / width } else { index };
        element.value(&data[index * element.size..])
    });
    grid.no_data.extend(number::no_data(options)?);
    Ok(grid)
}

fn split(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u16::from_le_bytes([a, b]).into(), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// Rows and columns. A third dimension of length 1, as a raster's only band, is dropped.
fn shape(value: &str) -> Result<(usize, usize), Error> {
    let inside = value.strip_prefix('(').and_then(|it| it.split(')').next()).unwrap_or_default();
    let lengths =
        inside.split(',').map(|it| it.trim().trim_end_matches('L')).filter(|it| !it.is_empty());
    match lengths.take(4).map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref() {
        Ok(&[rows, columns] | &[1, rows, columns] | &[rows, columns, 1]) => Ok((rows, columns)),
        _ => Err(Error::new(format!(
            "the array has the shape ({}), and a map needs rows and columns",
            excerpt(inside)
        ))),
    }
}

#[derive(Clone, Copy)]
struct Element {
    kind: u8,
    size: usize,
    is_big_endian: bool,
}

impl Element {
    fn parse(value: &str) -> Result<Self, Error> {
        let name = value.strip_prefix(['\'', '"']).and_then(|it| it.split(['\'', '"']).next());
        match name.map(str::as_bytes) {
            Some(&[order, kind @ (b'b' | b'u' | b'i'), size @ (b'1' | b'2' | b'4' | b'8')])
            | Some(&[order, kind @ b'f', size @ (b'2' | b'4' | b'8')]) => {
                Ok(Self { kind, size: (size - b'0').into(), is_big_endian: order == b'>' })
            }
            _ => Err(Error::new(format!(
                "the array holds {:?}, which are not real numbers",
                name.map_or("records", excerpt)
            ))
            .with_hint("save array.astype(float)")),
        }
    }

    /// The number at the front of `bytes`.
    #[inline]
    fn value(self, bytes: &[u8]) -> f64 {
        let unused = 64 - 8 * self.size as u32;
        let word = bytes
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|at| bytes.get(at).map_or(0, |&it| it)));
        let high = if self.is_big_endian {
            u64::from_be_bytes(word)
        } else {
            u64::from_le_bytes(word) << unused
        };
        match (self.kind, self.size) {
            (b'f', 8) => f64::from_bits(high),
            (b'f', 4) => f32::from_bits((high >> unused) as u32).into(),
            (b'f', _) => half((high >> unused) as u16),
            (b'i', _) => (high as i64 >> unused) as f64,
            _ => (high >> unused) as f64,
        }
    }
}

fn half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 0x1f), f64::from(bits & 0x3ff));
    let size = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
