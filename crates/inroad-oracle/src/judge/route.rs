//! Judges routes and trade-offs.

use inroad::{Measure, Plan, Route, Status, Tradeoffs, check};

use super::{Claim, Verdict, ensure};
use crate::brute::{Explorer, Front, Grid, Squares, members, same};
use crate::case::Case;

/// The best plans to the goal, and if there is none, those to every square.
#[derive(Debug)]
pub struct Plans<'a> {
    grid: &'a Grid<'a>,
    goals: Squares,
    pub(super) to_goal: Front,
    to_each: Vec<Front>,
}

impl<'a> Plans<'a> {
    /// `None` for bad input.
    pub fn new(grid: &'a Grid<'a>) -> Option<Self> {
        let query = &grid.case.query;
        let (starts, goals) = (grid.place(&query.start)?, grid.place(&query.goal)?);
        let mut explorer = Explorer::new(grid).filter(|explorer| explorer.can_start(starts))?;
        let ends = grid.select(|at| grid.distance(at.cell, goals) <= query.within + 1e-9);
        let to_each = explorer.explore(starts, ends);
        let to_goal = members(ends).map(|end| &to_each[end]).collect();
        Some(Self { grid, goals, to_goal, to_each })
    }

    pub fn exist(&self) -> bool {
        !self.to_goal.is_empty()
    }

    pub fn judge_route(&self, route: &Route) -> Verdict {
        let Case { world, query, .. } = self.grid.case;
        if let Some(plan) = &route.plan {
            check::plan(world, query, plan).map_err(|rejection| format!("check: {rejection}"))?;
        }
        self.judge_measures(route, &self.to_goal)?;
        let wanted = query.nearest && route.status == Status::Unreachable;
        ensure!(route.nearest.is_some() == wanted, "`nearest` should be given: {wanted}");
        let nearest = route.nearest.as_deref();
        nearest
            .map_or(Ok(()), |route| self.judge_nearest(route))
            .map_err(|words| format!("nearest: {words}"))
    }

    fn judge_nearest(&self, route: &Route) -> Verdict {
        let (grid, Case { world, query, .. }) = (self.grid, self.grid.case);
        let distance = |index: usize| grid.distance(grid.squares[index].cell, self.goals);
        let reached = grid.indices().filter(|&index| !self.to_each[index].is_empty());
        let least = reached.map(distance).fold(f64::INFINITY, f64::min);
        let ends = grid.indices().filter(|&index| same(distance(index), least));
        let front: Front = ends.map(|end| &self.to_each[end]).collect();
        let mut arrives = route.status != Status::Feasible;
        if let Some(plan) = &route.plan {
            check::partial_plan(world, query, plan)
                .map_err(|rejection| format!("check: {rejection}"))?;
            let short = grid.distance(plan.end(), self.goals);
            ensure!(same(short, least) || !arrives, "it ends {short} from the goal, not {least}");
            arrives = same(short, least);
        }
        // A plan that stops short may well cost less than the best one.
        if arrives { self.judge_measures(route, &front) } else { Ok(()) }
    }

    fn judge_measures(&self, route: &Route, front: &Front) -> Verdict {
        let (objective, cost_only) = (self.grid.case.objective(), self.grid.case.query.cost_only);
        let Route { status, cost, bound, stopped, .. } = *route;
        Claim { status, cost, bound, stopped }.judge(front.least(objective.first()))?;
        if let Some(second) = route.second_bound {
            let least = match objective.first() {
                Measure::Effort => front.pairs()[0].1,
                _ => front.effort_within(self.sure_tie()).unwrap_or(0) as f64,
            };
            let is_true = second.as_f64() < least || same(second.as_f64(), least);
            ensure!(is_true, "the second measure may be {least}, not {second}");
        }
        let wanted = cost.is_some() && !cost_only;
        ensure!(route.plan.is_some() == wanted, "a plan should be given: {wanted}");
        if let Some(plan) = &route.plan {
            self.judge_line(plan)?;
            ensure!(Some(plan.cost(objective.first())) == cost, "the cost is not the plan's");
            let settled = status == Status::Optimal && objective.second().is_some();
            let breaks_ties = match objective.first() {
                Measure::Effort => covers(plan, front.pairs()[0]),
                _ => Some(plan.effort()) <= front.effort_within(self.sure_tie()),
            };
            ensure!(!settled || breaks_ties, "the efforts and times are {:?}", front.pairs());
        }
        Ok(())
    }

    /// The checker has verified the line, if there is one.
    fn judge_line(&self, plan: &Plan) -> Verdict {
        let wanted = self.grid.case.query.smooth;
        ensure!(plan.line().is_some() == wanted, "a line should be given: {wanted}");
        ensure!(plan.line_time().is_none_or(|time| time <= plan.time()), "its line is slower");
        Ok(())
    }

    pub fn judge_tradeoffs(&self, tradeoffs: &Tradeoffs) -> Verdict {
        let Case { world, query, .. } = self.grid.case;
        let Tradeoffs { status, ref plans, bound, stopped, .. } = *tradeoffs;
        for plan in plans {
            self.judge_line(plan)?;
            check::plan(world, query, plan).map_err(|rejection| format!("check: {rejection}"))?;
        }
        let cost = plans.first().map(|plan| plan.effort().into());
        Claim { status, cost, bound, stopped }.judge(self.to_goal.least(Measure::Effort))?;
        ensure!(plans.is_sorted_by(|a, b| a.effort() < b.effort()), "the efforts do not rise");
        let pairs = self.to_goal.pairs();
        let gains = |a: &Plan, b: &Plan| a.time().as_f64() - b.time().as_f64() > self.sure_tie();
        let complete = plans.is_sorted_by(gains)
            && pairs.iter().all(|&pair| plans.iter().any(|plan| covers(plan, pair)));
        ensure!(complete || status != Status::Optimal, "the efforts and times are {pairs:?}");
        Ok(())
    }

    /// Times that differ by no more than this must count as equal. A greater difference may be lost
    /// in the tolerance of two whole plans, but is none between their first steps, so either is right.
    fn sure_tie(&self) -> f64 {
        self.grid.least_time() * 1e-9 / 2.0
    }
}

/// Whether a plan is as good as one with this effort and time.
fn covers(plan: &Plan, (effort, time): (u64, f64)) -> bool {
    let own = plan.time().as_f64();
    plan.effort() <= effort && (own < time || same(own, time))
}
