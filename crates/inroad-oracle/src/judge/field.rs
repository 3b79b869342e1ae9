//! Judges fields, with their next steps and their allocations.

use inroad::{Cell, Cost, Field, Measure, Place, Status};
use rustc_hash::FxHashSet;

use super::{Verdict, ensure};
use crate::brute::{Explorer, FirstMove, Grid, Squares, TOLERANCE, members, same};

/// The true value of each square.
#[derive(Debug)]
pub struct Values<'a> {
    grid: &'a Grid<'a>,
    explorer: Explorer<'a>,
    measure: Measure,
    /// The squares of the sources in the order of the query, with their starting values.
    listed: Vec<(usize, f64)>,
    /// For each source, the squares on which a plan may begin or end, with its starting value.
    sources: Vec<(Squares, f64)>,
    values: Vec<Option<Value>>,
    /// The steps that are known to begin a best plan.
    good_steps: FxHashSet<(usize, usize, Option<usize>)>,
}

impl<'a> Values<'a> {
    /// `None` for bad input.
    pub fn new(grid: &'a Grid<'a>) -> Option<Self> {
        let (case, measure) = (grid.case, grid.case.objective().first());
        let (explorer, (listed, sources, values, good_steps)) =
            (Explorer::new(grid)?, Default::default());
        let mut truth = Self { grid, explorer, measure, listed, sources, values, good_steps };
        for (place, value) in case.sources() {
            truth
                .listed
                .extend(self::listed(grid, place)?.into_iter().map(|square| (square, value)));
            truth.sources.push((truth.ends_of(grid.place(place)?), value));
        }
        let starts = truth.sources.iter().fold(0, |all, &(squares, _)| all | squares);
        (case.is_field_to_goal() || truth.explorer.can_start(starts)).then_some(())?;
        truth.values = if case.is_corridor() {
            let ends = near(grid, grid.place(&case.query.goal)?);
            let through = |square| {
                truth.explorer.stop_on(square);
                Value::of(0.0, truth.explorer.reach(starts, None, ends).least(measure))
            };
            grid.indices().map(through).collect()
        } else if case.is_field_to_goal() {
            grid.indices().map(|start| truth.least_from(start, None)).collect()
        } else {
            let mut from =
                |&(starts, value): &(Squares, f64)| (truth.explorer.explore(starts, 0), value);
            let fronts: Vec<_> = truth.sources.iter().map(&mut from).collect();
            let best = |square: usize| {
                least(
                    fronts.iter().map(|(all, value)| Value::of(*value, all[square].least(measure))),
                )
            };
            grid.indices().map(best).collect()
        };
        Some(truth)
    }

    fn ends_of(&self, squares: Squares) -> Squares {
        if self.grid.case.is_field_to_goal() { near(self.grid, squares) } else { squares }
    }

    fn least_from(&mut self, start: usize, first_move: Option<FirstMove<'a>>) -> Option<Value> {
        least(self.sources.iter().map(|&(ends, value)| {
            Value::of(value, self.explorer.reach(1 << start, first_move, ends).least(self.measure))
        }))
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
            let exact = given.map(|amount| Value { amount, tolerance: 0.0 });
            ensure!(Value::agree(exact, value), "{cell} has {given:?}, not {value:?}");
            self.judge_flow(field, cell, index)?;
            self.judge_allocation(field, cell, index)?;
        }
        Ok(())
    }

    fn judge_flow(&mut self, field: &Field, cell: Cell, from: usize) -> Verdict {
        let (query, value) = (&self.grid.case.query, self.values[from]);
        let ends_here = |&(ends, own): &(Squares, f64)| {
            ends >> from & 1 == 1 && Value::agree(Value::of(own, Some(0.0)), value)
        };
        let leads_on = query.flow && value.is_some() && !self.sources.iter().any(ends_here);
        let Some(next) = field.next_step(cell) else {
            ensure!(!leads_on, "there is no next step from {cell}");
            return Ok(());
        };
        // A source may tie with the way to another.
        let may_tie = query.flow && (query.allocation || !query.source.is_empty());
        ensure!(leads_on || may_tie, "the next step from {cell} is {next}");
        let to = self.grid.index(next).ok_or_else(|| format!("{cell} leads off the map"))?;
        if self.good_steps.insert((from, to, field.next_link(cell))) {
            let link = field.next_link(cell).map(|id| &self.grid.case.world.rules().links()[id]);
            let by_next = self.least_from(from, Some((to, link)));
            ensure!(
                Value::agree(by_next, value),
                "the best plan from {cell} by {next} takes {by_next:?}"
            );
        }
        let mut trail = std::iter::successors(Some(cell), |&cell| field.next_step(cell));
        // A slide does not follow the next steps of the cells that it passes.
        let ends = self.grid.case.has_ice() || trail.nth(self.values.len()).is_none();
        ensure!(ends, "the steps from {cell} go in circles");
        Ok(())
    }

    fn judge_allocation(&mut self, field: &Field, cell: Cell, square: usize) -> Verdict {
        let (case, value, nearest) =
            (self.grid.case, self.values[square], field.nearest_source(cell));
        let wanted = case.query.allocation && !case.is_corridor() && value.is_some();
        ensure!(nearest.is_some() == wanted, "the source of {cell} is {nearest:?}");
        let Some(position) = nearest else { return Ok(()) };
        let (source, own) = self.listed[position];
        ensure!(
            field.sources()[position] == self.grid.squares[source].cell,
            "the sources are out of order"
        );
        let ends = self.ends_of(1 << source);
        let (starts, ends) =
            if case.is_field_to_goal() { (1 << square, ends) } else { (ends, 1 << square) };
        let by_source = Value::of(own, self.explorer.reach(starts, None, ends).least(self.measure));
        ensure!(Value::agree(by_source, value), "source {position} gives {cell} {by_source:?}");
        Ok(())
    }
}

/// The squares of a place, those of a list in its order.
pub(super) fn listed(grid: &Grid, place: &Place) -> Option<Vec<usize>> {
    grid.place(place)?;
    Some(match place {
        Place::Any(places) => {
            places.iter().filter_map(|place| listed(grid, place)).flatten().collect()
        }
        _ => members(grid.place(place)?).collect(),
    })
}

/// The squares that are `within` reach of some others.
fn near(grid: &Grid, goals: Squares) -> Squares {
    grid.select(|at| grid.distance(at.cell, goals) <= grid.case.query.within + 1e-9)
}

/// A starting value plus the measure of a plan.
#[derive(Debug, Clone, Copy)]
struct Value {
    amount: f64,
    /// It goes by the sizes of the two, which may cancel, and by those of no other source.
    tolerance: f64,
}

impl Value {
    fn of(start: f64, measure: Option<f64>) -> Option<Self> {
        let measure = measure?;
        Some(Self { amount: start + measure, tolerance: TOLERANCE * (start.abs() + measure) })
    }

    fn agree(a: Option<Self>, b: Option<Self>) -> bool {
        /// Past this, the rounding of a sum of fractions may make it another whole number.
        const COARSE: f64 = (1_u64 << 44) as f64;
        let Some((a, b)) = a.zip(b) else { return a.is_none() && b.is_none() };
        let is_whole = |value: Self| value.amount.fract() == 0.0 && value.amount.abs() < COARSE;
        let tolerance = if is_whole(a) && is_whole(b) { 0.0 } else { a.tolerance.max(b.tolerance) };
        (a.amount - b.amount).abs() <= tolerance
    }
}

/// The least, with the tolerance of any that may be so.
fn least(values: impl Iterator<Item = Option<Value>>) -> Option<Value> {
    let values: Vec<Value> = values.flatten().collect();
    let amount = values.iter().map(|value| value.amount).reduce(f64::min)?;
    let rivals = values.iter().filter(|value| value.amount - value.tolerance <= amount);
    Some(Value { amount, tolerance: rivals.map(|value| value.tolerance).fold(0.0, f64::max) })
}

pub(super) fn agree(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| same(a, b))
}
