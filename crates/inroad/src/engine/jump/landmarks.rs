//! Lower bounds from the distances of every corner to a few far ones.
//!
//! **Why they are bounds.** No two cells are nearer to each other than their distances to a third
//! differ. The distances are true ones, since a shortest walk can be cut at corners into pieces that
//! are as short as on an empty map; they only count each step a little short, to fit in 32 bits.
//! They remain bounds while more cells are blocked.

use super::bitmap::Bitmap;
use super::gait::{DIAGONAL, Gait, STRAIGHT};
use super::graph::Graph;
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

pub(super) const MOST: usize = 16;
/// What a straight and a diagonal step count as, and the length of one such unit.
pub(super) const STEPS: (u64, u64) = (169, 239);
const UNIT: u64 = STRAIGHT / STEPS.0;
const _: () = assert!(STEPS.1 * UNIT <= DIAGONAL);
/// Stands for every greater distance too, which can only lessen a difference.
pub(super) const INFINITE: i32 = i32::MAX / 2;

/// From one cell to each landmark.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances(pub [i32; MOST]);

impl Distances {
    pub const UNKNOWN: Self = Self([INFINITE; MOST]);
}

#[inline(always)]
pub(super) fn distance(gait: Gait, a: Cell, b: Cell) -> i32 {
    let (diagonals, straights) = gait.steps_between(a, b);
    (u64::from(straights) * STEPS.0 + u64::from(diagonals) * STEPS.1).min(INFINITE as u64) as i32
}

#[derive(Debug, Default)]
pub(super) struct Landmarks {
    /// How many have all their distances. The next may have some.
    pub placed: usize,
    /// By node.
    pub distances: Vec<Distances>,
}

impl Landmarks {
    /// The bounds on the way to an open cell, if there are any.
    #[inline(always)]
    pub fn toward(
        &self,
        meter: &mut Meter,
        bitmap: &Bitmap,
        graph: &mut Graph,
        cell: Cell,
    ) -> Result<Option<Bounds<'_>>, Stop> {
        if self.placed == 0 {
            return Ok(None);
        }
        let mut goal = Distances::UNKNOWN;
        if let Some(node) = graph.find(bitmap, cell) {
            goal = self.distances[node as usize];
        } else {
            bitmap.nearest_corners(cell, |corner| {
                let beyond = &self.distances[graph.number(meter, bitmap, corner)? as usize];
                let between = distance(bitmap.1, cell, corner);
                goal.0 = std::array::from_fn(|mark| goal.0[mark].min(between + beyond.0[mark]));
                Ok(())
            })?;
        }
        let placed = std::array::from_fn(|mark| -i32::from(mark < self.placed));
        Ok(Some(Bounds { distances: &self.distances, goal, placed, gait: bitmap.1 }))
    }
}

/// What the landmarks say of the way to one goal.
pub(super) struct Bounds<'l> {
    distances: &'l [Distances],
    goal: Distances,
    /// All bits for each landmark that counts.
    placed: [i32; MOST],
    gait: Gait,
}

impl Bounds<'_> {
    /// No walk from a node to the goal is shorter.
    #[inline(always)]
    pub fn at(&self, node: usize) -> u64 {
        let (own, mut most) = (&self.distances[node], 0);
        for mark in 0..MOST {
            most = most.max((own.0[mark] - self.goal.0[mark]).abs() & self.placed[mark]);
        }
        match self.gait {
            Gait::Octile => most as u64 * UNIT,
            // Ties must stay exact.
            Gait::Four => most as u64 / STEPS.0 * STRAIGHT,
        }
    }
}
