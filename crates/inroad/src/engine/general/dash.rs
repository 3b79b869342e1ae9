//! A first plan among blocks. Any push opens a world of new states, so a search by cost drowns in
//! them. This one always goes on from those whose blocks are nearest to their places, and of
//! those from the one that is nearest to the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::actions::{Actions, State};
use super::novelty::Novelty;
use super::overview::{Overview, Purpose, Sites};
use super::tree::{NONE, Offer, Tree};
use super::uses::Policy;
use crate::graph::{Fate, OpenList, Score, Space, Weight, best_first};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::{Incumbent, Task};

/// The effort to come weighs so much more than the effort so far.
const GREED: u64 = 1 << 16;

/// How far a state seems to be from the end: first in effort, and then by what breaks ties.
type Distance = (u64, Weight);
/// [Novel](super::novelty) states come first.
type Key = (bool, Distance);

/// Offers the first plan that it finds.
pub(super) fn run(
    meter: &mut Meter,
    task: &Task,
    sites: Option<&Sites>,
    incumbent: &mut Incumbent,
) -> Result<(), Stop> {
    let policy = Policy { merges: false, ..Policy::hasty(task) };
    let mut dash = Dash {
        actions: Actions::new(task, policy),
        tree: Tree::new(meter, task),
        novelty: Novelty::default(),
        overview: sites.map(|sites| Overview::new(sites, Purpose::Guide)),
    };
    let mut open = BinaryHeap::<Reverse<(Key, u32)>>::new();
    for &start in &task.sources {
        let state = dash.actions.start(meter, start)?;
        dash.offer(meter, (state, Score::default(), NONE), &mut open)?;
    }
    if let Some((_, end)) = best_first(meter, &mut dash, &mut open)? {
        incumbent.add(dash.tree.plan(meter, &mut dash.actions, end)?);
    }
    Ok(())
}

struct Dash<'s, 't> {
    actions: Actions<'t>,
    /// It has one label for each state. Of equal keys the oldest label comes first.
    tree: Tree,
    overview: Option<Overview<'s>>,
    novelty: Novelty,
}

impl Dash<'_, '_> {
    fn offer(
        &mut self,
        meter: &mut Meter,
        way @ (state, score, _): (State, Score, u32),
        open: &mut impl OpenList<Key, u32>,
    ) -> Result<(), Stop> {
        if self.actions.task.order.affords(score)
            && let Some(distance) = self.distance(meter, &state, score)?
            && let Offer::Kept(label) = self.tree.offer(meter, &self.actions, way, |_, _| true)?
        {
            let is_novel = self.novelty.add(meter, &self.actions, (distance.0 / GREED, &state))?;
            open.push(meter, (!is_novel, distance), label)?;
        }
        Ok(())
    }

    fn distance(
        &mut self,
        meter: &mut Meter,
        state: &State,
        score: Score,
    ) -> Result<Option<Distance>, Stop> {
        let Some(to_cover) = self.actions.blocks.pushes_left(state.blocks) else { return Ok(None) };
        // Both count the effort so far, which keeps it from pushing blocks that have no place to go.
        if let Some(overview) = &mut self.overview {
            let ahead = overview.ahead(meter, &mut self.actions, state)?;
            return Ok(ahead.map(|ahead| {
                let effort = ahead.effort.saturating_add(to_cover.into());
                (effort.saturating_mul(GREED).saturating_add(score.effort), ahead.time)
            }));
        }
        let pushes = to_cover + self.actions.blocks.pushes_to_plates(state.blocks);
        let done = self.actions.errands_done(state);
        let rest = u64::from(!(done as u16)) << 16 | score.effort.min(u16::MAX.into());
        Ok(Some((u64::from(pushes) * GREED, Weight::whole(rest))))
    }
}

impl Space for Dash<'_, '_> {
    type Key = Key;
    type State = u32;
    type Error = Stop;

    fn settle(&mut self, _: &mut Meter, _: Key, &label: &u32) -> Result<Fate, Stop> {
        Ok(Fate::of(self.actions.has_finished(&self.tree.state(label)), true))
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
