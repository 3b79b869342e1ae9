//! The one entry point.

use std::sync::Arc;

use inroad::Planner;
use inroad::interface::{Data, Form};
use inroad_io::draw::Picture;

use crate::{Edit, Part, Request, Result, World, ask, files, kept_field, look, make, wrong_type};

/// Carries out a request, and returns the data of its reply. The parts that this refers to, and any
/// warnings, are left in the request.
///
/// Each operation takes its arguments by name. The keywords of the caller are one table, `options`.
pub fn serve(operation: &str, request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let made = match operation {
        "from_text" => make::from_text(request)?,
        "from_grid" => make::from_grid(request)?,
        "from_floors" => make::from_floors(request)?,
        "restore_world" => World::restore(&request.bytes("stored")?)?,
        "copy" => request.world()?.copy(),
        _ => return serve_any(operation, request, planner),
    };
    Ok(request.give(made))
}

fn serve_any(operation: &str, request: &mut Request, planner: &mut Planner) -> Result<Data> {
    match operation {
        "read" => files::read(request),
        "inspect" => files::inspect(request),
        "levels" => files::levels(request),
        "ask" => ask::ask(request, planner),
        "field" => ask::field(request, planner),
        "field_route" => kept_field::route(request, planner),
        "prepare" => crate::routes::prepare(request, planner),
        "why_not" => ask::why_not(request, planner),
        "explain" => ask::explain(request, planner),
        "chokepoints" => ask::chokepoints(request, planner),
        "check" => ask::check(request),
        #[cfg(any(unix, windows))]
        "restore_answer" => {
            crate::Answer::restore(&request.bytes("stored")?).map(|found| request.give(found))
        }
        #[cfg(any(unix, windows))]
        "pack" => {
            let data = request.arguments.remove("data").unwrap_or_default();
            crate::pickle::pack_data(&data, &request.parts).map(|bytes| request.give(bytes))
        }
        "store" | "picture" | "equals" => serve_either(operation, request, planner),
        #[cfg(any(unix, windows))]
        "save" => crate::disk::save(request),
        #[cfg(any(unix, windows))]
        "draw" => crate::disk::draw(request, planner),
        #[cfg(any(unix, windows))]
        "export" => crate::disk::export(request),
        #[cfg(any(unix, windows))]
        "read_judge" => crate::disk::read_judge(request),
        #[cfg(any(unix, windows))]
        "read_scen" => crate::disk::read_scen(request),
        _ if request.arguments.get("world").is_some() => serve_world(operation, request),
        _ => serve_answer(operation, request, planner),
    }
}

/// Whether an operation is an edit or a brief look, for which a host need not let other threads run.
pub fn is_quick(operation: &str) -> bool {
    let is_edit = matches!(
        operation,
        "set_terrain" | "set_symbol" | "set_time" | "set_place" | "set_rules" | "apply"
    ) || matches!(operation, "add_to_place" | "remove_from_place" | "move_in_place");
    is_edit || matches!(operation, "outline" | "terrain" | "symbol" | "time" | "copy" | "member")
}

fn serve_world(operation: &str, request: &mut Request) -> Result<Data> {
    let world = request.world()?;
    if let Some(edit) = Edit::of(operation, request, &world)? {
        return world.edit(edit).map(Data::Flag);
    }
    match operation {
        "set_rules" => world.set_rules(request.options()?, request).map(|()| Data::Null),
        "apply" => {
            let answer = request.answer()?;
            world.change(|map| answer.apply(map)).map(|()| Data::Null)
        }
        _ => look::look(operation, request, &world)?.ok_or_else(|| unknown(operation)),
    }
}

fn serve_answer(operation: &str, request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let answer = request.answer()?;
    Ok(match operation {
        "member" => {
            let of_why_not = request.take::<Option<bool>>("of_why_not")? == Some(true);
            answer.member(&request.take::<String>("name")?, of_why_not)?
        }
        "measure" => answer.query.objective(answer.found.question(), &answer.world).first().write(),
        "array" => {
            let name: String = request.take("name")?;
            let answer =
                if name == "values" { ask::whole(answer, request, planner)? } else { answer };
            request.give_any(answer.array(&name)?)
        }
        "routes" => Data::list(answer.routes().into_iter().map(|route| request.give(route))),
        "reasons" => request.give_any(answer.reasons()),
        "changes" => answer.changes()?,
        "lurd" => answer.report().lurd()?.write(),
        "text" => ask::whole(answer, request, planner)?.report().to_string().into(),
        "json" => {
            let mut json = Vec::new();
            ask::whole(answer, request, planner)?.report().write_json(&mut json)?;
            json.truncate(json.trim_ascii_end().len());
            request.give(json)
        }
        _ => return Err(unknown(operation)),
    })
}

/// The operations whose `subject` is a world or an answer.
fn serve_either(operation: &str, request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let mut take = |key| match request.take_part(key) {
        Some(Part::Answer(answer)) => {
            ask::whole(answer, request, planner).map(Part::Answer).map(Some)
        }
        other => Ok(other),
    };
    let (subject, other) = (take("subject")?, take("other")?);
    let bytes = match (operation, subject, other) {
        ("equals", Some(Part::World(one)), Some(Part::World(other))) => {
            return Ok(Data::Flag(Arc::ptr_eq(&one, &other) || one.equals(&other)?));
        }
        ("equals", Some(Part::Answer(one)), Some(Part::Answer(other))) => {
            return one.equals(&other).map(Data::Flag);
        }
        ("store", Some(Part::World(world)), _) => world.store()?,
        #[cfg(any(unix, windows))]
        ("store", Some(Part::Answer(answer)), _) => answer.store()?,
        ("picture", Some(Part::World(world)), _) => {
            render(&Picture::new(&world.snapshot()), request)?
        }
        ("picture", Some(Part::Answer(answer)), _) => render(&answer.picture(), request)?,
        _ => return Err(wrong_type(format!("`{operation}` is for a world or an answer"))),
    };
    Ok(request.give(bytes))
}

fn render(picture: &Picture, request: &mut Request) -> Result<Vec<u8>> {
    Ok(match request.take::<String>("format")?.as_str() {
        "png" => picture.png(),
        "svg" => picture.svg().into(),
        "html" => picture.html().into(),
        "parts" => picture.parts().into(),
        other => return Err(wrong_type(format!("no picture has the format {other:?}"))),
    })
}

fn unknown(operation: &str) -> inroad_io::Error {
    wrong_type(format!("there is no operation {operation:?}"))
}
