//! Gives each walk over uniform ground the fewest turns, by a search of the rows of bits around it.
//!
//! With four moves it looks at every walk that is as short, and with diagonals at those that have
//! the same two headings. A walk whose window would cost too much for its length is taken in pieces
//! that overlap, so the time is linear in the plan.

use fearless_simd::Level;

use crate::graph::bit_rows::{Cone, DetourSearch, Layout, Run, TurnSearch};
use crate::graph::{Grid, Selector};
use crate::model::{Cell, Leg, Plan};
use crate::platform::vectorized;

/// Cutting corners leaves no needless turn among fewer runs.
const LEAST_RUNS: usize = 4;
const MOST_RUNS: usize = 256;
/// The words that a search may sweep for each step of its piece, and for a walk that is one piece.
const WORDS_FOR_A_STEP: usize = 6;
const WORDS_FOR_A_WALK: usize = 4096;
const FEW_DETOURS: u32 = 2;
/// After so many pieces in a row have had no better way, as in a maze, ever more are passed over.
const PATIENCE: usize = 16;
const MOST_SKIPPED: usize = 32;

/// The memory that is kept between plans.
#[derive(Debug, Default)]
pub(super) struct Windows {
    open: Vec<u64>,
    planes: Vec<u64>,
    turns: TurnSearch,
    found: Vec<Run>,
    /// The most that a piece of the current plan may have.
    most_detours: u32,
}

/// Some runs in a row, and what their window follows from.
#[derive(Debug, Clone, Copy)]
struct Piece {
    from: Cell,
    to: Cell,
    runs: usize,
    steps: u32,
}

impl Piece {
    fn at(from: Cell) -> Self {
        Self { from, to: from, runs: 0, steps: 0 }
    }

    fn and(self, &(heading, steps): &Run) -> Self {
        let to = self.to.run(heading, steps);
        Self { to, runs: self.runs + 1, steps: self.steps + steps, ..self }
    }

    /// Its steps away from its end. No walk that is as short strays further from the box of its ends.
    fn detours(&self) -> u32 {
        let direct = self.from.x.abs_diff(self.to.x) + self.from.y.abs_diff(self.to.y);
        self.steps.saturating_sub(direct) / 2
    }

    /// The top left cell of its window, and the window's layout and width.
    fn window(&self, grid: &Grid) -> (Cell, Layout, usize) {
        let span = |a: i32, b: i32, cells: usize| {
            let margin = self.detours() as i32;
            let first = (a.min(b) - margin).max(0);
            (first, ((a.max(b) + margin + 1) as usize).min(cells) - first as usize)
        };
        let (left, columns) = span(self.from.x, self.to.x, grid.world.width());
        let (top, rows) = span(self.from.y, self.to.y, grid.world.height());
        (Cell::new(left, top), Layout::new(columns, rows), columns)
    }

    fn is_affordable(&self, grid: &Grid, allowance: usize) -> bool {
        let words = self.window(grid).1.words().saturating_mul(self.detours() as usize + 1);
        words <= allowance + WORDS_FOR_A_STEP * self.steps as usize
    }

    /// The longest one that the runs begin with and that may be searched.
    fn first_of(grid: &Grid, from: Cell, walk: &[Run], most_detours: u32) -> Self {
        // A long walk must not be summed up again for each of its pieces.
        let mut runs = &walk[..walk.len().min(MOST_RUNS)];
        if grid.neighbourhood.has_diagonals() {
            let repeats = runs.iter().zip(&runs[2..]).take_while(|(a, b)| a.0 == b.0).count();
            runs = &runs[..repeats + 2];
        }
        let whole = runs.iter().fold(Self::at(from), Self::and);
        if whole.detours() <= most_detours && whole.is_affordable(grid, WORDS_FOR_A_WALK) {
            return whole;
        }
        let mut piece = Self::at(from);
        for run in runs {
            let longer = piece.and(run);
            if longer.detours() > most_detours || !longer.is_affordable(grid, 64) {
                break;
            }
            piece = longer;
        }
        piece
    }
}

/// A plan of long runs has few turns to lose, and its windows would cost as much as the search that
/// found it. So with diagonals it has none, and with four moves only those of [few detours](FEW_DETOURS).
fn is_winding(plan: &Plan) -> bool {
    const LONG_RUN: u64 = 6;
    const SHORT_PLAN: u64 = 64;
    let add = |(runs, steps), (_, more): Run| (runs + 1, u64::from(more) + steps);
    let (runs, steps) = plan.runs().fold((0, 0), add);
    steps <= SHORT_PLAN || steps <= LONG_RUN * runs
}

impl Windows {
    /// The plan with as many steps and fewer turns, if all that matters of a walk is its length.
    pub fn straighten(&mut self, grid: &Grid, plan: Plan) -> Plan {
        let is_winding = is_winding(&plan);
        if grid.neighbourhood.has_diagonals() && !is_winding {
            return plan;
        }
        self.most_detours = if is_winding { u32::MAX } else { FEW_DETOURS };
        let (mut plain, mut runs) = (None, Vec::new());
        plan.with_walks_replaced(|from, legs| {
            if legs.len() < LEAST_RUNS {
                return legs.len();
            }
            runs.clear();
            runs.extend(legs.iter().filter_map(|leg| match *leg {
                Leg::Run(heading, steps) => Some((heading, steps)),
                Leg::Other(_) => None,
            }));
            let plain = plain.get_or_insert_with(|| Selector::new(grid, |terrain| terrain.plain));
            self.straighten_walk(grid, plain, from, &mut runs, legs)
        })
    }

    /// Writes the new walk to `legs`, and returns how many it has.
    fn straighten_walk(
        &mut self,
        grid: &Grid,
        plain: &Selector,
        mut here: Cell,
        mut runs: &mut [Run],
        legs: &mut [Leg],
    ) -> usize {
        let (mut written, mut failures) = (0, 0);
        while !runs.is_empty() {
            let mut settled = runs.len();
            if runs.len() >= LEAST_RUNS {
                let piece = Piece::first_of(grid, here, runs, self.most_detours);
                let is_last = piece.runs == runs.len();
                settled = piece.runs;
                failures += 1;
                if piece.runs >= LEAST_RUNS && self.search(grid, plain, piece, runs) {
                    (settled, failures) = (self.found.len(), 0);
                    runs = &mut runs[piece.runs - settled..];
                    runs[..settled].copy_from_slice(&self.found);
                }
                if !is_last {
                    // The next piece begins within this one, so that their joint may move.
                    settled = (settled - settled.div_ceil(4)).max(1);
                }
                if failures > PATIENCE {
                    settled = runs.len().min(settled * (failures - PATIENCE).min(MOST_SKIPPED));
                }
            }
            for &(heading, steps) in &runs[..settled] {
                here = here.run(heading, steps);
                match legs[..written].last_mut() {
                    Some(Leg::Run(last, length)) if *last == heading => *length += steps,
                    _ => (legs[written], written) = (Leg::Run(heading, steps), written + 1),
                }
            }
            runs = &mut runs[settled..];
        }
        written
    }

    /// Whether it has found a walk of as many steps and fewer runs than the piece.
    fn search(&mut self, grid: &Grid, plain: &Selector, piece: Piece, runs: &[Run]) -> bool {
        let (corner, layout, columns) = piece.window(grid);
        self.load(grid, plain, corner, layout, columns);
        let [from, to] = [piece.from, piece.to].map(|cell| cell.offset(-corner.x, -corner.y));
        self.found.clear();
        if grid.neighbourhood.has_diagonals() {
            let [a, b] = [runs[0].0, runs[1].0];
            let is_adjacent = a.dx().abs_diff(b.dx()) + a.dy().abs_diff(b.dy()) == 1;
            let cone = Cone { layout, open: &self.open, headings: [a.reversed(), b.reversed()] };
            // The search checks each cell but the one that it begins on.
            if is_adjacent
                && grid.terrain(piece.to).plain
                && let Some(way) = self.turns.way_back(&cone, (to, from))
            {
                self.found.extend(way);
            }
        } else {
            let has_holes =
                grid.terrains_present().any(|terrain| terrain.passable() && !terrain.plain);
            self.search_sides(layout, from, &runs[..piece.runs], has_holes);
        }
        (1..piece.runs).contains(&self.found.len())
    }

    fn search_sides(&mut self, layout: Layout, from: Cell, runs: &[Run], has_holes: bool) {
        // The walk may lead through a hole that the plan has made, or an open lock.
        let mut open = |cell| {
            let (word, bit) = layout.locate(cell);
            self.open[word] |= bit;
        };
        open(from);
        let mut piece = Piece::at(from);
        for run in runs {
            if has_holes {
                (1..=run.1).for_each(|steps| open(piece.to.run(run.0, steps)));
            }
            piece = piece.and(run);
        }

        self.planes.clear();
        self.planes.resize(DetourSearch::PLANES * layout.words(), 0);
        let is_eastward = from.x <= piece.to.x;
        let (west, east) = if is_eastward { (from, piece.to) } else { (piece.to, from) };
        let mut search = DetourSearch::new(layout, &self.open, &mut self.planes, (west, east));
        if search.run(&mut 0) == Some(piece.steps)
            && let Some(way) = self.turns.way_back(&search, (east, west))
        {
            self.found.extend(way);
        }
        if !is_eastward {
            self.found.reverse();
            self.found.iter_mut().for_each(|(heading, _)| *heading = heading.reversed());
        }
    }

    /// Packs the plain cells of a window.
    fn load(
        &mut self,
        grid: &Grid,
        plain: &Selector,
        corner: Cell,
        layout: Layout,
        columns: usize,
    ) {
        self.open.clear();
        self.open.resize(layout.words(), 0);
        let last_word = u64::MAX.unbounded_shr((64 * layout.stride - columns) as u32);
        vectorized!(Level::baseline(), simd => for y in 0..layout.rows as i32 {
            let row = &mut self.open[layout.row(y)..][..layout.stride];
            for (column, word) in row.iter_mut().enumerate() {
                *word = plain.row(simd, grid, corner.offset(64 * column as i32, y));
            }
            row[layout.stride - 1] &= last_word;
        });
    }
}
