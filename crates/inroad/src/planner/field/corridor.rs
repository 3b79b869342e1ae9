//! A corridor: the sum of the field from the start and the field to the goal.

use super::failure::Failure;
use super::seeds::Listing;
use super::solve::solve;
use super::whole::{in_form, with_task};
use crate::graph::{View, Weight};
use crate::model::{Field, Measure, Query, Stop};
use crate::planner::dispatch::Dispatcher;
use crate::task::{PartialField, Wanted};

/// One of the two fields.
pub(in crate::planner) struct Half {
    /// In reading order.
    values: Vec<Weight>,
    budget: Weight,
    is_real: bool,
}

impl Half {
    pub fn new(
        dispatcher: &mut Dispatcher,
        view: &View,
        query: &Query,
        is_backward: bool,
    ) -> Result<Self, Failure> {
        with_task(view, query, |forward, _| {
            let goals = view.world.resolve(&query.goal, forward.grid.ring, "goal")?;
            let goals = view.world.positions_over(goals);
            let field = if is_backward {
                // The first half is still held.
                let meter = &mut dispatcher.context.meter;
                meter.charge(size_of::<Weight>().saturating_mul(forward.grid.area()))?;
                let backward = forward.derive(|task| (task.sources, task.backward) = (goals, true));
                let backward = Listing::default().seed(meter, &backward)?;
                solve(dispatcher, &backward, Wanted::Map)?
            } else {
                solve(dispatcher, forward, Wanted::Map)?
            };
            let (budget, is_real) = (forward.order.first_budget(), forward.has_real_values());
            Ok(Self { values: field.into_weights(&forward.grid), budget, is_real })
        })?
    }

    pub fn join(self, other: &Self, size: (usize, usize), query: &Query) -> Result<Field, Stop> {
        let Self { values: mut sums, budget, is_real } = self;
        for (sum, &rest) in sums.iter_mut().zip(&other.values) {
            *sum = Some(*sum + rest).filter(|&sum| sum <= budget).unwrap_or(Weight::INFINITE);
        }
        in_form(Field::solved(size, Measure::Time, PartialField::stored(sums, is_real)), query)
    }
}
