//! The rules that are in play in a task, by which engines are chosen.
//!
//! Terrains, tools, rules and queries are taken apart here with no `..`, so a new key does not
//! compile until it is classified. A new [`Feature`] is supported by no engine until one names it.

use super::Order;
use crate::graph::{CompiledTerrain, CompiledTool, Grid, Links, Neighbourhood, Targets};
use crate::model::{
    Cell, CellSize, CutCorners, Link, Objective, Query, RulesBuilder, StepTime, Terrain, Tool,
};

/// A question, or a rule that can change its answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feature {
    Route,
    Tradeoffs,
    Field,
    /// A field with the ring, of which all that matters is which cells have a value.
    Reach,
    Network,
    Softlock,
    Seal,
    /// The sites that seal on their own.
    Chokepoints,

    Diagonals,
    /// Some steps are longer than others.
    UnequalSteps,
    /// Cells are not 1 by 1, so the time of each move is multiplied by a length.
    CellSize,
    /// The time of a move depends on the cell left, too.
    MeanTimes,
    CornerCutting,
    /// Some moves are a knight's.
    Knights,
    /// The time of a move depends on where it is made: on its slope, or on its row of a globe.
    Relief,
    /// Some moves between open cells may be too steep, both ways.
    Cliffs,
    /// The left and right edges lie side by side.
    Wraps,
    Ring,
    /// The traveller covers more than one cell. Sources, targets and penalties are its positions.
    Body,
    /// Turns take time, and time bears on the answer.
    Turning,
    /// The ids of the view do not fit a byte, or its ring has gaps, so no vector kernel can read it.
    WideIds,

    /// Some cells take longer than others.
    VariedTimes,
    /// Moves that end on some cells take longer by a sum that their length does not scale.
    Penalties,
    /// Some walkable terrain is not plain, if only a lock whose key is held.
    NotPlain,
    Fragile,
    Schedules,
    /// A scheduled terrain is not fragile, so a step may join two scheduled cells.
    FirmSchedules,
    /// Items that are found on the way, or that open locks until they are spent.
    Items,
    /// A terrain or a link needs more than one of one item.
    Counts,
    /// An arrival turns an item on or off, or to hold one closes a gate.
    Switches,
    Ice,
    /// There are blocks, or cells that must be covered by them.
    Blocks,
    /// Some terrain lacks a direction in its exits or entries.
    OneWay,

    Links,
    /// A link cannot be taken back.
    OneWayLinks,
    /// An end of a link has a schedule.
    ScheduledLinks,

    Tools,
    SeveralTools,
    WideTools,
    ToolTimes,
    /// The tools differ in effort, or one takes none.
    VariedEfforts,
    /// Limits on uses that no budget of effort can stand for.
    UseLimits,
    /// A tool needs or gives an item.
    ToolItems,

    Waypoints,
    /// Cells to stand on in any order.
    Visits,
    SeveralStarts,
    SeveralGoals,
    /// Effort is minimized, first or second, and there are tools or blocks.
    LeastEffort,
    /// Time is minimized, first or second.
    LeastTime,
    EffortBudget,
    TimeBudget,
    /// The search runs from the goal.
    Backward,
    Flow,
    /// The sources of a field start with values of their own, or must be told apart.
    Seeds,
    /// A restriction blocks some cells of the map.
    BarredCells,
}

/// A set of features.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Features(u64);

/// The set of the features named.
macro_rules! features {
    ($($feature:ident),* $(,)?) => {
        const { $crate::task::Features::of(&[$($crate::task::Feature::$feature),*]) }
    };
}
pub(crate) use features;

impl Features {
    /// The rules that only the engines for modes and the general search know. No pass that follows
    /// an engine may touch a plan under them.
    pub const MODAL: Self = features! { Body, Turning, Counts, ToolItems, Switches, Ice, Blocks };

    /// The rules of a [topography](crate::graph::Topography). Code that takes them must ask the grid
    /// where each move leads and what it takes.
    pub const OVERLAND: Self = features! { Knights, Relief, Cliffs, Wraps };

    pub const fn of(features: &[Feature]) -> Self {
        match features {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u64).and(Self::of(rest)),
        }
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u64 & 1 == 1
    }

    #[inline]
    pub fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn is_within(self, supported: Self) -> bool {
        self.0 & !supported.0 == 0
    }

    #[inline]
    fn set(&mut self, feature: Feature, present: bool) {
        self.0 |= u64::from(present) << feature as u64;
    }

    /// Those of a world. Only terrain on the map counts, with the tools that are left and what they
    /// make. A key is read as the grid has compiled it, since that drops what cannot matter.
    pub(super) fn of_world(grid: &Grid) -> Self {
        let (mut features, rules) = (Self::default(), grid.world.rules());
        let RulesBuilder {
            moves,
            cut_corners,
            stagger: _,
            step_time,
            cell_size,
            // It gives the grid its relief.
            walk: _,
            max_slope,
            body,
            // Whether it matters depends on the question.
            turn_time: _,
            // Where they stand is the task's.
            blocks: _,
            terrains: _,
            tools: _,
            links: _,
            units: _,
        } = rules.parts();
        // Each engine names the kinds of move that it takes, beside these.
        let neighbourhood = Neighbourhood::of(*moves);
        let diagonals = neighbourhood.has_diagonals();
        features.set(Feature::Diagonals, diagonals);
        features
            .set(Feature::UnequalSteps, neighbourhood.is_euclidean || cell_size.0 != cell_size.1);
        features.set(Feature::CellSize, *cell_size != CellSize::default());
        features.set(Feature::MeanTimes, *step_time == StepTime::Mean && !grid.uniform);
        features.set(Feature::CornerCutting, diagonals && *cut_corners != CutCorners::Never);
        if grid.topography.is_some() {
            features.set(Feature::Knights, !neighbourhood.knights().is_empty());
            features.set(Feature::Relief, grid.has_relief());
            features.set(Feature::UnequalSteps, grid.has_relief());
            features.set(Feature::Cliffs, max_slope.is_some());
            features.set(Feature::Wraps, grid.wraps());
        }
        features.set(Feature::Body, body.is_large());
        features.set(Feature::Ring, grid.ring);
        features.set(Feature::VariedTimes, !grid.uniform);
        features.set(Feature::Penalties, grid.penalties.is_some());

        features.set(Feature::WideIds, !grid.view.fits_bytes(grid.ring));

        for &id in grid.present.iter().chain(grid.tools.iter().map(|tool| &tool.into)) {
            features.add_terrain(grid, &grid.terrains[usize::from(id)]);
        }
        if rules.blocks().is_some() {
            let fillings = grid.terrains_present().filter_map(|pit| grid.filling(pit));
            fillings.for_each(|terrain| features.add_terrain(grid, terrain));
        }
        for compiled in &grid.tools {
            features.add_tool(&grid.view.tools()[compiled.id], compiled, &grid.tools[0]);
        }
        // A lock that is stood on without its item can be left, but not entered again.
        features.set(Feature::OneWay, grid.lock_underfoot().is_some());
        if let Some(links) = &grid.links {
            features.add_links(links);
        }
        features
    }

    fn add_links(&mut self, links: &Links) {
        // The table sums up the links, so this only makes a new key fail to compile.
        #[rustfmt::skip]
        let _ = |Link {
            name: _, from: _, to: _, both_ways: _, time: _, needs: _, next_floor: _, aligned: _,
        }| ();
        self.set(Feature::Links, true);
        self.set(Feature::OneWayLinks, links.table.one_way);
        self.set(Feature::ScheduledLinks, links.table.scheduled && self.has(Feature::Schedules));
        self.set(Feature::Items, links.needs() | links.table.counted != 0);
        self.set(Feature::Counts, links.table.counted != 0);
    }

    fn add_terrain(&mut self, grid: &Grid, terrain: &CompiledTerrain) {
        // The grid has compiled each key, so this only makes a new one fail to compile.
        #[rustfmt::skip]
        let _ = |Terrain {
            name: _, symbols: _, blocked: _, time: _, schedule: _, fragile: _, needs: _, gives: _,
            exits: _, entries: _, unless: _, toggles: _, sets: _, clears: _, presses: _,
            slippery: _, slide_time: _, filled: _,
        }| ();
        // Every engine takes blocked cells, and times are compared over the whole grid.
        if !terrain.walkable {
            return;
        }
        let closes = terrain.timetable.is_some();
        self.set(Feature::NotPlain, !terrain.plain);
        self.set(Feature::Fragile, terrain.fragile);
        self.set(Feature::OneWay, terrain.is_one_way());
        self.set(Feature::Schedules, closes);
        self.set(Feature::FirmSchedules, closes && !terrain.fragile);
        self.set(Feature::Items, terrain.needs.or(terrain.gives).or(terrain.counted).is_some());
        self.set(Feature::Counts, terrain.counted.is_some());
        if terrain.unless.or(terrain.mechanism).is_some() {
            let switches = terrain.unless.is_some() || grid.mechanism(terrain).is_switch();
            self.set(Feature::Items, switches);
            self.set(Feature::Switches, switches);
            self.set(Feature::Ice, grid.is_slippery(terrain));
        }
    }

    fn add_tool(&mut self, tool: &Tool, compiled: &CompiledTool, first: &CompiledTool) {
        // What it works on and makes are terrains, and its limit is one of the task's.
        let Tool {
            name: _,
            on: _,
            into: _,
            size,
            effort,
            time,
            limit: _,
            spends,
            needs: _,
            gives: _,
        } = tool;
        self.set(Feature::Tools, true);
        self.set(Feature::SeveralTools, compiled.id != first.id);
        self.set(Feature::WideTools, *size != (1, 1));
        self.set(Feature::ToolTimes, *time > 0.0);
        self.set(Feature::VariedEfforts, *effort == 0 || compiled.effort != first.effort);
        self.set(Feature::Items, spends.is_some() && compiled.spends.is_some());
        let has_items = compiled.needs != 0 || compiled.gives.is_some();
        self.set(Feature::Items, has_items);
        self.set(Feature::ToolItems, has_items);
    }

    /// Adds those of a query, whose places are resolved into `sources`, `targets` and `visits`.
    pub(super) fn add_query(
        &mut self,
        query: &Query,
        (sources, targets, visits): (&[Cell], &[Targets], &[Cell]),
        order: &Order,
    ) {
        let Query {
            // These are the sources and the targets.
            start: _,
            goal: _,
            via: _,
            visit: _,
            cover: _,
            within: _,
            nearest: _,
            join: _,
            points: _,
            source: _,
            allocation: _,
            direction: _,
            // These are the order.
            minimize: _,
            max_effort: _,
            max_time: _,
            // These are compiled into the grid.
            holding: _,
            depart: _,
            no_pickup: _,
            // Every engine that takes turning reads this.
            facing: _,
            // These are the view.
            leave_blocked: _,
            after: _,
            unit: _,
            avoid: _,
            penalty: _,
            // These are the form of the answer.
            sparse: _,
            smooth: _,
            // An engine may ignore this.
            cost_only: _,
            // Every engine for seals reads these.
            sites: _,
            enclose_most: _,
            certificate: _,
            chokepoints: _,
            flow,
        } = query;
        let is_field = self.has(Feature::Field);

        self.set(Feature::Flow, is_field && *flow);
        self.set(Feature::SeveralStarts, sources.len() > 1);
        self.set(Feature::SeveralGoals, targets.last().is_some_and(|goal| goal.single().is_none()));
        self.set(Feature::Waypoints, targets.len() > 1);
        self.set(Feature::Visits, !visits.is_empty());
        let counts_effort =
            self.has_any(features! { Tools, Blocks }) && order.objective != Objective::Time;
        self.set(Feature::LeastEffort, counts_effort);
        self.set(Feature::LeastTime, order.objective != Objective::Effort);
        self.set(Feature::EffortBudget, order.max_effort != u64::MAX);
        self.set(Feature::TimeBudget, order.max_time.is_finite());
    }
}
