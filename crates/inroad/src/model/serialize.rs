//! The `serde` forms of the parts of answers that have invariants. Each is read back through its
//! constructor.

use std::fmt;

use serde::de::{self, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Action, Cell, Cost, Error, ErrorKind, Field, Heading, Measure, Origin, Plan, Status, Stop,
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

#[derive(Serialize, Deserialize)]
struct StoredPlan {
    start: Cell,
    actions: Vec<Action>,
    effort: u64,
    time: Cost,
    #[serde(default)]
    line: Option<(Vec<Cell>, Cost)>,
}

stored_as!(
    Plan,
    StoredPlan,
    |plan| {
        let actions = plan.actions().collect();
        let line = plan.line().map(Vec::from).zip(plan.line_time());
        StoredPlan { start: plan.start(), actions, effort: plan.effort(), time: plan.time(), line }
    },
    |stored| {
        let plan = Plan::new(stored.start, stored.actions, stored.effort, stored.time);
        Ok(stored.line.into_iter().fold(plan, |plan, (cells, time)| plan.with_line(cells, time)))
    }
);

#[derive(Serialize, Deserialize)]
struct StoredField {
    status: Status,
    measure: Measure,
    stopped: Option<Stop>,
    size: (usize, usize),
    /// The cells of a sparse field. The lists below then have an entry for each of these alone.
    #[serde(default)]
    cells: Option<Vec<Cell>>,
    values: Vec<Option<Cost>>,
    flow: Option<Vec<Option<Heading>>>,
    next_links: Vec<(Cell, usize, Cell)>,
    allocation: Option<(Vec<Cell>, Vec<Option<usize>>)>,
    #[serde(default)]
    wraps: bool,
}

stored_as!(Field, StoredField, store_field, load_field);

fn store_field(field: &Field) -> StoredField {
    let Field { status, measure, stopped, wraps, .. } = *field;
    let size = (field.width(), field.height());
    let (cells, values): (Option<Vec<_>>, Vec<_>) = if field.is_sparse() {
        let (cells, values) = field.cells().map(|(cell, value)| (cell, Some(value))).unzip();
        (Some(cells), values)
    } else {
        (None, field.values().collect())
    };
    let cell = |slot| cells.as_ref().map_or(Cell::from_index(slot, size.0), |cells| cells[slot]);
    let nearest = || (0..values.len()).map(|slot| field.nearest_source(cell(slot))).collect();
    let allocation = field.has_allocation().then(|| (field.sources().to_vec(), nearest()));
    let (flow, next_links) = (field.flow.clone(), field.next_links().collect());
    StoredField {
        status,
        measure,
        stopped,
        size,
        cells,
        values,
        flow,
        next_links,
        allocation,
        wraps,
    }
}

fn load_field(stored: StoredField) -> Result<Field, Error> {
    let StoredField { measure, size: (width, height), cells, values, flow, .. } = stored;
    let count = cells.as_ref().map_or(width.saturating_mul(height), Vec::len);
    let mut lengths = flow.iter().map(Vec::len).chain([values.len()]);
    if let Some(length) = lengths.find(|&length| length != count) {
        let message = format!("the field has {count} cells, and one of its lists {length}");
        return Err(Error::new(ErrorKind::Invalid, Origin::Map, message));
    }
    let mut field = match cells {
        Some(cells) => {
            let entry = |(&cell, value): (&Cell, &Option<Cost>)| {
                (cell, value.unwrap_or(f64::INFINITY.into()), None)
            };
            Field::from_cells(width, height, measure, cells.iter().zip(&values).map(entry))?
        }
        None => Field::new(width, height, measure, values.iter().map(|&value| (value, None)))?,
    };
    (field.status, field.stopped, field.flow) = (stored.status, stored.stopped, flow);
    field.wraps = stored.wraps;
    let field = field.with_next_links(stored.next_links);
    let Some((sources, nearest)) = stored.allocation else { return Ok(field) };
    field.with_allocation(sources, nearest.into_iter())
}

// A cost is a bare number in text. A binary format cannot tell an integer from a float when it
// reads, so there it is stored as both.
impl Serialize for Cost {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let real = self.as_f64();
        match self.as_whole() {
            whole if !serializer.is_human_readable() => (whole, real).serialize(serializer),
            Some(whole) => serializer.serialize_u64(whole),
            // A field may have negative values.
            None if real < 0.0 && f64::from(real as i32) == real => {
                serializer.serialize_i32(real as i32)
            }
            None => serializer.serialize_f64(real),
        }
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return deserializer.deserialize_any(NumberVisitor);
        }
        let (whole, real) = <(Option<u64>, f64)>::deserialize(deserializer)?;
        Ok(whole.map_or(real.into(), Self::from))
    }
}

struct NumberVisitor;

impl de::Visitor<'_> for NumberVisitor {
    type Value = Cost;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Cost, E> {
        Ok(whole.into())
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Cost, E> {
        Ok(u64::try_from(whole).map_or((whole as f64).into(), Cost::from))
    }

    fn visit_f64<E>(self, real: f64) -> Result<Cost, E> {
        Ok(real.into())
    }
}
