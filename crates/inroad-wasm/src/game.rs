//! The operations whose replies JavaScript keeps in a way of its own: batches, searches and
//! the plans that a player makes.

use inroad::interface::{Data, Form, Table};
use inroad::{Answer as Found, Cell, Planner, Question, Route, Status, check};
use inroad_binding::{
    FieldSearch, Job, Request, Result, RouteSearch, Routes, Values, invalid, wrong_type,
};

use crate::finding::{End, Finding, Kept, pack};
use crate::kept::{self, Search};

/// Carries out one of these operations, or else any of `inroad-binding`.
pub fn serve(operation: &str, request: &mut Request, planner: &mut Planner) -> Result<Data> {
    match operation {
        "routes_between" => routes(request, planner),
        "route_search" => Ok(kept::keep_search(Search::Route(RouteSearch::new(Job::of(
            Question::Route,
            request,
        )?)))
        .into()),
        "field_search" => Ok(kept::keep_search(Search::Field(FieldSearch::new(request)?)).into()),
        "advance" => advance(request, planner),
        "played" => played(request),
        "same" => Ok(request.arguments.remove("answer").unwrap_or_default()),
        _ => inroad_binding::serve(operation, request, planner),
    }
}

/// Replies with the plan in the option `after` as a route, which can be measured and drawn.
fn played(request: &mut Request) -> Result<Data> {
    let mut job = Job::of(Question::Route, request)?;
    let plan = job.query.after.take().ok_or_else(|| invalid("there is no plan"))?;
    let measured = check::measured(&job.map, &job.query, &plan);
    let mut route = Route::new(Status::Feasible);
    route.plan = Some(measured.map_err(|rejection| invalid(rejection.to_string()))?);
    Ok(request.give(job.answered(Found::Route(route))))
}

/// Replies with the arrays of a batch, and with the findings of its routes one after another.
fn routes(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let (Values::Cells(starts), Values::Cells(goals)) =
        (request.array("starts")?.values, request.array("goals")?.values)
    else {
        return Err(wrong_type("starts and goals are cells"));
    };
    let job = Job::of(Question::Route, request)?;
    let query = pack(&job.query.clone().cost_only(false));
    let routes = Routes::find(job, planner, &starts, &goals)?;

    let (mut findings, mut offsets) = (Vec::new(), vec![0]);
    for ((start, goal), route) in routes.iter() {
        let ends = [start, goal].map(|Cell { x, y, .. }| Some(End(x, y, -1)));
        findings = Finding::of(ends, Kept::Route(route)).pack_after(findings);
        offsets
            .push(i32::try_from(findings.len()).map_err(|_| invalid("the routes are too long"))?);
    }
    let position =
        |status| Status::ALL.iter().position(|&other| other == status).unwrap_or(0) as u8;
    let offsets =
        inroad_binding::Array { shape: vec![offsets.len()], values: Values::Positions(offsets) };
    Ok(Data::Table(Table::from_iter([
        ("times", request.give(routes.times())),
        ("efforts", request.give(routes.efforts())),
        ("next", request.give(routes.next())),
        ("statuses", request.give(Vec::from_iter(routes.statuses().map(position)))),
        ("names", Status::ALL.to_vec().write()),
        ("query", request.give(query)),
        ("findings", request.give(findings)),
        ("offsets", request.give(offsets)),
    ])))
}

/// Works on a `search` for so many `steps`, or to the end. Replies whether it is done, and with
/// what it knows.
fn advance(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let steps = request.take::<Option<u64>>("steps")?.unwrap_or(u64::MAX);
    kept::with_search(request.take("search")?, |search| match search {
        Search::Route(search) => {
            let answer = search.advance(request.host, planner, steps)?;
            let known = Data::list([request.give(answer), request.give(search.partial())]);
            Ok(Data::list([search.is_done().write(), known]))
        }
        Search::Field(search) => {
            let known = search.advance(request, planner, steps)?;
            Ok(Data::list([search.is_done().write(), known]))
        }
    })
}
