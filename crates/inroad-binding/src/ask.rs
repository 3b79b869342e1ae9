//! Puts questions to the planner, and plans to the checker.

use std::sync::Arc;

use inroad::interface::{Data, Form, Table};
use inroad::{Answer as Found, Engine, Limits, Planner, Question, Route, Status};
use inroad_io::answer::Claim;

use crate::{Answer, Array, Job, Part, Request, Result, Values};

pub fn ask(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let answer = Job::of(request.take("question")?, request)?.run(planner)?;
    Ok(request.give(answer))
}

/// Replies with a field and its values. A large one that is quick to find again gives them up, so
/// that they are not held twice.
pub fn field(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    const LARGE: usize = 1 << 20;
    let mut answer = Job::of(Question::Field, request)?.run(planner)?;
    let is_quick = planner.stages().iter().all(|stage| stage.engine == Engine::Weighted);
    let world = &answer.world;
    let taken = match &mut answer.found {
        Found::Field(field) if is_quick && world.width() * world.height() >= LARGE => {
            field.take_f64()
        }
        _ => None,
    };
    answer.lacks_values = taken.is_some();
    let values = match taken {
        Some(values) => Some(Array::of_written_grid(world, 1, Values::Numbers, values)),
        None => answer.array("values")?,
    };
    Ok(Data::list([request.give(answer), request.give_any(values)]))
}

/// The answer with all its values, which are found again if it has given them up.
pub fn whole(answer: Arc<Answer>, request: &Request, planner: &mut Planner) -> Result<Arc<Answer>> {
    if !answer.lacks_values {
        return Ok(answer);
    }
    let planner = planner.set_limits(request.host.watch(Limits::new(), None));
    let found = planner.ask(answer.found.question(), &answer.world, &answer.query)?;
    Ok(Answer { found, lacks_values: false, ..Answer::clone(&answer) }.into())
}

pub fn why_not(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let job = Job::of(Question::Route, request)?;
    let why_not = job.search(planner, Planner::why_not)?;
    let unreachable = job.answered(Found::Route(Route::new(Status::Unreachable)));
    Ok(request.give_any(why_not.is_some().then_some(Answer { why_not, ..unreachable })))
}

/// Replies with the same answer, and with its reasons if it proves some route unreachable.
pub fn explain(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let (answer, options) = (request.answer()?, request.options()?);
    let limits = request.read::<crate::Budget>(options, None)?.limits(request.host);
    let why_not =
        planner.set_limits(limits).explain(&answer.world, &answer.query, &answer.found)?;
    Ok(request.give(Answer { why_not, ..Answer::clone(&answer) }))
}

/// Replies with the cells, or with `null` if a limit stopped the search for them.
pub fn chokepoints(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let job = Job::of(Question::Seal, request)?;
    let cells = job.search(planner, Planner::chokepoints)?.ok();
    Ok(request.give_any(cells.map(|cells| Array::of_cells(&job.map, cells))))
}

/// Checks the JSON of a `plan` against the query of the `answer` that it came from, or else of the
/// world. Replies with the verdict's JSON, and with the same in words as its `message`.
pub fn check(request: &mut Request) -> Result<Data> {
    let (world, options) = (request.world()?, request.options()?);
    let claim = Claim::read_bytes("plan", &request.bytes("plan")?)?;
    let query = match request.take_part("answer") {
        Some(Part::Answer(answer)) => answer.query.clone(),
        _ => world.query.clone(),
    };
    let job = Job::changing(query, claim.question(), world, options, request)?;
    let (verdict, mut json) = (claim.check(&job.map, &job.query)?, Vec::new());
    verdict.write_json(&mut json)?;
    let data = serde_json::from_slice(&json).map_err(std::io::Error::from)?;
    let mut table = Table::read(data).unwrap_or_default();
    table.push("message", verdict.to_string());
    Ok(table.into())
}
