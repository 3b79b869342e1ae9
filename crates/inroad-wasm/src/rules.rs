//! Rules, from options and back.

use inroad::{Link, Rules, RulesBuilder, Schedule, Side, Sides, Terrain, Tool, World};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::place;

/// In the order in which they apply.
pub const KEYS: [&str; 10] = [
    "terrains",
    "digits",
    "breaking",
    "bridging",
    "tools",
    "links",
    "moves",
    "cutCorners",
    "stepTime",
    "cellSize",
];

/// The rules of a new world. As in a scenario, terrains of its own replace the built-in rules.
pub fn new(options: Input) -> Result<Rules> {
    if options.entries()?.next().is_none() {
        return Ok(Rules::default());
    }
    let is_builtin = options.get("terrains").value.is_null();
    amend(if is_builtin { Rules::builtin() } else { Rules::builder() }, options.only(&KEYS)?, &KEYS)
}

/// Applies those of `keys` that are given.
pub fn amend(rules: RulesBuilder, options: Input, keys: &[&'static str]) -> Result<Rules> {
    let mut given = keys.iter().map(|key| options.get(key)).filter(|it| !it.value.is_null());
    Ok(given.try_fold(rules, apply)?.build()?)
}

fn apply(rules: RulesBuilder, option: Input) -> Result<RulesBuilder> {
    Ok(match option.key {
        "terrains" => named(option, terrain)?.fold(rules, RulesBuilder::terrain),
        "tools" => named(option, tool)?.fold(rules, RulesBuilder::tool),
        "links" => named(option, link)?.fold(rules, RulesBuilder::link),
        "digits" => rules.digits(option.choice()?),
        "moves" => rules.moves(option.choice()?),
        "cutCorners" => rules.cut_corners(option.choice()?),
        "stepTime" => rules.step_time(option.choice()?),
        "cellSize" => {
            let (width, height) = cell_size(option)?;
            rules.cell_size(width, height)
        }
        "breaking" => {
            let (width, height, limit) = breaking(option)?;
            rules.breaking(width, height, limit)
        }
        _ => {
            let (period, limit) = bridging(option)?;
            rules.bridging(period, limit)
        }
    })
}

pub fn cell_size(option: Input) -> Result<(f64, f64)> {
    option.value.as_f64().map_or_else(|| option.size(Input::number), |side| Ok((side, side)))
}

pub fn breaking(option: Input) -> Result<(u32, u32, Option<u32>)> {
    let option = option.only(&["size", "limit"])?;
    let size = option.get("size").optional(|it| it.size(Input::whole))?;
    let (width, height) = size.unwrap_or((1, 1));
    Ok((width, height, option.get("limit").limit(Input::whole)?))
}

pub fn bridging(option: Input) -> Result<(u32, Option<u32>)> {
    let option = option.only(&["period", "limit"])?;
    let period = option.get("period").optional(Input::whole)?;
    Ok((period.unwrap_or(1), option.get("limit").limit(Input::whole)?))
}

/// Reads an object with a rule under each name.
fn named<T>(option: Input, read: fn(Input) -> Result<T>) -> Result<std::vec::IntoIter<T>> {
    // The package sends pairs, since their order counts.
    let pair = |pair: Input| {
        let name = Input::new(option.key, &pair.value[0]).text()?;
        let rule = read(Input::new(name, &pair.value[1]));
        rule.map_err(|failure| failure.about(format_args!("{name:?} of `{}`", option.key)))
    };
    Ok(option.list(pair)?.into_iter())
}

fn terrain(table: Input) -> Result<Terrain> {
    const KEYS: &[&str] = &[
        "symbols", "blocked", "time", "period", "phase", "open", "fragile", "needs", "gives",
        "exits", "entries",
    ];
    let mut terrain = Terrain::new(table.key);
    terrain.schedule = table.get("period").optional(Input::whole)?.map(Schedule::every);
    for option in table.entries()? {
        match (option.key, &mut terrain.schedule) {
            ("symbols", _) => terrain.symbols = option.string()?,
            ("blocked", _) => terrain.blocked = option.flag()?,
            ("time", _) => terrain.time = option.number()?,
            ("period", _) => {}
            ("phase", Some(schedule)) => schedule.phase = option.whole()?,
            ("open", Some(schedule)) => schedule.open = option.whole()?,
            ("phase" | "open", None) => {
                return Err(Failure::value(format_args!("`{}` needs a `period`", option.key)));
            }
            ("fragile", _) => terrain.fragile = option.flag()?,
            ("needs", _) => terrain.needs = Some(item(option)?),
            ("gives", _) => terrain.gives = Some(item(option)?),
            ("exits", _) => terrain.exits = sides(option)?,
            ("entries", _) => terrain.entries = sides(option)?,
            _ => return Err(option.unknown(KEYS)),
        }
    }
    Ok(terrain)
}

fn tool(table: Input) -> Result<Tool> {
    const KEYS: &[&str] = &["on", "into", "size", "effort", "time", "limit", "spends"];
    let on = table.only(KEYS)?.get("on").one_or_more(Input::string)?;
    let mut tool = Tool::new(table.key, on, table.get("into").string()?);
    tool.size = table.get("size").optional(|it| it.size(Input::whole))?.unwrap_or(tool.size);
    tool.effort = table.get("effort").optional(Input::whole)?.unwrap_or(tool.effort);
    tool.time = table.get("time").optional(Input::number)?.unwrap_or(tool.time);
    tool.limit = table.get("limit").limit(Input::whole)?;
    tool.spends = table.get("spends").optional(item)?;
    Ok(tool)
}

fn link(table: Input) -> Result<Link> {
    const KEYS: &[&str] = &["from", "to", "bothWays", "time", "needs", "nextFloor", "aligned"];
    let from = place::read(table.only(KEYS)?.get("from"))?;
    let mut link = Link::new(table.key, from, place::read(table.get("to"))?);
    link.both_ways = table.get("bothWays").optional(Input::flag)?.unwrap_or(link.both_ways);
    link.time = table.get("time").optional(Input::number)?.unwrap_or(link.time);
    link.needs = table.get("needs").optional(item)?;
    link.next_floor = table.get("nextFloor").optional(Input::flag)?.unwrap_or(link.next_floor);
    link.aligned = table.get("aligned").optional(Input::flag)?.unwrap_or(link.aligned);
    Ok(link)
}

/// Refuses the links of some options if a cell at one of their ends lacks its floor.
pub fn check_links(world: &World, options: Input) -> Result<()> {
    for pair in options.get("links").items().unwrap_or_default() {
        let table = Input::new("links", &pair.value[1]);
        place::read_in(table.get("from"), world)?;
        place::read_in(table.get("to"), world)?;
    }
    Ok(())
}

fn sides(option: Input) -> Result<Sides> {
    option.one_or_more(Input::choice::<Side>).map(Sides::from_iter)
}

/// An empty name would be an item like any other, and not the lack of one that it looks like.
fn item(option: Input) -> Result<String> {
    let name = Some(option.string()?).filter(|name| !name.trim().is_empty());
    name.ok_or_else(|| option.expected("the name of an item, or be left out"))
}

/// The options that make these rules, with each terrain, tool and link as a pair.
pub fn write(rules: &Rules) -> Value {
    let sides = |sides: Sides| Value::from_iter(sides.iter().map(Side::name));
    let terrain = |it: &Terrain| {
        json!([it.name, {
            "symbols": it.symbols, "blocked": it.blocked, "time": it.time,
            "period": it.schedule.map(|it| it.period), "phase": it.schedule.map(|it| it.phase),
            "open": it.schedule.map(|it| it.open), "fragile": it.fragile, "needs": it.needs,
            "gives": it.gives, "exits": sides(it.exits), "entries": sides(it.entries),
        }])
    };
    let tool = |it: &Tool| {
        json!([it.name, {
            "on": it.on, "into": it.into, "size": it.size, "effort": it.effort, "time": it.time,
            "limit": it.limit, "spends": it.spends,
        }])
    };
    let link = |it: &Link| {
        json!([it.name, {
            "from": place::write(&it.from), "to": place::write(&it.to), "bothWays": it.both_ways,
            "time": it.time, "needs": it.needs, "nextFloor": it.next_floor, "aligned": it.aligned,
        }])
    };
    json!({
        "terrains": Value::from_iter(rules.terrains().iter().map(terrain)),
        "tools": Value::from_iter(rules.tools().iter().map(tool)),
        "links": Value::from_iter(rules.links().iter().map(link)),
        "moves": rules.moves().name(),
        "cutCorners": rules.cut_corners().name(),
        "stepTime": rules.step_time().name(),
        "cellSize": rules.cell_size(),
    })
}
