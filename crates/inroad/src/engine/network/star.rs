//! The cheapest network for up to three groups.
//!
//! A tree with three leaves is three paths from one centre, so the best centre is the site where
//! the three cheapest paths add up to least, with the centre paid once. No group's path to the
//! best centre need cost more than its path to another group, so each flood stops at the groups.

use super::flood::{Flood, Found};
use super::sites::{Site, Sites};
use crate::graph::Weight;
use crate::model::Stop;
use crate::runtime::Meter;

/// The most groups that [`cheapest`] joins.
pub(super) const MOST_GROUPS: usize = 3;

/// The cost and the sites of a cheapest network.
pub(super) fn cheapest(
    sites: &Sites,
    meter: &mut Meter,
) -> Result<Found<(Weight, Vec<Site>)>, Stop> {
    match sites.task.join.firsts.len() {
        1 => Ok(Found::Joined((Weight::ZERO, Vec::new()))),
        2 => path(sites, meter),
        _ => star(sites, meter),
    }
}

fn path(sites: &Sites, meter: &mut Meter) -> Result<Found<(Weight, Vec<Site>)>, Stop> {
    let join = &sites.task.join;
    let mut end = None;
    let goal = Site::from(join.firsts[1]);
    let mut flood = flood_from(0, sites, meter, |site, _, before, _| {
        if site == goal {
            end = Some(before);
        }
    })?;
    let Some(cost) = end else { return Ok(Found::Apart(join.parts(|group| group))) };
    let mut chosen = Vec::new();
    flood.trace(goal, &mut chosen, meter)?;
    Ok(Found::Joined((cost, chosen)))
}

fn star(sites: &Sites, meter: &mut Meter) -> Result<Found<(Weight, Vec<Site>)>, Stop> {
    let join = &sites.task.join;
    let mut sums: Vec<Weight> = meter.filled(sites.count(), Weight::ZERO)?;
    let mut add = |_, number: usize, before, _| sums[number] = sums[number] + before;
    let first = flood_from(0, sites, meter, &mut add)?;
    let second = flood_from(1, sites, meter, &mut add)?;

    let part = |group: u32| {
        let number = sites.number(join.firsts[group as usize].into());
        [&first, &second].iter().position(|flood| flood.touched(number)).unwrap_or(2) as u32
    };
    if (part(1), part(2)) != (0, 0) {
        return Ok(Found::Apart(join.parts(part)));
    }

    let mut best = (Weight::INFINITE, Site::from(join.firsts[2]));
    let third = flood_from(2, sites, meter, |site, number, before, price| {
        if first.touched(number) && second.touched(number) {
            let cost = sums[number] + before + price;
            if cost < best.0 {
                best = (cost, site);
            }
        }
    })?;
    let mut chosen = Vec::new();
    for mut flood in [first, second, third] {
        flood.trace(best.1, &mut chosen, meter)?;
    }
    Ok(Found::Joined((best.0, chosen)))
}

/// Floods from a group until it touches the first cell of every other. `visit` gets each site
/// that is touched, its number, the cost of the path before it, and its price.
fn flood_from<'s>(
    group: u32,
    sites: &'s Sites,
    meter: &mut Meter,
    mut visit: impl FnMut(Site, usize, Weight, Weight),
) -> Result<Flood<'s>, Stop> {
    let join = &sites.task.join;
    let mut flood = Flood::new(sites, meter)?;
    for (cell, _) in join.members().filter(|member| member.1 == group) {
        flood.seed(cell.into(), meter)?;
        visit(cell.into(), sites.number(cell.into()), Weight::ZERO, Weight::ZERO);
    }
    for &first in &join.firsts {
        let goal = sites.number(first.into());
        while !flood.touched(goal)
            && let Some(nearest) = flood.next(meter)?
        {
            flood.spread(nearest, meter, |link, price| {
                if let Some(price) = price {
                    visit(link.to, link.number, nearest.0, price);
                }
            })?;
        }
    }
    Ok(flood)
}
