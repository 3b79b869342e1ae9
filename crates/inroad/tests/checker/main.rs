//! Plans and networks that `check` must reject, one for each rule, beside the nearest valid ones.

mod lines;
mod links;
mod modes;
mod networks;
mod places;
mod plans;
mod puzzles;
mod seals;
mod tools;
mod units;

use inroad::check::{self, Fault, FaultKind, Rejection, Replay};
use inroad::{Action, Cost, Plan, Query, RulesBuilder, Use, World};

type Outcome = Result<Replay, Rejection>;
type Xy = (i32, i32);

fn world(map: &str, rules: RulesBuilder) -> World {
    World::from_text(&map.replace('/', "\n"), rules.build().unwrap()).unwrap()
}

fn go(x: i32, y: i32) -> Action {
    Action::Move((x, y).into())
}

/// Moves along the top row.
fn along(columns: impl IntoIterator<Item = i32>) -> Vec<Action> {
    columns.into_iter().map(|x| go(x, 0)).collect()
}

fn wield(tool: usize, at: Xy, aim: Xy) -> Action {
    Action::Use(Use::new(tool, at.into(), aim.into()))
}

/// A plan from the top left.
fn plan(actions: &[Action], effort: u64, time: impl Into<Cost>) -> Plan {
    Plan::new((0, 0).into(), actions.iter().copied(), effort, time.into())
}

/// Checks a plan from the top left that may end anywhere.
fn walk(
    world: &World,
    query: Query,
    actions: &[Action],
    effort: u64,
    time: impl Into<Cost>,
) -> Outcome {
    check::partial_plan(world, &query.start((0, 0)).goal((0, 0)), &plan(actions, effort, time))
}

#[track_caller]
fn fault(outcome: Outcome) -> Fault {
    match outcome {
        Err(Rejection::Fault(fault)) => fault,
        other => panic!("expected a fault, not {other:?}"),
    }
}

#[track_caller]
fn assert_fault(outcome: Outcome, kind: FaultKind, index: Option<usize>, cell: Option<Xy>) {
    let fault = fault(outcome);
    assert_eq!(
        (fault.kind(), fault.index(), fault.cell()),
        (kind, index, cell.map(Into::into)),
        "{fault}"
    );
}

#[track_caller]
fn bad_input(outcome: Outcome) -> String {
    match outcome {
        Err(rejection @ Rejection::BadInput(_)) => rejection.to_string(),
        other => panic!("expected bad input, not {other:?}"),
    }
}
