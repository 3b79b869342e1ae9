//! One question about one world.

use std::fmt;

use inroad::query_keys::{Key, Value};
use inroad::{
    Cell, Direction, Link, Objective, Place, Query, Question, Side, Sides, Terrain, Tool, World,
};

/// One question about one world. It prints as a scenario file.
#[derive(Debug, Clone)]
pub struct Case {
    pub world: World,
    pub question: Question,
    pub query: Query,
}

impl Case {
    /// The cells of the map, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.world.width() as i32, self.world.height() as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// Whether a cell is on the map or between its floors, and not on the ring or beyond.
    pub fn holds(&self, Cell { x, y, .. }: Cell) -> bool {
        (0..self.world.width() as i32).contains(&x) && (0..self.world.height() as i32).contains(&y)
    }

    /// The rows from the top of one floor to the top of the next.
    pub fn pitch(&self) -> usize {
        (self.world.height() + 1) / self.world.floors().len().max(1)
    }

    pub fn floor_of(&self, cell: Cell) -> usize {
        cell.y.clamp(0, self.world.height() as i32 - 1) as usize / self.pitch()
    }

    pub fn is_field_to_goal(&self) -> bool {
        self.question == Question::Field && self.query.direction == Direction::To
    }

    pub fn is_corridor(&self) -> bool {
        self.question == Question::Field && self.query.direction == Direction::Through
    }

    /// Whether it has no stops: it is a field, or a field for each point.
    pub fn is_of_fields(&self) -> bool {
        matches!(self.question, Question::Field | Question::Matrix)
    }

    /// The places from which a field spreads, with their starting values.
    pub fn sources(&self) -> Vec<(&Place, f64)> {
        let Query { start, goal, source, .. } = &self.query;
        match self.question {
            Question::Field if !source.is_empty() && !self.is_corridor() => source.iter().collect(),
            _ => vec![(if self.is_field_to_goal() { goal } else { start }, 0.0)],
        }
    }

    /// The places that the question reads.
    pub fn places(&self) -> Vec<&Place> {
        let Query { start, goal, via, visit, join, .. } = &self.query;
        match self.question {
            Question::Connect => vec![join],
            Question::Matrix => vec![&self.query.points],
            Question::Field if self.is_corridor() => vec![start, goal],
            Question::Field => self.sources().into_iter().map(|(place, _)| place).collect(),
            Question::Seal => vec![start, goal],
            _ => [start, goal].into_iter().chain(via).chain(visit).collect(),
        }
    }

    pub fn objective(&self) -> Objective {
        let default = match self.question {
            Question::Tradeoffs => return Objective::EffortThenTime,
            Question::Route => Objective::EffortThenTime,
            Question::Seal => Objective::Effort,
            Question::Connect if self.tools().next().is_some() => Objective::Effort,
            _ => Objective::Time,
        };
        self.query.minimize.unwrap_or(default)
    }

    pub fn terrain(&self, name: &str) -> &Terrain {
        let terrains = self.world.rules().terrains();
        terrains.iter().find(|terrain| terrain.name == name).expect("the rules are valid")
    }

    pub fn terrains_on_map(&self) -> impl Iterator<Item = &Terrain> {
        let (ids, terrains) = (self.world.terrain_ids(), self.world.rules().terrains());
        let is_shown = move |id: u8| {
            let mut cells = self.cells().zip(ids).filter(|&(_, &other)| other == id);
            ids.contains(&id) && cells.any(|(cell, _)| self.world.terrain(cell).is_some())
        };
        (0..=u8::MAX).zip(terrains).filter(move |&(id, _)| is_shown(id)).map(|(_, terrain)| terrain)
    }

    /// The tools that have something to change.
    pub fn tools(&self) -> impl Iterator<Item = &Tool> {
        let has_work = |tool: &&Tool| self.terrains_on_map().any(|on| tool.on.contains(&on.name));
        self.world.rules().tools().iter().filter(has_work)
    }

    /// The terrains that can be stood on, now or after a use.
    pub fn walkable(&self) -> impl Iterator<Item = &Terrain> {
        let products = self.tools().map(|tool| self.terrain(&tool.into));
        self.terrains_on_map().filter(|terrain| !terrain.blocked).chain(products)
    }

    pub fn has_schedules(&self) -> bool {
        self.walkable().any(|terrain| terrain.schedule.is_some())
    }

    pub fn has_keys(&self) -> bool {
        self.walkable().any(|terrain| terrain.needs.is_some() || terrain.gives.is_some())
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (world, rules) = (&self.world, self.world.rules());
        writeln!(f, "# {}, cost_only = {}", self.question, self.query.cost_only)?;
        self.query.after.iter().try_for_each(|plan| writeln!(f, "# after {plan}"))?;
        if world.has_cell_times() {
            let times: Vec<f64> =
                self.cells().map(|cell| world.time(cell).unwrap_or(-1.0)).collect();
            writeln!(f, "# cell times: {:?}", Vec::from_iter(times.chunks(world.width())))?;
        }
        for (position, name) in world.floors().iter().enumerate() {
            writeln!(f, "# floor {name}: {:?}", world.floor_size(position).unwrap_or_default())?;
        }
        for (name, cells) in world.places() {
            writeln!(f, "# place {name}: {}", place(&cells.iter().copied().collect()))?;
        }
        writeln!(f, "moves = \"{}\"\ncut_corners = \"{}\"", rules.moves(), rules.cut_corners())?;
        let size = <[f64; 2]>::from(rules.cell_size());
        writeln!(f, "step_time = \"{}\"\ncell_size = {size:?}", rules.step_time())?;
        write!(f, "map = '''")?;
        for cell in self.cells() {
            write!(
                f,
                "{}{}",
                if cell.x == 0 { "\n" } else { "" },
                world.symbol(cell).unwrap_or('?')
            )?;
        }
        writeln!(f, "\n'''")?;
        for terrain in rules.terrains() {
            writeln!(f, "terrain.{} = {}", terrain.name, terrain_table(terrain))?;
        }
        for tool in rules.tools() {
            writeln!(f, "tool.{} = {}", tool.name, tool_table(tool))?;
        }
        for link in rules.links() {
            writeln!(f, "link.{} = {}", link.name, link_table(link))?;
        }
        rules.units().iter().try_for_each(|unit| writeln!(f, "# {unit:?}"))?;
        let Query { unit, avoid, penalty, .. } = &self.query;
        if unit.is_some() || avoid.is_some() || !penalty.is_empty() {
            writeln!(f, "# unit {unit:?}, avoid {avoid:?}, penalty {penalty:?}")?;
        }
        write!(f, "query = {}", query_table(self))
    }
}

/// An inline table of the keys that have values.
fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let entries =
        entries.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?)));
    format!("{{ {} }}", Vec::from_iter(entries).join(", "))
}

fn shown(value: Option<impl fmt::Debug>) -> Option<String> {
    value.map(|value| format!("{value:?}"))
}

fn unless<T: fmt::Debug + PartialEq>(value: T, default: T) -> Option<String> {
    shown((value != default).then_some(value))
}

fn terrain_table(terrain: &Terrain) -> String {
    table([
        ("symbols", unless(terrain.symbols.as_str(), "")),
        ("blocked", unless(terrain.blocked, false)),
        ("time", unless(terrain.time, 1.0)),
        ("period", shown(terrain.schedule.map(|schedule| schedule.period))),
        ("phase", terrain.schedule.and_then(|schedule| unless(schedule.phase, 0))),
        ("open", terrain.schedule.and_then(|schedule| unless(schedule.open, 1))),
        ("fragile", unless(terrain.fragile, false)),
        ("needs", shown(terrain.needs.as_ref())),
        ("gives", shown(terrain.gives.as_ref())),
        ("exits", sides(terrain.exits)),
        ("entries", sides(terrain.entries)),
    ])
}

fn sides(sides: Sides) -> Option<String> {
    shown((sides != Sides::ALL).then(|| Vec::from_iter(sides.iter().map(Side::name))))
}

fn link_table(link: &Link) -> String {
    table([
        ("from", Some(place(&link.from))),
        ("to", Some(place(&link.to))),
        ("both_ways", unless(link.both_ways, true)),
        ("next_floor", unless(link.next_floor, false)),
        ("aligned", unless(link.aligned, false)),
        ("time", unless(link.time, 1.0)),
        ("needs", shown(link.needs.as_ref())),
    ])
}

fn tool_table(tool: &Tool) -> String {
    table([
        ("on", shown(Some(&tool.on))),
        ("into", shown(Some(&tool.into))),
        ("size", unless([tool.size.0, tool.size.1], [1, 1])),
        ("effort", unless(tool.effort, 1)),
        ("time", unless(tool.time, 0.0)),
        ("limit", shown(tool.limit)),
        ("spends", shown(tool.spends.as_ref())),
    ])
}

fn query_table(Case { query, question, .. }: &Case) -> String {
    let spelling = |value| match value {
        Value::Place(named) => Some(place(named)),
        Value::OptionalPlace(named) => named.as_ref().map(place),
        Value::Stops(stops) => Some(place(&Place::Any(stops.clone()))),
        Value::Sources(sources) => {
            let source = |(at, value)| format!("{{ at = {}, value = {value:?} }}", place(at));
            Some(format!("[{}]", Vec::from_iter(sources.iter().map(source)).join(", ")))
        }
        Value::Distance(distance) => shown(Some(distance)),
        Value::Switch(on) => shown(Some(on)),
        Value::Objective(objective) => shown(objective.map(Objective::name)),
        Value::Effort(&effort) => shown(effort),
        Value::Time(time) => time.map(|time| time.to_string()),
        Value::Items(counts) => Some(table(counts.iter().map(|(it, n)| (&**it, shown(Some(n)))))),
        Value::Plan(_) => None,
        Value::Tick(tick) => shown(Some(tick)),
        Value::Direction(direction) => shown(Some(direction.name())),
    };
    let read = Key::set_in(query).filter(|(key, _)| question.reads(key.name, query));
    table(
        read.filter(|(key, _)| key.help.is_some()).map(|(key, value)| (key.name, spelling(value))),
    )
}

fn place(named: &Place) -> String {
    match named {
        Place::Cell(cell) => format!("[{}, {}]", cell.x, cell.y),
        Place::Symbol(symbol) => format!("\"{symbol}\""),
        Place::Named(name) => format!("{name:?}"),
        Place::Any(places) => format!("[{}]", Vec::from_iter(places.iter().map(place)).join(", ")),
        Place::OnFloor(at, floor) => format!("{{ at = {}, floor = {floor:?} }}", place(at)),
        _ => "\"outside\"".into(),
    }
}
