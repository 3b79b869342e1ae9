//! The least time of each position and mode, and the way back from there.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use crate::collections::Scratch;
use crate::graph::{Distances, Grid, LinkEdge, Turns, Weight};
use crate::model::{Cell, Heading, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Feature, Task};

/// A source is a byte: the notch of the arrival, and above that one of these or the heading of a step.
const NOTCH_BITS: u8 = 3;
const NOTCHES: usize = 1 << NOTCH_BITS;
pub(super) const SLIDING: u8 = 1 << NOTCH_BITS;
const FROM_SLIDE: u8 = 1 << 7;
const NO_EDGE: u8 = 0;
const LINK: u8 = 1;
const FIRST_STEP: u8 = 2;

/// Each has a *slot* for each mode of each position and hub.
#[derive(Debug, Default)]
pub(super) struct Tables {
    /// The least time from a source to be there in that mode.
    times: Distances,
    /// How the search came there.
    sources: Scratch<u8>,
    /// Where from, if that was by the edge of a link.
    link_sources: FxHashMap<usize, Cell>,
}

/// The search comes to a position or a hub.
#[derive(Debug, Clone, Copy)]
pub(super) struct Arrival {
    pub cell: Cell,
    /// The place of the traveller's bearing among those of the grid, plus `SLIDING` if it slides.
    pub notch: u8,
    pub time: Weight,
}

/// The edge of an arrival.
#[derive(Debug, Clone, Copy)]
pub(super) enum By {
    Nothing,
    /// From a position in which the traveller stood, or slid.
    Step {
        heading: Heading,
        from_slide: bool,
    },
    Link {
        from: Cell,
    },
}

pub(super) struct Labels<'s> {
    grid: &'s Grid<'s>,
    tables: &'s mut Tables,
    pub bearings: &'static [Heading],
    pub turns: Turns,
    /// The modes of a traveller who stands: just one if turns take no time. On ice, those of one who
    /// slides come after them.
    pub modes: usize,
    slots_per_node: usize,
    last_slot: usize,
    least_step: Weight,
    /// For each parity of a hexagon and each notch, from a position's first slot to the one that a
    /// step leads to.
    offsets: [[usize; NOTCHES]; 2],
}

impl<'s> Labels<'s> {
    pub fn new(meter: &mut Meter, task: &'s Task, tables: &'s mut Tables) -> Result<Self, Stop> {
        let (grid, bearings) = (&task.grid, task.grid.world.bearings());
        let (turns, modes) = match task.has(Feature::Turning) {
            true => (Turns::new(grid), bearings.len()),
            false => (Turns::default(), 1),
        };
        let slots_per_node = modes + if task.has(Feature::Ice) { bearings.len() } else { 0 };
        let slots = grid.nodes().checked_mul(slots_per_node).ok_or(Stop::Memory)?;
        tables.times.reset(meter, slots)?;
        tables.sources.reset(meter, slots)?;
        tables.link_sources.clear();

        let mut offsets = [[0; NOTCHES]; 2];
        for cell in [Cell::new(0, 0), Cell::new(1, 1)] {
            for (way, &bearing) in bearings.iter().enumerate() {
                let nodes = heading_of_search(task, cell, bearing).offset(grid.stride());
                offsets[parity(grid, cell)][way] =
                    way.min(modes - 1).wrapping_add_signed(nodes * slots_per_node as isize);
            }
        }
        let (last_slot, least_step) = (slots - 1, grid.least_step_time());
        Ok(Self {
            grid,
            tables,
            bearings,
            turns,
            modes,
            slots_per_node,
            last_slot,
            least_step,
            offsets,
        })
    }

    #[inline(always)]
    pub fn has_ice(&self) -> bool {
        self.slots_per_node > self.modes
    }

    pub fn notch_of(&self, facing: Option<Heading>) -> Option<u8> {
        let facing = facing?;
        self.bearings.iter().position(|&bearing| bearing == facing).map(|notch| notch as u8)
    }

    /// The mode of a traveller who stands and faces toward a notch.
    #[inline(always)]
    pub fn standing(&self, notch: u8) -> u8 {
        if self.modes > 1 { notch } else { 0 }
    }

    #[inline(always)]
    fn slot(&self, cell: Cell, notch: u8) -> usize {
        let first = if notch < SLIDING { 0 } else { self.modes };
        self.grid.index(cell) * self.slots_per_node + first + usize::from(notch % SLIDING)
    }

    #[inline(always)]
    pub fn time(&self, cell: Cell, notch: u8) -> Weight {
        self.tables.times.get(self.slot(cell, notch))
    }

    /// The least over the modes of a traveller who stands, or who `may_slide` too.
    pub fn least_time(&self, cell: Cell, may_slide: bool) -> Weight {
        let (first, count) =
            (self.slot(cell, 0), if may_slide { self.slots_per_node } else { self.modes });
        (first..first + count)
            .map(|slot| self.tables.times.get(slot))
            .min()
            .unwrap_or(Weight::INFINITE)
    }

    /// Gives an arrival its own mode, and if it stands each other that it can turn to sooner.
    #[inline(always)]
    pub fn record(&mut self, meter: &mut Meter, arrival: Arrival, by: By) -> Result<(), Stop> {
        let Arrival { cell, notch, time } = arrival;
        let first = self.slot(cell, 0);
        // The table is larger than the cache, and the neighbours' turn comes next.
        let (node, row) = (self.slots_per_node, self.slots_per_node * self.grid.stride());
        for slot in [first.wrapping_sub(row), first + row, first.wrapping_sub(node), first + node] {
            self.tables.times.prefetch(slot);
        }
        let edge = match by {
            By::Nothing => NO_EDGE,
            By::Link { .. } => LINK << NOTCH_BITS,
            By::Step { heading, from_slide } => {
                (FIRST_STEP + heading as u8) << NOTCH_BITS | if from_slide { FROM_SLIDE } else { 0 }
            }
        };
        if notch >= SLIDING {
            let own = self.slot(cell, notch);
            self.tables.times.set(own, time);
            *self.tables.sources.get_mut(own) = edge | self.standing(notch % SLIDING);
            return Ok(());
        }
        let facing = self.bearings[usize::from(notch)];
        let lowered = unrolled(
            &self.bearings[..self.modes],
            #[inline(always)]
            |bearings| {
                let turned =
                    bearings.iter().map(|&bearing| time + self.turns.between(facing, bearing));
                let lowered = self.tables.times.lower_all(first, turned);
                let sources = self.tables.sources.slice_mut(first, bearings.len());
                for (mode, source) in sources.iter_mut().enumerate() {
                    *source = select_unpredictable(lowered >> mode & 1 == 1, edge | notch, *source);
                }
                lowered
            },
        );
        if let By::Link { from } = by {
            for mode in ones(lowered.into()) {
                meter.reserve_entry(&mut self.tables.link_sources)?;
                self.tables.link_sources.insert(first + mode, from);
            }
        }
        Ok(())
    }

    /// A bit for each notch in which a step from a standing arrival may improve on anything. Few do,
    /// and that is far cheaper to know than the step itself.
    #[inline(always)]
    pub fn promising_ways(&self, &Arrival { cell, notch, time }: &Arrival) -> u64 {
        let (times, facing) = (&self.tables.times, self.bearings[usize::from(notch)]);
        let offsets = &self.offsets[parity(self.grid, cell)];
        let (first, mut ways) = (self.slot(cell, 0), 0);
        unrolled(
            self.bearings,
            #[inline(always)]
            |bearings| {
                for (way, (&bearing, &offset)) in bearings.iter().zip(offsets).enumerate() {
                    let ready = time + self.turns.between(facing, bearing);
                    // Another arrival may face that way sooner.
                    let is_first = ready == times.get(first + way.min(self.modes - 1));
                    // No step leads beyond the ring. One across joined edges reads the unused margin.
                    let far = times.get(first.wrapping_add(offset).min(self.last_slot));
                    // On ice, the step may end in another mode.
                    let may_gain = self.has_ice() | (ready + self.least_step < far);
                    ways |= u64::from(is_first & may_gain) << way;
                }
            },
        );
        ways
    }

    /// The position and mode from which the search came to these, and the link that it took, if any.
    pub fn hop_to(&self, cell: Cell, notch: u8) -> Option<(Cell, u8, Option<LinkEdge<'s>>)> {
        let slot = self.slot(cell, notch);
        let source = self.tables.sources[slot];
        let notch = source & ((1 << NOTCH_BITS) - 1);
        match (source & !FROM_SLIDE) >> NOTCH_BITS {
            NO_EDGE => None,
            LINK => {
                let from = self.tables.link_sources[&slot];
                let Some(link) = self.grid.link_of_hub(from) else {
                    return Some((from, notch, None));
                };
                self.hop_to(from, notch).map(|(end, notch, _)| (end, notch, Some(link)))
            }
            step => {
                let heading = Heading::ALL[usize::from(step - FIRST_STEP)];
                let from = self.grid.beside(cell, heading.reversed());
                let slid = self.notch_of(Some(self.grid.bearing(from, heading)));
                let slid = slid.filter(|_| source & FROM_SLIDE != 0);
                Some((from, slid.map_or(notch, |notch| notch | SLIDING), None))
            }
        }
    }
}

/// The heading of the search's step from a cell, for a traveller with this bearing.
#[inline(always)]
pub(super) fn heading_of_search(task: &Task, cell: Cell, bearing: Heading) -> Heading {
    task.grid.heading_toward(cell, if task.backward { bearing.reversed() } else { bearing })
}

#[inline(always)]
fn parity(grid: &Grid, cell: Cell) -> usize {
    grid.hexagons.as_ref().map_or(0, |hexagons| hexagons.parity(cell))
}

/// Calls `visit` with the bearings, as constants if they are the usual four.
#[inline(always)]
fn unrolled<T>(bearings: &[Heading], mut visit: impl FnMut(&[Heading]) -> T) -> T {
    if bearings.len() == Heading::SIDES.len() { visit(&Heading::SIDES) } else { visit(bearings) }
}
