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
#[inline(always)]
fn shifted<const N: usize, S: Simd>([east, south, west, north]: [Bits<S>; 4]) -> [Bits<S>; 4] {
    [
        east << N as u32,
        south.shift_elements_right::<N>(0),
        west >> N as u32,
        north.shift_elements_left::<N>(0),
    ]
}

#[inline(always)]
fn and<S: Simd>(a: [Bits<S>; 4], b: [Bits<S>; 4]) -> [Bits<S>; 4] {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
}

#[inline(always)]
fn or<S: Simd>(a: [Bits<S>; 4], b: [Bits<S>; 4]) -> [Bits<S>; 4] {
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
}

impl<S: Simd, const TRACE: bool> Flood<S, TRACE> {
    #[inline(always)]
    pub fn new(reached: Bits<S>, open: Bits<S>) -> Self {
        Self { reached, open, steps: [Bits::splat(open.simd, 0); 4] }
    }

    /// Enters the open ones of the cells offered for each heading. Returns whether there were any.
    ///
    /// A cell takes the first heading that offers it, and each offer is a straight walk from a
    /// cell that was reached before. So the steps, followed backward, cannot go in a circle.
    #[inline(always)]
    pub fn enter(&mut self, offered: [Bits<S>; 4]) -> bool {
        let all = offered[0] | offered[1] | offered[2] | offered[3];
        let new = all & self.open;
        if TRACE {
            let mut unclaimed = new;
            for (steps, offered) in self.steps.iter_mut().zip(offered) {
                *steps |= unclaimed & offered;
                unclaimed &= !offered;
            }
        }
        self.reached |= new;
        self.open &= !all;
        any(new)
    }

    /// Spreads until no open cell touches a reached one.
    #[inline(always)]
    pub fn finish(&mut self) {
        // Most floods between walls end within a step.
        let open = self.open;
        if !self.enter(shifted::<1, S>([self.reached; 4])) {
            return;
        }
        // The cells that end a straight open run of one, two and four cells.
        let one = [open; 4];
        let two = and(one, shifted::<1, S>(one));
        let four = and(two, shifted::<2, S>(two));
        let eight = and(four, shifted::<4, S>(four));
        loop {
            for _ in 0..2 {
                let from = [self.reached; 4];
                if !self.enter(or(shifted::<1, S>(from), and(shifted::<2, S>(from), two))) {
                    return;
                }
            }
            let mut from = [self.reached; 4];
            from = or(from, and(shifted::<1, S>(from), one));
            from = or(from, and(shifted::<2, S>(from), two));
            from = or(from, and(shifted::<4, S>(from), four));
            from = or(from, and(shifted::<8, S>(from), eight));
            if !self.enter(from) {
                return;
            }
        }
    }
}
