//! The tree of best plans with the fewest moves, from the values of a field.
//!
//! A step is *tight* if the values at its two ends differ by just its cost. The best plans are the
//! chains of tight steps, so a breadth-first search over those finds the ones with the fewest moves.
//! It takes the steps to the sides before the diagonal ones, and each kind in a fixed order, so a
//! flow runs straight and turns once across open ground. It takes time linear in the map.

use super::Task;
use crate::graph::{Grid, LinkEdge, Score, Weight};
use crate::model::{Cell, Heading, LinkFlow, Moves, NO_SOURCE, Stop};
use crate::runtime::Meter;

/// The values of a field, as a function of the cell.
pub(super) struct Values<'t, F> {
    pub task: &'t Task<'t>,
    pub value: F,
    pub is_real: bool,
}

impl<F: Fn(Cell) -> Weight> Values<'_, F> {
    /// Whether a cell's value is as much as `offered`, or differs only by rounding.
    #[inline(always)]
    fn is_tight(&self, cell: Cell, offered: Weight) -> bool {
        let value = (self.value)(cell);
        value.is_finite() && !value.beats(if self.is_real { offered.to_real() } else { offered })
    }

    /// For each index, a bit for each heading in which a tight step leads away from the sources.
    pub fn children(&self, meter: &mut Meter) -> Result<Vec<u16>, Stop> {
        let (grid, measure) = (&self.task.grid, self.task.order.first());
        let mut children = meter.zeroed(grid.area())?;
        for cell in grid.cells() {
            let value = (self.value)(cell);
            if value.is_finite() {
                meter.tick(4)?;
                for edge in grid.steps(grid.node(cell), self.task.backward) {
                    let is_tight =
                        self.is_tight(edge.far.cell, value + grid.step_cost(&edge, measure));
                    children[grid.index(cell)] |= u16::from(is_tight) << edge.heading as u8;
                }
            }
        }
        Ok(children)
    }

    /// The least value at the ends from which the search comes to a link.
    fn least_before(&self, link: &LinkEdge) -> Weight {
        let ends = self.task.grid.landings(link, !self.task.backward);
        ends.map(|end| (self.value)(end.cell)).min().unwrap_or(Weight::INFINITE)
    }
}

/// The state of a cell is its children, until it joins the tree. It is then this, times a code for
/// the way to its parent: one more than a heading, or [`NO_HEADING`].
const JOINED: u16 = 1 << 8;
/// The code of a source, and of a cell whose parent lies across a link.
const NO_HEADING: u64 = 9;

/// A cell's index above the low byte, and in it the code with which the cell would join.
type Entry = u64;

fn entry(index: usize, heading: Option<Heading>) -> Entry {
    (index as u64) << 8 | heading.map_or(NO_HEADING, |heading| heading as u64 + 1)
}

/// A list with room at its end, so that several entries can be written before it is known how many
/// of them count.
#[derive(Default)]
struct Level {
    entries: Vec<Entry>,
    length: usize,
}

impl Level {
    #[inline]
    fn make_room(&mut self, meter: &mut Meter, room: usize) -> Result<(), Stop> {
        let lacking = (self.length + room).saturating_sub(self.entries.len());
        meter.reserve(&mut self.entries, lacking)?;
        self.entries.resize(self.entries.len() + lacking, 0);
        Ok(())
    }
}

pub(super) struct PathTree {
    /// By the grid's indices.
    states: Vec<u16>,
    /// For sides and for diagonals, and each set of four headings: what to add to a cell's entry to
    /// make those of these children, and how many they are.
    offsets: [[([Entry; 4], usize); 16]; 2],
    /// The cells that are one move further than those that are joining, by a side and by a diagonal.
    next: [Level; 2],
    links: LinkFlow,
    /// The number of each cell's source, if the task wants it.
    pub allocation: Vec<u32>,
}

impl PathTree {
    /// The roots are the sources that keep their own value. So are the `breaches`: cells with a known
    /// number of moves, index and next step.
    pub fn grow<F: Fn(Cell) -> Weight>(
        meter: &mut Meter,
        values: &Values<F>,
        children: Vec<u16>,
        mut breaches: Vec<(u32, usize, Option<Heading>)>,
    ) -> Result<Self, Stop> {
        let (task, grid) = (values.task, &values.task.grid);
        let allocation =
            meter.filled(if task.wants_allocation() { grid.area() } else { 0 }, NO_SOURCE)?;
        let (next, links) = Default::default();
        let mut tree = Self { states: children, offsets: offsets(grid), next, links, allocation };
        let mut joining: [Level; 2] = Default::default();
        let mut link_search = LinkSearch::new(meter, values)?;
        for (position, &cell) in task.sources.iter().enumerate() {
            let seed = task.seed(position);
            if values.is_tight(cell, seed.value) {
                tree.add_root(meter, grid, entry(grid.index(cell), None), seed.number)?;
                link_search.leave(meter, values, cell)?;
            }
        }
        breaches.sort_unstable_by_key(|&(moves, index, _)| std::cmp::Reverse((moves, index)));
        let mut depth = 0;
        loop {
            let mut roots = Vec::new();
            while let Some((_, index, heading)) = breaches.pop_if(|breach| breach.0 <= depth) {
                meter.push(&mut roots, index)?;
                tree.add_root(meter, grid, entry(index, heading), NO_SOURCE)?;
            }
            if grid.links.is_some() {
                let joined = joining.iter().flat_map(|level| &level.entries[..level.length]);
                let mut indices = joined.map(|entry| (entry >> 8) as usize).chain(roots);
                indices
                    .try_for_each(|index| link_search.leave(meter, values, grid.cell_at(index)))?;
            }
            std::mem::swap(&mut joining, &mut tree.next);
            tree.next.iter_mut().for_each(|level| level.length = 0);
            let is_empty =
                joining.iter().all(|level| level.length == 0) && link_search.landings.is_empty();
            depth = match breaches.last() {
                _ if !is_empty => depth + 1,
                Some(&(moves, ..)) => moves,
                None => return Ok(tree),
            };
            for level in &joining {
                tree.join(meter, grid, &level.entries[..level.length])?;
            }
            for (cell, link, parent) in std::mem::take(&mut link_search.landings) {
                let number = tree.allocation.get(grid.index(parent)).copied().unwrap_or(NO_SOURCE);
                if tree.add_root(meter, grid, entry(grid.index(cell), None), number)? {
                    meter.charge_small(48)?;
                    tree.links.insert(cell, (link, parent));
                    link_search.leave(meter, values, cell)?;
                }
            }
        }
    }

    /// Joins a cell whose parent is no neighbour. Returns whether it is new to the tree.
    fn add_root(
        &mut self,
        meter: &mut Meter,
        grid: &Grid,
        entry: Entry,
        number: u32,
    ) -> Result<bool, Stop> {
        let index = (entry >> 8) as usize;
        let is_new = self.states[index] < JOINED;
        if is_new {
            self.join(meter, grid, &[entry])?;
            if let Some(slot) = self.allocation.get_mut(index) {
                *slot = number;
            }
        }
        Ok(is_new)
    }

    fn join(&mut self, meter: &mut Meter, grid: &Grid, entries: &[Entry]) -> Result<(), Stop> {
        for entries in entries.chunks(1024) {
            meter.tick(entries.len() as u64 / 2 + 1)?;
            let allocated = if self.allocation.is_empty() { &[] } else { entries };
            for &entry in allocated {
                let index = (entry >> 8) as usize;
                if let Some(&heading) = Heading::COMPASS.get(usize::from(entry as u8) - 1)
                    && self.allocation[index] == NO_SOURCE
                {
                    self.allocation[index] =
                        self.allocation[grid.index(grid.cell_at(index).step(heading))];
                }
            }
            self.next.iter_mut().try_for_each(|level| level.make_room(meter, 4 * entries.len()))?;
            match grid.moves {
                Moves::Four => self.spread::<1>(entries),
                Moves::Eight | Moves::Octile => self.spread::<2>(entries),
            }
        }
        Ok(())
    }

    /// Joins the cells that are new, and lists their children. Which are new cannot be foreseen, so
    /// nothing here branches on it: a cell that has joined has no children left.
    #[inline(always)]
    fn spread<const KINDS: usize>(&mut self, entries: &[Entry]) {
        let mut lengths = [self.next[0].length, self.next[1].length];
        let [sides, diagonals] = &mut self.next;
        let (states, lists) =
            (&mut self.states[..], [&mut sides.entries[..], &mut diagonals.entries[..]]);
        for &entry in entries {
            let state = &mut states[(entry >> 8) as usize];
            let children = *state;
            *state =
                std::hint::select_unpredictable(children < JOINED, (entry as u16) << 8, children);
            for kind in 0..KINDS {
                let (offsets, count) =
                    &self.offsets[kind][usize::from(children >> (4 * kind) & 15)];
                let next = &mut lists[kind][lengths[kind]..lengths[kind] + 4];
                for slot in 0..4 {
                    next[slot] = (entry & !0xff).wrapping_add(offsets[slot]);
                }
                lengths[kind] += count;
            }
        }
        [self.next[0].length, self.next[1].length] = lengths;
    }

    /// Gives each cell of the tree its next step. The others keep the one that they have.
    pub fn write_flow(
        &self,
        meter: &mut Meter,
        grid: &Grid,
        flow: &mut Vec<Option<Heading>>,
        links: &mut LinkFlow,
    ) -> Result<(), Stop> {
        let by_code: [_; 16] =
            std::array::from_fn(|code| Heading::COMPASS.get(code.wrapping_sub(1)).copied());
        let heading = |state: &u16| by_code[usize::from(state >> 8 & 15)];
        if flow.is_empty() {
            *flow = meter.with_capacity(self.states.len())?;
            flow.extend(self.states.iter().map(heading));
        } else {
            let joined = flow.iter_mut().zip(&self.states).filter(|&(_, &state)| state >= JOINED);
            joined.for_each(|(step, state)| *step = heading(state));
        }
        links.retain(|&cell, _| self.states[grid.index(cell)] < JOINED);
        links.extend(&self.links);
        Ok(())
    }
}

fn offsets(grid: &Grid) -> [[([Entry; 4], usize); 16]; 2] {
    let offset = |heading: Heading| {
        let indices = i64::from(heading.dy()) * grid.stride() as i64 + i64::from(heading.dx());
        (indices << 8) as Entry | entry(0, Some(heading.reversed()))
    };
    [0, 4].map(|first| {
        std::array::from_fn(|set| {
            let mut headings =
                (0..4).filter(|bit| set >> bit & 1 == 1).map(|bit| Heading::COMPASS[first + bit]);
            (std::array::from_fn(|_| headings.next().map_or(0, offset)), set.count_ones() as usize)
        })
    })
}

/// The part of the search that follows links.
struct LinkSearch {
    /// For each direction of a link that has not been followed, the value that an end must have.
    least: Vec<Option<Weight>>,
    /// The cells of the next level that a tight link leads to, with the link and the cell left.
    landings: Vec<(Cell, usize, Cell)>,
}

impl LinkSearch {
    fn new<F: Fn(Cell) -> Weight>(meter: &mut Meter, values: &Values<F>) -> Result<Self, Stop> {
        let grid = &values.task.grid;
        let mut least = meter.with_capacity(grid.link_count())?;
        least.extend(
            (0..grid.link_count()).map(|id| Some(values.least_before(&grid.link(id as u32)?))),
        );
        Ok(Self { least, landings: Vec::new() })
    }

    /// Follows the links of a cell that has joined the tree.
    fn leave<F: Fn(Cell) -> Weight>(
        &mut self,
        meter: &mut Meter,
        values: &Values<F>,
        cell: Cell,
    ) -> Result<(), Stop> {
        let task = values.task;
        for link in task.grid.links_at(cell, task.backward) {
            let value = (values.value)(cell);
            if self.least[link.id as usize].take_if(|least| !least.beats(value)).is_some() {
                let offered = value + task.order.first_of(Score { effort: 0, time: link.time });
                for end in task.grid.landings(&link, task.backward) {
                    if values.is_tight(end.cell, offered) {
                        meter.push(&mut self.landings, (end.cell, link.link, cell))?;
                    }
                }
            }
        }
        Ok(())
    }
}
