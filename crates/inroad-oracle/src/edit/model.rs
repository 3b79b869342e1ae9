//! A world as a list of tiles that hold names. It has no ids, tables or caches to go stale.

use std::collections::BTreeMap;

use inroad::{Cell, Globe, Place, Rules, Terrain};

use super::Edit;

/// A time, and the terrain for which it holds.
pub type OwnTime = (String, f64);

const VOID: &str = "void";

#[derive(Debug, Clone)]
pub struct Tile {
    pub terrain: String,
    pub symbol: Option<char>,
    pub own_time: Option<OwnTime>,
}

#[derive(Debug, Clone)]
pub struct Model {
    pub rules: Rules,
    pub floors: Vec<String>,
    /// Whether `from_floors` made the floors, and so has added `void` to the world's rules.
    pub is_stacked: bool,
    pub(super) width: usize,
    /// In reading order, with `None` where no floor is.
    pub(super) tiles: Vec<Option<Tile>>,
    pub(super) named: BTreeMap<String, Vec<Cell>>,
    pub(super) heights: Option<Vec<f64>>,
    pub(super) globe: Option<Globe>,
}

impl Model {
    fn new(rules: &Rules, width: usize, tiles: Vec<Option<Tile>>) -> Self {
        let (floors, named, heights, globe) = Default::default();
        Self {
            rules: rules.clone(),
            floors,
            is_stacked: false,
            width,
            tiles,
            named,
            heights,
            globe,
        }
    }

    pub fn from_symbols(rules: &Rules, width: usize, symbols: &[char]) -> Self {
        let tile = |&symbol: &char| {
            let terrain = owner(rules, symbol)?.name.clone();
            Some(Tile { terrain, symbol: Some(symbol), own_time: None })
        };
        Self::new(rules, width, symbols.iter().map(tile).collect())
    }

    pub fn from_costs(rules: &Rules, width: usize, costs: &[f64]) -> Self {
        let mut model = Self::from_symbols(rules, width, &vec!['.'; costs.len()]);
        for (index, &cost) in costs.iter().enumerate() {
            model.set_time(Cell::from([index % width, index / width]), cost);
        }
        model
    }

    pub fn from_floors<'a>(floors: impl Iterator<Item = (&'a String, &'a Self)>) -> Self {
        let (names, floors): (Vec<_>, Vec<_>) = floors.unzip();
        let width = floors.iter().map(|floor| floor.width).max().unwrap_or(0);
        let pitch = floors.iter().map(|floor| floor.height()).max().unwrap_or(0) + 1;
        let tile = |index: usize| {
            let (x, y) = (index % width, index / width);
            floors[y / pitch].tile(Cell::from([x, y % pitch])).cloned()
        };
        let tiles = (0..width * (pitch * floors.len() - 1)).map(tile).collect();
        let model = Self::new(&floors[0].rules, width, tiles);
        Self { floors: names.into_iter().cloned().collect(), is_stacked: true, ..model }
    }

    pub(super) fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Option<&Tile>)> {
        let cell = |index: usize| Cell::from([index % self.width, index / self.width]);
        self.tiles.iter().enumerate().map(move |(index, tile)| (cell(index), tile.as_ref()))
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height()).then_some(y * self.width + x)
    }

    pub(super) fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tiles[self.index(cell)?].as_ref()
    }

    fn tile_mut(&mut self, cell: Cell) -> Option<&mut Tile> {
        let index = self.index(cell)?;
        self.tiles[index].as_mut()
    }

    fn terrain(&self, name: &str) -> Option<&Terrain> {
        self.rules.terrains().iter().find(|terrain| terrain.name == name)
    }

    /// How many cells have such a terrain.
    pub fn count(&self, test: impl Fn(&Terrain) -> bool) -> usize {
        let terrains = self.tiles.iter().flatten().filter_map(|tile| self.terrain(&tile.terrain));
        terrains.filter(|terrain| test(terrain)).count()
    }

    /// Whether it is blocked, and no tool changes it.
    pub fn is_solid(&self, terrain: &Terrain) -> bool {
        terrain.blocked && !self.rules.tools().iter().any(|tool| tool.on.contains(&terrain.name))
    }

    pub fn time(&self, tile: &Tile) -> Option<f64> {
        let terrain = self.terrain(&tile.terrain).filter(|terrain| !terrain.blocked)?;
        Some(match &tile.own_time {
            Some((name, time)) if *name == tile.terrain && time.is_finite() => *time,
            _ => terrain.time,
        })
    }

    /// Every name and symbol that may have cells.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let terrains = self.rules.terrains().iter().filter(|terrain| !terrain.symbols.is_empty());
        let symbols = terrains.clone().flat_map(|terrain| terrain.symbols.chars());
        let names = terrains.map(|terrain| &terrain.name).chain(self.named.keys()).cloned();
        let names = names.chain(["anywhere", VOID].map(String::from));
        names.map(Place::Named).chain(symbols.map(Place::Symbol))
    }

    /// The cells of a name or a symbol, in reading order.
    pub fn cells(&self, place: &Place) -> Vec<Cell> {
        let holds = |cell: Cell, tile: &Tile| match place {
            Place::Named(name) => match self.named.get(name) {
                Some(cells) => cells.contains(&cell),
                None => name == "anywhere" || *name == tile.terrain,
            },
            _ => tile.symbol.is_some_and(|symbol| *place == Place::Symbol(symbol)),
        };
        self.tiles().filter_map(|(cell, tile)| holds(cell, tile?).then_some(cell)).collect()
    }

    /// What an edit makes of it, unless that must be refused.
    pub fn after(&self, edit: &Edit) -> Option<Self> {
        let mut next = self.clone();
        match edit {
            Edit::Terrain(cell, name) => next.set_terrain(*cell, name),
            Edit::Paint(place, name) => {
                let cells = Some(self.cells(place)).filter(|cells| !cells.is_empty())?;
                cells.into_iter().try_for_each(|cell| next.set_terrain(cell, name))
            }
            Edit::Symbol(cell, symbol) => {
                next.set_terrain(*cell, &owner(&self.rules, *symbol)?.name)?;
                next.tile_mut(*cell).map(|tile| tile.symbol = Some(*symbol))
            }
            Edit::Time(cell, time) => next.set_time(*cell, *time),
            Edit::OwnTimes(times) => {
                for (tile, own_time) in next.tiles.iter_mut().zip(times) {
                    tile.iter_mut().for_each(|tile| tile.own_time.clone_from(own_time));
                }
                (times.len() == self.tiles.len()).then_some(())
            }
            Edit::Place(name, cells) => {
                next.named.insert(name.clone(), cells.clone());
                let are_on_map = cells.iter().all(|&cell| self.tile(cell).is_some());
                (are_on_map && name != "outside").then_some(())
            }
            Edit::Member(name, went, came) => {
                let cells = next.named.get_mut(name)?;
                let can_move =
                    |(from, to)| cells.contains(&from) && (from == to || !cells.contains(&to));
                let is_valid = went.zip(*came).is_none_or(can_move)
                    && went.iter().chain(came).all(|&cell| self.tile(cell).is_some());
                cells.retain(|&cell| Some(cell) != *went);
                cells.extend(*came);
                is_valid.then_some(())
            }
            Edit::Rules(rules) => next.set_rules(rules),
            Edit::Floors(names) => next.set_floors(names),
            Edit::Elevation(heights) => {
                next.heights = Some(heights.clone());
                (heights.len() == self.tiles.len()).then_some(())
            }
            Edit::Globe(globe) => {
                next.globe = Some(globe.clone());
                self.floors.is_empty().then_some(())
            }
            Edit::Changes(replay) => {
                let mut changes = replay.earlier_changes().iter().chain(replay.changes());
                let name = |id: u8| &self.rules.terrains()[usize::from(id)].name;
                changes.try_for_each(|change| {
                    next.tile_mut(change.cell)?.own_time = None;
                    next.set_terrain(change.cell, name(change.terrain))
                })
            }
            Edit::Wall(cell) => {
                let solid = self.rules.terrains().iter().find(|terrain| self.is_solid(terrain))?;
                next.set_terrain(*cell, &solid.name)
            }
        }?;
        Some(next)
    }

    fn set_terrain(&mut self, cell: Cell, name: &str) -> Option<()> {
        let symbol = self.terrain(name)?.symbols.chars().next();
        self.tile_mut(cell).map(|tile| (tile.terrain, tile.symbol) = (name.into(), symbol))
    }

    fn set_time(&mut self, cell: Cell, time: f64) -> Option<()> {
        let (tile, blocks) = (self.tile(cell)?, !(0.0..f64::INFINITY).contains(&time));
        if blocks {
            self.set_terrain(cell, "wall")?;
        } else if time >= 4_294_967_296.0 {
            return None;
        } else if self.time(tile).is_none() {
            (tile.own_time == Some((tile.terrain.clone(), f64::INFINITY))).then_some(())?;
            self.set_terrain(cell, "floor")?;
        }
        let time = if blocks { f64::INFINITY } else { time };
        self.tile_mut(cell).map(|tile| tile.own_time = Some((tile.terrain.clone(), time)))
    }

    fn set_rules(&mut self, rules: &Rules) -> Option<()> {
        let find = |name: &str| rules.terrains().iter().find(|terrain| terrain.name == name);
        for tile in self.tiles.iter_mut().flatten() {
            let symbols = &find(&tile.terrain)?.symbols;
            let kept = tile.symbol.filter(|&symbol| symbols.contains(symbol));
            tile.symbol = kept.or(symbols.chars().next());
            tile.own_time.take_if(|(name, _)| find(name).is_none());
        }
        self.rules = rules.clone();
        Some(())
    }

    fn set_floors(&mut self, names: &[String]) -> Option<()> {
        if std::mem::take(&mut self.is_stacked) {
            let rules = self.rules.to_builder().terrain(Terrain::new(VOID).blocked(true));
            self.rules = rules.build().ok()?;
            let void = Tile { terrain: VOID.into(), symbol: None, own_time: None };
            self.tiles.iter_mut().for_each(|tile| _ = tile.get_or_insert(void.clone()));
        }
        self.floors = names.to_vec();
        if names.is_empty() {
            return Some(());
        }
        let (width, pitch) = (self.width, (self.height() + 1) / names.len());
        (pitch > 1 && pitch * names.len() == self.height() + 1).then_some(())?;
        let is_between = |cell: Cell| cell.y as usize % pitch == pitch - 1;
        let is_solid =
            |tile: &Tile| self.terrain(&tile.terrain).is_some_and(|at| self.is_solid(at));
        let fits =
            |(cell, tile): (Cell, Option<&Tile>)| !is_between(cell) || tile.is_some_and(is_solid);
        self.tiles().all(fits).then_some(())?;

        let is_void = |tile: &Option<Tile>| tile.as_ref().is_some_and(|tile| tile.terrain == VOID);
        let is_padded = self.tiles.get((pitch - 1) * width).is_some_and(is_void);
        for floor in self.tiles.chunks_mut(pitch * width) {
            let used = (0..(pitch - 1) * width).filter(|&at| !(is_padded && is_void(&floor[at])));
            let widen = |(x, y): (usize, usize), at| (x.max(at % width), y.max(at / width));
            let (last_column, last_row) = used.fold((0, 0), widen);
            for (at, tile) in floor.iter_mut().enumerate() {
                tile.take_if(|_| at % width > last_column || at / width > last_row);
            }
        }
        Some(())
    }
}

fn owner(rules: &Rules, symbol: char) -> Option<&Terrain> {
    rules.terrains().iter().find(|terrain| terrain.symbols.contains(symbol))
}
