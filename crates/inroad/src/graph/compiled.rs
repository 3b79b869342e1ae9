//! Terrains and tools with numbers in place of names, as the searches read them.

use super::{Score, Timetable, Weight};
use crate::model::{Headings, LinkTable, Rules, bits_of};
use crate::platform::ones;

/// The id of a view's [ground](super::Ground), or one of the two after the last in play: the ring, and nothing at all.
pub(crate) type TerrainId = u16;

/// The default is rock: blocked, and no tool changes it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct CompiledTerrain {
    pub walkable: bool,
    pub plain: bool,
    pub fragile: bool,
    pub timing: Timing,
    /// A bit for each heading in which no step may leave it.
    pub no_exits: Headings,
    /// A bit for each heading in which no step may enter it.
    pub no_entries: Headings,
    /// The time to step into it. If it is blocked, the least of any terrain that it can become.
    pub time: Weight,
    pub timetable: Option<Timetable>,
    /// The item, if one of one is all that it needs.
    pub needs: Option<u8>,
    /// Its id in the rules, if it needs more than that.
    pub counted: Option<u8>,
    pub gives: Option<u8>,
    pub unless: Option<u8>,
    /// Its id in the rules, if it has a [mechanism](super::Grid::mechanism).
    pub mechanism: Option<u8>,
    /// Whether it is plain now, which a cleared cell may be though it is not `plain` for corners.
    pub bears_blocks: bool,
    /// What a block makes of it, if the task has blocks.
    pub filled: Option<TerrainId>,
    /// A bit for each of the grid's tools that changes it.
    pub tools: u16,
    /// A bit for each that did, before the plan that is carried on from changed it.
    pub former_tools: u16,
}

/// Where the time of a cell comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Timing {
    /// From its terrain.
    #[default]
    Terrain,
    /// From the world's table of times, if it has one.
    Cell,
    /// It is a blocked start, so it has none: a step from it costs as the cell entered does.
    Borrowed,
}

impl CompiledTerrain {
    /// Whether a traveller could ever stand on it.
    #[inline]
    pub fn passable(&self) -> bool {
        self.walkable || self.tools != 0 || self.filled.is_some()
    }

    /// A bit for each item that it needs.
    pub fn needed(&self, rules: &Rules) -> u64 {
        item_bit(self.needs) | self.counted.map_or(0, |id| bits_of(rules.terrain_counts(id)))
    }

    pub fn is_one_way(&self) -> bool {
        self.no_exits | self.no_entries != 0
    }

    /// Whether the blast of a use of this tool spreads through it.
    #[inline]
    pub fn carries(&self, tool: usize) -> bool {
        self.plain || (self.tools | self.former_tools) >> tool & 1 == 1
    }

    #[inline]
    pub fn changed_by(&self, tool: usize) -> bool {
        self.tools >> tool & 1 == 1
    }

    /// The tools that change it.
    #[inline]
    pub fn tools(&self) -> impl Iterator<Item = usize> + use<> {
        ones(self.tools.into())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CompiledTool {
    /// Its id in the rules, for plans.
    pub id: usize,
    pub into: TerrainId,
    pub width: i32,
    pub height: i32,
    pub effort: u64,
    pub time: Weight,
    pub limit: Option<u32>,
    pub spends: Option<u8>,
    /// A bit for each item that it needs.
    pub needs: u64,
    pub gives: Option<u8>,
}

impl CompiledTool {
    pub fn is_wide(&self) -> bool {
        self.width * self.height > 1
    }

    /// What one use takes.
    #[inline]
    pub fn cost(&self) -> Score {
        Score { effort: self.effort, time: self.time }
    }
}

/// The links of a world, and what a query's items make of them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Links<'w> {
    pub table: &'w LinkTable,
    /// A bit for each item that can never be had: a link that needs one is left out.
    pub absent: u64,
    /// A bit for each item that is always held: a link that needs one needs nothing.
    pub kept: u64,
    /// Whether only a link leads from one part of the table's partition to another. The ring leads
    /// round them, as do joined edges, and a blocked start may lie in the rock between two.
    pub are_parts_apart: bool,
}

impl Links<'_> {
    /// A bit for each item that a link may or may not be opened by.
    pub fn needs(&self) -> u64 {
        self.table.needs & !(self.absent | self.kept)
    }
}

/// The set that holds just this item, if there is one, as bits.
#[inline]
pub(crate) fn item_bit(item: Option<u8>) -> u64 {
    item.map_or(0, |item| 1 << item)
}
