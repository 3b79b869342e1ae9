//! On even ground with four moves, the few rows and columns that some cheapest network keeps to.
//!
//! A *run* is as many open cells side by side in a row or a column as there are. It is an *escape line*
//! if it holds a cell to join, or passes a blocked cell. A straight part of a network that is on any other
//! run can slide sideways, toward the side with no fewer branches, at no cost, until it comes to an
//! escape line or joins another part. This is Ganley and Cohoon's escape graph.

use super::map_graph::MapGraph;
use crate::model::{Cell, Heading, Measure, Moves, Stop};
use crate::runtime::Meter;

/// For each cell, by index, a bit for each of the two axes along which it is on an escape line.
#[derive(Debug)]
pub(super) struct EscapeLines(Vec<u8>);

impl EscapeLines {
    /// There are none unless all that counts is how many cells a network has.
    pub fn find(graph: &MapGraph, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let (instance, grid) = (graph.instance, graph.instance.grid);
        let is_even = instance.measure == Measure::Time
            && !instance.pays_for_steps
            && grid.moves == Moves::Four
            && grid.uniform
            && grid.tools.is_empty()
            && grid.terrains_in_play().all(|terrain| terrain.plain);
        if !is_even {
            return Ok(None);
        }
        let is_open = |cell: &Cell| grid.terrain(*cell).walkable;
        let mut lines: Vec<u8> = meter.zeroed(grid.area())?;
        for (along, across) in [(Heading::East, Heading::South), (Heading::South, Heading::East)] {
            let holds_fast = |cell: Cell| {
                graph.is_terminal(graph.index(cell.into()))
                    || !is_open(&cell.step(across))
                    || !is_open(&cell.step(across.reversed()))
            };
            meter.tick(grid.area() as u64)?;
            for first in grid.cells().filter(|cell| !is_open(&cell.step(along.reversed()))) {
                let run = std::iter::successors(Some(first), |cell| Some(cell.step(along)));
                if run.clone().take_while(is_open).any(holds_fast) {
                    run.take_while(is_open).for_each(|cell| lines[grid.index(cell)] |= axis(along));
                }
            }
        }
        Ok(Some(Self(lines)))
    }

    /// Whether the cell with this index is on any.
    pub fn has_cell(&self, index: usize) -> bool {
        self.0[index] != 0
    }

    /// Whether a step from that cell is along one.
    pub fn has_step(&self, index: usize, heading: Heading) -> bool {
        self.0[index] & axis(heading) != 0
    }
}

fn axis(heading: Heading) -> u8 {
    if heading.dy() == 0 { 1 } else { 2 }
}
