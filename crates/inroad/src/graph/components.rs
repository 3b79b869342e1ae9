//! Connected components, by union-find over the runs of each row.

use std::ops::Range;

use super::{CompiledTerrain, Grid};
use crate::collections::UnionFind;
use crate::model::{Cell, CutCorners, Heading, Moves, Stop};
use crate::runtime::Meter;

/// The cells of one row from `start` to before `end`, which all have the same class.
#[derive(Debug, Clone, Copy)]
struct Run {
    start: i32,
    end: i32,
    /// Its class while the components are found, and afterwards its component.
    label: u32,
}

/// The connected sets of cells that have the same class, numbered in reading order.
///
/// Cells connect by their sides, and by their corners only where any diagonal is allowed: one that
/// needs a plain cell beside it can be walked in two steps, as a knight's move can in three.
#[derive(Debug)]
pub(crate) struct Components {
    runs: Vec<Run>,
    /// The first run of each row from the ring's on, and the end of the last.
    rows: Vec<u32>,
}

impl Components {
    /// Takes time linear in the map. A terrain with no class belongs to no component.
    pub fn find(
        meter: &mut Meter,
        grid: &Grid,
        class: impl Fn(&CompiledTerrain) -> Option<u32>,
    ) -> Result<Self, Stop> {
        let classes: Vec<_> = grid.terrains.iter().map(class).collect();
        let slants = |cell, heading| match grid.moves {
            Moves::Four => false,
            Moves::Eight | Moves::Octile | Moves::Sixteen => grid.corners == CutCorners::Always,
            Moves::Hex => grid.has_neighbour(cell, heading),
        };
        let (width, height) = (grid.world.width() as i32, grid.world.height() as i32);
        let (mut runs, mut rows) = (Vec::<Run>::new(), vec![0]);
        for y in -1..=height {
            meter.tick(width as u64 / 4 + 1)?;
            let class_at = |x| classes[usize::from(grid.terrain_id(Cell::new(x, y)))];
            let mut start = -1;
            while start <= width {
                let class = class_at(start);
                let end = (start..=width).find(|&x| class_at(x) != class).unwrap_or(width + 1);
                if let Some(label) = class {
                    meter.push(&mut runs, Run { start, end, label })?;
                }
                start = end;
            }
            meter.push(&mut rows, runs.len() as u32)?;
        }

        let mut sets = UnionFind::new(runs.len(), meter)?;
        for (y, row) in (0..).zip(rows.windows(3)) {
            let (mut above, run) = (row[0]..row[1], |number: u32| runs[number as usize]);
            for below in row[1]..row[2] {
                let Run { start, end, label } = run(below);
                let west = start - i32::from(slants(Cell::new(start, y), Heading::NorthWest));
                let east = end + i32::from(slants(Cell::new(end - 1, y), Heading::NorthEast));
                // Runs above that end before this one begins touch no later one either.
                let passed = above.clone().take_while(|&other| run(other).end <= west);
                above.start += passed.count() as u32;
                for other in above.clone().take_while(|&other| run(other).start < east) {
                    if run(other).label == label {
                        // The earliest run leads, so that it is numbered before the others.
                        let (a, b) = (sets.leader(other), sets.leader(below));
                        sets.merge(a.min(b), a.max(b));
                    }
                }
            }
        }
        let mut count = 0;
        for number in 0..runs.len() {
            let leader = sets.leader(number as u32) as usize;
            runs[number].label = if leader == number { count } else { runs[leader].label };
            count += u32::from(leader == number);
        }
        Ok(Self { runs, rows })
    }

    /// Makes one component of all that have an end of the same link. The numbers then have gaps.
    pub fn joined_by_links(mut self, meter: &mut Meter, grid: &Grid) -> Result<Self, Stop> {
        let Some(links) = grid.links else { return Ok(self) };
        let mut sets = UnionFind::new(self.runs.len(), meter)?;
        for link in &links.table.directed {
            let mut ends =
                link.ends.iter().flat_map(|ends| ends.iter()).filter_map(|&end| self.of(end));
            let Some(first) = ends.next() else { continue };
            for other in ends {
                let (a, b) = (sets.leader(first as u32), sets.leader(other as u32));
                sets.merge(a, b);
            }
        }
        self.runs.iter_mut().for_each(|run| run.label = sets.leader(run.label));
        Ok(self)
    }

    /// The indices of each run of cells, with its component.
    pub fn runs(&self, grid: &Grid) -> impl Iterator<Item = (Range<usize>, u32)> {
        (-1..).zip(self.rows.windows(2)).flat_map(move |(y, row)| {
            self.runs[row[0] as usize..row[1] as usize].iter().map(move |run| {
                let first = grid.index(Cell::new(run.start, y));
                (first..first + (run.end - run.start) as usize, run.label)
            })
        })
    }

    /// The component of a cell of the map or the ring, if it has one.
    pub fn of(&self, cell: Cell) -> Option<usize> {
        let y = (cell.y + 1) as usize;
        let row = &self.runs[self.rows[y] as usize..self.rows[y + 1] as usize];
        let run = row.get(row.partition_point(|run| run.end <= cell.x))?;
        (run.start <= cell.x).then_some(run.label as usize)
    }
}
