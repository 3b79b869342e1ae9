//! The reasons why a goal cannot be reached, less the cells that can.

use inroad::{Barrier, Cell, Cost, Remedy, Setting, Shortage, WhyNot};
use pyo3::prelude::*;

use super::unknown;
use crate::convert::{Amount, Pair, cells, named, pairs};

/// A setting, the tool or item that it is for, and its new value.
type Raise = (String, Option<String>, Amount);

#[derive(IntoPyObject, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reasons {
    complete: bool,
    stopped: Option<String>,
    missed_stop: Option<usize>,
    #[pyo3(default)]
    missed_visits: Vec<Pair>,
    #[pyo3(default)]
    conflicting_visits: Vec<Pair>,
    #[pyo3(default)]
    locked_links: Vec<String>,
    barriers: Vec<(String, Vec<Pair>)>,
    shortages: Vec<(String, String, Vec<Pair>)>,
    remedies: Vec<(Vec<Raise>, bool)>,
}

impl Reasons {
    pub fn of(why: &WhyNot) -> Self {
        let barrier = |it: &Barrier| (it.terrain.clone(), pairs(&it.cells));
        let shortage = |it: &Shortage| (it.item.clone(), it.kind.to_string(), pairs(&it.cells));
        let raise = |(setting, value): &(Setting, Cost)| {
            (setting.key().to_owned(), setting.name().map(Into::into), Amount::from(*value))
        };
        let remedy = |it: &Remedy| (it.changes.iter().map(raise).collect(), it.least);
        Self {
            complete: why.complete,
            stopped: why.stopped.map(|stop| stop.to_string()),
            missed_stop: why.missed_stop,
            missed_visits: pairs(&why.missed_visits),
            conflicting_visits: pairs(&why.conflicting_visits),
            locked_links: why.locked_links.clone(),
            barriers: why.barriers.iter().map(barrier).collect(),
            shortages: why.shortages.iter().map(shortage).collect(),
            remedies: why.remedies.iter().map(remedy).collect(),
        }
    }

    pub fn restore(self, reached: Vec<Cell>) -> PyResult<WhyNot> {
        let mut why = WhyNot::default();
        (why.reached, why.complete, why.missed_stop) = (reached, self.complete, self.missed_stop);
        why.stopped = self.stopped.as_deref().map(named).transpose()?;
        why.missed_visits = cells(self.missed_visits);
        why.conflicting_visits = cells(self.conflicting_visits);
        why.locked_links = self.locked_links;
        for (terrain, at) in self.barriers {
            let mut barrier = Barrier::default();
            (barrier.terrain, barrier.cells) = (terrain, cells(at));
            why.barriers.push(barrier);
        }
        for (item, kind, at) in self.shortages {
            let mut shortage = Shortage::default();
            (shortage.item, shortage.cells) = (item, cells(at));
            shortage.kind = named(&kind)?;
            why.shortages.push(shortage);
        }
        for (changes, least) in self.remedies {
            let raise = |(key, name, value): Raise| Ok((setting(&key, name)?, value.into()));
            let mut remedy = Remedy::default();
            remedy.changes = changes.into_iter().map(raise).collect::<PyResult<_>>()?;
            remedy.least = least;
            why.remedies.push(remedy);
        }
        Ok(why)
    }
}

fn setting(key: &str, name: Option<String>) -> PyResult<Setting> {
    match (key, name) {
        ("limit", Some(tool)) => Ok(Setting::Limit(tool)),
        ("holding", Some(item)) => Ok(Setting::Holding(item)),
        ("max_effort", None) => Ok(Setting::MaxEffort),
        ("max_time", None) => Ok(Setting::MaxTime),
        other => Err(unknown(other)),
    }
}
