//! Worlds of several floors.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::area;
use super::terrain_set::TerrainSet;
use super::world::Marks;
use super::{Cell, Error, ErrorKind, Origin, Terrain, Times, World};
use crate::platform::{with_capacity, zeroed};

/// The terrain between floors, and around those that are smaller than others.
const VOID: &str = "void";

impl World {
    /// Makes one world of several, which must have the same rules. Only [links](crate::Link) lead
    /// from one floor to another. It takes time linear in the maps.
    ///
    /// The floors lie one below the other on the new map, with a row of the blocked terrain `void`
    /// between them. [`Place::on_floor`](crate::Place::on_floor), [`floor_cell`](Self::floor_cell)
    /// and [`locate`](Self::locate) do the arithmetic.
    ///
    /// ```
    /// use inroad::{Link, Planner, Query, Rules, World};
    ///
    /// let stairs = Link::new("stairs", '$', '$').next_floor(true);
    /// let rules = Rules::builtin().link(stairs).build()?;
    /// let (ground, attic) = (World::from_text("S.$", rules.clone())?, World::from_text("$G", rules)?);
    /// let world = World::from_floors([("ground", ground), ("attic", attic)])?;
    ///
    /// let plan = Planner::new().route(&world, &Query::new())?.plan.unwrap();
    /// assert_eq!((plan.time(), world.locate(plan.end())), (4.into(), (1, (1, 0).into())));
    /// assert_eq!(world.label(plan.end()), "(1, 0) on attic");
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no floor, two have the same name or different rules, one has floors of its own
    /// or is named with the position of another, or the whole is too large.
    pub fn from_floors(
        floors: impl IntoIterator<Item = (impl Into<String>, Self)>,
    ) -> Result<Self, Error> {
        let (names, mut floors): (Vec<String>, Vec<Self>) =
            floors.into_iter().map(|(name, floor)| (name.into(), floor)).unzip();
        let first = floors.first().ok_or_else(|| invalid("there must be a floor".into()))?;
        for (name, floor) in names.iter().zip(&floors) {
            if floor.rules() != first.rules() {
                return Err(invalid(format!("floor {name:?} has other rules than the first")));
            } else if !floor.floors().is_empty() {
                return Err(invalid(format!("floor {name:?} has floors of its own")));
            }
        }
        let (rules, void) = {
            let (rules, free) =
                (first.rules(), |name: &String| first.rules().terrain_id(name).is_none());
            let name = (1..).map(|count| VOID.to_owned() + &"_".repeat(count - 1)).find(free);
            let void = Terrain::new(name.unwrap_or_default()).blocked(true);
            let rules = rules.to_builder().terrain(void.clone()).build()?;
            let id = rules.terrain_id(&void.name).unwrap_or_default();
            (rules, id)
        };
        floors.iter_mut().try_for_each(|floor| floor.set_rules(rules.clone()))?;

        let width = floors.iter().map(Self::width).fold(0, usize::max);
        let pitch = floors.iter().map(Self::height).fold(0, usize::max) + 1;
        let area = area(width, pitch.saturating_mul(floors.len()) - 1)?;
        let no_memory = |_| Error::out_of_memory(area);
        let mut ids = with_capacity(area).map_err(no_memory)?;
        ids.resize(area, void);
        let has_times = floors.iter().any(Self::has_cell_times);
        let mut times =
            has_times.then(|| zeroed(area).map(Times::empty)).transpose().map_err(no_memory)?;
        let (mut marks, mut places) = (Marks::new(), BTreeMap::<_, Vec<_>>::new());
        for (top, floor) in (0..).step_by(pitch).zip(&floors) {
            let moved =
                |index: usize| (top + index / floor.width()) * width + index % floor.width();
            for (y, row) in floor.terrain_ids().chunks(floor.width()).enumerate() {
                ids[(top + y) * width..][..row.len()].copy_from_slice(row);
            }
            for index in (0..floor.terrain_ids().len()).take_while(|_| has_times) {
                let set =
                    |times: &mut Times| times.set(moved(index), floor.time(floor.cell_at(index)));
                times.iter_mut().try_for_each(set).map_err(no_memory)?;
            }
            for (&symbol, marked) in &floor.marks {
                let marked = marked.iter().map(|&index| moved(index as usize) as u32);
                marks.entry(symbol).or_default().extend(marked);
            }
            for (name, cells) in floor.places() {
                places
                    .entry(name)
                    .or_default()
                    .extend(cells.iter().map(|it| it.offset(0, top as i32)));
            }
        }
        let present = TerrainSet::of(&ids);
        let mut world = Self::assemble(rules, width, ids, present, marks, times);
        places.into_iter().try_for_each(|(name, cells)| world.set_place(name, cells))?;
        world.set_floors(names).map(|()| world)
    }

    /// Declares that the map is floors of equal height, one below the other with a row between them,
    /// as [`from_floors`](Self::from_floors) lays them out. With no names, it has none again.
    ///
    /// # Errors
    ///
    /// If two names are the same, one is the position of another floor, the rows do not divide so,
    /// or a row between two floors has a cell that is walkable or that a tool can change.
    pub fn set_floors(
        &mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<(), Error> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        let (mut seen, rows, count) = (BTreeSet::new(), self.height(), names.len().max(1));
        if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
            let message = format!("two floors are named {name:?}");
            return Err(Error::new(ErrorKind::Duplicate, Origin::Map, message));
        }
        // Answers give a floor by its position, so that must not be the name of another.
        let is_misleading = |&(position, name): &(usize, &String)| {
            name.parse().is_ok_and(|number: usize| number < count && number != position)
        };
        if let Some((position, name)) = names.iter().enumerate().find(is_misleading) {
            return Err(invalid(format!(
                "the floor at position {position} is named {name:?}, which is the position of \
                 another: number the floors from 0, or call it \"floor {name}\""
            )));
        }
        let pitch = (rows + 1) / count;
        if pitch < 2 || pitch * count != rows + 1 {
            let each = "floors of equal height with a row between them";
            return Err(invalid(format!("{rows} rows are not {count} {each}")));
        }
        let is_solid = |id: usize| {
            self.rules().terrains()[id].blocked && self.rules().terrain_refs()[id].tools == 0
        };
        let mut between =
            (pitch - 1..rows).step_by(pitch).flat_map(|y| y * self.width()..(y + 1) * self.width());
        if let Some(index) = between.find(|&index| !is_solid(self.terrain_ids()[index].into())) {
            let message = "it lies between two floors, so it must be blocked for good";
            return Err(Error::new(ErrorKind::Invalid, Origin::Cell(self.cell_at(index)), message));
        }
        self.floors = names;
        self.record_edit(Cell::default());
        Ok(())
    }

    /// The cell of the map that is `cell` of the floor at this position, if the floor has that cell.
    pub fn floor_cell(&self, floor: usize, cell: impl Into<Cell>) -> Option<Cell> {
        let (cell, height) = (cell.into(), self.floor_height());
        let is_on_floor =
            floor < self.floors.len().max(1) && cell.index(self.width(), height).is_some();
        is_on_floor.then(|| cell.offset(0, (floor * (height + 1)) as i32))
    }

    /// A cell as people read it: `(3, 4)`, or with floors `(3, 4) on cellar`.
    pub fn label(&self, cell: impl Into<Cell>) -> String {
        let (floor, cell) = self.locate(cell);
        self.floors.get(floor).map_or_else(|| cell.to_string(), |name| format!("{cell} on {name}"))
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, Origin::Map, message)
}
