//! Every state that a plan can come to, and whether it can still finish from there.

use inroad::Plan;
use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::{Squares, members};
use super::plans::{Explorer, Moment, State};

#[derive(Debug)]
pub struct Fates<'a> {
    explorer: Explorer<'a>,
    goals: Squares,
    /// Those that a plan can come to before the game is over, and at its end.
    states: FxHashSet<State>,
    can_finish: FxHashSet<State>,
}

impl<'a> Fates<'a> {
    pub fn new(explorer: Explorer<'a>, starts: Squares, goals: Squares) -> Self {
        let mut pending: Vec<_> = members(starts).filter_map(|it| explorer.begin(it)).collect();
        let states = pending.iter().map(|start| start.state).collect();
        let mut fates = Self { explorer, goals, states, can_finish: FxHashSet::default() };
        let (mut earlier, mut won) = (FxHashMap::<State, Vec<State>>::default(), Vec::new());
        while let Some(now) = pending.pop() {
            if fates.has_finished(now) {
                won.push(now.state);
                continue;
            }
            for next in fates.explorer.successors(now) {
                earlier.entry(next.state).or_default().push(now.state);
                pending.extend(fates.states.insert(next.state).then_some(next));
            }
        }
        while let Some(state) = won.pop() {
            if fates.can_finish.insert(state) {
                won.extend(earlier.remove(&state).into_iter().flatten());
            }
        }
        fates
    }

    /// Whether the plan that the query carries on from has finished at some moment.
    pub fn is_over(&self) -> bool {
        self.explorer.moments_so_far().into_iter().flatten().any(|it| self.has_finished(it))
    }

    pub fn is_solvable(&self) -> bool {
        !self.can_finish.is_empty()
    }

    /// The squares on which a plan can be stuck.
    pub fn traps(&self) -> Squares {
        self.states.difference(&self.can_finish).fold(0, |traps, state| traps | 1 << state.square)
    }

    /// For each moment of a plan, whether it can still finish. `None` if the plan breaks a rule, or
    /// finishes.
    pub fn along(&self, start: usize, plan: &Plan) -> Option<Vec<bool>> {
        let moments = self.explorer.follow(self.explorer.begin(start)?, plan)?;
        let hope = |now| (!self.has_finished(now)).then(|| self.can_finish.contains(&now.state));
        moments.into_iter().map(hope).collect()
    }

    fn has_finished(&self, now: Moment) -> bool {
        self.goals >> now.state.square & 1 == 1 && self.explorer.is_complete(now.state)
    }
}
