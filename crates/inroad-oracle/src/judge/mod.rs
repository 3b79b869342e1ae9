//! Holds the planner's answers against the truth.

mod classes;
mod field;
mod matrix;
mod network;
mod route;
mod seal;
mod softlock;
mod why_not;

use inroad::{
    Answer, Cost, Error, ErrorKind, Measure, Moves, Question, Route, Status, StepTime, Stop,
    Terrain, Tool,
};

pub use classes::needs_no_work;
pub use why_not::judge_why_not;

use crate::brute::{Grid, same};
use crate::case::Case;

/// What is wrong with an answer, in words.
pub type Verdict = Result<(), String>;

/// Returns these words unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($words:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($words)+));
        }
    };
}

pub(crate) use ensure;

/// Whether all that an answer says is proven.
pub fn is_decided(answer: &Answer) -> bool {
    match answer {
        Answer::Route(Route { nearest: Some(nearest), .. }) => is_proof(nearest.status),
        _ => is_proof(answer.status()),
    }
}

fn is_proof(status: Status) -> bool {
    !matches!(status, Status::Feasible | Status::Unknown)
}

/// What the brute force knows of a case.
#[derive(Debug)]
pub enum Truth<'a> {
    /// A place has no cell, no start is usable, or a cell to join is not plain.
    BadInput,
    Refused,
    Plans(route::Plans<'a>),
    Field(field::Values<'a>),
    Matrix(matrix::Rows),
    Networks(network::Best<'a>),
    Softlocks(softlock::Risks<'a>),
    Seals(seal::Cheapest<'a>),
}

impl<'a> Truth<'a> {
    pub fn new(grid: &'a Grid<'a>) -> Self {
        if !grid.is_valid {
            return Self::BadInput;
        } else if is_refused(grid) {
            return Self::Refused;
        }
        let truth = match grid.case.question {
            Question::Field => field::Values::new(grid).map(Self::Field),
            Question::Matrix => matrix::Rows::new(grid).map(Self::Matrix),
            Question::Connect => network::Best::new(grid).map(Self::Networks),
            Question::Softlock => softlock::Risks::new(grid).map(Self::Softlocks),
            Question::Seal => seal::Cheapest::new(grid).map(Self::Seals),
            _ => route::Plans::new(grid).map(Self::Plans),
        };
        truth.unwrap_or(Self::BadInput)
    }

    /// Whether all that an answer says is true. It need not be decided.
    pub fn judge(&mut self, case: &Case, answer: &Result<Answer, Error>) -> Verdict {
        match (self, answer) {
            (Self::BadInput | Self::Refused, Err(_)) => Ok(()),
            (Self::BadInput, Ok(_)) => Err("bad input is answered".into()),
            (Self::Refused, Ok(_)) => Err("it should be refused".into()),
            (_, Err(error)) if error.kind() == ErrorKind::Refused && may_be_refused(case) => Ok(()),
            (_, Err(error)) => Err(format!("it has an answer, but fails with: {error}")),
            (Self::Plans(plans), Ok(Answer::Route(route))) => plans.judge_route(route),
            (Self::Plans(plans), Ok(Answer::Tradeoffs(front))) => plans.judge_tradeoffs(front),
            (Self::Field(values), Ok(Answer::Field(field))) => values.judge(field),
            (Self::Matrix(rows), Ok(Answer::Matrix(matrix))) => rows.judge(matrix),
            (Self::Networks(best), Ok(Answer::Connection(connection))) => best.judge(connection),
            (Self::Softlocks(risks), Ok(Answer::Softlock(softlock))) => risks.judge(softlock),
            (Self::Seals(cheapest), Ok(Answer::Seal(seal))) => cheapest.judge(seal),
            _ => unreachable!("each question has one kind of answer"),
        }
    }
}

fn is_refused(grid: &Grid) -> bool {
    let case = grid.case;
    if grid.has_ring() && !case.world.floors().is_empty() || ground_is_refused(grid) {
        return true;
    }
    let (width, height) = case.world.rules().cell_size();
    if grid.has_hexagons()
        && (width != height
            || case.tools().any(Tool::is_wide)
            || case.walkable().any(|terrain| terrain.is_one_way()))
    {
        return true;
    }
    let has_lines =
        case.query.smooth && matches!(case.question, Question::Route | Question::Tradeoffs);
    let is_puzzle = grid.has_blocks() || case.has_ice() || case.has_switches() || case.has_gates();
    if (has_lines || grid.has_body()) && is_puzzle {
        return true;
    }
    if has_lines && (grid.has_hexagons() || grid.has_body() || case.world.rules().turn_time() > 0.0)
    {
        return true;
    }
    if grid.has_body() && body_is_refused(grid) {
        return true;
    }
    let is_fixed =
        matches!(case.question, Question::Connect | Question::Seal) || case.is_corridor();
    if is_fixed && case.has_ice()
        || (is_fixed || case.is_field_to_goal()) && (grid.has_blocks() || case.has_switches())
    {
        return true;
    }
    let has_flow = case.is_field_to_goal() && case.query.flow;
    let refuses_turns = has_flow || case.is_corridor() || case.question == Question::Connect;
    if refuses_turns && case.world.rules().turn_time() > 0.0 {
        return true;
    }
    if case.question == Question::Seal {
        return seal::is_refused(grid);
    }
    if case.question != Question::Connect {
        if case.is_corridor() && case.objective().first() == Measure::Effort {
            return true;
        }
        let are_told = case.query.no_pickup || !case.query.holding.is_empty();
        let is_backward = case.is_field_to_goal() || case.is_corridor();
        return is_backward
            && !case.query.leave_blocked
            && (case.has_schedules() || grid.has_keys() && !are_told);
    }
    if grid.links().next().is_some() || case.walkable().any(|terrain| terrain.is_one_way()) {
        return true;
    }
    let by_time = case.objective().first() == Measure::Time;
    let undefined =
        |tool: &Tool| tool.limit.is_some() || tool.spends.is_some() || by_time && tool.is_wide();
    let rules = case.world.rules();
    if rules.step_time() == StepTime::Mean {
        return !by_time || case.has_keys() || case.tools().next().is_some();
    }
    rules.moves() == Moves::Octile
        || rules.cell_size() != (1.0, 1.0)
        || case.has_keys()
        || case.tools().any(undefined)
}

fn ground_is_refused(grid: &Grid) -> bool {
    let case @ Case { world, question, query } = grid.case;
    let (rules, is_on_globe) = (world.rules(), world.globe().is_some());
    let (has_knights, has_slopes) = (rules.moves() == Moves::Sixteen, rules.has_slopes());
    let has_lines = query.smooth && matches!(question, Question::Route | Question::Tradeoffs);
    let is_connect = *question == Question::Connect;
    let is_fixed = is_connect || *question == Question::Seal;
    (has_knights || has_slopes || is_on_globe) && (grid.has_body() || case.has_schedules())
        || has_knights && (is_connect || rules.turn_time() > 0.0)
        || has_knights && (case.has_ice() || grid.has_blocks())
        || (has_slopes || is_on_globe) && (has_lines || grid.has_ring())
        || (has_slopes || case.has_joined_edges()) && is_fixed
        || is_on_globe && matches!(rules.moves(), Moves::Eight | Moves::Hex)
        || is_on_globe && is_connect && rules.step_time() != StepTime::Mean
        || case.has_joined_edges() && (grid.has_blocks() || case.tools().any(Tool::is_wide))
}

fn body_is_refused(grid: &Grid) -> bool {
    let case = grid.case;
    let is_odd =
        |terrain: &Terrain| terrain.fragile || terrain.is_one_way() || terrain.schedule.is_some();
    matches!(case.question, Question::Connect | Question::Seal)
        || grid.has_hexagons()
        || grid.has_ring()
        || grid.links().next().is_some()
        || case.walkable().any(is_odd)
        || case.world.rules().step_time() == StepTime::Mean
        || case.query.leave_blocked
            && !matches!(case.question, Question::Matrix | Question::Softlock)
}

/// What is refused unless the rest of the query makes it of no account. An answer is still judged.
fn may_be_refused(case: &Case) -> bool {
    let spends = case.tools().any(|tool| tool.spends.is_some());
    let finds_items = !case.query.no_pickup && Grid::new(case).has_keys();
    let has_state = spends || finds_items || case.has_schedules();
    case.is_field_to_goal() && has_state
        || case.is_corridor() && (has_state || case.tools().next().is_some())
}

/// The parts that the answers to `route` and `connect` have in common.
struct Claim {
    status: Status,
    cost: Option<Cost>,
    bound: Option<Cost>,
    stopped: Option<Stop>,
}

impl Claim {
    /// Holds it against the least first measure that there is.
    fn judge(&self, least: Option<f64>) -> Verdict {
        let Self { status, cost, bound, stopped } = *self;
        let found = matches!(status, Status::Optimal | Status::Feasible);
        ensure!(cost.is_some() == found, "{status} with the cost {cost:?}");
        ensure!(
            bound.is_some() == (status == Status::Feasible),
            "{status} with the bound {bound:?}"
        );
        ensure!(is_proof(status) || stopped.is_some(), "{status}, though no limit stopped it");
        let Some(least) = least else {
            ensure!(!found, "{status}, but there is no answer");
            return Ok(());
        };
        ensure!(status != Status::Unreachable, "unreachable, but an answer measures {least}");
        if let Some(cost) = cost.map(Cost::as_f64) {
            let possible = same(cost, least) || status == Status::Feasible && cost > least;
            ensure!(possible, "{status} at {cost}, but the best is {least}");
        }
        if let Some(bound) = bound.map(Cost::as_f64) {
            ensure!(
                bound < least || same(bound, least),
                "the bound is {bound}, but the best is {least}"
            );
        }
        Ok(())
    }
}
