//! Putting a world on a globe.

use std::sync::Arc;

use super::globe::invalid;
use super::{Error, Globe, World};

impl World {
    /// Gives the moves their lengths on a globe, in place of those by the rules' cell size, or with
    /// `None` makes the map flat again.
    ///
    /// # Errors
    ///
    /// If the globe has another number of rows, the world has floors, or the edges of a map of
    /// fewer than five columns are to be joined.
    pub fn set_globe(&mut self, globe: Option<Globe>) -> Result<(), Error> {
        let (width, height) = (self.width(), self.height());
        match &globe {
            Some(_) if !self.floors().is_empty() => {
                Err(invalid("a raster in degrees cannot be one of several floors".into()))
            }
            Some(globe) if globe.rows().len() != height => Err(invalid(format!(
                "the globe has {} rows, and the map {height}",
                globe.rows().len()
            ))),
            Some(globe) if globe.wraps() && width < Globe::LEAST_WRAPPED_WIDTH => {
                Err(invalid(format!("the edges of a map of {width} columns cannot be joined")))
            }
            _ => {
                self.overhaul().globe = globe.map(Arc::new);
                Ok(())
            }
        }
    }

    /// The lengths of its moves, if it is a raster in degrees.
    #[inline]
    pub fn globe(&self) -> Option<&Globe> {
        self.map().globe.as_deref()
    }
}
