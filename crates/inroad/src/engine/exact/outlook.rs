//! A lower bound on the effort still to come, from solving the level on its [`Chart`].
//!
//! There, walking is free and whatever lies in a zone that was reached is picked up, so the only
//! choices are which breaches to make.

use rustc_hash::FxHashMap;

use super::chart::Chart;
use crate::collections::{BitSet, Interner};
use crate::model::Stop;
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// The bound of a level that cannot be finished.
pub(super) const HOPELESS: u64 = u64::MAX;
/// Any allowance from here up is as good as none.
const UNLIMITED: u64 = 1 << 63;
/// After this many steps, bounds are no longer improved.
const PATIENCE: u64 = 60_000_000;
const MOST_DEPTH: usize = 512;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Prospect {
    /// The nodes that have been reached, or could be next. Breaches that can never be made count
    /// as touched, so that prospects that differ only in those are one.
    touched: BitSet,
    /// The items of which one was ever held.
    keys: u64,
    /// For each pool, the uses that it still allows; then for each item, how many are held.
    stock: Vec<u32>,
}

#[derive(Debug, Clone, Copy)]
struct Bounds {
    lower: u64,
    upper: u64,
}

#[derive(Debug)]
pub(super) struct Outlook<'t> {
    task: &'t Task<'t>,
    chart: Chart,
    /// For each tool, its breaches.
    by_tool: Vec<BitSet>,
    /// The zones that give or need something.
    notable: Vec<usize>,
    prospects: Interner<Prospect>,
    bounds: Vec<Bounds>,
    sequels: FxHashMap<(u32, u32), u32>,
    steps: u64,
}

impl<'t> Outlook<'t> {
    pub fn new(task: &'t Task, chart: Chart) -> Self {
        let mut by_tool = vec![BitSet(vec![0; chart.links[0].0.len()]); task.grid.tools.len()];
        for (node, &tool) in (chart.zones.all.len()..).zip(&chart.tools) {
            by_tool[tool].insert(node);
        }
        let zones = chart.zones.all.iter().enumerate();
        let notable = zones.filter(|(_, zone)| zone.needs.is_some() || !zone.gives.is_empty());
        let notable = notable.map(|(node, _)| node).collect();
        let (prospects, sequels) = Default::default();
        Self { task, chart, by_tool, notable, prospects, bounds: Vec::new(), sequels, steps: 0 }
    }

    /// The node that a placement belongs to.
    #[inline]
    pub fn breach(&self, placement: u32) -> u32 {
        self.chart.breaches[placement as usize]
    }

    /// The prospect from the cell with this index, at the start.
    pub fn initial(&mut self, meter: &mut Meter, index: usize) -> Result<u32, Stop> {
        let capacities = self.task.limits.iter().map(|limit| limit.capacity);
        let mut prospect = Prospect {
            touched: BitSet(vec![0; self.chart.links[0].0.len()]),
            keys: self.task.items_held(),
            stock: capacities.chain(self.task.holding.iter().copied()).collect(),
        };
        let zone = self.chart.zones.of(index).expect("a start is walkable");
        prospect.touched.insert(zone);
        self.enter(&mut prospect, zone);
        self.register(meter, prospect)
    }

    /// The prospect after a breach is made.
    #[inline]
    pub fn after(&mut self, meter: &mut Meter, prospect: u32, breach: u32) -> Result<u32, Stop> {
        if let Some(&sequel) = self.sequels.get(&(prospect, breach)) {
            return Ok(sequel);
        }
        let mut next = self.prospects[prospect].clone();
        for slot in self.draws(self.chart.tools[breach as usize - self.chart.zones.all.len()]) {
            next.stock[slot] = next.stock[slot].saturating_sub(1);
        }
        self.enter(&mut next, breach as usize);
        let sequel = self.register(meter, next)?;
        meter.reserve_entry(&mut self.sequels)?;
        self.sequels.insert((prospect, breach), sequel);
        Ok(sequel)
    }

    /// A lower bound on the effort still needed. While patience lasts, it is within `allowance`
    /// only if the level can be finished on the chart for that.
    #[inline]
    pub fn bound(&mut self, meter: &mut Meter, prospect: u32, allowance: u64) -> Result<u64, Stop> {
        self.deepen(meter, prospect, allowance.min(HOPELESS - 1), 0)
    }

    fn deepen(
        &mut self,
        meter: &mut Meter,
        id: u32,
        allowance: u64,
        depth: usize,
    ) -> Result<u64, Stop> {
        let Bounds { lower, upper } = self.bounds[id as usize];
        if lower > allowance || upper <= allowance || self.steps > PATIENCE || depth == MOST_DEPTH {
            return Ok(lower);
        }
        let mut choices = self.choices(&self.prospects[id]);
        self.spend(meter, self.chart.tools.len() as u64)?;
        // If effort is no object, a breach that uses nothing up cannot be a mistake.
        let free = choices.iter().find(|&&(_, tool)| !self.task.can_run_out(tool));
        let forced = free.copied().filter(|_| allowance >= UNLIMITED);
        choices.retain(|&choice| forced.is_none_or(|forced| forced == choice));
        let mut least = HOPELESS;
        for (breach, tool) in choices {
            let effort = self.task.grid.tools[tool].effort;
            let Some(left) = allowance.checked_sub(effort) else {
                least = least.min(effort);
                continue;
            };
            let sequel = self.after(meter, id, breach as u32)?;
            let rest = self.deepen(meter, sequel, left, depth + 1)?;
            if rest <= left {
                let through = self.bounds[sequel as usize].upper.saturating_add(effort);
                self.bounds[id as usize].upper = upper.min(through);
                return Ok(lower);
            }
            least = least.min(rest.saturating_add(effort));
        }
        self.bounds[id as usize].lower = least;
        Ok(least)
    }

    /// The breaches that can be made and lead somewhere new, with their tools, the best first.
    fn choices(&self, prospect: &Prospect) -> Vec<(usize, usize)> {
        let leads_on = |node: usize| {
            self.chart.links[node]
                .0
                .iter()
                .zip(&prospect.touched.0)
                .any(|(links, touched)| links & !touched != 0)
        };
        let affordable = |tool| self.draws(tool).all(|slot| prospect.stock[slot] > 0);
        let breaches =
            prospect.touched.iter().filter_map(|node| Some((node, self.chart.tool(node)?)));
        let mut choices: Vec<_> =
            breaches.filter(|&(node, tool)| affordable(tool) && leads_on(node)).collect();
        choices.sort_by_key(|&(node, _)| self.chart.efforts.last().map(|efforts| efforts[node]));
        choices
    }

    /// The places in a prospect's stock from which each use of a tool takes one.
    fn draws(&self, tool: usize) -> impl Iterator<Item = usize> + use<'t> {
        let limits = &self.task.limits;
        let item = self.task.grid.tools[tool].spends.map(|item| limits.len() + usize::from(item));
        (0..limits.len()).filter(move |&limit| limits[limit].tools >> tool & 1 == 1).chain(item)
    }

    fn is_unlocked(&self, prospect: &Prospect, zone: usize) -> bool {
        self.chart.zones.all[zone].needs.is_none_or(|item| prospect.keys >> item & 1 == 1)
    }

    /// Goes into a node, and on into every zone that can then be reached.
    fn enter(&self, prospect: &mut Prospect, node: usize) {
        let zones = &self.chart.zones.all;
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            for &item in zones.get(node).map_or(&[][..], |zone| &zone.gives) {
                let held = &mut prospect.stock[self.task.limits.len() + usize::from(item)];
                *held = held.saturating_add(1);
                if prospect.keys >> item & 1 == 0 {
                    prospect.keys |= 1 << item;
                    let waits = |&&zone: &&usize| {
                        zones[zone].needs == Some(item) && prospect.touched.contains(zone)
                    };
                    pending.extend(self.notable.iter().filter(waits));
                }
            }
            for (word, links) in self.chart.links[node].0.iter().enumerate() {
                let new = ones(links & !prospect.touched.0[word]).map(|bit| word * 64 + bit);
                pending.extend(
                    new.filter(|&next| next < zones.len() && self.is_unlocked(prospect, next)),
                );
                prospect.touched.0[word] |= links;
            }
        }
    }

    /// Whether a tool has run out for good.
    fn is_spent(&self, prospect: &Prospect, tool: usize) -> bool {
        let unvisited = |&&zone: &&usize| {
            !(prospect.touched.contains(zone) && self.is_unlocked(prospect, zone))
        };
        let mut to_come = self
            .notable
            .iter()
            .filter(unvisited)
            .flat_map(|&zone| &self.chart.zones.all[zone].gives);
        let limits = self.task.limits.len();
        self.draws(tool).any(|slot| {
            prospect.stock[slot] == 0
                && (slot < limits || !to_come.any(|&item| limits + usize::from(item) == slot))
        })
    }

    fn register(&mut self, meter: &mut Meter, mut prospect: Prospect) -> Result<u32, Stop> {
        let spent: Vec<bool> =
            (0..self.by_tool.len()).map(|tool| self.is_spent(&prospect, tool)).collect();
        for (breaches, _) in self.by_tool.iter().zip(&spent).filter(|&(_, &spent)| spent) {
            prospect.touched.union_with(breaches);
        }
        let bytes =
            size_of_val(prospect.touched.0.as_slice()) + size_of_val(prospect.stock.as_slice());
        self.spend(meter, 30 + bytes as u64 / 8)?;
        let (id, new) = self.prospects.intern(meter, prospect, bytes)?;
        if new {
            let touched = &self.prospects[id].touched;
            let is_open = |&node: &usize| self.chart.tool(node).is_none_or(|tool| !spent[tool]);
            let nodes =
                || touched.iter().take_while(|&node| node < self.chart.links.len()).filter(is_open);
            let targets = (self.chart.links.len()..).zip(&self.chart.efforts);
            let unmet = targets.filter(|&(target, _)| !touched.contains(target));
            let lower = unmet
                .map(|(_, efforts)| nodes().map(|node| efforts[node]).min().unwrap_or(HOPELESS))
                .max();
            let bounds = lower
                .map_or(Bounds { lower: 0, upper: 0 }, |lower| Bounds { lower, upper: HOPELESS });
            meter.push(&mut self.bounds, bounds)?;
            self.spend(meter, (self.chart.links.len() * self.chart.efforts.len() / 4) as u64)?;
        }
        Ok(id)
    }

    fn spend(&mut self, meter: &mut Meter, steps: u64) -> Result<(), Stop> {
        self.steps += steps;
        meter.tick(steps)
    }
}
