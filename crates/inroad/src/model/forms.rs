//! The [forms](crate::form) of the values that are no records.

use super::{Action, Cell, Cost, Place, Plan, Side, Sides, Use};
use crate::form::{Data, Form, Label, Mismatch, Shape, Step, Table, record};

impl Form for Cost {
    const SHAPE: Shape = Shape::Number;

    fn write(&self) -> Data {
        self.as_whole().map_or_else(|| self.as_f64().write(), |whole| whole.write())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        match data {
            Data::Whole(whole) if u64::try_from(whole).is_ok() => u64::read(data).map(Self::from),
            _ => f64::read(data).map(Self::from),
        }
    }
}

impl Form for Sides {
    const SHAPE: Shape = Vec::<Side>::SHAPE;

    fn write(&self) -> Data {
        Vec::from_iter(self.iter()).write()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        Vec::<Side>::read(data).map(Self::from_iter)
    }
}

const A_CELL: &str = "a cell, as [x, y]";

impl Form for Cell {
    const SHAPE: Shape = Shape::Cell;

    fn write(&self) -> Data {
        Data::Pair(self.x, self.y)
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        match data {
            Data::Pair(x, y) => Ok(Self::new(x, y)),
            _ => match <(i32, i32)>::read(data.clone()) {
                Ok(pair) => Ok(pair.into()),
                Err(fault) => Err(fault.of_whole(A_CELL, || data)),
            },
        }
    }
}

record! {
    /// The part of a place that is on one floor.
    struct Part {
        place: Place = Place::Outside => required(),
        floor: Label = Label(String::new()) => required(),
    }
}

impl Form for Place {
    const SHAPE: Shape = Shape::Place;

    fn write(&self) -> Data {
        match self {
            Self::Cell(cell) => cell.write(),
            Self::Symbol(symbol) => symbol.write(),
            Self::Named(name) => name.write(),
            Self::Outside => "outside".into(),
            Self::Any(places) => places.write(),
            Self::OnFloor(place, floor) => match &**place {
                Self::Cell(cell) => Data::list([cell.x.write(), cell.y.write(), floor.write()]),
                place => Part { place: place.clone(), floor: Label(floor.clone()) }.write(),
            },
        }
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        const A_PLACE: &str = "a place: [x, y], a symbol or a name in quotes, or a list of these";
        match data {
            Data::Text(text) => Ok(text.as_str().into()),
            _ if data.is_cell() => Self::read_cell(data),
            Data::List(_) => Vec::read(data).map(Self::Any),
            Data::Table(ref table) if table.names().any(|key| key == "place" || key == "floor") => {
                Part::read(data).map(|Part { place, floor }| place.on_floor(floor.0))
            }
            other => Err(Mismatch::wrong_type(A_PLACE, other)),
        }
    }
}

impl Place {
    /// Reads `[x, y]` or `[x, y, floor]`.
    #[doc(hidden)] // For the project's own file formats and bindings.
    pub fn read_cell(data: Data) -> Result<Self, Mismatch> {
        match &data {
            Data::List(items) if items.len() == 3 => {
                let cell = Cell::read(Data::List(items[..2].into()));
                let both = cell.and_then(|cell| Ok((cell, Label::read(items[2].clone())?)));
                let (cell, floor) = both.map_err(|fault| fault.of_whole(A_CELL, || data))?;
                Ok(Self::Cell(cell).on_floor(floor.0))
            }
            _ => Cell::read(data).map(Self::Cell),
        }
    }
}

record! {
    /// A plan as it is stored, with the ids of its tools and links.
    struct Actions {
        start: Cell = Cell::default() => required(),
        actions: Vec<Action> = Vec::new() => required(),
        effort: u64 = 0,
        time: Cost = Cost::default(),
    }
}

impl Form for Plan {
    const SHAPE: Shape = Shape::Plan;

    fn write(&self) -> Data {
        let (start, effort, time) = (self.start(), self.effort(), self.time());
        Actions { start, actions: self.actions().collect(), effort, time }.write()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let Actions { start, actions, effort, time } = Actions::read(data)?;
        Ok(Self::new(start, actions, effort, time))
    }
}

record! {
    /// The use of a tool, by its id.
    struct ToolUse {
        tool: usize = 0 => required(),
        at: Cell = Cell::default() => required(),
        aim: Cell = Cell::default() => required(),
    }
}

record! {
    /// The taking of a link, by its id.
    struct LinkUse {
        link: usize = 0 => required(),
        to: Cell = Cell::default() => required(),
    }
}

impl Form for Action {
    const SHAPE: Shape = Shape::Action;

    fn write(&self) -> Data {
        let entry = match *self {
            Self::Move(to) => ("move", to.write()),
            Self::Wait(ticks) => ("wait", ticks.write()),
            Self::Use(Use { tool, at, aim }) => ("use", ToolUse { tool, at, aim }.write()),
            Self::Link { link, to } => ("link", LinkUse { link, to }.write()),
        };
        Data::Table(Table::from_iter([entry]))
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let (kind, value) = Table::read(data)?.0.pop().unwrap_or_default();
        let action = match kind.as_str() {
            "move" => Cell::read(value).map(Self::Move),
            "wait" => u64::read(value).map(Self::Wait),
            "use" => {
                ToolUse::read(value).map(|used| Self::Use(Use::new(used.tool, used.at, used.aim)))
            }
            "link" => LinkUse::read(value).map(|LinkUse { link, to }| Self::Link { link, to }),
            _ => return Err(Mismatch::invalid("an action is `move`, `wait`, `use` or `link`")),
        };
        action.map_err(|fault| fault.within(Step::Name(kind)))
    }
}
