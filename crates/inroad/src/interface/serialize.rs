//! The `serde` forms of rules and queries, which are those of a scenario file.

use std::mem::take;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::form::{Cause, Data, Form, Mismatch, Shape, Step, Table, tighten};
use crate::model::{
    Link, Penalty, Place, Query, Rules, RulesBuilder, Schedule, Sides, Sources, Terrain, Tool, Unit,
};

macro_rules! by_form {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Serialize::serialize(&self.write(), serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                read(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )+};
}

by_form!(Link, Penalty, Place, Query, RulesBuilder, Schedule, Sides, Sources, Terrain, Tool, Unit);

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.parts().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RulesBuilder::deserialize(deserializer)?.build().map_err(D::Error::custom)
    }
}

fn read<T: Form>(mut data: Data) -> Result<T, String> {
    let read = tighten(&mut data, T::SHAPE, &mut migrate).and_then(|()| T::read(data));
    read.map_err(|Mismatch { path, cause }| {
        let path = path.iter().filter_map(Step::name).map(|name| format!("`{name}`: "));
        let cause = match *cause {
            Cause::WrongType(what, _) | Cause::WrongValue(what, _) => format!("expected {what}"),
            Cause::UnknownKey(key, _) => format!("unknown field `{key}`"),
            Cause::Invalid(message) => message,
        };
        path.chain([cause]).collect()
    })
}

/// Rewrites what version 0.1 stored: a place under the name of its kind, and a terrain's schedule
/// in a table of its own.
fn migrate(data: &mut Data, shape: Shape) -> Result<(), Mismatch> {
    let Data::Table(table) = data else { return Ok(()) };
    match (shape, &mut table.0[..]) {
        (Shape::Place, [(kind, value)]) => match (kind.as_str(), value) {
            ("cell" | "symbol" | "named" | "any", value) => *data = take(value),
            ("on_floor", Data::List(both)) => {
                *data = Data::Table(["place", "floor"].into_iter().zip(take(both)).collect());
            }
            _ => {}
        },
        (Shape::Record(keys), _) if keys.name == "Terrain" => {
            let schedule = table.remove("schedule").map(Option::<Table>::read).transpose()?;
            table.0.extend(schedule.flatten().unwrap_or_default().0);
        }
        _ => {}
    }
    Ok(())
}
