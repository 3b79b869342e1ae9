//! What is asked of a world: the one list of query keys.

use std::collections::BTreeMap;

use super::place::Places;
use super::{
    Answer, Compass, Cost, Direction, Objective, Penalty, Place, Plan, Question, Softlock, Sources,
    Status, World,
};
use crate::form::{Record, record};

/// Declares [`Query`] and all that must be kept in step with its fields. `read_by` is a pattern of
/// a question and a field's direction.
macro_rules! query_keys {
    ($(
        $(#[doc = $doc:literal])*
        $key:ident: $type:ty = $default:expr $(=> $($option:ident($($text:expr)?)).+)?,
        read_by: $readers:pat,
        $(#[$setter_doc:meta])*
        setter($($argument:ident: $argument_type:ty),+): $set:expr;
    )+) => {
        record! {
            /// The details of a question.
            ///
            /// Each [`Question`] ignores the keys that it does not [read](Question::reads).
            ///
            /// ```
            /// use inroad::{Objective, Query};
            ///
            /// let query = Query::new().start((0, 0)).via('a').minimize(Objective::Time);
            /// assert_eq!(query.via.len(), 1);
            /// ```
            #[derive(Debug, Clone, PartialEq)]
            #[non_exhaustive]
            pub struct Query {
                $($(#[doc = $doc])* $key: $type = $default $(=> $($option($($text)?)).+)?,)+
            }
        }

        impl Query {
            /// The name of each field, which is also its key in Python and, but for `cost_only`,
            /// in files and flags.
            pub const KEYS: &'static [&'static str] = &[$(stringify!($key)),+];

            $(
                $(#[$setter_doc])*
                #[must_use]
                pub fn $key(mut self, $($argument: $argument_type),+) -> Self {
                    let $key = &mut self.$key;
                    $set;
                    self
                }
            )+

            /// Whether the map gains the ring `outside` for this question.
            pub fn has_ring(&self, question: Question) -> bool {
                // These say what is not to be stood on, so to name the ring in them adds none.
                let is_barrier = |key| matches!(key, "sites" | "avoid" | "penalty");
                let counts = |key| !is_barrier(key) && question.reads(key, self);
                $(counts(stringify!($key)) && self.$key.places().any(Place::names_outside))||+
            }

            /// A copy in which each key that the question does not read has its default. A plan
            /// in an answer to that question is checked against it.
            #[must_use]
            pub fn as_read_by(&self, question: Question) -> Self {
                let reads = |key| question.reads(key, self);
                Self { $($key: if reads(stringify!($key)) { self.$key.clone() } else { $default },)+ }
            }

            /// Each place that it names, after its key.
            #[doc(hidden)] // For the project's own file formats and bindings.
            pub fn places(&self) -> Vec<(&'static str, &Place)> {
                let mut all = Vec::new();
                $(all.extend(self.$key.places().map(|place| (stringify!($key), place)));)+
                all
            }

            /// The same, for changing them.
            #[doc(hidden)]
            pub fn places_mut(&mut self) -> Vec<(&'static str, &mut Place)> {
                let mut all = Vec::new();
                $(all.extend(Places::places_mut(&mut self.$key).map(|place| (stringify!($key), place)));)+
                all
            }
        }

        impl Question {
            /// Whether it reads one of the [keys](Query::KEYS) of this query.
            #[inline(always)] // Its key is nearly always a constant, which leaves no strings to compare.
            pub fn reads(self, key: &str, query: &Query) -> bool {
                use {Direction::*, Question::*};
                let has_sources = self == Field && query.direction != Through && !query.source.is_empty();
                match key {
                    "start" | "goal" if has_sources => false,
                    $(stringify!($key) => matches!((self, query.direction), $readers),)+
                    _ => false,
                }
            }
        }
    };
}

/// Says of each other type of key that it names no place.
macro_rules! no_places {
    ($($type:ty),+) => { $(impl Places for $type {})+ };
}

no_places!(bool, i64, u64, f64, String, BTreeMap<String, u32>, Cost, Direction, Objective, Plan);
no_places!(Compass);

query_keys! {
    /// Where a plan may begin: on any one cell of this place.
    start: Place = Place::Symbol('S'),
    read_by: (Route | Tradeoffs | Softlock | Seal, _) | (Field, From | Through),
    /// Sets where a plan may begin.
    setter(place: impl Into<Place>): *start = place.into();

    /// Where a plan may end: on any one cell of this place, which may be `anywhere`.
    goal: Place = Place::Symbol('G'),
    read_by: (Route | Tradeoffs | Softlock | Seal, _) | (Field, To | Through),
    /// Sets where a plan may end.
    setter(place: impl Into<Place>): *goal = place.into();

    /// Places to stand on, in order, before the goal.
    via: Vec<Place> = Vec::new(),
    read_by: (Route | Tradeoffs | Softlock, _),
    /// Adds a stop, after those added before.
    setter(place: impl Into<Place>): via.push(place.into());

    /// A place whose cells must all be stood on, in any order. It may have up to 4,096.
    visit: Option<Place> = None,
    read_by: (Route | Tradeoffs | Softlock, _),
    /// Sets the cells that a plan must all stand on, in any order.
    setter(place: impl Into<Place>): *visit = Some(place.into());

    /// A place whose cells must each hold a block when a plan ends.
    cover: Option<Place> = None,
    read_by: (Route | Tradeoffs | Softlock, _),
    /// Sets the cells that must each hold a block when a plan ends.
    setter(place: impl Into<Place>): *cover = Some(place.into());

    /// How far from a goal cell a plan may end, measured as on an empty map.
    within: f64 = 0.0,
    read_by: (Route | Tradeoffs | Softlock, _) | (Field, To | Through),
    /// Sets how far from a goal cell a plan may end.
    setter(distance: f64): *within = distance;

    /// Whether a plan may begin on a blocked cell, such as the one that a unit occupies. It can
    /// then be left but not entered, and no tool works on it.
    leave_blocked: bool = false,
    read_by: (Route | Tradeoffs | Field, _),
    /// Sets whether a plan may begin on a blocked cell.
    setter(on: bool): *leave_blocked = on;

    /// Whether to give the plan that ends nearest to a goal that is unreachable.
    nearest: bool = false,
    read_by: (Route, _),
    /// Sets whether to give the plan that ends nearest to a goal that is unreachable.
    setter(on: bool): *nearest = on;

    /// Whether each plan also has a `line`: some of its cells, with straight segments between them.
    smooth: bool = false,
    read_by: (Route | Tradeoffs, _),
    /// Sets whether each plan also has a [straight line](Plan::line).
    setter(on: bool): *smooth = on;

    /// What to minimize. A second measure breaks a route's ties.
    minimize: Option<Objective> = None => usually("by question"),
    read_by: (Route | Field | Matrix | Connect | Seal, _),
    /// Sets what to minimize.
    setter(objective: impl Into<Objective>): *minimize = Some(objective.into());

    /// The most effort that a plan may take.
    max_effort: Option<u64> = None,
    read_by: (Route | Tradeoffs | Field | Matrix, _),
    /// Sets the most effort that a plan may take.
    setter(effort: u64): *max_effort = Some(effort);

    /// The most time that a plan may take.
    max_time: Option<Cost> = None,
    read_by: (Route | Tradeoffs | Field | Matrix, _),
    /// Sets the most time that a plan may take.
    setter(time: impl Into<Cost>): *max_time = Some(time.into());

    /// How many of each item are held at the start.
    holding: BTreeMap<String, u32> = BTreeMap::new(),
    read_by: (Route | Tradeoffs | Softlock | Field | Matrix, _),
    /// Sets how many of an item are held at the start.
    setter(item: impl Into<String>, count: u32): holding.insert(item.into(), count);

    /// The clock at the start.
    depart: i64 = 0,
    read_by: (Route | Tradeoffs | Softlock | Field | Matrix, _),
    /// Sets the clock at the start.
    setter(tick: i64): *depart = tick;

    /// The direction that the traveller faces at the start, which counts if it has a `turn_time`.
    /// Without one, the first turn is free.
    facing: Option<Compass> = None,
    read_by: (Route | Tradeoffs | Softlock | Field | Matrix, _),
    /// Sets the direction that the traveller faces at the start.
    setter(direction: Compass): *facing = Some(direction);

    /// The name of the unit that travels. Without one, the rules hold as they are.
    unit: Option<String> = None,
    read_by: (_, _),
    /// Sets the unit that travels.
    setter(name: impl Into<String>): *unit = Some(name.into());

    /// Cells that are blocked for this query, and that no tool works on. Starts are left out, and
    /// the place may have no cell.
    avoid: Option<Place> = None,
    read_by: (Route | Tradeoffs | Softlock | Field | Matrix, _),
    /// Sets the cells that are blocked for this query.
    setter(place: impl Into<Place>): *avoid = Some(place.into());

    /// Extra time for each move that ends on a place. Entries add up.
    penalty: Vec<Penalty> = Vec::new(),
    read_by: (Route | Tradeoffs | Field | Matrix, _),
    /// Makes each move that ends on a place take so much longer.
    setter(place: impl Into<Place>, time: f64): penalty.push(Penalty::new(place, time));

    /// Whether a field lists only the cells that have a value.
    sparse: bool = false,
    read_by: (Field, _),
    /// Sets whether a field lists only the cells that have a value.
    setter(on: bool): *sparse = on;

    /// Which way a field runs: from the start, to the goal, or from one through each cell to the
    /// other.
    direction: Direction = Direction::From,
    read_by: (Field, _),
    /// Sets which way a field runs.
    setter(way: Direction): *direction = way;

    /// Whether a field to the goal also gives the next step from each cell.
    flow: bool = false,
    read_by: (Field, _),
    /// Sets whether a field to the goal also gives the next step from each cell.
    setter(on: bool): *flow = on;

    /// Places with starting values, in place of a field's start or goal. A cell's value is then the
    /// least sum of a source's value and the measure of a plan. Budgets apply to the plan alone.
    source: Sources = Sources::default(),
    read_by: (Field, From | To),
    /// Adds a source with its starting value, which may be negative.
    setter(place: impl Into<Place>, value: f64): source.push(place, value);

    /// Whether a field also tells which start, goal or source gives each cell its value.
    allocation: bool = false,
    read_by: (Field, From | To),
    /// Sets whether a field also gives the nearest source of each cell.
    setter(on: bool): *allocation = on;

    /// Whether the traveller of a field to the goal picks up nothing, so that `holding` alone says
    /// which locks open.
    no_pickup: bool = false,
    read_by: (Field, To | Through),
    /// Sets whether the traveller of a field to the goal picks up nothing.
    setter(on: bool): *no_pickup = on;

    /// The cells between which a matrix measures, in the order given.
    points: Place = Place::Symbol('$'),
    read_by: (Matrix, _),
    /// Sets the cells between which a matrix measures.
    setter(place: impl Into<Place>): *points = place.into();

    /// The cells that a network must join.
    join: Place = Place::Symbol('$'),
    read_by: (Connect, _),
    /// Sets the cells that a network must join.
    setter(place: impl Into<Place>): *join = place.into();

    /// Whether to leave out the plan or network, which may save time, and give only its cost.
    cost_only: bool = false => for_programs(),
    read_by: (Route | Connect, _),
    /// Sets whether to leave out the plan or network, and give only its cost.
    setter(on: bool): *cost_only = on;

    /// The actions so far. The answer then begins where they end, with the cells, items, uses and
    /// clock that they leave, and has only its own measures. The budgets cover both, and the
    /// measures that this plan claims are not read.
    after: Option<Plan> = None => for_programs(),
    read_by: (Route | Tradeoffs | Softlock, _),
    /// Sets the actions so far, from which to carry on.
    setter(plan: Plan): *after = Some(plan);

    /// Where the walls of a seal may stand.
    sites: Option<Place> = None => usually("`\"anywhere\"`"),
    read_by: (Seal, _),
    /// Sets where the walls of a seal may stand.
    setter(place: impl Into<Place>): *sites = Some(place.into());

    /// Whether to give the cheapest seal that encloses most, and not the one nearest to the goal.
    enclose_most: bool = false,
    read_by: (Seal, _),
    /// Sets whether to give the cheapest seal that encloses most.
    setter(on: bool): *enclose_most = on;

    /// Whether a seal comes with the routes that prove it cheapest.
    certificate: bool = false,
    read_by: (Seal, _),
    /// Sets whether a seal comes with the routes that prove it cheapest.
    setter(on: bool): *certificate = on;

    /// Whether a seal also lists each site that would seal on its own.
    chokepoints: bool = false,
    read_by: (Seal, _),
    /// Sets whether a seal also lists each site that would seal on its own.
    setter(on: bool): *chokepoints = on;
}

impl Default for Query {
    #[inline]
    fn default() -> Self {
        Self::blank()
    }
}

impl Query {
    /// From `S` to `G`, or joining every `$`.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the question minimizes: `minimize`, or else its default in this world.
    pub fn objective(&self, question: Question, world: &World) -> Objective {
        match (question, self.minimize) {
            (Question::Tradeoffs | Question::Softlock, _) | (Question::Route, None) => {
                Objective::EffortThenTime
            }
            (_, Some(objective)) => objective,
            (Question::Seal, None) => Objective::Effort,
            (Question::Connect, None)
                if world.seen_by(self.unit.as_deref()).unwrap_or(world).tool_bits_in_play()
                    != 0 =>
            {
                Objective::Effort
            }
            (Question::Connect | Question::Field | Question::Matrix, None) => Objective::Time,
        }
    }

    /// The query of the route that an answer to this one proves unreachable, if it proves any so.
    #[doc(hidden)] // For the project's own bindings.
    pub fn for_reasons(&self, answer: &Answer) -> Option<Self> {
        let query = || self.as_read_by(answer.question());
        match answer {
            Answer::Softlock(Softlock { plan: Some(plan), .. }) => Some(query().continued(plan)),
            Answer::Route(_) | Answer::Tradeoffs(_) | Answer::Softlock(_) => {
                (answer.status() == Status::Unreachable).then(query)
            }
            _ => None,
        }
    }

    /// The query that carries on after more actions than this one does.
    pub(crate) fn continued(&self, more: &Plan) -> Self {
        let earlier = self.after.iter().flat_map(Plan::actions);
        let start = self.after.as_ref().unwrap_or(more).start();
        self.clone().after(Plan::new(start, earlier.chain(more.actions()), 0, 0.into()))
    }
}
