//! A field that is kept and repaired, and the route to a cell of any field.

use std::sync::Arc;

use inroad::interface::Data;
use inroad::{Answer as Found, Direction, Field, Limits, Place, Planner, Question, Status};

use crate::answer::{layer, layer_of_cells};
use crate::{Answer, Array, Budget, Host, Job, Request, Result, Values, World};

/// A search for a field, on a world that may be edited between its slices.
#[derive(Debug)]
pub struct FieldSearch {
    world: Arc<World>,
    limits: Limits,
    search: inroad::FieldSearch,
}

impl FieldSearch {
    /// One that has not begun, from the arguments `world` and `options`.
    pub fn new(request: &mut Request) -> Result<Self> {
        Job::of(Question::Field, request).map(Self::of)
    }

    /// The search for a job's field.
    pub fn of(Job { world, query, limits, .. }: Job) -> Self {
        Self { world, limits, search: inroad::FieldSearch::new(query) }
    }

    /// The world that it follows.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Its query, and the field that the latest slice gave.
    pub fn state(&self) -> &inroad::FieldSearch {
        &self.search
    }

    /// Works for about so many steps, and returns the map that it worked on.
    pub fn work(
        &mut self,
        host: &dyn Host,
        planner: &mut Planner,
        steps: u64,
    ) -> Result<Arc<inroad::World>> {
        let map = self.world.snapshot();
        planner.set_limits(host.watch(self.limits.clone(), None));
        match planner.advance_field(&map, &mut self.search, steps) {
            Ok(_) => Ok(map),
            Err(error) => Err(self.world.locate(self.search.query(), error)),
        }
    }

    /// Whether the latest slice gave the final answer.
    pub fn is_done(&self) -> bool {
        self.search.is_done()
    }

    /// Works for about so many steps, or with `u64::MAX` to the end.
    ///
    /// For a sparse field it replies with a list of just the answer. For another, the answer holds
    /// no values, and four arrays follow: the cells that have changed, and
    /// their values, flow and allocation. If the first is `null`, the others are of the whole map.
    pub fn advance(
        &mut self,
        request: &mut Request,
        planner: &mut Planner,
        steps: u64,
    ) -> Result<Data> {
        let (map, query) = (self.work(request.host, planner, steps)?, self.search.query().clone());
        let (field, is_sparse) = (self.search.field(), query.sparse);
        let answer = Answer {
            world: inroad::World::clone(&map),
            found: Found::Field(if is_sparse { field.clone() } else { outline(field)? }),
            query,
            why_not: None,
            lacks_values: !is_sparse && field.status == Status::Optimal,
            inputs: self.world.inputs.clone(),
        };
        let arrays = if is_sparse { Vec::new() } else { self.arrays(&map)?.into() };
        let answer = request.give(answer);
        let arrays: Vec<Data> = arrays.into_iter().map(|array| request.give_any(array)).collect();
        Ok(Data::list([answer].into_iter().chain(arrays)))
    }

    fn arrays(&self, map: &inroad::World) -> Result<[Option<Array>; 4]> {
        let (field, query, changed) =
            (self.search.field(), self.search.query(), self.search.changed());
        let array = |name, is_wanted: bool| match changed {
            _ if !is_wanted => Ok(None),
            Some(cells) => Ok(layer_of_cells(field, name, cells.iter().copied())),
            // The cells that are settled have values, though the field is not yet known.
            None if name == "values" && !self.is_done() => {
                Array::of_grid(map, 1, Values::Numbers, |values| field.write_f64(values)).map(Some)
            }
            None => layer(map, field, name),
        };
        Ok([
            changed.map(|cells| Array::of_cells(map, cells.iter().copied())),
            array("values", true)?,
            array("flow", query.flow)?,
            array("allocation", field.has_allocation())?,
        ])
    }
}

/// All of a field that does not go by the size of the map.
fn outline(field: &Field) -> Result<Field> {
    let links = field.next_links();
    let cells = links.clone().map(|(cell, ..)| (cell, field.get(cell).unwrap_or_default(), None));
    let mut outline = Field::from_cells(field.width(), field.height(), field.measure, cells)?
        .with_next_links(links.clone());
    if field.has_allocation() {
        let nearest = links.map(|(cell, ..)| field.nearest_source(cell));
        outline = outline.with_allocation(field.sources().into(), nearest)?;
    }
    (outline.status, outline.stopped) = (field.status, field.stopped);
    Ok(outline)
}

/// Replies with the route that gives a `cell` its value in the field of an `answer`.
pub fn route(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let (answer, options) = (request.answer()?, request.options()?);
    let place: Place = request.take_in("cell", Some(&answer.world))?;
    let asked = World::new(answer.world.clone(), answer.query.clone(), answer.inputs.clone());
    let cell = asked.cell_of("cell", place)?;
    planner.set_limits(request.read::<Budget>(options, None)?.limits(request.host));
    let route = planner.field_route(&answer.world, &answer.query, cell)?;

    // The query that its plan is checked against, and drawn with.
    let mut query = answer.query.as_read_by(Question::Field);
    query.minimize = Some(query.objective(Question::Field, &answer.world));
    let sources = (!query.source.is_empty())
        .then(|| query.source.iter().map(|(place, _)| place.clone()).collect::<Place>());
    (query.start, query.goal, query.via) = match query.direction {
        Direction::From => (sources.unwrap_or(query.start), cell.into(), Vec::new()),
        Direction::To => (cell.into(), sources.unwrap_or(query.goal), Vec::new()),
        _ => (query.start, query.goal, vec![cell.into()]),
    };
    Ok(request.give(answer.with_route(route, query.as_read_by(Question::Route))))
}
