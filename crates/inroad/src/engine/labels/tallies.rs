//! How much of each pool of uses a label has drawn.

use crate::collections::Interner;
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::UseLimit;

/// A number for the counts of all pools. With one pool it is that pool's count.
pub(super) type Tally = u32;

#[derive(Debug)]
pub(super) struct Tallies<'t> {
    limits: &'t [UseLimit],
    counts: Interner<Vec<u32>>,
}

impl<'t> Tallies<'t> {
    /// Tally 0 stands for no uses.
    pub fn new(meter: &mut Meter, limits: &'t [UseLimit]) -> Result<Self, Stop> {
        let mut counts = Interner::default();
        if limits.len() > 1 {
            counts.intern(meter, vec![0; limits.len()], 0)?;
        }
        Ok(Self { limits, counts })
    }

    /// The tally after one more use of a tool, if its pools allow that.
    #[inline]
    pub fn after(
        &mut self,
        meter: &mut Meter,
        tally: Tally,
        tool: usize,
    ) -> Result<Option<Tally>, Stop> {
        let draw = |limit: &UseLimit, count: u32| {
            if limit.tools >> tool & 1 == 1 {
                (count < limit.capacity).then(|| count + 1)
            } else {
                Some(count)
            }
        };
        match self.limits {
            [] => Ok(Some(tally)),
            [limit] => Ok(draw(limit, tally)),
            limits => {
                let drawn = limits
                    .iter()
                    .zip(&self.counts[tally])
                    .map(|(limit, &count)| draw(limit, count));
                let Some(counts) = drawn.collect() else { return Ok(None) };
                Ok(Some(self.counts.intern(meter, counts, 4 * limits.len())?.0))
            }
        }
    }

    /// Whether `a` has drawn no more than `b` from every pool.
    #[inline]
    pub fn at_most(&self, a: Tally, b: Tally) -> bool {
        if self.limits.len() <= 1 {
            return a <= b;
        }
        self.counts[a].iter().zip(&self.counts[b]).all(|(a, b)| a <= b)
    }
}
