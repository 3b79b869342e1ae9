//! A seal as its JSON has it. All but the walls may be left out.

use inroad::check::{self, Rejection};
use inroad::interface::json::{Point, Whole};
use inroad::{Cell, Cost, FlowPath, Query, Seal, Status, World};

use super::parse::{FlowRoute, Object, Run};
use crate::answer::hindrances::seen;

#[derive(Debug, Clone)]
pub struct SealClaim {
    pub walls: Vec<Point>,
    pub certificate: Option<Vec<FlowRoute>>,
    enclosed: Option<Vec<Run>>,
    enclosed_count: Option<usize>,
    chokepoints: Option<Vec<Point>>,
}

impl SealClaim {
    pub fn take(object: &mut Object) -> Self {
        Self {
            walls: object.walls.take().unwrap_or_default(),
            certificate: object.certificate.take(),
            enclosed: object.enclosed_runs.take(),
            enclosed_count: object.enclosed_count.map(|Whole(count)| count),
            chokepoints: object.chokepoints.take(),
        }
    }

    pub fn check(
        &self,
        world: &World,
        query: &Query,
        effort: u64,
        time: Option<Cost>,
    ) -> Result<(), Rejection> {
        let route = |route: &FlowRoute| FlowPath::new(cells(world, &route.cells), route.amount);
        let mut seal = Seal::new(Status::Optimal);
        seal.walls = cells(world, &self.walls);
        seal.certificate = self.certificate.as_ref().map(|all| all.iter().map(route).collect());
        seal.chokepoints = self.chokepoints.as_deref().map(|points| cells(world, points));
        seal.enclosed = unpacked(world, self.enclosed.as_deref().unwrap_or_default());
        // The certificate is checked against the time, so that cannot be left out.
        let sum: f64 = seal.walls.iter().filter_map(|&wall| seen(world, query).time(wall)).sum();
        (seal.effort, seal.time) = (effort, time.unwrap_or(sum.into()));
        check::seal(world, query, &seal)?;

        // That has compared the enclosed cells, unless it was given none.
        let listed = self.enclosed.as_ref().map(|_| seal.enclosed.len());
        let mut counts = listed.into_iter().chain(self.enclosed_count);
        counts.try_for_each(|count| match count {
            1.. if Some(count) == listed => Ok(()),
            _ => check::enclosed_count(world, query, &seal, count),
        })
    }
}

pub fn cells(world: &World, points: &[Point]) -> Vec<Cell> {
    points.iter().map(|point| point.cell(world)).collect()
}

fn unpacked(world: &World, runs: &[Run]) -> Vec<Cell> {
    // So many are wrong already, since the map and the ring around it have fewer.
    let too_many = (world.width() + 2) * (world.height() + 2) + 1;
    let cells = runs.iter().flat_map(|&Run(first, length)| {
        let Cell { x, y, .. } = first.cell(world);
        (x..x.saturating_add_unsigned(length)).map(move |x| Cell::new(x, y))
    });
    cells.take(too_many).collect()
}
