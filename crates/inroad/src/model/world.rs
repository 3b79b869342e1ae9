//! A map with its rules.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::sync::{Arc, OnceLock};

use super::floor_plan::FloorPlan;
use super::journal::Journal;
use super::link_table::LinkTable;
use super::map::{Map, Marks};
use super::named_place::NamedPlace;
use super::own_times::{OwnTime, OwnTimes};
use super::shared_map::SharedMap;
use super::terrain_set::TerrainSet;
use super::{Cell, Error, ErrorKind, MAX_UNITS, Origin, Rules, Shelf, Terrain, Times};

/// A rectangular map with its [`Rules`]: plain data, one byte a cell, that threads can share.
///
/// It may be edited between queries, and no planner then gives a stale answer. A clone takes
/// constant time. The map is copied only once it is needed in two states: if one of the two worlds
/// is edited and the clone is read.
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
    pub(super) floors: Arc<FloorPlan>,
    pub(super) map: SharedMap,
    /// The id of the unit whose rules these are, if it is what that unit sees of another world.
    unit: Option<usize>,
    shelf: Shelf,
    pub(super) derived: Derived,
    pub(super) units: UnitSlots,
}

/// What follows from the rest of a world. Each part is made on first use, and dropped by an edit
/// that may change it.
#[derive(Clone, Default)]
pub(super) struct Derived {
    pub link_table: OnceLock<Arc<LinkTable>>,
    pub has_whole_times: OnceLock<bool>,
}

/// What a world keeps for each of its units, once any has been asked about.
#[derive(Default)]
pub(super) struct UnitSlots(pub OnceLock<Box<[UnitSlot]>>);

#[derive(Default)]
pub(super) struct UnitSlot {
    /// What the unit sees. It shares the map, so it is dropped before each edit.
    pub world: OnceLock<World>,
    pub shelf: Shelf,
    /// That of the world that was dropped, for as long as it is true.
    pub link_table: OnceLock<Arc<LinkTable>>,
}

/// A copy of a world may be edited apart from the original, so it begins with none.
impl Clone for UnitSlots {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// Each state of a map has so many revisions: one for each unit, and one for none.
    const REVISIONS: u64 = (MAX_UNITS as u64 + 1).next_power_of_two();

    pub(super) fn assemble(
        rules: Rules,
        width: usize,
        cells: Vec<u8>,
        present: TerrainSet,
        marks: Marks,
        times: Option<OwnTimes>,
    ) -> Self {
        let (height, places) = (cells.len() / width, BTreeMap::new());
        let (edits, place_edits) = (Journal::new(), Journal::new());
        let (elevation, globe) = (None, None);
        let map = Map {
            width,
            cells,
            present,
            times,
            elevation,
            globe,
            marks,
            places,
            edits,
            place_edits,
        };
        Self {
            rules,
            width,
            height,
            floors: Arc::default(),
            map: SharedMap::new(Arc::new(map)),
            unit: None,
            shelf: Shelf::default(),
            derived: Derived::default(),
            units: UnitSlots::default(),
        }
    }

    #[inline(always)]
    pub(super) fn map(&self) -> &Map {
        self.map.get(self.rules.terrains())
    }

    /// The world as a [unit](crate::Unit) sees it, or with `None` as it is: the same map, with the
    /// unit's values in its rules and with tables of its own. It takes constant time.
    ///
    /// # Errors
    ///
    /// If no unit has that name.
    #[doc(hidden)] // For the project's own pictures. Its rules need not be ones that could be built.
    #[inline]
    pub fn seen_by(&self, unit: Option<&str>) -> Result<&Self, Error> {
        match unit {
            Some(name) if self.unit.is_none() => self.seen_by_name(name),
            _ => Ok(self),
        }
    }

    fn seen_by_name(&self, name: &str) -> Result<&Self, Error> {
        let units = self.rules.units();
        let unit = units.iter().position(|unit| unit.name == name).ok_or_else(|| {
            Error::query(ErrorKind::Unknown, "unit", format!("no unit is named {name:?}"))
        })?;
        let slots =
            self.units.0.get_or_init(|| units.iter().map(|_| UnitSlot::default()).collect());
        let UnitSlot { world, shelf, link_table } = &slots[unit];
        Ok(world.get_or_init(|| Self {
            rules: self.rules.of_unit(unit).clone(),
            width: self.width,
            height: self.height,
            floors: self.floors.clone(),
            map: SharedMap::new(self.map.get(self.rules.terrains()).clone()),
            unit: Some(unit),
            shelf: shelf.shared(),
            derived: Derived { link_table: link_table.clone(), ..Derived::default() },
            units: UnitSlots::default(),
        }))
    }

    /// Whether it is what a unit sees of another world.
    #[inline]
    pub(crate) fn is_of_unit(&self) -> bool {
        self.unit.is_some()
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
        &self.map().cells
    }

    /// Whether any cell has the terrain with this id.
    pub fn has_terrain(&self, id: u8) -> bool {
        self.map().present.has(id)
    }

    /// The terrain of a cell, or `None` off the map.
    #[inline]
    pub fn terrain(&self, cell: impl Into<Cell>) -> Option<&Terrain> {
        Some(self.terrain_at(self.visible_index(cell.into())?))
    }

    /// The symbol of a cell, or `None` off the map or if its terrain has none.
    pub fn symbol(&self, cell: impl Into<Cell>) -> Option<char> {
        let index = self.visible_index(cell.into())?;
        self.mark(index).or_else(|| self.rules.usual_symbol(self.map().cells[index]))
    }

    /// The time to step into a cell, or `None` if it is blocked or off the map.
    #[inline]
    pub fn time(&self, cell: impl Into<Cell>) -> Option<f64> {
        let index = self.visible_index(cell.into())?;
        let terrain = Some(self.terrain_at(index)).filter(|terrain| !terrain.blocked)?;
        let is_fixed =
            self.rules.terrain_refs()[usize::from(self.map().cells[index])].has_fixed_time;
        Some(self.cell_times().filter(|_| !is_fixed).map_or(terrain.time, |times| times.get(index)))
    }

    /// The time that a cell has of [its own](Self::set_time), with the id of the terrain for which
    /// it holds. The time is infinite if it made the cell a wall.
    pub fn own_time(&self, cell: impl Into<Cell>) -> Option<(u8, f64)> {
        self.own_time_at(self.visible_index(cell.into())?)
    }

    /// Whether cells have times of their own, from [`World::from_costs`] or [`World::set_time`].
    pub fn has_cell_times(&self) -> bool {
        self.map().times.is_some()
    }

    /// The places given by [`World::set_place`], by name.
    pub fn places(&self) -> impl Iterator<Item = (&str, &[Cell])> {
        self.map().places.iter().map(|(name, place)| (&**name, place.cells()))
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

    pub(super) fn mark(&self, index: usize) -> Option<char> {
        self.map().mark(index, self.rules.terrains())
    }

    #[inline]
    pub(super) fn terrain_at(&self, index: usize) -> &Terrain {
        &self.rules.terrains()[usize::from(self.map().cells[index])]
    }

    pub(super) fn own_time_at(&self, index: usize) -> Option<OwnTime> {
        self.map().own_time(index, self.rules.terrains())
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
        Error::out_of_memory(self.width * self.height)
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
        let cells = if self.has_terrain(id) { &self.map().cells[..] } else { &[] };
        let matches = (0..).zip(cells).filter(move |&(_, &other)| other == id);
        self.visible(matches.map(|(index, _)| index))
    }

    pub(super) fn indices_of_symbol(&self, symbol: char) -> impl Iterator<Item = u32> {
        let marked = self.map().marks.get(&symbol).into_iter().flatten().copied();
        let usual = self.rules.symbol_id(symbol);
        let usual = usual.filter(|&id| self.rules.usual_symbol(id) == Some(symbol));
        let unmarked = usual.into_iter().flat_map(|id| self.indices_of_terrain(id));
        marked.chain(unmarked.filter(|&index| self.mark(index as usize).is_none()))
    }

    pub(crate) fn place(&self, name: &str) -> Option<&[Cell]> {
        self.named_place(name).map(NamedPlace::cells)
    }

    pub(super) fn named_place(&self, name: &str) -> Option<&NamedPlace> {
        self.map().places.get(name)
    }

    /// The terrains on the map, with their ids.
    pub(crate) fn present_terrains(&self) -> impl Iterator<Item = (u8, &Terrain)> {
        let terrains = self.rules.terrains();
        self.map().present.ids().iter().map(|&id| (id as u8, &terrains[usize::from(id)]))
    }

    /// Their ids alone, in order.
    #[inline]
    pub(crate) fn present_ids(&self) -> &[u16] {
        self.map().present.ids()
    }

    /// How many cells have a terrain. The first call takes time linear in the map.
    pub(crate) fn count_of(&self, id: u8) -> u32 {
        self.map().present.counts(&self.map().cells)[usize::from(id)]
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
        self.map().times.as_ref().map(|times| &times.table)
    }

    /// Two worlds with the same revision are the same in every way, but for the named places that no
    /// link names.
    #[inline]
    pub(crate) fn revision(&self) -> u64 {
        self.map().edits.revision() * Self::REVISIONS + self.unit_number()
    }

    /// The cells edited since the world had that revision, if they are all known.
    pub(crate) fn edits_since(&self, revision: u64) -> Option<impl Iterator<Item = Cell>> {
        let is_own = revision % Self::REVISIONS == self.unit_number();
        self.map().edits.since(revision / Self::REVISIONS).filter(|_| is_own)
    }

    #[inline]
    fn unit_number(&self) -> u64 {
        self.unit.map_or(0, |unit| unit as u64 + 1)
    }

    /// Two worlds with the same one have the same named places.
    #[inline]
    pub(crate) fn place_revision(&self) -> u64 {
        self.map().place_edits.revision()
    }

    /// The cells that named places have gained or lost since then, if they are all known.
    pub(crate) fn place_edits_since(&self, revision: u64) -> Option<impl Iterator<Item = Cell>> {
        self.map().place_edits.since(revision)
    }
}

/// The map as [`World::from_text`] reads it, with `?` for a terrain that has no symbol.
impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.map().cells.len()).map(|index| self.cell_at(index)).try_for_each(|cell| {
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
