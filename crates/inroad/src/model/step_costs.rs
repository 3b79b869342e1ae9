//! How the time of a move follows from the times of its cells and from its length.

use super::{Error, ErrorKind, Moves, named_enum};

named_enum! {
    /// Which cells a move pays for.
    #[derive(Default)]
    pub enum StepTime("step_time") {
        /// The time of the cell entered.
        #[default]
        Entered = "entered",
        /// The mean of the times of the cell left and the cell entered, as in raster analysis.
        Mean = "mean",
    }
}

named_enum! {
    /// How the [slope](crate::World::set_elevation) of a move bears on its time. Both give seconds,
    /// if lengths and heights are metres.
    pub enum Walk("walk") {
        /// Naismith's rule as GRASS's `r.walk` has it, added to the time of the cells.
        Naismith = "naismith",
        /// Tobler's hiking function, with the time of the cells as a factor.
        Tobler = "tobler",
    }
}

impl Walk {
    /// The time that a cell has for want of any other: the one that leaves just the walk.
    pub(super) fn neutral_time(walk: Option<Self>) -> f64 {
        if walk == Some(Self::Naismith) { 0.0 } else { 1.0 }
    }
}

/// The width and height of a cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CellSize(pub f64, pub f64);

impl Default for CellSize {
    fn default() -> Self {
        Self(1.0, 1.0)
    }
}

impl CellSize {
    pub(super) fn validate(self, moves: Moves) -> Result<(), Error> {
        let error = |kind, message: String| Err(Error::query(kind, "cell_size", message));
        let Self(width, height) = self;
        if !(width > 0.0 && height > 0.0) {
            let message = format!("{width} by {height} is no size: both must be above 0");
            error(ErrorKind::Invalid, message)
        } else if width.max(height) > f64::from(u32::MAX) {
            let message = format!("{width} by {height} is past the limit: both must be below 2^32");
            error(ErrorKind::TooLarge, message)
        } else if moves == Moves::Eight && width != height {
            let message = format!(
                "\"eight\" moves need square cells, and these are {width} by {height}: use \"octile\""
            );
            error(ErrorKind::Invalid, message)
        } else {
            Ok(())
        }
    }
}
