//! Judges seals, their certificates and their chokepoints.

use inroad::{Cell, Measure, Seal, Status, Tool, check};

use super::{Verdict, ensure};
use crate::brute::{Grid, Seals, Squares, members, same};
use crate::case::Case;

#[derive(Debug)]
pub struct Cheapest<'a> {
    grid: &'a Grid<'a>,
    seals: Seals<'a>,
}

impl<'a> Cheapest<'a> {
    /// `None` for bad input.
    pub fn new(grid: &'a Grid<'a>) -> Option<Self> {
        let Case { world, query, .. } = grid.case;
        let (starts, goals) = (grid.place(&query.start)?, grid.place(&query.goal)?);
        let offered = query.sites.as_ref().map_or(Some(Squares::MAX), |it| grid.place(it))?;
        let plain = grid.select(|at| world.terrain(at.cell).is_some_and(|it| it.is_plain()));
        let usable = starts & grid.select(|at| !at.terrain.blocked);
        let seals = || Seals::new(grid, usable, goals, offered & plain & !starts & !goals);
        (usable != 0).then(|| Self { grid, seals: seals() })
    }

    pub fn judge(&self, seal: &Seal) -> Verdict {
        let (seals, Case { world, query, .. }) = (&self.seals, self.grid.case);
        let expected = match seal.stopped {
            Some(_) => Status::Unknown,
            None if seals.cheapest.is_empty() => Status::Impossible,
            None => Status::Optimal,
        };
        ensure!(seal.status == expected, "{}, but it should be {expected}", seal.status);
        if expected == Status::Unknown {
            return Ok(());
        }
        check::seal(world, query, seal).map_err(|rejection| format!("check: {rejection}"))?;
        ensure!(seal.plan.is_some() == (expected == Status::Impossible), "the plan is amiss");
        let alone = members(seals.sites).filter(|site| seals.seals(1 << site) && !seals.seals(0));
        let chokepoints = query.chokepoints.then(|| self.cells(alone.map(|it| 1 << it).sum()));
        ensure!(seal.chokepoints == chokepoints, "the chokepoints are {chokepoints:?}");
        if expected == Status::Optimal { self.judge_walls(seal) } else { Ok(()) }
    }

    fn judge_walls(&self, seal: &Seal) -> Verdict {
        let (seals, query) = (&self.seals, &self.grid.case.query);
        let (measure, best) = (self.grid.case.objective().first(), seals.cheapest[0]);
        let walls = seals.sites & self.grid.select(|at| seal.walls.contains(&at.cell));
        let is_needed = |wall: usize| !seals.seals(walls & !(1 << wall));
        let is_cheapest = self.cells(walls) == seal.walls
            && seals.seals(walls)
            && members(walls).all(is_needed)
            && same(seals.cost(walls, measure).as_f64(), seals.cost(best, measure).as_f64());
        ensure!(is_cheapest, "these are no cheapest walls, as {:?} are", self.cells(best));
        let time = seals.cost(walls, Measure::Time).as_f64();
        ensure!(same(seal.time.as_f64(), time), "the time is {time}");
        ensure!(seal.certificate.is_some() == query.certificate, "the certificate is amiss");

        let enclosed = seals.enclosed(walls);
        ensure!(seal.enclosed == self.cells(enclosed), "{:?} are enclosed", self.cells(enclosed));
        // Sums of fractions tie only within the tolerance, so only exact ties compete.
        let is_exact =
            members(seals.sites).all(|it| seals.cost(1 << it, measure).as_f64().fract() == 0.0);
        for &other in seals.cheapest.iter().filter(|_| is_exact) {
            let theirs = seals.enclosed(other);
            let (inner, outer) =
                if query.enclose_most { (theirs, enclosed) } else { (enclosed, theirs) };
            ensure!(
                inner.count_ones() <= outer.count_ones(),
                "{:?} suit better",
                self.cells(other)
            );
        }
        Ok(())
    }

    fn cells(&self, squares: Squares) -> Vec<Cell> {
        members(squares).map(|square| self.grid.squares[square].cell).collect()
    }
}

pub fn is_refused(grid: &Grid) -> bool {
    let undefined = |tool: &Tool| tool.limit.is_some() || tool.spends.is_some() || tool.is_wide();
    grid.has_keys() || grid.case.has_schedules() || grid.case.tools().any(undefined)
}
