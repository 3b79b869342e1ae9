//! Routes and edits, which are too quick to bear the cost of JSON.

use std::cell::Cell;

use inroad::interface::{Data, Form};
use inroad::{Answer as Found, Limits, Plan, Query, Question, Status};
use inroad_binding::{Answer, Edit, Job, coordinates};

use crate::finding::{self, End, Finding, Kept, pack};
use crate::{call, host, kept};

/// As in `routing.ts`.
const SLOTS: usize = 64;

/// Options that have been read, and that many routes then share.
type Prepared = (Query, Limits);

thread_local! {
    static PREPARED: [Cell<Option<Box<Prepared>>>; SLOTS] =
        const { [const { Cell::new(None) }; SLOTS] };
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Replies with a route that is proven. The measures are NaN if there is none.
    safe fn proven(
        effort: f64,
        time: f64,
        cells: *const i32,
        coordinates: usize,
        finding: *const u8,
        bytes: usize,
    );
}

/// Reads the options of the pending request into a slot. Replies with the query and its measure.
#[unsafe(no_mangle)]
extern "C" fn prepare(slot: usize) {
    call::with_request(|_, request, _| {
        let Job { map, query, limits, .. } = Job::of(Question::Route, request)?;
        let measure = query.objective(Question::Route, &map).first();
        let reply = Data::list([request.give(pack(&query)), measure.write()]);
        PREPARED.with(|all| all[slot].set(Some(Box::new((query, limits)))));
        Ok(reply)
    });
}

/// Finds a route with the options in a slot. An end with a floor below -1 is left to those.
#[unsafe(no_mangle)]
extern "C" fn route(
    handle: usize,
    slot: usize,
    x: i32,
    y: i32,
    floor: i32,
    to_x: i32,
    to_y: i32,
    to_floor: i32,
) {
    let ends =
        [End(x, y, floor), End(to_x, to_y, to_floor)].map(|end| (end.2 >= -1).then_some(end));
    let mut prepared = PREPARED.with(|all| all[slot].take()).expect("it has been prepared");
    host::respond(|| {
        let (world, (query, limits)) = (kept::world(handle), &mut *prepared);
        let map = world.snapshot();
        finding::set_ends(query, ends);
        let route =
            kept::with_planner(|planner| planner.set_limits(limits.clone()).route(&map, query));
        let route = route.map_err(|error| world.locate(query, error))?;
        let plan = match (route.status, &route.plan, route.stopped) {
            (Status::Optimal, Some(plan), None) => Some(plan),
            (Status::Unreachable, _, None) => None,
            _ => {
                let (map, found) = (inroad::World::clone(&map), Found::Route(route));
                return finding::give(&Answer::new(map, query.clone(), found, None)).map(Some);
            }
        };
        let (cells, _) = coordinates(&map, plan.into_iter().flat_map(Plan::cells));
        let (effort, time) =
            plan.map_or((f64::NAN, f64::NAN), |plan| (plan.effort() as f64, plan.time().as_f64()));
        let finding = pack(&Finding::of(ends, Kept::Route(&route)));
        proven(effort, time, cells.as_ptr(), cells.len(), finding.as_ptr(), finding.len());
        Ok(None)
    });
    PREPARED.with(|all| all[slot].set(Some(prepared)));
}

/// Edits one cell, or moves it to a second. `world.ts` numbers the kinds of edit in this order. It
/// returns false if a place already had the cell to add, or lacked the cell to remove.
#[unsafe(no_mangle)]
extern "C" fn edit(
    handle: usize,
    kind: u32,
    name_length: usize,
    time: f64,
    x: i32,
    y: i32,
    floor: i32,
    to_x: i32,
    to_y: i32,
    to_floor: i32,
) -> bool {
    let (name, cell) = (host::name(name_length), End(x, y, floor).into());
    let edit = match kind {
        0 => Edit::SetTerrain(cell, name),
        1 => Edit::SetSymbol(cell, name.chars().next().unwrap_or_default()),
        2 => Edit::SetTime(cell, time),
        3 => Edit::AddToPlace(name, cell),
        4 => Edit::RemoveFromPlace(name, cell),
        _ => Edit::MoveInPlace(name, cell, End(to_x, to_y, to_floor).into()),
    };
    kept::world(handle).edit(edit).unwrap_or_else(|error| {
        host::respond(|| Err(error));
        false
    })
}
