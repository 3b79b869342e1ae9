//! A* on 64 cells of a row at once, for four moves where every step takes the same time, with a
//! layer of bits for each number of uses of a one-cell tool.
//!
//! **Why it is exact.** A walk's length is the distance on an empty map plus two for each step
//! away from the goal. Round `n` floods toward the goal from the cells that took `n` such steps, so
//! it first meets the goal on a shortest walk. A cell is entered again only with fewer uses.

use fearless_simd::{Level, Simd};

use crate::model::Heading;
use crate::search::{Hop, Meter, Selector, Sketch, Task};
use crate::vector::vectorized;
use crate::{Cell, Stop};

/// With more uses, the layers take more room than they save.
pub(crate) const MOST_USES: u64 = 31;

/// The numbers that are kept for each word of the map: these, and then a sheet for each layer.
const OPEN: usize = 0;
const WALLS: usize = 1;
/// A bit for each layer with pending cells.
const DUE: usize = 2;
const HEADER: usize = 3;
/// In a sheet: the cells reached with no more uses, those that have yet to spread, and the two
/// binary digits of the heading into each.
const SEEN: usize = 0;
const PENDING: usize = 1;
const HEADING: usize = 2;
const SHEET: usize = 4;

/// Sixty-four cells of a row: `x` counts words, not cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Word {
    x: i32,
    y: i32,
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Layers {
    numbers: Vec<u64>,
    /// For each word, the search that last packed it.
    stamps: Vec<u32>,
    stamp: u32,
    /// The words with pending cells at the start of a round, at the current distance from the
    /// goal, and at the next.
    seeds: Vec<Word>,
    current: Vec<Word>,
    following: Vec<Word>,
    /// The cells that this round spread from, by word and layer.
    spread: Vec<(Word, usize, u64)>,
}

impl Layers {
    /// The fastest way with at most `uses` uses of the task's only tool, if it has one.
    pub fn route(
        &mut self,
        meter: &mut Meter,
        level: Level,
        task: &Task,
        uses: usize,
    ) -> Result<Option<Sketch>, Stop> {
        let world = task.board.world;
        let (columns, stride) = (world.width().div_ceil(64), HEADER + SHEET * (uses + 1));
        let words = columns * world.height();
        if self.stamps.len() < words || self.stamp == u32::MAX {
            (self.stamps, self.stamp) = (meter.zeroed(words)?, 0);
        }
        if self.numbers.len() < words * stride {
            self.numbers = Vec::new();
            self.numbers = meter.zeroed(words * stride)?;
        }
        self.stamp += 1;
        self.following.clear();
        self.spread.clear();
        let open = Selector::new(&task.board, |kind| kind.walkable);
        let walls = Selector::new(&task.board, |kind| kind.tools != 0);
        let goal = task.targets[0].cells()[0];
        vectorized!(level, simd => {
            let (memory, selectors) = (self, [&open, &walls]);
            if uses == 0 {
                Search::<_, false> { simd, memory, task, selectors, goal, columns, layers: 1 }.run(meter)
            } else {
                Search::<_, true> { simd, memory, task, selectors, goal, columns, layers: uses + 1 }.run(meter)
            }
        })
    }
}

struct Search<'s, S: Simd, const TOOL: bool> {
    simd: S,
    memory: &'s mut Layers,
    task: &'s Task<'s>,
    selectors: [&'s Selector; 2],
    goal: Cell,
    columns: usize,
    layers: usize,
}

impl<S: Simd, const TOOL: bool> Search<'_, S, TOOL> {
    #[inline(always)]
    fn run(&mut self, meter: &mut Meter) -> Result<Option<Sketch>, Stop> {
        let start = self.task.sources[0];
        self.offer(Word { x: start.x / 64, y: start.y }, 0, 1 << (start.x % 64), Heading::East);
        let goal = Word { x: self.goal.x / 64, y: self.goal.y };
        let distance = |word: &Word| word.x.abs_diff(goal.x) + word.y.abs_diff(goal.y);
        while !self.memory.following.is_empty() {
            std::mem::swap(&mut self.memory.seeds, &mut self.memory.following);
            self.memory.following.clear();
            self.memory.seeds.sort_unstable_by_key(distance);
            // The farthest words go first, so that each spreads once, with all that reaches it.
            while let Some(farthest) =
                self.memory.following.first().or(self.memory.seeds.last()).map(distance)
            {
                let mut current = std::mem::take(&mut self.memory.current);
                current.clear();
                std::mem::swap(&mut current, &mut self.memory.following);
                while let Some(seed) = self.memory.seeds.pop_if(|seed| distance(seed) == farthest) {
                    current.push(seed);
                }
                meter.tick(current.len() as u64)?;
                meter.reserve(&mut self.memory.spread, current.len() * self.layers)?;
                for &word in &current {
                    self.spread(word);
                }
                self.memory.current = current;
                if farthest == 0
                    && let Some(layer) = self.arrival(goal)
                {
                    return self.trace(meter, layer).map(Some);
                }
            }
            let spread = std::mem::take(&mut self.memory.spread);
            meter.reserve(&mut self.memory.following, 4 * spread.len())?;
            for &(word, layer, cells) in &spread {
                self.step_away(word, layer, cells);
            }
            self.memory.spread = spread;
            self.memory.spread.clear();
        }
        Ok(None)
    }

    #[inline(always)]
    fn layers(&self) -> usize {
        if TOOL { self.layers } else { 1 }
    }

    #[inline(always)]
    fn index(&self, word: Word) -> usize {
        word.y as usize * self.columns + word.x as usize
    }

    #[inline(always)]
    fn numbers(&mut self, word: Word) -> &mut [u64] {
        let stride = HEADER + SHEET * self.layers();
        let first = self.index(word) * stride;
        &mut self.memory.numbers[first..first + stride]
    }

    /// The columns of a word that lie west of the goal, and those that lie east of it.
    #[inline(always)]
    fn sides(&self, word: Word) -> (u64, u64) {
        let below = |x: i32| u64::MAX.unbounded_shr(64 - (x - 64 * word.x).clamp(0, 64) as u32);
        (below(self.goal.x), !below(self.goal.x + 1))
    }

    /// Steps into those of some cells that are new. The word is then due, in `following`.
    #[inline(always)]
    fn offer(&mut self, word: Word, layer: usize, cells: u64, heading: Heading) {
        let board = &self.task.board;
        if cells == 0 || word.x as usize >= self.columns || word.y as usize >= board.world.height()
        {
            return;
        }
        let index = self.index(word);
        if self.memory.stamps[index] != self.memory.stamp {
            self.memory.stamps[index] = self.memory.stamp;
            let first = Cell::new(64 * word.x, word.y);
            let open = self.selectors[0].row(self.simd, board, first);
            let walls = if TOOL { self.selectors[1].row(self.simd, board, first) } else { 0 };
            let numbers = self.numbers(word);
            numbers.fill(0);
            (numbers[OPEN], numbers[WALLS]) = (open, walls);
        }
        let numbers = self.numbers(word);
        let idle = numbers[DUE] == 0;
        let (open, walls) = (cells & numbers[OPEN], cells & numbers[WALLS]);
        enter(numbers, layer, open, heading);
        if TOOL {
            enter(numbers, layer + 1, walls, heading);
        }
        if idle && numbers[DUE] != 0 {
            self.memory.following.push(word);
        }
    }

    /// Takes every step toward the goal from the pending cells of a word.
    #[inline(always)]
    fn spread(&mut self, word: Word) {
        let (west_of_goal, east_of_goal) = self.sides(word);
        let Word { x, y } = word;
        while let due @ 1.. = self.numbers(word)[DUE] {
            let layer = if TOOL { due.trailing_zeros() as usize } else { 0 };
            let numbers = self.numbers(word);
            let sheet = HEADER + SHEET * layer;
            let (cells, open) = (numbers[sheet + PENDING], numbers[OPEN] & !numbers[sheet + SEEN]);
            enter(
                numbers,
                layer,
                run_east(cells & west_of_goal, open & west_of_goal << 1),
                Heading::East,
            );
            if cells & east_of_goal != 0 {
                let (from, through) = (cells & east_of_goal, open & east_of_goal >> 1);
                enter(
                    numbers,
                    layer,
                    run_east(from.reverse_bits(), through.reverse_bits()).reverse_bits(),
                    Heading::West,
                );
            }
            let cells = std::mem::take(&mut numbers[sheet + PENDING]);
            let (eastward, westward) = (cells & west_of_goal, cells & east_of_goal);
            if TOOL {
                enter(numbers, layer + 1, eastward << 1 & numbers[WALLS], Heading::East);
                enter(numbers, layer + 1, westward >> 1 & numbers[WALLS], Heading::West);
            }
            numbers[DUE] &= !(1 << layer);
            self.offer(Word { x: x + 1, y }, layer, eastward >> 63, Heading::East);
            self.offer(Word { x: x - 1, y }, layer, westward << 63, Heading::West);
            if y != self.goal.y {
                let heading = if y < self.goal.y { Heading::South } else { Heading::North };
                self.offer(Word { x, y: y + heading.dy() }, layer, cells, heading);
            }
            self.memory.spread.push((word, layer, cells));
        }
    }

    #[inline(always)]
    fn step_away(&mut self, word: Word, layer: usize, cells: u64) {
        let (west_of_goal, east_of_goal) = self.sides(word);
        let (Word { x, y }, eastward, westward) =
            (word, cells & !west_of_goal, cells & !east_of_goal);
        self.offer(
            Word { x, y: y + 1 },
            layer,
            if y >= self.goal.y { cells } else { 0 },
            Heading::South,
        );
        self.offer(
            Word { x, y: y - 1 },
            layer,
            if y <= self.goal.y { cells } else { 0 },
            Heading::North,
        );
        self.offer(word, layer, eastward << 1, Heading::East);
        self.offer(word, layer, westward >> 1, Heading::West);
        self.offer(Word { x: x + 1, y }, layer, eastward >> 63, Heading::East);
        self.offer(Word { x: x - 1, y }, layer, westward << 63, Heading::West);
    }

    /// The fewest uses with which the goal, in this packed word, is reached.
    #[inline(always)]
    fn arrival(&mut self, goal: Word) -> Option<usize> {
        let column = self.goal.x % 64;
        self.numbers(goal)[HEADER..]
            .as_chunks::<SHEET>()
            .0
            .iter()
            .position(|sheet| sheet[SEEN] >> column & 1 == 1)
    }

    fn trace(&mut self, meter: &mut Meter, mut layer: usize) -> Result<Sketch, Stop> {
        let mut sketch = Sketch { start: self.goal, hops: Vec::with_capacity(32) };
        while sketch.start != self.task.sources[0] {
            let cell = sketch.start;
            let numbers = self.numbers(Word { x: cell.x / 64, y: cell.y });
            let bit = |number: usize| (numbers[number] >> (cell.x % 64) & 1) as usize;
            let digits = HEADER + SHEET * layer + HEADING;
            let heading = Heading::SIDES[bit(digits) | bit(digits + 1) << 1];
            meter.reserve(&mut sketch.hops, 1)?;
            if TOOL && bit(WALLS) == 1 {
                layer -= 1;
                sketch.push(Hop::Cross { tool: 0, heading, to: cell });
            } else {
                sketch.push(Hop::Walk(heading, 1));
            }
            sketch.start = cell.step(heading.reversed());
        }
        sketch.hops.reverse();
        Ok(sketch)
    }
}

/// Makes pending those of some cells that are new to a layer, if there is such a layer.
#[inline(always)]
fn enter(numbers: &mut [u64], layer: usize, cells: u64, heading: Heading) {
    let (header, sheets) = numbers.split_at_mut(HEADER);
    let [sheet, higher @ ..] = &mut sheets.as_chunks_mut::<SHEET>().0[layer..] else { return };
    let new = cells & !sheet[SEEN];
    sheet[SEEN] |= new;
    sheet[PENDING] |= new;
    sheet[HEADING] |= if heading as u8 & 1 == 1 { new } else { 0 };
    sheet[HEADING + 1] |= if heading as u8 & 2 == 2 { new } else { 0 };
    header[DUE] |= u64::from(new != 0) << layer;
    if new != 0 {
        higher.iter_mut().for_each(|sheet| sheet[SEEN] |= new);
    }
}

/// The open cells that a walk toward the high bits reaches: a carry runs through each run of ones.
#[inline(always)]
fn run_east(from: u64, open: u64) -> u64 {
    let first = from << 1 & open;
    (open.wrapping_add(first) ^ open) & open | first
}
