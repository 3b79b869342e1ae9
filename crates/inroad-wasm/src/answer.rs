//! An answer with its query. JavaScript keeps it as bytes, and sends it back to learn more of it.

use inroad::check::{self, Replay};
use inroad::{
    Answer, Cost, Field, Limits, Measure, Plan, Planner, Query, Route, Status, WhyNot, World,
};
use inroad_io::Scenario;
use inroad_io::answer::Report;
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::host;
use crate::input::Input;
use crate::place::{send_cells, send_grid, tabulate, write_cell};

pub struct Record {
    pub query: Query,
    pub answer: Answer,
    pub why_not: Option<WhyNot>,
}

impl Record {
    /// Replies with its bytes, then the cells of its plan or the grids of its field, and a summary.
    pub fn send(&self, world: &World) -> Result<Value> {
        // A whole field is the same each time, and takes longer to store than to find again.
        let is_field = matches!(&self.answer, Answer::Field(it) if it.status == Status::Optimal);
        let answer = Some(&self.answer).filter(|_| !is_field);
        host::send(&postcard::to_allocvec(&(&self.query, answer, &self.why_not))?);

        let first = self.query.objective(self.answer.question(), world).first();
        let measured = |measure| self.measured(measure, first).map(Cost::as_f64);
        let stopped = self.why_not.as_ref().map_or(self.answer.stopped(), |it| it.stopped);
        let bound = match &self.answer {
            Answer::Route(route) => route.bound,
            Answer::Tradeoffs(tradeoffs) => tradeoffs.bound,
            Answer::Connection(connection) => connection.bound,
            _ => None,
        };
        let mut summary = json!({
            "status": self.answer.status().name(),
            "stopped": stopped.map(|stop| stop.name()),
            "bound": bound.map(Cost::as_f64),
            "measure": first.name(),
            "effort": measured(Measure::Effort),
            "time": measured(Measure::Time),
        });
        match &self.answer {
            Answer::Field(field) => summary["field"] = send_field(world, field)?,
            Answer::Connection(connection) => {
                let mut cells = Vec::new();
                if let Some(network) = &connection.network {
                    cells = world.cells_of(&self.query.join)?;
                    cells.retain(|&cell| world.terrain(cell).is_some());
                    cells.extend(network.cells());
                    cells.sort_unstable();
                    cells.dedup();
                }
                send_cells(world, cells.into_iter());
            }
            _ => send_cells(world, self.plan().into_iter().flat_map(Plan::cells)),
        }
        Ok(summary)
    }

    /// The record that is the request's first array.
    pub fn receive(planner: &mut Planner, scenario: &Scenario) -> Result<Self> {
        let (query, answer, why_not) = postcard::from_bytes(&host::bytes(1)?)?;
        let answer = match answer {
            Some(answer) => answer,
            None => {
                host::require_all();
                let planner = planner.set_limits(Limits::new().work(u64::MAX));
                Answer::Field(planner.field(&scenario.world, &query)?)
            }
        };
        Ok(Self { query, answer, why_not })
    }

    pub fn query_of(bytes: &[u8]) -> Result<Query> {
        Ok(postcard::take_from_bytes(bytes)?.0)
    }

    pub fn tell(&self, world: &World, request: Input) -> Result<Value> {
        let report = Report::new(world, &self.query, &self.answer).why_not(self.why_not.as_ref());
        let mut bytes = Vec::new();
        match request.get("as").text()? {
            "text" => {
                host::require_all();
                bytes = report.to_string().into();
            }
            "json" => report.write_json(&mut bytes)?,
            "changes" => return self.changes(world),
            _ => {
                let inner = self.inner(request.get("index").whole()?);
                return inner.map_or(Ok(Value::Null), |inner| inner.send(world));
            }
        }
        host::send(&bytes);
        Ok(Value::Null)
    }

    pub fn apply(&self, world: &mut World) -> Result<Value> {
        match (&self.answer, self.replay(world)?) {
            (Answer::Seal(seal), _) if seal.status == Status::Optimal => {
                host::require_all();
                // Its walls may still do where an edit has changed what they enclose.
                let mut walls = seal.clone();
                (walls.enclosed, walls.chokepoints) = (Vec::new(), None);
                check::seal(world, &self.query, &walls).map_err(refused)?;
                seal.apply(world)?;
            }
            (_, Some(replay)) => replay.apply(world)?,
            _ => return Err(Failure::value("there is no plan, network or seal to apply")),
        }
        Ok(Value::Null)
    }

    fn plan(&self) -> Option<&Plan> {
        if let Answer::Route(route) = &self.answer { route.plan.as_ref() } else { None }
    }

    /// A measure of what was found. With `cost_only`, only the `first` is known.
    fn measured(&self, measure: Measure, first: Measure) -> Option<Cost> {
        let (found, cost) = match &self.answer {
            Answer::Route(it) => (it.plan.as_ref().map(|plan| plan.cost(measure)), it.cost),
            Answer::Connection(it) => (it.network.as_ref().map(|it| it.cost(measure)), it.cost),
            Answer::Seal(it) => ((it.status == Status::Optimal).then(|| it.cost(measure)), None),
            _ => (None, None),
        };
        found.or(cost.filter(|_| measure == first))
    }

    /// One of the plans that it holds beside its own, as a route.
    fn inner(&self, index: usize) -> Option<Self> {
        let mut route = Route::new(self.answer.status());
        let plan = match &self.answer {
            Answer::Route(outer) => {
                let answer = Answer::Route(outer.nearest.as_deref()?.clone());
                return Some(Self { query: self.query.clone(), answer, why_not: None });
            }
            Answer::Tradeoffs(tradeoffs) => {
                (route.bound, route.stopped) = (tradeoffs.bound, tradeoffs.stopped);
                tradeoffs.plans.get(index)
            }
            Answer::Softlock(softlock) => softlock.plan.as_ref(),
            Answer::Seal(seal) => seal.plan.as_ref(),
            _ => None,
        }?;
        (route.cost, route.plan) = (Some(plan.effort().into()), Some(plan.clone()));
        let mut query = self.query.as_read_by(self.answer.question());
        query.minimize = None;
        Some(Self { query, answer: Answer::Route(route), why_not: None })
    }

    /// What its plan or network would do to `world`, if it has one.
    fn replay(&self, world: &World) -> Result<Option<Replay>> {
        let replay = match &self.answer {
            Answer::Connection(it) => {
                host::require_all();
                it.network.as_ref().map(|network| check::network(world, &self.query, network))
            }
            _ => self.plan().map(|plan| check::partial_plan(world, &self.query, plan)),
        };
        replay.transpose().map_err(refused)
    }

    fn changes(&self, world: &World) -> Result<Value> {
        let replay = self.replay(world)?;
        let changes = replay.iter().flat_map(Replay::changes).map(|change| {
            let terrain = &world.rules().terrains()[usize::from(change.terrain)].name;
            let cell = write_cell(world, change.cell);
            json!({ "action": change.action, "cell": cell, "terrain": terrain })
        });
        Ok(changes.collect())
    }
}

fn refused(fault: check::Rejection) -> Failure {
    Failure::value(format_args!("it is not valid in this world: {fault}"))
}

/// Replies with the values, the flow and the allocation, which are empty unless asked for.
fn send_field(world: &World, field: &Field) -> Result<Value> {
    host::require_all();
    let area = world.terrain_ids().len();
    let mut values = host::filled(area, f64::NAN)?;
    if field.status == Status::Optimal {
        field.write_f64(&mut values);
    }
    send_grid(world, values);
    if field.has_flow() {
        let mut flow = host::filled(area, [0; 2])?;
        field.write_flow(&mut flow);
        send_grid(world, flow);
    } else {
        host::send::<u8>(&[]);
    }
    if field.has_allocation() {
        let nearest = |cell| field.nearest_source(cell).map_or(-1, |position| position as i32);
        send_grid(world, tabulate(world, nearest)?);
    } else {
        host::send::<u8>(&[]);
    }
    let links = field.next_links().map(|(from, link, to)| {
        let link = &world.rules().links()[link].name;
        json!({ "link": link, "from": write_cell(world, from), "to": write_cell(world, to) })
    });
    let sources = field.sources().iter().map(|&cell| write_cell(world, cell));
    Ok(json!({ "flowLinks": Value::from_iter(links), "sources": Value::from_iter(sources) }))
}
