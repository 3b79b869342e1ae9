//! The fewest uses of tools, a level at a time, on 256 cells at once.
//!
//! Level 0 is what can be walked to from the start. Each further level is the walls that one more
//! use reaches, and what can be walked to from those. Only tiles on a work list are touched, so a
//! long maze stays linear, and tiles are packed into bits when the wave first comes near.
//!
//! **Why it is exact.** It takes four moves, tools of one effort, and no other rule. A use's region
//! does not depend on earlier uses and is all walkable afterwards, so a plan that comes back to it
//! could have walked there at once: forgetting the hole loses no effort.

mod agenda;
mod blast;
mod corridor;
mod course;
mod flood;
mod meet;
mod reach;
mod record;
mod sortie;
mod tile;
mod trace;
mod wave;

use agenda::Agenda;
use course::Course;
use fearless_simd::Level;
use record::Record;
use tile::Layout;
use wave::Mission;

use super::labels::Labels;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Grid, Score, Weight};
use crate::model::{Cell, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{Incumbent, Outline, Segment, Task, features};

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Wavefront {
    records: [Record; 3],
    agenda: Agenda,
    labels: Labels,
}

/// The effort of each use, which is the same for all tools.
fn effort_of_a_use(grid: &Grid) -> u64 {
    grid.tools.first().map_or(1, |tool| tool.effort)
}

impl Strategy for Wavefront {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Wavefront,
            reason: "only effort counts, and every use takes the same",
            supports: features! {
                Route, Ring, VariedTimes, NotPlain, Tools, SeveralTools, WideTools, ToolTimes,
                SeveralStarts, SeveralGoals, LeastEffort, EffortBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        /// The most cells, times those of the footprints, for which the plan is made shortest too.
        const SMALL_SEARCH: usize = 1 << 17;
        let meter = &mut context.meter;
        let Some((effort, outline)) = self.search(meter, context.level, task, !task.cost_only)?
        else {
            return Ok(Outcome::Proven);
        };
        if task.cost_only {
            incumbent.add_score(Score { effort, time: Weight::ZERO });
            return Ok(Outcome::Proven);
        }
        // Where a person could take in the whole search, a detour would be seen.
        let footprints: i32 = task.grid.tools.iter().map(|tool| tool.width * tool.height).sum();
        let is_small = self.cells_visited() <= SMALL_SEARCH / footprints.max(4) as usize;
        let shortest = is_small.then(|| self.labels.shortest(meter, task)).flatten();
        Ok(Outcome::of_best(shortest.or(Some(outline)), task, incumbent))
    }
}

impl Wavefront {
    /// The least effort to the goal, and if `traced` the way there.
    fn search(
        &mut self,
        meter: &mut Meter,
        level: Level,
        task: &Task,
        traced: bool,
    ) -> Result<Option<(u64, Outline)>, Stop> {
        let (course, effort) = (Course::new(&task.grid), effort_of_a_use(&task.grid));
        if let Some(&start) = task.sources.iter().find(|&&cell| task.targets[0].contains(cell)) {
            self.records[0].reset(meter, Layout::default(), false)?;
            return Ok(Some((0, Outline { start, segments: Vec::new() })));
        }
        let mission = Mission {
            sources: &task.sources,
            goals: &[task.targets[0].cells()],
            last_level: (task.order.max_effort / effort).try_into().unwrap_or(u32::MAX),
            overrun: false,
            digits: if traced { trace::DIGITS } else { 0 },
        };
        let Some(end) = self.run(meter, level, 0, &course, &mission, traced)? else {
            return Ok(None);
        };
        let mut outline = Outline::default();
        if traced {
            let distance = |cell: &&Cell| cell.x.abs_diff(end.0.x) + cell.y.abs_diff(end.0.y);
            let home = *task.sources.iter().min_by_key(distance).unwrap_or(&end.0);
            outline = trace::trace(meter, &self.records[0], &course, end, home)?;
            outline.end_at_first(&task.targets[0]);
        }
        Ok(Some((u64::from(end.1) * effort, outline)))
    }

    /// About how many cells the latest route looked at.
    fn cells_visited(&self) -> usize {
        let record = &self.records[0];
        let is_visited = |&tile: &usize| record.seen.plane()[tile] != [0; tile::SIDE];
        record.tiles().filter(is_visited).count() * tile::SIDE * tile::SIDE
    }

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
        let course = Course::new(grid);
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
            let mission = Mission {
                sources,
                goals: &goals,
                last_level: u32::MAX,
                overrun: waves == 3,
                digits: 32,
            };
            end = self.run(meter, level, wave, &course, &mission, traced)?;
            if end.is_none() {
                return Ok(None);
            }
        }
        if waves == 3 {
            end = vectorized!(level, simd => meet::cheapest(simd, &course, &self.records));
        }
        let Some((end, uses)) = end else { return Ok(None) };
        let mut cells = Vec::new();
        for (record, group) in self.records[..waves].iter().zip(groups).filter(|_| traced) {
            let end = (end, record.level(end).unwrap_or(0));
            let Outline { start: mut cell, segments } =
                trace::trace(meter, record, &course, end, group[0])?;
            meter.push(&mut cells, cell)?;
            for segment in segments {
                let (heading, steps) = match segment {
                    Segment::Walk(heading, steps) => (heading, steps),
                    Segment::Cross { heading, .. } => (heading, 1),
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
        course: &Course,
        mission: &Mission,
        traced: bool,
    ) -> Result<Option<(Cell, u32)>, Stop> {
        let memory = (&mut self.records[wave], &mut self.agenda);
        if traced {
            vectorized!(level, simd => wave::run::<_, true>(simd, meter, memory, course, mission))
        } else {
            vectorized!(level, simd => wave::run::<_, false>(simd, meter, memory, course, mission))
        }
    }
}
