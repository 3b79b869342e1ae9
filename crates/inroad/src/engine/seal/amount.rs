//! The numbers in which flow is counted.

use std::ops::Sub;

use crate::graph::Weight;
use crate::model::Cost;
use crate::platform::Zeroable;

/// An amount of flow. A narrow type saves memory, and the search starts again with a wider one if
/// a sum does not fit.
pub(super) trait Amount:
    Zeroable + Copy + Default + PartialOrd + Sub<Output = Self>
{
    fn from_weight(weight: Weight) -> Option<Self>;

    fn checked_add(self, other: Self) -> Option<Self>;

    fn cost(self) -> Cost;

    #[inline(always)]
    fn is_positive(self) -> bool {
        self > Self::default()
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

macro_rules! whole_amount {
    ($($type:ty),+) => {$(
        impl Amount for $type {
            fn from_weight(weight: Weight) -> Option<Self> {
                weight.as_whole()?.try_into().ok()
            }

            #[inline(always)]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$type>::checked_add(self, other)
            }

            fn cost(self) -> Cost {
                u64::from(self).into()
            }
        }
    )+};
}

whole_amount!(u8, u16, u64);

/// A push empties a node or fills an arc by subtracting a number from itself, which is exact. So
/// rounding changes the last digits of a flow, but never keeps the search from ending.
impl Amount for f64 {
    fn from_weight(weight: Weight) -> Option<Self> {
        Some(weight.as_f64())
    }

    #[inline(always)]
    fn checked_add(self, other: Self) -> Option<Self> {
        Some(self + other)
    }

    fn cost(self) -> Cost {
        self.into()
    }
}
