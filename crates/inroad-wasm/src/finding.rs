//! An answer as the bytes that JavaScript keeps, and sends back to learn more of it.
//!
//! The module keeps no answer, since it is not told in time that one is garbage.

use inroad::interface::{Data, Form, Table};
use inroad::{Answer as Found, Cell, Limits, Place, Planner, Query, Status, WhyNot};
use inroad_binding::{Answer, Result, World};
use serde::{Deserialize, Serialize};

use crate::host;

/// A cell that a typed call names: its x, its y and the position of its floor, or -1.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct End(pub i32, pub i32, pub i32);

impl From<End> for Place {
    fn from(End(x, y, floor): End) -> Self {
        let place = Self::Cell(Cell::new(x, y));
        if floor < 0 { place } else { place.on_floor(floor.to_string()) }
    }
}

/// The start and the goal, where they replace those of a query.
pub type Ends = [Option<End>; 2];

/// All of an answer but its world and its query. It lacks a field that is complete, since that
/// takes longer to store than to find again.
#[derive(Serialize, Deserialize)]
pub struct Finding<F, W>(pub Ends, pub Option<F>, pub Option<W>);

pub fn set_ends(query: &mut Query, ends: Ends) {
    for (place, end) in [&mut query.start, &mut query.goal].into_iter().zip(ends) {
        if let Some(end) = end {
            *place = end.into();
        }
    }
}

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    /// Enough for a near route.
    const USUAL: usize = 128;
    postcard::to_extend(value, Vec::with_capacity(USUAL)).expect("each length is known")
}

/// Gives an answer's query, its finding, and the members that are known from the start.
pub fn give(answer: &Answer) -> Result<Data> {
    let (found, why_not) = (&answer.found, answer.why_not());
    let measure = answer.query.objective(found.question(), &answer.world).first();
    let stopped = why_not.map_or(found.stopped(), |why_not| why_not.stopped);
    let mut known = Table::from_iter([
        ("status", found.status().write()),
        ("stopped", stopped.write()),
        ("measure", measure.write()),
        ("has_reasons", why_not.is_some().write()),
    ]);
    let (members, arrays): (&[&str], &[&str]) = match found {
        Found::Field(_) => (&["bound", "flow_links"], &["values", "flow", "allocation", "sources"]),
        _ => (&["bound", "effort", "time"], &[]),
    };
    for &name in members {
        known.push(name, answer.member(name, false)?);
    }
    for &name in arrays {
        known.push(
            name,
            answer.array(name)?.map_or(Data::Null, |all| host::give_values(&all.values)),
        );
    }
    let is_complete_field = matches!(found, Found::Field(field) if field.status == Status::Optimal);
    let finding = Finding([None; 2], Some(found).filter(|_| !is_complete_field), why_not);
    let [query, finding] =
        [pack(&answer.query), pack(&finding)].map(|bytes| host::give_bytes(&bytes));
    Ok(Data::list([query, finding, known.into()]))
}

/// The answer in the request's next three arrays: the inverses of the edits of `world` since it was
/// found, its query, and its finding.
pub fn receive(world: &World, planner: &mut Planner) -> Result<Answer> {
    const PACKED: &str = "the module has packed it";
    let (history, mut inverses) = (host::bytes()?, Vec::new());
    let mut rest = &history[..];
    while !rest.is_empty() {
        let some: Vec<_>;
        (some, rest) = postcard::take_from_bytes(rest).expect(PACKED);
        inverses.extend(some);
    }
    let map = world.snapshot().taken_back(inverses);
    let mut query = postcard::from_bytes(&host::bytes()?).expect(PACKED);
    let Finding::<Found, WhyNot>(ends, found, why_not) =
        postcard::from_bytes(&host::bytes()?).expect(PACKED);
    set_ends(&mut query, ends);
    let found = match found {
        Some(found) => found,
        None => Found::Field(planner.set_limits(Limits::new().work(u64::MAX)).field(&map, &query)?),
    };
    Ok(Answer::new(map, query, found, why_not))
}
