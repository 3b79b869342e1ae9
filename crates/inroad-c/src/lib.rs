//! Inroad's C interface, on which the .NET package stands too. It only converts values for
//! `inroad-binding`.
//!
//! Each function is safe Rust inside the macro `exports!`, which checks its pointers, catches its
//! panics and records its declaration. `inroad-schema` prints `include/inroad.h` and the C# imports
//! from those [`declarations`].

#![expect(unsafe_code, reason = "it exports functions by name, and is given raw pointers")]

mod boundary;
mod call;
pub mod declaration;
mod edits;
mod failure;
mod fields;
mod hexagons;
mod json;
mod messages;
mod planner;
mod query;
mod routes;
mod values;
mod world;

pub use call::*;
use declaration::{Declarations, Handle, Section};
pub use edits::*;
pub use failure::Code;
pub use fields::*;
pub use hexagons::*;
pub use messages::*;
pub use planner::*;
pub use query::*;
pub use routes::*;
pub use values::{Cell, FieldSummary, RouteSummary, Size, Status, Stop};
pub use world::*;

/// All that the header declares, in its order.
pub fn declarations() -> Declarations {
    let section = |title, functions| Section { title, functions };
    Declarations {
        codes: Code::ALL,
        structs: vec![Cell::STRUCT, Size::STRUCT, RouteSummary::STRUCT, FieldSummary::STRUCT],
        handles: vec![
            World::HANDLE,
            Planner::HANDLE,
            Query::HANDLE,
            RouteSearch::HANDLE,
            FieldSearch::HANDLE,
            Answer::HANDLE,
        ],
        sections: vec![
            section("Messages", messages::FUNCTIONS),
            section("Worlds", world::FUNCTIONS),
            section("Edits", edits::FUNCTIONS),
            section("Planners", planner::FUNCTIONS),
            section("Queries", query::FUNCTIONS),
            section("Routes", routes::FUNCTIONS),
            section("Ranges and fields", fields::FUNCTIONS),
            section("Hexagons", hexagons::FUNCTIONS),
            section("Any question, as JSON", call::FUNCTIONS),
        ],
    }
}
