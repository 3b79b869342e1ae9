//! Every question, and the binding's other operations, as JSON.

use std::ffi::CString;
use std::sync::Arc;

use inroad::Question;
use inroad::interface::{Data, Form, Table};
use inroad_binding::{Array, Part, Request, Values, invalid, serve};

use crate::boundary::{Freed, New, exports};
use crate::declaration::handle;
use crate::failure::{Code, Failure, Result};
use crate::json::{self, c_string};
use crate::messages::with_request;
use crate::planner::Planner;
use crate::world::World;

handle! {
    /// What a question found, with the world as it was then. While it lives, that world keeps the
    /// inverse of each edit.
    pub struct Answer {
        shared: Arc<inroad_binding::Answer>,
    }
}

/// The argument that gathers all the keys which are no argument of their own.
const OPTIONS: &str = "options";

/// What an operation is carried out on.
#[derive(Clone, Copy, PartialEq)]
enum On {
    /// A world, and any answer beside it.
    World,
    Answer,
    /// The answer if there is one, and otherwise the world.
    Either,
}

/// The operations beside the questions, each with its arguments.
const OPERATIONS: &[(&str, On, &[&str])] = &[
    ("why_not", On::World, &[OPTIONS]),
    ("chokepoints", On::World, &[OPTIONS]),
    ("check", On::World, &["plan", OPTIONS]),
    ("prepare", On::World, &[OPTIONS]),
    ("set_rules", On::World, &[OPTIONS]),
    ("set_terrain", On::World, &["place", "name"]),
    ("set_time", On::World, &["place", "time"]),
    ("set_place", On::World, &["place", "name"]),
    ("apply", On::World, &[]),
    ("outline", On::World, &[]),
    ("rules", On::World, &[]),
    ("places", On::World, &[]),
    ("symbols", On::World, &[]),
    ("scenario", On::World, &[]),
    ("terrain", On::World, &["cell"]),
    ("cells_of", On::World, &["place"]),
    ("save", On::World, &["path"]),
    ("draw", On::Either, &["path"]),
    ("picture", On::Either, &["format"]),
    ("explain", On::Answer, &[OPTIONS]),
    ("field_route", On::Answer, &["cell", OPTIONS]),
    ("changes", On::Answer, &[]),
    ("text", On::Answer, &[]),
];

/// The binding's name for an operation, what that is on, and its arguments.
fn arrange(operation: &str, mut given: Table) -> Result<(&'static str, On, Table)> {
    if operation.parse::<Question>().is_ok() {
        let arguments = [("question", operation.into()), (OPTIONS, given.into())];
        return Ok(("ask", On::World, Table::from_iter(arguments)));
    }
    let Some(&(name, on, keys)) = OPERATIONS.iter().find(|(name, ..)| *name == operation) else {
        let questions = Question::ALL.iter().map(|question| question.name());
        let known = Vec::from_iter(questions.chain(OPERATIONS.iter().map(|(name, ..)| *name)));
        return Err(invalid(format!("{operation:?} is not one of {}", known.join(", "))).into());
    };
    let mut arguments = given.split_off(|key| key != OPTIONS && keys.contains(&key));
    if keys.contains(&OPTIONS) {
        arguments.push(OPTIONS, given);
    } else if let Some(key) = given.names().next() {
        return Err(invalid(format!("`{name}` does not take {key:?}")).into());
    }
    Ok((name, on, arguments))
}

/// Carries out an operation. Returns its JSON, and the answer if it gives one.
fn call(
    planner: &Planner,
    world: Option<&World>,
    answer: Option<&Answer>,
    operation: &str,
    given: Table,
) -> Result<(CString, Option<Answer>)> {
    let (operation, on, arguments) = arrange(operation, given)?;
    let world = world.filter(|_| on != On::Answer);
    if world.is_none() && (on == On::World || answer.is_none()) {
        let needed = if on == On::Answer { "answer" } else { "world" };
        return Err(Failure::new(Code::BadPointer, format!("`{needed}` is null")));
    }
    with_request(&planner.caller, arguments, Vec::new(), |request| {
        let world = world.map(|world| request.give(Part::World(world.shared.clone())));
        let answer = answer.map(|answer| request.give(Part::Answer(answer.shared.clone())));
        let subject = answer.clone().or(world.clone());
        for (key, part) in [("world", world), ("answer", answer), ("subject", subject)] {
            request.arguments.0.extend(part.map(|part| (key.into(), part)));
        }
        let planner = &mut planner.lock();
        let reply = serve(operation, request, planner)?;
        let (json, found) = match request.part(&reply) {
            Some(Part::Answer(shared)) => {
                (json_of(shared.clone(), request, planner)?, Some(Answer { shared }))
            }
            Some(Part::Array(array)) => (json::text(&cells_of(&array)), None),
            Some(Part::Bytes(bytes)) => (json::text(&text_of(bytes)?.into()), None),
            _ => (json::text(&reply), None),
        };
        Ok((c_string(&json), found))
    })
}

fn json_of(
    answer: Arc<inroad_binding::Answer>,
    request: &mut Request,
    planner: &mut inroad::Planner,
) -> Result<String> {
    request.arguments = Table::from_iter([("answer", request.give(Part::Answer(answer)))]);
    let reply = serve("json", request, planner)?;
    let Some(Part::Bytes(json)) = request.part(&reply) else { unreachable!("JSON is bytes") };
    text_of(json)
}

fn text_of(bytes: Vec<u8>) -> Result<String> {
    let refusal = |_| invalid("JSON cannot hold that picture: `draw` writes it to a file");
    Ok(String::from_utf8(bytes).map_err(refusal)?)
}

fn cells_of(Array { shape, values }: &Array) -> Data {
    let Values::Cells(flat) = values else { unreachable!("these operations give only cells") };
    Data::list(flat.chunks(shape[1]).map(|cell| cell.to_vec().write()))
}

exports!(
    /// Asks any question: "route", "tradeoffs", "field", "matrix", "connect", "softlock" or "seal".
    /// `options` are as for `inroad_route_query`. `json` gets what the command prints with `--json
    /// --no-why-not`; free it with `inroad_string_free`.
    fn inroad_ask(
        planner: &Planner,
        world: &World,
        question: &str,
        options: Option<&str>,
        json: New<CString>,
    ) -> Result {
        let options = json::options(options, "options")?;
        call(planner, Some(world), None, question, options).map(|(reply, _)| json.set(reply))
    }

    /// Like `inroad_ask`, for any question or other operation, such as "why_not", "check", "apply"
    /// or "set_rules". The manual lists them. `arguments` is null or a JSON object.
    ///
    /// `planner` may be null, and so may whichever of `world` and `answer` the operation does not
    /// need. `json` and `found` may be null too. `found` gets the answer if the operation gives one.
    fn inroad_call(
        planner: Option<&Planner>,
        world: Option<&World>,
        answer: Option<&Answer>,
        operation: &str,
        arguments: Option<&str>,
        json: Option<New<CString>>,
        found: Option<New<Answer>>,
    ) -> Result {
        let arguments = json::options(arguments, "arguments")?;
        let (reply, made) = match planner {
            Some(planner) => call(planner, world, answer, operation, arguments)?,
            None => call(&Planner::new(), world, answer, operation, arguments)?,
        };
        if let Some(json) = json {
            json.set(reply);
        }
        if let Some((found, made)) = found.zip(made) {
            found.set(made);
        }
        Ok(())
    }

    /// Frees an answer.
    fn inroad_answer_free(answer: Freed<Answer>) {
        drop(answer);
    }
);
