//! One question about one world.

use std::fmt;

use inroad::interface::{Data, Form, Record, RuleSet};
use inroad::{Cell, Direction, Globe, Objective, Place, Query, Question, Terrain, Tool, World};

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

    pub fn has_joined_edges(&self) -> bool {
        self.world.globe().is_some_and(Globe::wraps)
    }

    /// The columns and rows from one cell to another, the short way round.
    pub fn offset(&self, from: Cell, to: Cell) -> (i32, i32) {
        let (across, width) = (to.x - from.x, self.world.width() as i32);
        let goes_round = self.has_joined_edges() && 2 * across.abs() > width;
        (if goes_round { across - across.signum() * width } else { across }, to.y - from.y)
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
        let Query { start, goal, via, visit, cover, join, .. } = &self.query;
        match self.question {
            Question::Connect => vec![join],
            Question::Matrix => vec![&self.query.points],
            Question::Field if self.is_corridor() => vec![start, goal],
            Question::Field => self.sources().into_iter().map(|(place, _)| place).collect(),
            Question::Seal => vec![start, goal],
            _ => [start, goal].into_iter().chain(via).chain(visit).chain(cover).collect(),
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
        self.terrains_on_map()
            .filter(|terrain| !terrain.blocked)
            .chain(products)
            .chain(self.fillings())
    }

    /// What the pits on the map become, if the rules have blocks.
    pub fn fillings(&self) -> impl Iterator<Item = &Terrain> {
        let pits = self.world.rules().blocks().into_iter().flat_map(|_| self.terrains_on_map());
        pits.filter_map(|pit| Some(self.terrain(pit.filled.as_ref()?)))
    }

    pub fn has_ice(&self) -> bool {
        self.walkable().any(|terrain| terrain.slippery)
    }

    /// Whether an arrival can turn an item on or off.
    pub fn has_switches(&self) -> bool {
        self.walkable().any(|it| it.toggles.is_some() || it.sets.is_some() || it.clears.is_some())
    }

    pub fn has_gates(&self) -> bool {
        self.walkable().any(|terrain| terrain.unless.is_some())
    }

    pub fn has_schedules(&self) -> bool {
        self.walkable().any(|terrain| terrain.schedule.is_some())
    }

    pub fn has_keys(&self) -> bool {
        self.walkable().any(|terrain| terrain.needs.is_some() || terrain.gives.is_some())
            || self.has_switches()
            || self.has_gates()
            || self.tools().any(|tool| tool.needs.is_some() || tool.gives.is_some())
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
        if let Some(heights) = world.elevation() {
            writeln!(f, "elevation = {:?}", Vec::from_iter(heights.chunks(world.width())))?;
        }
        if let Some(globe) = world.globe() {
            let of_row = |row| Globe::MOVES.map(|(dx, dy)| globe.length(row, dx as i32, dy as i32));
            let lengths = Vec::from_iter((0..world.height()).map(of_row));
            writeln!(f, "# globe, wraps = {}: {lengths:?}", globe.wraps())?;
        }
        for (position, name) in world.floors().iter().enumerate() {
            writeln!(f, "# floor {name}: {:?}", world.floor_size(position).unwrap_or_default())?;
        }
        for (name, cells) in world.places() {
            writeln!(f, "# place {name}: {}", toml(&cells.to_vec().write()))?;
        }
        for (key, value) in RuleSet::of(&rules.to_builder()).to_table().0 {
            match value {
                Data::Table(named) => named.0.iter().try_for_each(|(name, record)| {
                    writeln!(f, "{key}.{name} = {}", toml(record))
                })?,
                _ => writeln!(f, "{key} = {}", toml(&value))?,
            }
        }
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
        let mut query = self.query.as_read_by(self.question).to_table();
        query.split_off(|key| Query::FORM.get(key).is_some_and(|key| key.is_for_programs));
        write!(f, "query = {}", toml(&query.into()))
    }
}

/// A value on one line.
fn toml(data: &Data) -> String {
    match data {
        Data::Flag(flag) => flag.to_string(),
        Data::Whole(whole) => whole.to_string(),
        Data::Real(real) => format!("{real:?}"),
        Data::Text(text) => format!("{text:?}"),
        Data::Pair(x, y) => format!("[{x}, {y}]"),
        Data::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(toml)).join(", ")),
        Data::Table(table) => {
            let entries = table.0.iter().map(|(key, value)| format!("{key} = {}", toml(value)));
            format!("{{ {} }}", Vec::from_iter(entries).join(", "))
        }
        other => format!("{other:?}"),
    }
}
