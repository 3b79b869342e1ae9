//! What stands in for reference systems while the feature `reproject` is off.

use super::shape::Point;
use crate::Error;

pub(crate) enum System {}

impl System {
    pub fn new(_: &str) -> Result<Self, Error> {
        Err(Error::new("this build cannot reproject: it lacks the feature `reproject`"))
    }

    pub fn ellipsoid_of(_: &str) -> Option<(f64, f64)> {
        None
    }

    pub fn metres_of(_: &str) -> Option<f64> {
        None
    }

    pub fn is_geographic(_: &str) -> Option<bool> {
        None
    }

    pub fn convert(&self, _: Point, _: &Self) -> Option<Point> {
        match *self {}
    }
}
