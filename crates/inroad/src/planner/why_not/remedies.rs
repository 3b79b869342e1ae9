//! The least limits, budgets and items held with which there is a plan.
//!
//! To raise any of them never takes a plan away, so each least value can be found by bisection.

use std::collections::BTreeSet;

use super::Inquiry;
use super::reach::easiest;
use crate::graph::View;
use crate::model::{
    Cost, Error, Measure, Needs, Plan, Query, Remedy, Route, Setting, Status, Tool,
};

/// A value for each setting, or `None` for as much as is wanted.
type Values = Vec<Option<Cost>>;

/// Each remedy, with a plan that it allows.
pub(super) fn find(
    inquiry: &mut Inquiry,
    view: &View,
    query: &Query,
) -> Result<Vec<(Remedy, Plan)>, Error> {
    let (settings, given): (Vec<_>, Values) =
        settings(view, query).into_iter().map(|(setting, value)| (setting, Some(value))).unzip();
    let mut search = Search { inquiry, view, query, settings, given };
    let count = search.given.len();
    if count == 0 {
        return Ok(Vec::new());
    }
    let unbounded = search.solve(&vec![None; count], None)?;
    if unbounded.status == Status::Unreachable {
        return Ok(Vec::new());
    }
    let mut remedies = Vec::new();
    for position in 0..count {
        let mut values = search.given.clone();
        values[position] = None;
        let route = if count == 1 { unbounded.clone() } else { search.solve(&values, None)? };
        if let Some(best) = Best::new(route) {
            remedies.push(search.lower(values, best)?);
        }
    }
    if remedies.is_empty()
        && let Some(best) = Best::new(unbounded)
    {
        remedies.push(search.combine(best)?);
    }
    Ok(remedies)
}

/// The settings that could be what forbids a plan, with their values.
fn settings(view: &View, query: &Query) -> Vec<(Setting, Cost)> {
    let held = |item: &str| u64::from(query.holding.get(item).copied().unwrap_or(0));
    let tools = || view.world.tools_in_play().map(|(id, _)| &view.tools()[id]);

    let spent = tools().filter_map(|tool| tool.spends.as_deref());
    let mut items = BTreeSet::new();
    items.extend(keys(view).filter(|&(key, least)| held(key) < least.into()).map(|(key, _)| key));
    items.extend(spent);
    // To hold more may take a plan away: it closes a gate, or opens the lock that ended a slide.
    // And to hand out the item of a plate would be no advice to a designer.
    for terrain in view.world.terrains_in_play() {
        let switched =
            [&terrain.unless, &terrain.toggles, &terrain.sets, &terrain.clears, &terrain.presses];
        items.retain(|&item| {
            !terrain.slippery && !switched.iter().any(|it| it.as_deref() == Some(item))
        });
    }

    let limit =
        |tool: &Tool| Some((Setting::Limit(tool.name.clone()), u64::from(tool.limit?).into()));
    (tools().filter_map(limit))
        .chain(items.into_iter().map(|item| (Setting::Holding(item.into()), held(item).into())))
        .chain(query.max_effort.map(|most| (Setting::MaxEffort, most.into())))
        .chain(query.max_time.map(|most| (Setting::MaxTime, most)))
        .collect()
}

/// The items that a terrain, a link or a tool in play needs, each with its count.
fn keys<'w>(view: &View<'w>) -> impl Iterator<Item = (&'w str, u32)> + use<'w> {
    let of_terrains = view.world.terrains_in_play().map(|terrain| &terrain.needs);
    let of_links = view.world.links_in_play().map(|link| &link.needs);
    let of_tools = view.world.tools_in_play().map(|(_, tool)| &tool.needs);
    of_terrains.chain(of_links).chain(of_tools).flatten().flat_map(Needs::iter)
}

/// The most of an item that anything in play needs.
fn most_needed(view: &View, item: &str) -> u32 {
    keys(view).filter(|&(key, _)| key == item).map(|(_, least)| least).max().unwrap_or(0)
}

struct Search<'a, 'p> {
    inquiry: &'a mut Inquiry<'p>,
    view: &'a View<'a>,
    query: &'a Query,
    settings: Vec<Setting>,
    given: Values,
}

/// The latest plan that was found on the way to a remedy.
struct Best {
    plan: Plan,
    /// Whether it is the best under the values that it was found with.
    is_optimal: bool,
    /// Whether each attempt so far has ended in a plan or a proof.
    proven: bool,
}

impl Best {
    fn new(route: Route) -> Option<Self> {
        Some(Self { is_optimal: route.status == Status::Optimal, plan: route.plan?, proven: true })
    }

    /// Takes the route's plan, if it has one.
    fn adopt(&mut self, route: Route) -> bool {
        self.proven &= route.status != Status::Unknown;
        let Some(new) = Self::new(route) else { return false };
        *self = Self { proven: self.proven, ..new };
        true
    }
}

impl Search<'_, '_> {
    /// Gives back all that can be spared of what a plan without bounds takes. Items come first,
    /// since to hand out a key is more of a change to a level than to raise a limit.
    fn combine(&mut self, mut best: Best) -> Result<(Remedy, Plan), Error> {
        let mut values = vec![None; self.given.len()];
        let (items, others): (Vec<_>, Vec<_>) =
            (0..values.len()).partition(|&it| matches!(self.settings[it], Setting::Holding(_)));
        for position in items.into_iter().chain(others) {
            values[position] = self.given[position];
            let spare = Some(self.taken(position, &best.plan)) <= self.given[position];
            if !spare && !best.adopt(self.solve(&values, None)?) {
                values[position] = None;
            }
        }
        self.lower(values, best)
    }

    /// Finds in turn the least of each setting that has no value. Its given one is too low.
    fn lower(&mut self, mut values: Values, mut best: Best) -> Result<(Remedy, Plan), Error> {
        let mut changes = Vec::new();
        for position in 0..values.len() {
            if values[position].is_some() {
                continue;
            }
            let least = match self.settings[position] {
                Setting::MaxEffort => self.minimize(&values, Measure::Effort, &mut best)?,
                Setting::MaxTime => {
                    self.minimize(&values, Measure::Time, &mut best)?.plus(self.view.elapsed)
                }
                _ => self.bisect(&mut values, position, &mut best)?.into(),
            };
            // If a limit hid a plan from an earlier query, the given value may do after all.
            if Some(least) > self.given[position] {
                changes.push((self.settings[position].clone(), least));
                values[position] = Some(least);
            } else {
                values[position] = self.given[position];
            }
        }
        Ok((Remedy { changes, least: best.proven }, best.plan))
    }

    fn minimize(
        &mut self,
        values: &Values,
        measure: Measure,
        best: &mut Best,
    ) -> Result<Cost, Error> {
        let route = self.solve(values, Some(measure))?;
        best.proven &= route.status == Status::Optimal;
        if route.cost < Some(best.plan.cost(measure)) {
            best.adopt(route);
        }
        Ok(best.plan.cost(measure))
    }

    fn bisect(
        &mut self,
        values: &mut Values,
        position: usize,
        best: &mut Best,
    ) -> Result<u64, Error> {
        let whole = |cost: Option<Cost>| cost.and_then(Cost::as_whole).unwrap_or(0);
        let given = whole(self.given[position]);
        let (mut too_low, mut enough) = (given, whole(Some(self.taken(position, &best.plan))));
        // A plan of least effort seldom takes more than it must, so first try just one less.
        let mut guess = if best.is_optimal { enough.saturating_sub(1) } else { given + 1 };
        while too_low < guess && guess < enough {
            values[position] = Some(guess.into());
            if best.adopt(self.solve(values, None)?) {
                enough = guess.min(whole(Some(self.taken(position, &best.plan))));
            } else {
                too_low = guess;
            }
            // Low values are the quickest to decide, so the guesses grow from below.
            guess = too_low.midpoint(enough).min(too_low + (too_low - given).max(1));
        }
        Ok(enough)
    }

    /// A value of a setting that is enough for a plan.
    fn taken(&self, position: usize, plan: &Plan) -> Cost {
        let tools = self.view.world.rules().tools();
        let uses = |test: &dyn Fn(&Tool) -> bool| {
            plan.uses().filter(|used| test(&tools[used.tool])).count() as u64
        };
        match &self.settings[position] {
            Setting::Limit(name) => uses(&|tool| tool.name == *name).into(),
            Setting::Holding(item) => {
                let kept = u64::from(most_needed(self.view, item));
                (uses(&|tool| tool.spends.as_ref() == Some(item)) + kept).into()
            }
            Setting::MaxEffort => plan.cost(Measure::Effort),
            Setting::MaxTime => plan.time().plus(self.view.elapsed),
        }
    }

    /// The route under these values that is least in a measure, or with `None`, any route.
    fn solve(&mut self, values: &Values, measure: Option<Measure>) -> Result<Route, Error> {
        if self.inquiry.is_over() {
            return Ok(Route::new(Status::Unknown));
        }
        let (tools, query) = self.apply(values);
        let changed = (tools != self.view.tools()).then(|| self.view.with_tools(tools));
        let view = changed.as_ref().unwrap_or(self.view);
        match measure {
            Some(measure) => self.inquiry.best_route(view, &query.minimize(measure)),
            None => self.inquiry.any_route(view, &query),
        }
    }

    /// The tools and the query that have these values.
    fn apply(&self, values: &Values) -> (Vec<Tool>, Query) {
        let (mut query, mut tools) = (self.query.clone(), self.view.tools().to_vec());
        for (setting, &value) in self.settings.iter().zip(values) {
            let whole = value.and_then(Cost::as_whole);
            let count = whole.and_then(|count| u32::try_from(count).ok());
            match setting {
                Setting::Limit(name) => {
                    tools
                        .iter_mut()
                        .filter(|tool| tool.name == *name)
                        .for_each(|tool| tool.limit = count);
                }
                Setting::Holding(item) => {
                    // What is never used up is far easier to plan with than a great many of it.
                    if count.is_none() {
                        for tool in &mut tools {
                            tool.spends.take_if(|spent| spent == item);
                        }
                    }
                    query =
                        query.holding(item, count.unwrap_or(most_needed(self.view, item).max(1)));
                }
                Setting::MaxEffort => query.max_effort = whole,
                Setting::MaxTime => query.max_time = value,
            }
        }
        query.minimize = Some(easiest(&query));
        (tools, query)
    }
}
