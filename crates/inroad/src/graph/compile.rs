//! From the terrains and tools of a view to their compiled forms.

use super::compiled::Timing;
use super::{Clock, CompiledTerrain, CompiledTool, Ground, Timetable, View};
use crate::model::{Heading, Headings, Side, Sides, World, bits_of};
use crate::platform::ones;

/// The tools that have something to change.
#[inline]
pub(super) fn compile_tools(view: &View, clock: Clock) -> Vec<CompiledTool> {
    let rules = view.world.rules();
    let in_play = view.present().iter().fold(0, |tools, &id| match view.ground(id) {
        Ground::Terrain(id) => tools | rules.terrain_refs()[usize::from(id)].tools,
        _ => tools,
    });
    let compile = |id: usize| {
        let (tool, refs) = (&view.tools()[id], rules.tool_refs()[id]);
        CompiledTool {
            id,
            into: refs.into.into(),
            width: tool.size.0 as i32,
            height: tool.size.1 as i32,
            effort: tool.effort.into(),
            time: clock.weight(tool.time),
            limit: tool.limit,
            spends: refs.spends.filter(|_| tool.spends.is_some()),
            needs: bits_of(rules.tool_counts(id)),
            gives: refs.gives,
        }
    };
    ones(in_play.into()).map(compile).collect()
}

pub(super) struct Compiler<'c> {
    pub world: &'c World,
    pub tools: &'c [CompiledTool],
    pub clock: Clock,
    /// The clock when a plan begins.
    pub first_tick: i128,
}

impl Compiler<'_> {
    #[inline(always)]
    pub fn ground(&self, ground: Ground) -> CompiledTerrain {
        match ground {
            Ground::Terrain(id) => self.terrain(id),
            _ => self.overlaid(ground),
        }
    }

    /// Apart from [`ground`](Self::ground), so that the plain case is compiled in place.
    #[cold]
    fn overlaid(&self, ground: Ground) -> CompiledTerrain {
        match ground {
            Ground::Terrain(id) => self.terrain(id),
            Ground::Emptied(id) => CompiledTerrain { gives: None, ..self.terrain(id) },
            Ground::Cleared { into, was } => CompiledTerrain {
                plain: false,
                timing: Timing::Terrain,
                former_tools: self.tools_on(was),
                ..self.terrain(into)
            },
            Ground::BlockedStart(_) | Ground::Avoided { can_be_left: true } => CompiledTerrain {
                walkable: true,
                timing: Timing::Borrowed,
                no_entries: barred_headings(Sides::from_iter([])),
                ..CompiledTerrain::default()
            },
            Ground::Avoided { can_be_left: false } | Ground::Hidden => CompiledTerrain::default(),
        }
    }

    #[inline(always)]
    fn terrain(&self, id: u8) -> CompiledTerrain {
        let rules = self.world.rules();
        let (terrain, refs) =
            (&rules.terrains()[usize::from(id)], rules.terrain_refs()[usize::from(id)]);
        if terrain.blocked {
            return CompiledTerrain { tools: self.tools_on(id), ..CompiledTerrain::default() };
        }
        let plain = terrain.is_plain();
        CompiledTerrain {
            walkable: true,
            plain,
            fragile: terrain.fragile,
            timing: if refs.has_fixed_time { Timing::Terrain } else { Timing::Cell },
            no_exits: barred_headings(terrain.exits),
            no_entries: barred_headings(terrain.entries),
            time: self.clock.weight(terrain.time),
            timetable: terrain
                .schedule
                .and_then(|schedule| Timetable::new(schedule, self.first_tick)),
            needs: refs.needs,
            counted: (terrain.needs.is_some() && refs.needs.is_none()).then_some(id),
            gives: refs.gives,
            unless: refs.unless,
            mechanism: refs.has_mechanism.then_some(id),
            bears_blocks: plain,
            filled: None,
            tools: 0,
            former_tools: 0,
        }
    }

    /// A bit for each compiled tool that works on a terrain.
    #[inline]
    fn tools_on(&self, id: u8) -> u16 {
        let on = self.world.rules().terrain_refs()[usize::from(id)].tools;
        (0..).zip(self.tools).map(|(bit, tool)| (on >> tool.id & 1) << bit).sum()
    }
}

/// A bit for each heading that has a direction which is not among these.
#[inline]
fn barred_headings(allowed: Sides) -> Headings {
    if allowed == Sides::ALL {
        return 0;
    }
    let is_barred = |heading: &Heading| {
        !Side::of_step(heading.dx(), heading.dy()).all(|side| allowed.contains(side))
    };
    Heading::COMPASS.into_iter().filter(is_barred).map(|heading| 1 << heading as u8).sum()
}
