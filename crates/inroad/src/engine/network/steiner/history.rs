//! Which of the original nodes a node or an edge stands for, after any number of reductions.

use crate::model::Stop;
use crate::runtime::Meter;

/// A set of original nodes: none by default, or one, or the union of two such sets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Ancestors(u32);

impl Ancestors {
    pub fn of(original: u32) -> Self {
        Self(original + 1)
    }
}

/// The unions that reductions have made. They are numbered after the original nodes.
#[derive(Debug)]
pub(super) struct History {
    originals: usize,
    pairs: Vec<[Ancestors; 2]>,
}

impl History {
    pub fn new(originals: usize) -> Self {
        Self { originals, pairs: Vec::new() }
    }

    /// Adds `more` to `set`.
    pub fn extend(
        &mut self,
        set: &mut Ancestors,
        more: Ancestors,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if set.0 == 0 || more.0 == 0 {
            set.0 += more.0;
            return Ok(());
        }
        meter.push(&mut self.pairs, [*set, more])?;
        set.0 = u32::try_from(self.originals + self.pairs.len()).map_err(|_| Stop::Memory)?;
        Ok(())
    }

    /// The original nodes in some sets.
    pub fn unfold(&self, mut sets: Vec<Ancestors>, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let mut nodes = Vec::new();
        while let Some(Ancestors(set)) = sets.pop() {
            match (set as usize).checked_sub(self.originals + 1) {
                Some(pair) => {
                    meter.reserve(&mut sets, 2)?;
                    sets.extend(self.pairs[pair]);
                }
                None if set > 0 => meter.push(&mut nodes, set - 1)?,
                None => {}
            }
        }
        Ok(nodes)
    }
}
