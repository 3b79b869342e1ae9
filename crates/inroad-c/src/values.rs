//! The structs that C reads and writes.

use inroad::interface::json::Point;
use inroad::{Plan, Route, World};
use inroad_binding::{cell_at, invalid};

use crate::declaration::{Foreign, Type, structs};
use crate::failure::{Code, Failure, Result};

/// A position in [`inroad::Status::ALL`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(transparent)]
pub struct Status(pub i32);

/// A position in [`inroad::Stop::ALL`], or -1.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(transparent)]
pub struct Stop(pub i32);

impl Foreign for Status {
    const TYPE: Type = Type::Enum("Status");
}

impl Foreign for Stop {
    const TYPE: Type = Type::Enum("Stop");
}

structs! {
    /// A cell of the map.
    pub struct Cell {
        /// The column, from 0 at the left.
        pub x: i32,
        /// The row, from 0 at the top.
        pub y: i32,
        /// The position of its floor. It is 0 in a world with no floors.
        pub floor: i32,
    }

    /// The size of a world. A buffer for the whole map goes by floor, then row, then column.
    pub struct Size {
        /// The number of columns.
        pub width: usize,
        /// The number of rows of a floor.
        pub height: usize,
        /// The number of floors, which is 1 for a single map.
        pub floors: usize,
    }

    /// All of a route but its cells.
    pub struct RouteSummary {
        /// What is proven.
        pub status: Status,
        /// The limit that ended the search, if one did.
        pub stopped: Stop,
        /// The time that the plan takes, or infinity if there is none.
        pub time: f64,
        /// The sum of the effort of the plan's uses of tools.
        pub effort: u64,
        /// How many cells the plan stands on, with its start, or 0 if there is none.
        pub cell_count: usize,
        /// The cell after the start, or else the start that was given.
        pub next: Cell,
        /// Whether the plan stops short of the goal: it is that of `nearest`, or of an early slice.
        pub is_partial: bool,
    }

    /// All of a field or a range but its values.
    pub struct FieldSummary {
        /// What is proven. Only an optimal field is complete.
        pub status: Status,
        /// The limit that ended the search, if one did.
        pub stopped: Stop,
        /// How many cells a range has. For a field, how many the map has.
        pub cell_count: usize,
    }
}

impl Cell {
    #[inline]
    pub(crate) fn of(map: &World, cell: inroad::Cell) -> Self {
        let Point(cell, floor) = Point::new(map, cell);
        Self { x: cell.x, y: cell.y, floor: floor.unwrap_or(0) as i32 }
    }

    /// The cell of the map that it names, as the argument `name`.
    #[inline]
    pub(crate) fn on(self, map: &World, name: &'static str) -> Result<inroad::Cell> {
        let Self { x, y, floor } = self;
        cell_at(map, [x, y, floor].map(i64::from)).ok_or_else(|| {
            invalid(format!("({x}, {y}) on floor {floor} is off the map")).about_key(name).into()
        })
    }
}

impl Size {
    pub(crate) fn of(map: &World) -> Self {
        Self { width: map.width(), height: map.floor_height(), floors: map.floors().len().max(1) }
    }

    /// Refuses a buffer that does not have `depth` items for each cell.
    pub(crate) fn require(self, length: usize, depth: usize, name: &str) -> Result {
        let Self { width, height, floors } = self;
        if [width, height, floors].into_iter().try_fold(depth, usize::checked_mul) == Some(length) {
            return Ok(());
        }
        let needed = format!("{depth} for each cell of {floors} × {height} rows of {width}");
        Err(Failure::new(Code::BadLength, format!("`{name}` has {length} items, not {needed}")))
    }
}

impl RouteSummary {
    /// Sums up a route, and writes as many of its cells as fit. `partial` stands in for a plan that
    /// it lacks.
    #[inline]
    pub(crate) fn write(
        map: &World,
        route: &Route,
        partial: Option<&Plan>,
        start: Cell,
        cells: &mut [Cell],
    ) -> Self {
        let (status, stopped) = verdict(route.status, route.stopped);
        let none = Self { status, stopped, time: f64::INFINITY, next: start, ..Self::default() };
        let nearest = route.nearest.as_ref().and_then(|nearest| nearest.plan.as_ref());
        let Some(plan) = route.plan.as_ref().or(nearest).or(partial) else { return none };

        let time = plan.line_time().unwrap_or(plan.time()).as_f64();
        let mut summary =
            Self { time, effort: plan.effort(), is_partial: route.plan.is_none(), ..none };
        let add = |cell| {
            let cell = Cell::of(map, cell);
            if summary.cell_count < 2 {
                summary.next = cell;
            }
            if let Some(slot) = cells.get_mut(summary.cell_count) {
                *slot = cell;
            }
            summary.cell_count += 1;
        };
        match plan.line() {
            Some(line) => line.iter().copied().for_each(add),
            None => plan.cells().for_each(add),
        }
        summary
    }
}

impl FieldSummary {
    pub(crate) fn of(field: &inroad::Field, cell_count: usize) -> Self {
        let (status, stopped) = verdict(field.status, field.stopped);
        Self { status, stopped, cell_count }
    }
}

#[inline]
fn verdict(status: inroad::Status, stopped: Option<inroad::Stop>) -> (Status, Stop) {
    (Status(status as i32), Stop(stopped.map_or(-1, |stop| stop as i32)))
}

/// Reports a buffer that was given, and is too small for so many cells.
#[inline]
pub(crate) fn require_room(capacity: usize, count: usize, name: &str) -> Result {
    if capacity == 0 || count <= capacity {
        return Ok(());
    }
    let message = format!("`{name}` has room for {capacity} cells, and the answer has {count}");
    Err(Failure::new(Code::BufferTooSmall, message))
}
