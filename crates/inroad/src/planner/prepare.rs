//! Tables that are built before they are asked for.

use super::Planner;
use crate::graph::Topography;
use crate::model::{Error, Query, World};
use crate::runtime::Meter;

impl Planner {
    /// Builds at once the tables that make long routes on a world fast, for the query's unit. That
    /// is never needed: routes build them bit by bit once they have paid for them. It suits a
    /// loading screen, and takes as long as some 16 searches of the whole map.
    ///
    /// The tables take at most 40 bytes a cell, belong to the world, and follow its edits. They
    /// change no status and no cost. Returns whether they are complete, which they are not if a
    /// [limit](crate::Limits) is met, or if the map is too thin to gain by them. There are none
    /// for sixteen moves, slopes or degrees.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// let (world, mut planner) = (World::from_text("S.3\n.9G", Rules::default())?, Planner::new());
    /// assert!(planner.prepare(&world, &Query::new())?);
    /// assert_eq!(planner.route(&world, &Query::new())?.plan.unwrap().time(), 5);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the query names an unknown unit.
    pub fn prepare(&mut self, world: &World, query: &Query) -> Result<bool, Error> {
        let world = world.seen_by(query.unit.as_deref())?;
        if Topography::of(world).is_some() {
            return Ok(false);
        }
        let eroded = world.rules().parts().body.is_large().then(|| world.eroded()).flatten();
        let (world, meter) = (eroded.as_deref().unwrap_or(world), &mut Meter::new(&self.limits));
        Ok(self.landmarks.prepare(meter, self.level, world, None).unwrap_or(false))
    }
}
