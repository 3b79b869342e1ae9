//! The answer to any question, with the world and query that it belongs to.

use std::path::PathBuf;
use std::sync::Arc;

use inroad::check::{self, Replay};
use inroad::{
    Action, Answer as Kind, Cell, Cost, Field, Measure, Network, Plan, Query, Route, Seal, Status,
    Use, WhyNot,
};
use inroad_io::answer::Report;
use inroad_io::draw::Picture;
use numpy::{PyArray2, PyArray3};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::convert::{Amount, Pair, pair, pairs};
use crate::error::{Error, OrRaise};
use crate::inputs::Inputs;
use crate::pickle::why_not::Reasons;
use crate::world::render;
use crate::{array, pickle};

#[derive(Debug)]
#[pyclass(frozen, module = "inroad._native")]
pub struct Answer {
    pub world: Arc<inroad::World>,
    pub query: Query,
    pub answer: Kind,
    pub why_not: Option<WhyNot>,
    pub inputs: Inputs,
}

/// A tool's name, `at`, `aim`, and the cell that it is used from.
type NamedUse = (String, Pair, Pair, Pair);

#[derive(IntoPyObject)]
enum NamedAction {
    Move(Pair),
    Wait(u64),
    Use(NamedUse),
    Link((String, Pair)),
}

impl Answer {
    fn plan(&self) -> Option<&Plan> {
        if let Kind::Route(route) = &self.answer { route.plan.as_ref() } else { None }
    }

    fn network(&self) -> Option<&Network> {
        if let Kind::Connection(found) = &self.answer { found.network.as_ref() } else { None }
    }

    fn seal(&self) -> Option<&Seal> {
        if let Kind::Seal(seal) = &self.answer { Some(seal) } else { None }
    }

    /// The seal, if there are walls that do.
    pub fn found_seal(&self) -> Option<&Seal> {
        self.seal().filter(|seal| seal.status == Status::Optimal)
    }

    fn field(&self) -> PyResult<&Field> {
        match &self.answer {
            Kind::Field(field) => Ok(field),
            _ => Err(PyTypeError::new_err("the answer is no field")),
        }
    }

    fn first_measure(&self) -> Measure {
        self.query.objective(self.answer.question(), &self.world).first()
    }

    fn first_cost(&self) -> Option<Cost> {
        match &self.answer {
            Kind::Route(route) => route.cost,
            Kind::Connection(connection) => connection.cost,
            _ => None,
        }
    }

    /// A measure of the plan or network. Without one, the cost may still tell it.
    fn measured(&self, measure: Measure) -> Option<Amount> {
        let of_plan = self.plan().map(|plan| plan.cost(measure));
        let of_network = self.network().map(|network| network.cost(measure));
        let of_seal = self.found_seal().map(|seal| seal.cost(measure));
        let told = || self.first_cost().filter(|_| self.first_measure() == measure);
        of_plan.or(of_network).or(of_seal).or_else(told).map(Amount::from)
    }

    /// What the plan or network would do to `world`, if there is one.
    pub fn replay(&self, world: &inroad::World) -> PyResult<Option<Replay>> {
        let names = |world: &inroad::World| -> Vec<String> {
            world.rules().tools().iter().map(|tool| tool.name.clone()).collect()
        };
        // Uses refer to tools by position.
        if !names(world).starts_with(&names(&self.world)) {
            return Err(Error::new_err("it was found in a world with other tools"));
        }
        let (links, own) = (world.rules().links(), self.world.rules().links());
        let is_moved = |action| matches!(action, Action::Link { link, .. } if links.get(link).map(|it| &it.name) != Some(&own[link].name));
        if self.plan().is_some_and(|plan| plan.actions().any(is_moved)) {
            return Err(Error::new_err("it was found in a world with other links"));
        }
        let of_plan = self.plan().map(|plan| check::partial_plan(world, &self.query, plan));
        let of_network = self.network().map(|network| check::network(world, &self.query, network));
        let refused = |fault| Error::new_err(format!("it is not valid in this world: {fault}"));
        of_plan.or(of_network).transpose().map_err(refused)
    }

    fn named(&self, from: Cell, used: Use) -> NamedUse {
        let name = self.world.rules().tools()[used.tool].name.clone();
        (name, pair(used.at), pair(used.aim), pair(from))
    }

    fn link_name(&self, link: usize) -> String {
        self.world.rules().links()[link].name.clone()
    }

    fn with_route(&self, route: Route) -> Self {
        let (world, query) = (self.world.clone(), self.query.clone());
        Self {
            world,
            query,
            answer: Kind::Route(route),
            why_not: None,
            inputs: self.inputs.clone(),
        }
    }

    pub fn report(&self) -> Report<'_> {
        Report::new(&self.world, &self.query, &self.answer).why_not(self.why_not.as_ref())
    }

    fn drawing(&self) -> Picture<'_> {
        Picture::new(&self.world).answer(&self.query, &self.answer).why_not(self.why_not.as_ref())
    }
}

#[pymethods]
impl Answer {
    #[staticmethod]
    fn from_state(state: &Bound<'_, PyAny>) -> PyResult<Self> {
        pickle::answer::load(state)
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        pickle::answer::dump(py, self)
    }

    fn shape(&self) -> (usize, usize) {
        (self.world.height(), self.world.width())
    }

    fn floors(&self) -> (Vec<String>, usize) {
        (self.world.floors().into(), self.world.floor_height())
    }

    fn status(&self) -> &'static str {
        self.answer.status().name()
    }

    fn stopped(&self) -> Option<&'static str> {
        let stop = self.why_not.as_ref().map_or(self.answer.stopped(), |why_not| why_not.stopped);
        stop.map(|stop| stop.name())
    }

    fn measure(&self) -> &'static str {
        self.first_measure().name()
    }

    fn cost(&self) -> Option<Amount> {
        self.first_cost().map(Amount::from)
    }

    fn bound(&self) -> Option<Amount> {
        let bound = match &self.answer {
            Kind::Route(route) => route.bound,
            Kind::Tradeoffs(tradeoffs) => tradeoffs.bound,
            Kind::Connection(connection) => connection.bound,
            _ => None,
        };
        bound.map(Amount::from)
    }

    fn effort(&self) -> Option<Amount> {
        self.measured(Measure::Effort)
    }

    fn time(&self) -> Option<Amount> {
        self.measured(Measure::Time)
    }

    fn ends(&self) -> Option<(Pair, Pair)> {
        self.plan().map(|plan| (pair(plan.start()), pair(plan.end())))
    }

    /// Those of the plan in order, of the network and `join`, or within reach; the walls; the traps.
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        match &self.answer {
            Kind::Seal(seal) => return array::of_cells(py, seal.walls.iter().copied()),
            Kind::Softlock(it) => return array::of_cells(py, it.traps.iter().flatten().copied()),
            _ => {}
        }
        if let Some(network) = self.network() {
            let mut cells = self.world.cells_of(&self.query.join).or_raise()?;
            cells.retain(|&cell| self.world.terrain(cell).is_some());
            cells.extend(network.cells());
            cells.sort_unstable();
            cells.dedup();
            return array::of_cells(py, cells);
        }
        let reached = self.why_not.iter().flat_map(|why_not| why_not.reached.iter().copied());
        array::of_cells(py, self.plan().into_iter().flat_map(Plan::cells).chain(reached))
    }

    fn actions(&self) -> PyResult<Vec<NamedAction>> {
        let mut here = self.plan().map(Plan::start).unwrap_or_default();
        let name = |action| match action {
            Action::Move(to) => {
                here = to;
                Ok(NamedAction::Move(pair(to)))
            }
            Action::Wait(ticks) => Ok(NamedAction::Wait(ticks)),
            Action::Use(used) => Ok(NamedAction::Use(self.named(here, used))),
            Action::Link { link, to } => {
                here = to;
                Ok(NamedAction::Link((self.link_name(link), pair(to))))
            }
            other => Err(pickle::unknown(other)),
        };
        self.plan().into_iter().flat_map(Plan::actions).map(name).collect()
    }

    fn uses(&self) -> Vec<NamedUse> {
        let uses = self.network().into_iter().flat_map(Network::uses);
        uses.map(|&(from, used)| self.named(from, used)).collect()
    }

    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let edges = self.network().into_iter().flat_map(Network::edges);
        array::of_cells(py, edges.flat_map(|&(from, to)| [from, to]))
    }

    fn changes(&self) -> PyResult<Vec<(usize, Pair, String)>> {
        let terrains = self.world.rules().terrains();
        let replay = self.replay(&self.world)?;
        let changes = replay.iter().flat_map(Replay::changes).map(|change| {
            (change.action, pair(change.cell), terrains[usize::from(change.terrain)].name.clone())
        });
        Ok(changes.collect())
    }

    fn nearest(&self) -> Option<Self> {
        let Kind::Route(route) = &self.answer else { return None };
        route.nearest.as_deref().map(|nearest| self.with_route(nearest.clone()))
    }

    /// Each plan of some trade-offs, as a route with the status of them all.
    fn plans(&self) -> Vec<Self> {
        let Kind::Tradeoffs(tradeoffs) = &self.answer else { return Vec::new() };
        let plans = tradeoffs.plans.iter().map(|plan| {
            let mut route = Route::new(tradeoffs.status);
            (route.plan, route.cost) = (Some(plan.clone()), Some(plan.effort().into()));
            (route.bound, route.stopped) = (tradeoffs.bound, tradeoffs.stopped);
            let mut answer = self.with_route(route);
            answer.query.minimize = None;
            answer
        });
        plans.collect()
    }

    /// The witness of a soft-lock, or the plan that no seal stops, as a route of the same status.
    fn inner_plan(&self) -> Option<Self> {
        let plan = match &self.answer {
            Kind::Softlock(softlock) => softlock.plan.clone(),
            Kind::Seal(seal) => seal.plan.clone(),
            _ => None,
        }?;
        let mut route = Route::new(self.answer.status());
        (route.cost, route.plan) = (Some(plan.effort().into()), Some(plan));
        let mut answer = self.with_route(route);
        answer.query = self.query.as_read_by(self.answer.question());
        answer.query.minimize = None;
        Some(answer)
    }

    /// The reasons alone, as `why_not` gives them.
    fn only_reasons(&self) -> Option<Self> {
        let mut answer = self.with_route(Route::new(Status::Unreachable));
        answer.query = self.query.for_reasons(&self.answer)?;
        answer.why_not = Some(self.why_not.clone()?);
        Some(answer)
    }

    fn enclosed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        array::of_cells(py, self.seal().into_iter().flat_map(|seal| seal.enclosed.iter().copied()))
    }

    fn chokepoints<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<i64>>>> {
        let cells = self.seal().and_then(|seal| seal.chokepoints.as_ref());
        cells.map(|cells| array::of_cells(py, cells.iter().copied())).transpose()
    }

    fn certificate(&self) -> Option<Vec<(Vec<Pair>, Amount)>> {
        let routes = self.seal()?.certificate.as_ref()?;
        Some(routes.iter().map(|route| (pairs(&route.cells), route.amount.into())).collect())
    }

    fn parts(&self) -> Vec<Vec<Pair>> {
        let Kind::Connection(connection) = &self.answer else { return Vec::new() };
        connection.parts.iter().map(|part| pairs(part)).collect()
    }

    fn reasons(&self) -> Reasons {
        Reasons::of(self.why_not.as_ref().unwrap_or(&WhyNot::default()))
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        if let Kind::Matrix(matrix) = &self.answer {
            return array::matrix(py, matrix);
        }
        let field = self.field()?;
        array::grid(py, &self.world, |values| match field.status {
            Status::Optimal => field.write_f64(values),
            _ => values.fill(f64::NAN),
        })
    }

    fn flow<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray3<i8>>>> {
        self.query.flow.then(|| array::flow(py, self.field()?)).transpose()
    }

    fn next_links(&self) -> PyResult<Vec<(Pair, String, Pair)>> {
        let named = |(from, link, to)| (pair(from), self.link_name(link), pair(to));
        Ok(self.field()?.next_links().map(named).collect())
    }

    fn allocation<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<i32>>>> {
        let field = self.field()?;
        field.has_allocation().then(|| array::allocation(py, field)).transpose()
    }

    /// The points of a matrix, or the sources of an allocation.
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let points = if let Kind::Matrix(matrix) = &self.answer {
            &matrix.points
        } else {
            self.field()?.sources()
        };
        array::of_cells(py, points.iter().copied())
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.report().to_string())
    }

    fn json(&self, py: Python<'_>) -> PyResult<String> {
        let mut json = Vec::new();
        py.detach(|| self.report().write_json(&mut json))?;
        Ok(String::from_utf8(json)?)
    }

    fn draw(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.inputs.spare(&path)?;
        py.detach(|| self.drawing().save(path)).or_raise()
    }

    fn picture<'py>(&self, py: Python<'py>, format: &str) -> Bound<'py, PyBytes> {
        render(py, self.drawing(), format)
    }
}
