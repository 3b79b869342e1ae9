//! Jump point search, for octile moves that cut no corners where every cell takes the same time.
//!
//! **Why it is exact.** Of all shortest walks, one takes each diagonal step as early as it can.
//! That walk leaves a straight line only just past the corner of an obstacle, and turns toward that
//! side. So only such cells are queued, and from each to the next it goes diagonally, then straight.

mod lanes;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use fearless_simd::Level;
use lanes::Lanes;
use rustc_hash::FxHashMap;

use crate::model::Heading;
use crate::search::{Board, Hop, Meter, Selector, Sketch, Task};
use crate::vector::vectorized;
use crate::{Cell, Stop};

/// Lengths are whole numbers, so that equal walks tie exactly. These are 1 and √2 to 18 digits:
/// a convergent of the continued fraction.
const STRAIGHT: u64 = 1_311_738_121;
const DIAGONAL: u64 = 1_855_077_841;

/// Whether the map is not so thin that its borders would take more room than its cells.
pub(crate) fn fits(board: &Board) -> bool {
    lanes::words(board.world.width()) * lanes::words(board.world.height())
        <= board.area() / 1024 + 256
}

/// The best known way to a cell where a walk may turn.
#[derive(Debug, Clone, Copy)]
struct Arrival {
    length: u64,
    parent: Cell,
    heading: Heading,
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Jump {
    /// The revision of the world in `lanes`, and which of its cells were taken as open.
    packed: Option<(u64, Selector)>,
    /// The rows and the columns.
    lanes: [Lanes; 2],
    arrivals: FxHashMap<Cell, Arrival>,
    /// By the least length through the cell, then the nearest to the goal.
    queue: BinaryHeap<Reverse<u128>>,
}

impl Jump {
    pub fn route(
        &mut self,
        meter: &mut Meter,
        level: Level,
        task: &Task,
    ) -> Result<Option<Sketch>, Stop> {
        vectorized!(level, simd => {
            let open = Selector::new(&task.board, |kind| kind.walkable);
            if !self.catch_up(&task.board, &open) {
                (self.packed, self.lanes) = Default::default();
                self.lanes = Lanes::pack(simd, meter, &task.board, &open)?;
            }
            self.packed = Some((task.board.world.revision(), open));
            self.search(meter, task)
        })
    }

    /// Applies the edits since the lanes were packed. Returns whether they are then up to date.
    fn catch_up(&mut self, board: &Board, open: &Selector) -> bool {
        let revision = self
            .packed
            .as_ref()
            .filter(|(_, packed)| packed == open)
            .map(|&(revision, _)| revision);
        let Some(edits) = revision.and_then(|revision| board.world.edits_since(revision)) else {
            return false;
        };
        for cell in edits {
            let [rows, columns] = &mut self.lanes;
            rows.set(rows.bit(cell.y, cell.x), board.kind(cell).walkable);
            columns.set(columns.bit(cell.x, cell.y), board.kind(cell).walkable);
        }
        true
    }

    #[inline(always)]
    fn search(&mut self, meter: &mut Meter, task: &Task) -> Result<Option<Sketch>, Stop> {
        let (board, start, goal) = (&task.board, task.sources[0], task.targets[0].cells()[0]);
        if !board.kind(goal).walkable {
            return Ok(None);
        }
        // Clearing a table costs its capacity, which one long search must not pass on to all.
        if self.arrivals.capacity() > 1 << 14 {
            self.arrivals = FxHashMap::default();
        }
        self.arrivals.clear();
        self.queue.clear();
        let Self { lanes, arrivals, queue, .. } = self;
        let mut search =
            Search { board, lanes, arrivals, queue, meter, goal, from: start, length: 0 };
        search.offer(start, 0, Heading::East)?;
        while let Some(Reverse(key)) = search.queue.pop() {
            let cell = board.cell_at(key as u32 as usize);
            let Arrival { length, heading, .. } = search.arrivals[&cell];
            if cell == goal {
                return Ok(Some(search.sketch(start)));
            }
            if length + span(cell, goal) == (key >> 64) as u64 {
                (search.from, search.length) = (cell, length);
                search.expand((cell != start).then_some(heading))?;
            }
        }
        Ok(None)
    }
}

/// The length of a shortest walk on an empty map.
#[inline(always)]
fn span(a: Cell, b: Cell) -> u64 {
    let (columns, rows) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    columns.max(rows) * STRAIGHT + columns.min(rows) * (DIAGONAL - STRAIGHT)
}

struct Search<'s> {
    board: &'s Board<'s>,
    lanes: &'s [Lanes; 2],
    arrivals: &'s mut FxHashMap<Cell, Arrival>,
    queue: &'s mut BinaryHeap<Reverse<u128>>,
    meter: &'s mut Meter,
    goal: Cell,
    /// The cell being expanded, and the length of the way there.
    from: Cell,
    length: u64,
}

impl Search<'_> {
    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        self.lanes[0].is_open(self.lanes[0].bit(cell.y, cell.x))
    }

    #[inline(always)]
    fn expand(&mut self, arrival: Option<Heading>) -> Result<(), Stop> {
        let mut headings = arrival.map_or(u8::MAX, |ahead| 1 << ahead as u8);
        if let Some(ahead) = arrival {
            let (dx, dy) = (ahead.dx(), ahead.dy());
            for (side_x, side_y) in [(dy, dx), (-dy, -dx)] {
                let beside = self.from.offset(side_x, side_y);
                if self.is_open(beside) && !self.is_open(beside.offset(-dx, -dy)) {
                    let turns = [
                        Heading::toward(side_x, side_y),
                        Heading::toward(dx + side_x, dy + side_y),
                    ];
                    turns.into_iter().flatten().for_each(|turn| headings |= 1 << turn as u8);
                }
            }
        }
        for heading in crate::store::ones(headings.into()).map(|heading| Heading::ALL[heading]) {
            match heading {
                Heading::SouthEast => self.slant::<1, 1>()?,
                Heading::SouthWest => self.slant::<-1, 1>()?,
                Heading::NorthWest => self.slant::<-1, -1>()?,
                Heading::NorthEast => self.slant::<1, -1>()?,
                _ => self.straight(self.from, self.length, heading)?,
            }
        }
        self.meter.tick(20)
    }

    /// Walks diagonally, looking along the row and the column from each cell.
    #[inline(always)]
    fn slant<const DX: i32, const DY: i32>(&mut self) -> Result<(), Stop> {
        let across = if DX > 0 { Heading::East } else { Heading::West };
        let down = if DY > 0 { Heading::South } else { Heading::North };
        let (rows, mut cell, mut length) = (&self.lanes[0], self.from, self.length);
        loop {
            let open = |dx: i32, dy: i32| {
                rows.is_open(
                    rows.bit(cell.y, cell.x)
                        .wrapping_add_signed(dx as isize + dy as isize * rows.pitch()),
                )
            };
            if !(open(DX, 0) & open(0, DY) & open(DX, DY)) {
                return Ok(());
            }
            (cell, length) = (cell.offset(DX, DY), length + DIAGONAL);
            if cell == self.goal {
                return self.offer(cell, length, across);
            }
            self.straight(cell, length, across)?;
            self.straight(cell, length, down)?;
        }
    }

    /// Walks straight to the goal or the next cell past a corner, if there is one.
    #[inline(always)]
    fn straight(&mut self, cell: Cell, length: u64, heading: Heading) -> Result<(), Stop> {
        let (vertical, sign) = (heading.dx() == 0, heading.dx() + heading.dy());
        let place = |cell: Cell| if vertical { (cell.x, cell.y) } else { (cell.y, cell.x) };
        let (lanes, (lane, along), goal) =
            (&self.lanes[usize::from(vertical)], place(cell), place(self.goal));
        let mut steps = lanes.scan(lanes.bit(lane, along), sign > 0) as i32;
        if goal.0 == lane && (1..steps).contains(&((goal.1 - along) * sign)) {
            steps = (goal.1 - along) * sign;
        }
        if !lanes.is_open(lanes.bit(lane, along + steps * sign)) {
            return Ok(());
        }
        let end = cell.offset(heading.dx() * steps, heading.dy() * steps);
        self.offer(end, length + steps as u64 * STRAIGHT, heading)
    }

    fn offer(&mut self, cell: Cell, length: u64, heading: Heading) -> Result<(), Stop> {
        let arrival = Arrival { length, parent: self.from, heading };
        self.meter.reserve_entry(self.arrivals)?;
        match self.arrivals.entry(cell) {
            Entry::Occupied(known) if known.get().length <= length => return Ok(()),
            entry => entry.insert_entry(arrival),
        };
        let ahead = span(cell, self.goal);
        self.meter.reserve_heap(self.queue)?;
        let ties = ahead >> 30 << 32 | self.board.index(cell) as u64;
        self.queue.push(Reverse(u128::from(length + ahead) << 64 | u128::from(ties)));
        Ok(())
    }

    fn sketch(&self, start: Cell) -> Sketch {
        let (mut sketch, mut cell) = (Sketch { start, hops: Vec::with_capacity(32) }, self.goal);
        while cell != start {
            let parent = self.arrivals[&cell].parent;
            let (dx, dy) = (cell.x - parent.x, cell.y - parent.y);
            let both = dx.abs().min(dy.abs());
            let (slant_x, slant_y) = (both * dx.signum(), both * dy.signum());
            for (dx, dy) in [(dx - slant_x, dy - slant_y), (slant_x, slant_y)] {
                if let Some(heading) = Heading::toward(dx, dy) {
                    sketch.push(Hop::Walk(heading, dx.abs().max(dy.abs()) as u32));
                }
            }
            cell = parent;
        }
        sketch.hops.reverse();
        sketch
    }
}
