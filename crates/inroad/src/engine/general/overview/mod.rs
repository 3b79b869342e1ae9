//! The level from [site](sites) to site, solved for every state of the traveller: a bound that knows
//! which switches, keys and plates the goal takes, and in what order.
//!
//! **Why it is a bound.** Each true plan has a shadow here that costs no more. The shadow comes to
//! the same sites in the same order, and so holds the same items. It walks through blocks, across ice
//! and past schedules, opens a door only as it enters, and presses a plate for good by coming beside
//! it. The pushes for the plates that it presses are added at the start, from where the blocks stand.

mod sites;
mod stages;

use rustc_hash::FxHashMap;

pub(super) use sites::Sites;
use stages::{Stage, Stages};

use super::actions::{Actions, State};
use super::blocks::PlatePushes;
use crate::collections::Interner;
use crate::graph::Score;
use crate::model::Stop;
use crate::runtime::Meter;
use crate::state::TravellerState;
use crate::task::Feature;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A bound on the time of all plans.
    Time,
    /// A bound on the effort, and on the time of the plans that take no more.
    Effort,
    /// A guess at those, which takes the plates with the fewest pushes that will do.
    Guide,
}

/// It serves one search, since it knows travellers and layouts by their numbers.
#[derive(Debug)]
pub(super) struct Overview<'s> {
    sites: &'s Sites,
    purpose: Purpose,
    stages: Stages,
    /// Many layouts are as far from the plates, and so share their bounds.
    pushes: Interner<PlatePushes>,
    pushes_by_layout: Vec<u32>,
    /// For a traveller and such pushes, where their part of `bounds` begins.
    rows: FxHashMap<(TravellerState, u32), usize>,
    /// What it takes to finish from each site, once that has been asked.
    bounds: Vec<Option<Score>>,
}

impl<'s> Overview<'s> {
    pub fn new(sites: &'s Sites, purpose: Purpose) -> Self {
        let (pushes, pushes_by_layout, rows, bounds) = Default::default();
        let stages = Stages::new(purpose != Purpose::Time);
        Self { sites, purpose, stages, pushes, pushes_by_layout, rows, bounds }
    }

    /// What it takes to finish from a state, or `None` if no plan does.
    #[inline]
    pub fn ahead(
        &mut self,
        meter: &mut Meter,
        actions: &mut Actions,
        state: &State,
    ) -> Result<Option<Score>, Stop> {
        if self.stages.are_too_many() {
            return Ok(Some(Score::default()));
        }
        let (sites, pushes) = (self.sites, self.pushes_of(meter, actions, state.blocks)?);
        meter.reserve_entry(&mut self.rows)?;
        let row = *self.rows.entry((state.traveller, pushes)).or_insert(self.bounds.len());
        if row == self.bounds.len() {
            meter.reserve(&mut self.bounds, sites.all.len())?;
            self.bounds.resize(row + sites.all.len(), None);
        }
        let mut least = stages::NEVER;
        for walk in sites.walks(&actions.task.grid, state.position) {
            meter.tick(1)?;
            let slot = row + walk.site as usize;
            let bound = match self.bounds[slot] {
                Some(bound) => bound,
                None => self.bound_at(meter, actions, (state.traveller, walk.site), pushes)?,
            };
            self.bounds[slot] = Some(bound);
            least = stages::lesser(least, bound.delayed(walk.time));
        }
        Ok(least.time.is_finite().then_some(least))
    }

    /// Joins one of its own bounds with a bound on each measure.
    #[inline]
    pub fn combine(&self, own: Score, other: Score) -> Score {
        if self.purpose == Purpose::Effort && own.effort < other.effort {
            return other;
        }
        Score { effort: own.effort.max(other.effort), time: own.time.max(other.time) }
    }

    fn pushes_of(
        &mut self,
        meter: &mut Meter,
        actions: &Actions,
        layout: u32,
    ) -> Result<u32, Stop> {
        for next in self.pushes_by_layout.len() as u32..=layout {
            let pushes = actions.blocks.pushes_to_press(meter, next)?;
            let (number, _) = self.pushes.intern(meter, pushes, 0)?;
            meter.push(&mut self.pushes_by_layout, number)?;
        }
        Ok(self.pushes_by_layout[layout as usize])
    }

    /// The least over all sets of plates that a traveller, about to come to a site, may yet press.
    fn bound_at(
        &mut self,
        meter: &mut Meter,
        actions: &mut Actions,
        (traveller, site): (TravellerState, u32),
        pushes: u32,
    ) -> Result<Score, Stop> {
        let pushes = self.pushes[pushes];
        let sets = (0..1_u8 << self.sites.plates.len()).zip(pushes);
        let mut sets: Vec<_> = sets.filter_map(|(set, pushes)| Some((pushes?, set))).collect();
        let held_down = sets.iter().filter(|set| set.0 == 0).fold(0, |all, set| all | set.1);
        if self.purpose == Purpose::Time {
            sets = vec![(0, sets.iter().fold(0, |all, set| all | set.1))];
        }
        sets.sort_unstable();
        let mut least = stages::NEVER;
        for (pushes, set) in sets.into_iter().filter(|(_, set)| set & held_down == held_down) {
            let pushes = Score { effort: pushes.into(), ..Score::default() };
            let is_content = self.purpose == Purpose::Guide && least.time.is_finite();
            if pushes.effort > least.effort || is_content {
                break;
            }
            // A block may slide to its plate from afar.
            let pressed = if actions.task.has(Feature::Ice) { set } else { held_down };
            let stage = Stage { traveller, site, pressed, to_press: set & !pressed };
            let rest = self.stages.solve(meter, actions, self.sites, stage)?;
            least = stages::lesser(least, pushes + rest);
        }
        Ok(least)
    }
}
