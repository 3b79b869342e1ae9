//! Dijkstra's search over sites.

use super::sites::{Link, Site, Sites};
use crate::collections::{RadixHeap, Ties};
use crate::graph::Weight;
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;

const UNTOUCHED: u8 = 0;
const SEED: u8 = 1;
/// Added to twice the heading of the link that led to a site, plus the layer that it came from.
const LINKED: u8 = 2;

/// Cheapest paths from some seeds, in a byte a site. Prices are on the sites and not on the
/// links, so the first path to touch a site is its cheapest.
#[derive(Debug)]
pub(super) struct Flood<'s> {
    sites: &'s Sites<'s>,
    came: Vec<u8>,
    queue: RadixHeap<Weight, Site>,
}

impl<'s> Flood<'s> {
    pub fn new(sites: &'s Sites, meter: &mut Meter) -> Result<Self, Stop> {
        let mut queue = RadixHeap::default();
        queue.reset(Ties::Oldest);
        Ok(Self { sites, came: meter.zeroed(sites.count())?, queue })
    }

    pub fn seed(&mut self, site: Site, meter: &mut Meter) -> Result<(), Stop> {
        self.came[self.sites.number(site)] = SEED;
        self.queue.push(meter, Weight::ZERO, site)
    }

    #[inline]
    pub fn touched(&self, number: usize) -> bool {
        self.came[number] != UNTOUCHED
    }

    /// The nearest site to spread from, after the cost of its path, itself included.
    #[inline]
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<(Weight, Site)>, Stop> {
        meter.tick(self.sites.task.grid.headings().len() as u64)?;
        self.queue.pop(meter)
    }

    /// Follows the links of what [`next`](Self::next) gave. `visit` is also told the price of
    /// each site that is touched for the first time.
    #[inline]
    pub fn spread(
        &mut self,
        (cost, from): (Weight, Site),
        meter: &mut Meter,
        mut visit: impl FnMut(Link, Option<Weight>),
    ) -> Result<(), Stop> {
        let sites = self.sites;
        sites.links(from, |link| {
            if self.touched(link.number) {
                visit(link, None);
            } else if let Some(price) = sites.price(link.to) {
                self.came[link.number] = LINKED + 2 * link.heading as u8 + from.layer;
                self.queue.push(meter, cost + price, link.to)?;
                visit(link, Some(price));
            }
            Ok(())
        })
    }

    /// Adds the path from a touched site back to a seed, or to a path that was added before.
    pub fn trace(
        &mut self,
        mut site: Site,
        path: &mut Vec<Site>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        loop {
            let came = std::mem::replace(&mut self.came[self.sites.number(site)], SEED);
            let Some(link) = came.checked_sub(LINKED) else { return Ok(()) };
            meter.push(path, site)?;
            let back = Heading::ALL[usize::from(link / 2)].reversed();
            site = Site { cell: site.cell.step(back), layer: link % 2 };
        }
    }
}

/// What a search over sites finds.
#[derive(Debug)]
pub(super) enum Found<T> {
    Joined(T),
    /// The [parts](crate::Connection::parts) that no network joins.
    Apart(Vec<Vec<Cell>>),
}

impl<T> Found<T> {
    pub fn joined(self) -> Option<T> {
        match self {
            Self::Joined(found) => Some(found),
            Self::Apart(_) => None,
        }
    }
}
