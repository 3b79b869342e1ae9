//! Puts questions to the planner, and plans to the checker.

use inroad::{Answer, Planner, Query, Question, Route, Status, Stop, WhyNot};
use inroad_io::Scenario;
use inroad_io::answer::{Claim, blocked_goal};
use inroad_io::items::misspelt_holding;
use serde_json::{Value, json};

use crate::answer::Record;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::{host, place, query};

/// Reads the options of a request, and gives the planner their limits.
fn prepare(
    planner: &mut Planner,
    question: Question,
    scenario: &Scenario,
    request: Input,
) -> Result<Query> {
    let options = request.get("options");
    let query = query::read(question, scenario, scenario.query.clone(), options)?;
    planner.set_limits(query::limits(options)?);
    Ok(query)
}

pub fn ask(planner: &mut Planner, scenario: &Scenario, request: Input) -> Result<Value> {
    let (world, question) = (&scenario.world, request.get("question").choice()?);
    let query = prepare(planner, question, scenario, request)?;
    let answer = match question {
        Question::Route => planner.route(world, &query).map(Answer::Route),
        Question::Tradeoffs => planner.tradeoffs(world, &query).map(Answer::Tradeoffs),
        _ => {
            host::require_all();
            planner.ask(question, world, &query)
        }
    };
    // A missing engine may also change a proven answer, by the tie that it would have broken.
    if planner.stages().iter().any(|stage| stage.is_missing) {
        host::give_up();
    }
    let mut answer = answer.map_err(|error| Failure::located(error, scenario))?;
    match &mut answer {
        Answer::Route(route) => {
            blame_clock(&mut route.stopped);
            route.nearest.iter_mut().for_each(|nearest| blame_clock(&mut nearest.stopped));
        }
        Answer::Tradeoffs(it) => blame_clock(&mut it.stopped),
        Answer::Field(it) => blame_clock(&mut it.stopped),
        Answer::Matrix(it) => blame_clock(&mut it.stopped),
        Answer::Connection(it) => blame_clock(&mut it.stopped),
        Answer::Softlock(it) => blame_clock(&mut it.stopped),
        Answer::Seal(it) => blame_clock(&mut it.stopped),
        _ => {}
    }
    let mut notes = misspelt_holding(world.rules(), &query);
    if question == Question::Field {
        host::require_all();
        notes.extend(blocked_goal(world, &query));
    }
    let mut summary = Record { query, answer, why_not: None }.send(world)?;
    if !notes.is_empty() {
        summary["notes"] = notes.into();
    }
    Ok(summary)
}

/// Only a [timeout](query::limits) cancels a search here.
fn blame_clock(stopped: &mut Option<Stop>) {
    if *stopped == Some(Stop::Cancelled) {
        *stopped = Some(Stop::Timeout);
    }
}

pub fn why_not(planner: &mut Planner, scenario: &Scenario, request: Input) -> Result<Value> {
    host::require_all();
    let query = prepare(planner, Question::Route, scenario, request)?;
    let why_not = planner.why_not(&scenario.world, &query);
    let answer = Answer::Route(Route::new(Status::Unreachable));
    send_reasons(scenario, Record { query, answer, why_not: None }, why_not)
}

/// Adds the reasons to an answer that proves some route unreachable.
pub fn explain(planner: &mut Planner, scenario: &Scenario, request: Input) -> Result<Value> {
    host::require_all();
    let record = Record::receive(planner, scenario)?;
    planner.set_limits(query::limits(request.get("options").only(&query::LIMITS)?)?);
    let why_not = planner.explain(&scenario.world, &record.query, &record.answer);
    send_reasons(scenario, record, why_not)
}

fn send_reasons(
    scenario: &Scenario,
    record: Record,
    found: std::result::Result<Option<WhyNot>, inroad::Error>,
) -> Result<Value> {
    let Some(mut why_not) = found.map_err(|error| Failure::located(error, scenario))? else {
        return Ok(Value::Null);
    };
    blame_clock(&mut why_not.stopped);
    Record { why_not: Some(why_not), ..record }.send(&scenario.world)
}

/// Replies with the cells, and whether no limit stopped the search for them.
pub fn chokepoints(planner: &mut Planner, scenario: &Scenario, request: Input) -> Result<Value> {
    host::require_all();
    let query = prepare(planner, Question::Seal, scenario, request)?;
    let found = planner.chokepoints(&scenario.world, &query)?;
    place::send_cells(&scenario.world, found.iter().flatten().copied());
    Ok(found.is_ok().into())
}

/// Checks some JSON against the query of the answer that it came from, or else of the scenario.
pub fn check(scenario: &Scenario, request: Input) -> Result<Value> {
    host::require_all();
    let claim = Claim::read_text(request.get("plan").text()?)?;
    let query = match &host::bytes(1)?[..] {
        [] => scenario.query.clone(),
        record => Record::query_of(record)?,
    };
    let query = query::read(claim.question(), scenario, query, request.get("options"))?;
    let (verdict, mut json) = (claim.check(&scenario.world, &query)?, Vec::new());
    verdict.write_json(&mut json)?;
    host::send(&json);
    Ok(json!(verdict.to_string()))
}
