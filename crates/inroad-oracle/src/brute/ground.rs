//! Knight's moves, slopes, and the lengths of moves on a globe.

use inroad::{Cell, Moves, Walk};

use super::grid::Grid;

/// A knight's move.
#[derive(Debug, Clone, Copy)]
pub struct Leap {
    pub to: usize,
    pub length: f64,
    /// The mean time of its four cells.
    pub time: f64,
}

impl Grid<'_> {
    /// The square that lies so many columns and rows from a cell.
    pub(super) fn beside(&self, Cell { x, y, .. }: Cell, dx: i32, dy: i32) -> Option<usize> {
        let width = self.case.world.width() as i32;
        let x = if self.case.has_joined_edges() { (x + dx + width) % width } else { x + dx };
        self.index(Cell::new(x, y + dy))
    }

    /// The distance between the centres of two squares that are one move apart.
    pub(super) fn length(&self, from: Cell, dx: i32, dy: i32) -> f64 {
        let world = &self.case.world;
        let (width, height) = world.rules().cell_size();
        let on_globe = world.globe().and_then(|globe| globe.length(from.y as usize, dx, dy));
        on_globe.unwrap_or((f64::from(dx) * width).hypot(f64::from(dy) * height))
    }

    pub(super) fn leaps(&self, from: Cell) -> Vec<Leap> {
        if self.case.world.rules().moves() != Moves::Sixteen {
            return Vec::new();
        }
        let leap = |way: [(i32, i32); 4]| {
            let plain = |(dx, dy)| {
                Some(&self.squares[self.beside(from, dx, dy)?]).filter(|at| at.terrain.is_plain())
            };
            let sum: f64 = way.into_iter().map(|at| Some(plain(at)?.time)).sum::<Option<_>>()?;
            let (dx, dy) = way[3];
            let (to, length) = (self.beside(from, dx, dy)?, self.length(from, dx, dy));
            Some(Leap { to, length, time: sum / 4.0 })
        };
        let ways = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().flat_map(|(x, y)| {
            [[(0, 0), (x, 0), (x, y), (2 * x, y)], [(0, 0), (0, y), (x, y), (x, 2 * y)]]
        });
        ways.filter_map(leap).collect()
    }

    /// What a move of this length takes, if it takes `level` on level ground and is not too steep.
    pub fn over_slope(&self, ends: [usize; 2], length: f64, level: f64) -> Option<f64> {
        let (world, rules) = (&self.case.world, self.case.world.rules());
        let Some(heights) = world.elevation() else { return Some(level) };
        let gain = heights[ends[1]] - heights[ends[0]];
        let slope = gain / length;
        if rules.max_slope().is_some_and(|most| gain.abs() > most * length) {
            return None;
        }
        Some(match rules.walk() {
            None => level,
            Some(Walk::Tobler) => level * 0.6 * (3.5 * (slope + 0.05).abs()).exp(),
            Some(_) if gain >= 0.0 => level + 0.72 * length + 6.0 * gain,
            Some(_) if slope >= -0.2125 => level + 0.72 * length + 1.9998 * gain,
            Some(_) => level + 0.72 * length - 1.9998 * gain,
        })
    }
}
