//! Which of the original nodes a node or an edge stands for, after any number of reductions.

use super::graph::NodeId;
use crate::model::Stop;
use crate::runtime::Meter;

/// A set of original nodes: none by default, or one, or two other trails together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Trail(u32);

impl Trail {
    pub fn of(original: NodeId) -> Self {
        Self(original + 1)
    }
}

#[derive(Debug)]
pub(super) struct Trails {
    originals: usize,
    pairs: Vec<[Trail; 2]>,
}

impl Trails {
    pub fn new(originals: usize) -> Self {
        Self { originals, pairs: Vec::new() }
    }

    /// Adds `more` to `trail`.
    pub fn extend(
        &mut self,
        trail: &mut Trail,
        more: Trail,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if trail.0 == 0 || more.0 == 0 {
            trail.0 += more.0;
            return Ok(());
        }
        meter.push(&mut self.pairs, [*trail, more])?;
        trail.0 = u32::try_from(self.originals + self.pairs.len()).map_err(|_| Stop::Memory)?;
        Ok(())
    }

    /// The original nodes of some trails.
    pub fn unfold(&self, mut trails: Vec<Trail>, meter: &mut Meter) -> Result<Vec<NodeId>, Stop> {
        let mut nodes = Vec::new();
        while let Some(Trail(trail)) = trails.pop() {
            match (trail as usize).checked_sub(self.originals + 1) {
                Some(pair) => {
                    meter.reserve(&mut trails, 2)?;
                    trails.extend(self.pairs[pair]);
                }
                None if trail > 0 => meter.push(&mut nodes, trail - 1)?,
                None => {}
            }
        }
        Ok(nodes)
    }
}
