//! The walk with the fewest turns, among those that some steps allow.
//!
//! It is breadth-first search by straight runs: round `k` slides the cells of round `k - 1` along
//! each heading as far as the steps go. Each step is taken once, and up to 64 at a time.

use super::layout::Layout;
use crate::model::{Cell, Heading};

/// So many steps one way, or none.
pub(crate) type Run = (Heading, u32);

/// The steps that a walk may take, on `N` headings, which lie along two *axes* by turns. None leaves
/// the layout's rows.
pub(crate) trait Steps<const N: usize> {
    fn layout(&self) -> Layout;

    fn headings(&self) -> [Heading; N];

    /// The cells of a word from which that step may be taken, if they have been reached.
    fn leaving(&self, word: usize, heading: Heading) -> u64;
}

/// What is known of 64 cells.
#[derive(Debug, Clone, Copy, Default)]
struct Word {
    /// Those of the rounds before this one.
    earlier: u64,
    /// The position of its latest gain.
    gain: usize,
    /// For each heading, those that have been left on it.
    left: [u64; 4],
}

/// The cells of a word that one round has reached.
#[derive(Debug, Clone, Copy)]
struct Gain {
    word: usize,
    cells: u64,
    /// For each axis, whether some of them came along the other, and so may turn onto it.
    turns: [bool; 2],
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct TurnSearch {
    words: Vec<Word>,
    /// Round by round.
    gains: Vec<Gain>,
    /// Where each round but the first begins in `gains`.
    rounds: Vec<usize>,
    /// Where this one does.
    round: usize,
}

impl TurnSearch {
    /// Finds a walk from `from` to `to`, and returns the runs of its way back.
    #[inline(always)]
    pub fn way_back<const N: usize>(
        &mut self,
        steps: &impl Steps<N>,
        (from, to): (Cell, Cell),
    ) -> Option<impl ExactSizeIterator<Item = Run>> {
        let layout = steps.layout();
        let ((first_word, first_bit), (last_word, last_bit)) =
            (layout.locate(from), layout.locate(to));
        self.words.clear();
        self.words.resize(layout.words(), Word::default());
        self.words[first_word].earlier = first_bit;
        self.gains.clear();
        self.gains.push(Gain { word: first_word, cells: first_bit, turns: [true; 2] });
        self.rounds.clear();
        self.round = 0;
        while self.words[last_word].earlier & last_bit == 0 {
            let last_round = self.round..self.gains.len();
            if last_round.is_empty() {
                return None;
            }
            self.round = last_round.end;
            self.rounds.push(self.round);
            for gain in last_round {
                self.turn(steps, self.gains[gain]);
            }
            for gain in &self.gains[self.round..] {
                self.words[gain.word].earlier |= gain.cells;
            }
        }
        let (headings, mut position) = (steps.headings(), 64 * last_word + to.x as usize % 64);
        Some((0..self.rounds.len()).map(move |_| self.undo_round(layout, headings, &mut position)))
    }

    /// It is written out, so that each heading is compiled as a constant.
    #[inline(always)]
    fn turn<const N: usize>(&mut self, steps: &impl Steps<N>, Gain { word, cells, turns }: Gain) {
        if turns[0] {
            self.slide(steps, 0, word, cells);
            if N == 4 {
                self.slide(steps, 2, word, cells);
            }
        }
        if turns[1] {
            self.slide(steps, 1, word, cells);
            if N == 4 {
                self.slide(steps, 3, word, cells);
            }
        }
    }

    /// Takes some cells as far as they go on one of the headings, with those of earlier rounds that
    /// they meet.
    #[inline(always)]
    fn slide<const N: usize>(
        &mut self,
        steps: &impl Steps<N>,
        way: usize,
        mut word: usize,
        mut cells: u64,
    ) {
        let (layout, heading) = (steps.layout(), steps.headings()[way]);
        loop {
            let known = &mut self.words[word];
            let untaken = steps.leaving(word, heading) & !known.left[way];
            let mut moving = (cells | known.earlier) & untaken;
            if moving == 0 {
                return;
            }
            if heading.dy() == 0 {
                moving = spread(moving, untaken, heading.dx());
            }
            known.left[way] |= moving;
            (word, cells) = (layout.word_toward(word, heading), shifted(moving, heading.dx()));
            self.gain(way, word, cells);
            let spilt = shifted(moving, -63 * heading.dx());
            if layout.stride > 1 && heading.dx() != 0 && spilt != 0 {
                self.spill(steps, way, word.wrapping_add_signed(heading.dx() as isize), spilt);
            }
            if heading.dy() == 0 {
                return;
            }
        }
    }

    /// Carries a slide on in the next word of a row.
    #[inline(never)]
    fn spill<const N: usize>(&mut self, steps: &impl Steps<N>, way: usize, word: usize, cell: u64) {
        self.gain(way, word, cell);
        self.slide(steps, way, word, cell);
    }

    #[inline(always)]
    fn gain(&mut self, way: usize, word: usize, cells: u64) {
        let known = &mut self.words[word];
        let cells = cells & !known.earlier;
        if cells == 0 {
            return;
        }
        let turns = [way % 2 == 1, way.is_multiple_of(2)];
        if known.gain < self.round {
            known.gain = self.gains.len();
            self.gains.push(Gain { word, cells, turns });
        } else {
            let gain = &mut self.gains[known.gain];
            gain.cells |= cells;
            gain.turns[1 - way % 2] = true;
        }
    }

    /// Forgets the last round, and goes back from the bit of one of its cells to an earlier round.
    #[inline(always)]
    fn undo_round<const N: usize>(
        &mut self,
        layout: Layout,
        headings: [Heading; N],
        position: &mut usize,
    ) -> Run {
        for Gain { word, cells, .. } in self.gains.drain(self.rounds.pop().unwrap_or(0)..) {
            self.words[word].earlier &= !cells;
        }
        for (way, heading) in headings.into_iter().enumerate() {
            let pitch = heading.offset(64 * layout.stride);
            let mut before = *position;
            for steps in 1.. {
                before = before.wrapping_add_signed(-pitch);
                let has = |cells: u64| cells >> (before % 64) & 1 == 1;
                match self.words.get(before / 64).filter(|known| has(known.left[way])) {
                    Some(known) if has(known.earlier) => {
                        *position = before;
                        return (heading.reversed(), steps);
                    }
                    Some(_) => {}
                    None => break,
                }
            }
        }
        unreachable!("each cell of a round was slid to from the round before")
    }
}

/// The cells so many columns to the east, or if that is negative to the west.
#[inline(always)]
fn shifted(cells: u64, columns: i32) -> u64 {
    if columns < 0 { cells >> -columns } else { cells << columns }
}

/// Some cells, and those that follow them along a row as far as it is `open`.
#[inline(always)]
fn spread(mut cells: u64, mut open: u64, dx: i32) -> u64 {
    if dx > 0 {
        return cells | open & !open.wrapping_add(cells);
    }
    for columns in [1, 2, 4, 8, 16, 32] {
        cells |= open & cells >> columns;
        open &= open >> columns;
    }
    cells
}
