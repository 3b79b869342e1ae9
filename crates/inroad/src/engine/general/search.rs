//! The search over labels, which stops at each state of interest and can be resumed.

use super::actions::{Actions, State};
use super::bounds::Bounds;
use super::overview::{Overview, Purpose, Sites};
use super::tree::{NONE, Offer, Tree};
use super::uses::Policy;
use crate::collections::{RadixHeap, Ties};
use crate::graph::{Fate, OpenList, Score, Space, best_first};
use crate::model::{Measure, Plan, Stop};
use crate::runtime::Meter;
use crate::state::TravellerState;
use crate::task::{Incumbent, Priority, Task};

/// The states at which a search stops, beside those that have finished.
#[derive(Debug, Clone, Copy)]
pub(super) enum Interest {
    Goal,
    /// Those that have found or passed something that this traveller has not.
    Beyond(TravellerState),
    /// All in which a plan may end.
    Everywhere,
}

pub(super) struct Search<'s, 't> {
    pub labels: Labels<'s, 't>,
    open: RadixHeap<Priority, u32>,
}

pub(super) struct Labels<'s, 't> {
    pub actions: Actions<'t>,
    pub tree: Tree,
    pub interest: Interest,
    /// No label is kept that its plans make needless.
    pub incumbent: &'s mut Incumbent,
    /// Whether no best plan is lost, so that each key is a bound.
    pub is_exact: bool,
    bounds: Option<&'s mut Bounds>,
    overview: Option<Overview<'s>>,
}

impl<'s, 't> Search<'s, 't> {
    /// With no bounds and no sites, it is Dijkstra's search.
    pub fn new(
        meter: &mut Meter,
        task: &'t Task,
        policy: Policy,
        (bounds, sites): (Option<&'s mut Bounds>, Option<&'s Sites>),
        incumbent: &'s mut Incumbent,
    ) -> Result<Self, Stop> {
        // Only then may a plan take any time to save effort.
        let order = &task.order;
        let effort_decides =
            order.first() == Measure::Effort && !order.front && !order.max_time.is_finite();
        let purpose = if effort_decides { Purpose::Effort } else { Purpose::Time };
        let labels = Labels {
            actions: Actions::new(task, policy),
            tree: Tree::new(meter, task),
            interest: Interest::Goal,
            incumbent,
            is_exact: false,
            bounds,
            overview: sites.map(|sites| Overview::new(sites, purpose)),
        };
        let mut search = Self { labels, open: RadixHeap::default() };
        search.forget_queue();
        for &start in &task.sources {
            let state = search.labels.actions.start(meter, start)?;
            search.labels.offer(meter, (state, Score::default(), NONE), &mut search.open)?;
        }
        Ok(search)
    }

    /// The next label of interest. The search goes on without it, unless it is [passed](Self::pass).
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<u32>, Stop> {
        Ok(best_first(meter, &mut self.labels, &mut self.open)?.map(|(_, label)| label))
    }

    pub fn pass(&mut self, meter: &mut Meter, label: u32) -> Result<(), Stop> {
        self.labels.expand(meter, &label, &mut self.open)
    }

    pub fn forget_queue(&mut self) {
        self.open.reset(Ties::Newest);
    }

    pub fn plan(&mut self, meter: &Meter, label: u32) -> Result<Plan, Stop> {
        self.labels.tree.plan(meter, &mut self.labels.actions, label)
    }
}

impl Labels<'_, '_> {
    /// The least that a plan by way of a state can score, unless no such plan is of use.
    #[inline]
    fn promise(
        &mut self,
        meter: &mut Meter,
        state: &State,
        score: Score,
    ) -> Result<Option<Score>, Stop> {
        let mut ahead = match &mut self.bounds {
            Some(bounds) => bounds.ahead(meter, &self.actions, state)?,
            None => Some(Score::default()),
        };
        if let (Some(overview), Some(least)) = (&mut self.overview, ahead) {
            let seen = overview.ahead(meter, &mut self.actions, state)?;
            ahead = seen.map(|seen| overview.combine(seen, least));
        }
        let is_of_use = |&total: &Score| {
            self.actions.task.order.affords(total) && !self.incumbent.rules_out(total)
        };
        Ok(ahead.map(|ahead| score + ahead).filter(is_of_use))
    }

    #[inline]
    fn offer(
        &mut self,
        meter: &mut Meter,
        way @ (state, score, _): (State, Score, u32),
        open: &mut impl OpenList<Priority, u32>,
    ) -> Result<(), Stop> {
        let order = &self.actions.task.order;
        if let Some(total) = self.promise(meter, &state, score)?
            && let Offer::Kept(label) =
                self.tree.offer(meter, &self.actions, way, |a, b| order.dominates(a, b))?
        {
            open.push(meter, order.priority(total), label)?;
        }
        Ok(())
    }
}

impl Space for Labels<'_, '_> {
    type Key = Priority;
    type State = u32;
    type Error = Stop;

    fn settle(&mut self, meter: &mut Meter, key: Priority, &label: &u32) -> Result<Fate, Stop> {
        if self.is_exact {
            self.incumbent.raise_bound(key.first());
        }
        meter.tick(4)?;
        let (state, score) = (self.tree.state(label), self.tree.score(label));
        let has_rival = self.incumbent.best().is_some();
        if self.tree.is_dominated(label)
            || has_rival && self.promise(meter, &state, score)?.is_none()
        {
            return Ok(Fate::Dropped);
        }
        let items = |traveller| self.actions.states.stock(traveller).items();
        let is_of_interest = match self.interest {
            Interest::Goal => false,
            Interest::Beyond(earlier) => {
                state.traveller.collected != earlier.collected
                    || items(state.traveller) & !items(earlier) != 0
            }
            Interest::Everywhere => self.actions.may_end(&state),
        };
        Ok(Fate::of(is_of_interest || self.actions.has_finished(&state), true))
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        &label: &u32,
        open: &mut impl OpenList<Priority, u32>,
    ) -> Result<(), Stop> {
        self.tree.expand(meter, &mut self.actions, label)?;
        (0..self.actions.transitions.len())
            .try_for_each(|next| self.offer(meter, self.tree.way(&self.actions, label, next), open))
    }
}
