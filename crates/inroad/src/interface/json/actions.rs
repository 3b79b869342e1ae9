//! Actions in JSON, with the names of their tools and links.

use serde::ser::{Error, SerializeMap, Serializer};

use super::Point;
use super::value::{Context, Object, Value, Written, object};
use crate::check::Push;
use crate::form::{Data, Key, Keys, Shape};
use crate::model::{Action, Cell, Plan, Use};

/// The actions of a plan.
pub(super) struct Actions<'a>(pub &'a Plan);

impl Value for Actions<'_> {
    const SHAPE: Shape = Shape::List(&Shape::Action);

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        context.actions(self.0, to)
    }
}

impl Value for Action {
    const SHAPE: Shape = Shape::Action;

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        write(*self, None, context, to)
    }
}

/// An action, after the cell that it is made from.
impl<A: Copy + Into<Action>> Value for (Cell, A) {
    const SHAPE: Shape = Shape::Action;

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        write(self.1.into(), Some(self.0), context, to)
    }
}

/// A move that pushes a block, and where the block comes to rest.
impl Value for Push {
    const SHAPE: Shape = Shape::Action;

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("move", &Point::new(context.world(), self.from))?;
        map.serialize_entry("push", &Point::new(context.world(), self.to))?;
        map.end()
    }
}

fn write<S: Serializer>(
    action: Action,
    from: Option<Cell>,
    context: &impl Context,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let (world, mut map) = (context.world(), serializer.serialize_map(None)?);
    let point = |cell| Point::new(world, cell);
    let unknown = || S::Error::custom(format_args!("{action:?} has no JSON form in this world"));
    match action {
        Action::Move(to) => map.serialize_entry("move", &point(to))?,
        Action::Wait(ticks) => map.serialize_entry("wait", &ticks)?,
        Action::Use(Use { tool, at, aim }) => {
            map.serialize_entry("use", &world.rules().tools().get(tool).ok_or_else(unknown)?.name)?;
            // A footprint may hang over the edge of the floor that it is aimed at.
            map.serialize_entry("at", &Point::beside(world, aim, at))?;
            map.serialize_entry("aim", &point(aim))?;
        }
        Action::Link { link, to } => {
            let link = world.rules().links().get(link).ok_or_else(unknown)?;
            map.serialize_entry("link", &link.name)?;
            map.serialize_entry("to", &point(to))?;
        }
    }
    if let Some(from) = from {
        map.serialize_entry("from", &point(from))?;
    }
    map.end()
}

object! {
    /// A start, the actions from there, and their two measures.
    Plan for Plan: |plan, _| {
        /// The sum of the effort of its uses.
        effort: u64 = plan.effort();
        /// The time that it takes.
        time: crate::model::Cost = plan.time();
        /// The cell on which it begins.
        start: Cell = plan.start();
        /// What the traveller does, in order.
        actions: Actions<'_> = Actions(plan);
        /// With `smooth`, the cells between which it can go straight.
        line: Option<&[Cell]> = plan.line();
        /// The time that it takes along that line.
        line_time: Option<crate::model::Cost> = plan.line_time();
    }
}
