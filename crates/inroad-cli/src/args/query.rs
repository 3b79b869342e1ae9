//! The keys of a query, as flags.

use std::path::Path;

use clap::{Arg, Args};
use inroad::{Cost, Direction, Objective, Origin, Place, Query, Question};
use inroad_io::Scenario;

use super::values::{self, one_of};
use crate::exit::Failure;
use crate::input;

// Each field is named as the key of `Query` that it replaces.
#[derive(Debug, Args)]
#[command(next_help_heading = "Query (each flag replaces the file's key)")]
pub struct QueryArgs {
    /// Begin here: X,Y, a symbol, a name or `outside`; repeat for any of several [default: S]
    #[arg(long, value_name = "PLACE", value_parser = values::place, allow_hyphen_values = true)]
    start: Vec<Place>,
    /// End here; repeat for any of several [default: G]
    #[arg(long, value_name = "PLACE", value_parser = values::place, allow_hyphen_values = true)]
    goal: Vec<Place>,
    /// Stand here before the goal; repeat for more stops, in order
    #[arg(long, value_name = "PLACE", value_parser = values::place, allow_hyphen_values = true)]
    via: Vec<Place>,
    /// Join all these cells: X,Y, a symbol, a name or `outside`; repeat for more [default: $]
    #[arg(long, value_name = "PLACE", value_parser = values::place, allow_hyphen_values = true)]
    join: Vec<Place>,
    /// End at most this far from the goal
    #[arg(long, value_name = "DISTANCE", value_parser = values::amount, allow_hyphen_values = true)]
    within: Option<f64>,
    /// If the goal is unreachable, also give the plan that ends nearest to it
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    nearest: Option<bool>,
    /// What to minimize; a second measure breaks a route's ties
    #[arg(long, value_name = "MEASURES", value_parser = one_of(Objective::ALL, Objective::name))]
    minimize: Option<Objective>,
    /// The most effort that a plan may take
    #[arg(long, value_name = "EFFORT", value_parser = values::whole, allow_hyphen_values = true)]
    max_effort: Option<u64>,
    /// The most time that a plan may take
    #[arg(long, value_name = "TIME", value_parser = values::cost, allow_hyphen_values = true)]
    max_time: Option<Cost>,
    /// Hold this at the start; repeat for more items
    #[arg(long, value_name = "ITEM[=COUNT]", value_parser = values::holding)]
    holding: Vec<(String, u32)>,
    /// The clock at the start
    #[arg(long, value_name = "TICK", allow_negative_numbers = true)]
    depart: Option<i64>,
    /// Measure from the start, or to the goal
    #[arg(long, value_parser = one_of(Direction::ALL, Direction::name))]
    direction: Option<Direction>,
    /// With `--direction to`, also give the next step from each cell
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    flow: Option<bool>,
}

impl QueryArgs {
    /// Replaces the keys of `query` that were given.
    ///
    /// # Errors
    ///
    /// If the question would not read one of them.
    pub fn apply(&self, question: Question, query: &mut Query) -> Result<(), Failure> {
        query.start = any_of(&self.start, &query.start);
        query.goal = any_of(&self.goal, &query.goal);
        query.join = any_of(&self.join, &query.join);
        if !self.via.is_empty() {
            query.via.clone_from(&self.via);
        }
        if !self.holding.is_empty() {
            query.holding.clear();
        }
        for (item, count) in &self.holding {
            let held = query.holding.entry(item.clone()).or_default();
            *held = held.saturating_add(*count);
        }
        query.within = self.within.unwrap_or(query.within);
        query.nearest = self.nearest.unwrap_or(query.nearest);
        query.minimize = self.minimize.or(query.minimize);
        query.max_effort = self.max_effort.or(query.max_effort);
        query.max_time = self.max_time.or(query.max_time);
        query.depart = self.depart.unwrap_or(query.depart);
        query.direction = self.direction.unwrap_or(query.direction);
        query.flow = self.flow.unwrap_or(query.flow);
        let unread = self.given().find(|key| !question.reads(key, query));
        unread.map_or(Ok(()), |key| Err(refusal(question, key)))
    }

    /// Refuses a flag that the question never reads, before any file is read.
    pub fn check(&self, question: Question) -> Result<(), Failure> {
        let unread = self.given().find(|key| !may_read(question, key));
        unread.map_or(Ok(()), |key| Err(refusal(question, key)))
    }

    /// Points an error at the flag that caused it, or else at its line in the file.
    pub fn blame(&self, scenario: &Scenario, file: &Path, error: inroad::Error) -> Failure {
        let located = Failure::from(scenario.locate(error.clone()));
        let failure = match error.origin() {
            Origin::Query(key) if self.given().any(|given| given == *key) => {
                Failure { cause: format!("{}: {}", flag(key), error.message()), ..located }
            }
            _ => located,
        };
        failure.about(&input::name(file))
    }

    /// Leaves out of the help a flag that the question never reads.
    pub fn hide_unread(question: Question) -> impl Fn(Arg) -> Arg {
        move |arg| {
            let key = arg.get_id().as_str();
            if Query::KEYS.contains(&key) && !may_read(question, key) {
                arg.hide(true)
            } else {
                arg
            }
        }
    }

    fn given(&self) -> impl Iterator<Item = &'static str> {
        let keys = [
            ("start", !self.start.is_empty()),
            ("goal", !self.goal.is_empty()),
            ("via", !self.via.is_empty()),
            ("join", !self.join.is_empty()),
            ("within", self.within.is_some()),
            ("nearest", self.nearest.is_some()),
            ("minimize", self.minimize.is_some()),
            ("max_effort", self.max_effort.is_some()),
            ("max_time", self.max_time.is_some()),
            ("holding", !self.holding.is_empty()),
            ("depart", self.depart.is_some()),
            ("direction", self.direction.is_some()),
            ("flow", self.flow.is_some()),
        ];
        keys.into_iter().filter_map(|(key, is_given)| is_given.then_some(key))
    }
}

fn any_of(places: &[Place], otherwise: &Place) -> Place {
    match places {
        [] => otherwise.clone(),
        [place] => place.clone(),
        _ => Place::Any(places.to_vec()),
    }
}

/// The direction in which the question reads a key, if it does in any.
fn reading_direction(question: Question, key: &str) -> Option<Direction> {
    let reads = |&direction: &Direction| question.reads(key, &Query::new().direction(direction));
    Direction::ALL.iter().copied().find(reads)
}

fn may_read(question: Question, key: &str) -> bool {
    reading_direction(question, key).is_some()
}

fn refusal(question: Question, key: &str) -> Failure {
    let hint = match reading_direction(question, key) {
        Some(direction) => format!("it does with `--direction {direction}`"),
        None => {
            let readers = Question::ALL.iter().filter(|&&other| may_read(other, key));
            let readers: Vec<_> = readers.map(|other| format!("`{other}`")).collect();
            format!("it is for {}", readers.join(", "))
        }
    };
    Failure::new(format!("`{question}` does not read {}", flag(key))).with_hint(hint)
}

fn flag(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}
