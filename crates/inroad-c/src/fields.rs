//! Movement ranges, fields, and fields that are kept.

use std::sync::Mutex;

use inroad::interface::Form;
use inroad::{Cost, Direction, Field, Question, Status};
use inroad_binding::{Job, invalid, write_grid};
use inroad_io::Dialect;

use crate::boundary::{Freed, New, Out, exports};
use crate::declaration::handle;
use crate::failure::Result;
use crate::planner::{Caller, Planner, UNWATCHED};
use crate::query::Query;
use crate::routes::lock;
use crate::values::{Cell, FieldSummary, Size, require_room};

handle! {
    /// A field that is worked out over several frames, and repaired after its world's edits.
    pub struct FieldSearch {
        search: Mutex<inroad_binding::FieldSearch>,
    }
}

/// The job of a query, with any origin that is given in place of its start, or of the goal that it
/// runs to.
fn around(query: &Query, origin: Option<&Cell>, by: &Caller) -> Result<Job> {
    let mut job = query.job(Question::Field, by)?;
    let Some(origin) = origin else { return Ok(job) };
    if !job.query.source.is_empty() {
        return Err(invalid("the query has a `source` in its place").about_key("origin").into());
    }
    let place = origin.on(&job.map, "origin")?.into();
    match job.query.direction {
        Direction::To => job.query.goal = place,
        _ => job.query.start = place,
    }
    Ok(job)
}

/// The caller's buffers for the whole map. One that is empty is not wanted.
struct Layers<'a> {
    values: &'a mut [f64],
    flow: &'a mut [i8],
    allocation: &'a mut [i32],
}

impl Layers<'_> {
    /// Refuses those that do not go with the map, or that the query does not ask for.
    fn check(&self, map: &inroad::World, query: &inroad::Query) -> Result {
        for (name, length, depth, is_asked) in [
            ("values", self.values.len(), 1, true),
            ("flow", self.flow.len(), 2, query.flow),
            ("allocation", self.allocation.len(), 1, query.allocation),
        ] {
            if length > 0 && !is_asked {
                let message =
                    format!("there is a buffer for `{name}`, but the query has no such key");
                return Err(invalid(message).into());
            } else if length > 0 {
                Size::of(map).require(length, depth, name)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, map: &inroad::World, field: &Field) -> Result {
        if !self.values.is_empty() {
            write_grid(map, 1, self.values, |values| {
                field.write_f64(values);
                if field.status != Status::Optimal {
                    let unsettled = values.iter_mut().filter(|value| value.is_infinite());
                    unsettled.for_each(|value| *value = f64::NAN);
                }
            })?;
        }
        if !self.flow.is_empty() {
            write_grid(map, 2, self.flow, |flow| field.write_flow(flow.as_chunks_mut().0))?;
        }
        if !self.allocation.is_empty() {
            write_grid(map, 1, self.allocation, |sources| field.write_allocation(sources))?;
        }
        Ok(())
    }
}

fn summary_of(map: &inroad::World, field: &Field) -> FieldSummary {
    let Size { width, height, floors } = Size::of(map);
    FieldSummary::of(field, width * height * floors)
}

/// The field of a search, once it has had a slice.
fn begun(search: &inroad_binding::FieldSearch) -> Result<&Field> {
    let field = Some(search.state().field()).filter(|field| field.width() > 0);
    Ok(field.ok_or_else(|| invalid("the search has not been advanced yet"))?)
}

exports!(
    /// Finds the cells within `max_time` of an origin, and writes them in reading order, with the
    /// value of each. It takes time only in those cells. Either capacity may be 0.
    fn inroad_range(
        planner: &Planner,
        query: &Query,
        origin: Option<&Cell>,
        max_time: f64,
        #[length(capacity)] cells: &mut [Cell],
        #[length(value_capacity)] values: &mut [f64],
        summary: Out<FieldSummary>,
    ) -> Result {
        let mut job = around(query, origin, &planner.caller)?;
        let budget = Cost::read(max_time.write()).map_err(|fault| Dialect::File.error(fault))?;
        (job.query.max_time, job.query.sparse) = (Some(budget), true);
        let field = job.search(&mut planner.lock(), inroad::Planner::field)?;

        let mut count = 0;
        for (cell, value) in field.cells() {
            if let Some(slot) = cells.get_mut(count) {
                *slot = Cell::of(&job.map, cell);
            }
            if let Some(slot) = values.get_mut(count) {
                *slot = value.as_f64();
            }
            count += 1;
        }
        summary.set(FieldSummary::of(&field, count));
        require_room(cells.len(), count, "cells")?;
        require_room(values.len(), count, "values")
    }

    /// Finds the value of every cell. An `origin` replaces the query's start, or its goal if the
    /// direction is "to". Each buffer is for the whole map, or has the length 0.
    ///
    /// A value is infinite where there is no plan, and NaN if a limit left it unknown. `flow` has two
    /// numbers for each cell: the change of column and of row of its next step, or zeros. `allocation`
    /// has the position of each cell's nearest source, or -1. The query must ask for those two.
    fn inroad_field(
        planner: &Planner,
        query: &Query,
        origin: Option<&Cell>,
        #[length(value_count)] values: &mut [f64],
        #[length(flow_count)] flow: &mut [i8],
        #[length(allocation_count)] allocation: &mut [i32],
        summary: Out<FieldSummary>,
    ) -> Result {
        let job = around(query, origin, &planner.caller)?;
        let mut layers = Layers { values, flow, allocation };
        layers.check(&job.map, &job.query)?;
        let field = job.search(&mut planner.lock(), inroad::Planner::field)?;
        summary.set(summary_of(&job.map, &field));
        layers.write(&job.map, &field)
    }

    /// Makes a search for the same field as `inroad_field` would give. It does no work yet.
    fn inroad_field_search_new(
        query: &Query,
        origin: Option<&Cell>,
        search: New<FieldSearch>,
    ) -> Result {
        let made = inroad_binding::FieldSearch::of(around(query, origin, &UNWATCHED)?);
        search.set(FieldSearch { search: made.into() });
        Ok(())
    }

    /// Works on a field for about so many steps, or with `UINT64_MAX` until it is `done`. After
    /// edits it repairs the field, in time that follows what they change.
    fn inroad_field_search_advance(
        planner: &Planner,
        search: &FieldSearch,
        steps: u64,
        summary: Out<FieldSummary>,
        done: Out<bool>,
    ) -> Result {
        let mut search = lock(&search.search)?;
        let map = search.work(&planner.caller, &mut planner.lock(), steps)?;
        summary.set(summary_of(&map, search.state().field()));
        done.set(search.is_done());
        Ok(())
    }

    /// Gives one cell's value as of the latest slice, in constant time. `next` may be null. With a
    /// flow it gets the cell to go to, which may be the end of a link, or else the same cell.
    fn inroad_field_search_at(
        search: &FieldSearch,
        cell: Cell,
        value: Out<f64>,
        next: Option<Out<Cell>>,
    ) -> Result {
        let search = lock(&search.search)?;
        let (map, field) = (search.world().snapshot(), begun(&search)?);
        let here = cell.on(&map, "cell")?;
        let none = if field.status == Status::Optimal { f64::INFINITY } else { f64::NAN };
        value.set(field.get(here).map_or(none, Cost::as_f64));
        if let Some(next) = next {
            next.set(Cell::of(&map, field.next_step(here).unwrap_or(here)));
        }
        Ok(())
    }

    /// Writes the whole field as of the latest slice, as `inroad_field` does.
    fn inroad_field_search_read(
        search: &FieldSearch,
        #[length(value_count)] values: &mut [f64],
        #[length(flow_count)] flow: &mut [i8],
        #[length(allocation_count)] allocation: &mut [i32],
    ) -> Result {
        let search = lock(&search.search)?;
        let (map, mut layers) = (search.world().snapshot(), Layers { values, flow, allocation });
        layers.check(&map, search.state().query())?;
        layers.write(&map, begun(&search)?)
    }

    /// Frees a search, whether or not it is done.
    fn inroad_field_search_free(search: Freed<FieldSearch>) {
        drop(search);
    }
);
