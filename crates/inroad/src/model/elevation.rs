//! The height of each cell.

use std::sync::Arc;

use super::builder::check_length;
use super::floor_plan::VOID;
use super::map::Elevation;
use super::{Error, ErrorKind, MAX_TERRAINS, Origin, Rules, Terrain, Walk, World};

/// A height is nearer to zero than this.
const HEIGHT_LIMIT: f64 = (1_u64 << 32) as f64;

impl World {
    /// Takes an elevation model as the map: the height of each cell, in reading order. A cell is
    /// `floor`, or blocked if its height is NaN or infinite. Its time is 0 under
    /// [`Walk::Naismith`] and otherwise 1, so that a move takes just the time of the walk.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, Walk, World};
    ///
    /// let rules = Rules::builtin().cell_size(100., 100.).walk(Walk::Naismith).build()?;
    /// let world = World::from_heights(3, 1, vec![100., 110., 130.], rules)?;
    /// let route = Planner::new().route(&world, &Query::new().start((0, 0)).goal((2, 0)))?;
    /// assert_eq!(route.plan.unwrap().time(), 2 * 72 + 30 * 6);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`from_costs`](Self::from_costs) and [`set_elevation`](Self::set_elevation).
    pub fn from_heights(
        width: usize,
        height: usize,
        heights: Vec<f64>,
        rules: Rules,
    ) -> Result<Self, Error> {
        let time = Walk::neutral_time(rules.walk());
        let costs = heights.iter().map(|height| if height.is_finite() { time } else { -1.0 });
        let mut world = Self::from_costs(width, height, costs, rules)?;
        world.restore_elevation(heights, true).map(|()| world)
    }

    /// Gives each cell a height, in reading order and in the unit of the cell size, for the rules
    /// [`walk`](crate::RulesBuilder::walk) and [`max_slope`](crate::RulesBuilder::max_slope). It takes
    /// time linear in the map.
    ///
    /// A cell whose height is NaN or infinite has none, and is blocked for good: it gets a terrain
    /// that no tool changes and no unit enters, which is added to the rules if they lack one.
    ///
    /// # Errors
    ///
    /// If `heights` has another length than the map, or one is 2³² or more from zero.
    pub fn set_elevation(&mut self, heights: Vec<f64>) -> Result<(), Error> {
        self.restore_elevation(heights, false)
    }

    /// The same, for a map that [is bare](Self::is_bare_elevation) or not.
    ///
    /// # Errors
    ///
    /// As for [`set_elevation`](Self::set_elevation).
    #[doc(hidden)] // For the pickles.
    pub fn restore_elevation(&mut self, mut heights: Vec<f64>, is_bare: bool) -> Result<(), Error> {
        check_length(self.width(), self.height(), heights.len())?;
        let mut has_gaps = false;
        for (index, height) in heights.iter_mut().enumerate() {
            if !height.is_finite() {
                (*height, has_gaps) = (f64::NAN, true);
            } else if height.abs() >= HEIGHT_LIMIT {
                let message = format!("the height {height:.3e} is past the limit of 2^32");
                return Err(self.error_at(self.cell_at(index), ErrorKind::TooLarge, message));
            }
        }
        if has_gaps && self.rules.bedrock().is_none() {
            self.set_rules(self.rules.clone().with_bedrock()?)?;
        }
        self.overhaul().elevation = Some(Arc::new(Elevation { heights, has_gaps, is_bare }));
        self.block_gaps()
    }

    /// The height of each cell in reading order, with NaN where there is none.
    #[inline]
    pub fn elevation(&self) -> Option<&[f64]> {
        self.map().elevation.as_deref().map(|elevation| &elevation.heights[..])
    }

    /// Whether it was made [of heights alone](Self::from_heights).
    #[doc(hidden)] // For the project's own file formats.
    pub fn is_bare_elevation(&self) -> bool {
        self.map().elevation.as_ref().is_some_and(|elevation| elevation.is_bare)
    }

    /// Whether some cell has no height.
    pub(super) fn has_gaps(&self) -> bool {
        self.map().elevation.as_ref().is_some_and(|elevation| elevation.has_gaps)
    }

    /// Whether a cell may not have a terrain, since it has no height.
    #[inline]
    pub(super) fn would_open_gap(&self, index: usize, id: u8) -> bool {
        self.elevation()
            .is_some_and(|heights| heights[index].is_nan() && !self.rules.is_bedrock(id))
    }

    /// Makes bedrock of each cell that has no height. The rules must have some.
    pub(super) fn block_gaps(&mut self) -> Result<(), Error> {
        let Some(bedrock) = self.rules.bedrock().filter(|_| self.has_gaps()) else { return Ok(()) };
        for index in 0..self.terrain_ids().len() {
            let cell = self.cell_at(index);
            if self.would_open_gap(index, self.terrain_ids()[index]) && !self.is_hidden(cell) {
                self.clear(cell, bedrock)?;
            }
        }
        Ok(())
    }

    /// The rules for slopes need heights.
    #[inline]
    pub(super) fn check_elevation(&self) -> Result<(), Error> {
        let Some(key) = self.rules.slope_key().filter(|_| self.elevation().is_none()) else {
            return Ok(());
        };
        let message = "the map has no heights: give `elevation` or `elevation_file`";
        Err(Error::query(ErrorKind::Invalid, key, message))
    }
}

impl Rules {
    /// Whether they need the [heights](World::set_elevation) of the cells.
    pub fn has_slopes(&self) -> bool {
        self.slope_key().is_some()
    }

    /// The first key that is set of those which read the heights.
    #[inline]
    pub(crate) fn slope_key(&self) -> Option<&'static str> {
        self.walk().map(|_| "walk").or(self.max_slope().map(|_| "max_slope"))
    }

    /// Whether a terrain is blocked whatever any tool, block or unit does.
    fn is_bedrock(&self, id: u8) -> bool {
        let Terrain { name, filled, .. } = &self.terrains()[usize::from(id)];
        self.is_solid(id)
            && filled.is_none()
            && self.units().iter().all(|unit| !unit.times.contains_key(name))
    }

    fn bedrock(&self) -> Option<u8> {
        (0..=u8::MAX).take(self.terrains().len()).find(|&id| self.is_bedrock(id))
    }

    /// These rules, with one more terrain if they have no bedrock.
    pub(super) fn with_bedrock(self) -> Result<Self, Error> {
        if self.bedrock().is_some() {
            return Ok(self);
        } else if self.terrains().len() == MAX_TERRAINS {
            let message = "a cell with no height needs a terrain that is blocked for good";
            return Err(Error::new(ErrorKind::TooLarge, Origin::Rules, message));
        }
        self.to_builder().terrain(Terrain::new(self.unused_name(VOID)).blocked(true)).build()
    }
}
