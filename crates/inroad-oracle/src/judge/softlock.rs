//! Judges verdicts on soft-locks, and their witnesses.

use inroad::{Cell, Softlock, Status, Tool, check};

use super::{Verdict, ensure};
use crate::brute::{Explorer, Fates, Grid, members};
use crate::case::Case;

#[derive(Debug)]
pub struct Risks<'a> {
    grid: &'a Grid<'a>,
    fates: Fates<'a>,
}

impl<'a> Risks<'a> {
    /// `None` for bad input.
    pub fn new(grid: &'a Grid<'a>) -> Option<Self> {
        let query = &grid.case.query;
        let (starts, goals) = (grid.place(&query.start)?, grid.place(&query.goal)?);
        let explorer = Explorer::new(grid).filter(|explorer| explorer.can_start(starts))?;
        let ends = grid.select(|at| grid.distance(at.cell, goals) <= query.within + 1e-9);
        Some(Self { grid, fates: Fates::new(explorer, starts, ends) })
    }

    pub fn judge(&self, softlock: &Softlock) -> Verdict {
        let (Self { grid, fates }, Case { world, query, .. }) = (self, self.grid.case);
        let Softlock { status, plan, traps, stopped, .. } = softlock;
        let truth = match fates.traps() {
            _ if fates.is_over() => Status::Safe,
            _ if !fates.is_solvable() => Status::Unreachable,
            0 => Status::Safe,
            _ => Status::Stuck,
        };
        let expected = if stopped.is_some() { Status::Unknown } else { truth };
        ensure!(*status == expected, "{status}, but it should be {expected}");
        ensure!(plan.is_some() == (*status == Status::Stuck), "a witness goes with `stuck`");
        if let Some(plan) = plan {
            check::witness(world, query, plan).map_err(|fault| format!("check: {fault}"))?;
            let hopes = grid.index(plan.start()).and_then(|start| fates.along(start, plan));
            let is_mistake = matches!(hopes.as_deref(), Some([false] | [.., true, false]));
            ensure!(is_mistake, "at each moment, whether the witness can finish is {hopes:?}");
        }
        if let Some(traps) = traps {
            let truth: Vec<Cell> = members(fates.traps()).map(|it| grid.squares[it].cell).collect();
            ensure!(*traps == truth, "the traps are {truth:?}");
        }
        Ok(())
    }
}

/// Whether a verdict is promised in linear time, with all the traps.
pub fn is_linear(grid: &Grid) -> bool {
    let case = grid.case;
    let is_simple = |tool: &Tool| {
        !tool.is_wide()
            && tool.limit.is_none()
            && tool.spends.is_none()
            && case.terrain(&tool.into).is_plain()
    };
    case.tools().all(is_simple)
        && !(case.has_schedules() || grid.has_keys())
        && case.query.via.is_empty()
        && case.query.visit.is_none()
}
