//! An answer as the bytes that JavaScript keeps, and sends back to learn more of it.
//!
//! The module keeps no answer, since it is not told in time that one is garbage.

use inroad::interface::{Data, Form, Table};
use inroad::{Answer as Found, Cell, Limits, Place, Planner, Query, Route, Status, WhyNot};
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

/// All of an answer but its world and its query.
#[derive(Serialize, Deserialize)]
pub struct Finding<R, F, W>(Ends, Kept<R, F>, Option<W>);

/// What was found, or a reference to it.
#[derive(Serialize, Deserialize)]
pub enum Kept<R, F> {
    Route(R),
    Any(F),
    /// It takes longer to store than to find again.
    CompleteField,
}

impl<'a> Finding<&'a Route, &'a Found, &'a WhyNot> {
    pub fn of(ends: Ends, kept: Kept<&'a Route, &'a Found>) -> Self {
        Self(ends, kept, None)
    }

    /// Adds it to the end of some bytes.
    pub fn pack_after(&self, bytes: Vec<u8>) -> Vec<u8> {
        postcard::to_extend(self, bytes).expect("each length is known")
    }
}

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
        Found::Field(_) if answer.query.sparse => {
            (&["flow_links"], &["sources", "values", "flow", "allocation", "cells"])
        }
        // The arrays of a search travel apart from its answer.
        Found::Field(field) if field.is_sparse() => (&["flow_links"], &["sources"]),
        Found::Field(_) => (&["flow_links"], &["sources", "values", "flow", "allocation"]),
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
    let kept = match found {
        Found::Field(field) if field.status == Status::Optimal => Kept::CompleteField,
        _ => Kept::<&Route, _>::Any(found),
    };
    let finding = Finding([None; 2], kept, why_not);
    let [query, finding] =
        [pack(&answer.query), pack(&finding)].map(|bytes| host::give_bytes(&bytes));
    Ok(Data::list([query, finding, known.into()]))
}

/// The answer in the request's next three arrays: the inverses of the edits of `world` since it was
/// found, its query, and its finding. With no planner to find a field again, it has only the first two.
pub fn receive(world: &World, planner: Option<&mut Planner>) -> Result<Answer> {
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
    let Finding::<Route, Found, WhyNot>(ends, kept, why_not) =
        postcard::from_bytes(&host::bytes()?).expect(PACKED);
    set_ends(&mut query, ends);
    let found = match (kept, planner) {
        (Kept::Route(route), _) => Found::Route(route),
        (Kept::Any(found), _) => found,
        (Kept::CompleteField, Some(planner)) => {
            Found::Field(planner.set_limits(Limits::new().work(u64::MAX)).field(&map, &query)?)
        }
        (Kept::CompleteField, None) => Found::Route(Route::new(Status::Unknown)),
    };
    Ok(Answer::new(map, query, found, why_not))
}
