//! Judges fields, and their next steps.

use inroad::{Cell, Cost, Field, Measure, Status};
use rustc_hash::FxHashSet;

use super::{Verdict, ensure};
use crate::brute::{Explorer, Grid, Squares, same};

/// The true value of each square.
#[derive(Debug)]
pub struct Values<'a> {
    grid: &'a Grid<'a>,
    explorer: Explorer<'a>,
    measure: Measure,
    goals: Squares,
    values: Vec<Option<f64>>,
    /// The steps that are known to begin a best plan.
    good_steps: FxHashSet<(usize, usize, Option<usize>)>,
}

impl<'a> Values<'a> {
    /// `None` for bad input.
    pub fn new(grid: &'a Grid<'a>) -> Option<Self> {
        let (case, measure) = (grid.case, grid.case.objective().first());
        let mut explorer = Explorer::new(grid)?;
        let place = grid.place(case.places()[0])?;
        let values = if case.is_field_to_goal() {
            grid.indices()
                .map(|start| explorer.reach(1 << start, None, place).least(measure))
                .collect()
        } else {
            explorer.can_start(place).then_some(())?;
            explorer.explore(place, 0).iter().map(|front| front.least(measure)).collect()
        };
        Some(Self {
            grid,
            explorer,
            measure,
            goals: place,
            values,
            good_steps: FxHashSet::default(),
        })
    }

    pub fn judge(&mut self, field: &Field) -> Verdict {
        let (case, world) = (self.grid.case, &self.grid.case.world);
        ensure!(field.measure == self.measure, "it measures {}", field.measure);
        ensure!(
            (field.width(), field.height()) == (world.width(), world.height()),
            "its size is wrong"
        );
        if field.status == Status::Unknown {
            ensure!(field.stopped.is_some(), "unknown, though no limit stopped it");
            ensure!(field.values().all(|value| value.is_none()), "unknown, but with values");
            return Ok(());
        }
        ensure!(field.status == Status::Optimal, "a field cannot be {}", field.status);
        for cell in case.cells() {
            let index = self.grid.index(cell).expect("a cell of the map");
            let (given, value) = (field.get(cell).map(Cost::as_f64), self.values[index]);
            ensure!(agree(given, value), "{cell} has {given:?}, not {value:?}");
            let leads_on = case.query.flow && value.is_some() && self.goals >> index & 1 == 0;
            let next = field.next_step(cell);
            ensure!(next.is_some() == leads_on, "the next step from {cell} is {next:?}");
            next.map_or(Ok(()), |next| self.judge_step(index, next, field.next_link(cell)))?;
            let mut trail = std::iter::successors(Some(cell), |&cell| field.next_step(cell));
            ensure!(trail.nth(self.values.len()).is_none(), "the steps from {cell} go in circles");
        }
        Ok(())
    }

    fn judge_step(&mut self, from: usize, next: Cell, link: Option<usize>) -> Verdict {
        let cell = self.grid.squares[from].cell;
        let to = self.grid.index(next).ok_or_else(|| format!("{cell} leads off the map"))?;
        if self.good_steps.insert((from, to, link)) {
            let link = link.map(|id| &self.grid.case.world.rules().links()[id]);
            let value =
                self.explorer.reach(1 << from, Some((to, link)), self.goals).least(self.measure);
            ensure!(
                agree(value, self.values[from]),
                "the best plan from {cell} by {next} takes {value:?}"
            );
        }
        Ok(())
    }
}

fn agree(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| same(a, b))
}
