//! Plain Sokoban on a small floor: A* from push to push, with each layout as a set of bits.
//!
//! Every move takes one tick, so a best plan walks a shortest way between any two of its pushes.

use super::blocks::Blocks;
use crate::collections::{Interner, RadixHeap, Ties};
use crate::graph::{Score, Weight};
use crate::model::{Action, Cell, Plan, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Priority, Task, features};

const MOST_CELLS: usize = u128::BITS as usize;
/// The number of a cell that is no floor, and the moves to one that is out of reach.
const NONE: u8 = u8::MAX;
const NO_PARENT: u32 = u32::MAX;

/// The cells that the traveller or a block may come to, numbered from 0.
pub(super) struct Floor {
    cells: Vec<Cell>,
    neighbours: Vec<[u8; 4]>,
}

/// The shortest walks from one cell, among blocks.
struct Walks {
    /// The cells within reach, the nearest first.
    order: Vec<u8>,
    moves: [u8; MOST_CELLS],
}

impl Floor {
    /// That of a task with no rule but blocks and cells to cover, unless it is too large.
    pub fn of(task: &Task) -> Option<Self> {
        let (grid, bearings) = (&task.grid, task.grid.world.bearings());
        let known =
            features! { Route, Blocks, SeveralStarts, SeveralGoals, LeastEffort, LeastTime };
        let is_plain = task.features().is_within(known)
            && bearings.len() == 4
            && grid.walk_time(1, 0) == Weight::whole(1)
            && grid.terrains_present().all(|terrain| grid.filling(terrain).is_none());
        if !is_plain || task.cover.is_empty() || task.sources.len() + task.blocks.len() > MOST_CELLS
        {
            return None;
        }
        let mut cells: Vec<_> = task.blocks.iter().chain(&task.sources).copied().collect();
        cells.sort_unstable();
        cells.dedup();
        let mut neighbours = Vec::new();
        while let Some(&cell) = cells.get(neighbours.len()) {
            if cells.len() > MOST_CELLS || !grid.terrain(cell).bears_blocks {
                return None;
            }
            neighbours.push([0, 1, 2, 3].map(|way| match grid.beyond(cell, bearings[way]) {
                next if !grid.terrain(next).walkable => NONE,
                next => cells.iter().position(|&it| it == next).unwrap_or_else(|| {
                    cells.push(next);
                    cells.len() - 1
                }) as u8,
            }));
        }
        Some(Self { cells, neighbours })
    }

    fn set_of(&self, holds: impl Fn(Cell) -> bool) -> u128 {
        self.cells.iter().enumerate().map(|(at, &cell)| u128::from(holds(cell)) << at).sum()
    }

    fn walk(&self, from: u8, blocks: u128, walks: &mut Walks) {
        walks.moves = [NONE; MOST_CELLS];
        walks.moves[usize::from(from)] = 0;
        walks.order.clear();
        walks.order.push(from);
        let mut done = 0;
        while let Some(&at) = walks.order.get(done) {
            done += 1;
            for next in self.neighbours[usize::from(at)] {
                if walks.moves.get(usize::from(next)) == Some(&NONE) && !has(blocks, next) {
                    walks.moves[usize::from(next)] = walks.moves[usize::from(at)] + 1;
                    walks.order.push(next);
                }
            }
        }
    }

    /// Improves the incumbent until it is proven.
    pub fn solve(&self, meter: &mut Meter, task: &Task, best: &mut Incumbent) -> Result<(), Stop> {
        let mut search = Search::new(meter, task, self)?;
        let goals = self.set_of(|cell| task.goal().is_some_and(|goal| goal.contains(cell)));
        let mut walks = Walks { order: Vec::new(), moves: [NONE; MOST_CELLS] };
        while let Some((key, id)) = search.open.pop(meter)? {
            if !std::mem::take(&mut search.labels[id as usize].is_open) {
                continue;
            }
            let ((layout, here), score) = (search.states[id], search.labels[id as usize].score);
            let (blocks, left) = (search.layouts[layout], search.pushes[layout as usize]);
            best.raise_bound(key.first());
            if best.rules_out(score + cost(left.unwrap_or(0), 0)) {
                continue;
            }
            self.walk(here, blocks, &mut walks);
            meter.tick(16 + 4 * walks.order.len() as u64)?;
            if left == Some(0)
                && let Some(&end) = walks.order.iter().find(|&&at| has(goals, at))
            {
                best.add(search.plan(id, end));
            }
            for &from in &walks.order {
                for (way, block) in self.neighbours[usize::from(from)].into_iter().enumerate() {
                    if !has(blocks, block) {
                        continue;
                    }
                    let to = self.neighbours[usize::from(block)][way];
                    if has(search.live & !blocks, to) {
                        let score = score + cost(1, walks.moves[usize::from(from)]);
                        let label = Label { score, parent: id, from, is_open: true };
                        search.offer(meter, (blocks ^ 1 << block ^ 1 << to, block), label, best)?;
                    }
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn has(set: u128, cell: u8) -> bool {
    cell != NONE && set >> cell & 1 == 1
}

/// That of so many pushes, and so many other moves.
#[inline]
fn cost(pushes: u32, moves: u8) -> Score {
    Score { effort: pushes.into(), time: Weight::whole(u64::from(pushes) + u64::from(moves)) }
}

/// The best way so far to a state.
#[derive(Clone, Copy)]
struct Label {
    score: Score,
    parent: u32,
    /// The cell from which its last push was made.
    from: u8,
    is_open: bool,
}

struct Search<'s> {
    task: &'s Task<'s>,
    floor: &'s Floor,
    tables: Blocks<'s>,
    /// The cells to which it can be of use to push a block.
    live: u128,
    layouts: Interner<u128>,
    /// For each layout, no fewer pushes cover all cells. `None` if none do.
    pushes: Vec<Option<u32>>,
    /// A layout, and the traveller's cell.
    states: Interner<(u32, u8)>,
    labels: Vec<Label>,
    open: RadixHeap<Priority, u32>,
    /// Room for the cells of one layout.
    cells: Vec<Cell>,
}

impl<'s> Search<'s> {
    fn new(meter: &mut Meter, task: &'s Task, floor: &'s Floor) -> Result<Self, Stop> {
        let mut tables = Blocks::new(task);
        tables.initial(meter)?;
        let live = floor.set_of(|cell| !tables.is_lost(task.blocks.len(), cell));
        let (layouts, pushes, states, labels, open, cells) = Default::default();
        let mut search =
            Self { task, floor, tables, live, layouts, pushes, states, labels, open, cells };
        search.open.reset(Ties::Newest);
        let (blocks, none) =
            (floor.set_of(|cell| task.blocks.contains(&cell)), Incumbent::new(task));
        for (from, _) in (0..).zip(&floor.cells).filter(|(_, cell)| task.sources.contains(cell)) {
            let label = Label { score: Score::default(), parent: NO_PARENT, from, is_open: true };
            search.offer(meter, (blocks, from), label, &none)?;
        }
        Ok(search)
    }

    #[inline]
    fn offer(
        &mut self,
        meter: &mut Meter,
        (blocks, here): (u128, u8),
        label: Label,
        best: &Incumbent,
    ) -> Result<(), Stop> {
        meter.tick(24)?;
        let (layout, is_new) = self.layouts.intern(meter, blocks, 0)?;
        if is_new {
            self.cells.clear();
            let rests =
                std::iter::successors(Some(blocks), |rest| Some(rest & rest.wrapping_sub(1)));
            let numbers = rests.take_while(|&rest| rest != 0).map(u128::trailing_zeros);
            self.cells.extend(numbers.map(|at| self.floor.cells[at as usize]));
            self.cells.sort_unstable();
            let pushes = self.tables.pushes_for(meter, &self.cells)?;
            meter.push(&mut self.pushes, pushes)?;
        }
        let total = self.pushes[layout as usize].map(|left| label.score + cost(left, 0));
        let Some(total) = total.filter(|&total| !best.rules_out(total)) else { return Ok(()) };
        let ((id, is_new), order) =
            (self.states.intern(meter, (layout, here), 0)?, &self.task.order);
        if is_new {
            meter.push(&mut self.labels, label)?;
        } else if order.priority(label.score) < order.priority(self.labels[id as usize].score) {
            self.labels[id as usize] = label;
        } else {
            return Ok(());
        }
        self.open.push(meter, order.priority(total).max(self.open.floor()), id)
    }

    /// The plan that leads to a state, and walks on from there to `end`.
    fn plan(&self, mut id: u32, mut end: u8) -> Plan {
        let mut walks = Walks { order: Vec::new(), moves: [NONE; MOST_CELLS] };
        let (mut cells, mut pushes) = (Vec::new(), 0);
        loop {
            let ((layout, here), label) = (self.states[id], self.labels[id as usize]);
            self.floor.walk(here, self.layouts[layout], &mut walks);
            let moves = |cell: &u8| walks.moves.get(usize::from(*cell)).copied().unwrap_or(NONE);
            let nearer = |&at: &u8| {
                self.floor.neighbours[usize::from(at)].into_iter().find(|it| moves(it) < moves(&at))
            };
            cells.extend(std::iter::successors(Some(end), nearer));
            if label.parent == NO_PARENT {
                let time = Weight::whole(cells.len() as u64 - 1).cost();
                let cell = |&at: &u8| self.floor.cells[usize::from(at)];
                let moves = cells.iter().rev().skip(1).map(cell).map(Action::Move);
                return Plan::new(cell(&here), moves, pushes, time);
            }
            (id, end, pushes) = (label.parent, label.from, pushes + 1);
        }
    }
}
