//! The state of an answer.

use inroad::{
    Action, Answer as Kind, Cell, Connection, Cost, Field, FlowPath, Network, Plan, Question,
    Route, Seal, Softlock, Status, Stop, Tradeoffs, Use, World,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::allocation::{dump_allocation, dump_matrix, load_allocation, load_matrix};
use super::why_not::Reasons;
use super::{pack, unknown, unpack, unversioned, versioned, world};
use crate::answer::Answer;
use crate::array::reading_order;
use crate::convert::{Amount, Pair, cells, named, pair, pairs};
use crate::error::OrRaise;
use crate::inputs::Inputs;

/// The world with the query, the question, what was found, and why nothing was.
type State<'py> = (Bound<'py, PyAny>, String, Bound<'py, PyAny>, Option<(Vec<Pair>, Reasons)>);
/// The status, the limit that stopped the search, the cost and the bound.
type Head = (String, Option<String>, Option<Amount>, Option<Amount>);
type UseState = (usize, Pair, Pair);
type PlanState = (Pair, Vec<ActionState>, u64, Amount);
type NetworkState = (Vec<Pair>, Vec<(Pair, UseState)>, u64, Amount);
/// The route, and then the nearest one if there is any.
type RouteState = Vec<(Head, Option<PlanState>)>;
type ConnectionState = (Head, Option<NetworkState>, Vec<Vec<Pair>>);
/// A network with edges has them after the rest.
#[derive(IntoPyObject, FromPyObject)]
enum AnyConnectionState {
    Cells(ConnectionState),
    Tree((ConnectionState, Vec<(Pair, Pair)>)),
}
/// The measure, whether the values are whole, the values, and a byte for each next step.
/// After those come five words for each next link: its two cells and its id.
type FieldState = (Head, String, bool, Vec<u8>, Vec<u8>);

/// The witness and the traps.
type SoftlockState = (Head, Option<PlanState>, Option<Vec<Pair>>);
/// The walls, the cells enclosed, the certificate, the chokepoints and the plan. The cost is the time.
type SealState =
    (Head, Vec<Pair>, Vec<Pair>, Option<Vec<FlowState>>, Option<Vec<Pair>>, Option<PlanState>);
type FlowState = (Vec<Pair>, Amount);

/// Marks a cell of a field that has no value.
const NO_VALUE: u64 = u64::MAX;

#[derive(IntoPyObject, FromPyObject)]
enum ActionState {
    Move(Pair),
    Wait(u64),
    Use(UseState),
    Link((usize, Pair)),
}

pub fn dump<'py>(py: Python<'py>, answer: &Answer) -> PyResult<Bound<'py, PyAny>> {
    let found = match &answer.answer {
        Kind::Route(route) => {
            let routes = std::iter::successors(Some(route), |route| route.nearest.as_deref());
            let states = routes.map(|route| {
                let plan = route.plan.as_ref().map(dump_plan).transpose()?;
                Ok((dump_head(route.status, route.stopped, route.cost, route.bound), plan))
            });
            states.collect::<PyResult<RouteState>>()?.into_bound_py_any(py)
        }
        Kind::Tradeoffs(Tradeoffs { status, plans, bound, stopped, .. }) => {
            let plans = plans.iter().map(dump_plan).collect::<PyResult<Vec<_>>>()?;
            (dump_head(*status, *stopped, None, *bound), plans).into_bound_py_any(py)
        }
        Kind::Connection(connection) => dump_connection(connection).into_bound_py_any(py),
        Kind::Matrix(matrix) => dump_matrix(matrix).into_bound_py_any(py),
        Kind::Field(field) if field.has_allocation() => {
            (dump_field(field), dump_allocation(field)).into_bound_py_any(py)
        }
        Kind::Field(field) => dump_field(field).into_bound_py_any(py),
        Kind::Softlock(softlock) => dump_softlock(softlock)?.into_bound_py_any(py),
        Kind::Seal(seal) => dump_seal(seal)?.into_bound_py_any(py),
        other => Err(unknown(other.question())),
    }?;
    let why_not = answer.why_not.as_ref().map(|why| (pairs(&why.reached), Reasons::of(why)));
    let world = world::dump(py, &answer.world, &answer.query)?;
    let state: State = (world, answer.answer.question().to_string(), found, why_not);
    versioned(py, state)
}

pub fn load(state: &Bound<'_, PyAny>) -> PyResult<Answer> {
    let (world, question, found, why_not): State = unversioned(state)?.extract()?;
    let (world, query) = world::load(&world)?;
    let answer = match named(&question)? {
        Question::Route => Kind::Route(load_route(found.extract()?)?),
        Question::Tradeoffs => Kind::Tradeoffs(load_tradeoffs(found.extract()?)?),
        Question::Connect => Kind::Connection(load_connection(found.extract()?)?),
        Question::Matrix => Kind::Matrix(load_matrix(found.extract()?)?),
        Question::Field if found.len()? == 2 => {
            let (field, allocation) = found.extract()?;
            Kind::Field(load_allocation(load_field(field, &world)?, allocation)?)
        }
        Question::Field => Kind::Field(load_field(found.extract()?, &world)?),
        Question::Softlock => Kind::Softlock(load_softlock(found.extract()?)?),
        Question::Seal => Kind::Seal(load_seal(found.extract()?)?),
        other => return Err(unknown(other)),
    };
    let why_not = why_not.map(|(reached, reasons)| reasons.restore(cells(reached))).transpose()?;
    Ok(Answer { world: world.into(), query, answer, why_not, inputs: Inputs::default() })
}

fn dump_head(status: Status, stop: Option<Stop>, cost: Option<Cost>, bound: Option<Cost>) -> Head {
    let stop = stop.map(|stop| stop.to_string());
    (status.to_string(), stop, cost.map(Into::into), bound.map(Into::into))
}

/// A route without a plan has just the fields that answers share.
fn load_head((status, stopped, cost, bound): Head) -> PyResult<Route> {
    let mut head = Route::new(named(&status)?);
    head.stopped = stopped.map(|stop| named(&stop)).transpose()?;
    (head.cost, head.bound) = (cost.map(Into::into), bound.map(Into::into));
    Ok(head)
}

fn dump_use(used: Use) -> UseState {
    (used.tool, pair(used.at), pair(used.aim))
}

fn load_use((tool, at, aim): UseState) -> Use {
    Use::new(tool, at.into(), aim.into())
}

fn dump_plan(plan: &Plan) -> PyResult<PlanState> {
    let actions = plan.actions().map(|action| match action {
        Action::Move(to) => Ok(ActionState::Move(pair(to))),
        Action::Wait(ticks) => Ok(ActionState::Wait(ticks)),
        Action::Use(used) => Ok(ActionState::Use(dump_use(used))),
        Action::Link { link, to } => Ok(ActionState::Link((link, pair(to)))),
        other => Err(unknown(other)),
    });
    Ok((pair(plan.start()), actions.collect::<PyResult<_>>()?, plan.effort(), plan.time().into()))
}

fn load_plan((start, actions, effort, time): PlanState) -> Plan {
    let actions = actions.into_iter().map(|action| match action {
        ActionState::Move(to) => Action::Move(to.into()),
        ActionState::Wait(ticks) => Action::Wait(ticks),
        ActionState::Use(used) => Action::Use(load_use(used)),
        ActionState::Link((link, to)) => Action::Link { link, to: to.into() },
    });
    Plan::new(start.into(), actions, effort, time.into())
}

fn load_route(routes: RouteState) -> PyResult<Route> {
    let mut inner = None;
    for (head, plan) in routes.into_iter().rev() {
        let mut route = load_head(head)?;
        (route.plan, route.nearest) = (plan.map(load_plan), inner.map(Box::new));
        inner = Some(route);
    }
    inner.ok_or_else(|| unknown("an empty route"))
}

fn load_tradeoffs((head, plans): (Head, Vec<PlanState>)) -> PyResult<Tradeoffs> {
    let head = load_head(head)?;
    let mut tradeoffs = Tradeoffs::new(head.status);
    (tradeoffs.stopped, tradeoffs.bound) = (head.stopped, head.bound);
    tradeoffs.plans = plans.into_iter().map(load_plan).collect();
    Ok(tradeoffs)
}

fn dump_connection(found: &Connection) -> AnyConnectionState {
    let network = found.network.as_ref().map(|network| {
        let uses = network.uses().iter().map(|&(from, used)| (pair(from), dump_use(used)));
        (pairs(network.cells()), uses.collect(), network.effort(), network.time().into())
    });
    let parts = found.parts.iter().map(|part| pairs(part)).collect();
    let state = (dump_head(found.status, found.stopped, found.cost, found.bound), network, parts);
    match found.network.as_ref().map(Network::edges).unwrap_or_default() {
        [] => AnyConnectionState::Cells(state),
        edges => AnyConnectionState::Tree((
            state,
            edges.iter().map(|it| (pair(it.0), pair(it.1))).collect(),
        )),
    }
}

fn load_connection(state: AnyConnectionState) -> PyResult<Connection> {
    let ((head, network, parts), edges) = match state {
        AnyConnectionState::Cells(state) => (state, Vec::new()),
        AnyConnectionState::Tree(tree) => tree,
    };
    let head = load_head(head)?;
    let mut found = Connection::new(head.status);
    (found.stopped, found.cost, found.bound) = (head.stopped, head.cost, head.bound);
    found.parts = parts.into_iter().map(cells).collect();
    found.network = network.map(|(at, uses, effort, time)| {
        let uses = uses.into_iter().map(|(from, used)| (from.into(), load_use(used)));
        let edges = edges.into_iter().map(|(from, to)| (from.into(), to.into()));
        Network::new(cells(at), uses.collect(), effort, time.into()).with_edges(edges.collect())
    });
    Ok(found)
}

fn dump_softlock(found: &Softlock) -> PyResult<SoftlockState> {
    let (head, plan) = (dump_head(found.status, found.stopped, None, None), found.plan.as_ref());
    Ok((head, plan.map(dump_plan).transpose()?, found.traps.as_deref().map(pairs)))
}

fn load_softlock((head, plan, traps): SoftlockState) -> PyResult<Softlock> {
    let head = load_head(head)?;
    let mut found = Softlock::new(head.status);
    (found.stopped, found.plan, found.traps) =
        (head.stopped, plan.map(load_plan), traps.map(cells));
    Ok(found)
}

fn dump_seal(seal: &Seal) -> PyResult<SealState> {
    let route = |route: &FlowPath| (pairs(&route.cells), route.amount.into());
    Ok((
        dump_head(seal.status, seal.stopped, Some(seal.time), None),
        pairs(&seal.walls),
        pairs(&seal.enclosed),
        seal.certificate.as_ref().map(|routes| routes.iter().map(route).collect()),
        seal.chokepoints.as_deref().map(pairs),
        seal.plan.as_ref().map(dump_plan).transpose()?,
    ))
}

fn load_seal((head, walls, enclosed, routes, chokepoints, plan): SealState) -> PyResult<Seal> {
    let (head, route) =
        (load_head(head)?, |(way, amount): FlowState| FlowPath::new(cells(way), amount.into()));
    let mut seal = Seal::new(head.status);
    (seal.stopped, seal.effort, seal.time) =
        (head.stopped, walls.len() as u64, head.cost.unwrap_or_default());
    (seal.walls, seal.enclosed, seal.chokepoints) =
        (cells(walls), cells(enclosed), chokepoints.map(cells));
    seal.certificate = routes.map(|routes| routes.into_iter().map(route).collect());
    seal.plan = plan.map(load_plan);
    Ok(seal)
}

fn dump_field(field: &Field) -> FieldState {
    let whole = field.values().flatten().all(|value| value.as_whole().is_some());
    let word = |value: Cost| value.as_whole().filter(|_| whole).unwrap_or(value.as_f64().to_bits());
    let values = pack(field.values().map(|value| value.map_or(NO_VALUE, word)));
    let step = |cell: Cell| {
        let next =
            field.next_step(cell).filter(|_| field.next_link(cell).is_none()).unwrap_or(cell);
        (3 * (next.y - cell.y + 1) + next.x - cell.x + 1) as u8
    };
    let moves = |cell| field.next_step(cell).is_some();
    let all = reading_order(field.width(), field.height());
    let mut flow = if all.clone().any(moves) { all.map(step).collect() } else { Vec::new() };
    let words = |(from, link, to): (Cell, usize, Cell)| {
        [from.x, from.y, to.x, to.y, link as i32].map(|it| it as u64)
    };
    flow.extend(pack(field.next_links().flat_map(words)));
    (
        dump_head(field.status, field.stopped, None, None),
        field.measure.to_string(),
        whole,
        values,
        flow,
    )
}

fn load_field((head, measure, whole, values, flow): FieldState, world: &World) -> PyResult<Field> {
    let (head, width, height) = (load_head(head)?, world.width(), world.height());
    let value = |word| if whole { Cost::from(word) } else { f64::from_bits(word).into() };
    let all = reading_order(width, height).zip(unpack(&values)).enumerate();
    let cells = all.map(|(index, (cell, word))| {
        let next = flow.get(index).map(|&step| i32::from(step));
        let next = next.map(|step| Cell::new(cell.x + step % 3 - 1, cell.y + step / 3 - 1));
        ((word != NO_VALUE).then(|| value(word)), next)
    });
    let mut field = Field::new(width, height, named(&measure)?, cells).or_raise()?;
    (field.status, field.stopped) = (head.status, head.stopped);
    let words = Vec::from_iter(unpack(flow.get(width * height..).unwrap_or_default()));
    let link =
        |&[x, y, to_x, to_y, id]: &[u64; 5]| ([x, y].into(), id as usize, [to_x, to_y].into());
    Ok(field.with_next_links(words.as_chunks().0.iter().map(link)))
}
