//! The fastest way from one place to another through any of some cheapest trees.
//!
//! Each leg chooses its tree for itself, which makes their sum a bound. In a tree, the uses between
//! the leg's two ends are passed in their order: up from the one, and down to the other. Each has a
//! *rank* that rises along that way, and a leg may enter it only with a lower one. That keeps it from
//! taking two alternatives. The uses of other branches may serve as short cuts, and count as open.
//!
//! A wide use is crossed from the first of its cells that the leg stands on to the last, by the
//! fastest walk through all the trees.

use rustc_hash::FxHashMap;

use super::forest::{Forest, Selection, SubtreeId};
use super::graph::UseGraph;
use super::terminals::{Place, Set};
use crate::collections::{RadixHeap, Scratch, Ties};
use crate::graph::best_first;
use crate::graph::{Edge, Fate, Grid, Hop, OpenList, Sense, Space, Timetable, Walks, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

#[derive(Debug, Clone, Copy)]
pub(super) struct Stride {
    /// The ticks to wait before the hop.
    pub wait: u64,
    pub hop: Hop,
    /// Since the leg began, on arrival.
    pub time: Weight,
    /// If the hop ends on a blocked cell, a subtree whose use changes that.
    pub permit: Option<SubtreeId>,
}

#[derive(Debug)]
pub(super) struct Leg {
    pub start: Cell,
    pub strides: Vec<Stride>,
    /// It is infinite if there is no way.
    pub time: Weight,
    pub clock: Option<Clock>,
    /// Those of its start and its strides.
    pub permits: Vec<SubtreeId>,
}

/// The tick at which a leg begins, modulo the period after which all schedules repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Clock {
    pub tick: u64,
    pub period: u64,
}

/// What is asked of one search.
#[derive(Debug, Clone, Copy)]
pub(super) struct Request<'r> {
    pub starts: &'r [Cell],
    pub end: &'r Place,
    /// The times from each cell to the end with all uses made, if they are known.
    pub guide: Option<&'r Walks>,
    pub trees: &'r Selection,
    /// The terminals of the two ends. With none, all uses count as open.
    pub terminals: [Set; 2],
    /// With none, schedules count as open.
    pub clock: Option<Clock>,
}

/// The map with the uses of some trees made.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ground<'g> {
    pub grid: &'g Grid<'g>,
    pub graph: &'g UseGraph<'g>,
    pub forest: &'g Forest,
}

impl Ground<'_> {
    /// The subtrees in trees with these terminals whose uses change a cell.
    #[inline]
    pub fn permits(
        &self,
        cell: Cell,
        trees: &Selection,
        terminals: Set,
    ) -> impl Iterator<Item = SubtreeId> {
        let over = self.forest.over(self.grid.index(cell)).iter().copied();
        over.filter(move |&subtree| trees.has(subtree, terminals))
    }

    /// What a search of [`Walks`] may take as the time after an edge.
    #[inline(always)]
    pub fn extend(&self, edge: &Edge, time: Weight, trees: &Selection) -> Option<Weight> {
        let is_blocked = matches!(edge, Edge::Step(step) if !step.far.terrain.walkable);
        (!is_blocked || self.permits(edge.end(), trees, 0).next().is_some())
            .then(|| time + self.grid.edge_time(edge))
    }
}

/// How a label came to its cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Way {
    Walk,
    /// By a use that counts as open.
    Open(SubtreeId),
    /// Into a use on the way between the ends.
    Enter(SubtreeId),
    /// Across that, from where the parent entered it.
    Cross(SubtreeId),
}

#[derive(Debug, Clone, Copy)]
struct Label {
    cell: Cell,
    time: Weight,
    rank: u64,
    wait: u32,
    way: Way,
    parent: Option<u32>,
}

/// The memory that is kept from one leg to the next.
#[derive(Debug, Default)]
pub(super) struct LegSearch {
    store: Store,
    open: RadixHeap<Weight, u32>,
}

#[derive(Debug, Default)]
struct Store {
    labels: Vec<Label>,
    /// By index, the complement of the least rank that was settled. Later labels are no faster.
    settled: Scratch<u64>,
    /// The same for each tick on a scheduled cell.
    settled_at: FxHashMap<(Cell, u64), u64>,
    entered: FxHashMap<(Cell, SubtreeId), ()>,
    crossing: Walks,
}

impl LegSearch {
    pub fn find(
        &mut self,
        meter: &mut Meter,
        ground: Ground,
        request: Request,
    ) -> Result<Leg, Stop> {
        let Self { store, open } = self;
        open.reset(Ties::Newest);
        store.labels.clear();
        store.settled.reset(meter, ground.grid.nodes())?;
        store.settled_at.clear();
        store.entered.clear();
        let mut search = Search { ground, request, store };
        for &cell in request.starts {
            let (time, way) = (Weight::ZERO, Way::Walk);
            search.arrive(
                meter,
                open,
                Label { cell, time, rank: 0, wait: 0, way, parent: None },
            )?;
        }
        let end = best_first(meter, &mut search, open)?;
        search.trace(meter, end.map(|(_, id)| id))
    }
}

/// The space of one search: a state is the number of a label.
struct Search<'s> {
    ground: Ground<'s>,
    request: Request<'s>,
    store: &'s mut Store,
}

impl Space for Search<'_> {
    type Key = Weight;
    type State = u32;
    type Error = Stop;

    #[inline]
    fn settle(&mut self, meter: &mut Meter, _: Weight, &id: &u32) -> Result<Fate, Stop> {
        meter.tick(5)?;
        let label = self.store.labels[id as usize];
        let best = match (self.timetable(&label), self.tick(label.time)) {
            (Some(_), Some(tick)) => {
                meter.reserve_entry(&mut self.store.settled_at)?;
                self.store.settled_at.entry((label.cell, tick)).or_default()
            }
            _ => self.store.settled.get_mut(self.ground.grid.index(label.cell)),
        };
        let mut is_new = !label.rank > *best;
        *best = (!label.rank).max(*best);
        // To have been on a cell before is not to have entered this use there.
        if let Way::Enter(subtree) = label.way
            && self.cells_of(subtree).len() > 1
        {
            meter.reserve_entry(&mut self.store.entered)?;
            is_new |= self.store.entered.insert((label.cell, subtree), ()).is_none();
        }
        Ok(Fate::of(self.request.end.cells.contains(label.cell), is_new))
    }

    #[inline]
    fn expand(
        &mut self,
        meter: &mut Meter,
        &id: &u32,
        open: &mut impl OpenList<Weight, u32>,
    ) -> Result<(), Stop> {
        let (grid, label) = (self.ground.grid, self.store.labels[id as usize]);
        let child = Label { wait: 0, way: Way::Walk, parent: Some(id), ..label };
        if let Way::Enter(subtree) = label.way
            && self.cells_of(subtree).len() > 1
        {
            self.walk_across(meter, label.cell, subtree)?;
            for cell in self.cells_of(subtree) {
                let time = label.time + self.store.crossing.distance(grid, cell);
                self.offer(meter, open, Label { cell, time, way: Way::Cross(subtree), ..child })?;
            }
        }
        grid.for_each_edge(grid.node(label.cell), false, |edge| {
            if edge.needs() & self.request.end.lacking != 0 {
                return Ok(());
            }
            let next =
                Label { cell: edge.end(), time: label.time + grid.edge_time(&edge), ..child };
            let (Some(timetable), Some(clock)) = (self.timetable(&next), self.request.clock) else {
                return self.arrive(meter, open, next);
            };
            let slack = |timetable: Timetable, time| timetable.slack(self.tick(time)?);
            let longest = self.timetable(&label).and_then(|here| slack(here, label.time));
            let waits = (0..=longest.unwrap_or(clock.period - 1)).map(|wait| Label {
                time: next.time + Weight::whole(wait),
                wait: wait as u32,
                ..next
            });
            let in_time: Vec<_> =
                waits.filter(|next| slack(timetable, next.time).is_some()).collect();
            in_time.into_iter().try_for_each(|next| self.offer(meter, open, next))
        })
    }
}

impl<'s> Search<'s> {
    fn tick(&self, time: Weight) -> Option<u64> {
        let Clock { tick, period } = self.request.clock?;
        Some((tick + time.as_whole()?) % period)
    }

    /// That of a label's cell. A start counts as having none, since the leg before may end later.
    #[inline]
    fn timetable(&self, label: &Label) -> Option<Timetable> {
        self.request.clock.and(label.parent)?;
        self.ground.grid.terrain(label.cell).timetable
    }

    fn cells_of(&self, subtree: SubtreeId) -> impl ExactSizeIterator<Item = Cell> + use<'s> {
        let Ground { grid, graph, forest } = self.ground;
        graph.changed_by(forest.get(subtree).node).iter().map(|&index| grid.cell_at(index as usize))
    }

    /// Offers a label, or if its cell is blocked, one for each use by which it may stand there.
    #[inline]
    fn arrive(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, u32>,
        label: Label,
    ) -> Result<(), Stop> {
        let (ground, Request { trees, terminals: [from, to], .. }) = (self.ground, self.request);
        let terrain = ground.grid.terrain(label.cell);
        if terrain.walkable || ground.grid.link_of_hub(label.cell).is_some() {
            return self.offer(meter, open, label);
        }
        for id in ground.permits(label.cell, trees, from | to) {
            let subtree = ground.forest.get(id);
            let rank = match (subtree.set & from != 0, subtree.set & to != 0) {
                (true, false) => subtree.effort,
                (false, true) => 2 * ground.forest.effort + 1 - subtree.effort,
                _ => {
                    self.offer(meter, open, Label { way: Way::Open(id), ..label })?;
                    continue;
                }
            };
            if rank > label.rank {
                self.offer(meter, open, Label { rank, way: Way::Enter(id), ..label })?;
            }
        }
        Ok(())
    }

    #[inline]
    fn offer(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, u32>,
        label: Label,
    ) -> Result<(), Stop> {
        let (grid, Request { guide, end, .. }) = (self.ground.grid, self.request);
        let is_beaten = !label.rank <= self.store.settled[grid.index(label.cell)];
        if is_beaten && !matches!(label.way, Way::Enter(_)) {
            return Ok(());
        }
        let least = match (guide, label.parent.filter(|_| grid.link_of_hub(label.cell).is_some())) {
            // A search from the end pays for a link on the far side of its hub.
            (Some(guide), Some(parent)) => {
                self.store.labels[parent as usize].time + guide.distance(grid, label.cell)
            }
            (Some(guide), None) => label.time + guide.distance(grid, label.cell),
            (None, _) => label.time + end.cells.time_from(grid, label.cell),
        };
        if least.is_finite() {
            meter.push(&mut self.store.labels, label)?;
            open.push(meter, least, self.store.labels.len() as u32 - 1)?;
        }
        Ok(())
    }

    /// Leaves in the store the fastest walks from a cell to all those of a use.
    fn walk_across(
        &mut self,
        meter: &mut Meter,
        from: Cell,
        subtree: SubtreeId,
    ) -> Result<(), Stop> {
        let (ground @ Ground { grid, .. }, trees) = (self.ground, self.request.trees);
        let indices = ground.graph.changed_by(ground.forest.get(subtree).node);
        let (walks, mut left) = (&mut self.store.crossing, indices.len());
        walks.reset(meter, grid, Sense::Traced)?;
        walks.add_source(meter, grid, from, Weight::ZERO)?;
        let fate = |cell, _| {
            left -= usize::from(indices.binary_search(&(grid.index(cell) as u32)).is_ok());
            Fate::of(left == 0, true)
        };
        walks.find(meter, grid, |edge, time| ground.extend(edge, time, trees), fate).map(drop)
    }

    /// The leg that ends with a label, if one was found.
    fn trace(&mut self, meter: &mut Meter, end: Option<u32>) -> Result<Leg, Stop> {
        let (grid, clock) = (self.ground.grid, self.request.clock);
        let (mut strides, mut permits) = (Vec::new(), Vec::new());
        let Some(mut label) = end.map(|id| self.store.labels[id as usize]) else {
            return Ok(Leg {
                start: Cell::default(),
                strides,
                time: Weight::INFINITE,
                clock,
                permits,
            });
        };
        let (time, labels) = (label.time, std::mem::take(&mut self.store.labels));
        while let Some(mut parent) = label.parent.map(|id| labels[id as usize]) {
            if let Way::Cross(subtree) = label.way {
                self.trace_crossing(meter, (&parent, label.cell), subtree, &mut strides)?;
            } else {
                let link = grid.link_of_hub(parent.cell).map(|link| link.id);
                if let Some(id) = link.and(parent.parent) {
                    parent = labels[id as usize];
                }
                let (hop, wait) = (Hop { to: label.cell, link }, label.wait.into());
                strides.push(Stride { wait, hop, time: label.time, permit: label.way.permit() });
            }
            label = parent;
        }
        self.store.labels = labels;
        strides.reverse();
        meter.tick(2 * strides.len() as u64)?;
        permits.extend(label.way.permit());
        permits.extend(strides.iter().filter_map(|stride| stride.permit));
        Ok(Leg { start: label.cell, strides, time, clock, permits })
    }

    /// Adds the strides across a use, the last first.
    fn trace_crossing(
        &mut self,
        meter: &mut Meter,
        (entry, mut cell): (&Label, Cell),
        subtree: SubtreeId,
        strides: &mut Vec<Stride>,
    ) -> Result<(), Stop> {
        self.walk_across(meter, entry.cell, subtree)?;
        let (ground, walks) = (self.ground, &self.store.crossing);
        while let Some((hop, from)) = walks.last_hop(ground.grid, cell) {
            let permits = ground.permits(cell, self.request.trees, 0);
            let permit = permits.max_by_key(|&permit| permit == subtree);
            let time = entry.time + walks.distance(ground.grid, cell);
            strides.push(Stride { wait: 0, hop, time, permit });
            cell = from;
        }
        Ok(())
    }
}

impl Way {
    fn permit(self) -> Option<SubtreeId> {
        match self {
            Self::Walk => None,
            Self::Open(subtree) | Self::Enter(subtree) | Self::Cross(subtree) => Some(subtree),
        }
    }
}
