//! All that is tried on one graph, until the record is proven or the graph can be made smaller.

use std::ops::ControlFlow::{self, Break, Continue};

use super::dice::scramble;
use super::dual::Dual;
use super::graph::{Arc, Graph, NodeId};
use super::grow::grow;
use super::improve::Improver;
use super::paths::Paths;
use super::relaxation::{ONE, Relaxation};
use super::separate::Separator;
use super::tree::Tree;
use super::{Solver, eliminate, reduce, subsets};
use crate::Stop;
use crate::search::Meter;

/// How the work on a graph ends.
pub(super) enum Outcome {
    /// It holds no tree that beats the record.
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

pub(super) fn attack(
    solver: &mut Solver,
    graph: &Graph,
    meter: &mut Meter,
) -> Result<Outcome, Stop> {
    meter.charge(graph.bytes())?;
    if graph.terminals.len() == 1 {
        solver.offer(&Tree::spanning(graph, &graph.terminals, meter)?, graph, meter)?;
        return Ok(Outcome::Exhausted);
    }
    let root = solver.dice.below(graph.terminals.len());
    let (paths, improver) = (Paths::new(graph, meter)?, Improver::new(graph, meter)?);
    let Break(outcome) = Attack { solver, graph, root, paths, improver }.run(meter)?;
    Ok(outcome)
}

struct Attack<'a, 's, 'r> {
    solver: &'a mut Solver<'s, 'r>,
    graph: &'a Graph,
    /// A position in [`Graph::terminals`].
    root: usize,
    paths: Paths,
    improver: Improver<'a>,
}

impl Attack<'_, '_, '_> {
    fn run(&mut self, meter: &mut Meter) -> Step<std::convert::Infallible> {
        let typical = proceed!(meter.scoped(|meter| self.open(meter)));
        let mut relaxation = Relaxation::new(self.graph, typical, meter)?;
        let mut separator = Separator::new(self.graph, meter)?;
        let mut dual = Dual::new(self.graph, self.root, meter)?;
        dual.ascend(self.graph, u64::MAX >> 2, &mut self.paths, meter, |turn, meter| {
            relaxation.adopt(turn, meter)
        })?;
        drop(dual);

        let mut order = meter.with_capacity(self.graph.terminals.len())?;
        order.extend((0..self.graph.terminals.len() as u32).filter(|&t| t as usize != self.root));
        let (mut rounds, mut spent) = (0, 0);
        loop {
            let began = meter.steps();
            // Each batch is a share of all before it, so the checks between them stay cheap.
            while meter.steps() - began <= spent / 3 || rounds < 3 {
                self.solver.dice.shuffle(&mut order);
                if rounds > 0 {
                    separator.separate(&mut relaxation, self.root, &order, meter)?;
                }
                relaxation.settle(meter)?;
                rounds += 1;
            }
            let batch = meter.steps() - began;
            spent += batch;
            proceed!(meter.scoped(|meter| self.harvest(&relaxation, batch, meter)));
        }
    }

    /// The most that a better tree may cost in this graph.
    fn limit(&self) -> Option<u64> {
        let record = &self.solver.record;
        record.target().checked_sub(self.graph.paid.cost).filter(|_| !record.is_proven())
    }

    /// One ascent and one tree, which settle many small graphs. Gives the cost of a typical arc.
    fn open(&mut self, meter: &mut Meter) -> Step<u64> {
        let (graph, began) = (self.graph, meter.steps());
        let mut dual = Dual::new(graph, self.root, meter)?;
        proceed!(self.ascend(&mut dual, meter));
        let tight = |arc: Arc| (dual.slack[arc.twin as usize] == 0).then(|| graph.cost_along(arc));
        let tree = self.plant(graph.terminals[self.root], tight, meter)?;
        proceed!(self.shrink(&dual, 75 as usize, meter));
        let typical = tree.typical_cost(graph, meter)?;
        if subsets::fits(graph) {
            let budget = if graph.terminals.len() <= 4 {
                u64::MAX
            } else {
                (meter.steps() - began) * 100 / 100
            };
            let mut dual = Dual::new(graph, self.root, meter)?;
            dual.itemize(graph, meter)?;
            proceed!(self.ascend(&mut dual, meter));
            proceed!(self.enumerate(&dual, budget, meter));
        }
        Ok(Continue(typical))
    }

    /// Draws a bound, trees and perhaps a proof from the relaxation, after `batch` steps on it.
    fn harvest(&mut self, relaxation: &Relaxation, batch: u64, meter: &mut Meter) -> Step {
        let graph = self.graph;
        let mut dual = relaxation.certify(graph, self.root, &mut self.paths, meter)?;
        proceed!(self.ascend(&mut dual, meter));

        let began = meter.steps();
        let mut root = graph.terminals[self.root];
        let mut noise = 0;
        while meter.steps() - began <= batch * 10 / 100 && self.limit().is_some() {
            let salt = self.solver.dice.roll();
            // An arc is the cheaper the more of it the relaxation has bought.
            let cost = |arc: Arc| {
                let share = relaxation.pressures()[arc.twin as usize].clamp(0, ONE - ONE / 64);
                let blur = scramble(salt ^ u64::from(arc.other)) & noise;
                Some((graph.cost_along(arc) / ONE as u64 + 1) * ((ONE - share) as u64 + blur))
            };
            self.plant(root, cost, meter)?;
            root = graph.terminals[self.root];
            noise = ONE as u64 / 4 - 1;
        }
        proceed!(self.enumerate(&dual, batch * 15 / 100, meter));
        self.shrink(&dual, 35 as usize, meter)
    }

    fn ascend(&mut self, dual: &mut Dual, meter: &mut Meter) -> Step {
        let Some(limit) = self.limit() else { return Ok(Break(Outcome::Exhausted)) };
        meter.scoped(|meter| {
            dual.ascend(self.graph, limit, &mut self.paths, meter, |_, _| Ok(()))
        })?;
        self.solver.record.raise(self.graph.paid.cost.saturating_add(dual.bound));
        Ok(self.room(dual).map_continue(drop))
    }

    /// How much more than its bound a better tree may cost.
    fn room(&self, dual: &Dual) -> ControlFlow<Outcome, u64> {
        let room = self.limit().and_then(|limit| limit.checked_sub(dual.bound));
        room.map_or(Break(Outcome::Exhausted), Continue)
    }

    /// Grows a tree by `cost`, which must let it reach every terminal, and improves it.
    fn plant(
        &mut self,
        root: NodeId,
        cost: impl Fn(Arc) -> Option<u64>,
        meter: &mut Meter,
    ) -> Result<Tree, Stop> {
        let Some(grown) = grow(self.graph, root, cost, meter)? else { return Ok(Tree::default()) };
        self.solver.offer(&grown, self.graph, meter)?;
        let improved = self.improver.improve(&grown, meter)?;
        self.solver.offer(&improved, self.graph, meter)?;
        Ok(improved)
    }

    /// Makes a new graph if at most `percent` of the edges can be in a better tree.
    fn shrink(&mut self, dual: &Dual, percent: usize, meter: &mut Meter) -> Step {
        let room = proceed!(Ok::<_, Stop>(self.room(dual)));
        meter.scoped(|meter| {
            let alive = eliminate::affordable(self.graph, dual, room, &mut self.paths, meter)?;
            if alive.iter().filter(|&&alive| alive).count() > alive.len() / 100 * percent {
                return Ok(Continue(()));
            }
            let smaller = reduce::reduce(self.graph, alive, &mut self.solver.trails, meter)?;
            Ok(smaller.map_or(Continue(()), |graph| Break(Outcome::Reduced(graph))))
        })
    }

    /// Tries the exact search for some steps, if the dual is itemized.
    fn enumerate(&mut self, dual: &Dual, steps: u64, meter: &mut Meter) -> Step {
        let room = proceed!(Ok::<_, Stop>(self.room(dual)));
        let Some(tolls) = &dual.tolls else { return Ok(Continue(())) };
        let search = |meter: &mut Meter| {
            subsets::cheapest(self.graph, dual, tolls, room, &mut self.paths, meter)
        };
        match meter.hard(steps, search) {
            Ok(Some(tree)) => self.solver.offer(&tree, self.graph, meter)?,
            Ok(None) => {}
            Err(Stop::Work | Stop::Memory) => return Ok(Continue(())),
            Err(stop) => return Err(stop),
        }
        Ok(Break(Outcome::Exhausted))
    }
}
