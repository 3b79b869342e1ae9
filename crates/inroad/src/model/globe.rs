//! A map whose rows lie at different latitudes.

use super::{Error, ErrorKind, Heading};
use crate::platform::with_capacity;

/// The length of a move with each heading.
pub(crate) type Lengths = [f64; Heading::ALL.len()];

/// The lengths of the moves on a raster in degrees, where they differ from row to row. The crate
/// `inroad-io` makes one of a georeference.
///
/// ```
/// use inroad::{Globe, Planner, Query, Rules, World};
///
/// let mut world = World::from_text("S...G\n.....", Rules::default())?;
/// // The second row is half as long as the first, and the left and right edges are joined.
/// let length = |row: usize, across: u32, down: u32| match down {
///     0 => f64::from(across) * [10.0, 5.0][row],
///     _ => 10.0 * f64::from(across + down),
/// };
/// world.set_globe(Some(Globe::new(2, true, length)?))?;
/// assert_eq!(Planner::new().route(&world, &Query::new())?.plan.unwrap().time(), 10);
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Globe {
    /// A move that would leave the map is infinitely long.
    rows: Vec<Lengths>,
    wraps: bool,
    least_cell: (f64, f64),
}

impl Globe {
    /// On a narrower map, two moves could lead to the same cell, one each way round.
    pub const LEAST_WRAPPED_WIDTH: usize = 5;

    /// The columns across and the rows down of the moves that stand for all the others.
    pub const MOVES: [(u32, u32); 5] = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)];

    /// Asks `length` about each row in order, with the columns and rows of each of the
    /// [`MOVES`](Self::MOVES) that stays among the rows. A move is as long to the left as to the
    /// right, and back as forth. If it `wraps`, the left and right edges lie side by side.
    ///
    /// # Errors
    ///
    /// If a length is not above 0 and below 2³².
    pub fn new(
        height: usize,
        wraps: bool,
        mut length: impl FnMut(usize, u32, u32) -> f64,
    ) -> Result<Self, Error> {
        let mut rows = with_capacity(height).map_err(|_| Error::out_of_memory(height))?;
        rows.resize(height, [f64::INFINITY; Heading::ALL.len()]);
        for row in 0..height {
            for (across, down) in Self::MOVES {
                let end = row + down as usize;
                if end >= height {
                    continue;
                }
                let length = length(row, across, down);
                if !(length > 0.0 && length <= f64::from(u32::MAX)) {
                    return Err(invalid(format!(
                        "a move from row {row} is {length} long: it must be above 0, and below 2^32"
                    )));
                }
                let is_alike =
                    |way: &Heading| (way.dx().unsigned_abs(), way.dy()) == (across, down as i32);
                for heading in Heading::ALL.into_iter().filter(is_alike) {
                    rows[row][heading as usize] = length;
                    rows[end][heading.reversed() as usize] = length;
                }
            }
        }
        let least_cell = least_cell(&rows, wraps);
        Ok(Self { rows, wraps, least_cell })
    }

    /// Whether the left and right edges lie side by side.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// The length of the move from a row by so many columns and rows, if there is one.
    pub fn length(&self, row: usize, dx: i32, dy: i32) -> Option<f64> {
        let length = self.rows.get(row)?[Heading::of_offset(dx, dy)? as usize];
        length.is_finite().then_some(length)
    }

    pub(crate) fn rows(&self) -> &[Lengths] {
        &self.rows
    }

    /// A cell size under which no walk between two cells is longer than it is here.
    pub(crate) fn least_cell(&self) -> (f64, f64) {
        self.least_cell
    }
}

fn least_cell(rows: &[Lengths], wraps: bool) -> (f64, f64) {
    let least =
        |way: Heading| rows.iter().map(|row| row[way as usize]).fold(f64::INFINITY, f64::min);
    // Across joined edges, any number of columns may be one step.
    let width = if wraps { 0.0 } else { least(Heading::East) };
    let height = if rows.len() > 1 { least(Heading::South) } else { 0.0 };
    let flat =
        |way: Heading| libm::hypot(f64::from(way.dx()) * width, f64::from(way.dy()) * height);
    let scale = Heading::ALL.into_iter().map(|way| least(way) / flat(way)).fold(1.0, f64::min);
    (scale * width, scale * height)
}

pub(super) fn invalid(message: String) -> Error {
    Error::query(ErrorKind::Invalid, "cell_size", message)
}
