//! The keys of each answer. The types of every language's answers are printed from these.

use serde::ser::{SerializeMap, Serializer};

use super::actions::Actions;
use super::lists::{Grid, Runs, ValuedCells};
use super::value::{Context, IfAny, Object, Value, Written, object};
use crate::form::{Data, Key, Keys, Shape};
use crate::model::{
    Action, Answer, Barrier, Cell, Connection, Cost, Field, FlowPath, Matrix, Measure, Network,
    Plan, Remedy, Route, Seal, Setting, Shortage, ShortageKind, Softlock, Status, StepTime, Stop,
    Tradeoffs, Use, WhyNot,
};

/// The keys of each kind of answer, and of the reasons why there is none.
pub fn answer_keys() -> [&'static Keys; 8] {
    [
        Route::KEYS,
        Tradeoffs::KEYS,
        Field::KEYS,
        Matrix::KEYS,
        Connection::KEYS,
        Softlock::KEYS,
        Seal::KEYS,
        WhyNot::KEYS,
    ]
}

/// Writes all the entries of an answer, or `only` one.
///
/// # Errors
///
/// If the serializer fails, or it names a tool or link that the world lacks.
pub fn answer_entries<M: SerializeMap>(
    answer: &Answer,
    context: &impl Context,
    only: Option<&str>,
    map: &mut M,
) -> Result<(), M::Error> {
    match answer {
        Answer::Route(route) => route.entries(context, only, map),
        Answer::Tradeoffs(tradeoffs) => tradeoffs.entries(context, only, map),
        Answer::Field(field) => field.entries(context, only, map),
        Answer::Matrix(matrix) => matrix.entries(context, only, map),
        Answer::Connection(connection) => connection.entries(context, only, map),
        Answer::Softlock(softlock) => softlock.entries(context, only, map),
        Answer::Seal(seal) => seal.entries(context, only, map),
    }
}

/// The `cost` of an answer, if this is the measure that it is in.
fn cost_in(measure: Measure, cost: Option<Cost>, context: &impl Context) -> Option<Cost> {
    cost.filter(|_| context.measure() == measure)
}

object! {
    /// The answer of `route`.
    Route for Route: |route, context| {
        /// What is proven.
        status: Status = route.status;
        /// The sum of the effort of the plan's uses.
        effort: Option<u64> = route.plan.as_ref().map(Plan::effort)
            .or_else(|| cost_in(Measure::Effort, route.cost, context)?.as_whole());
        /// The time that the plan takes.
        time: Option<Cost> = route.plan.as_ref().map(Plan::time)
            .or_else(|| cost_in(Measure::Time, route.cost, context));
        /// When the status is `"feasible"`, a true lower bound on the first measure.
        bound: Option<Cost> = route.bound;
        /// When only the tie-break is unproven, a true lower bound on the second measure of the
        /// plans that are as good in the first.
        second_bound: Option<Cost> = route.second_bound;
        /// The limit that ended the search, if one did.
        stopped: Option<Stop> = route.stopped;
        /// The cell on which the plan begins.
        start: Option<Cell> = route.plan.as_ref().map(Plan::start);
        /// What the traveller does, in order.
        actions: Option<Actions<'_>> = route.plan.as_ref().map(Actions);
        /// With `smooth`, the cells between which the plan can go straight.
        line: Option<&[Cell]> = route.plan.as_ref().and_then(Plan::line);
        /// The time that the plan takes along that line.
        line_time: Option<Cost> = route.plan.as_ref().and_then(Plan::line_time);
        /// If it was asked for, the route that ends nearest to a goal that is unreachable.
        nearest: Option<Nearest<'_>> = route.nearest.as_deref().map(Nearest);
    }
}

/// A route inside a route. Its shape names its type, since a constant cannot hold itself.
struct Nearest<'a>(&'a Route);

impl Value for Nearest<'_> {
    const SHAPE: Shape =
        Shape::Record(&Keys { name: "Route", summary: "", fields: &[], defaults: Vec::new });

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        self.0.write(context, to)
    }
}

object! {
    /// The answer of `tradeoffs`.
    Tradeoffs for Tradeoffs: |tradeoffs, _| {
        /// What is proven.
        status: Status = tradeoffs.status;
        /// When the status is `"feasible"`, a true lower bound on the effort of any plan.
        bound: Option<Cost> = tradeoffs.bound;
        /// The limit that ended the search, if one did.
        stopped: Option<Stop> = tradeoffs.stopped;
        /// A plan for each pair of effort and time that no plan beats, by rising effort.
        plans: &[Plan] = &tradeoffs.plans;
    }
}

fn has_values(field: &Field) -> bool {
    field.status == Status::Optimal
}

object! {
    /// The answer of `field`.
    Field for Field: |field, _| {
        /// What is proven. Only an `"optimal"` field has values.
        status: Status = field.status;
        /// The limit that ended the search, if one did.
        stopped: Option<Stop> = field.stopped;
        /// The measure of each cell's best plan.
        values: Option<Grid<'_, Option<Cost>>> =
            Grid::of(field, has_values(field) && !field.is_sparse());
        /// In a sparse field, `[x, y, value]` for each cell that has a value.
        cells: Option<ValuedCells<'_>> =
            (has_values(field) && field.is_sparse()).then_some(ValuedCells(field));
        /// The first step of each cell's best plan.
        flow: Option<Grid<'_, Option<[i32; 2]>>> =
            Grid::of(field, has_values(field) && field.has_flow());
        /// The cells that `allocation` refers to.
        sources: Option<&[Cell]> =
            (has_values(field) && field.has_allocation()).then(|| field.sources());
        /// The position in `sources` of the one that gives each cell its value.
        allocation: Option<Grid<'_, Option<usize>>> =
            Grid::of(field, has_values(field) && field.has_allocation());
        /// The links that best plans take first, each from its cell.
        flow_links: Option<Vec<(Cell, Action)>> = {
            let links = field.next_links().map(|(from, link, to)| (from, Action::Link { link, to }));
            Some(Vec::from_iter(links)).filter(|links| has_values(field) && !links.is_empty())
        };
    }
}

object! {
    /// The answer of `matrix`.
    Matrix for Matrix: |matrix, _| {
        /// What is proven.
        status: Status = matrix.status;
        /// The limit that ended the search, if one did.
        stopped: Option<Stop> = matrix.stopped;
        /// The points, in the order of the rows and columns.
        points: &[Cell] = &matrix.points;
        /// The measure of the best plan from the point of each row to that of each column.
        values: IfAny<'_, Vec<Option<Cost>>> = IfAny(&matrix.rows);
    }
}

object! {
    /// The answer of `connect`.
    Connection for Connection: |Connection { status, network, cost, bound, parts, stopped }, context| {
        /// What is proven.
        status: Status = *status;
        /// The sum of the effort of the network's uses.
        effort: Option<u64> = network.as_ref().map(Network::effort)
            .or_else(|| cost_in(Measure::Effort, *cost, context)?.as_whole());
        /// The time of the network.
        time: Option<Cost> = network.as_ref().map(Network::time)
            .or_else(|| cost_in(Measure::Time, *cost, context));
        /// When the status is `"feasible"`, a true lower bound on the measure.
        bound: Option<Cost> = *bound;
        /// The limit that ended the search, if one did.
        stopped: Option<Stop> = *stopped;
        /// The cells of the network.
        cells: Option<&[Cell]> = network.as_ref().map(Network::cells);
        /// The uses of tools, in an order in which they can be made.
        uses: Option<&[(Cell, Use)]> = network.as_ref().map(Network::uses);
        /// With mean step times, the steps of its tree.
        edges: Option<&[(Cell, Cell)]> = network.as_ref().map(Network::edges)
            .filter(|_| context.world().rules().step_time() == StepTime::Mean);
        /// When unreachable, the parts that are cut off, each with a cell of every group in it.
        parts: IfAny<'_, Vec<Cell>> = IfAny(parts);
    }
}

object! {
    /// The answer of `softlock`.
    Softlock for Softlock: |Softlock { status, plan, traps, stopped }, _| {
        /// What is proven.
        status: Status = *status;
        /// The limit that ended the search, if one did.
        stopped: Option<Stop> = *stopped;
        /// The effort of the witness.
        effort: Option<u64> = plan.as_ref().map(Plan::effort);
        /// The time of the witness.
        time: Option<Cost> = plan.as_ref().map(Plan::time);
        /// The cell on which the witness begins.
        start: Option<Cell> = plan.as_ref().map(Plan::start);
        /// The witness: a plan whose last action is the mistake.
        actions: Option<Actions<'_>> = plan.as_ref().map(Actions);
        /// How many cells within reach have no way back, if that depends on the cell alone.
        trap_count: Option<usize> = traps.as_ref().map(Vec::len);
        /// Those cells, as runs along the rows.
        trap_runs: Option<Runs<'_>> = traps.as_deref().map(Runs);
    }
}

fn found(seal: &Seal) -> Option<&Seal> {
    (seal.status == Status::Optimal).then_some(seal)
}

object! {
    /// The answer of `seal`.
    Seal for Seal: |seal, _| {
        /// What is proven.
        status: Status = seal.status;
        /// The limit that ended the search, if one did.
        stopped: Option<Stop> = seal.stopped;
        /// The number of walls, if there is a seal.
        effort: Option<u64> = found(seal).map(|seal| seal.effort);
        /// The sum of the times of their cells, if there is a seal.
        time: Option<Cost> = found(seal).map(|seal| seal.time);
        /// The cells to build on, in reading order.
        walls: Option<&[Cell]> = found(seal).map(|seal| &seal.walls[..]);
        /// From how many cells the goal can still be reached.
        enclosed_count: Option<usize> = found(seal).map(|seal| seal.enclosed.len());
        /// Those cells, as runs along the rows.
        enclosed_runs: Option<Runs<'_>> = found(seal).map(|seal| Runs(&seal.enclosed));
        /// When the status is `"impossible"`, a plan that gets through with a wall on every site.
        plan: Option<&Plan> = seal.plan.as_ref();
        /// If they were asked for, the sites that each seal on their own.
        chokepoints: Option<&[Cell]> = seal.chokepoints.as_deref();
        /// If they were asked for, the routes that prove that no seal is cheaper.
        certificate: Option<&[FlowPath]> = seal.certificate.as_deref();
    }
}

object! {
    /// One route of a seal's certificate.
    FlowPath for FlowPath: |route, _| {
        /// How much it carries.
        amount: Cost = route.amount;
        /// Its cells, from a start to a goal.
        cells: &[Cell] = &route.cells;
    }
}

object! {
    /// The reasons why a goal cannot be reached.
    WhyNot for WhyNot: |why_not, context| {
        /// The reasons as sentences.
        text: Vec<String> = context.reasons(why_not);
        /// Ways to make the level solvable. Each is enough by itself.
        remedies: &[Remedy] = &why_not.remedies;
        /// The items that the barriers call for.
        shortages: &[Shortage] = &why_not.shortages;
        /// The position in `via` of the first stop that no plan makes, if it is not the goal.
        missed_stop: Option<usize> = why_not.missed_stop;
        /// The cells of `visit` that no plan stands on.
        missed_visits: IfAny<'_, Cell> = IfAny(&why_not.missed_visits);
        /// If each cell of `visit` is within reach, a few that no plan collects together.
        conflicting_visits: IfAny<'_, Cell> = IfAny(&why_not.conflicting_visits);
        /// The cells beside the barriers that are too narrow a gap for the body.
        narrow_gaps: IfAny<'_, Cell> = IfAny(&why_not.narrow_gaps);
        /// The blocks that can no longer be brought to a cell of `cover` or to a plate.
        dead_blocks: IfAny<'_, Cell> = IfAny(&why_not.dead_blocks);
        /// The names of the links on the way that need an item which cannot be had.
        locked_links: IfAny<'_, String> = IfAny(&why_not.locked_links);
        /// The names of the links on the way that lead only in the other direction.
        one_way_links: IfAny<'_, String> = IfAny(&why_not.one_way_links);
        /// The names of the links with a cell that is blocked, or has no other end.
        dead_links: IfAny<'_, String> = IfAny(&why_not.dead_links);
        /// What lies between the cells within reach and the stop or goal.
        barriers: &[Barrier] = &why_not.barriers;
        /// Whether the cells within reach are proven to lack none.
        complete: bool = why_not.complete;
        /// A limit that cut a search short. Some reasons may then be missing.
        stopped: Option<Stop> = why_not.stopped;
        /// How many cells some plan can stand on.
        reached_count: usize = why_not.reached.len();
        /// Those cells, as runs along the rows.
        reached_runs: Runs<'_> = Runs(&why_not.reached);
    }
}

object! {
    /// New values with which, taken together, a plan was found.
    Remedy for Remedy: |remedy, _| {
        /// Each setting with its new value.
        changes: &[(Setting, Cost)] = &remedy.changes;
        /// Whether it is proven that none of the values can be lowered.
        least: bool = remedy.least;
    }
}

object! {
    /// A setting with its new value.
    Raise for (Setting, Cost): |(setting, value), _| {
        /// Its key.
        setting: &str = setting.key();
        /// The tool or item that it is for.
        name: Option<&str> = setting.name();
        /// Its new value.
        value: Cost = *value;
    }
}

object! {
    /// An item that would help, but cannot be had.
    Shortage for Shortage: |shortage, _| {
        /// The item's name.
        item: &str = &shortage.item;
        /// Why it cannot be had.
        kind: ShortageKind = shortage.kind;
        /// The cells that give it and are out of reach.
        cells: &[Cell] = &shortage.cells;
    }
}

object! {
    /// Cells of one terrain that bar the way.
    Barrier for Barrier: |barrier, _| {
        /// The terrain's name.
        terrain: &str = &barrier.terrain;
        /// Its cells that are in the way.
        cells: &[Cell] = &barrier.cells;
    }
}
