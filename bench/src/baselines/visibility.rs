//! The shortest line between the centres of cells, by A* over a visibility graph.
//!
//! A line may not touch a wall, even at a corner. It turns only in the three cells around a convex
//! corner of the walls, which are the nearest to where a line with no such bound would turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::maps::{FLOOR, Map, Point};

pub struct Graph<'m> {
    map: &'m Map,
    corners: Vec<Point>,
    /// For each corner, those that it sees, once that has been asked.
    seen: Vec<Option<Vec<u32>>>,
}

impl<'m> Graph<'m> {
    pub fn new(map: &'m Map) -> Self {
        let mut corners = Vec::new();
        for (x, y) in map.points() {
            let square = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
            let open = || square.into_iter().filter(|&point| map.get(point) == Some(FLOOR));
            if open().count() == 3 {
                corners.extend(open());
            }
        }
        corners.sort_unstable();
        corners.dedup();
        Self { map, seen: vec![None; corners.len()], corners }
    }

    /// The length of the shortest line, if there is one.
    pub fn shortest(&mut self, start: Point, goal: Point) -> Option<f64> {
        let Self { map, corners, seen } = self;
        if sees(map, start, goal) {
            return Some(distance(start, goal));
        }
        let in_sight = |from: Point| -> Vec<u32> {
            (0..corners.len() as u32).filter(|&to| sees(map, from, corners[to as usize])).collect()
        };
        let (mut lengths, mut queue) = (vec![f64::INFINITY; corners.len()], BinaryHeap::new());
        let mut offer = |queue: &mut BinaryHeap<_>, (from, so_far): (Point, f64), to: u32| {
            let corner = corners[to as usize];
            let length = so_far + distance(from, corner);
            if length < lengths[to as usize] {
                lengths[to as usize] = length;
                // Numbers that are not negative sort as their bits do.
                queue.push(Reverse((
                    (length + distance(corner, goal)).to_bits(),
                    length.to_bits(),
                    to,
                )));
            }
        };
        in_sight(start).into_iter().for_each(|to| offer(&mut queue, (start, 0.0), to));
        let mut is_settled = vec![false; corners.len()];
        while let Some(Reverse((whole, so_far, number))) = queue.pop() {
            let here = corners[number as usize];
            if std::mem::replace(&mut is_settled[number as usize], true) {
                continue;
            } else if sees(map, here, goal) {
                return Some(f64::from_bits(whole));
            }
            for &to in &*seen[number as usize].get_or_insert_with(|| in_sight(here)) {
                offer(&mut queue, (here, f64::from_bits(so_far)), to);
            }
        }
        None
    }
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2)) as f64).sqrt()
}

/// Whether each cell that the segment between two centres touches is floor.
fn sees(map: &Map, (mut x, mut y): Point, to: Point) -> bool {
    let (columns, rows) = (x.abs_diff(to.0) as i64, y.abs_diff(to.1) as i64);
    let toward = |from: usize, to: usize| if to > from { from + 1 } else { from - 1 };
    // It is above zero where the segment leaves the column before it leaves the row.
    let mut lead = columns - rows;
    while (x, y) != to {
        if lead > 0 {
            (x, lead) = (toward(x, to.0), lead - 2 * rows);
        } else if lead < 0 {
            (y, lead) = (toward(y, to.1), lead + 2 * columns);
        } else {
            let next = (toward(x, to.0), toward(y, to.1));
            if map[(x, next.1)] != FLOOR || map[(next.0, y)] != FLOOR {
                return false;
            }
            ((x, y), lead) = (next, 2 * (columns - rows));
        }
        if map[(x, y)] != FLOOR {
            return false;
        }
    }
    true
}

#[test]
fn turns_beside_a_wall_and_touches_no_corner() {
    let shortest = |rows, goal| Graph::new(&Map::sketch(rows)).shortest((0, 0), goal);
    assert_eq!(shortest("...../...../...../.....", (4, 3)), Some(5.0));
    assert_eq!(shortest("..#../.....", (4, 0)), Some(2.0 * 5_f64.sqrt()));
    assert_eq!(shortest(".#/..", (1, 1)), Some(2.0));
    assert_eq!(shortest(".#/#.", (1, 1)), None);
}
