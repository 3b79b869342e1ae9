//! Breadth-first search by the number of uses, on tiles of 16×16 bits.
//!
//! **Takes** routes where effort comes first and all tools take the same, the rows of such a matrix,
//! and networks of up to three groups.
//!
//! **Method.** Level 0 is what can be walked to from the start. Each further level is the walls
//! that one more use reaches, and what can be walked to from those. A tile is packed into bits when
//! the wave first comes near, and is visited only while it is on a work list. If a plan is wanted,
//! the [`fastest`] route is then sought among the cells that the levels leave in question.
//!
//! **Cost.** Linear in the tiles reached, even in a maze. A tool that is neither one cell nor an
//! unshielded 2×2 multiplies that by the cells of its footprint.
//!
//! **Why it is exact.** A use's region does not depend on earlier uses and is all walkable
//! afterwards, so a plan that comes back to it could have walked there at once. Forgetting which
//! cells were changed therefore loses no effort.

mod dilation;
mod fastest;
mod flood;
mod meeting;
mod probe;
mod record;
mod source;
mod straightaway;
mod tile;
mod trace;
mod wave;
mod wide_uses;
mod work_list;

use fastest::Fastest;
use fearless_simd::Level;
use record::{Record, TRACE_DIGITS};
use source::TileSource;
use wave::Request;
use work_list::ListMemory;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Grid, MoveKinds, Score, Weight};
use crate::model::{Cell, Measure, Stop, Values};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{
    Awaited, Feature, Incumbent, Outline, PartialField, Segment, Task, Wanted, features,
};

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Wavefront {
    records: [Record; 3],
    lists: ListMemory,
    fastest: Fastest,
}

/// The effort of each use, which is the same for all tools.
fn effort_of_a_use(grid: &Grid) -> u64 {
    grid.tools.first().map_or(1, |tool| tool.effort)
}

impl Strategy for Wavefront {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Wavefront,
            reason: "effort comes first, and every use takes the same",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: false },
            supports: features! {
                Route, Tradeoffs, Field, Ring, VariedTimes, Penalties, NotPlain, Tools, SeveralTools, WideTools, ToolTimes,
                SeveralStarts, SeveralGoals, LeastEffort, LeastTime, EffortBudget, TimeBudget,
                Diagonals, UnequalSteps, CornerCutting,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let (meter, order, grid) = (&mut context.meter, &task.order, &task.grid);
        let is_timed = !order.ignores_time();
        if is_timed && !(order.first() == Measure::Effort && task.has(Feature::Tools)) {
            return Ok(Outcome::Declined);
        }
        if let Some(&start) = task.sources.iter().find(|&&cell| task.targets[0].contains(cell)) {
            return Ok(Outcome::of_best(
                Some(Outline { start, segments: Vec::new() }),
                task,
                incumbent,
            ));
        }
        let is_counted = task.cost_only && !order.max_time.is_finite();
        let (map, effort) = (TileSource::new(grid), effort_of_a_use(grid));
        let request = Request {
            sources: &task.sources,
            goals: &[task.targets[0].cells()],
            last_level: (order.max_effort / effort).try_into().unwrap_or(u32::MAX),
            one_more_level: false,
            digits: if is_counted { 0 } else { TRACE_DIGITS },
            awaited: Awaited::default(),
        };
        let Some((_, level)) = self.run(meter, context.level, 0, &map, &request, false)? else {
            return Ok(Outcome::Proven);
        };
        let effort = u64::from(level) * effort;
        if is_counted {
            incumbent.add_score(Score { effort, time: Weight::ZERO });
            return Ok(Outcome::Proven);
        }
        // Even by effort alone the plan is the fastest, since a person would see a detour.
        incumbent.raise_bound(Weight::whole(effort));
        let fastest = self.fastest.search(meter, task, &self.records[0], level)?;
        let Some((time, outline)) = fastest else { return Ok(Outcome::Open) };
        incumbent.add_outline(task, &outline);
        // Of trade-offs this is only the first, which bounds the search for the others.
        Ok(Outcome::proven_if(!order.front && incumbent.rules_out(Score { effort, time })))
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        let (Wanted::Cells(cells), true) = (&field.wanted, task.order.ignores_time()) else {
            return Ok(Outcome::Declined);
        };
        let (map, effort) = (TileSource::new(&task.grid), effort_of_a_use(&task.grid));
        let request = Request {
            sources: &task.sources,
            goals: &[],
            last_level: (task.order.max_effort / effort).try_into().unwrap_or(u32::MAX),
            one_more_level: true,
            digits: 32,
            awaited: field.wanted.awaited(),
        };
        self.run(&mut context.meter, context.level, 0, &map, &request, false)?;
        let value = |&cell: &Cell| {
            self.records[0].level(cell).map_or(u64::MAX, |level| u64::from(level) * effort)
        };
        field.finished = Some(Values::Whole(cells.iter().map(value).collect()));
        field.listed = Some(cells.clone());
        Ok(Outcome::Proven)
    }
}

impl Wavefront {
    /// The least effort of one-cell uses that join two or three groups of cells, and if `traced` the cells
    /// that join them. A tree with three leaves is three ways from one cell.
    pub fn join(
        &mut self,
        meter: &mut Meter,
        level: Level,
        grid: &Grid,
        groups: &[&[Cell]],
        traced: bool,
    ) -> Result<Option<(u64, Vec<Cell>)>, Stop> {
        let map = TileSource::new(grid);
        let waves = if groups.len() == 3 { 3 } else { 1 };
        let mut end = None;
        for (wave, &sources) in groups[..waves].iter().enumerate() {
            let goals: Vec<_> = groups
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != wave)
                .map(|(_, &cells)| cells)
                .collect();
            // The ways meet no farther from a group than one wall past the nearest other group.
            let request = Request {
                sources,
                goals: &goals,
                last_level: u32::MAX,
                one_more_level: waves == 3,
                digits: 32,
                awaited: Awaited::default(),
            };
            end = self.run(meter, level, wave, &map, &request, traced)?;
            if end.is_none() {
                return Ok(None);
            }
        }
        if waves == 3 {
            end = vectorized!(level, simd => meeting::cheapest(simd, &map, &self.records));
        }
        let Some((end, uses)) = end else { return Ok(None) };
        let mut cells = Vec::new();
        for (record, group) in self.records[..waves].iter().zip(groups).filter(|_| traced) {
            let end = (end, record.level(end).unwrap_or(0));
            let Outline { start: mut cell, segments } =
                trace::trace(meter, record, &map, end, group[0])?;
            meter.push(&mut cells, cell)?;
            for segment in segments {
                let (heading, steps) = match segment {
                    Segment::Walk(heading, steps) => (heading, steps),
                    Segment::Cross { heading, .. } => (heading, 1),
                    Segment::Link { .. } => unreachable!("this engine takes no links"),
                };
                for _ in 0..steps {
                    cell = cell.step(heading);
                    meter.push(&mut cells, cell)?;
                }
            }
        }
        Ok(Some((u64::from(uses) * effort_of_a_use(grid), cells)))
    }

    fn run(
        &mut self,
        meter: &mut Meter,
        level: Level,
        wave: usize,
        map: &TileSource,
        request: &Request,
        traced: bool,
    ) -> Result<Option<(Cell, u32)>, Stop> {
        let memory = (&mut self.records[wave], &mut self.lists);
        if traced {
            vectorized!(level, simd => wave::run::<_, true>(simd, meter, memory, map, request))
        } else {
            vectorized!(level, simd => wave::run::<_, false>(simd, meter, memory, map, request))
        }
    }
}
