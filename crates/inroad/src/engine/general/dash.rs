//! A first plan among blocks. Any push opens a world of new states, so a search by cost drowns in
//! them. This one always goes on from those whose blocks are nearest to their places.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::actions::{Actions, State};
use super::tree::{NONE, Offer, Tree};
use super::uses::Policy;
use crate::graph::{Fate, OpenList, Score, Space, best_first};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::{Incumbent, Task};

/// Offers the first plan that it finds.
pub(super) fn run(meter: &mut Meter, task: &Task, incumbent: &mut Incumbent) -> Result<(), Stop> {
    let policy = Policy { merges: false, ..Policy::hasty(task) };
    let mut dash = Dash { actions: Actions::new(task, policy), tree: Tree::default() };
    let mut open = BinaryHeap::<Reverse<(u64, u32)>>::new();
    for &start in &task.sources {
        let state = dash.actions.start(meter, start)?;
        dash.offer(meter, (state, Score::default(), NONE), &mut open)?;
    }
    if let Some((_, end)) = best_first(meter, &mut dash, &mut open)? {
        incumbent.add(dash.tree.plan(meter, &mut dash.actions, end)?);
    }
    Ok(())
}

struct Dash<'t> {
    actions: Actions<'t>,
    /// It has one label for each state. Of equal keys the oldest label comes first.
    tree: Tree,
}

impl Dash<'_> {
    fn offer(
        &mut self,
        meter: &mut Meter,
        way @ (state, score, _): (State, Score, u32),
        open: &mut impl OpenList<u64, u32>,
    ) -> Result<(), Stop> {
        let Actions { task, states, blocks, .. } = &self.actions;
        if let Some(to_cover) = blocks.pushes_left(state.blocks)
            && task.order.affords(score)
            && let Offer::Kept(label) = self.tree.offer(meter, &self.actions, way, |_, _| true)?
        {
            let pushes = u64::from(to_cover + blocks.pushes_to_plates(state.blocks));
            let collected = states.collected(state.traveller);
            let done = collected.finds + collected.visits + collected.waypoints as u32;
            // The effort so far keeps it from pushing blocks that have no place to go.
            let rest = u64::from(!(done as u16)) << 16 | score.effort.min(u16::MAX.into());
            open.push(meter, pushes << 32 | rest, label)?;
        }
        Ok(())
    }
}

impl Space for Dash<'_> {
    type Key = u64;
    type State = u32;
    type Error = Stop;

    fn settle(&mut self, _: &mut Meter, _: u64, &label: &u32) -> Result<Fate, Stop> {
        Ok(Fate::of(self.actions.has_finished(&self.tree.state(label)), true))
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        &label: &u32,
        open: &mut impl OpenList<u64, u32>,
    ) -> Result<(), Stop> {
        self.tree.expand(meter, &mut self.actions, label)?;
        (0..self.actions.transitions.len())
            .try_for_each(|next| self.offer(meter, self.tree.way(&self.actions, label, next), open))
    }
}
