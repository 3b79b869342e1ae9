//! Queries and limits, from options and back. The options are the one list of query keys.

use inroad::query_keys::{Key, Value, ValueMut};
use inroad::{Cost, Limits, Place, Plan, Query, Question, World};
use inroad_io::Scenario;
use inroad_io::answer::Claim;
use inroad_io::given_place::floorless_in;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::input::{Input, camel_case, spells};
use crate::{host, place};

pub const LIMITS: [&str; 3] = ["timeout", "work", "memory"];

/// Overrides `query` by some options, each of which the question must read.
pub fn read(
    question: Question,
    scenario: &Scenario,
    mut query: Query,
    options: Input,
) -> Result<Query> {
    let options = || options.entries().map(|all| all.filter(|it| !LIMITS.contains(&it.key)));
    let key_of = |option: Input| Key::ALL.iter().find(|key| spells(option.key, key.name));
    for option in options()? {
        if let Some(key) = key_of(option) {
            set((key.get_mut)(&mut query), option, &scenario.world)?;
            if let Some(cell) = floorless_in(&scenario.world, (key.get)(&query)) {
                return Err(place::floor_needed(option, &scenario.world, cell));
            }
        }
    }
    let is_read = |key: &Key| question.reads(key.name, &query);
    if let Some(stray) = options()?.find(|&option| !key_of(option).is_some_and(is_read)) {
        let keys = Key::ALL.iter().filter(|key| is_read(key)).map(|key| camel_case(key.name));
        let keys: Vec<_> = keys.collect();
        let known: Vec<_> = keys.iter().map(String::as_str).chain(LIMITS).collect();
        return Err(stray.unknown(&known).about(format_args!("in this `{question}`")));
    }
    #[cfg(feature = "files")]
    if let Some(georeference) = &scenario.georeference {
        let locator = inroad_io::Locator::new(&scenario.world, Some(georeference));
        locator.query(&mut query).map_err(|(_, error)| error)?;
    }
    Ok(query)
}

/// The standard library has no clock here, so a timeout is a cancellation by the host's.
pub fn limits(options: Input) -> Result<Limits> {
    let mut limits = Limits::new();
    if let Some(milliseconds) = options.get("timeout").limit(Input::number)? {
        if milliseconds < 0.0 {
            return Err(options.get("timeout").expected("a number of milliseconds, 0 or more"));
        }
        let deadline = host::now() + milliseconds;
        limits = limits.work(u64::MAX).cancel_when(move || host::now() >= deadline);
    }
    if options.get("timeout").value == "Infinity" {
        limits = limits.work(u64::MAX);
    }
    if let Some(steps) = options.get("work").optional(|it| it.limit(Input::whole))? {
        limits = limits.work(steps.unwrap_or(u64::MAX));
    }
    if let Some(bytes) = options.get("memory").limit(Input::whole::<u64>)? {
        limits = limits.memory(bytes.try_into().unwrap_or(usize::MAX));
    }
    Ok(limits)
}

fn set(value: ValueMut, option: Input, world: &World) -> Result<()> {
    match value {
        ValueMut::Place(value) => *value = place::read(option)?,
        ValueMut::OptionalPlace(value) => *value = Some(place::read(option)?),
        ValueMut::Stops(value) if place::is_cell(option) => *value = vec![place::read(option)?],
        ValueMut::Stops(value) => *value = option.one_or_more(place::read)?,
        ValueMut::Sources(value) => *value = option.list(source)?.into(),
        ValueMut::Distance(value) => *value = option.number()?,
        ValueMut::Switch(value) => *value = option.flag()?,
        ValueMut::Objective(value) => *value = Some(option.choice()?),
        ValueMut::Effort(value) => *value = option.limit(Input::whole)?,
        ValueMut::Time(value) => *value = option.limit(cost)?,
        ValueMut::Tick(value) => *value = option.whole()?,
        ValueMut::Direction(value) => *value = option.choice()?,
        ValueMut::Plan(value) => *value = Some(plan(option, world)?),
        ValueMut::Items(counts) => {
            counts.clear();
            for item in option.entries()? {
                counts.insert(item.key.into(), item.whole().map_err(|it| it.about("`holding`"))?);
            }
        }
    }
    Ok(())
}

fn cost(input: Input) -> Result<Cost> {
    input.value.as_u64().map_or_else(|| input.number().map(Cost::from), |whole| Ok(whole.into()))
}

fn source(input: Input) -> Result<(Place, f64)> {
    let input = input.only(&["at", "value"])?;
    Ok((place::read(input.get("at"))?, input.get("value").optional(Input::number)?.unwrap_or(0.0)))
}

/// The package has made any form of a plan into the text of its JSON.
fn plan(input: Input, world: &World) -> Result<Plan> {
    host::require_all();
    let plan = Claim::read_text(input.text()?).and_then(|claim| claim.plan(world));
    plan.map_err(|error| Failure::value(format_args!("`{}`: {error}", input.key)))
}

/// The options that make this query from the default one.
pub fn write(query: &Query) -> serde_json::Value {
    let entry = |(key, value): (&Key, Value)| {
        let value = match value {
            Value::Place(place) => place::write(place),
            Value::OptionalPlace(place) => place::write(place.as_ref()?),
            Value::Stops(stops) => stops.iter().map(place::write).collect(),
            Value::Sources(sources) => {
                let source = |(at, value)| json!({ "at": place::write(at), "value": value });
                sources.iter().map(source).collect()
            }
            Value::Distance(&distance) => distance.into(),
            Value::Switch(&on) => on.into(),
            Value::Objective(&objective) => objective?.name().into(),
            Value::Effort(&effort) => effort?.into(),
            Value::Time(&time) => time?.as_f64().into(),
            Value::Items(counts) => counts.clone().into_iter().collect(),
            Value::Tick(&tick) => tick.into(),
            Value::Direction(direction) => direction.name().into(),
            // No scenario has one.
            Value::Plan(_) => return None,
        };
        Some((camel_case(key.name), value))
    };
    Key::set_in(query).filter_map(entry).collect()
}
