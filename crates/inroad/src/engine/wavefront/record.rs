//! What a wave leaves behind: the cells reached, and how and when.

use super::tile::{Layout, Planes, Rows};
use crate::search::Meter;
use crate::{Cell, Stop};

/// The positions of a tile's planes in [`Record::cells`].
pub(super) const SEEN: usize = 0;
/// Not open, or seen. A tile that is not packed yet thus looks worth a visit.
pub(super) const CLOSED: usize = 1;
/// Changed by some tool, and not seen.
pub(super) const WALLS: usize = 2;

#[derive(Debug, Default)]
pub(super) struct Record {
    pub layout: Layout,
    pub cells: Planes<3>,
    /// The heading of the step into each open cell, a plane for each.
    pub steps: Planes<4>,
    /// The binary digits of each cell's level, from the lowest.
    pub digits: Vec<Planes<1>>,
    /// The tiles that are not all zeros.
    pub packed: Vec<u32>,
    /// How much of the above the latest wave wrote.
    pub traced: bool,
    pub digits_used: usize,
}

impl Record {
    /// Makes it blank, at the cost of what the last wave visited.
    pub fn reset(&mut self, meter: &mut Meter, layout: Layout, traced: bool) -> Result<(), Stop> {
        self.cells.clear(&self.packed);
        if self.traced {
            self.steps.clear(&self.packed);
        }
        self.digits[..self.digits_used].iter_mut().for_each(|digit| digit.clear(&self.packed));
        self.packed.clear();
        (self.layout, self.traced, self.digits_used) = (layout, traced, 0);
        meter.reserve(&mut self.packed, layout.len())?;
        self.cells.provide(meter, layout.len())?;
        self.steps.provide(meter, if traced { layout.len() } else { 0 })
    }

    pub fn add_digit(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.digits.len() == self.digits_used {
            self.digits.push(Planes::default());
        }
        self.digits[self.digits_used].provide(meter, self.layout.len())?;
        self.digits_used += 1;
        Ok(())
    }

    /// The kept digits of the level of a cell near the map, if it was seen.
    #[inline]
    pub fn level(&self, cell: Cell) -> Option<u32> {
        let (tile, row, column) = self.layout.locate(cell);
        let bit = |rows: &Rows| rows[row] >> column & 1;
        let digits = self.digits[..self.digits_used].iter().rev();
        let seen = bit(&self.cells.tiles()[tile][SEEN]) == 1;
        seen.then(|| digits.fold(0, |level, digit| level << 1 | bit(&digit.tiles()[tile][0])))
    }
}
