//! What is asked of a world: the one list of query keys.

use std::collections::BTreeMap;

use super::{
    Answer, Cost, Direction, Error, ErrorKind, Objective, Origin, Penalty, Place, Plan, Question,
    Softlock, Sources, Status, Value, ValueMut, World,
};

/// One field of a [`Query`]. Files, flags, keywords and pickles are all made from [`Key::ALL`].
#[derive(Debug)]
pub struct Key {
    /// The name of the field.
    pub name: &'static str,
    /// The help of its flag. A key with none is for programs alone, and is not in files either.
    pub help: Option<&'static str>,
    /// Its value in a query.
    pub get: fn(&Query) -> Value<'_>,
    /// The same, for setting it.
    pub get_mut: fn(&mut Query) -> ValueMut<'_>,
}

impl Key {
    /// The key with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|key| key.name == name)
    }

    /// The keys that do not have their default in a query, with their values.
    pub fn set_in(query: &Query) -> impl Iterator<Item = (&'static Self, Value<'_>)> {
        let default = Query::new();
        let entries = Self::ALL.iter().map(|key| (key, (key.get)(query)));
        entries.filter(move |(key, value)| *value != (key.get)(&default))
    }
}

/// Declares [`Query`] and all that must be kept in step with its fields. `read_by` is a pattern of
/// a question and a field's direction.
macro_rules! query_keys {
    ($(
        $(#[$doc:meta])*
        $key:ident: $type:ty = $default:expr,
        read_by: $readers:pat,
        $(help: $help:expr,)?
        $(#[$setter_doc:meta])*
        setter($($argument:ident: $argument_type:ty),+): $set:expr;
    )+) => {
        /// The details of a question. Each [`Question`] ignores the keys that it does not
        /// [read](Question::reads).
        ///
        /// ```
        /// use inroad::{Objective, Query};
        ///
        /// let query = Query::new().start((0, 0)).via('a').minimize(Objective::Time);
        /// assert_eq!(query.via.len(), 1);
        /// ```
        #[derive(Debug, Clone, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
        #[non_exhaustive]
        pub struct Query {
            $($(#[$doc])* pub $key: $type,)+
        }

        impl Default for Query {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl Query {
            /// The name of each field, which is also its key in Python and, but for `cost_only`,
            /// in files and flags.
            pub const KEYS: &'static [&'static str] = &[$($(($help as Option<&str>, stringify!($key)).1,)?)+];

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
                let outside = |value: Value| value.places().iter().any(Place::names_outside);
                // No wall can stand on the ring, so to offer it as a site adds none.
                let counts = |key| key != "sites" && question.reads(key, self);
                false $($(|| ($help as Option<&str>, outside((&self.$key).into())).1 && counts(stringify!($key)))?)+
            }

            /// A copy in which each key that the question does not read has its default. A plan
            /// in an answer to that question is checked against it.
            #[must_use]
            pub fn as_read_by(&self, question: Question) -> Self {
                let reads = |key| question.reads(key, self);
                Self { $($key: if reads(stringify!($key)) { self.$key.clone() } else { $default },)+ }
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

        impl Key {
            /// Every key.
            pub const ALL: &'static [Self] = &[$($(Self {
                name: stringify!($key),
                help: $help,
                get: |query| (&query.$key).into(),
                get_mut: |query| (&mut query.$key).into(),
            },)?)+];
        }
    };
}

query_keys! {
    /// Where a plan may begin. The default is `S`.
    start: Place = Place::Symbol('S'),
    read_by: (Route | Tradeoffs | Softlock | Seal, _) | (Field, From | Through),
    help: Some("Begin here: X,Y, a symbol, a name or `outside`; repeat for any of several \
        [default: S]"),
    /// Sets where a plan may begin.
    setter(place: impl Into<Place>): *start = place.into();

    /// Where a plan may end. The default is `G`.
    goal: Place = Place::Symbol('G'),
    read_by: (Route | Tradeoffs | Softlock | Seal, _) | (Field, To | Through),
    help: Some("End here, or `anywhere`; repeat for any of several [default: G]"),
    /// Sets where a plan may end.
    setter(place: impl Into<Place>): *goal = place.into();

    /// Places to stand on, in order, before the goal.
    via: Vec<Place> = Vec::new(),
    read_by: (Route | Tradeoffs | Softlock, _),
    help: Some("Stand here before the goal; repeat for more stops, in order"),
    /// Adds a stop, after those added before.
    setter(place: impl Into<Place>): via.push(place.into());

    /// Cells that a plan must all stand on, at any moment and in any order. There may be up to
    /// [`MAX_VISITS`](crate::MAX_VISITS).
    visit: Option<Place> = None,
    read_by: (Route | Tradeoffs | Softlock, _),
    help: Some("Stand on every cell of this place, in any order; repeat for more"),
    /// Sets the cells that a plan must all stand on, in any order.
    setter(place: impl Into<Place>): *visit = Some(place.into());

    /// How far from a goal cell a plan may end, measured as on an empty map.
    within: f64 = 0.0,
    read_by: (Route | Tradeoffs | Softlock, _) | (Field, To | Through),
    help: Some("End at most this far from the goal"),
    /// Sets how far from a goal cell a plan may end.
    setter(distance: f64): *within = distance;

    /// Whether a plan may begin on a blocked cell, such as the one that a unit occupies. Each
    /// blocked start cell then counts as terrain that can be left but not entered, and that no tool
    /// works on. A step from it costs as the cell entered does. In a field to the goal, each blocked
    /// cell that no tool changes is such a start.
    leave_blocked: bool = false,
    read_by: (Route | Tradeoffs | Field, _),
    help: Some("Let a plan begin on a blocked cell, such as the one that a unit occupies"),
    /// Sets whether a plan may begin on a blocked cell.
    setter(on: bool): *leave_blocked = on;

    /// Whether to give the plan that ends nearest to a goal that is unreachable.
    nearest: bool = false,
    read_by: (Route, _),
    help: Some("If the goal is unreachable, also give the plan that ends nearest to it"),
    /// Sets whether to give the plan that ends nearest to a goal that is unreachable.
    setter(on: bool): *nearest = on;

    /// What to minimize, if not the question's default.
    minimize: Option<Objective> = None,
    read_by: (Route | Field | Matrix | Connect | Seal, _),
    help: Some("What to minimize; a second measure breaks a route's ties"),
    /// Sets what to minimize.
    setter(objective: impl Into<Objective>): *minimize = Some(objective.into());

    /// The most effort that a plan may take.
    max_effort: Option<u64> = None,
    read_by: (Route | Tradeoffs | Field | Matrix, _),
    help: Some("The most effort that a plan may take"),
    /// Sets the most effort that a plan may take.
    setter(effort: u64): *max_effort = Some(effort);

    /// The most time that a plan may take.
    max_time: Option<Cost> = None,
    read_by: (Route | Tradeoffs | Field | Matrix, _),
    help: Some("The most time that a plan may take"),
    /// Sets the most time that a plan may take.
    setter(time: impl Into<Cost>): *max_time = Some(time.into());

    /// How many of each item are held at the start.
    holding: BTreeMap<String, u32> = BTreeMap::new(),
    read_by: (Route | Tradeoffs | Softlock | Field | Matrix, _),
    help: Some("Hold this at the start; repeat for more items"),
    /// Sets how many of an item are held at the start.
    setter(item: impl Into<String>, count: u32): holding.insert(item.into(), count);

    /// The clock at the start.
    depart: i64 = 0,
    read_by: (Route | Tradeoffs | Softlock | Field | Matrix, _),
    help: Some("The clock at the start"),
    /// Sets the clock at the start.
    setter(tick: i64): *depart = tick;

    /// The [unit](crate::Unit) that travels. By default the rules hold as they are.
    unit: Option<String> = None,
    read_by: (_, _),
    /// Sets the unit that travels.
    setter(name: impl Into<String>): *unit = Some(name.into());

    /// Cells that are blocked for this query, and that no tool works on. Starts are left out, and
    /// the place may have no cell. It adds no ring.
    avoid: Option<Place> = None,
    read_by: (Route | Tradeoffs | Softlock | Field | Matrix, _),
    /// Sets the cells that are blocked for this query.
    setter(place: impl Into<Place>): *avoid = Some(place.into());

    /// Extra time for each move that ends on a place. Entries add up, and add no ring.
    penalty: Vec<Penalty> = Vec::new(),
    read_by: (Route | Tradeoffs | Field | Matrix, _),
    /// Makes each move that ends on a place take so much longer.
    setter(place: impl Into<Place>, time: f64): penalty.push(Penalty::new(place, time));

    /// Whether a field lists only the cells that have a value.
    sparse: bool = false,
    read_by: (Field, _),
    /// Sets whether a field lists only the cells that have a value.
    setter(on: bool): *sparse = on;

    /// Which way a field runs.
    direction: Direction = Direction::From,
    read_by: (Field, _),
    help: Some("Measure from the start, to the goal, or from one through each cell to the other"),
    /// Sets which way a field runs.
    setter(way: Direction): *direction = way;

    /// Whether a field to the goal also gives the [next step](crate::Field::next_step) from each cell.
    flow: bool = false,
    read_by: (Field, _),
    help: Some("With `--direction to`, also give the next step from each cell"),
    /// Sets whether a field to the goal also gives the next step from each cell.
    setter(on: bool): *flow = on;

    /// If there are any, they take the place of a field's start or goal. A cell's value is then the
    /// least sum of a source's value and the measure of a plan. Budgets apply to the plan alone.
    source: Sources = Sources::default(),
    read_by: (Field, From | To),
    help: Some("Instead of the start or goal, a place with a starting value; repeat for more"),
    /// Adds a source with its starting value, which may be negative.
    setter(place: impl Into<Place>, value: f64): source.push(place, value);

    /// Whether a field also gives the [nearest source](crate::Field::nearest_source) of each cell.
    allocation: bool = false,
    read_by: (Field, From | To),
    help: Some("Also tell which start, goal or source gives each cell its value"),
    /// Sets whether a field also gives the nearest source of each cell.
    setter(on: bool): *allocation = on;

    /// Whether the traveller of a field to the goal picks up nothing, so that
    /// [`holding`](Self::holding) alone says which locks open.
    no_pickup: bool = false,
    read_by: (Field, To | Through),
    help: Some("Pick up no items, so that --holding alone says which locks open"),
    /// Sets whether the traveller of a field to the goal picks up nothing.
    setter(on: bool): *no_pickup = on;

    /// The cells between which a matrix measures, in the order given. The default is `$`.
    points: Place = Place::Symbol('$'),
    read_by: (Matrix, _),
    help: Some("Measure between all these cells: X,Y, a symbol or a name; repeat for more \
        [default: $]"),
    /// Sets the cells between which a matrix measures.
    setter(place: impl Into<Place>): *points = place.into();

    /// The cells that a network must join. The default is `$`.
    join: Place = Place::Symbol('$'),
    read_by: (Connect, _),
    help: Some("Join all these cells: X,Y, a symbol, a name or `outside`; repeat for more \
        [default: $]"),
    /// Sets the cells that a network must join.
    setter(place: impl Into<Place>): *join = place.into();

    /// Whether to leave out the plan or network, which may save time, and give only its cost.
    cost_only: bool = false,
    read_by: (Route | Connect, _),
    help: None,
    /// Sets whether to leave out the plan or network, and give only its cost.
    setter(on: bool): *cost_only = on;

    /// The actions so far. The answer then begins where they end, with the cells, items, uses and
    /// clock that they leave, and has only its own measures. The budgets cover both, and the
    /// measures that this plan claims are not read.
    after: Option<Plan> = None,
    read_by: (Route | Tradeoffs | Softlock, _),
    help: None,
    /// Sets the actions so far, from which to carry on.
    setter(plan: Plan): *after = Some(plan);

    /// Where the walls of a seal may stand. By default they may stand anywhere.
    sites: Option<Place> = None,
    read_by: (Seal, _),
    help: Some("Build walls only here; repeat for more [default: anywhere]"),
    /// Sets where the walls of a seal may stand.
    setter(place: impl Into<Place>): *sites = Some(place.into());

    /// Whether to give the cheapest seal that encloses most, and not the one nearest to the goal.
    enclose_most: bool = false,
    read_by: (Seal, _),
    help: Some("Of the cheapest seals, give the one that encloses most, not the one nearest to \
        the goal"),
    /// Sets whether to give the cheapest seal that encloses most.
    setter(on: bool): *enclose_most = on;

    /// Whether a seal comes with the [routes](crate::FlowPath) that prove it cheapest.
    certificate: bool = false,
    read_by: (Seal, _),
    help: Some("Also give the routes that prove that no seal is cheaper"),
    /// Sets whether a seal comes with the routes that prove it cheapest.
    setter(on: bool): *certificate = on;

    /// Whether a seal also lists each site that would seal on its own.
    chokepoints: bool = false,
    read_by: (Seal, _),
    help: Some("Also list each site where one wall would do"),
    /// Sets whether a seal also lists each site that would seal on its own.
    setter(on: bool): *chokepoints = on;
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

    /// Checks all that needs no place to be looked up.
    pub(crate) fn validate(&self, question: Question, world: &World) -> Result<(), Error> {
        // This looks a key up by its name, so it comes last in each test.
        let reads = |key| question.reads(key, self);
        let invalid = |key, message: String| Err(Error::query(ErrorKind::Invalid, key, message));
        if !(0.0..).contains(&self.within) && reads("within") {
            return invalid(
                "within",
                format!("{} is no distance: it must be 0 or more", self.within),
            );
        }
        if let Some(time) = self.max_time.filter(|_| reads("max_time"))
            && !(0.0..).contains(&time.as_f64())
        {
            return invalid("max_time", format!("{time} is no time: it must be 0 or more"));
        }
        if self.nearest && !self.via.is_empty() && reads("nearest") {
            return invalid("nearest", "it cannot be combined with `via`".into());
        }
        if self.nearest && self.visit.is_some() && reads("nearest") {
            return invalid("nearest", "it cannot be combined with `visit`".into());
        }
        if self.flow && self.direction != Direction::To && reads("flow") {
            return invalid(
                "flow",
                "next steps lead to the goal: set `direction` to \"to\"".into(),
            );
        }
        if !self.source.is_empty() && reads("source") {
            self.source.validate()?;
        }
        let objective = self.objective(question, world);
        if matches!(
            question,
            Question::Field | Question::Matrix | Question::Connect | Question::Seal
        ) && objective.second().is_some()
        {
            return invalid(
                "minimize",
                format!("`{question}` has one measure: \"effort\" or \"time\""),
            );
        }
        if !world.floors().is_empty() && self.has_ring(question) {
            let message = "`outside` is a ring around one map, and this world has floors";
            return Err(Error::new(ErrorKind::Refused, Origin::Map, message));
        }
        world.link_table()?;
        if question == Question::Seal {
            world.refuse_for_seal()?;
        }
        world.check_clock()
    }
}
