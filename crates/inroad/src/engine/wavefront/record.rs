//! What a wave leaves behind: the cells reached, and how and when.

use super::tile::{Columns, Layout, Planes};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// The digits of each level that tracing needs. The cells from which a use reaches a wall of
/// level `n` have levels from `n - 1` to `n + 2`, since the same use leads back beside them.
pub(super) const TRACE_DIGITS: usize = 2;

#[derive(Debug, Default)]
pub(super) struct Record {
    pub layout: Layout,
    pub seen: Planes<1>,
    /// The headings of the steps into each open cell, a plane for each. They hold only in
    /// `groups`, where the wave empties them just before it needs them in the cache.
    pub steps: Planes<4>,
    pub digits: Digits,
    /// The first tile of each [group](Layout::GROUP) that the wave came near.
    pub groups: Vec<u32>,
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
    ) -> Result<Vec<&mut [Columns]>, Stop> {
        if self.used < kept && level >> self.used != 0 {
            self.planes.resize_with(self.planes.len().max(self.used + 1), Planes::default);
            self.planes[self.used].provide(meter, layout.len())?;
            self.used += 1;
        }
        let places = self.planes[..self.used].iter_mut().enumerate();
        Ok(places
            .filter(|(place, _)| level >> place & 1 == 1)
            .map(|(_, plane)| plane.plane_mut())
            .collect())
    }
}

impl Record {
    /// Makes it blank, at the cost of what the last wave visited.
    pub fn reset(&mut self, meter: &mut Meter, layout: Layout, traced: bool) -> Result<(), Stop> {
        self.seen.clear(&self.groups);
        self.digits.planes[..self.digits.used]
            .iter_mut()
            .for_each(|digit| digit.clear(&self.groups));
        self.groups.clear();
        (self.layout, self.digits.used) = (layout, 0);
        meter.reserve(&mut self.groups, layout.len() / Layout::GROUP)?;
        self.seen.provide(meter, layout.len())?;
        self.steps.provide(meter, if traced { layout.len() } else { 0 })
    }

    /// The tiles that may hold a seen cell.
    pub fn tiles(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flat_map(|&first| first as usize..first as usize + Layout::GROUP)
    }

    /// Whether a cell was seen with this level, if it is known to be fewer than four from it.
    #[inline]
    pub fn has_level(&self, cell: Cell, level: u32) -> bool {
        self.level(cell).is_some_and(|own| (own ^ level).is_multiple_of(1 << TRACE_DIGITS))
    }

    /// The kept digits of the level of a cell near the map, if it was seen.
    #[inline]
    pub fn level(&self, cell: Cell) -> Option<u32> {
        let (tile, column, row) = self.layout.locate(cell);
        let bit = |planes: &Planes<1>| u32::from(planes.plane()[tile][column] >> row & 1);
        let digits = self.digits.planes().iter().rev();
        (bit(&self.seen) == 1).then(|| digits.fold(0, |level, digit| level << 1 | bit(digit)))
    }
}
