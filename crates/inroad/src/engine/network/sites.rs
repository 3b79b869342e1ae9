//! The map as a graph with a price on each node. It is never stored.

use super::join::Join;
use super::offers::{self, Offer, Offers};
use crate::graph::{Clock, Grid, Weight};
use crate::model::{Cell, Heading, Measure, Stop};
use crate::runtime::Meter;
use crate::task::Task;

/// A cell, with one of its two [`Offers`].
///
/// A set of sites may hold both of a cell's: the first links to all that the second does, so it
/// alone is then built.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Site {
    pub cell: Cell,
    pub layer: u8,
}

impl From<Cell> for Site {
    fn from(cell: Cell) -> Self {
        Self { cell, layer: 0 }
    }
}

/// A step that a network may take.
#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    pub heading: Heading,
    pub to: Site,
    /// The [number](Sites::number) of `to`.
    pub number: usize,
}

/// What one `connect` query asks.
#[derive(Debug)]
pub(super) struct Instance<'w> {
    pub grid: &'w Grid<'w>,
    pub join: Join,
    pub offers: Offers,
}

impl<'w> Instance<'w> {
    pub fn new(task: &'w Task) -> Result<Self, Stop> {
        let (grid, offers) = (&task.grid, Offers::new(&task.grid, task.order.first()));
        Ok(Self { grid, join: Join::new(grid, &task.sources)?, offers })
    }

    /// The most cells that one use changes.
    pub fn widest_footprint(&self) -> u64 {
        self.grid
            .tools
            .iter()
            .map(|compiled| (compiled.width * compiled.height) as u64)
            .max()
            .unwrap_or(1)
    }
}

const JOINED: u8 = 1;
const CHOSEN: u8 = 2;

/// The sites that a search may use. A connected set of them that holds every group is a network,
/// and costs the sum of their prices.
#[derive(Debug)]
pub(super) struct Sites<'t> {
    pub task: &'t Instance<'t>,
    pub clock: Clock,
    measure: Measure,
    /// [`JOINED`] and [`CHOSEN`], for each site.
    marks: Vec<u8>,
}

impl<'t> Sites<'t> {
    /// Every site, priced by the task's measure.
    pub fn all(task: &'t Instance, meter: &mut Meter) -> Result<Self, Stop> {
        Self::new(task, task.offers.measure, meter)
    }

    /// The sites that are chosen or free, priced by the other measure. No network among them
    /// costs more than the chosen ones do.
    pub fn among(task: &'t Instance, chosen: &[Site], meter: &mut Meter) -> Result<Self, Stop> {
        let other = match task.offers.measure {
            Measure::Effort => Measure::Time,
            Measure::Time => Measure::Effort,
        };
        let mut sites = Self::new(task, other, meter)?;
        chosen.iter().for_each(|&site| sites.mark(site, CHOSEN));
        Ok(sites)
    }

    fn new(task: &'t Instance, measure: Measure, meter: &mut Meter) -> Result<Self, Stop> {
        let marks = meter.zeroed(task.grid.area() << u8::from(task.offers.layered))?;
        let mut sites = Self { task, clock: offers::clock(measure, task.grid), measure, marks };
        task.join.cells.iter().for_each(|&cell| sites.mark(cell.into(), JOINED));
        Ok(sites)
    }

    fn mark(&mut self, site: Site, mark: u8) {
        let number = self.number(site);
        self.marks[number] |= mark;
    }

    /// Whether it is one of the cells to join.
    #[inline]
    pub fn is_joined(&self, site: Site) -> bool {
        self.marks[self.number(site)] & JOINED != 0
    }

    /// One more than the greatest [number](Self::number).
    pub fn count(&self) -> usize {
        self.marks.len()
    }

    /// A position in tables, in reading order.
    #[inline]
    pub fn number(&self, site: Site) -> usize {
        self.task.grid.index(site.cell) << u8::from(self.task.offers.layered)
            | usize::from(site.layer)
    }

    #[inline]
    pub fn site(&self, number: usize) -> Site {
        let shift = u8::from(self.task.offers.layered);
        Site { cell: self.task.grid.cell_at(number >> shift), layer: number as u8 & shift }
    }

    #[inline]
    pub fn offer(&self, site: Site) -> Option<&Offer> {
        self.task.offers.at(self.task.grid, site.cell)[usize::from(site.layer)].as_ref()
    }

    /// What a site adds to the measure, or `None` if it may not be used.
    #[inline]
    pub fn price(&self, site: Site) -> Option<Weight> {
        let Instance { grid, offers, .. } = self.task;
        let (offer, marks) = (self.offer(site)?, self.marks[self.number(site)]);
        if marks & JOINED != 0 {
            return Some(Weight::ZERO);
        }
        let allowed = self.measure == offers.measure
            || marks & CHOSEN != 0
            || offer.price(offers.measure, grid, site.cell) == Weight::ZERO;
        allowed.then(|| offer.price(self.measure, grid, site.cell))
    }

    /// Visits the links of a site, to sites that may or may not have a [price](Self::price).
    #[inline]
    pub fn links(
        &self,
        from: Site,
        mut visit: impl FnMut(Link) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Instance { grid, offers, .. } = self.task;
        let plain = self.offer(from).is_some_and(|offer| offer.plain);
        for &heading in grid.headings().iter().filter(|&&way| grid.has_neighbour(from.cell, way)) {
            let cell = from.cell.step(heading);
            for (layer, offer) in (0..).zip(offers.at(grid, cell)) {
                if offer.as_ref().is_some_and(|offer| plain || offer.plain) {
                    let to = Site { cell, layer };
                    visit(Link { heading, to, number: self.number(to) })?;
                }
            }
        }
        Ok(())
    }
}
