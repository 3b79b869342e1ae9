//! Every network: each set of changes that can be made, with the cheapest tree that it allows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use inroad::{Measure, StepTime};
use rustc_hash::FxHashSet;

use super::grid::{Changes, Grid, Squares, flood, members};

/// What can be done to join some squares.
#[derive(Debug)]
pub struct Networks {
    /// The least measure of a network, if there is one.
    pub least: Option<f64>,
    /// The squares of `join` that steps among themselves connect, if those steps are free.
    pub groups: Vec<Squares>,
}

impl Networks {
    pub fn new(grid: &Grid, join: Squares, measure: Measure) -> Self {
        let groups = groups(grid, join);
        let mut least = f64::INFINITY;
        let mut queue = BinaryHeap::from([Reverse((0, Changes::default()))]);
        let mut seen = FxHashSet::default();
        while let Some(Reverse((spent, changes))) = queue.pop() {
            let spent = f64::from_bits(spent);
            if spent >= least || !seen.insert(changes) {
                continue;
            }
            let links = links(grid, changes);
            if flood(groups[0], |index| links[index]) & join == join {
                let tree = || cheapest_tree(grid, changes, &links, &groups);
                least = least.min(spent + if measure == Measure::Time { tree() } else { 0.0 });
            }
            let users = members(flood(join, |index| links[index]));
            for &(blow, _) in users.flat_map(|user| &grid.squares[user].blows) {
                let tool = &grid.tools[blow.tool];
                let price = if measure == Measure::Time { tool.time } else { tool.effort.into() };
                let fresh = changes.after(blow).filter(|after| !seen.contains(after));
                queue.extend(fresh.map(|after| Reverse(((spent + price).to_bits(), after))));
            }
        }
        Self { least: least.is_finite().then_some(least), groups }
    }
}

/// For each square, those that a network may step to from it.
fn links(grid: &Grid, changes: Changes) -> Vec<Squares> {
    let terrain = |index| grid.terrain(index, changes).0;
    let from = |index: usize| {
        let linked = |&next: &usize| {
            !terrain(next).blocked && (terrain(index).is_plain() || terrain(next).is_plain())
        };
        let neighbours = grid.squares[index].neighbours.iter().map(|&(next, _)| next);
        neighbours.filter(linked).map(|next| 1 << next).sum()
    };
    grid.indices().map(|index| if terrain(index).blocked { 0 } else { from(index) }).collect()
}

fn pays_for_steps(grid: &Grid) -> bool {
    grid.case.world.rules().step_time() == StepTime::Mean
}

fn groups(grid: &Grid, join: Squares) -> Vec<Squares> {
    if pays_for_steps(grid) {
        return members(join).map(|index| 1 << index).collect();
    }
    let links = links(grid, Changes::default());
    let (mut groups, mut rest) = (Vec::new(), join);
    while let Some(first) = members(rest).next() {
        let group = flood(1 << first, |index| links[index] & join);
        groups.push(group);
        rest &= !group;
    }
    groups
}

/// The least time of the cells or steps that connect the groups, by dynamic programming over all subsets.
fn cheapest_tree(grid: &Grid, changes: Changes, links: &[Squares], groups: &[Squares]) -> f64 {
    let join: Squares = groups.iter().sum();
    let times: Vec<f64> = grid.indices().map(|index| grid.terrain(index, changes).1).collect();
    let price = |from: usize, to: usize, length: f64| match pays_for_steps(grid) {
        true => (times[from] + times[to]) / 2.0 * length,
        false if join >> from & 1 == 1 => 0.0,
        false => times[from],
    };
    let (root, others) = (groups[0].trailing_zeros() as usize, &groups[1..]);
    // For each subset of the others and each square, the tree that joins them, less that square.
    let mut trees = vec![vec![0.0; times.len()]];
    for subset in 1..1usize << others.len() {
        let mut best = vec![f64::INFINITY; times.len()];
        if subset.is_power_of_two() {
            members(others[subset.ilog2() as usize]).for_each(|index| best[index] = 0.0);
        }
        for part in (1..subset).filter(|part| part & subset == *part && *part < subset - part) {
            for (index, best) in best.iter_mut().enumerate() {
                *best = best.min(trees[part][index] + trees[subset - part][index]);
            }
        }
        let mut stale: Squares = grid.indices().map(|index| 1 << index).sum();
        while let Some(index) = members(stale).next() {
            stale &= !(1 << index);
            for &(next, length) in &grid.squares[index].neighbours {
                let further = best[index] + price(index, next, length);
                if links[index] >> next & 1 == 1 && further < best[next] {
                    best[next] = further;
                    stale |= 1 << next;
                }
            }
        }
        trees.push(best);
    }
    trees[trees.len() - 1][root]
}
