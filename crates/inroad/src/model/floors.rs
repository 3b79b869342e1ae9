//! Worlds of several floors.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::area;
use super::floor_plan::{FloorPlan, VOID};
use super::map::Marks;
use super::named_place::NamedPlace;
use super::own_times::OwnTimes;
use super::terrain_set::TerrainSet;
use super::{Cell, Error, ErrorKind, Hexagons, Moves, Origin, World};
use crate::platform::with_capacity;

impl World {
    /// Makes one world of several, which must have the same rules. Only [links](crate::Link) lead
    /// from one floor to another. It takes time linear in the maps.
    ///
    /// A [`Cell`] of the new world is a position on one map, where the floors lie one below the
    /// other with a row between them. [`Place::on_floor`](crate::Place::on_floor),
    /// [`floor_cell`](Self::floor_cell) and [`locate`](Self::locate) do the arithmetic. A position
    /// that is on no floor counts as off the map.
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
        let (names, floors): (Vec<String>, Vec<Self>) =
            floors.into_iter().map(|(name, floor)| (name.into(), floor)).unzip();
        let first = floors.first().ok_or_else(|| invalid("there must be a floor".into()))?;
        for (name, floor) in names.iter().zip(&floors) {
            if floor.rules() != first.rules() {
                return Err(invalid(format!("floor {name:?} has other rules than the first")));
            } else if !floor.floors().is_empty() {
                return Err(invalid(format!("floor {name:?} has floors of its own")));
            } else if floor.elevation().is_some() || floor.globe().is_some() {
                let fault = "has heights or is in degrees, which only a whole world can be";
                return Err(invalid(format!("floor {name:?} {fault}")));
            }
        }
        check_names(&names)?;
        let width = floors.iter().map(Self::width).fold(0, usize::max);
        let pitch = floors.iter().map(Self::height).fold(0, usize::max) + 1;
        let area = area(width, pitch.saturating_mul(floors.len()) - 1)?;
        let sizes = floors.iter().map(|floor| (floor.width(), floor.height())).collect();
        let mut plan = FloorPlan { names, sizes, pitch, filler: None };
        let (rules, filler) = plan.with_filler(first.rules().clone(), first.rules())?;

        let no_memory = |_| Error::out_of_memory(area);
        let mut ids = with_capacity(area).map_err(no_memory)?;
        ids.resize(area, 0);
        let (mut marks, mut places) = (Marks::new(), BTreeMap::<_, Vec<_>>::new());
        for (top, floor) in (0..).step_by(pitch).zip(&floors) {
            let moved =
                |index: usize| (top + index / floor.width()) * width + index % floor.width();
            for (y, row) in floor.terrain_ids().chunks(floor.width()).enumerate() {
                ids[(top + y) * width..][..row.len()].copy_from_slice(row);
            }
            for (&symbol, marked) in &floor.map().marks {
                let marked = marked.iter().map(|&index| moved(index as usize) as u32);
                marks.entry(symbol).or_default().extend(marked);
            }
            for (name, cells) in floor.places() {
                let cells = cells.iter().map(|cell| cell.offset(0, top as i32));
                places.entry(name.to_owned()).or_default().extend(cells);
            }
        }
        plan.filler = plan.fill(&mut ids, width, filler);
        let own_time = |index: usize| {
            let (x, y) = (index % width, index / width);
            floors[y / pitch].own_time([x, y % pitch])
        };
        let has_times = floors.iter().any(Self::has_cell_times);
        let times = has_times.then(|| OwnTimes::tabulate(&ids, rules.terrains(), own_time));
        let (times, present) = (times.transpose().map_err(no_memory)?, TerrainSet::of(&ids));
        let mut world = Self::assemble(rules, width, ids, present, marks, times);
        let places = places.into_iter().map(|(name, cells)| (name.into(), NamedPlace::new(cells)));
        world.overhaul().places = places.collect();
        world.floors = plan.into();
        Ok(world)
    }

    /// Declares that the map is floors of equal height, one below the other with a row between them,
    /// as [`from_floors`](Self::from_floors) lays them out. The terrain `void` around a floor is
    /// no part of it. With no names, the world has no floors again.
    ///
    /// # Errors
    ///
    /// If two names are the same, one is the position of another floor, the rows do not divide so,
    /// or a row between two floors has a cell that is walkable or that a tool can change.
    pub fn set_floors(
        &mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<(), Error> {
        self.divide(names.into_iter().map(Into::into).collect(), None)
    }

    /// Like [`set_floors`](Self::set_floors), with the [size](Self::floor_size) of each floor given.
    ///
    /// # Errors
    ///
    /// As for that method, or if a floor does not fit its part of the map.
    pub fn set_sized_floors(
        &mut self,
        floors: impl IntoIterator<Item = (String, (usize, usize))>,
    ) -> Result<(), Error> {
        let (names, sizes) = floors.into_iter().unzip();
        self.divide(names, Some(sizes))
    }

    fn divide(
        &mut self,
        names: Vec<String>,
        sizes: Option<Vec<(usize, usize)>>,
    ) -> Result<(), Error> {
        check_names(&names)?;
        if !names.is_empty() && self.globe().is_some() {
            return Err(invalid("a raster in degrees cannot have floors".into()));
        }
        let (width, rows, count) = (self.width(), self.height(), names.len().max(1));
        let pitch = (rows + 1) / count;
        if pitch < 2 || pitch * count != rows + 1 {
            let each = "floors of equal height with a row between them";
            return Err(invalid(format!("{rows} rows are not {count} {each}")));
        }
        let filler = (count > 1).then(|| self.map().cells[(pitch - 1) * width]);
        let sizes = sizes.unwrap_or_else(|| {
            let void =
                filler.filter(|&id| self.rules.terrains()[usize::from(id)].name.starts_with(VOID));
            let floors = self.map().cells.chunks(pitch * width).take(names.len());
            floors.map(|ids| size_within(&ids[..(pitch - 1) * width], width, void)).collect()
        });
        let fits =
            |size: &&(usize, usize)| (1..=width).contains(&size.0) && (1..pitch).contains(&size.1);
        if let Some((columns, rows)) = sizes.iter().find(|size| !fits(size)) {
            return Err(invalid(format!("a {columns}x{rows} floor does not fit the map")));
        }

        let plan = FloorPlan { names, sizes, pitch, filler };
        let is_open = |&index: &usize| {
            !self.rules.is_solid(self.map().cells[index]) && plan.hides(self.cell_at(index))
        };
        if FloorPlan::can_be_filled(&self.rules)
            && let Some(index) = (0..self.map().cells.len()).find(is_open)
        {
            let message = "it lies between two floors, so it must be blocked for good";
            return Err(Error::new(ErrorKind::Invalid, Origin::Cell(self.cell_at(index)), message));
        }
        for place in self.overhaul().places.values_mut() {
            let visible = place.cells().iter().copied().filter(|&cell| !plan.hides(cell));
            *place = NamedPlace::new(visible.collect());
        }
        self.floors = plan.into();
        self.block_gaps()
    }

    /// The width and height of the floor at this position. A world of one map is its own floor 0.
    pub fn floor_size(&self, floor: usize) -> Option<(usize, usize)> {
        let whole = (self.floors().is_empty() && floor == 0).then(|| (self.width(), self.height()));
        whole.or_else(|| self.floors.sizes.get(floor).copied())
    }

    /// The cell of the map that is `cell` of the floor at this position, if a floor as large as the
    /// largest has that cell.
    pub fn floor_cell(&self, floor: usize, cell: impl Into<Cell>) -> Option<Cell> {
        let (cell, height) = (cell.into(), self.floor_height());
        let is_on_floor =
            floor < self.floors().len().max(1) && cell.index(self.width(), height).is_some();
        is_on_floor.then(|| cell.offset(0, (floor * (height + 1)) as i32))
    }
}

/// The size of the least rectangle at the top left that holds all of these `ids` but `void`.
fn size_within(ids: &[u8], width: usize, void: Option<u8>) -> (usize, usize) {
    let mut size = (1, 1);
    for (y, row) in ids.chunks(width).enumerate() {
        if let Some(x) = row.iter().rposition(|&id| Some(id) != void) {
            size = (size.0.max(x + 1), y + 1);
        }
    }
    size
}

fn check_names(names: &[String]) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
        let message = format!("two floors are named {name:?}");
        return Err(Error::new(ErrorKind::Duplicate, Origin::Map, message));
    }
    // Answers give a floor by its position, so that must not be the name of another.
    let is_misleading = |&(position, name): &(usize, &String)| {
        name.parse().is_ok_and(|number: usize| number < names.len() && number != position)
    };
    match names.iter().enumerate().find(is_misleading) {
        Some((position, name)) => Err(invalid(format!(
            "the floor at position {position} is named {name:?}, which is the position of \
             another: number the floors from 0, or call it \"floor {name}\""
        ))),
        None => Ok(()),
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, Origin::Map, message)
}

impl Hexagons {
    /// `None` for a world of squares.
    #[inline]
    pub fn of(world: &World) -> Option<Self> {
        (world.rules().moves() == Moves::Hex)
            .then(|| Self::new(world.rules().stagger(), world.floors().len(), world.floor_height()))
    }
}
