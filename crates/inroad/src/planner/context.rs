//! What one query carries through its engines.

use fearless_simd::Level;

use super::verdicts::Verdicts;
use super::{Engine, Progress, Stage, choice};
use crate::engine::bitboard::Bitboard;
use crate::engine::jump::Jump;
use crate::engine::labels::Labels;
use crate::engine::layers::Layers;
use crate::engine::wavefront::Wavefront;
use crate::engine::weighted::Weighted;
use crate::graph::Grid;
use crate::model::{Cell, Cost, Stop};
use crate::runtime::Meter;

pub(super) type Observer = Box<dyn FnMut(Progress) + Send>;

/// The memory that a planner keeps from one query to the next.
#[derive(Debug, Default)]
pub(super) struct Caches {
    pub verdicts: Verdicts,
    pub wavefront: Wavefront,
    pub bitboard: Bitboard,
    pub jump: Jump,
    pub layers: Layers,
    pub weighted: Weighted,
    pub labels: Labels,
}

/// The meter and the settings of one query, and the memory that its planner keeps.
pub(crate) struct Context<'p> {
    pub meter: Meter,
    /// The vector instructions to use.
    pub level: Level,
    pub(super) caches: &'p mut Caches,
    pub(super) disabled: &'p [Engine],
    pub(super) stages: &'p mut Vec<Stage>,
    pub(super) observer: Option<&'p mut Observer>,
}

impl Context<'_> {
    pub fn allows(&self, engine: Engine) -> bool {
        !self.disabled.contains(&engine)
    }

    /// Runs an engine, and notes why.
    pub fn run<T>(
        &mut self,
        engine: Engine,
        reason: &'static str,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let began = self.meter.steps();
        let result = run(self);
        let steps = self.meter.steps() - began;
        match self.stages.iter_mut().find(|stage| (stage.engine, stage.reason) == (engine, reason))
        {
            Some(stage) => stage.steps += steps,
            None => self.stages.push(Stage { engine, reason, steps }),
        }
        result
    }

    /// The least effort that joins some groups of cells, and unless `cost_only` cells that do so,
    /// if the wavefront suits them and they can be joined.
    pub fn join_by_wavefront(
        &mut self,
        grid: &Grid,
        groups: &[&[Cell]],
        cost_only: bool,
    ) -> Result<Option<(u64, Vec<Cell>)>, Stop> {
        if !(self.allows(Engine::Wavefront) && choice::wavefront_joins(grid, groups.len())) {
            return Ok(None);
        }
        self.run(
            Engine::Wavefront,
            "two or three groups are joined by one-cell tools of one effort",
            |context| {
                context.caches.wavefront.join(
                    &mut context.meter,
                    context.level,
                    grid,
                    groups,
                    !cost_only,
                )
            },
        )
    }

    /// The meter, and a way to tell the caller of a better cost or bound while it is in use.
    pub fn meter_and_progress(&mut self) -> (&mut Meter, impl FnMut(Option<Cost>, Cost)) {
        let mut observer = self.observer.as_deref_mut();
        (&mut self.meter, move |cost, bound| {
            if let Some(observer) = &mut observer {
                observer(Progress { cost, bound });
            }
        })
    }
}
