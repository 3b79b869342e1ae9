//! The `serde` forms of the types that have invariants. Each is read back through its constructor.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::builder::check_length;
use super::{
    Action, Cell, Cost, Error, Field, Heading, Measure, Plan, Rules, RulesBuilder, Side, Sides,
    Status, Stop,
};

/// Stores a type as a plainer one, by a function each way.
macro_rules! stored_as {
    ($type:ty, $form:ty, $store:expr, $load:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let store: fn(&Self) -> $form = $store;
                store(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load: fn($form) -> Result<Self, Error> = $load;
                load(<$form>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

stored_as!(Cell, [i32; 2], |&cell| cell.into(), |pair| Ok(pair.into()));
stored_as!(Sides, Vec<Side>, |sides| sides.iter().collect(), |sides| Ok(Sides::from_iter(sides)));
stored_as!(Rules, RulesBuilder, |rules| rules.parts().clone(), RulesBuilder::build);

#[derive(Serialize, Deserialize)]
struct StoredPlan {
    start: Cell,
    actions: Vec<Action>,
    effort: u64,
    time: Cost,
}

stored_as!(
    Plan,
    StoredPlan,
    |plan| {
        let actions = plan.actions().collect();
        StoredPlan { start: plan.start(), actions, effort: plan.effort(), time: plan.time() }
    },
    |plan| Ok(Plan::new(plan.start, plan.actions, plan.effort, plan.time))
);

#[derive(Serialize, Deserialize)]
struct StoredField {
    status: Status,
    measure: Measure,
    stopped: Option<Stop>,
    size: (usize, usize),
    values: Vec<Option<Cost>>,
    flow: Option<Vec<Option<Heading>>>,
    next_links: Vec<(Cell, usize, Cell)>,
    allocation: Option<(Vec<Cell>, Vec<Option<usize>>)>,
}

stored_as!(
    Field,
    StoredField,
    |field| {
        let Field { status, measure, stopped, .. } = *field;
        let (size, values) = ((field.width(), field.height()), field.values().collect());
        let (flow, next_links) = (field.flow.clone(), field.next_links().collect());
        let cells = (0..size.0 * size.1).map(|index| Cell::from_index(index, size.0));
        let nearest = || cells.map(|cell| field.nearest_source(cell)).collect();
        let allocation = field.has_allocation().then(|| (field.sources().to_vec(), nearest()));
        StoredField { status, measure, stopped, size, values, flow, next_links, allocation }
    },
    |stored| {
        let StoredField { status, measure, stopped, size: (width, height), values, flow, .. } =
            stored;
        flow.iter().try_for_each(|steps| check_length(width, height, steps.len()))?;
        let cells = values.iter().map(|&value| (value, None));
        let mut field = Field::new(width, height, measure, cells)?;
        (field.status, field.stopped, field.flow) = (status, stopped, flow);
        let field = field.with_next_links(stored.next_links);
        let Some((sources, nearest)) = stored.allocation else { return Ok(field) };
        field.with_allocation(sources, nearest.into_iter())
    }
);

// A cost is a bare number in text. A binary format cannot tell an integer from a float when it
// reads, so there it is stored as both.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number")]
enum Number {
    Whole(u64),
    Real(f64),
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_whole() {
            whole if !serializer.is_human_readable() => {
                (whole, self.as_f64()).serialize(serializer)
            }
            Some(whole) => serializer.serialize_u64(whole),
            None => serializer.serialize_f64(self.as_f64()),
        }
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            let (whole, real) = <(Option<u64>, f64)>::deserialize(deserializer)?;
            return Ok(whole.map_or(real.into(), Self::from));
        }
        Ok(match Number::deserialize(deserializer)? {
            Number::Whole(whole) => whole.into(),
            Number::Real(real) => real.into(),
        })
    }
}
