//! The routes of a game: many in one call, one in slices, and the tables for all.

use std::sync::Arc;

use inroad::interface::{Data, Form};
use inroad::{Answer as Found, Cell, Cost, Limits, Planner, Query, Question, Status};

use crate::inputs::Inputs;
use crate::{Answer, Array, Host, Job, Request, Result, Values, World, cell_at, invalid};

/// The routes of a batch, with the world and the query that they belong to.
#[derive(Debug)]
pub struct Routes {
    world: inroad::World,
    query: Query,
    inputs: Inputs,
    pairs: Vec<(Cell, Cell)>,
    found: inroad::Routes,
}

impl Routes {
    /// Answers a job from each of `starts` to its goal. Both hold the coordinates of cells, one cell
    /// after another. One cell alone stands for all.
    pub fn find<T: Copy + Into<i64>>(
        job: Job,
        planner: &mut Planner,
        starts: &[T],
        goals: &[T],
    ) -> Result<Self> {
        let (starts, goals) =
            (cells(&job.map, starts, "starts")?, cells(&job.map, goals, "goals")?);
        let pairs: Vec<_> = match (&starts[..], &goals[..]) {
            (&[start], _) => goals.into_iter().map(|goal| (start, goal)).collect(),
            (_, &[goal]) => starts.into_iter().map(|start| (start, goal)).collect(),
            _ if starts.len() == goals.len() => starts.into_iter().zip(goals).collect(),
            _ => {
                let counts = format!("{} cells for {} starts", goals.len(), starts.len());
                return Err(
                    invalid(format!("it has {counts}: give as many, or one")).about_key("goals")
                );
            }
        };
        let found =
            job.search(planner, |planner, map, query| planner.routes(map, query, &pairs))?;
        let (world, inputs) = (inroad::World::clone(&job.map), job.world.inputs.clone());
        Ok(Self { world, query: job.query.cost_only(false), inputs, pairs, found })
    }

    /// What is proven of each route.
    pub fn statuses(&self) -> impl ExactSizeIterator<Item = Status> {
        self.found.statuses()
    }

    /// The time of each, which is infinite where there is no plan.
    pub fn times(&self) -> Array {
        numbers(self.found.times())
    }

    /// The same for efforts.
    pub fn efforts(&self) -> Array {
        numbers(self.found.efforts().map(|effort| effort.map(Cost::from)))
    }

    /// The first cell that each goes to, or its start if it goes nowhere or has no plan.
    pub fn next(&self) -> Array {
        let cells = self.found.next_cells().zip(&self.pairs);
        Array::of_cells(&self.world, cells.map(|(next, &(start, _))| next.unwrap_or(start)))
    }

    /// Each route, after its start and its goal.
    pub fn iter(&self) -> impl Iterator<Item = ((Cell, Cell), &inroad::Route)> {
        self.pairs.iter().copied().zip(&self.found)
    }

    /// The route at a position, as the answer to a query of its own.
    pub fn route(&self, position: usize) -> Option<Answer> {
        let (route, (start, goal)) = (self.found.get(position)?.clone(), self.pairs[position]);
        let query = self.query.clone().start(start).goal(goal);
        Some(Answer::of_inputs(self.world.clone(), query, Found::Route(route), self.inputs.clone()))
    }
}

fn numbers(costs: impl ExactSizeIterator<Item = Option<Cost>>) -> Array {
    let values: Vec<_> = costs.map(|cost| cost.map_or(f64::INFINITY, Cost::as_f64)).collect();
    Array { shape: vec![values.len()], values: Values::Numbers(values) }
}

/// Reads a column and a row for each cell, and in a world with floors its floor.
fn cells<T: Copy + Into<i64>>(
    map: &inroad::World,
    flat: &[T],
    key: &'static str,
) -> Result<Vec<Cell>> {
    let (each, form) =
        if map.floors().is_empty() { (2, "x and y") } else { (3, "x, y and a floor") };
    if !flat.len().is_multiple_of(each) {
        return Err(invalid(format!("it must hold {form} for each cell")).about_key(key));
    }
    let read = |(position, numbers): (usize, &[T])| {
        let floor = numbers.get(2).map_or(0, |&floor| floor.into());
        cell_at(map, [numbers[0].into(), numbers[1].into(), floor]).ok_or_else(|| {
            let numbers: Vec<_> = numbers.iter().map(|&number| number.into().to_string()).collect();
            invalid(format!("cell {position}, ({}), is off the map", numbers.join(", ")))
                .about_key(key)
        })
    };
    flat.chunks_exact(each).enumerate().map(read).collect()
}

/// A route that is worked out in slices, on its world as that is at each of them.
#[derive(Debug)]
pub struct RouteSearch {
    world: Arc<World>,
    limits: Limits,
    search: inroad::RouteSearch,
}

impl RouteSearch {
    /// The search for a job's route. It keeps no snapshot, which would make each edit copy the map.
    pub fn new(job: Job) -> Self {
        Self { world: job.world, limits: job.limits, search: inroad::RouteSearch::new(job.query) }
    }

    /// Works for about so many steps, and gives the answer so far.
    pub fn advance(
        &mut self,
        host: &dyn Host,
        planner: &mut Planner,
        steps: u64,
    ) -> Result<Answer> {
        let (map, query) = (self.world.snapshot(), self.search.query().clone());
        let planner = planner.set_limits(host.watch(self.limits.clone(), None));
        let route = planner.advance_route(&map, &mut self.search, steps);
        let found = Found::Route(route.map_err(|error| self.world.locate(&query, error))?);
        Ok(Answer::of_inputs(inroad::World::clone(&map), query, found, self.world.inputs.clone()))
    }

    /// Whether the latest slice gave the final answer.
    pub fn is_done(&self) -> bool {
        self.search.is_done()
    }

    /// The best partial route that the latest slice knew.
    pub fn partial_plan(&self) -> Option<&inroad::Plan> {
        self.search.partial()
    }

    /// The cells of that route, if there is one.
    pub fn partial(&self) -> Array {
        let cells = self.partial_plan().into_iter().flat_map(inroad::Plan::cells);
        Array::of_cells(&self.world.snapshot(), cells)
    }
}

/// Builds the tables for the routes of a world, and replies whether they are complete.
pub fn prepare(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let job = Job::of(Question::Route, request)?;
    Ok(job.search(planner, Planner::prepare)?.write())
}
