//! Conversions between cells and pairs of any integer type.

use std::num::TryFromIntError;

use super::{Cell, Place};

#[inline]
fn saturate(coordinate: i128) -> i32 {
    coordinate.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

macro_rules! from_pairs {
    ($($integer:ty),+) => {$(
        /// A coordinate that no `i32` holds becomes the nearest that does, which is off every map.
        impl From<($integer, $integer)> for Cell {
            #[inline]
            fn from((x, y): ($integer, $integer)) -> Self {
                Self::new(saturate(x as i128), saturate(y as i128))
            }
        }

        impl From<[$integer; 2]> for Cell {
            #[inline]
            fn from([x, y]: [$integer; 2]) -> Self {
                Self::from((x, y))
            }
        }

        impl From<($integer, $integer)> for Place {
            fn from(pair: ($integer, $integer)) -> Self {
                Self::Cell(pair.into())
            }
        }

        impl From<[$integer; 2]> for Place {
            fn from(pair: [$integer; 2]) -> Self {
                Self::Cell(pair.into())
            }
        }
    )+};
}

macro_rules! try_into_arrays {
    ($($integer:ty),+) => {$(
        /// It fails if a coordinate does not fit, as -1 on the ring `outside` does not.
        impl TryFrom<Cell> for [$integer; 2] {
            type Error = TryFromIntError;

            fn try_from(cell: Cell) -> Result<Self, TryFromIntError> {
                Ok([cell.x.try_into()?, cell.y.try_into()?])
            }
        }
    )+};
}

from_pairs!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
try_into_arrays!(u8, u16, u32, u64, usize);
