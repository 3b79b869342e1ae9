//! The order of work: rounds of bounds, trees and exact search, each on a smaller graph.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

use super::dual_ascent::Dual;
use super::graph::{Arc, EdgeList, Graph, MAX_COST};
use super::heuristic::shortest_path_tree;
use super::history::History;
use super::incumbent::Incumbent;
use super::local_search::LocalSearch;
use super::paths::Paths;
use super::random::{Random, scramble};
use super::relaxation::{ONE, Relaxation};
use super::separate::Separator;
use super::tree::Tree;
use super::{eliminate, reduce, subsets};
use crate::model::Stop;
use crate::runtime::{Limits, Meter};

/// The percentage of edges left at which to start afresh, before the relaxation has had any work.
const WORTH_A_NEW_GRAPH: u64 = 75;
/// The same, once that work would be lost.
const WORTH_A_NEW_RELAXATION: u64 = 35;
/// How many roots to try, where the exact search may follow.
const ROOTS: usize = 5;
/// In a large graph, the first local search keeps to one node in this many.
const NODES_PER_PROMISING: usize = 8;
/// With this many terminals, the exact search gets as many steps as the bound.
const EVEN_TERMINALS: u64 = 48;

/// How the work on a graph ends.
enum Outcome {
    /// It holds no tree that beats the incumbent.
    Exhausted,
    /// If it holds such a tree, so does this graph.
    Reduced(Graph),
}

type Step<T = ()> = Result<ControlFlow<Outcome, T>, Stop>;

/// Passes on an [`Outcome`], as `?` does an error.
macro_rules! proceed {
    ($step:expr) => {
        match $step? {
            Continue(value) => value,
            Break(outcome) => return Ok(Break(outcome)),
        }
    };
}

/// Improves the incumbent until it is proven, or a limit stops the search.
pub(in crate::engine::network) fn solve(
    edge_list: EdgeList,
    incumbent: &mut Incumbent,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let weights = edge_list.nodes.iter().map(|node| node.weight);
    incumbent.set_granularity(weights.chain(edge_list.edges.iter().map(|edge| edge.length)));
    let mut solver = Solver {
        incumbent,
        history: History::new(edge_list.nodes.len()),
        random: Random::default(),
    };
    let mut graph = meter.scoped(|meter| {
        let graph = Graph::new(edge_list, meter)?;
        let alive = meter.filled(graph.arc_count(), true)?;
        Ok::<_, Stop>(reduce::reduce(&graph, alive, &mut solver.history, meter)?.unwrap_or(graph))
    })?;
    while let Outcome::Reduced(smaller) =
        meter.scoped(|meter| run_round(&mut solver, &graph, meter))?
    {
        graph = smaller;
    }
    solver.incumbent.raise(u64::MAX);
    Ok(())
}

/// What lasts from one graph to the next.
struct Solver<'s, 'r> {
    incumbent: &'s mut Incumbent<'r>,
    history: History,
    random: Random,
}

impl Solver<'_, '_> {
    fn offer(&mut self, tree: &Tree, graph: &Graph, meter: &mut Meter) -> Result<(), Stop> {
        self.incumbent.offer(tree, graph, &self.history, meter)
    }
}

/// Works on one graph until the incumbent is proven or the graph can be made smaller.
fn run_round(solver: &mut Solver, graph: &Graph, meter: &mut Meter) -> Result<Outcome, Stop> {
    meter.charge(graph.bytes())?;
    if graph.terminals.len() == 1 {
        solver.offer(&Tree::spanning(graph, &graph.terminals, meter)?, graph, meter)?;
        return Ok(Outcome::Exhausted);
    }
    let root = solver.random.below(graph.terminals.len());
    let (paths, local_search) = (Paths::new(graph, meter)?, LocalSearch::new(graph, meter)?);
    let Break(outcome) =
        Round { solver, graph, root, paths, local_search, failed: None }.run(meter)?;
    Ok(outcome)
}

struct Round<'a, 's, 'r> {
    solver: &'a mut Solver<'s, 'r>,
    graph: &'a Graph,
    /// A position in [`Graph::terminals`].
    root: usize,
    paths: Paths<'a>,
    local_search: LocalSearch<'a>,
    /// The steps and the gap of the last exact search, which ran out of those steps.
    failed: Option<(u64, u64)>,
}

impl Round<'_, '_, '_> {
    fn run(&mut self, meter: &mut Meter) -> Step<Infallible> {
        let graph = self.graph;
        let typical = proceed!(meter.scoped(|meter| self.ascend_from_roots(meter)));
        let mut relaxation = Relaxation::new(graph, typical, meter)?;
        let mut dual = meter.scoped(|meter| Dual::new(graph, self.root, meter))?;
        dual.ascend(graph, MAX_COST, &mut self.paths, meter, |turn, meter| {
            relaxation.adopt(turn, meter)
        })?;
        drop(dual);
        relaxation.optimize(meter)?;

        let mut separator = Separator::new(graph, self.root, meter)?;
        let (mut rounds, mut spent) = (0, 0);
        loop {
            // Each batch is a third of all before it, so the work between batches stays a small
            // part.
            let began = meter.steps();
            while rounds < 2 || meter.steps() - began <= spent / 3 {
                separator.separate(&mut relaxation, &mut self.solver.random, meter)?;
                relaxation.optimize(meter)?;
                rounds += 1;
            }
            let batch = meter.steps() - began;
            spent += batch;
            proceed!(meter.scoped(|meter| self.use_relaxation(&relaxation, batch, meter)));
        }
    }

    /// The most that a better tree may cost in this graph.
    fn limit(&self) -> Option<u64> {
        let incumbent = &self.solver.incumbent;
        incumbent.target().checked_sub(self.graph.fixed.cost).filter(|_| !incumbent.is_proven())
    }

    /// An ascent and a tree from each of a few roots, which settles many small graphs. The root
    /// with the best bound stays. Gives the cost of a typical arc.
    fn ascend_from_roots(&mut self, meter: &mut Meter) -> Step<u64> {
        let (graph, began) = (self.graph, meter.steps());
        let (count, fits) = (graph.terminals.len(), subsets::fits(graph));
        let roots = if fits && !graph.is_large() { count.min(ROOTS) } else { 1 };
        let mut alive = meter.filled(graph.arc_count(), true)?;
        let (first, mut best, mut typical) = (self.root, (0, self.root), 0);
        for root in (0..roots).map(|turn| (first + turn * count / roots) % count) {
            self.root = root;
            proceed!(meter.scoped(|meter| {
                let mut dual = Dual::new(graph, root, meter)?;
                if fits && roots == 1 {
                    dual.itemize(graph, meter)?;
                }
                proceed!(self.ascend(&mut dual, meter));
                best = best.max((dual.bound, root));
                if graph.is_large() {
                    let nodes = graph.nodes.len() / NODES_PER_PROMISING;
                    self.local_search.allowed =
                        Some(eliminate::promising(graph, &dual, nodes, &mut self.paths, meter)?);
                }
                let tight = |arc: Arc| dual.slack[arc.twin as usize] == 0;
                let tree =
                    self.build_tree(|arc| tight(arc).then(|| graph.cost_along(arc)), meter)?;
                self.local_search.allowed = None;
                typical = tree.typical_cost(graph, meter)?;
                proceed!(self.eliminate_edges(&dual, &mut alive, WORTH_A_NEW_GRAPH, meter));
                self.search_subsets(&dual, (meter.steps() - began) / 2, meter)
            }));
        }
        self.root = best.1;
        if roots > 1 {
            let mut dual = Dual::new(graph, self.root, meter)?;
            dual.itemize(graph, meter)?;
            proceed!(self.ascend(&mut dual, meter));
            proceed!(self.search_subsets(&dual, (meter.steps() - began) / 2, meter));
        }
        Ok(Continue(typical))
    }

    /// Draws a bound, trees and perhaps a proof from the relaxation, after `batch` steps on it.
    fn use_relaxation(&mut self, relaxation: &Relaxation, batch: u64, meter: &mut Meter) -> Step {
        let graph = self.graph;
        let mut dual = relaxation.certify(graph, self.root, &mut self.paths, meter)?;
        proceed!(self.ascend(&mut dual, meter));

        // The greater its share in the relaxation, the cheaper an arc counts. Later trees get
        // noise.
        let (began, mut noise) = (meter.steps(), 0);
        while meter.steps() - began <= batch / 8 && self.gap(&dual).is_continue() {
            let salt = self.solver.random.next();
            let cost = |arc: Arc| {
                let share = relaxation.raw_shares()[arc.twin as usize].clamp(0, ONE - ONE / 64);
                let factor = (ONE - share) as u64 + (scramble(salt ^ u64::from(arc.other)) & noise);
                Some((graph.cost_along(arc) / ONE as u64 + 1) * factor)
            };
            self.build_tree(cost, meter)?;
            noise = ONE as u64 / 4 - 1;
        }
        proceed!(self.search_subsets(&dual, batch, meter));
        self.eliminate_edges(
            &dual,
            &mut meter.filled(graph.arc_count(), true)?,
            WORTH_A_NEW_RELAXATION,
            meter,
        )
    }

    fn ascend(&mut self, dual: &mut Dual, meter: &mut Meter) -> Step {
        let Some(limit) = self.limit() else { return Ok(Break(Outcome::Exhausted)) };
        let (graph, paths) = (self.graph, &mut self.paths);
        let ascended = meter.scoped(|meter| dual.ascend(graph, limit, paths, meter, |_, _| Ok(())));
        // The multipliers of an ascent that was stopped are a bound too.
        self.solver.incumbent.raise(graph.fixed.cost.saturating_add(dual.bound));
        ascended.map(|()| self.gap(dual).map_continue(drop))
    }

    /// How much more than its bound a better tree may cost.
    fn gap(&self, dual: &Dual) -> ControlFlow<Outcome, u64> {
        let gap = self.limit().and_then(|limit| limit.checked_sub(dual.bound));
        gap.map_or(Break(Outcome::Exhausted), Continue)
    }

    /// Grows a tree by `cost` and improves it. It is empty if `cost` leaves a terminal out of
    /// reach.
    fn build_tree(
        &mut self,
        cost: impl Fn(Arc) -> Option<u64>,
        meter: &mut Meter,
    ) -> Result<Tree, Stop> {
        let root = self.graph.terminals[self.root];
        let Some(grown) = shortest_path_tree(self.graph, root, cost, meter)? else {
            return Ok(Tree::default());
        };
        self.solver.offer(&grown, self.graph, meter)?;
        let stopped = self.local_search.improve(&grown, meter).err();
        // What was gained before a limit struck is worth the few steps that it takes to keep.
        let meter = match stopped {
            None => meter,
            Some(Stop::Memory) => return Err(Stop::Memory),
            Some(_) => &mut Meter::new(&Limits::new()),
        };
        let improved = self.local_search.take(meter)?;
        self.solver.offer(&improved, self.graph, meter)?;
        stopped.map_or(Ok(improved), Err)
    }

    /// Removes the edges that cannot be in a better tree, and makes a new graph if at most
    /// `percent` of them are still `alive`.
    fn eliminate_edges(
        &mut self,
        dual: &Dual,
        alive: &mut [bool],
        percent: u64,
        meter: &mut Meter,
    ) -> Step {
        let gap = proceed!(Ok::<_, Stop>(self.gap(dual)));
        meter.scoped(|meter| {
            let mut kept = eliminate::affordable(self.graph, dual, gap, &mut self.paths, meter)?;
            kept.iter_mut().zip(&*alive).for_each(|(kept, &alive)| *kept &= alive);
            alive.copy_from_slice(&kept);
            if kept.iter().filter(|&&kept| kept).count() as u64 * 100 > kept.len() as u64 * percent
            {
                return Ok(Continue(()));
            }
            let smaller = reduce::reduce(self.graph, kept, &mut self.solver.history, meter)?;
            Ok(smaller.map_or(Continue(()), |graph| Break(Outcome::Reduced(graph))))
        })
    }

    /// Tries the exact search, if the dual is itemized. With few terminals it is far more likely
    /// to end than the bound is to close, so it then gets many times the steps that were `spent`.
    fn search_subsets(&mut self, dual: &Dual, spent: u64, meter: &mut Meter) -> Step {
        let gap = proceed!(Ok::<_, Stop>(self.gap(dual)));
        let Some(multipliers) = &dual.multipliers else { return Ok(Continue(())) };
        let (graph, paths) = (self.graph, &mut self.paths);
        let steps =
            spent.saturating_mul(EVEN_TERMINALS.pow(3)) / (graph.terminals.len() as u64).pow(3);
        if self.failed.is_some_and(|(had, needed)| steps / 3 < had && gap > needed / 2) {
            return Ok(Continue(()));
        }
        self.failed = Some((steps, gap));
        match meter
            .hard(steps, |meter| subsets::cheapest(graph, dual, multipliers, gap, paths, meter))
        {
            Ok(Some(tree)) => self.solver.offer(&tree, graph, meter)?,
            Ok(None) => {}
            Err(Stop::Work | Stop::Memory) => return Ok(Continue(())),
            Err(stop) => return Err(stop),
        }
        Ok(Break(Outcome::Exhausted))
    }
}
