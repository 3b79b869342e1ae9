//! The ways to make a [`World`]: from symbols, terrain ids or costs.

use fearless_simd::{Level, Simd, prelude::*};
use rustc_hash::FxHashMap;

use super::map::Marks;
use super::own_times::OwnTimes;
use super::symbol_table::SymbolTable;
use super::terrain_set::TerrainSet;
use super::times::{check_time, is_walkable};
use super::{Cell, Error, ErrorKind, MAX_CELLS, Origin, Rules, Times, World};
use crate::platform::vectorized;
use crate::platform::{ones, with_capacity, zeroed};

impl World {
    /// Reads a map of symbols, a row on each line, in linear time. Blank lines around it are
    /// ignored, and so is indentation that all rows share.
    ///
    /// Rules that make the space a terrain's first symbol draw with it. Under those, only as much
    /// is indentation as stands on a last, blank line, before the quote that closes the text.
    ///
    /// # Errors
    ///
    /// If the map is empty, ragged or too large, or no terrain has one of its symbols.
    pub fn from_text(text: &str, rules: Rules) -> Result<Self, Error> {
        let draws_with_spaces =
            rules.symbol_id(' ').and_then(|id| rules.usual_symbol(id)) == Some(' ');
        let rows = text_rows(text, draws_with_spaces);
        let width = rows.clone().next().map_or(0, |row| row.chars().count());
        let height = rows.clone().count();
        // Only a ragged map has more cells than bytes; that fault is the one to report.
        let mut builder =
            WorldBuilder::new(width, height.min(text.len() / width.max(1) + 1), rules)?;
        rows.into_iter().try_for_each(|row| builder.push_row(row.as_bytes()))?;
        builder.build()
    }

    /// Asks a closure for the symbol of each cell, in reading order.
    ///
    /// ```
    /// use inroad::{Rules, World};
    ///
    /// let world = World::from_fn(3, 2, Rules::default(), |cell| if cell.x == 1 { '#' } else { '.' })?;
    /// assert_eq!(world.to_string(), ".#.\n.#.");
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the map is empty or too large, or no terrain has one of the symbols.
    pub fn from_fn(
        width: usize,
        height: usize,
        rules: Rules,
        mut symbol: impl FnMut(Cell) -> char,
    ) -> Result<Self, Error> {
        let mut builder = WorldBuilder::new(width, height, rules)?;
        for y in 0..height as i32 {
            let row: String = (0..width as i32).map(|x| symbol(Cell::new(x, y))).collect();
            builder.push_row(row.as_bytes())?;
        }
        builder.build()
    }

    /// Takes the terrain id of each cell, in reading order. It takes linear time, and keeps `ids`.
    ///
    /// # Errors
    ///
    /// If the map is empty or too large, `ids` has another length, or an id has no terrain.
    pub fn from_terrain_ids(
        width: usize,
        height: usize,
        ids: Vec<u8>,
        rules: Rules,
    ) -> Result<Self, Error> {
        check_length(width, height, ids.len())?;
        let present = TerrainSet::of(&ids);
        let known = rules.terrains().len();
        if (known..super::MAX_TERRAINS).any(|id| present.has(id as u8)) {
            let index = ids.iter().position(|&id| usize::from(id) >= known).unwrap_or(0);
            let message = format!("no terrain has the id {}", ids[index]);
            return Err(Error::new(ErrorKind::Unknown, cell_origin(index, width), message));
        }
        Ok(Self::assemble(rules, width, ids, present, Marks::new(), None))
    }

    /// Takes the time of each cell, in reading order. A cell is the terrain `floor`, or `wall` if
    /// its cost is negative, infinite or NaN; zero is free, not blocked. It takes linear time.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// let world = World::from_costs(3, 2, [1., 9., 1., 1., 1., 1.], Rules::default())?;
    /// let route = Planner::new().route(&world, &Query::new().start((0, 0)).goal((2, 0)))?;
    /// assert_eq!(route.plan.unwrap().time(), 4);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the map is empty or too large, `costs` has another length, a cost is 2³² or more, or the
    /// rules lack a walkable `floor` or a blocked `wall`.
    pub fn from_costs(
        width: usize,
        height: usize,
        costs: impl IntoIterator<Item = f64>,
        rules: Rules,
    ) -> Result<Self, Error> {
        const BATCH: usize = 1024;
        let area = area(width, height)?;
        let mut raster = Raster::new(width, area, &rules)?;
        let mut costs = costs.into_iter();
        let mut batch = Vec::with_capacity(BATCH);
        while raster.cells.len() < area {
            batch.clear();
            batch.extend(costs.by_ref().take(BATCH.min(area - raster.cells.len())));
            if batch.is_empty() {
                break;
            }
            vectorized!(Level::new(), _ => raster.extend(&batch))?;
        }
        check_length(width, height, raster.cells.len() + usize::from(costs.next().is_some()))?;
        let Raster { cells, present, times, .. } = raster;
        let times = OwnTimes::of_all(times, area).map_err(|_| Error::out_of_memory(area))?;
        Ok(Self::assemble(rules, width, cells, present, Marks::new(), Some(times)))
    }
}

/// The rows of a map in a program's text, without the indentation and blank lines of its literal.
fn text_rows(text: &str, draws_with_spaces: bool) -> impl Iterator<Item = &str> + Clone {
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let is_blank = move |line: &str| margin(line) == line.len();
    let mut indent = text.lines().filter(|line| !is_blank(line)).map(margin).min().unwrap_or(0);
    if draws_with_spaces {
        let closing = text.rsplit('\n').next().filter(|line| is_blank(line));
        indent = indent.min(closing.map_or(0, str::len));
    }
    // A longer line of spaces is a row of the map.
    let is_empty = move |line: &&str| is_blank(line) && line.len() <= indent;
    let text = text.trim_matches(['\n', '\r']);
    let rows = text.lines().count() - text.lines().rev().take_while(is_empty).count();
    let rows = text.lines().take(rows).skip_while(is_empty);
    rows.map(move |row| row.get(indent..).unwrap_or_default())
}

/// The ids of the two terrains that a grid of costs is made of.
pub(super) fn floor_and_wall(rules: &Rules) -> Result<(u8, u8), Error> {
    let terrain = |name: &str, blocked: bool| {
        rules.terrain_id(name).filter(|&id| rules.terrains()[usize::from(id)].blocked == blocked)
    };
    terrain("floor", false).zip(terrain("wall", true)).ok_or_else(|| {
        let message = "a grid of costs needs a walkable \"floor\" and a blocked \"wall\"";
        Error::new(ErrorKind::Unknown, Origin::Rules, message)
    })
}

/// A world of costs in the making.
struct Raster {
    width: usize,
    floor: u8,
    wall: u8,
    cells: Vec<u8>,
    present: TerrainSet,
    times: Times,
}

impl Raster {
    fn new(width: usize, area: usize, rules: &Rules) -> Result<Self, Error> {
        let (floor, wall) = floor_and_wall(rules)?;
        let no_memory = |_| Error::out_of_memory(area);
        Ok(Self {
            width,
            floor,
            wall,
            cells: with_capacity(area).map_err(no_memory)?,
            present: TerrainSet::empty(),
            times: Times::empty(zeroed(area).map_err(no_memory)?),
        })
    }

    #[inline(always)]
    fn extend(&mut self, costs: &[f64]) -> Result<(), Error> {
        let first = self.cells.len();
        let (floor, wall) = (self.floor, self.wall);
        self.cells.resize(first + costs.len(), floor);
        for (id, &cost) in self.cells[first..].iter_mut().zip(costs) {
            *id = if is_walkable(cost) { floor } else { wall };
        }
        for id in [floor, wall] {
            if !self.present.has(id)
                && self.cells[first..].iter().fold(false, |any, &own| any | (own == id))
            {
                self.present.insert(id);
            }
        }
        let no_memory = |_| Error::out_of_memory(self.cells.capacity());
        if self.times.try_set_bytes(first, costs, (&self.cells[first..], floor))
            || self.times.try_set_reals(first, costs).map_err(no_memory)?
        {
            return Ok(());
        }
        // One of them is past the limit.
        for (index, &cost) in (first..).zip(costs).filter(|&(_, &cost)| is_walkable(cost)) {
            let error = |(kind, message)| Error::new(kind, cell_origin(index, self.width), message);
            check_time(cost).map_err(error)?;
        }
        Ok(())
    }
}

/// Makes a [`World`] from rows of symbols as they are read, at some gigabytes a second.
///
/// ```
/// let mut builder = inroad::WorldBuilder::new(3, 2, inroad::Rules::default())?;
/// builder.push_row(b"S#G")?;
/// builder.push_row(b"...")?;
/// assert_eq!(builder.build()?.symbol((2, 0)), Some('G'));
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug)]
pub struct WorldBuilder {
    rules: Rules,
    width: usize,
    height: usize,
    cells: Vec<u8>,
    present: TerrainSet,
    /// The cells of each symbol that is not its terrain's first, with that terrain's id.
    marks: FxHashMap<char, (u8, Vec<u32>)>,
    table: SymbolTable,
    level: Level,
}

impl WorldBuilder {
    /// Reserves room for the map.
    ///
    /// # Errors
    ///
    /// If the map is empty or too large.
    pub fn new(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let area = area(width, height)?;
        Ok(Self {
            rules,
            width,
            height,
            cells: with_capacity(area).map_err(|_| Error::out_of_memory(area))?,
            present: TerrainSet::empty(),
            marks: FxHashMap::default(),
            table: SymbolTable::new(),
            level: Level::new(),
        })
    }

    /// Adds the next row: its symbols in UTF-8, without a line break.
    ///
    /// # Errors
    ///
    /// If the row has another length than the map's width, is one too many, is not UTF-8, or has a
    /// symbol that no terrain has. The error's origin is the first cell at fault, and
    /// [`build`](Self::build) then fails too.
    pub fn push_row(&mut self, row: &[u8]) -> Result<(), Error> {
        let first = self.cells.len();
        if first >= self.width * self.height {
            let message = format!("the map has more than {} rows", self.height);
            return Err(Error::new(ErrorKind::Invalid, cell_origin(first, self.width), message));
        }
        let pushed = if row.len() == self.width {
            vectorized!(self.level, simd => self.push_vectors(simd, row))
        } else {
            self.push_symbols(row, first)
        };
        let result = pushed.and_then(|()| self.check_width(first));
        if result.is_err() {
            self.height = 0;
        }
        result
    }

    /// Finishes the world.
    ///
    /// # Errors
    ///
    /// If rows are missing, or one was refused.
    pub fn build(self) -> Result<World, Error> {
        check_length(self.width, self.height, self.cells.len())?;
        let marks = self.marks.into_iter().map(|(symbol, (_, cells))| (symbol, cells)).collect();
        Ok(World::assemble(self.rules, self.width, self.cells, self.present, marks, None))
    }

    /// Translates 64 symbols at a time, and goes back for those that the table lacks.
    #[inline(always)]
    fn push_vectors<S: Simd>(&mut self, simd: S, row: &[u8]) -> Result<(), Error> {
        let first = self.cells.len();
        if self.table.translate_common(simd, row, &mut self.cells) {
            return Ok(());
        }
        let (chunks, rest) = row.as_chunks::<64>();
        for (number, chunk) in chunks.iter().enumerate() {
            let (ids, missing) = self.table.translate(simd, chunk);
            if missing != 0 && !chunk.is_ascii() {
                return self.push_symbols(&row[number * 64..], first);
            }
            self.cells.extend_from_slice(ids.as_slice());
            for offset in ones(missing) {
                let index = first + number * 64 + offset;
                self.cells[index] = self.record_symbol(chunk[offset].into(), index)?;
            }
        }
        self.push_symbols(rest, first)
    }

    /// Adds part of the row that begins at index `first`.
    fn push_symbols(&mut self, bytes: &[u8], first: usize) -> Result<(), Error> {
        let (width, y) = (self.width, (first / self.width) as i32);
        let cell = |index: usize| Cell::new((index - first) as i32, y);
        for chunk in bytes.utf8_chunks() {
            for symbol in chunk.valid().chars() {
                let index = self.cells.len();
                if index - first == width {
                    let message = format!("the row is longer than the map's width, {width}");
                    return Err(Error::new(ErrorKind::Invalid, Origin::Cell(cell(index)), message));
                }
                let id =
                    self.table.id(symbol).map_or_else(|| self.record_symbol(symbol, index), Ok)?;
                self.cells.push(id);
            }
            if let [byte, ..] = chunk.invalid() {
                let origin = Origin::Cell(cell(self.cells.len()));
                let message = format!("the byte {byte:#04x} is not UTF-8");
                return Err(Error::new(ErrorKind::Invalid, origin, message));
            }
        }
        Ok(())
    }

    /// Does the bookkeeping for the symbol of the cell with this index, and returns its terrain id.
    #[inline]
    fn record_symbol(&mut self, symbol: char, index: usize) -> Result<u8, Error> {
        if let Some((id, marked)) = self.marks.get_mut(&symbol) {
            marked.try_reserve(1).map_err(|_| Error::out_of_memory(self.cells.capacity()))?;
            marked.push(index as u32);
            return Ok(*id);
        }
        let id = self.rules.symbol_id(symbol).ok_or_else(|| {
            let message = format!("no terrain has the symbol {symbol:?}");
            Error::new(ErrorKind::Unknown, cell_origin(index, self.width), message)
        })?;
        self.present.insert(id);
        if self.rules.usual_symbol(id) != Some(symbol) {
            self.marks.insert(symbol, (id, vec![index as u32]));
        } else {
            self.table.insert(symbol, id);
        }
        Ok(id)
    }

    fn check_width(&self, first: usize) -> Result<(), Error> {
        let (found, width) = (self.cells.len() - first, self.width);
        if found == width {
            return Ok(());
        }
        let message = format!("the row ends after {found} cells, and the map's width is {width}");
        Err(Error::new(ErrorKind::Invalid, cell_origin(self.cells.len(), width), message))
    }
}

fn cell_origin(index: usize, width: usize) -> Origin {
    Origin::Cell(Cell::from_index(index, width))
}

pub(super) fn area(width: usize, height: usize) -> Result<usize, Error> {
    match width.checked_mul(height) {
        Some(0) => Err(Error::new(ErrorKind::Invalid, Origin::Map, "the map has no cells")),
        Some(area @ ..=MAX_CELLS) => Ok(area),
        _ => {
            let message = format!("a {width}x{height} map is past the limit of 2^30 cells");
            Err(Error::new(ErrorKind::TooLarge, Origin::Map, message))
        }
    }
}

pub(super) fn check_length(width: usize, height: usize, found: usize) -> Result<(), Error> {
    let area = area(width, height)?;
    if found == area {
        return Ok(());
    }
    let given = if found < area { format!("only {found}") } else { "more".to_owned() };
    let message = format!("a {width}x{height} map has {area} cells, but {given} were given");
    Err(Error::new(ErrorKind::Invalid, Origin::Map, message))
}
