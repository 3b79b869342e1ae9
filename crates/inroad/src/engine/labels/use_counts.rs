//! How many uses a label has made under each limit.

use crate::collections::Interner;
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::UseLimit;

/// A number for the counts of all limits. With one limit it is that limit's count.
pub(super) type UseCount = u32;

#[derive(Debug)]
pub(super) struct UseCounts<'t> {
    limits: &'t [UseLimit],
    counts: Interner<Vec<u32>>,
}

impl<'t> UseCounts<'t> {
    /// UseCount 0 stands for no uses.
    pub fn new(meter: &mut Meter, limits: &'t [UseLimit]) -> Result<Self, Stop> {
        let mut counts = Interner::default();
        if limits.len() > 1 {
            counts.intern(meter, vec![0; limits.len()], 0)?;
        }
        Ok(Self { limits, counts })
    }

    /// The uses after one more use of a tool, if its limits allow that.
    #[inline]
    pub fn after(
        &mut self,
        meter: &mut Meter,
        uses: UseCount,
        tool: usize,
    ) -> Result<Option<UseCount>, Stop> {
        let draw = |limit: &UseLimit, count: u32| {
            if limit.binds(tool) {
                (count < limit.capacity).then(|| count + 1)
            } else {
                Some(count)
            }
        };
        match self.limits {
            [] => Ok(Some(uses)),
            [limit] => Ok(draw(limit, uses)),
            limits => {
                let drawn =
                    limits.iter().zip(&self.counts[uses]).map(|(limit, &count)| draw(limit, count));
                let Some(counts) = drawn.collect() else { return Ok(None) };
                Ok(Some(self.counts.intern(meter, counts, 4 * limits.len())?.0))
            }
        }
    }

    /// Whether `a` has drawn no more than `b` from every limit.
    #[inline]
    pub fn at_most(&self, a: UseCount, b: UseCount) -> bool {
        if self.limits.len() <= 1 {
            return a <= b;
        }
        self.counts[a].iter().zip(&self.counts[b]).all(|(a, b)| a <= b)
    }
}
