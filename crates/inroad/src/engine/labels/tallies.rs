//! How much of each pool of uses a label has drawn.

use crate::Stop;
use crate::search::{Meter, Pool};
use crate::store::Interner;

/// A number for the counts of all pools. With one pool it is that pool's count.
pub(super) type Tally = u32;

#[derive(Debug)]
pub(super) struct Tallies<'t> {
    pools: &'t [Pool],
    counts: Interner<Vec<u32>>,
}

impl<'t> Tallies<'t> {
    /// Tally 0 stands for no uses.
    pub fn new(meter: &mut Meter, pools: &'t [Pool]) -> Result<Self, Stop> {
        let mut counts = Interner::default();
        if pools.len() > 1 {
            counts.intern(meter, vec![0; pools.len()], 0)?;
        }
        Ok(Self { pools, counts })
    }

    /// The tally after one more use of a tool, if its pools allow that.
    #[inline]
    pub fn after(
        &mut self,
        meter: &mut Meter,
        tally: Tally,
        tool: usize,
    ) -> Result<Option<Tally>, Stop> {
        let draw = |pool: &Pool, count: u32| {
            if pool.tools >> tool & 1 == 1 {
                (count < pool.capacity).then(|| count + 1)
            } else {
                Some(count)
            }
        };
        match self.pools {
            [] => Ok(Some(tally)),
            [pool] => Ok(draw(pool, tally)),
            pools => {
                let drawn =
                    pools.iter().zip(&self.counts[tally]).map(|(pool, &count)| draw(pool, count));
                let Some(counts) = drawn.collect() else { return Ok(None) };
                Ok(Some(self.counts.intern(meter, counts, 4 * pools.len())?.0))
            }
        }
    }

    /// Whether `a` has drawn no more than `b` from every pool.
    #[inline]
    pub fn at_most(&self, a: Tally, b: Tally) -> bool {
        if self.pools.len() <= 1 {
            return a <= b;
        }
        self.counts[a].iter().zip(&self.counts[b]).all(|(a, b)| a <= b)
    }
}
