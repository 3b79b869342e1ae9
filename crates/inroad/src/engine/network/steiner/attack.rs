//! All that is tried on one graph, until the record is proven or the graph can be made smaller.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

use super::dice::scramble;
use super::dual::Dual;
use super::graph::{Arc, Graph};
use super::grow::grow;
use super::improve::Improver;
use super::paths::Paths;
use super::relaxation::{ONE, Relaxation};
use super::separate::Separator;
use super::tree::Tree;
use super::{Solver, eliminate, reduce, subsets};
use crate::model::Stop;
use crate::runtime::{Limits, Meter};

/// The percentage of edges left at which to start afresh, before the relaxation has had any work.
const WORTH_A_NEW_GRAPH: u64 = 75;
/// The same, once that work would be lost.
const WORTH_A_NEW_RELAXATION: u64 = 35;
/// How many roots to try, where the exact search may follow.
const ROOTS: usize = 5;
/// With this many terminals, the exact search gets as many steps as the bound.
const EVEN_TERMINALS: u64 = 48;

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
    let Break(outcome) =
        Attack { solver, graph, root, paths, improver, failed: None }.run(meter)?;
    Ok(outcome)
}

struct Attack<'a, 's, 'r> {
    solver: &'a mut Solver<'s, 'r>,
    graph: &'a Graph,
    /// A position in [`Graph::terminals`].
    root: usize,
    paths: Paths,
    improver: Improver<'a>,
    /// The steps and the room of the last exact search, which ran out of those steps.
    failed: Option<(u64, u64)>,
}

impl Attack<'_, '_, '_> {
    fn run(&mut self, meter: &mut Meter) -> Step<Infallible> {
        let graph = self.graph;
        let typical = proceed!(meter.scoped(|meter| self.open(meter)));
        let mut relaxation = Relaxation::new(graph, typical, meter)?;
        let mut dual = meter.scoped(|meter| Dual::new(graph, self.root, meter))?;
        dual.ascend(graph, super::HEAVY, &mut self.paths, meter, |turn, meter| {
            relaxation.adopt(turn, meter)
        })?;
        drop(dual);
        relaxation.settle(meter)?;

        let mut separator = Separator::new(graph, self.root, meter)?;
        let (mut rounds, mut spent) = (0, 0);
        loop {
            // Each batch is a share of all before it, so the harvests between them stay cheap.
            let began = meter.steps();
            while rounds < 2 || meter.steps() - began <= spent / 3 {
                separator.separate(&mut relaxation, &mut self.solver.dice, meter)?;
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

    /// An ascent and a tree from each of a few roots, which settles many small graphs. The root
    /// with the best bound stays. Gives the cost of a typical arc.
    fn open(&mut self, meter: &mut Meter) -> Step<u64> {
        let (graph, began) = (self.graph, meter.steps());
        let (count, fits) = (graph.terminals.len(), subsets::fits(graph));
        let roots = if fits { count.min(ROOTS) } else { 1 };
        let mut alive = meter.filled(graph.arc_count(), true)?;
        let (first, mut best, mut typical) = (self.root, (0, self.root), 0);
        for root in (0..roots).map(|turn| (first + turn * count / roots) % count) {
            self.root = root;
            proceed!(meter.scoped(|meter| {
                let mut dual = Dual::new(graph, root, meter)?;
                proceed!(self.ascend(&mut dual, meter));
                best = best.max((dual.bound, root));
                let tight = |arc: Arc| dual.slack[arc.twin as usize] == 0;
                let tree = self.plant(|arc| tight(arc).then(|| graph.cost_along(arc)), meter)?;
                typical = tree.typical_cost(graph, meter)?;
                self.shrink(&dual, &mut alive, WORTH_A_NEW_GRAPH, meter)
            }));
        }
        self.root = best.1;
        if fits {
            let mut dual = Dual::new(graph, self.root, meter)?;
            dual.itemize(graph, meter)?;
            proceed!(self.ascend(&mut dual, meter));
            proceed!(self.enumerate(&dual, (meter.steps() - began) / 2, meter));
        }
        Ok(Continue(typical))
    }

    /// Draws a bound, trees and perhaps a proof from the relaxation, after `batch` steps on it.
    fn harvest(&mut self, relaxation: &Relaxation, batch: u64, meter: &mut Meter) -> Step {
        let graph = self.graph;
        let mut dual = relaxation.certify(graph, self.root, &mut self.paths, meter)?;
        proceed!(self.ascend(&mut dual, meter));

        // An arc is the cheaper the more of it the relaxation has bought. Later trees get noise.
        let (began, mut noise) = (meter.steps(), 0);
        while meter.steps() - began <= batch / 8 && self.room(&dual).is_continue() {
            let salt = self.solver.dice.roll();
            let cost = |arc: Arc| {
                let share = relaxation.pressures()[arc.twin as usize].clamp(0, ONE - ONE / 64);
                let factor = (ONE - share) as u64 + (scramble(salt ^ u64::from(arc.other)) & noise);
                Some((graph.cost_along(arc) / ONE as u64 + 1) * factor)
            };
            self.plant(cost, meter)?;
            noise = ONE as u64 / 4 - 1;
        }
        proceed!(self.enumerate(&dual, batch, meter));
        self.shrink(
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
        // The tolls of an ascent that was stopped are a bound too.
        self.solver.record.raise(graph.paid.cost.saturating_add(dual.bound));
        ascended.map(|()| self.room(dual).map_continue(drop))
    }

    /// How much more than its bound a better tree may cost.
    fn room(&self, dual: &Dual) -> ControlFlow<Outcome, u64> {
        let room = self.limit().and_then(|limit| limit.checked_sub(dual.bound));
        room.map_or(Break(Outcome::Exhausted), Continue)
    }

    /// Grows a tree by `cost` and improves it. It is empty if `cost` leaves a terminal out of reach.
    fn plant(
        &mut self,
        cost: impl Fn(Arc) -> Option<u64>,
        meter: &mut Meter,
    ) -> Result<Tree, Stop> {
        let root = self.graph.terminals[self.root];
        let Some(grown) = grow(self.graph, root, cost, meter)? else { return Ok(Tree::default()) };
        self.solver.offer(&grown, self.graph, meter)?;
        let stopped = self.improver.improve(&grown, meter).err();
        // What was gained before a limit struck is worth the few steps that it takes to keep.
        let meter = match stopped {
            None => meter,
            Some(Stop::Memory) => return Err(Stop::Memory),
            Some(_) => &mut Meter::new(&Limits::new()),
        };
        let improved = self.improver.take(meter)?;
        self.solver.offer(&improved, self.graph, meter)?;
        stopped.map_or(Ok(improved), Err)
    }

    /// Strikes off the edges that cannot be in a better tree, and makes a new graph if at most
    /// `percent` of them are still `alive`.
    fn shrink(&mut self, dual: &Dual, alive: &mut [bool], percent: u64, meter: &mut Meter) -> Step {
        let room = proceed!(Ok::<_, Stop>(self.room(dual)));
        meter.scoped(|meter| {
            let mut kept = eliminate::affordable(self.graph, dual, room, &mut self.paths, meter)?;
            kept.iter_mut().zip(&*alive).for_each(|(kept, &alive)| *kept &= alive);
            alive.copy_from_slice(&kept);
            if kept.iter().filter(|&&kept| kept).count() as u64 * 100 > kept.len() as u64 * percent
            {
                return Ok(Continue(()));
            }
            let smaller = reduce::reduce(self.graph, kept, &mut self.solver.trails, meter)?;
            Ok(smaller.map_or(Continue(()), |graph| Break(Outcome::Reduced(graph))))
        })
    }

    /// Tries the exact search, if the dual is itemized. With few terminals it is far more likely
    /// to end than the bound is to close, so it then gets many times the steps that were `spent`.
    fn enumerate(&mut self, dual: &Dual, spent: u64, meter: &mut Meter) -> Step {
        let room = proceed!(Ok::<_, Stop>(self.room(dual)));
        let Some(tolls) = &dual.tolls else { return Ok(Continue(())) };
        let (graph, paths) = (self.graph, &mut self.paths);
        let steps =
            spent.saturating_mul(EVEN_TERMINALS.pow(3)) / (graph.terminals.len() as u64).pow(3);
        if self.failed.is_some_and(|(had, needed)| steps / 3 < had && room > needed / 2) {
            return Ok(Continue(()));
        }
        self.failed = Some((steps, room));
        match meter.hard(steps, |meter| subsets::cheapest(graph, dual, tolls, room, paths, meter)) {
            Ok(Some(tree)) => self.solver.offer(&tree, graph, meter)?,
            Ok(None) => {}
            Err(Stop::Work | Stop::Memory) => return Ok(Continue(())),
            Err(stop) => return Err(stop),
        }
        Ok(Break(Outcome::Exhausted))
    }
}
