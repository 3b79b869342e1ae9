//! A cell and its neighbours in an array of rows, for the loops in which each instruction counts.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::collections::Shortlist;
use crate::model::Heading;

/// For each set of neighbours, four times the row of each in the block plus its column.
static NEIGHBOURS: [[u32; 8]; 256] = {
    let (mut lists, mut set) = ([[0; 8]; 256], 0);
    while set < lists.len() {
        let (mut rest, mut count) = (set, 0);
        while rest != 0 {
            lists[set][count] = [0, 1, 2, 4, 6, 8, 9, 10][rest.trailing_zeros() as usize];
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        set += 1;
    }
    lists
};

/// The run of an array from a cell's north-west neighbour to one past its south-east one. Once it
/// has been cut out, the compiler sees that every neighbour is within its bounds.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Block {
    /// The length of a row. It is narrow so that no sum of a few can overflow.
    pub stride: u32,
}

impl Block {
    #[inline(always)]
    pub fn around<T>(self, values: &[T], centre: u32) -> &[T] {
        let first = centre.wrapping_sub(self.stride + 1) as usize;
        &values[first..first + self.length()]
    }

    #[inline(always)]
    pub fn around_mut<T>(self, values: &mut [T], centre: u32) -> &mut [T] {
        let first = centre.wrapping_sub(self.stride + 1) as usize;
        &mut values[first..first + self.length()]
    }

    #[inline(always)]
    fn length(self) -> usize {
        2 * self.stride as usize + 4
    }

    /// The four values of one of the three rows of a run.
    #[inline(always)]
    pub fn row<T>(self, run: &[T], row: usize) -> &[T; 4] {
        run[row * self.stride as usize..].first_chunk().expect("a run has three rows")
    }

    #[inline(always)]
    pub fn row_mut<T>(self, run: &mut [T], row: usize) -> &mut [T; 4] {
        run[row * self.stride as usize..].first_chunk_mut().expect("a run has three rows")
    }

    /// Where in the run the cell itself is.
    #[inline(always)]
    pub fn centre(self) -> usize {
        self.at(0, 0)
    }

    /// Where its neighbour is.
    #[inline(always)]
    pub fn toward(self, heading: Heading) -> usize {
        self.at(heading.dx(), heading.dy())
    }

    /// Where the two cells beside a diagonal step are.
    #[inline(always)]
    pub fn beside(self, diagonal: Heading) -> [usize; 2] {
        [self.at(diagonal.dx(), 0), self.at(0, diagonal.dy())]
    }

    #[inline(always)]
    fn at(self, dx: i32, dy: i32) -> usize {
        (dy + 1) as usize * self.stride as usize + (dx + 1) as usize
    }

    /// The position in the whole array that is one step from another.
    #[inline(always)]
    pub fn step(self, position: u32, heading: Heading) -> u32 {
        position.wrapping_add_signed(heading.offset(self.stride as usize) as i32)
    }

    /// The bit of a neighbour in a set of them, which are in reading order.
    #[inline(always)]
    pub fn bit(heading: Heading) -> u8 {
        let cell = 3 * (heading.dy() + 1) + heading.dx() + 1;
        1 << if cell > 4 { cell - 1 } else { cell }
    }

    /// Lists a set of the neighbours of each cell.
    ///
    /// A search does this apart from finding the sets. A processor does not read past a write whose
    /// place it has yet to learn, if such reads have often needed what was written.
    #[inline(always)]
    pub fn list<S: Simd>(self, simd: S, centres: &[u32], sets: &[u8], list: &mut Shortlist) {
        let mut list = list.rewrite();
        for cell in 0..centres.len().min(sets.len()) {
            let places = u32x8::load_array_ref(simd, &NEIGHBOURS[sets[cell] as usize]);
            let corner = centres[cell] - self.stride - 1;
            list.push_lanes(
                (places >> 2) * self.stride + (places & 3) + corner,
                sets[cell].count_ones(),
            );
        }
    }

    /// Calls `visit` with each heading to an adjacent cell as a constant.
    #[inline(always)]
    pub fn for_each_heading<const DIAGONALS: bool>(mut visit: impl FnMut(Heading)) {
        if DIAGONALS {
            visit(Heading::NorthWest);
            visit(Heading::NorthEast);
            visit(Heading::SouthWest);
            visit(Heading::SouthEast);
        }
        visit(Heading::North);
        visit(Heading::South);
        visit(Heading::West);
        visit(Heading::East);
    }
}
