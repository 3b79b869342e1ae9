//! Why there is no route. Every claim comes from putting further queries to the planner.

mod barriers;
mod gaps;
mod inquiry;
mod links;
mod reach;
mod remedies;
mod shortages;
mod visits;
mod ways;

use inquiry::Inquiry;

use super::Planner;
use super::outset::Outset;
use crate::graph::{Grid, View};
use crate::model::Error;
use crate::model::{Query, Question, Status, WhyNot, World};
use crate::task::Task;

impl Planner {
    /// Why no route exists, or `None` unless that is proven.
    ///
    /// It costs a route, a field, and a few more routes for each limit, budget and item. One
    /// [timeout](crate::Limits::timeout) covers them all, and each but the first gets an eighth
    /// of a [work](crate::Limits::work) limit, or by default a small amount for each cell. What a
    /// limit leaves unproven is marked so, or left out.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, Setting, World};
    ///
    /// let rules = Rules::builtin().breaking(1, 1, Some(1)).build()?;
    /// let world = World::from_text("S#.#.#G", rules)?;
    /// let why = Planner::new().why_not(&world, &Query::new())?.unwrap();
    ///
    /// assert_eq!(why.reached.len(), 3);
    /// assert_eq!(why.barriers[0].cells, [(3, 0).into(), (5, 0).into()]);
    /// assert_eq!(why.remedies[0].changes, [(Setting::Limit("break".into()), 3.into())]);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route).
    pub fn why_not(&mut self, world: &World, query: &Query) -> Result<Option<WhyNot>, Error> {
        self.reasons(world, query, None)
    }

    /// The same, given the route's `status` if that is known.
    pub(super) fn reasons(
        &mut self,
        world: &World,
        query: &Query,
        status: Option<Status>,
    ) -> Result<Option<WhyNot>, Error> {
        let outset = Outset::new(world, query, Question::Route)?;
        let mut why = self.inquire(&outset.view, &outset.query, status)?;
        if let Some(why) = &mut why {
            outset.restore(query, why);
        }
        Ok(why)
    }

    fn inquire(
        &mut self,
        view: &View,
        query: &Query,
        status: Option<Status>,
    ) -> Result<Option<WhyNot>, Error> {
        let mut inquiry = Inquiry::new(self, view.world);
        query.validate(Question::Route, view.world)?;
        let query = &query.clone().nearest(false).cost_only(false);
        if status.map_or_else(|| inquiry.verdict(view, query), Ok)? != Status::Unreachable {
            return Ok(None);
        }
        let task = Task::new(view, query, Question::Route)?;
        let (positions, complete) = inquiry.reachable(&task);
        let reached = view.world.cells_under(&positions);
        let missed_stop = reach::missed_waypoint(&mut inquiry, view, query)?;
        let (remedies, plans): (_, Vec<_>) =
            remedies::find(&mut inquiry, view, query)?.into_iter().unzip();
        let mut why = WhyNot { reached, complete, missed_stop, remedies, ..WhyNot::default() };
        why.missed_visits = visits::missed(&mut inquiry, view, query, &why)?;
        if why.missed_visits.is_empty() {
            why.conflicting_visits = visits::conflict(&mut inquiry, view, query)?;
        }
        let blamed;
        (why.barriers, blamed, why.shortages) =
            barriers::find(&mut inquiry, view, query, &why, (&positions, &plans))?;
        let grid = Grid::new(view, query.has_ring(Question::Route), 0);
        (why.locked_links, why.one_way_links) = (blamed.locked, blamed.one_way);
        why.dead_links = links::dead(&grid);
        why.narrow_gaps = gaps::find(&grid, &why.barriers);
        #[cfg(feature = "hard-searches")]
        match crate::engine::general::dead_blocks(&mut inquiry.meter(), &task) {
            Ok(cells) => why.dead_blocks = cells,
            Err(stop) => inquiry.note(Some(stop)),
        }
        Ok(Some(WhyNot { stopped: inquiry.stopped, ..why }))
    }
}
