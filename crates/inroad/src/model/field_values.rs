//! How a field stores its values.

use super::Cost;
use crate::platform::{OutOfMemory, with_capacity};

/// The values of a field in reading order, as the engine left them. The greatest of each type means none.
#[derive(Debug, Clone)]
pub(crate) enum Values {
    Small(Vec<u32>),
    Whole(Vec<u64>),
    Real(Vec<f64>),
}

impl Values {
    /// Whole numbers if all are, and otherwise reals.
    pub fn of(
        costs: impl ExactSizeIterator<Item = Option<Cost>> + Clone,
    ) -> Result<Self, OutOfMemory> {
        if costs.clone().flatten().all(|cost| cost.as_whole().is_some()) {
            let mut values = with_capacity(costs.len())?;
            values.extend(costs.map(|cost| cost.and_then(Cost::as_whole).unwrap_or(u64::MAX)));
            return Ok(Self::Whole(values));
        }
        let mut values = with_capacity(costs.len())?;
        values.extend(costs.map(|cost| cost.map_or(f64::INFINITY, Cost::as_f64)));
        Ok(Self::Real(values))
    }

    /// Sets a value, which must be whole unless all are real.
    #[inline]
    pub fn set(&mut self, index: usize, value: Option<Cost>) -> Result<(), OutOfMemory> {
        let whole = value.and_then(Cost::as_whole);
        match self {
            Self::Small(values) if whole >= Some(u32::MAX.into()) => {
                let mut wide = with_capacity(values.len())?;
                wide.extend(
                    values.iter().map(|&old| if old == u32::MAX { u64::MAX } else { old.into() }),
                );
                *self = Self::Whole(wide);
                return self.set(index, value);
            }
            Self::Small(values) => values[index] = whole.map_or(u32::MAX, |whole| whole as u32),
            Self::Whole(values) => values[index] = whole.unwrap_or(u64::MAX),
            Self::Real(values) => values[index] = value.map_or(f64::INFINITY, Cost::as_f64),
        }
        Ok(())
    }

    /// Leaves a cell without a value.
    #[inline]
    pub fn remove(&mut self, index: usize) {
        match self {
            Self::Small(values) => values[index] = u32::MAX,
            Self::Whole(values) => values[index] = u64::MAX,
            Self::Real(values) => values[index] = f64::INFINITY,
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Cost> {
        match self {
            Self::Small(values) => {
                let value = values.get(index).filter(|&&value| value != u32::MAX)?;
                Some(u64::from(*value).into())
            }
            Self::Whole(values) => {
                values.get(index).filter(|&&value| value != u64::MAX).map(|&value| value.into())
            }
            Self::Real(values) => {
                values.get(index).filter(|value| value.is_finite()).map(|&value| value.into())
            }
        }
    }
}
