//! The flood inside one tile.

use fearless_simd::{Simd, prelude::*};

use super::tile::{Bits, SIDE};

/// A flood through the open cells of a tile. If `TRACE`, it notes how each cell was reached.
///
/// Each step is a straight walk from a cell that was seen before, so the steps, followed backward,
/// cannot go in a circle.
#[derive(Clone, Copy)]
pub(super) struct Flood<S: Simd, const TRACE: bool> {
    pub seen: Bits<S>,
    /// The cells that are open or seen.
    pub room: Bits<S>,
    /// The cells that were entered heading east, south, west and north.
    pub steps: [Bits<S>; 4],
}

/// The seen cells that touch a tile from outside.
#[derive(Clone, Copy)]
pub(super) struct Border<S: Simd> {
    /// The columns beside it.
    pub west: u16,
    pub east: u16,
    /// The tiles above and below.
    pub north: Bits<S>,
    pub south: Bits<S>,
}

/// The cells one step east, south, west and north of some, within their tile.
#[inline(always)]
fn shifted<S: Simd>(cells: Bits<S>) -> [Bits<S>; 4] {
    [cells.shift_elements_right::<1>(0), cells << 1, cells.shift_elements_left::<1>(0), cells >> 1]
}

/// All of those.
#[inline(always)]
pub(super) fn beside<S: Simd>(cells: Bits<S>) -> Bits<S> {
    let [east, south, west, north] = shifted(cells);
    east | south | west | north
}

impl<S: Simd, const TRACE: bool> Flood<S, TRACE> {
    #[inline(always)]
    pub fn new(seen: Bits<S>, open: Bits<S>) -> Self {
        Self { seen, room: seen | open, steps: [Bits::splat(seen.simd, 0); 4] }
    }

    /// Steps in from outside, and right across where a column, or one of `open_rows`, is all open.
    #[inline(always)]
    pub fn enter(&mut self, border: Border<S>, open_rows: u16) {
        let (simd, last) = (self.seen.simd, SIDE as u32 - 1);
        let whole = Bits::splat(simd, u16::MAX);
        let open_columns: Bits<S> =
            (self.room ^ self.seen).simd_eq(whole).to_vector().cast_unsigned();
        let [west_edge, east_edge] =
            [!whole.shift_elements_right::<1>(0), !whole.shift_elements_left::<1>(0)];
        let above = (border.north.cast_signed() >> last).cast_unsigned();
        let below = ((border.south << last).cast_signed() >> last).cast_unsigned();
        self.take([
            (west_edge | open_rows) & border.west,
            (open_columns | 1) & above,
            (east_edge | open_rows) & border.east,
            (open_columns | 1 << last) & below,
        ]);
    }

    /// Takes two steps across and two down, by turns.
    #[inline(always)]
    pub fn stride(&mut self) {
        let none = Bits::splat(self.seen.simd, 0);
        let [east, _, west, _] = shifted(self.seen);
        self.take([east, none, west, none]);
        self.take([none, self.seen << 1, none, self.seen >> 1]);
        // Steps within each half of the vector are quicker.
        let east = none.slide_within_blocks::<7>(self.seen);
        self.take([east, none, self.seen.slide_within_blocks::<1>(none), none]);
        self.take([none, self.seen << 1, none, self.seen >> 1]);
    }

    /// Enters the open ones of the cells offered for each heading.
    #[inline(always)]
    fn take(&mut self, offers: [Bits<S>; 4]) {
        let [east, south, west, north] = offers;
        if TRACE {
            let open = self.room ^ self.seen;
            for (steps, offer) in self.steps.iter_mut().zip(offers) {
                *steps |= offer & open;
            }
        }
        self.seen = (self.seen | south | north | (east | west)) & self.room;
    }
}
