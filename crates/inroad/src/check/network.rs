//! Makes a network's uses, then tests that its cells are connected.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::fault::{Fault, Rejection, require};
use super::map_state::{MapState, around};
use super::replay::Replay;
use super::sight::Sight;
use super::total::{self, Total};
use super::tree::tree_time;
use crate::model::{
    Cell, Error, ErrorKind, Network, Query, Question, StepTime, Terrain, Tool, Use,
};

pub(super) fn replay(sight: &Sight, query: &Query, network: &Network) -> Result<Replay, Rejection> {
    let world = sight.world;
    let ring = query.has_ring(Question::Connect);
    let mut map = MapState::new(sight, ring);
    let join = world.resolve(&query.join, ring, "join")?;
    if let Some(cell) = join.iter().find(|&&cell| !map.now(cell).is_some_and(Terrain::is_plain)) {
        let message = format!("{cell} is not plain, as each cell to join must be");
        return Err(Error::query(ErrorKind::Invalid, "join", message).into());
    }
    let mut members: CellSet = join.iter().collect();
    let added: Vec<Cell> =
        network.cells().iter().copied().filter(|&cell| members.insert(cell)).collect();

    let (mut effort, mut time, mut times) = (0, Total::default(), Vec::new());
    let mut reach = Flood::new(&join, &members);
    for (index, &(from, used)) in network.uses().iter().enumerate() {
        let tool = reach.use_tool(&mut map, from, used, index);
        let tool = tool.map_err(|fault| fault.in_list("uses", index))?;
        effort += u64::from(tool.effort);
        time.add(tool.time)?;
        times.push(time.cost());
    }
    if world.rules().step_time() == StepTime::Mean {
        let time = tree_time(&map, &[join, added].concat(), network.edges())?;
        total::verify((network.effort(), network.time()), effort, time)?;
        return Ok(Replay { changes: map.changes, times, ..Replay::default() });
    }
    for &cell in &added {
        time.add(map.walkable(cell)?.1)?;
    }
    let mut component = Flood::new(&join[..1], &members);
    for &cell in join.iter().chain(&added) {
        let connected = component.finds(&map, cell, |next| members.contains(next));
        require!(
            connected,
            Disconnected,
            cell,
            "the network does not connect {cell} to {}",
            world.label(join[0]),
            cell = world.label(cell)
        );
    }
    total::verify((network.effort(), network.time()), effort, time)?;
    Ok(Replay { changes: map.changes, times, ..Replay::default() })
}

/// The cells that steps reach from some seeds. It spreads only as far as it is asked about, and
/// along the network's own cells first.
struct Flood<'a> {
    members: &'a CellSet,
    reached: CellSet,
    pending: VecDeque<Cell>,
}

impl<'a> Flood<'a> {
    fn new(seeds: &[Cell], members: &'a CellSet) -> Self {
        Self { members, reached: seeds.iter().collect(), pending: seeds.iter().copied().collect() }
    }

    /// Whether it reaches `target` through cells that are `allowed`.
    fn finds(&mut self, map: &MapState, target: Cell, allowed: impl Fn(Cell) -> bool) -> bool {
        while !self.reached.contains(target) {
            let Some(cell) = self.pending.pop_front() else { return false };
            for next in around(cell) {
                if allowed(next) && can_step(map, cell, next) && self.reached.insert(next) {
                    if self.members.contains(next) {
                        self.pending.push_front(next);
                    } else {
                        self.pending.push_back(next);
                    }
                }
            }
        }
        true
    }

    /// Makes a use from a cell that it must reach.
    fn use_tool<'w>(
        &mut self,
        map: &mut MapState<'w>,
        from: Cell,
        used: Use,
        index: usize,
    ) -> Result<&'w Tool, Fault> {
        map.walkable(from)?;
        let reached = self.finds(map, from, |_| true);
        require!(
            reached,
            OutOfReach,
            from,
            "no steps lead from `join` to {from} yet",
            from = map.world.label(from)
        );
        let tool = map.aim(from, used)?;
        for change in map.apply(used, index)? {
            // These cells may have gained a walkable neighbour.
            for cell in around(change.cell).filter(|&cell| self.reached.contains(cell)) {
                self.pending.push_front(cell);
            }
        }
        Ok(tool)
    }
}

/// Whether a network may step from a walkable cell to another cell.
fn can_step(map: &MapState, from: Cell, to: Cell) -> bool {
    map.now(from).zip(map.now(to)).is_some_and(|(here, there)| {
        !there.blocked && (here.is_plain() || there.is_plain()) && map.obstacle(from, to).is_none()
    })
}

/// Cells as bits, so that a flood of a whole map takes less memory than the map.
#[derive(Default)]
struct CellSet(FxHashMap<(i32, i32), u64>);

impl CellSet {
    /// The square of 8×8 cells that holds a cell, and its bit there.
    fn locate(Cell { x, y }: Cell) -> ((i32, i32), u64) {
        ((x >> 3, y >> 3), 1 << ((y & 7) * 8 + (x & 7)))
    }

    fn contains(&self, cell: Cell) -> bool {
        let (square, bit) = Self::locate(cell);
        self.0.get(&square).is_some_and(|bits| bits & bit != 0)
    }

    /// Adds a cell, and tells whether it is new.
    fn insert(&mut self, cell: Cell) -> bool {
        let (square, bit) = Self::locate(cell);
        let bits = self.0.entry(square).or_default();
        std::mem::replace(bits, *bits | bit) & bit == 0
    }
}

impl<'a> FromIterator<&'a Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = &'a Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for &cell in cells {
            set.insert(cell);
        }
        set
    }
}
