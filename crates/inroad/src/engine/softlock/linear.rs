//! Soft-locks where all that matters is the cell stood on.
//!
//! **It takes** one-way and fragile cells, links, and tools that never run out and make unhindered
//! ground.
//!
//! **Method.** One flood finds the cells that lead to the goal, and another those that the starts
//! reach before it. The traps are in the second and not in the first, and a breadth-first search
//! finds the nearest.
//!
//! **Cost.** Linear time, and a few bits a cell; the witness takes twelve bytes for each that it
//! sees.
//!
//! **Why it is exact.** Every blocked cell that can be cleared is [as good as
//! open](super::openers), so whether a step can be taken never depends on the past.

use super::floods::Floods;
use super::openers::{Openers, Shared};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Fate, MoveKinds};
use crate::task::{Features, Inventory, Navigator, Task, Verdict, features};

pub(super) const SUPPORTS: Features = features! {
    Softlock, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds, VariedTimes, NotPlain, Fragile, OneWay,
    Links, OneWayLinks, Tools, SeveralTools, WideTools, ToolTimes, VariedEfforts, SeveralStarts,
    SeveralGoals, LeastEffort, LeastTime, CellSize, MeanTimes,
};

#[derive(Debug, Default)]
pub(crate) struct Linear;

impl Strategy for Linear {
    fn profile(&self) -> Profile {
        let reason = "whether the goal can be reached depends on the cell alone";
        Profile {
            engine: Engine::Floods,
            reason,
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: SUPPORTS.and(Features::OVERLAND),
        }
    }

    fn softlock(&mut self, context: &mut Context, task: &Task, verdict: &mut Verdict) -> Attempt {
        let (meter, grid, goal) = (&mut context.meter, &task.grid, &task.targets[0]);
        let openers = Openers::new(task, Shared::Tracked);
        // The floods take a ring with gaps, but no ids that are wider than a byte.
        if !grid.view.fits_bytes(false) || !openers.open_all() {
            return Ok(Outcome::Declined);
        }
        let floods = Floods::new(meter, context.level, grid, goal)?;
        let hopeful = floods.flood(meter, goal.cells(), true)?;
        let is_trap = |cell| !hopeful.contains(floods.bit(cell));
        let bad_starts = task.sources.iter().filter(|&&start| is_trap(start)).count();
        if bad_starts == task.sources.len() {
            *verdict = Verdict::Unreachable;
            return Ok(Outcome::Proven);
        }
        let mut traps = Vec::new();
        // Where every step can be taken back, the way from any cell leads back to its start.
        if bad_starts > 0 || task.features().has_any(features! { OneWay, OneWayLinks }) {
            let mut reached = floods.flood(meter, &task.sources, false)?;
            reached.0.iter_mut().zip(&hopeful.0).for_each(|(word, hopeful)| *word &= !hopeful);
            reached.iter().try_for_each(|bit| meter.push(&mut traps, floods.cell(bit)))?;
        }
        if traps.is_empty() {
            *verdict = Verdict::Safe;
            return Ok(Outcome::Proven);
        }
        let fate = |_: &Inventory, cell| Fate::of(is_trap(cell), !goal.contains(cell));
        let navigator = |start| Navigator::new(task, start, |cell| openers.of(cell), 1);
        let walk = navigator(task.sources[0]).find_from(meter, &task.sources, fate)?;
        let Some((start, hops)) = walk else { return Ok(Outcome::Open) };
        let mut witness = navigator(start);
        if !witness.follow(hops) {
            return Ok(Outcome::Open);
        }
        *verdict = Verdict::Stuck(witness.traveller.finish(), Some(traps));
        Ok(Outcome::Proven)
    }
}
