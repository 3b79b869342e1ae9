//! The answer to any question, with the world and query that it belongs to.

use inroad::check::{self, Rejection, Replay};
use inroad::interface::json::Point;
use inroad::interface::{Data, Form, Table};
use inroad::{
    Action, Answer as Found, Cell, Cost, Field, Plan, Query, Route, Seal, Status, WhyNot, World,
};
use inroad_io::Error;
use inroad_io::answer::Report;
use inroad_io::draw::Picture;

use crate::inputs::Inputs;
use crate::{Array, Result, Values, invalid};

/// What a question found. It never changes.
#[derive(Debug, Clone)]
pub struct Answer {
    /// The world as it was then.
    pub world: World,
    /// What was asked.
    pub query: Query,
    /// What was found.
    pub found: Found,
    pub(crate) why_not: Option<WhyNot>,
    /// Whether it is a field whose values have moved to an array. They are then found again when a
    /// picture or JSON needs them.
    pub(crate) lacks_values: bool,
    pub(crate) inputs: Inputs,
}

impl Answer {
    pub(crate) fn of_inputs(world: World, query: Query, found: Found, inputs: Inputs) -> Self {
        Self { world, query, found, why_not: None, lacks_values: false, inputs }
    }

    /// An answer from its parts, for a host that keeps those itself.
    pub fn new(world: World, query: Query, found: Found, why_not: Option<WhyNot>) -> Self {
        Self { world, query, found, why_not, lacks_values: false, inputs: Inputs::default() }
    }

    /// The reasons why it has no route, if they were searched for.
    pub fn why_not(&self) -> Option<&WhyNot> {
        self.why_not.as_ref()
    }

    pub(crate) fn report(&self) -> Report<'_> {
        Report::new(&self.world, &self.query, &self.found).why_not(self.why_not.as_ref())
    }

    pub(crate) fn picture(&self) -> Picture<'_> {
        Picture::new(&self.world).answer(&self.query, &self.found).why_not(self.why_not.as_ref())
    }

    /// The value of one key of its JSON, or of its reasons, or `null` if it lacks that key.
    pub fn member(&self, key: &str, of_why_not: bool) -> Result<Data> {
        let json = self.report().json_member(key, of_why_not)?;
        let object = serde_json::from_slice(&json).map_err(std::io::Error::from)?;
        Ok(Table::read(object).unwrap_or_default().remove(key).unwrap_or_default())
    }

    /// The plan of a route.
    pub fn plan(&self) -> Option<&Plan> {
        if let Found::Route(route) = &self.found { route.plan.as_ref() } else { None }
    }

    /// One of its large lists, if it has that.
    pub fn array(&self, name: &str) -> Result<Option<Array>> {
        let world = &self.world;
        let listed = |cells: &[Cell]| Array::of_cells(world, cells.iter().copied());
        Ok(match (name, &self.found) {
            ("reached", _) => self.why_not.as_ref().map(|why_not| listed(&why_not.reached)),
            ("cells", Found::Route(_)) => {
                Some(Array::of_cells(world, self.plan().into_iter().flat_map(Plan::cells)))
            }
            ("cells", Found::Connection(found)) => {
                let mut cells = Vec::new();
                if let Some(network) = &found.network {
                    cells = world.cells_of(&self.query.join)?;
                    cells.retain(|&cell| world.terrain(cell).is_some());
                    cells.extend(network.cells());
                    cells.sort_unstable();
                    cells.dedup();
                }
                Some(listed(&cells))
            }
            ("edges", Found::Connection(found)) => {
                let edges = found.network.iter().flat_map(|network| network.edges());
                Some(Array::of_cells(world, edges.flat_map(|&(from, to)| [from, to])))
            }
            ("cells", Found::Softlock(found)) => {
                Some(listed(found.traps.as_deref().unwrap_or(&[])))
            }
            ("cells", Found::Seal(seal)) => Some(listed(&seal.walls)),
            ("enclosed", Found::Seal(seal)) => Some(listed(&seal.enclosed)),
            ("chokepoints", Found::Seal(seal)) => seal.chokepoints.as_deref().map(listed),
            ("points", Found::Matrix(matrix)) => Some(listed(&matrix.points)),
            ("values", Found::Matrix(matrix)) => {
                let (side, rows) = (matrix.points.len(), matrix.rows.iter().flatten());
                let mut values: Vec<_> =
                    rows.map(|value| value.map_or(f64::INFINITY, Cost::as_f64)).collect();
                values.resize(side * side, f64::NAN);
                Some(Array { shape: vec![side, side], values: Values::Numbers(values) })
            }
            ("sources", Found::Field(field)) => Some(listed(field.sources())),
            ("cells", Found::Field(field)) => {
                Some(Array::of_cells(world, field.cells().map(|(cell, _)| cell)))
            }
            ("flow", Found::Field(_)) if !self.query.flow => None,
            ("allocation", Found::Field(field)) if !field.has_allocation() => None,
            (_, Found::Field(field)) if self.query.sparse => {
                layer_of_cells(field, name, field.cells().map(|(cell, _)| cell))
            }
            (_, Found::Field(field)) => layer(world, field, name)?,
            _ => None,
        })
    }

    /// The routes that it holds: the nearest one, each of some trade-offs, the witness of a
    /// soft-lock, or the plan that no seal stops. All but the first have the status of the whole.
    pub(crate) fn routes(&self) -> Vec<Self> {
        let mut outline = Route::new(self.found.status());
        let plans = match &self.found {
            Found::Route(route) => {
                let nearest = route.nearest.iter().map(|nearest| Route::clone(nearest));
                return nearest.map(|route| self.with_route(route, self.query.clone())).collect();
            }
            Found::Tradeoffs(tradeoffs) => {
                (outline.bound, outline.stopped) = (tradeoffs.bound, tradeoffs.stopped);
                &tradeoffs.plans
            }
            Found::Softlock(softlock) => softlock.plan.as_slice(),
            Found::Seal(seal) => seal.plan.as_slice(),
            _ => &[],
        };
        let mut query = self.query.as_read_by(self.found.question());
        query.minimize = None;
        let route = |plan: &Plan| {
            let mut route = outline.clone();
            (route.cost, route.plan) = (Some(plan.effort().into()), Some(plan.clone()));
            self.with_route(route, query.clone())
        };
        plans.iter().map(route).collect()
    }

    /// Its reasons alone, as `why_not` gives them.
    pub(crate) fn reasons(&self) -> Option<Self> {
        let (query, why_not) = (self.query.for_reasons(&self.found)?, Some(self.why_not.clone()?));
        Some(Self { why_not, ..self.with_route(Route::new(Status::Unreachable), query) })
    }

    /// A route in the same world.
    #[must_use]
    pub fn with_route(&self, route: Route, query: Query) -> Self {
        let (world, found, inputs) = (self.world.clone(), Found::Route(route), self.inputs.clone());
        Self { world, query, found, why_not: None, lacks_values: false, inputs }
    }

    /// Each cell that its uses change, in order.
    pub(crate) fn changes(&self) -> Result<Data> {
        if self.plan().is_some_and(|plan| plan.uses().next().is_none()) {
            return Ok(Data::List(Vec::new()));
        }
        // A clone is read, since a world that has been read makes the next edit copy the map.
        let (replay, terrains) = (self.replay(&self.world.clone())?, self.world.rules().terrains());
        Ok(Data::list(replay.iter().flat_map(Replay::changes).map(|change| {
            Table::from_iter([
                ("action", change.action.into()),
                ("cell", coordinates_of(&self.world, change.cell)),
                ("terrain", terrains[usize::from(change.terrain)].name.write()),
            ])
        })))
    }

    /// Makes the changes of its plan, network or seal, if they are valid in `world`.
    pub(crate) fn apply(&self, world: &mut World) -> Result<()> {
        if let Found::Seal(seal @ Seal { status: Status::Optimal, .. }) = &self.found {
            // Its walls may still do where an edit has changed what they enclose.
            let mut walls = seal.clone();
            (walls.enclosed, walls.chokepoints) = (Vec::new(), None);
            check::seal(world, &self.query, &walls).map_err(refusal)?;
            return Ok(seal.apply(world)?);
        }
        let replay = self.replay(world)?;
        Ok(replay
            .ok_or_else(|| invalid("there is no plan, network or seal to apply"))?
            .apply(world)?)
    }

    /// What the plan or network would do to `world`, if there is one.
    fn replay(&self, world: &World) -> Result<Option<Replay>> {
        // Actions refer to tools and links by position.
        let (own, other) = (self.world.rules(), world.rules());
        if (0..).zip(own.tools()).any(|(id, tool)| other.tool_id(&tool.name) != Some(id)) {
            return Err(invalid("it was found in a world with other tools"));
        }
        let is_moved = |action| match action {
            Action::Link { link, .. } => other.link_id(&own.links()[link].name) != Some(link),
            _ => false,
        };
        if self.plan().is_some_and(|plan| plan.actions().any(is_moved)) {
            return Err(invalid("it was found in a world with other links"));
        }
        let replay = match &self.found {
            Found::Connection(found) => {
                found.network.as_ref().map(|network| check::network(world, &self.query, network))
            }
            _ => self.plan().map(|plan| check::partial_plan(world, &self.query, plan)),
        };
        replay.transpose().map_err(refusal)
    }
}

fn refusal(fault: Rejection) -> Error {
    invalid(format!("it is not valid in this world: {fault}"))
}

/// A cell as `[x, y]`, or with floors as `[x, y, floor]`.
pub(crate) fn coordinates_of(world: &World, cell: Cell) -> Data {
    match Point::new(world, cell) {
        Point(cell, None) => cell.write(),
        point => Data::list(point.coordinates().map(|number| number.write())),
    }
}

/// What a field has for each cell of the map.
pub(crate) fn layer(world: &World, field: &Field, name: &str) -> Result<Option<Array>> {
    let array = match name {
        "values" => Array::of_grid(world, 1, Values::Numbers, |values| match field.status {
            Status::Optimal => field.write_f64(values),
            _ => values.fill(f64::NAN),
        }),
        "flow" => Array::of_grid(world, 2, Values::Steps, |steps| {
            field.write_flow(steps.as_chunks_mut().0);
        }),
        "allocation" => Array::of_grid(world, 1, Values::Positions, |positions| {
            field.write_allocation(positions);
        }),
        _ => return Ok(None),
    };
    array.map(Some)
}

/// What a field has for each of some cells.
pub(crate) fn layer_of_cells(
    field: &Field,
    name: &str,
    cells: impl Iterator<Item = Cell> + Clone,
) -> Option<Array> {
    let mut shape = vec![cells.clone().count()];
    let values = match name {
        "values" => Values::Numbers(
            cells.map(|cell| field.get(cell).map_or(f64::INFINITY, Cost::as_f64)).collect(),
        ),
        "flow" => {
            shape.push(2);
            let steps = cells.flat_map(|cell| field.next_offset(cell).unwrap_or_default());
            Values::Steps(steps.map(|change| change as i8).collect())
        }
        "allocation" => {
            let nearest = |cell| field.nearest_source(cell).map_or(-1, |source| source as i32);
            Values::Positions(cells.map(nearest).collect())
        }
        _ => return None,
    };
    Some(Array { shape, values })
}
