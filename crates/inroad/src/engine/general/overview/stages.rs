//! The states of an overview, and the least that it takes to finish from each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sites::{Site, Sites};
use crate::collections::{Interner, Lists};
use crate::engine::general::actions::Actions;
use crate::engine::general::locks::opens;
use crate::graph::{CompiledTerrain, Fate, OpenList, Score, Space, Weight, best_first};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::state::TravellerState;

const MOST_STAGES: usize = 3 << 18;

/// What it takes to finish where that cannot be done.
pub(super) const NEVER: Score = Score { effort: u64::MAX, time: Weight::INFINITE };

/// A traveller who is about to come to a site. The sets have a bit for each of [`Sites::plates`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stage {
    pub traveller: TravellerState,
    pub site: u32,
    pub pressed: u8,
    /// The plates whose pushes are paid for.
    pub to_press: u8,
}

#[derive(Debug)]
pub(super) struct Stages {
    counts_effort: bool,
    /// With each stage, it has all that can follow.
    known: Interner<Stage>,
    least: Vec<Score>,
}

/// From one stage to another, by their numbers.
#[derive(Debug, Clone, Copy)]
struct Hop {
    from: u32,
    to: u32,
    cost: Score,
}

impl Stages {
    pub fn new(counts_effort: bool) -> Self {
        Self { counts_effort, known: Interner::default(), least: Vec::new() }
    }

    /// Whether it has given up. Each bound is then zero.
    #[inline]
    pub fn are_too_many(&self) -> bool {
        self.known.len() > MOST_STAGES
    }

    /// Lists the new stages that can follow one, and then searches them backward from their ends.
    pub fn solve(
        &mut self,
        meter: &mut Meter,
        actions: &mut Actions,
        sites: &Sites,
        stage: Stage,
    ) -> Result<Score, Stop> {
        let (first, (number, _)) = (self.least.len(), self.known.intern(meter, stage, 0)?);
        let (mut hops, mut outcomes) = (Vec::new(), Vec::new());
        while self.least.len() < self.known.len() && !self.are_too_many() {
            let (from, mut least) = (self.least.len() as u32, NEVER);
            let stage = self.known[from];
            match sites.all[stage.site as usize] {
                Site::Goal if actions.states.is_complete(stage.traveller) => {
                    least = Score::default();
                }
                Site::Goal => {}
                Site::Plates(at) if stage.to_press >> at & 1 == 0 => {}
                Site::Plates(at) => {
                    let (pressed, to_press) =
                        (stage.pressed | 1 << at, stage.to_press & !(1 << at));
                    outcomes.push((Stage { pressed, to_press, ..stage }, Score::default()));
                }
                Site::Cell(cell) => enter(meter, actions, sites, (stage, cell), &mut outcomes)?,
            }
            for (after, mut cost) in outcomes.drain(..) {
                cost.effort *= u64::from(self.counts_effort);
                for walk in sites.onward(stage.site) {
                    meter.tick(12)?;
                    if matches!(sites.all[walk.site as usize], Site::Plates(at) if after.to_press >> at & 1 == 0)
                    {
                        continue;
                    }
                    let (to, _) =
                        self.known.intern(meter, Stage { site: walk.site, ..after }, 0)?;
                    let cost = cost.delayed(walk.time);
                    if (to as usize) < first {
                        least = lesser(least, cost + self.least[to as usize]);
                    } else {
                        let (from, to) = (from - first as u32, to - first as u32);
                        meter.push(&mut hops, Hop { from, to, cost })?;
                    }
                }
            }
            meter.push(&mut self.least, least)?;
        }
        let result = if self.are_too_many() {
            Score::default()
        } else {
            meter.scoped(|meter| search_backward(meter, &hops, &mut self.least[first..]))?;
            self.least[number as usize]
        };
        meter.release_to(meter.bytes().saturating_sub(hops.capacity() * size_of::<Hop>()));
        Ok(result)
    }
}

/// By effort, and then by time.
#[inline]
pub(super) fn lesser(a: Score, b: Score) -> Score {
    if rank(b) < rank(a) { b } else { a }
}

#[inline]
fn rank(score: Score) -> (u64, Weight) {
    (score.effort, score.time)
}

/// Lists what may come of an arrival on a cell: as it is, or after a use of each tool that changes it.
fn enter(
    meter: &mut Meter,
    actions: &mut Actions,
    sites: &Sites,
    (stage, cell): (Stage, Cell),
    outcomes: &mut Vec<(Stage, Score)>,
) -> Result<(), Stop> {
    let (task, states) = (actions.task, &mut actions.states);
    let (grid, index) = (&task.grid, task.grid.index(cell) as u32);
    let now = states.node(stage.traveller, cell).terrain;
    let is_unchanged = states.change(stage.traveller, index).is_none();
    for tool in std::iter::once(None).chain(now.tools().filter(|_| is_unchanged).map(Some)) {
        let (mut traveller, mut cost) = (stage.traveller, Score::default());
        if let Some(tool) = tool.filter(|tool| sites.tools >> tool & 1 == 1) {
            if states.usable_tools(traveller) >> tool & 1 == 0 {
                continue;
            }
            traveller = states.after_use(meter, traveller, tool, &[index])?;
            cost = grid.tools[tool].cost();
        }
        let terrain: &CompiledTerrain =
            tool.map_or(grid.filling(now).unwrap_or(now), |tool| grid.product(tool));
        let stock = states.stock(traveller);
        let most = |item| {
            let plates = sites.plates.iter().position(|&other| other == item);
            let may_be_pressed = match plates {
                Some(at) => stage.pressed >> at & 1 == 1,
                None => sites.other_plates >> item & 1 == 1,
            };
            let blocks = if may_be_pressed { task.blocks.len() as u32 } else { 0 };
            stock.count(item).saturating_add(blocks)
        };
        let is_barred = terrain.unless.is_some_and(|item| stock.count(item) > 0);
        if terrain.walkable && opens(grid, terrain, most) && !is_barred {
            traveller = states.after_arrival(meter, traveller, cell, grid.terrain(cell))?;
            traveller = states.after_switching(meter, traveller, grid.mechanism(terrain))?;
            outcomes.push((Stage { traveller, ..stage }, cost));
        }
    }
    Ok(())
}

/// Lowers what it takes to finish from each stage, by way of the others.
fn search_backward(meter: &mut Meter, hops: &[Hop], least: &mut [Score]) -> Result<(), Stop> {
    let ends = hops.iter().map(|hop| hop.to).zip(0..);
    let hops_into = Lists::from_pairs(meter, least.len(), ends)?;
    let mut open = BinaryHeap::<Reverse<((u64, Weight), u32)>>::new();
    for (stage, &score) in (0..).zip(&*least).filter(|(_, score)| score.time.is_finite()) {
        OpenList::push(&mut open, meter, rank(score), stage)?;
    }
    best_first(meter, &mut Backward { hops, hops_into, least }, &mut open).map(drop)
}

struct Backward<'b> {
    hops: &'b [Hop],
    hops_into: Lists,
    least: &'b mut [Score],
}

impl Space for Backward<'_> {
    type Key = (u64, Weight);
    type State = u32;
    type Error = Stop;

    fn settle(&mut self, meter: &mut Meter, key: Self::Key, &stage: &u32) -> Result<Fate, Stop> {
        meter.tick(16)?;
        Ok(Fate::of(false, key == rank(self.least[stage as usize])))
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        &stage: &u32,
        open: &mut impl OpenList<Self::Key, u32>,
    ) -> Result<(), Stop> {
        for &hop in &self.hops_into[stage as usize] {
            let Hop { from, cost, .. } = self.hops[hop as usize];
            let score = cost + self.least[stage as usize];
            if rank(score) < rank(self.least[from as usize]) {
                self.least[from as usize] = score;
                open.push(meter, rank(score), from)?;
            }
        }
        Ok(())
    }
}
