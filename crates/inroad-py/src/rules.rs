//! Rules, from keyword arguments and back. Terrains, tools and links travel as dictionaries.

use inroad::{Link, Place, Rules, RulesBuilder, Schedule, Side, Sides, Terrain, Tool, World};
use inroad_io::{Files, Reader};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Argument, each_keyword, named, unexpected};
use crate::error::{Error, OrRaise};
use crate::query;

/// In the order in which they apply.
const KEYS: [&str; 10] = [
    "terrains",
    "digits",
    "breaking",
    "bridging",
    "tools",
    "links",
    "moves",
    "cut_corners",
    "step_time",
    "cell_size",
];

/// The rules of a new world. As in a scenario, terrains of its own replace the built-in rules.
pub fn new(keywords: &Bound<'_, PyDict>, files: &dyn Files) -> PyResult<Rules> {
    if keywords.is_empty() {
        return Ok(Rules::default());
    }
    let keywords = keywords.copy()?;
    let file = keywords.call_method1("pop", ("rules", None::<()>))?;
    let base = match Argument::new("rules", &file).optional(Argument::path)? {
        Some(path) => Reader::new().rules(path).read_rules_linked(files).or_raise()?.to_builder(),
        None if given(&keywords, "terrains")?.is_some() => Rules::builder(),
        None => Rules::builtin(),
    };
    amend(base, &keywords, None)
}

fn given<'py>(keywords: &Bound<'py, PyDict>, key: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
    Ok(keywords.get_item(key)?.filter(|value| !value.is_none()))
}

/// With a world, the ends of the links must fit it.
pub fn amend(
    mut rules: RulesBuilder,
    keywords: &Bound<'_, PyDict>,
    world: Option<&World>,
) -> PyResult<Rules> {
    each_keyword(keywords, |Argument { key, .. }| match KEYS.contains(&key) {
        true => Ok(()),
        false => Err(unexpected(key, &KEYS)),
    })?;
    for key in KEYS {
        if let Some(value) = given(keywords, key)? {
            rules = apply(rules, Argument::new(key, &value), world)?;
        }
    }
    rules.build().or_raise()
}

fn apply(rules: RulesBuilder, argument: Argument, world: Option<&World>) -> PyResult<RulesBuilder> {
    let tables = || argument.get::<Vec<Bound<PyDict>>>("a list");
    Ok(match argument.key {
        "terrains" => {
            unique(&tables()?, terrain, |it| &it.name)?.fold(rules, RulesBuilder::terrain)
        }
        "tools" => unique(&tables()?, tool, |it| &it.name)?.fold(rules, RulesBuilder::tool),
        "links" => unique(&tables()?, |table| link(table, world), |it| &it.name)?
            .fold(rules, RulesBuilder::link),
        "digits" => rules.digits(argument.named()?),
        "moves" => rules.moves(argument.named()?),
        "cut_corners" => rules.cut_corners(argument.named()?),
        "step_time" => rules.step_time(argument.named()?),
        "cell_size" => {
            let (width, height) = cell_size(argument)?;
            rules.cell_size(width, height)
        }
        "breaking" => {
            let (width, height, limit) = breaking(argument)?;
            rules.breaking(width, height, limit)
        }
        _ => {
            let (period, limit) = bridging(argument)?;
            rules.bridging(period, limit)
        }
    })
}

pub fn cell_size(argument: Argument) -> PyResult<(f64, f64)> {
    const EXPECTED: &str = "a number or (width, height)";
    if argument.value.try_iter().is_err() {
        return argument.get(EXPECTED).map(|side| (side, side));
    }
    argument.get::<[f64; 2]>(EXPECTED).map(Into::into)
}

pub fn breaking(argument: Argument) -> PyResult<(u32, u32, Option<u32>)> {
    const EXPECTED: &str = "(width, height) or (width, height, limit)";
    match argument.get::<Vec<Option<u32>>>(EXPECTED)?[..] {
        [Some(width), Some(height)] => Ok((width, height, None)),
        [Some(width), Some(height), limit] => Ok((width, height, limit)),
        _ => Err(argument.wrong_value(EXPECTED)),
    }
}

pub fn bridging(argument: Argument) -> PyResult<(u32, Option<u32>)> {
    const EXPECTED: &str = "a period or (period, limit)";
    if argument.value.try_iter().is_err() {
        return Ok((argument.get(EXPECTED)?, None));
    }
    match argument.get::<Vec<Option<u32>>>(EXPECTED)?[..] {
        [Some(period), limit] => Ok((period, limit)),
        _ => Err(argument.wrong_value(EXPECTED)),
    }
}

/// Reads some tables. The builder would let the later of two namesakes win without a word.
fn unique<T>(
    tables: &[Bound<'_, PyDict>],
    read: impl Fn(&Bound<'_, PyDict>) -> PyResult<T>,
    name: fn(&T) -> &str,
) -> PyResult<std::vec::IntoIter<T>> {
    let all = tables.iter().map(read).collect::<PyResult<Vec<_>>>()?;
    let mut seen = std::collections::HashSet::new();
    match all.iter().map(name).find(|&name| !seen.insert(name)) {
        Some(name) => Err(Error::new_err(format!("{name:?} is defined twice"))),
        None => Ok(all.into_iter()),
    }
}

fn terrain(table: &Bound<'_, PyDict>) -> PyResult<Terrain> {
    let mut terrain = Terrain::new("");
    let (mut period, mut phase, mut open) = (None, 0, 1);
    each_keyword(table, |argument| {
        match argument.key {
            "name" => terrain.name = argument.text()?,
            "symbols" => terrain.symbols = argument.text()?,
            "blocked" => terrain.blocked = argument.flag()?,
            "time" => terrain.time = argument.number()?,
            "period" => period = argument.optional(Argument::count)?,
            "phase" => phase = argument.get("a whole number of 64 bits")?,
            "open" => open = argument.count()?,
            "fragile" => terrain.fragile = argument.flag()?,
            "needs" => terrain.needs = argument.optional(Argument::text)?,
            "gives" => terrain.gives = argument.optional(Argument::text)?,
            "exits" => terrain.exits = sides(argument)?,
            "entries" => terrain.entries = sides(argument)?,
            _ => {} // A subclass may have fields of its own.
        }
        Ok(())
    })?;
    if period.is_none() && (phase, open) != (0, 1) {
        let message = format!("terrain {:?}: `phase` and `open` need a `period`", terrain.name);
        return Err(Error::new_err(message));
    }
    terrain.schedule = period.map(|period| Schedule::every(period).phase(phase).open(open));
    Ok(terrain)
}

fn tool(table: &Bound<'_, PyDict>) -> PyResult<Tool> {
    let mut tool = Tool::new("", [""; 0], "");
    each_keyword(table, |argument| {
        match argument.key {
            "name" => tool.name = argument.text()?,
            "on" => tool.on = argument.get("a list of names")?,
            "into" => tool.into = argument.text()?,
            "size" => tool.size = argument.get::<[u32; 2]>("(width, height)")?.into(),
            "effort" => tool.effort = argument.count()?,
            "time" => tool.time = argument.number()?,
            "limit" => tool.limit = argument.optional(Argument::count)?,
            "spends" => tool.spends = argument.optional(Argument::text)?,
            _ => {}
        }
        Ok(())
    })?;
    Ok(tool)
}

fn sides(argument: Argument) -> PyResult<Sides> {
    const EXPECTED: &str = r#"a list of "north", "east", "south" and "west""#;
    let side = |name: &String| named(name).map_err(|_| argument.wrong_value(EXPECTED));
    argument.get::<Vec<String>>(EXPECTED)?.iter().map(side).collect()
}

pub fn link(table: &Bound<'_, PyDict>, world: Option<&World>) -> PyResult<Link> {
    let end = |argument: Argument| match world {
        Some(world) => query::place_in(argument, world),
        None => query::place(argument, None),
    };
    let mut link = Link::new("", Place::Outside, Place::Outside);
    each_keyword(table, |argument| {
        match argument.key {
            "name" => link.name = argument.text()?,
            "from_" => link.from = end(argument)?,
            "to" => link.to = end(argument)?,
            "both_ways" => link.both_ways = argument.flag()?,
            "time" => link.time = argument.number()?,
            "needs" => link.needs = argument.optional(Argument::text)?,
            "next_floor" => link.next_floor = argument.flag()?,
            "aligned" => link.aligned = argument.flag()?,
            _ => {}
        }
        Ok(())
    })?;
    Ok(link)
}

/// The keywords that make these rules.
#[derive(IntoPyObject)]
pub struct Keywords {
    /// `None` stands for the built-in terrains and their tool.
    terrains: Option<Vec<TerrainTable>>,
    tools: Vec<ToolTable>,
    links: Vec<LinkTable>,
    moves: &'static str,
    cut_corners: &'static str,
    step_time: &'static str,
    cell_size: (f64, f64),
}

impl Keywords {
    pub fn of(rules: &Rules) -> Self {
        Self {
            terrains: Some(rules.terrains().iter().map(TerrainTable::from).collect()),
            tools: rules.tools().iter().map(ToolTable::from).collect(),
            links: rules.links().iter().map(LinkTable::from).collect(),
            moves: rules.moves().name(),
            cut_corners: rules.cut_corners().name(),
            step_time: rules.step_time().name(),
            cell_size: rules.cell_size(),
        }
    }

    /// Leaves out the built-in terrains, which would be most of the pickle of a small level.
    pub fn brief(rules: &Rules) -> Self {
        let builtin = Rules::default();
        let keeps = |(id, tool): (usize, &Tool)| rules.tool_id(&tool.name) == Some(id);
        let same = rules.terrains() == builtin.terrains();
        match same && builtin.tools().iter().enumerate().all(keeps) {
            true => Self { terrains: None, ..Self::of(rules) },
            false => Self::of(rules),
        }
    }
}

#[derive(IntoPyObject)]
pub struct TerrainTable {
    name: String,
    symbols: String,
    blocked: bool,
    time: f64,
    period: Option<u32>,
    phase: i64,
    open: u32,
    fragile: bool,
    needs: Option<String>,
    gives: Option<String>,
    exits: Vec<&'static str>,
    entries: Vec<&'static str>,
}

impl From<&Terrain> for TerrainTable {
    fn from(terrain: &Terrain) -> Self {
        let Terrain { name, symbols, blocked, time, schedule, fragile, needs, gives, .. } =
            terrain.clone();
        let Schedule { phase, open, .. } = schedule.unwrap_or(Schedule::every(1));
        let period = schedule.map(|schedule| schedule.period);
        let [exits, entries] =
            [terrain.exits, terrain.entries].map(|it| it.iter().map(Side::name).collect());
        Self {
            name,
            symbols,
            blocked,
            time,
            period,
            phase,
            open,
            fragile,
            needs,
            gives,
            exits,
            entries,
        }
    }
}

#[derive(IntoPyObject)]
struct ToolTable {
    name: String,
    on: Vec<String>,
    into: String,
    size: (u32, u32),
    effort: u32,
    time: f64,
    limit: Option<u32>,
    spends: Option<String>,
}

impl From<&Tool> for ToolTable {
    fn from(tool: &Tool) -> Self {
        let Tool { name, on, into, size, effort, time, limit, spends, .. } = tool.clone();
        Self { name, on, into, size, effort, time, limit, spends }
    }
}

#[derive(IntoPyObject)]
struct LinkTable {
    name: String,
    from_: Written,
    to: Written,
    both_ways: bool,
    time: f64,
    needs: Option<String>,
    next_floor: bool,
    aligned: bool,
}

impl From<&Link> for LinkTable {
    fn from(link: &Link) -> Self {
        let Link { name, from, to, both_ways, time, needs, next_floor, aligned, .. } = link.clone();
        let (from_, to) = (Written(from), Written(to));
        Self { name, from_, to, both_ways, time, needs, next_floor, aligned }
    }
}

/// A place on its way to Python.
struct Written(Place);

impl<'py> IntoPyObject<'py> for Written {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        query::written(py, &self.0)
    }
}
