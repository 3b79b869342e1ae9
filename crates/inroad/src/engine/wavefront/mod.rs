//! Breadth-first search by the number of uses, on tiles of 16×16 bits.
//!
//! **Takes** routes by effort with four moves and tools of one effort, and networks of up to three
//! groups.
//!
//! **Method.** Level 0 is what can be walked to from the start. Each further level is the walls
//! that one more use reaches, and what can be walked to from those. A tile is packed into bits when
//! the wave first comes near, and is visited only while it is on a work list.
//!
//! **Cost.** Linear in the tiles reached, even in a maze. A tool that is neither one cell nor an
//! unshielded 2×2 multiplies that by the cells of its footprint.
//!
//! **Why it is exact.** A use's region does not depend on earlier uses and is all walkable
//! afterwards, so a plan that comes back to it could have walked there at once. Forgetting which
//! cells were changed therefore loses no effort.

mod corridor;
mod dilation;
mod flood;
mod meeting;
mod probe;
mod record;
mod source;
mod tile;
mod trace;
mod wave;
mod wide_uses;
mod work_list;

use fearless_simd::Level;
use record::Record;
use source::TileSource;
use tile::Layout;
use wave::Request;
use work_list::ListMemory;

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
    lists: ListMemory,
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
        let (map, effort) = (TileSource::new(&task.grid), effort_of_a_use(&task.grid));
        if let Some(&start) = task.sources.iter().find(|&&cell| task.targets[0].contains(cell)) {
            self.records[0].reset(meter, Layout::default(), false)?;
            return Ok(Some((0, Outline { start, segments: Vec::new() })));
        }
        let request = Request {
            sources: &task.sources,
            goals: &[task.targets[0].cells()],
            last_level: (task.order.max_effort / effort).try_into().unwrap_or(u32::MAX),
            one_more_level: false,
            digits: if traced { trace::DIGITS } else { 0 },
        };
        let Some(end) = self.run(meter, level, 0, &map, &request, traced)? else {
            return Ok(None);
        };
        let mut outline = Outline::default();
        if traced {
            let distance = |cell: &&Cell| cell.x.abs_diff(end.0.x) + cell.y.abs_diff(end.0.y);
            let source = *task.sources.iter().min_by_key(distance).unwrap_or(&end.0);
            outline = trace::trace(meter, &self.records[0], &map, end, source)?;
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
