//! A NumPy array.

use npyz::{Deserialize, NpyHeader, Order, TypeRead, half::f16};

use super::number;
use crate::map::Grid;
use crate::options::Options;
use crate::{Error, memory};

pub(super) fn parse<'a>(bytes: &'a [u8], options: &Options) -> Result<Grid<'a>, Error> {
    let (header, data) = split(bytes).ok_or_else(|| {
        Error::new("this is not a NumPy array of numbers, or its header is cut short")
    })?;
    // A third dimension of length 1 is a raster's only band.
    let (&[rows, columns] | &[1, rows, columns] | &[rows, columns, 1]) = header.shape() else {
        let shape = header.shape();
        return Err(Error::new(format!("the array has the shape {shape:?}, not rows and columns")));
    };
    let [height, width] = [rows, columns].map(|it| usize::try_from(it).unwrap_or(usize::MAX));
    let (dtype, is_by_columns) = (header.dtype(), header.order() == Order::Fortran);
    let (area, size) = (memory::area(width, height)?, dtype.num_bytes().unwrap_or(0));
    let bytes_of =
        move |at| &data[size * if is_by_columns { at % width * height + at / width } else { at }..];
    macro_rules! first_that_fits {
        ($($type:ty),+) => { None$(.or_else(|| <$type>::reader(&dtype).ok().map(|reader| {
            let number = move |at| reader.read_one(bytes_of(at)).map_or(f64::NAN, |it| it as f64);
            Grid::of_numbers(width, height, number)
        })))+ };
    }
    let mut grid = if let Ok(reader) = f16::reader(&dtype) {
        Grid::of_numbers(width, height, move |at| {
            reader.read_one(bytes_of(at)).map_or(f64::NAN, f64::from)
        })
    } else if bool::reader(&dtype).is_ok() {
        Grid::of_numbers(width, height, move |at| bytes_of(at)[0].min(1).into()).into_mask()
    } else {
        first_that_fits!(f64, f32, i64, i32, i16, i8, u64, u32, u16, u8).ok_or_else(|| {
            Error::new(format!("the array holds {}, which are not real numbers", dtype.descr()))
                .with_hint("save array.astype(float)")
        })?
    };
    if area.checked_mul(size) != Some(data.len()) {
        let (found, wanted) = (data.len(), format!("{width}x{height} values of {size} bytes"));
        return Err(Error::new(format!("the header gives {wanted}, and there are {found} bytes")));
    }
    grid.no_data.extend(number::no_data(options)?);
    Ok(grid)
}

/// The header and the data. `npyz` trusts a header's length, nesting and sizes, so they are bounded.
fn split(bytes: &[u8]) -> Option<(NpyHeader, &[u8])> {
    let (start, length) = match *bytes.get(6..12)? {
        [1, _, a, b, ..] => (10, u16::from_le_bytes([a, b])),
        [_, _, a, b, 0, 0] => (12, u16::from_le_bytes([a, b])),
        _ => return None,
    };
    let (header, data) = bytes.split_at_checked(start + usize::from(length))?;
    let count = |among: &[u8]| header[start..].iter().filter(|byte| among.contains(byte)).count();
    (count(b"([{") <= 2 && count(b"0123456789") <= 19 && count(b"x+") == 0).then_some(())?;
    // Python 2 wrote an `L` after each length.
    let dictionary = header[start..].iter().map(|&byte| if byte == b'L' { b' ' } else { byte });
    let header: Vec<_> = header[..start].iter().copied().chain(dictionary).collect();
    Some((NpyHeader::from_reader(&header[..]).ok()?, data))
}
