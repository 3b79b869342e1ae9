//! An exact planner for grids that the traveller may change.
//!
//! A [`World`] is a map with its [`Rules`]: the terrains, and the tools that open doors, break
//! walls and build bridges. A [`Planner`] answers a [`Query`] about it, and the [`Status`] of each
//! answer says whether it is proven best.
//!
//! ```
//! use inroad::{Planner, Query, Rules, Status, World};
//!
//! let rules = Rules::builtin().breaking(2, 2, Some(1)).build()?;
//! let world = World::from_text("S.##.G\n..##..", rules)?;
//! let route = Planner::new().route(&world, &Query::new())?;
//!
//! assert_eq!(route.status, Status::Optimal);
//! let plan = route.plan.unwrap();
//! assert_eq!((plan.effort(), plan.time()), (1, 5.into()));
//! # Ok::<(), inroad::Error>(())
//! ```
//!
//! | question | method | answer |
//! |---|---|---|
//! | What is the best way? | [`Planner::route`] | [`Route`] |
//! | What does each unit of effort buy? | [`Planner::tradeoffs`] | [`Tradeoffs`] |
//! | How far is every cell? | [`Planner::field`] | [`Field`] |
//! | How far is each of these points from each other? | [`Planner::matrix`] | [`Matrix`] |
//! | What is the cheapest way to join these places? | [`Planner::connect`] | [`Connection`] |
//! | Can the traveller get stuck? | [`Planner::softlock`] | [`Softlock`] |
//! | Which are the cheapest walls that keep the traveller out? | [`Planner::seal`] | [`Seal`] |
//! | Any of those, chosen at run time | [`Planner::ask`] | [`Answer`] |
//! | Why is there no way? | [`Planner::why_not`] | [`WhyNot`] |
//! | Does this plan keep the rules? | [`check::plan`], [`check::network`] | [`check::Replay`] |
//!
//! The library reads no files, and starts threads only with the feature for that; `inroad-io` has the
//! file formats. It also builds for 32-bit targets and `wasm32-unknown-unknown`.
//!
//! # Features
//!
//! | feature | on by default | adds |
//! |---|---|---|
//! | `fast-fields` | yes | the fastest engines for fields and matrices, which a general engine answers otherwise |
//! | `hard-searches` | yes | routes and fields that may take exponential time, such as those with items, waypoints or visits |
//! | `networks` | yes | the engines of [`Planner::connect`] |
//! | `seals` | yes | the engines of [`Planner::seal`] and [`Planner::chokepoints`] |
//! | `softlocks` | yes | the engines of [`Planner::softlock`], and `hard-searches` |
//! | `threads` | no | all cores for a matrix, a corridor and a batch of routes: see [`Planner::set_threads`] |
//! | `serde` | no | serialization of cells and answers, and of rules and queries as a scenario file has them |
//!
//! Every method is there with any features. A question that needs an engine that is left out is
//! answered [`Unknown`](Status::Unknown) or [`Feasible`](Status::Feasible), with
//! [`Stop::MissingFeature`]. Rules are validated as they are deserialized, and a query when it is
//! asked.

// Parts of the shared code serve only the engines that can be left out.
#![cfg_attr(
    not(all(
        feature = "fast-fields",
        feature = "networks",
        feature = "seals",
        feature = "softlocks"
    )),
    allow(dead_code, unused_imports)
)]

pub mod check;
mod collections;
mod engine;
#[doc(hidden)]
pub mod form;
mod graph;
#[doc(hidden)]
pub mod interface;
mod model;
mod planner;
mod platform;
mod runtime;
#[cfg(feature = "hard-searches")]
mod state;
mod task;

#[doc(hidden)] // For the project's own tests: engines may come and go.
pub use engine::report::Engine;
pub use engine::report::{Progress, Stage};
pub use model::{
    Action, Answer, Barrier, Cell, Compass, Connection, Cost, CutCorners, Digits, Direction, Error,
    ErrorKind, Field, FlowPath, Globe, Link, MAX_CELLS, MAX_FOOTPRINT, MAX_ITEMS, MAX_LINKS,
    MAX_PERIOD, MAX_POINTS, MAX_TERRAINS, MAX_TOOLS, MAX_UNITS, MAX_VISITS, Matrix, Measure, Moves,
    Needs, Network, Objective, Origin, Penalty, Place, Plan, Query, Question, Remedy, Route,
    Routes, Rules, RulesBuilder, Schedule, Seal, Setting, Shortage, ShortageKind, Side, Sides,
    Softlock, Sources, Stagger, Status, StepTime, Stop, Terrain, Tool, Tradeoffs, Unit, Use, Walk,
    WhyNot, World, WorldBuilder,
};
pub use planner::Planner;
pub use planner::field_search::FieldSearch;
pub use planner::slices::RouteSearch;
pub use runtime::Limits;

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
