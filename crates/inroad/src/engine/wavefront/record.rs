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
    pub digits: Digits,
    /// The tiles that are not all zeros.
    pub packed: Vec<u32>,
    /// Whether the latest wave wrote its steps.
    pub traced: bool,
}

/// The binary digits of each cell's level, from the lowest.
#[derive(Debug, Default)]
pub(super) struct Digits {
    planes: Vec<Planes<1>>,
    used: usize,
}

impl Digits {
    pub fn planes(&self) -> &[Planes<1>] {
        &self.planes[..self.used]
    }

    /// The planes of those of the lowest `kept` digits of a level that are 1.
    pub fn ones_of(
        &mut self,
        meter: &mut Meter,
        layout: Layout,
        level: u32,
        kept: usize,
    ) -> Result<Vec<&mut [[Rows; 1]]>, Stop> {
        if self.used < kept && level >> self.used != 0 {
            self.planes.resize_with(self.planes.len().max(self.used + 1), Planes::default);
            self.planes[self.used].provide(meter, layout.len())?;
            self.used += 1;
        }
        let places = self.planes[..self.used].iter_mut().enumerate();
        Ok(places
            .filter(|(place, _)| level >> place & 1 == 1)
            .map(|(_, plane)| plane.tiles_mut())
            .collect())
    }
}

impl Record {
    /// Makes it blank, at the cost of what the last wave visited.
    pub fn reset(&mut self, meter: &mut Meter, layout: Layout, traced: bool) -> Result<(), Stop> {
        self.cells.clear(&self.packed);
        if self.traced {
            self.steps.clear(&self.packed);
        }
        self.digits.planes[..self.digits.used]
            .iter_mut()
            .for_each(|digit| digit.clear(&self.packed));
        self.packed.clear();
        (self.layout, self.traced, self.digits.used) = (layout, traced, 0);
        meter.reserve(&mut self.packed, layout.len())?;
        self.cells.provide(meter, layout.len())?;
        self.steps.provide(meter, if traced { layout.len() } else { 0 })
    }

    /// The kept digits of the level of a cell near the map, if it was seen.
    #[inline]
    pub fn level(&self, cell: Cell) -> Option<u32> {
        let (tile, row, column) = self.layout.locate(cell);
        let bit = |rows: &Rows| rows[row] >> column & 1;
        let digits = self.digits.planes().iter().rev();
        let seen = bit(&self.cells.tiles()[tile][SEEN]) == 1;
        seen.then(|| digits.fold(0, |level, digit| level << 1 | bit(&digit.tiles()[tile][0])))
    }
}
