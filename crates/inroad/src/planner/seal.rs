//! `seal`: the cheapest walls that keep the traveller out, and the single walls that would.

use super::Planner;
use super::dispatch::Dispatcher;
use crate::graph::View;
use crate::model::{Cell, Error, Query, Question, Seal, Status, Stop, World};
use crate::task::{Feature, Task};

impl Planner {
    /// The cheapest walls, on cells of [`Query::sites`], with which there is no route from the
    /// start to the goal. It is a minimum cut, and is proven at any size.
    ///
    /// ```
    /// use inroad::{Place, Planner, Query, Rules, World, check};
    ///
    /// let world = World::from_text("**.**\n*...*\n*.G..\n*****", Rules::default())?;
    /// let query = Query::new().start(Place::Outside).enclose_most(true).certificate(true);
    /// let seal = Planner::new().seal(&world, &query)?;
    /// assert_eq!(seal.walls, [(2, 0).into(), (4, 2).into()]);
    /// assert!(check::seal(&world, &query, &seal).is_ok());
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a place has no cell, no start cell can be stood on, or there are two measures. Seals are
    /// not defined for limits, items, schedules or wide tools.
    pub fn seal(&mut self, world: &World, query: &Query) -> Result<Seal, Error> {
        cut(self.dispatcher(), world, query, Feature::Seal)
    }

    /// Each site on which one wall would keep the traveller out, in reading order, or the limit that
    /// stopped the search. There are none if there is no route as it is.
    ///
    /// It reads the query as [`seal`](Self::seal) does, but takes only linear time.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// let world = World::from_text("S.*..\n....G\n..*..", Rules::default())?;
    /// let chokepoints = Planner::new().chokepoints(&world, &Query::new())?.unwrap();
    /// assert_eq!(chokepoints, [(1, 1).into(), (2, 1).into(), (3, 1).into()]);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`seal`](Self::seal).
    pub fn chokepoints(
        &mut self,
        world: &World,
        query: &Query,
    ) -> Result<Result<Vec<Cell>, Stop>, Error> {
        let found = cut(self.dispatcher(), world, query, Feature::Chokepoints)?;
        Ok(found.chokepoints.ok_or(found.stopped.unwrap_or(Stop::Work)))
    }
}

fn cut(
    mut dispatcher: Dispatcher,
    world: &World,
    query: &Query,
    question: Feature,
) -> Result<Seal, Error> {
    let stopped = |stop| Seal { stopped: Some(stop), ..Seal::new(Status::Unknown) };
    if let Err(stop) = dispatcher.charge_places(world, query, Question::Seal) {
        return Ok(stopped(stop));
    }
    let view = View::of(world.seen_by(query.unit.as_deref())?);
    let mut task = Task::new(&view, query, Question::Seal)?;
    if question != task.question {
        task = task.derive(|task| task.question = question);
    }
    let mut seal = Seal::new(Status::Unknown);
    let proof =
        dispatcher.prove(&task, |strategy, context| strategy.seal(context, &task, &mut seal));
    Ok(proof.map_or_else(stopped, |()| seal))
}
