//! Conversions between cells and arrays of any integer type.
//!
//! Tuples get no more conversions than the one of `i32`. A second would stop `(x as _, y as _)`
//! and `(x.into(), y.into())` from compiling in users' programs.

use std::num::TryFromIntError;

use super::{Cell, Place};

macro_rules! from_arrays {
    ($($integer:ty),+) => {$(
        /// A coordinate that no `i32` holds becomes the nearest that does, which is off every map.
        impl From<[$integer; 2]> for Cell {
            fn from(pair: [$integer; 2]) -> Self {
                let [x, y] = pair.map(|at| (at as i128).clamp(i32::MIN.into(), i32::MAX.into()));
                Self::new(x as i32, y as i32)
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

from_arrays!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
try_into_arrays!(u8, u16, u32, u64, usize);
