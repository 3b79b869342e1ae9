//! A map with its rules.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::floor_plan::FloorPlan;
use super::link_table::LinkTable;
use super::own_times::{OwnTime, OwnTimes};
use super::terrain_set::TerrainSet;
use super::{Cell, Error, ErrorKind, Origin, Rules, Shelf, Terrain, Times};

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
    pub(super) rules: Rules,
    width: usize,
    height: usize,
    pub(super) cells: Vec<u8>,
    pub(super) present: TerrainSet,
    pub(super) times: Option<OwnTimes>,
    /// The sorted cells that have a symbol other than their terrain's first.
    pub(super) marks: Marks,
    pub(super) floors: FloorPlan,
    pub(super) places: BTreeMap<String, Vec<Cell>>,
    revision: u64,
    /// The latest edits: the revision before each, and the cell that it changed.
    journal: VecDeque<(u64, Cell)>,
    shelf: Shelf,
    pub(super) derived: Derived,
}

/// What follows from the rest of a world. Each part is made on first use, and any edit drops all.
#[derive(Clone, Default)]
pub(super) struct Derived {
    pub link_table: OnceLock<Arc<LinkTable>>,
    pub has_whole_times: OnceLock<bool>,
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
        times: Option<OwnTimes>,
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
            floors: FloorPlan::default(),
            revision: next_revision(),
            journal: VecDeque::new(),
            shelf: Shelf::default(),
            derived: Derived::default(),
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
    #[inline]
    pub fn terrain(&self, cell: impl Into<Cell>) -> Option<&Terrain> {
        Some(self.terrain_at(self.visible_index(cell.into())?))
    }

    /// The symbol of a cell, or `None` off the map or if its terrain has none.
    pub fn symbol(&self, cell: impl Into<Cell>) -> Option<char> {
        let index = self.visible_index(cell.into())?;
        self.mark(index).or_else(|| self.rules.usual_symbol(self.cells[index]))
    }

    /// The time to step into a cell, or `None` if it is blocked or off the map.
    #[inline]
    pub fn time(&self, cell: impl Into<Cell>) -> Option<f64> {
        let index = self.visible_index(cell.into())?;
        let terrain = Some(self.terrain_at(index)).filter(|terrain| !terrain.blocked)?;
        Some(self.cell_times().map_or(terrain.time, |times| times.get(index)))
    }

    /// The time that a cell has of [its own](Self::set_time), with the id of the terrain for which
    /// it holds. The time is infinite if it made the cell a wall.
    pub fn own_time(&self, cell: impl Into<Cell>) -> Option<(u8, f64)> {
        self.own_time_at(self.visible_index(cell.into())?)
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
        &self.floors.names
    }

    /// The number of rows of the largest floor, or with no floors of the map.
    pub fn floor_height(&self) -> usize {
        (self.height + 1) / self.floors().len().max(1) - 1
    }

    /// The position of a cell's floor, and where on that floor it is. With no floors, that is 0 and
    /// the cell itself.
    pub fn locate(&self, cell: impl Into<Cell>) -> (usize, Cell) {
        let (cell, pitch) = (cell.into(), self.floor_height() + 1);
        let floor = (cell.y.max(0) as usize / pitch).min(self.floors().len().saturating_sub(1));
        (floor, cell.offset(0, -((floor * pitch) as i32)))
    }

    /// A cell as people read it: `(3, 4)`, or with floors `(3, 4) on cellar`.
    pub fn label(&self, cell: impl Into<Cell>) -> String {
        let (floor, cell) = self.locate(cell);
        self.floors()
            .get(floor)
            .map_or_else(|| cell.to_string(), |name| format!("{cell} on {name}"))
    }

    /// The map, or the floor that is nearest to a cell, in words.
    pub(crate) fn extent_near(&self, cell: Cell) -> String {
        let floor = self.locate(cell).0;
        match self.floors().get(floor).zip(self.floors.sizes.get(floor)) {
            Some((name, (width, height))) => format!("the {width}x{height} floor {name:?}"),
            None => format!("the {}x{} map", self.width, self.height),
        }
    }

    pub(super) fn error_at(
        &self,
        cell: Cell,
        kind: ErrorKind,
        message: impl Into<String>,
    ) -> Error {
        let label = (!self.floors().is_empty()).then(|| self.label(cell));
        Error::new(kind, Origin::Cell(cell), message).calling_it(label)
    }

    pub(super) fn record_edit(&mut self, cell: Cell) {
        if self.journal.len() == JOURNAL_LENGTH {
            self.journal.pop_front();
        }
        self.journal.push_back((self.revision, cell));
        self.derived = Derived::default();
        self.revision = next_revision();
    }

    /// Records an edit that may have changed any cell.
    pub(super) fn record_overhaul(&mut self) {
        self.journal.clear();
        self.derived = Derived::default();
        self.revision = next_revision();
    }

    pub(super) fn mark(&self, index: usize) -> Option<char> {
        let mut others = self.terrain_at(index).symbols.chars().skip(1);
        let has_cell = |marked: &Vec<u32>| marked.binary_search(&(index as u32)).is_ok();
        others.find(|symbol| self.marks.get(symbol).is_some_and(has_cell))
    }

    #[inline]
    pub(super) fn terrain_at(&self, index: usize) -> &Terrain {
        &self.rules.terrains()[usize::from(self.cells[index])]
    }

    pub(super) fn own_time_at(&self, index: usize) -> Option<OwnTime> {
        self.times.as_ref()?.get(index, self.cells[index], self.terrain_at(index))
    }

    /// Whether a cell of the stacked map is on none of its floors.
    #[inline]
    pub(crate) fn is_hidden(&self, cell: Cell) -> bool {
        self.floors.hides(cell)
    }

    /// Like [`index`](Self::index), but `None` for a hidden cell too.
    #[inline]
    pub(crate) fn visible_index(&self, cell: Cell) -> Option<usize> {
        self.index(cell).filter(|_| !self.is_hidden(cell))
    }

    /// Keeps the indices of the cells that are not hidden.
    pub(super) fn visible(&self, indices: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
        let has_floors = !self.floors().is_empty();
        indices.filter(move |&index| !(has_floors && self.is_hidden(self.cell_at(index as usize))))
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
        let matches = (0..).zip(cells).filter(move |&(_, &other)| other == id);
        self.visible(matches.map(|(index, _)| index))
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
        self.present.ids().iter().map(|&id| (id as u8, &terrains[usize::from(id)]))
    }

    /// Their ids alone, in order.
    #[inline]
    pub(crate) fn present_ids(&self) -> &[u16] {
        self.present.ids()
    }

    /// How many cells have a terrain. The first call takes time linear in the map.
    pub(crate) fn count_of(&self, id: u8) -> u32 {
        self.present.counts(&self.cells)[usize::from(id)]
    }

    /// Whether the terrain of its hidden cells, if it has any, keeps every search out of them.
    #[inline]
    pub(crate) fn has_solid_filler(&self) -> bool {
        self.floors.filler.is_none_or(|id| self.rules.is_solid(id))
    }

    /// Writes another filler into a copy of its terrain ids.
    pub(crate) fn fill_hidden(&self, ids: &mut [u8], filler: u8) {
        self.floors.fill(ids, self.width, Some(filler));
    }

    #[inline]
    pub(crate) fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    /// A bit for each tool that has something to change.
    pub(crate) fn tool_bits_in_play(&self) -> u16 {
        let refs = self.rules.terrain_refs();
        self.present_terrains().fold(0, |tools, (id, _)| tools | refs[usize::from(id)].tools)
    }

    #[inline]
    pub(crate) fn cell_times(&self) -> Option<&Times> {
        self.times.as_ref().map(|times| &times.table)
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
