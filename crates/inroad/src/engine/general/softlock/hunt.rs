//! A search for a dead end among blocks, whose layouts are too many to try. It goes on only from
//! [novel](crate::engine::general::novelty) states, and so can prove no level safe.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::dead_ends::DeadEnds;
use crate::collections::Interner;
use crate::engine::general::actions::{Actions, State};
use crate::engine::general::blocks::may_follow;
use crate::engine::general::novelty::Novelty;
use crate::engine::general::overview::Sites;
use crate::engine::general::tree::{NONE, Offer, Tree};
use crate::engine::general::uses::Policy;
use crate::graph::{Fate, OpenList, Score, Space, best_first};
use crate::model::{Cell, Plan, Stop};
use crate::runtime::Meter;
use crate::task::Task;

/// The kind of mistake that a hunt is after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Quarry {
    /// A block or a use is wasted.
    Waste,
    /// Two blocks jam a doorway. Novelty alone never tries two together, so once one has been pushed
    /// through, it stays there as a *plug* while the others are tried anew.
    Jam,
}

/// A plan that is stuck, if it finds one.
pub(super) fn run(
    meter: &mut Meter,
    task: &Task,
    sites: Option<&Sites>,
    quarry: Quarry,
) -> Result<Option<Plan>, Stop> {
    let mut hunt = Hunt {
        quarry,
        actions: Actions::new(task, Policy::foolish(meter, task)?),
        tree: Tree::new(meter, task),
        dead_ends: DeadEnds::new(sites),
        novelty: Novelty::default(),
        phases: Interner::default(),
        plugs: Vec::new(),
    };
    let mut open = BinaryHeap::<Reverse<(Key, u32)>>::new();
    for &start in &task.sources {
        let state = hunt.actions.start(meter, start)?;
        hunt.offer(meter, (state, Score::default(), NONE), &mut open)?;
    }
    let found = best_first(meter, &mut hunt, &mut open)?;
    found.map(|(_, label)| hunt.tree.plan(meter, &mut hunt.actions, label)).transpose()
}

struct Hunt<'s, 't> {
    quarry: Quarry,
    actions: Actions<'t>,
    tree: Tree,
    dead_ends: DeadEnds<'s>,
    novelty: Novelty,
    phases: Interner<Phase>,
    /// By label.
    plugs: Vec<Option<Cell>>,
}

/// All of the level is novel again whenever one of these changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Phase {
    /// How many blocks are on plates, and how many could come to them.
    pressing: u32,
    live: u32,
    changes: u32,
    plug: Option<Cell>,
}

/// First the states that have lost most blocks, then those with a plug, then those that have come farthest.
type Key = (u32, bool, Reverse<u32>);

impl Hunt<'_, '_> {
    fn offer(
        &mut self,
        meter: &mut Meter,
        way @ (state, _, parent): (State, Score, u32),
        open: &mut impl OpenList<Key, u32>,
    ) -> Result<(), Stop> {
        let (blocks, layout) = (&self.actions.blocks, state.blocks);
        let inherited = self.plugs.get(parent as usize).copied().flatten();
        let mut plug = inherited.filter(|&plug| blocks.holds(layout, plug));
        let pressing = blocks.pressing_any(layout);
        let (live, changes) = match self.quarry {
            Quarry::Waste => (blocks.may_press(layout, |_| true), state.traveller.changes),
            Quarry::Jam => (0, 0),
        };
        let phase = Phase { pressing, live, changes, plug };
        let (phase, _) = self.phases.intern(meter, phase, 0)?;
        if self.novelty.add(meter, &self.actions, (phase.into(), &state))?
            && let Offer::Kept(label) = self.tree.offer(meter, &self.actions, way, |_, _| true)?
        {
            if self.quarry == Quarry::Jam && plug.is_none() && parent != NONE {
                plug = self.new_plug(meter, &self.tree.state(parent), &state)?;
            }
            meter.push(&mut self.plugs, plug)?;
            let progress = pressing + self.actions.errands_done(&state);
            open.push(meter, (live, plug.is_none(), Reverse(progress)), label)?;
        }
        Ok(())
    }

    /// The block that a move has pushed out of a doorway, if another could follow it.
    fn new_plug(&self, meter: &mut Meter, from: &State, to: &State) -> Result<Option<Cell>, Stop> {
        let (blocks, grid) = (&self.actions.blocks, &self.actions.task.grid);
        let ways_out = grid.push_bearings().map(|bearing| grid.beyond(to.position, bearing));
        if from.blocks == to.blocks
            || ways_out.filter(|&it| grid.terrain(it).passable()).count() > 2
        {
            return Ok(None);
        }
        let (moved, others): (Vec<Cell>, Vec<Cell>) =
            blocks.cells(to.blocks).iter().partition(|&&block| !blocks.holds(from.blocks, block));
        let may_jam = may_follow(meter, grid, (from.position, to.position), others.into_iter())?;
        Ok(moved.first().copied().filter(|_| may_jam))
    }
}

impl Space for Hunt<'_, '_> {
    type Key = Key;
    type State = u32;
    type Error = Stop;

    fn settle(&mut self, meter: &mut Meter, _: Key, &label: &u32) -> Result<Fate, Stop> {
        let state = self.tree.state(label);
        if self.actions.has_finished(&state) {
            return Ok(Fate::Dropped);
        }
        Ok(Fate::of(self.dead_ends.contains(meter, &mut self.actions, &state)?, true))
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        &label: &u32,
        open: &mut impl OpenList<Key, u32>,
    ) -> Result<(), Stop> {
        self.tree.expand(meter, &mut self.actions, label)?;
        (0..self.actions.transitions.len())
            .try_for_each(|next| self.offer(meter, self.tree.way(&self.actions, label, next), open))
    }
}
