//! Judges networks.

use inroad::{Cell, Connection, Status, check};

use super::{Claim, Verdict, ensure};
use crate::brute::{Grid, Networks};
use crate::case::Case;

/// The cheapest network's measure.
#[derive(Debug)]
pub struct Best<'a> {
    grid: &'a Grid<'a>,
    pub(super) networks: Networks,
}

impl<'a> Best<'a> {
    /// `None` for bad input.
    pub fn new(grid: &'a Grid<'a>) -> Option<Self> {
        let plain = grid.select(|at| at.terrain.is_plain());
        let join = grid.place(&grid.case.query.join).filter(|join| join & !plain == 0)?;
        Some(Self { grid, networks: Networks::new(grid, join, grid.case.objective().first()) })
    }

    pub fn judge(&self, connection: &Connection) -> Verdict {
        let case @ Case { world, query, .. } = self.grid.case;
        let Connection { status, cost, bound, stopped, ref network, ref parts, .. } = *connection;
        if let Some(network) = network {
            check::network(world, query, network)
                .map_err(|rejection| format!("check: {rejection}"))?;
            ensure!(
                Some(network.cost(case.objective().first())) == cost,
                "the cost is not the network's"
            );
        }
        Claim { status, cost, bound, stopped }.judge(self.networks.least)?;
        let wanted = cost.is_some() && !query.cost_only;
        ensure!(network.is_some() == wanted, "a network should be given: {wanted}");
        if status != Status::Unreachable {
            ensure!(parts.is_empty(), "{status}, but in parts");
            return Ok(());
        }
        let first = |group: &u128| self.grid.squares[group.trailing_zeros() as usize].cell;
        let groups: Vec<Cell> = self.networks.groups.iter().map(first).collect();
        let mut listed = parts.concat();
        listed.sort();
        ensure!(parts.len() > 1 && listed == groups, "the parts should divide {groups:?}");
        Ok(())
    }
}
