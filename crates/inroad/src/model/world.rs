//! A map with its rules, and edits to it.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::link_table::LinkTable;
use super::terrain_set::TerrainSet;
use super::times::check_time;
use super::{Cell, Error, ErrorKind, Origin, Rules, Terrain, Times};
use crate::platform::zeroed;

/// How many edits a planner can catch up with; after more it rebuilds its tables.
const JOURNAL_LENGTH: usize = 256;

/// A rectangular map with its [`Rules`]: plain data, one byte a cell, that threads can share.
///
/// It may be edited between queries, and no planner then gives a stale answer.
///
/// ```
/// use inroad::{Planner, Query, Rules, Status, World};
///
/// let mut world = World::from_text("S*G", Rules::default())?;
/// let mut planner = Planner::new();
/// assert_eq!(planner.route(&world, &Query::new())?.status, Status::Unreachable);
///
/// world.set_terrain((1, 0), "door")?;
/// assert_eq!(planner.route(&world, &Query::new())?.status, Status::Optimal);
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    rules: Rules,
    width: usize,
    height: usize,
    cells: Vec<u8>,
    present: TerrainSet,
    times: Option<Times>,
    /// The sorted cells that have a symbol other than their terrain's first.
    pub(super) marks: Marks,
    /// The names of the floors, if it has any.
    pub(super) floors: Vec<String>,
    places: BTreeMap<String, Vec<Cell>>,
    revision: u64,
    /// The latest edits: the revision before each, and the cell that it changed.
    journal: VecDeque<(u64, Cell)>,
    /// In the state that a plan has left, the cell stood on. Every plan begins there.
    pub(crate) standing: Option<Cell>,
    /// Made on first use, and dropped by any edit.
    pub(super) link_table: OnceLock<Arc<LinkTable>>,
}

pub(super) type Marks = BTreeMap<char, Vec<u32>>;

/// A number that no other state of any world has.
fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl World {
    pub(super) fn assemble(
        rules: Rules,
        width: usize,
        cells: Vec<u8>,
        present: TerrainSet,
        marks: Marks,
        times: Option<Times>,
    ) -> Self {
        Self {
            rules,
            width,
            height: cells.len() / width,
            cells,
            present,
            times,
            marks,
            places: BTreeMap::new(),
            floors: Vec::new(),
            revision: next_revision(),
            journal: VecDeque::new(),
            standing: None,
            link_table: OnceLock::new(),
        }
    }

    /// Its terrains, tools and moves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The terrain id of each cell, in reading order.
    #[inline]
    pub fn terrain_ids(&self) -> &[u8] {
        &self.cells
    }

    /// Whether any cell has the terrain with this id.
    pub fn has_terrain(&self, id: u8) -> bool {
        self.present.has(id)
    }

    /// The terrain of a cell, or `None` off the map.
    pub fn terrain(&self, cell: impl Into<Cell>) -> Option<&Terrain> {
        let index = self.index(cell.into())?;
        Some(&self.rules.terrains()[usize::from(self.cells[index])])
    }

    /// The symbol of a cell, or `None` off the map or if its terrain has none.
    pub fn symbol(&self, cell: impl Into<Cell>) -> Option<char> {
        let index = self.index(cell.into())?;
        self.mark(index).or_else(|| self.rules.usual_symbol(self.cells[index]))
    }

    /// The time to step into a cell, or `None` if it is blocked or off the map.
    pub fn time(&self, cell: impl Into<Cell>) -> Option<f64> {
        let cell = cell.into();
        let terrain = self.terrain(cell).filter(|terrain| !terrain.blocked)?;
        let index = self.index(cell)?;
        Some(self.times.as_ref().map_or(terrain.time, |times| times.get(index)))
    }

    /// Whether cells have times of their own, from [`World::from_costs`] or [`World::set_time`].
    pub fn has_cell_times(&self) -> bool {
        self.times.is_some()
    }

    /// The places given by [`World::set_place`], by name.
    pub fn places(&self) -> impl Iterator<Item = (&str, &[Cell])> {
        self.places.iter().map(|(name, cells)| (name.as_str(), cells.as_slice()))
    }

    /// The names of its [floors](Self::from_floors), in order. A world of one map has none.
    pub fn floors(&self) -> &[String] {
        &self.floors
    }

    /// The number of rows of each floor, or with no floors of the map.
    pub fn floor_height(&self) -> usize {
        (self.height + 1) / self.floors.len().max(1) - 1
    }

    /// The position of a cell's floor, and where on that floor it is. With no floors, that is 0 and
    /// the cell itself.
    pub fn locate(&self, cell: impl Into<Cell>) -> (usize, Cell) {
        let (cell, pitch) = (cell.into(), self.floor_height() + 1);
        let floor = (cell.y.max(0) as usize / pitch).min(self.floors.len().saturating_sub(1));
        (floor, cell.offset(0, -((floor * pitch) as i32)))
    }

    /// Gives a cell the named terrain, with that terrain's time and first symbol.
    ///
    /// The first edit of a world takes time linear in its size, and later ones next to none.
    ///
    /// # Errors
    ///
    /// If the cell is off the map, or no terrain has that name.
    pub fn set_terrain(&mut self, cell: impl Into<Cell>, name: &str) -> Result<(), Error> {
        let cell = cell.into();
        let id = self.rules.terrain_id(name).ok_or_else(|| {
            let message = format!("no terrain is named {name:?}");
            Error::new(ErrorKind::Unknown, Origin::Cell(cell), message)
        })?;
        self.replace(cell, id).map(drop)
    }

    /// Gives a cell a symbol, and the terrain that it stands for. It costs as much as
    /// [`set_terrain`](Self::set_terrain), plus at most a move of that symbol's list of cells.
    ///
    /// # Errors
    ///
    /// If the cell is off the map, or no terrain has that symbol.
    pub fn set_symbol(&mut self, cell: impl Into<Cell>, symbol: char) -> Result<(), Error> {
        let cell = cell.into();
        let id = self.rules.symbol_id(symbol).ok_or_else(|| unknown_symbol(cell, symbol))?;
        let index = self.replace(cell, id)? as u32;
        if self.rules.usual_symbol(id) != Some(symbol) {
            let marked = self.marks.entry(symbol).or_default();
            marked.insert(marked.partition_point(|&other| other < index), index);
        }
        Ok(())
    }

    /// Gives a walkable cell a time of its own, in place of its terrain's.
    ///
    /// The first such edit takes time and memory linear in the map, as does one that needs more
    /// bytes a cell than any before. Others take next to none.
    ///
    /// # Errors
    ///
    /// If the cell is off the map or blocked, or the time is not from 0 to below 2³².
    pub fn set_time(&mut self, cell: impl Into<Cell>, time: f64) -> Result<(), Error> {
        let cell = cell.into();
        let index = self.index_on_map(cell)?;
        let error = |(kind, message)| Error::new(kind, Origin::Cell(cell), message);
        check_time(time).map_err(error)?;
        if self.time(cell).is_none() {
            return Err(error((ErrorKind::Invalid, "it is blocked, so it has no time".into())));
        }
        if self.times.is_none() {
            let terrain = |id: u8| {
                Some(&self.rules.terrains()[usize::from(id)]).filter(|terrain| !terrain.blocked)
            };
            self.times = Some(self.tabulate(|_, id| Some(terrain(id)?.time))?);
        }
        self.store_time(index, Some(time))?;
        self.record_edit(cell);
        Ok(())
    }

    /// Names some cells, so that a query can refer to them as [`Place::Named`](crate::Place).
    /// This replaces any place of that name, and goes before a terrain of that name.
    ///
    /// # Errors
    ///
    /// If a cell is off the map.
    pub fn set_place(
        &mut self,
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), Error> {
        let cells: Vec<Cell> = cells.into_iter().collect();
        cells.iter().try_for_each(|&cell| self.index_on_map(cell).map(drop))?;
        self.places.insert(name.into(), cells);
        self.record_edit(Cell::default());
        Ok(())
    }

    /// Replaces the rules. Each cell keeps the name of its terrain, and its symbol if that terrain
    /// still has it. Cells with times of their own keep them. It takes time linear in the map.
    ///
    /// # Errors
    ///
    /// If a terrain on the map has no namesake in `rules`; the world is then unchanged.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        let mut renumbered = [0; super::MAX_TERRAINS];
        let mut present = TerrainSet::empty();
        for (id, terrain) in self.present_terrains() {
            let new = rules.terrain_id(&terrain.name).ok_or_else(|| {
                let message = format!("the map holds {:?}, which the rules lack", terrain.name);
                Error::new(ErrorKind::Unknown, Origin::Rules, message)
            })?;
            renumbered[usize::from(id)] = new;
            present.insert(new);
        }
        if let Some(times) = &self.times {
            let time = |index: usize, id: u8| {
                let new = &rules.terrains()[usize::from(renumbered[usize::from(id)])];
                let was_blocked = self.rules.terrains()[usize::from(id)].blocked;
                (!new.blocked).then(|| if was_blocked { new.time } else { times.get(index) })
            };
            self.times = Some(self.tabulate(time)?);
        }
        self.marks = self.marks_under(&rules, &renumbered);
        self.cells.iter_mut().for_each(|id| *id = renumbered[usize::from(*id)]);
        (self.rules, self.present, self.revision) = (rules, present, next_revision());
        self.journal.clear();
        self.link_table.take();
        Ok(())
    }

    /// The marks that keep each cell's symbol under other rules, where those allow it.
    fn marks_under(&self, rules: &Rules, renumbered: &[u8]) -> Marks {
        let needs_mark = |symbol: char, id: u8| {
            let new = renumbered[usize::from(id)];
            rules.symbol_id(symbol) == Some(new) && rules.usual_symbol(new) != Some(symbol)
        };
        let symbols = self.present_terrains().flat_map(|(id, terrain)| {
            terrain.symbols.chars().filter(move |&symbol| needs_mark(symbol, id))
        });
        symbols.map(|symbol| (symbol, self.indices_of_symbol(symbol).collect())).collect()
    }

    fn replace(&mut self, cell: Cell, id: u8) -> Result<usize, Error> {
        let index = self.index_on_map(cell)?;
        let terrain = &self.rules.terrains()[usize::from(id)];
        self.store_time(index, (!terrain.blocked).then_some(terrain.time))?;
        if let Some(marked) = self.mark(index).and_then(|symbol| self.marks.get_mut(&symbol)) {
            marked.remove(marked.partition_point(|&other| (other as usize) < index));
        }
        self.present.replace(&self.cells, self.cells[index], id);
        self.cells[index] = id;
        self.record_edit(cell);
        Ok(index)
    }

    fn store_time(&mut self, index: usize, time: Option<f64>) -> Result<(), Error> {
        let walkable =
            |index: usize| !self.rules.terrains()[usize::from(self.cells[index])].blocked;
        let cells = (self.cells.len(), walkable);
        let stored = self.times.as_mut().map_or(Ok(()), |times| times.edit(index, time, cells));
        stored.map_err(|_| self.out_of_memory())
    }

    /// The times that a function gives for each index and terrain id.
    fn tabulate(&self, time: impl Fn(usize, u8) -> Option<f64>) -> Result<Times, Error> {
        let mut times = Times::empty(zeroed(self.cells.len()).map_err(|_| self.out_of_memory())?);
        for (index, &id) in self.cells.iter().enumerate() {
            times.set(index, time(index, id)).map_err(|_| self.out_of_memory())?;
        }
        Ok(times)
    }

    pub(super) fn record_edit(&mut self, cell: Cell) {
        if self.journal.len() == JOURNAL_LENGTH {
            self.journal.pop_front();
        }
        self.journal.push_back((self.revision, cell));
        self.link_table.take();
        self.revision = next_revision();
    }

    fn mark(&self, index: usize) -> Option<char> {
        let others = self.rules.terrains()[usize::from(self.cells[index])].symbols.chars().skip(1);
        let has_cell = |marked: &Vec<u32>| marked.binary_search(&(index as u32)).is_ok();
        others.into_iter().find(|symbol| self.marks.get(symbol).is_some_and(has_cell))
    }

    fn index_on_map(&self, cell: Cell) -> Result<usize, Error> {
        self.index(cell).ok_or_else(|| {
            let message = format!("it is off the {}x{} map", self.width, self.height);
            Error::new(ErrorKind::Invalid, Origin::Cell(cell), message)
        })
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        Error::out_of_memory(self.cells.len())
    }

    /// The position of a cell in reading order, or `None` off the map.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        cell.index(self.width, self.height)
    }

    /// The cell at a position in reading order.
    #[inline]
    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        Cell::from_index(index, self.width)
    }

    pub(crate) fn indices_of_terrain(&self, id: u8) -> impl Iterator<Item = u32> {
        let cells = if self.has_terrain(id) { &self.cells[..] } else { &[] };
        (0..).zip(cells).filter(move |&(_, &other)| other == id).map(|(index, _)| index)
    }

    pub(super) fn indices_of_symbol(&self, symbol: char) -> impl Iterator<Item = u32> {
        let marked = self.marks.get(&symbol).into_iter().flatten().copied();
        let usual = self.rules.symbol_id(symbol);
        let usual = usual.filter(|&id| self.rules.usual_symbol(id) == Some(symbol));
        let unmarked = usual.into_iter().flat_map(|id| self.indices_of_terrain(id));
        marked.chain(unmarked.filter(|&index| self.mark(index as usize).is_none()))
    }

    pub(crate) fn place(&self, name: &str) -> Option<&[Cell]> {
        self.places.get(name).map(Vec::as_slice)
    }

    /// The terrains on the map, with their ids.
    pub(crate) fn present_terrains(&self) -> impl Iterator<Item = (u8, &Terrain)> {
        let terrains = self.rules.terrains();
        self.present.ids().iter().map(|&id| (id, &terrains[usize::from(id)]))
    }

    /// A bit for each tool that has something to change.
    pub(crate) fn tool_bits_in_play(&self) -> u16 {
        let refs = self.rules.terrain_refs();
        self.present_terrains().fold(0, |tools, (id, _)| tools | refs[usize::from(id)].tools)
    }

    pub(crate) fn cell_times(&self) -> Option<&Times> {
        self.times.as_ref()
    }

    /// Two worlds with the same revision are the same in every way.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The cells edited since the world had that revision, if they are all known.
    pub(crate) fn edits_since(&self, revision: u64) -> Option<impl Iterator<Item = Cell>> {
        let first = if revision == self.revision {
            self.journal.len()
        } else {
            self.journal.iter().rposition(|&(before, _)| before == revision)?
        };
        Some(self.journal.range(first..).map(|&(_, cell)| cell))
    }
}

pub(super) fn unknown_symbol(cell: Cell, symbol: char) -> Error {
    let message = format!("no terrain has the symbol {symbol:?}");
    Error::new(ErrorKind::Unknown, Origin::Cell(cell), message)
}

/// The map as [`World::from_text`] reads it, with `?` for a terrain that has no symbol.
impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.cells.len()).map(|index| self.cell_at(index)).try_for_each(|cell| {
            if cell.x == 0 && cell.y > 0 {
                f.write_char('\n')?;
            }
            f.write_char(self.symbol(cell).unwrap_or('?'))
        })
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}
