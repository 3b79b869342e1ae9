//! The questions that are several fields, which threads can share: a matrix and a corridor.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Planner;
use super::field::{self, Failure, Half, Rows};
use super::outset::Outset;
use crate::model::{Error, Field, Matrix, Query, Question, Status, Stop, World};

impl Planner {
    pub(super) fn corridor(&mut self, world: &World, query: &Query) -> Result<Field, Error> {
        let threads = self.threads_for(2 * area(world));
        let halves = self.share((2, threads), |planner, half| {
            let mut dispatcher = planner.field_dispatcher();
            dispatcher.context.meter.begin_part(half, 2);
            dispatcher.charge_places(world, query, Question::Field)?;
            Half::new(
                &mut dispatcher,
                &Outset::new(world, query, Question::Field)?.view,
                query,
                half == 1,
            )
        });
        let size = (world.width(), world.height());
        match halves.and_then(|mut halves| Ok(halves.remove(0).join(&halves[0], size, query)?)) {
            Ok(field) => Ok(field),
            Err(failure) => Ok(field::unknown(world, query, failure.stop()?)),
        }
    }

    pub(super) fn matrix_by_rows(&mut self, world: &World, query: &Query) -> Result<Matrix, Error> {
        /// The cells of all the fields that are worked on at once, which take some gigabytes.
        const MOST_CELLS: u64 = 1 << 27;
        let measure = query.objective(Question::Matrix, world).first();
        let unknown = |points, stop| Matrix {
            points,
            stopped: Some(stop),
            ..Matrix::new(Status::Unknown, measure)
        };
        if let Err(stop) = self.dispatcher().charge_places(world, query, Question::Matrix) {
            return Ok(unknown(Vec::new(), stop));
        }
        let (rows, spent) = (Rows::new(world, query)?, AtomicU64::new(0));
        let count = rows.points.len();
        let threads =
            self.threads_for(count as u64 * area(world)).min((MOST_CELLS / area(world)) as usize);
        // A row may be too short to tell of its own progress, and only the caller's thread is heard.
        let is_large = count as u64 * area(world) >= 1 << 16;
        let tell = |planner: &Self, done: usize| {
            let observer = planner.field_observer.iter().filter(|_| is_large);
            observer.for_each(|observer| observer(done as f64 / count as f64));
        };
        let found = self.share((count, threads), |planner, row| {
            tell(planner, row);
            let mut dispatcher = planner.field_dispatcher();
            dispatcher.charge_places(world, query, Question::Matrix)?;
            let meter = &mut dispatcher.context.meter;
            meter.begin_part(row, count);
            // The rows share the work. Whether their sum meets the limit does not depend on their order.
            let limit = meter.work_limit();
            meter.withhold_work(limit.saturating_sub(spent.load(Relaxed)));
            let given = meter.work_left();
            let values = rows.row(&mut dispatcher, row)?;
            let work = given - dispatcher.context.meter.work_left();
            let total = spent.fetch_add(work, Relaxed).saturating_add(work);
            if work > 0 && total >= limit { Err(Failure::Stopped(Stop::Work)) } else { Ok(values) }
        });
        Ok(match found {
            Ok(found) => {
                tell(self, count);
                Matrix { points: rows.points, rows: found, ..Matrix::new(Status::Optimal, measure) }
            }
            Err(failure) => unknown(rows.points, failure.stop()?),
        })
    }
}

fn area(world: &World) -> u64 {
    world.width() as u64 * world.height() as u64
}
