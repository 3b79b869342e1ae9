//! Makes each edit twice: to a `World`, and to a model that is too plain to get it wrong.

mod fresh;
mod model;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use inroad::check::Replay;
use inroad::{Cell, Error, Globe, Place, Rules, Seal, Status, World};

use crate::judge::{Verdict, ensure};
pub use model::{Model, OwnTime};

/// One for each public way to change a world.
#[derive(Debug, Clone)]
pub enum Edit {
    Terrain(Cell, String),
    /// The same for each cell of a place, as the packages do it.
    Paint(Place, String),
    Symbol(Cell, char),
    Time(Cell, f64),
    OwnTimes(Vec<Option<OwnTime>>),
    Place(String, Vec<Cell>),
    /// A cell leaves a named place, or joins it, or with both moves.
    Member(String, Option<Cell>, Option<Cell>),
    Rules(Rules),
    Floors(Vec<String>),
    Elevation(Vec<f64>),
    Globe(Globe),
    Changes(Replay),
    /// A seal of one wall, under rules that have one terrain to build it of.
    Wall(Cell),
}

/// A world and its model, which have had the same edits.
#[derive(Debug, Clone)]
pub struct Edited {
    pub world: World,
    pub model: Model,
    history: Vec<String>,
    /// The first edit that only one of the two has refused.
    disagreement: Option<String>,
}

impl Edited {
    pub fn from_symbols(rules: &Rules, width: usize, symbols: &[char]) -> Self {
        let rows: Vec<String> = symbols.chunks(width).map(String::from_iter).collect();
        let world = World::from_text(&rows.join("\n"), rules.clone());
        Self::new(world, Model::from_symbols(rules, width, symbols))
    }

    pub fn from_costs(rules: &Rules, width: usize, costs: &[f64]) -> Self {
        let world = World::from_costs(width, costs.len() / width, costs.to_vec(), rules.clone());
        Self::new(world, Model::from_costs(rules, width, costs))
    }

    pub fn from_floors(floors: Vec<(String, Self)>) -> Self {
        let model = Model::from_floors(floors.iter().map(|(name, floor)| (name, &floor.model)));
        let worlds = floors.into_iter().map(|(name, floor)| (name, floor.world));
        Self::new(World::from_floors(worlds), model)
    }

    fn new(world: Result<World, Error>, model: Model) -> Self {
        Self { world: world.expect("a valid map"), model, history: Vec::new(), disagreement: None }
    }

    pub fn apply(&mut self, edit: &Edit) {
        let expected = self.model.after(edit);
        let result = catch_unwind(AssertUnwindSafe(|| edit.make(&mut self.world)));
        let is_made = result.as_ref().ok().map(Result::is_ok);
        if is_made != Some(expected.is_some()) {
            let outcome = result.map_or("a panic".into(), |result| format!("{result:?}"));
            self.disagreement.get_or_insert(format!("{edit} gives {outcome}"));
        }
        self.history.push(edit.to_string());
        if let Some(model) = expected {
            self.model = model;
        }
    }

    /// Whether all that the world says of itself is true of the model.
    pub fn verify(&self) -> Verdict {
        let Self { world, model, disagreement, .. } = self;
        disagreement.clone().map_or(Ok(()), Err)?;
        ensure!(world.floors() == model.floors, "the floors are {:?}", model.floors);
        ensure!(!model.floors.is_empty() || *world.rules() == model.rules, "the rules are amiss");
        ensure!(world.elevation() == model.heights.as_deref(), "the heights are amiss");
        ensure!(world.globe() == model.globe.as_ref(), "the globe is amiss");
        let name = |id: u8| world.rules().terrains()[usize::from(id)].name.clone();
        for (cell, tile) in model.tiles() {
            let terrain = world.terrain(cell).map(|terrain| &terrain.name);
            let own_time = world.own_time(cell).map(|(id, time)| (name(id), time));
            let is_true = terrain == tile.map(|tile| &tile.terrain)
                && world.symbol(cell) == tile.and_then(|tile| tile.symbol)
                && world.time(cell) == tile.and_then(|tile| model.time(tile))
                && own_time.as_ref() == tile.and_then(|tile| tile.own_time.as_ref());
            ensure!(is_true, "{cell} is {tile:?}, but has the time {:?}", world.time(cell));
        }
        for place in model.places() {
            let (given, cells) = (world.cells_of(&place).unwrap_or_default(), model.cells(&place));
            ensure!(given == cells, "{place} is {cells:?}, not {given:?}");
        }
        Ok(())
    }

    pub fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    /// The edits so far, as comments of a scenario file.
    pub fn history(&self) -> String {
        self.history.iter().map(|edit| format!("# edit: {edit}\n")).collect()
    }
}

impl Edit {
    pub fn make(&self, world: &mut World) -> Result<(), Error> {
        match self {
            Self::Terrain(cell, name) => world.set_terrain(*cell, name),
            Self::Paint(place, name) => world
                .cells_of(place)?
                .into_iter()
                .try_for_each(|cell| world.set_terrain(cell, name)),
            Self::Symbol(cell, symbol) => world.set_symbol(*cell, *symbol),
            Self::Time(cell, time) => world.set_time(*cell, *time),
            Self::OwnTimes(times) => world.set_own_times(fresh::by_ids(world.rules(), times)),
            Self::Place(name, cells) => world.set_place(name, cells.iter().copied()),
            Self::Member(name, went, came) => match (*went, *came) {
                (Some(from), Some(to)) => world.move_in_place(name, from, to),
                (Some(cell), None) => world.remove_from_place(name, cell).map(drop),
                (None, Some(cell)) => world.add_to_place(name, cell).map(drop),
                (None, None) => unreachable!("it would be no edit"),
            },
            Self::Rules(rules) => world.set_rules(rules.clone()),
            Self::Floors(names) => world.set_floors(names),
            Self::Elevation(heights) => world.set_elevation(heights.clone()),
            Self::Globe(globe) => world.set_globe(Some(globe.clone())),
            Self::Changes(replay) => replay.apply(world),
            Self::Wall(cell) => {
                let mut seal = Seal::new(Status::Optimal);
                seal.walls.push(*cell);
                seal.apply(world)
            }
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(_) => f.write_str("other rules"),
            Self::Globe(_) => f.write_str("a globe"),
            other => write!(f, "{other:?}"),
        }
    }
}
