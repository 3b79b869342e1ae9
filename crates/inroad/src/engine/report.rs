//! What a planner tells of its work.

use std::fmt;

use crate::model::{Cost, named_enum};

named_enum! {
    /// One of the searches that a [`Planner`](crate::Planner) chooses among. Later versions may
    /// choose differently.
    pub enum Engine("engine") {
        /// A verdict kept from earlier queries on the same world.
        Recall = "recall",
        /// Simpler tasks, in which a few odd cells are plain ground or rock.
        Relaxation = "relaxation",
        /// Bit-parallel levels of effort.
        Wavefront = "wavefront",
        /// Jump point search, where every cell takes the same time.
        Jump = "jump",
        /// A* on a small map, a row of cells at a time.
        Bitboard = "bitboard",
        /// The head start of the next one, for a goal that is near.
        Near = "near",
        /// A* with a ring of buckets and landmarks, for walks over any ground.
        Buckets = "buckets",
        /// A* or Dijkstra's search, with one value a cell.
        Weighted = "weighted",
        /// A* for steps of one time, with a layer for each number of uses.
        Layers = "layers",
        /// Dijkstra's search with a bucket for each tick.
        Dial = "dial",
        /// One A* for each number of uses.
        Rounds = "rounds",
        /// Multi-objective label search, which does not track which cells were changed.
        Labels = "labels",
        /// A flood that opens locks as it finds their keys.
        Keys = "keys",
        /// A travelling salesman's path over the cells to visit.
        Tour = "tour",
        /// Three paths that meet at one cell, for digging with one errand.
        Star = "star",
        /// The cheapest trees that join the places of a route, where effort comes first.
        Tree = "tree",
        /// A search over the passages between rooms, for what can be reached.
        Passages = "passages",
        /// Best-first search over the true state. It answers everything, and cannot be turned off.
        Exact = "exact",
        /// The map as a large body sees it, for the engines of a traveller of one cell.
        Erosion = "erosion",
        /// A* or Dijkstra's search over positions and the ways to face there.
        Modes = "modes",
        /// Best-first search over single actions, under any rules. It cannot be turned off.
        General = "general",
        /// Heuristics, bounds and exact search for networks. It cannot be turned off.
        Steiner = "steiner",
        /// Floods from the starts and from the goal, which find the cells with no way back.
        Floods = "floods",
        /// Breadth-first search over regions and items, for a way to get stuck.
        Regions = "regions",
        /// A maximum flow, for seals. It cannot be turned off.
        Cut = "cut",
    }
}

impl Engine {
    /// Whether some questions have no other engine.
    pub(crate) fn is_required(self) -> bool {
        matches!(self, Self::Exact | Self::General | Self::Steiner | Self::Cut)
    }
}

/// One engine's part in answering a query. It displays as a line for people; the engines and the
/// wording may change from one version to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The engine.
    #[doc(hidden)] // For the project's own tests.
    pub engine: Engine,
    /// Why it was chosen, in words for people.
    pub reason: &'static str,
    /// How many steps it took.
    pub steps: u64,
    /// Whether the engine was needed but could not run: see [`Stop::MissingFeature`](crate::Stop).
    /// The answer may still be proven, if the engine would only have broken a tie.
    pub is_missing: bool,
}

impl Stage {
    /// Adds it to a list in which each reason stands once.
    #[inline]
    pub(crate) fn add_to(self, stages: &mut Vec<Self>) {
        match stages.iter_mut().find(|stage| stage.reason == self.reason) {
            Some(stage) => stage.steps += self.steps,
            None => stages.push(self),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "engine {}: {} ({} steps)", self.engine, self.reason, self.steps)
    }
}

/// Where a long search stands.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The measure of the best answer so far.
    pub cost: Option<Cost>,
    /// No answer measures less.
    pub bound: Cost,
}
