//! The sites that matter as a stored graph, for the hard part of the search.
//!
//! Each free area is one node, and each site with a price is another. With wide tools, the region
//! of each placement is a node too. It is linked to whatever it overlaps or touches, since it is
//! connected and all plain once the use is made.

use super::assemble::{Cover, Placement};
use super::flood::Flood;
use super::scale::Scale;
use super::sites::{Site, Sites};
use super::steiner::{Draft, NodeId};
use crate::graph::{Grid, Region, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// What a node stands for.
#[derive(Debug, Clone, Copy)]
enum Origin {
    FreeArea,
    Site(Site),
    /// With a cell of its region.
    Use(Placement, Cell),
}

/// What the nodes of a graph stand for.
#[derive(Debug)]
pub(super) struct Legend(Vec<Origin>);

impl Legend {
    /// The sites that these nodes pay for, and the wide uses that clear some of them.
    pub fn read(
        &self,
        nodes: &[NodeId],
        grid: &Grid,
        meter: &mut Meter,
    ) -> Result<(Vec<Site>, Cover), Stop> {
        let (mut chosen, mut cover, mut region) = (Vec::new(), Cover::default(), Region::default());
        for &node in nodes {
            match self.0[node as usize] {
                Origin::FreeArea => {}
                Origin::Site(site) => meter.push(&mut chosen, site)?,
                Origin::Use(placement, aim) => {
                    region.spread(grid, placement.tool, placement.at, aim);
                    for cell in region.cells().filter(|&cell| !grid.terrain(cell).walkable) {
                        meter.push(&mut chosen, cell.into())?;
                        meter.reserve_entry(&mut cover)?;
                        cover.entry(cell).or_insert(placement);
                    }
                }
            }
        }
        Ok((chosen, cover))
    }
}

/// The graph of the sites that `flood` has touched.
pub(super) fn chart(
    sites: &Sites,
    flood: &Flood,
    scale: &Scale,
    meter: &mut Meter,
) -> Result<(Draft, Legend), Stop> {
    let nodes = meter.zeroed(sites.count())?;
    let mut chart = Chart { sites, flood, scale, nodes, origins: Vec::new(), draft: Draft::new() };
    chart.add_sites(meter)?;
    chart.link_sites(meter)?;
    if sites.task.widest_footprint() > 1 {
        let first = chart.origins.len();
        let covers = chart.add_uses(meter)?;
        chart.link_uses(first, &covers, meter)?;
    }
    for &cell in &sites.task.join.firsts {
        chart.node(cell.into()).into_iter().for_each(|node| chart.draft.require(node));
    }
    Ok((chart.draft, Legend(chart.origins)))
}

struct Chart<'a> {
    sites: &'a Sites<'a>,
    flood: &'a Flood<'a>,
    scale: &'a Scale,
    /// For each site, one more than its node, or zero.
    nodes: Vec<u32>,
    origins: Vec<Origin>,
    draft: Draft,
}

/// For each blocked cell, a linked list of the uses that change it, from the last added.
struct Covers {
    /// One more than a position in `entries`, or zero.
    heads: Vec<u32>,
    /// A use, and what the head was before it.
    entries: Vec<(NodeId, u32)>,
}

impl Covers {
    fn at(&self, index: usize) -> impl Iterator<Item = NodeId> {
        let entry = |link: u32| link.checked_sub(1).map(|position| self.entries[position as usize]);
        std::iter::successors(entry(self.heads[index]), move |last| entry(last.1)).map(|it| it.0)
    }
}

impl Chart<'_> {
    fn node(&self, site: Site) -> Option<NodeId> {
        self.nodes[self.sites.number(site)].checked_sub(1)
    }

    fn add(&mut self, origin: Origin, weight: u64, meter: &mut Meter) -> Result<NodeId, Stop> {
        meter.push(&mut self.origins, origin)?;
        self.draft.add_node(weight, meter)
    }

    fn add_sites(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (sites, mut stack) = (self.sites, Vec::new());
        for number in (0..sites.count()).filter(|&number| self.flood.touched(number)) {
            meter.tick(1)?;
            if self.nodes[number] != 0 {
                continue;
            }
            let site = sites.site(number);
            let tool = sites.offer(site).and_then(|offer| offer.tool);
            match sites.price(site) {
                Some(Weight::ZERO) => self.add_free_area(site, &mut stack, meter)?,
                Some(_) if tool.is_some_and(|tool| sites.task.grid.tools[tool].is_wide()) => {}
                price => {
                    if let Some(weight) = price.and_then(|price| self.scale.weight(price)) {
                        self.nodes[number] = self.add(Origin::Site(site), weight, meter)? + 1;
                    }
                }
            }
        }
        Ok(())
    }

    fn add_free_area(
        &mut self,
        seed: Site,
        stack: &mut Vec<Site>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (sites, mark) = (self.sites, self.add(Origin::FreeArea, 0, meter)? + 1);
        self.nodes[sites.number(seed)] = mark;
        meter.push(stack, seed)?;
        while let Some(site) = stack.pop() {
            meter.tick(3)?;
            sites.links(site, |link| {
                if self.nodes[link.number] != 0 || sites.price(link.to) != Some(Weight::ZERO) {
                    return Ok(());
                }
                self.nodes[link.number] = mark;
                meter.push(stack, link.to)
            })?;
        }
        Ok(())
    }

    fn link_sites(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for (node, &origin) in (0..).zip(&self.origins) {
            let Origin::Site(site) = origin else { continue };
            meter.tick(4)?;
            self.sites.links(site, |link| match self.nodes[link.number].checked_sub(1) {
                Some(other)
                    if other > node || matches!(self.origins[other as usize], Origin::FreeArea) =>
                {
                    self.draft.add_edge(node, other, meter)
                }
                _ => Ok(()),
            })?;
        }
        Ok(())
    }

    /// Adds each region once, from its first blocked cell that the flood has touched.
    fn add_uses(&mut self, meter: &mut Meter) -> Result<Covers, Stop> {
        let (sites, flood, grid) = (self.sites, self.flood, &self.sites.task.grid);
        let mut covers = Covers { heads: meter.zeroed(grid.area())?, entries: Vec::new() };
        let mut region = Region::default();
        for (tool, compiled) in grid.tools.iter().enumerate() {
            // The cells that a tool clears for nothing are free areas already.
            let worthwhile = compiled.is_wide() && compiled.effort > 0;
            let Some(weight) =
                self.scale.weight(Weight::whole(compiled.effort)).filter(|_| worthwhile)
            else {
                continue;
            };
            let is_target = |cell: Cell| {
                grid.terrain(cell).changed_by(tool) && flood.touched(sites.number(cell.into()))
            };
            let mut targets = Vec::new();
            for at in corners(grid, tool) {
                meter.tick((compiled.width * compiled.height) as u64)?;
                let row = |dy| (0..compiled.width).map(move |dx| at.offset(dx, dy));
                targets.extend((0..compiled.height).flat_map(row).filter(|&cell| is_target(cell)));
                while let Some(&aim) = targets.first() {
                    meter.tick((compiled.width * compiled.height) as u64)?;
                    region.spread(grid, tool, at, aim);
                    let node = self.add(Origin::Use(Placement { tool, at }, aim), weight, meter)?;
                    for &cell in targets.iter().filter(|&&cell| region.contains(cell)) {
                        let head = &mut covers.heads[grid.index(cell)];
                        meter.push(&mut covers.entries, (node, *head))?;
                        *head = covers.entries.len() as u32;
                    }
                    targets.retain(|&cell| !region.contains(cell));
                }
            }
        }
        Ok(covers)
    }

    /// A region that overlaps another, and does not lie inside it, also touches it from outside.
    /// So it is enough to link each to the uses that change a cell beside it.
    fn link_uses(&mut self, first: usize, covers: &Covers, meter: &mut Meter) -> Result<(), Stop> {
        let (sites, grid) = (self.sites, &self.sites.task.grid);
        let mut linked_to = meter.filled(self.origins.len(), NodeId::MAX)?;
        let (mut region, mut near) = (Region::default(), Vec::new());
        for (node, &origin) in (0..).zip(&self.origins).skip(first) {
            let Origin::Use(Placement { tool, at }, aim) = origin else { continue };
            region.spread(grid, tool, at, aim);
            for cell in region.cells() {
                near.extend(self.node(cell.into()));
                sites.links(cell.into(), |link| {
                    if !region.contains(link.to.cell) {
                        near.extend(self.node(link.to));
                        let uses = covers.at(grid.index(link.to.cell));
                        near.extend(uses.take_while(|&other| other > node));
                    }
                    Ok(())
                })?;
                meter.tick(4 + near.len() as u64)?;
                for other in near.drain(..) {
                    if std::mem::replace(&mut linked_to[other as usize], node) != node {
                        self.draft.add_edge(node, other, meter)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// The corners of the footprints that lie as far inside the map as they can. One that hangs over
/// the edge more than that changes no more.
fn corners(grid: &Grid, tool: usize) -> impl Iterator<Item = Cell> + use<> {
    let (compiled, margin) = (&grid.tools[tool], i32::from(grid.ring));
    let range =
        |map: usize, footprint: i32| -margin..=(map as i32 + margin - footprint).max(-margin);
    let columns = range(grid.world.width(), compiled.width);
    range(grid.world.height(), compiled.height)
        .flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
}
