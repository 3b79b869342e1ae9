//! Many routes in one call.

use super::Planner;
use crate::model::{Cell, Error, ErrorKind, Origin, Query, Routes, World};

impl Planner {
    /// The [`route`](Self::route) from the first cell of each pair to the second. The pairs take
    /// the place of the query's start and goal, and its other keys hold for all of them.
    ///
    /// The [limits](crate::Limits) apply to each route on its own.
    ///
    /// ```
    /// use inroad::{Cell, Planner, Query, Rules, World};
    ///
    /// let world = World::from_text(".3.*.", Rules::default())?;
    /// let pairs = [(0, 2), (2, 4)].map(|(from, to)| (Cell::new(from, 0), Cell::new(to, 0)));
    /// let routes = Planner::new().routes(&world, &Query::new(), &pairs)?;
    /// assert!(routes.times().eq([Some(4.into()), None]));
    /// assert!(routes.next_cells().eq([Some(Cell::new(1, 0)), None]));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route), for the first pair that has one. Also if the query carries on
    /// [`after`](Query::after) a plan, which has a start of its own.
    pub fn routes(
        &mut self,
        world: &World,
        query: &Query,
        pairs: &[(Cell, Cell)],
    ) -> Result<Routes, Error> {
        if query.after.is_some() {
            let message = "each pair has its own start, so it cannot carry on from a plan";
            return Err(Error::query(ErrorKind::Invalid, "after", message));
        }
        // Times, efforts and next cells are read from the plans.
        let mut query = query.clone().cost_only(false);
        let mut routes = Vec::with_capacity(pairs.len());
        for (position, &(start, goal)) in pairs.iter().enumerate() {
            (query.start, query.goal) = (start.into(), goal.into());
            routes.push(self.route(world, &query).map_err(|error| in_pair(error, position))?);
        }
        Ok(routes.into())
    }
}

/// Names the pair in an error that is about its start or its goal.
fn in_pair(error: Error, position: usize) -> Error {
    match *error.origin() {
        Origin::Query(key @ ("start" | "goal")) => {
            Error::query(error.kind(), key, format!("pair {position}: {}", error.message()))
        }
        _ => error,
    }
}
