//! Every rule against subset dynamic programming with no pruning at all.
//!
//! A heuristic usually finds the cheapest tree first, and would hide a rule that discards it. So
//! the rules are also run alone, with a gap that just admits that tree.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::dual_ascent::Dual;
use super::graph::{EdgeList, Graph};
use super::history::History;
use super::paths::Paths;
use super::random::Random;
use super::relaxation::Relaxation;
use super::rules::{FIRED, Rule};
use super::separate::Separator;
use super::{eliminate, reduce, subsets};
use crate::model::{Cell, Measure, Place, Query, Rules, Status, Stop, World};
use crate::runtime::{Limits, Meter};
use crate::{Planner, check};

const NONE: u64 = u64::MAX / 4;
const UNIT: u64 = 1 << 32;

/// A grid of weights with holes, whose terminals weigh nothing.
struct Instance {
    side: usize,
    weights: Vec<Option<u64>>,
    terminals: Vec<usize>,
}

impl Instance {
    fn random(seed: usize, random: &mut Random) -> Self {
        let side = 10 + random.below(14);
        let (holes, free, spread) =
            ([0, 15, 30][seed % 3], [0, 20][seed % 2], [1, 3, 9, 99][seed / 6 % 4]);
        let mut weight = || match random.below(100) {
            roll if roll < holes => None,
            roll if roll < holes + free => Some(0),
            _ => Some(1 + random.below(spread) as u64),
        };
        let mut weights: Vec<_> = (0..side * side).map(|_| weight()).collect();
        let mut terminals: Vec<_> = (0..side * side).collect();
        random.shuffle(&mut terminals);
        terminals.truncate(4 + random.below(6));
        terminals.iter().for_each(|&terminal| weights[terminal] = Some(0));
        Self { side, weights, terminals }
    }

    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> {
        let (x, y, last) = (at % self.side, at / self.side, self.side - 1);
        let steps = [
            (x > 0, -1),
            (x < last, 1),
            (y > 0, -(self.side as isize)),
            (y < last, self.side as isize),
        ];
        steps.into_iter().filter(|step| step.0).map(move |step| at.wrapping_add_signed(step.1))
    }

    /// A hole is a node without edges.
    fn graph(&self, meter: &mut Meter) -> Result<Graph, Stop> {
        let mut edge_list = EdgeList::new();
        for (at, weight) in self.weights.iter().enumerate() {
            edge_list.add_node(weight.unwrap_or(1) * UNIT, meter)?;
            for other in
                self.neighbours(at).filter(|&node| weight.and(self.weights[node]).is_some())
            {
                edge_list.add_edge([at as u32, other as u32], 0, meter)?;
            }
        }
        self.terminals.iter().for_each(|&terminal| edge_list.add_terminal(terminal as u32));
        Graph::new(edge_list, meter)
    }
}

/// The cost of the cheapest tree, with what the graph has fixed.
fn unpruned(graph: &Graph) -> u64 {
    let (&root, others) = graph.terminals.split_first().unwrap();
    let mut costs = vec![vec![0; graph.nodes.len()]];
    for set in 1usize..1 << others.len() {
        let mut row = vec![NONE; graph.nodes.len()];
        if set.is_power_of_two() {
            row[others[set.ilog2() as usize] as usize] = 0;
        }
        for part in (1..set).filter(|&part| part & set == part && part < set ^ part) {
            for (node, cost) in row.iter_mut().enumerate() {
                *cost = (*cost).min(costs[part][node] + costs[set ^ part][node]);
            }
        }
        let mut queue: BinaryHeap<_> = row.iter().copied().zip(0..).map(Reverse).collect();
        while let Some(Reverse((cost, node))) = queue.pop() {
            for (_, arc) in graph.around(node) {
                let further = cost + graph.weight(node) + arc.length;
                if further < row[arc.other as usize] {
                    row[arc.other as usize] = further;
                    queue.push(Reverse((further, arc.other)));
                }
            }
        }
        costs.push(row);
    }
    graph.fixed.cost + costs[costs.len() - 1][root as usize]
}

/// The dual of one ascent, and that of the relaxation after a few rounds.
fn duals(
    graph: &Graph,
    root: usize,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<[Dual; 2], Stop> {
    let mut relaxation = Relaxation::new(graph, 2 * UNIT, meter)?;
    let mut ascended = Dual::new(graph, root, meter)?;
    ascended.itemize(graph, meter)?;
    ascended.ascend(graph, NONE, paths, meter, |turn, meter| relaxation.adopt(turn, meter))?;
    let (mut separator, mut random) = (Separator::new(graph, root, meter)?, Random::default());
    for _ in 0..3 {
        separator.separate(&mut relaxation, &mut random, meter)?;
        relaxation.optimize(meter)?;
    }
    let mut relaxed = relaxation.certify(graph, root, paths, meter)?;
    relaxed.ascend(graph, NONE, paths, meter, |_, _| Ok(()))?;
    Ok([ascended, relaxed])
}

fn check_rules(instance: &Instance, seed: usize, meter: &mut Meter) -> Result<(), Stop> {
    let whole = instance.graph(meter)?;
    let best = unpruned(&whole);
    if best >= NONE {
        return Ok(());
    }
    let mut history = History::new(whole.nodes.len());
    let reduced = reduce::reduce(&whole, vec![true; whole.arc_count()], &mut history, meter)?;
    let graph = reduced.unwrap_or(whole);
    assert_eq!(unpruned(&graph), best, "reduced, seed {seed}");
    if graph.terminals.len() == 1 {
        return Ok(());
    }
    let mut paths = Paths::new(&graph, meter)?;
    for dual in duals(&graph, seed % graph.terminals.len(), &mut paths, meter)? {
        let gap = (best - graph.fixed.cost).checked_sub(dual.bound).expect("the bound is true");
        let multipliers = dual.multipliers.as_ref().unwrap();
        for gap in [gap, gap + 3 * UNIT] {
            let tree = subsets::cheapest(&graph, &dual, multipliers, gap, &mut paths, meter)?;
            let nodes =
                history.unfold(tree.expect("a tree fits").ancestors(&graph, meter)?, meter)?;
            let cost: u64 =
                nodes.iter().map(|&node| instance.weights[node as usize].unwrap()).sum();
            assert_eq!(cost * UNIT, best, "exact search, seed {seed}");
        }
        let alive = eliminate::affordable(&graph, &dual, gap, &mut paths, meter)?;
        if let Some(smaller) = reduce::reduce(&graph, alive, &mut history, meter)? {
            assert_eq!(unpruned(&smaller), best, "eliminated, seed {seed}");
        }
    }
    Ok(())
}

#[test]
fn every_rule_fires_and_keeps_a_cheapest_tree() {
    let mut random = Random::default();
    for seed in 0..150 {
        let instance = Instance::random(seed, &mut random);
        check_rules(&instance, seed, &mut Meter::new(&Limits::new())).unwrap();
    }
    assert_eq!(FIRED.take(), Rule::ALL.into());
}

#[test]
fn the_whole_search_agrees_on_whole_and_fractional_rasters() {
    let mut random = Random::default();
    // Few maps this small get as far as the last rules.
    let some_unfired = || FIRED.with_borrow(|fired| fired.len() < Rule::ALL.len());
    for seed in (0..3000).take_while(|&seed| seed < 200 || some_unfired()) {
        let instance = Instance::random(seed, &mut random);
        let best = unpruned(&instance.graph(&mut Meter::new(&Limits::new())).unwrap());
        let factor = [1.0, 0.1, 1e-200, 40_000_001.0, 1.0 / 3.0][seed % 5];
        let times = instance
            .weights
            .iter()
            .map(|weight| weight.map_or(-1.0, |weight| weight as f64 * factor));
        let world =
            World::from_costs(instance.side, instance.side, times, Rules::default()).unwrap();
        let cell =
            |&at: &usize| Cell::new((at % instance.side) as i32, (at / instance.side) as i32);
        let join: Place = instance.terminals.iter().map(cell).collect();
        let query = Query::new().join(join).minimize(Measure::Time);

        let connection = Planner::new().connect(&world, &query).unwrap();
        if best >= NONE {
            assert_eq!(connection.status, Status::Unreachable, "seed {seed}");
            continue;
        }
        assert_eq!(connection.status, Status::Optimal, "seed {seed}");
        let expected = (best / UNIT) as f64 * factor;
        assert!(connection.cost.unwrap().matches(expected.into()), "seed {seed}");
        check::network(&world, &query, &connection.network.unwrap()).unwrap();
    }
    assert_eq!(FIRED.take(), Rule::ALL.into());
}
