//! The walk with the fewest turns among those that the labels allow.
//!
//! A step is *tight* if the labels of its ends differ by at least its weight. A walk of tight steps
//! from the start weighs no more than the label of its end. Straight runs of them are followed back
//! from the end, breadth-first, so the first that reaches the start has the fewest before it.

use fearless_simd::{Level, Simd, f64x4, i64x4, prelude::*};

use super::expand::WAITING;
use super::scale::{Lanes, Scale};
use super::tiles::flag;
use super::window::Window;
use crate::graph::Grid;
use crate::model::{CutCorners, Heading, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;

/// The heading of the step into a cell from each lane of its block.
const FROM_LANE: [Option<Heading>; 12] = {
    let (mut headings, mut lane) = ([None; 12], 0);
    while lane < headings.len() {
        headings[lane] = Heading::toward(1 - lane as i32 % 4, 1 - lane as i32 / 4);
        lane += 1;
    }
    headings
};

/// A walk from the start of a search.
#[derive(Debug)]
pub(crate) struct Walk<'s> {
    /// Each has a [bearing](Grid::bearing), and so many steps.
    pub runs: &'s [(Heading, u32)],
    /// If it takes longer, a huge step has weighed too little, and it need not be a best walk.
    pub most_time: f64,
    /// Whether no walk as fast has a shorter line on the ground, or as short a one and fewer turns.
    pub is_natural: bool,
}

/// A cell from which a straight run leads to an end, or to an earlier turn.
#[derive(Debug, Clone, Copy)]
struct Turn {
    position: u32,
    /// Where in the list that earlier turn is.
    next: u32,
    /// On hexagons, the bearing of the run.
    heading: Heading,
    /// None for an end.
    steps: u32,
}

#[derive(Debug, Default)]
pub(super) struct Tracer {
    /// The positions of the goals that have the least label.
    pub goals: Vec<u32>,
    turns: Vec<Turn>,
    runs: Vec<(Heading, u32)>,
}

impl Tracer {
    /// The runs from the start to a position, or else to one of the goals.
    pub fn trace(
        &mut self,
        meter: &mut Meter,
        level: Level,
        window: &mut Window,
        (grid, scale): (&Grid, &Scale),
        end: Option<u32>,
    ) -> Result<&[(Heading, u32)], Stop> {
        self.turns.clear();
        // The order in which they were reached depends on the heuristic.
        self.goals.sort_unstable();
        for &position in if end.is_some() { end.as_slice() } else { &self.goals } {
            meter.push(
                &mut self.turns,
                Turn { position, next: 0, heading: Heading::East, steps: 0 },
            )?;
        }
        let found = vectorized!(level, simd => self.search(simd, meter, window, grid, scale));
        for turn in &self.turns {
            window.flags[turn.position as usize] &= !(flag::TRACED | flag::NEXT);
        }
        let mut turn = found?;
        self.runs.clear();
        while turn.steps > 0 {
            meter.push(&mut self.runs, (turn.heading, turn.steps))?;
            turn = self.turns[turn.next as usize];
        }
        Ok(&self.runs)
    }

    /// Lists turns until one is the start.
    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        meter: &mut Meter,
        window: &mut Window,
        grid: &Grid,
        scale: &Scale,
    ) -> Result<Turn, Stop> {
        if let Some(&start) =
            self.turns.iter().find(|end| window.labels[end.position as usize] <= WAITING)
        {
            return Ok(start);
        }
        let (mut round, lanes) = (0..self.turns.len(), Lanes::new(simd, scale));
        loop {
            assert!(!round.is_empty(), "each label but the start's has a tight step into it");
            for turn in &self.turns[round.clone()] {
                window.flags[turn.position as usize] |= flag::TRACED;
            }
            for next in round.clone() {
                let end = self.turns[next].position as usize;
                let mut candidates = window.likely_steps_into(&lanes, end);
                while let Some(&Some(heading)) = FROM_LANE.get(candidates.trailing_zeros() as usize)
                {
                    candidates &= candidates - 1;
                    let turn = Turn { position: end as u32, next: next as u32, heading, steps: 0 };
                    let start = match &grid.hexagons {
                        Some(_) => self.follow_bearing(meter, window, (grid, scale), turn)?,
                        None => self.follow_run(meter, window, (grid, scale), turn)?,
                    };
                    if let Some(start) = start {
                        return Ok(start);
                    }
                }
            }
            round = round.end..self.turns.len();
        }
    }

    /// Goes back from a turn of no steps over tight steps with its heading, and lists the cells as
    /// turns of the next round. It stops before a cell of this round or an earlier one, since a run
    /// from there is as good. Returns the turn of the start, if it comes there.
    #[inline(always)]
    fn follow_run(
        &mut self,
        meter: &mut Meter,
        window: &mut Window,
        (grid, scale): (&Grid, &Scale),
        mut turn: Turn,
    ) -> Result<Option<Turn>, Stop> {
        const TOLD: u8 = flag::COPIED | flag::TRACED | flag::REGULAR | flag::PENALTY;
        let (stride, back) =
            (scale.stride(turn.heading), window.frame.block().step(0, turn.heading.reversed()));
        let has_corners = turn.heading.is_diagonal() && grid.corners != CutCorners::Always;
        loop {
            let (to, from) = (turn.position as usize, turn.position.wrapping_add(back) as usize);
            let (flags, label) = (window.flags[from], window.labels[from]);
            let gain = (window.labels[to] | WAITING) - label;
            let time = window.times[from] * scale.share_left + window.times[to];
            if gain < stride.weight(time) {
                return Ok(None);
            }
            let is_ordinary = flags & TOLD == flag::COPIED | flag::REGULAR
                && window.flags[to] & flag::REGULAR != 0;
            if (has_corners || !is_ordinary)
                && !window.is_tight(grid, scale, (from, turn.heading), gain)
            {
                return Ok(None);
            }
            (turn.position, turn.steps) = (from as u32, turn.steps + 1);
            if label <= WAITING {
                return Ok(Some(turn));
            } else if flags & flag::NEXT == 0 {
                meter.push(&mut self.turns, turn)?;
                window.flags[from] |= flag::NEXT;
            }
        }
    }

    /// The same over hexagons, where a straight run keeps its bearing and changes its heading.
    #[inline(never)]
    fn follow_bearing(
        &mut self,
        meter: &mut Meter,
        window: &mut Window,
        (grid, scale): (&Grid, &Scale),
        mut turn: Turn,
    ) -> Result<Option<Turn>, Stop> {
        let mut cell = window.frame.cell(turn.position as usize);
        if !grid.has_neighbour(cell, turn.heading.reversed()) {
            return Ok(None);
        }
        turn.heading = grid.bearing(cell, turn.heading.reversed()).reversed();
        loop {
            let (to, back) =
                (turn.position as usize, grid.heading_toward(cell, turn.heading.reversed()));
            let from = window.frame.step(to, back);
            let gain = (window.labels[to] | WAITING) - window.labels[from];
            if gain <= 0 || !window.is_tight(grid, scale, (from, back.reversed()), gain) {
                return Ok(None);
            }
            (cell, turn.position, turn.steps) = (cell.step(back), from as u32, turn.steps + 1);
            if window.labels[from] <= WAITING {
                return Ok(Some(turn));
            } else if window.flags[from] & flag::NEXT == 0 {
                meter.push(&mut self.turns, turn)?;
                window.flags[from] |= flag::NEXT;
            }
        }
    }
}

impl Window {
    /// A bit for each lane of a cell's block from which a tight step may lead into it.
    #[inline(always)]
    fn likely_steps_into<S: Simd>(&self, lanes: &Lanes<S>, to: usize) -> u64 {
        let (simd, block) = (lanes.simd, self.frame.block());
        let (labels, times) =
            (block.around(&self.labels, to as u32), block.around(&self.times, to as u32));
        let label = i64x4::splat(simd, labels[block.centre()] | WAITING);
        let mut is_slack = 0;
        for row in 0..3 {
            let time_left = f64x4::load_array_ref(simd, block.row(times, row)) * lanes.share_left;
            let gain = label - i64x4::load_array_ref(simd, block.row(labels, row));
            is_slack |=
                gain.simd_lt(lanes.weights(row, time_left + times[block.centre()])).to_bitmask()
                    << (4 * row);
        }
        !is_slack & 0b0111_0101_0111
    }

    /// Whether a step from a cell that is not traced is allowed, and weighs no more than `gain`.
    #[inline(always)]
    fn is_tight(
        &self,
        grid: &Grid,
        scale: &Scale,
        (from, heading): (usize, Heading),
        gain: i64,
    ) -> bool {
        if self.flags[from] & (flag::COPIED | flag::TRACED) != flag::COPIED {
            return false;
        }
        let Some(weight) = self.weight(grid, scale, from, heading) else { return false };
        weight + self.penalty(grid, scale, from) <= gain
    }
}
