//! The flood inside one tile.

use fearless_simd::{Simd, prelude::*};

use super::tile::{Bits, any};

/// A flood through the `open` cells of a tile. If `TRACE`, it notes how each cell was reached.
#[derive(Clone, Copy)]
pub(super) struct Flood<S: Simd, const TRACE: bool> {
    pub reached: Bits<S>,
    /// The cells that may still be entered.
    pub open: Bits<S>,
    /// The cells that were entered heading east, south, west and north.
    pub steps: [Bits<S>; 4],
}

/// Moves the cells of a tile some way in each of the four headings.
#[cfg_attr(not(debug_assertions), inline(always))]
fn shifted<const N: usize, S: Simd>([east, south, west, north]: [Bits<S>; 4]) -> [Bits<S>; 4] {
    [
        east << N as u32,
        south.shift_elements_right::<N>(0),
        west >> N as u32,
        north.shift_elements_left::<N>(0),
    ]
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn and<S: Simd>(a: [Bits<S>; 4], b: [Bits<S>; 4]) -> [Bits<S>; 4] {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn or<S: Simd>(a: [Bits<S>; 4], b: [Bits<S>; 4]) -> [Bits<S>; 4] {
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
}

impl<S: Simd, const TRACE: bool> Flood<S, TRACE> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(reached: Bits<S>, open: Bits<S>) -> Self {
        Self { reached, open, steps: [Bits::splat(open.simd, 0); 4] }
    }

    /// Enters the open ones of the cells offered for each heading.
    ///
    /// A cell takes the first heading that offers it, and each offer is a straight walk from a
    /// cell that was reached before. So the steps, followed backward, cannot go in a circle.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, [east, south, west, north]: [Bits<S>; 4]) {
        let all = east | south | west | north;
        let new = all & self.open;
        if TRACE {
            let first =
                [east, south & !east, west & !(east | south), north & !(east | south | west)];
            self.steps = or(self.steps, and(first, [self.open; 4]));
        }
        self.reached |= new;
        self.open &= !all;
    }

    /// The same, if there are any. Otherwise nothing is written, so what follows need not wait.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self, offered: [Bits<S>; 4]) -> bool {
        let some = any((offered[0] | offered[1] | offered[2] | offered[3]) & self.open);
        if some {
            self.take(offered);
        }
        some
    }

    /// Spreads from the cells reached, which are many and close together, and from those that the
    /// tiles around offer. Returns whether it did.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn spread_from_walls(&mut self, offered: [Bits<S>; 4]) -> bool {
        let runs = Runs::of(self.open);
        let spreads = self.enter(or(offered, shifted::<1, S>([self.reached; 4])));
        if spreads {
            self.take(runs.near(self.reached));
            while self.strides(&runs) && self.enter(runs.far(self.reached)) {}
        }
        spreads
    }

    /// Spreads from the cells that the tiles around offer, where a long corridor may begin.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn spread_from_edges(&mut self, offered: [Bits<S>; 4]) {
        let runs = Runs::of(self.open);
        self.take(offered);
        self.take(runs.far(self.reached));
        if self.enter(runs.near(self.reached)) {
            while self.strides(&runs) && self.enter(runs.far(self.reached)) {}
        }
    }

    /// Takes a few short strides, which suit winding ways. Returns whether it is still spreading.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn strides(&mut self, runs: &Runs<S>) -> bool {
        self.take(runs.near(self.reached));
        self.take(runs.near(self.reached));
        self.enter(runs.near(self.reached))
    }
}

/// For each heading, the cells that end a straight open run of one, two, four and eight cells.
struct Runs<S: Simd>([[Bits<S>; 4]; 4]);

impl<S: Simd> Runs<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of(open: Bits<S>) -> Self {
        let one = [open; 4];
        let two = and(one, shifted::<1, S>(one));
        let four = and(two, shifted::<2, S>(two));
        Self([one, two, four, and(four, shifted::<4, S>(four))])
    }

    /// The cells up to two straight steps from some.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn near(&self, from: Bits<S>) -> [Bits<S>; 4] {
        or(shifted::<1, S>([from; 4]), and(shifted::<2, S>([from; 4]), self.0[1]))
    }

    /// The cells up to fifteen straight steps from some.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn far(&self, from: Bits<S>) -> [Bits<S>; 4] {
        let mut from = [from; 4];
        from = or(from, and(shifted::<1, S>(from), self.0[0]));
        from = or(from, and(shifted::<2, S>(from), self.0[1]));
        from = or(from, and(shifted::<4, S>(from), self.0[2]));
        or(from, and(shifted::<8, S>(from), self.0[3]))
    }
}
