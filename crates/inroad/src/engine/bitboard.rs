//! Breadth-first search on a map of at most 64×64 cells, all of which take a step at once.
//!
//! **Why it is exact.** It takes four moves of one time, and no other rule. The distances of two
//! neighbours then differ by exactly one, so the second binary digit of each is enough to tell
//! the way back.

use fearless_simd::{Level, Simd, prelude::*, u64x8};

use crate::Cell;
use crate::model::Heading;
use crate::search::{Hop, Selector, Sketch, Task};
use crate::vector::vectorized;

/// The most columns and rows.
pub(crate) const SIDE: usize = 64;

/// A bit for each cell. Row `y` is at `[y % 8][y / 8]`, so that the rows above and below those of
/// one vector are mostly just two other vectors.
type Rows = [[u64; 8]; 8];

#[cfg_attr(not(debug_assertions), inline(always))]
fn has(rows: &Rows, cell: Cell) -> bool {
    let (x, y) = (cell.x as usize, cell.y as usize);
    (x | y < SIDE) & (rows[y % 8][y / 8 % 8] >> (x % SIDE) & 1 == 1)
}

/// A shortest walk, which turns only where it must.
pub(crate) fn route(level: Level, task: &Task) -> Option<Sketch> {
    let (start, goal) = (task.sources[0], task.targets[0].cells()[0]);
    let by_digit = vectorized!(level, simd => flood(simd, task, goal, start))?;
    let mut sketch = Sketch { start, hops: Vec::with_capacity(32) };
    let odd = (start.x + start.y + goal.x + goal.y) as usize % 2;
    let (mut cell, mut distance) = (start, 2 * usize::from(has(&by_digit[1], start)) + odd);
    let nearer =
        |cell: Cell, distance: usize| has(&by_digit[distance.wrapping_sub(1) >> 1 & 1], cell);
    while cell != goal {
        let leads =
            |heading: Heading| u8::from(nearer(cell.step(heading), distance)) << heading as u8;
        let heading =
            Heading::SIDES[Heading::SIDES.map(leads).iter().sum::<u8>().trailing_zeros() as usize];
        let mut steps = 0;
        while cell != goal && nearer(cell.step(heading), distance) {
            (cell, distance, steps) = (cell.step(heading), distance.wrapping_sub(1), steps + 1);
        }
        sketch.hops.push(Hop::Walk(heading, steps));
    }
    Some(sketch)
}

/// Floods from one cell at least as far as another. Returns the cells reached, by the second
/// binary digit of their distance.
#[cfg_attr(not(debug_assertions), inline(always))]
fn flood<S: Simd>(simd: S, task: &Task, from: Cell, to: Cell) -> Option<[Rows; 2]> {
    let (mut open, mut first) = (Rows::default(), Rows::default());
    let walkable = Selector::new(&task.board, |kind| kind.walkable);
    walkable.narrow_rows(simd, &task.board, |y, row| open[y % 8][y / 8 % 8] = row);
    if !has(&open, from) {
        return None;
    }
    first[from.y as usize % 8][from.y as usize / 8] = 1 << from.x;
    let nothing = u64x8::splat(simd, 0);
    let (mut front, mut unseen, mut ones) = ([nothing; 8], [nothing; 8], [nothing; 8]);
    for k in 0..8 {
        front[k] = u64x8::load_array_ref(simd, &first[k]);
        unseen[k] = u64x8::load_array_ref(simd, &open[k]) & !front[k];
    }
    let mut left = Rows::default();
    loop {
        step(&mut front, &mut unseen);
        let before = unseen;
        step(&mut front, &mut unseen);
        step(&mut front, &mut unseen);
        for k in 0..8 {
            ones[k] |= before[k] ^ unseen[k];
        }
        step(&mut front, &mut unseen);
        let mut anywhere = nothing;
        for k in 0..8 {
            anywhere |= front[k];
            unseen[k].store_array(&mut left[k]);
        }
        if !has(&left, to) {
            break;
        } else if !anywhere.simd_ne(0).any_true() {
            return None;
        }
    }
    let mut by_digit = [Rows::default(); 2];
    for k in 0..8 {
        (u64x8::load_array_ref(simd, &open[k]) & !(unseen[k] | ones[k]))
            .store_array(&mut by_digit[0][k]);
        ones[k].store_array(&mut by_digit[1][k]);
    }
    Some(by_digit)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn step<S: Simd>(front: &mut [u64x8<S>; 8], unseen: &mut [u64x8<S>; 8]) {
    let old = *front;
    for k in 0..8 {
        let above = if k == 0 { old[7].shift_elements_right::<1>(0) } else { old[k - 1] };
        let below = if k == 7 { old[0].shift_elements_left::<1>(0) } else { old[k + 1] };
        front[k] = (old[k] << 1 | old[k] >> 1 | above | below) & unseen[k];
        unseen[k] &= !front[k];
    }
}
