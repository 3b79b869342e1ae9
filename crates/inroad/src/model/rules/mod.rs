//! Terrains, tools and moves, checked against each other once.

mod builder;

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Body, CellSize, Counts, CutCorners, Link, Mechanism, Moves, Place, Stagger, StepTime, Terrain,
    Tool, Unit, Walk,
};

/// A valid set of terrains, tools and moves. Cloning it is cheap.
///
/// The default is [`Rules::builtin`].
///
/// ```
/// use inroad::{Moves, Rules, Terrain, Tool};
///
/// let rules = Rules::builder()
///     .moves(Moves::Eight)
///     .terrain(Terrain::new("grass").symbols(".SG"))
///     .terrain(Terrain::new("tree").symbols("T").blocked(true))
///     .tool(Tool::new("axe", ["tree"], "grass").time(5.0))
///     .build()?;
/// assert_eq!(rules.terrain_id("tree"), Some(1));
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Rules(Arc<Resolved>);

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.0.parts == other.0.parts
    }
}

#[derive(Debug, Clone)]
struct Resolved {
    parts: RulesBuilder,
    by_symbol: FxHashMap<char, u8>,
    items: Vec<String>,
    terrains: Vec<TerrainRefs>,
    /// One for each terrain.
    mechanisms: Vec<Mechanism>,
    tools: Vec<ToolRefs>,
    /// The item that each link needs.
    link_needs: Vec<Option<u8>>,
    /// What each terrain, each tool and each link needs, unless one bit says it.
    counts: [Vec<Box<Counts>>; 3],
    link_ids: FxHashMap<String, usize>,
    /// Whether any terrain has a schedule, which each query asks.
    has_schedules: bool,
    /// The names by which links could refer to a named place.
    link_places: FxHashSet<String>,
    /// The rules as each unit sees them, from when it is first asked about.
    of_units: Box<[OnceLock<Rules>]>,
}

/// A terrain's references to items and tools, as numbers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct TerrainRefs {
    /// The item, if one of one is all that it needs.
    pub needs: Option<u8>,
    pub gives: Option<u8>,
    pub unless: Option<u8>,
    /// Whether its [`Mechanism`] does anything.
    pub has_mechanism: bool,
    /// The terrain that a block makes of it.
    pub filled: Option<u8>,
    /// A bit for each tool that changes it.
    pub tools: u16,
    /// Whether the times of its cells say nothing, since a unit has a time for it or cannot enter it.
    pub has_fixed_time: bool,
}

/// A tool's references to terrains and items, as numbers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ToolRefs {
    pub into: u8,
    pub spends: Option<u8>,
    pub gives: Option<u8>,
}

impl Rules {
    /// Starts from no terrains and no tools.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

    /// Starts from these rules.
    pub fn to_builder(&self) -> RulesBuilder {
        self.0.parts.clone()
    }

    /// The steps that a traveller may take.
    pub fn moves(&self) -> Moves {
        self.0.parts.moves
    }

    /// When a diagonal step is allowed.
    pub fn cut_corners(&self) -> CutCorners {
        self.0.parts.cut_corners
    }

    /// Which rows or columns are shifted, where the moves are [`Moves::Hex`].
    pub fn stagger(&self) -> Stagger {
        self.0.parts.stagger
    }

    /// Which cells a move pays for.
    pub fn step_time(&self) -> StepTime {
        self.0.parts.step_time
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> (f64, f64) {
        (self.0.parts.cell_size.0, self.0.parts.cell_size.1)
    }

    /// How the slope of a move bears on its time, if it does.
    #[inline]
    pub fn walk(&self) -> Option<Walk> {
        self.0.parts.walk
    }

    /// The most height that a move may gain or lose for each unit of its length.
    #[inline]
    pub fn max_slope(&self) -> Option<f64> {
        self.0.parts.max_slope
    }

    /// The width and height of the cells that the traveller covers.
    pub fn body(&self) -> (u32, u32) {
        (self.0.parts.body.0, self.0.parts.body.1)
    }

    /// The time that the traveller takes to turn by one notch.
    pub fn turn_time(&self) -> f64 {
        self.0.parts.turn_time
    }

    /// The place whose cells begin with a block on them.
    pub fn blocks(&self) -> Option<&Place> {
        self.0.parts.blocks.as_ref()
    }

    /// The terrains. A terrain's id is its position here.
    pub fn terrains(&self) -> &[Terrain] {
        &self.0.parts.terrains
    }

    /// The tools. A tool's id is its position here.
    pub fn tools(&self) -> &[Tool] {
        &self.0.parts.tools
    }

    /// The links. A link's id is its position here.
    pub fn links(&self) -> &[Link] {
        &self.0.parts.links
    }

    /// The units. A unit's id is its position here.
    pub fn units(&self) -> &[Unit] {
        &self.0.parts.units
    }

    /// The items that a terrain, tool or link names.
    pub fn items(&self) -> &[String] {
        &self.0.items
    }

    /// The id of the terrain with this name.
    pub fn terrain_id(&self, name: &str) -> Option<u8> {
        self.0.parts.position(name).map(|id| id as u8)
    }

    /// The id of the terrain that this symbol stands for.
    pub fn symbol_id(&self, symbol: char) -> Option<u8> {
        self.0.by_symbol.get(&symbol).copied()
    }

    /// The id of the tool with this name.
    pub fn tool_id(&self, name: &str) -> Option<usize> {
        self.tools().iter().position(|tool| tool.name == name)
    }

    /// A name like this one that no terrain has.
    pub(crate) fn unused_name(&self, like: &str) -> String {
        let mut name = like.to_owned();
        while self.terrain_id(&name).is_some() {
            name.push('_');
        }
        name
    }

    /// The id of the link with this name.
    pub fn link_id(&self, name: &str) -> Option<usize> {
        self.0.link_ids.get(name).copied()
    }

    #[inline]
    pub(crate) fn link_needs(&self, link: usize) -> Option<u8> {
        self.0.link_needs[link]
    }

    /// What a terrain needs, if that is more than one of one item.
    #[inline]
    pub(crate) fn terrain_counts(&self, terrain: u8) -> &Counts {
        &self.0.counts[0][usize::from(terrain)]
    }

    #[inline]
    pub(crate) fn mechanism(&self, terrain: u8) -> &Mechanism {
        &self.0.mechanisms[usize::from(terrain)]
    }

    /// All that a tool needs.
    #[inline]
    pub(crate) fn tool_counts(&self, tool: usize) -> &Counts {
        &self.0.counts[1][tool]
    }

    /// What a link needs, if that is more than one of one item.
    #[inline]
    pub(crate) fn link_counts(&self, link: usize) -> &Counts {
        &self.0.counts[2][link]
    }

    #[inline]
    pub(super) fn has_schedules(&self) -> bool {
        self.0.has_schedules
    }

    /// Whether a link has its ends in a named place, if there is one of this name.
    pub(super) fn links_name(&self, place: &str) -> bool {
        self.0.link_places.contains(place)
    }

    /// The rules with the values of a unit in place of their own. Terrains, tools, links and items
    /// keep their ids.
    pub(super) fn of_unit(&self, unit: usize) -> &Self {
        self.0.of_units[unit].get_or_init(|| {
            let mut rules = Resolved { of_units: Box::default(), ..Resolved::clone(&self.0) };
            self.units()[unit].apply_to(&mut rules.parts, &mut rules.terrains);
            Self(Arc::new(rules))
        })
    }

    pub(crate) fn parts(&self) -> &RulesBuilder {
        &self.0.parts
    }

    pub(crate) fn terrain_refs(&self) -> &[TerrainRefs] {
        &self.0.terrains
    }

    pub(crate) fn tool_refs(&self) -> &[ToolRefs] {
        &self.0.tools
    }

    /// Whether a terrain is blocked, and no tool changes it.
    pub(crate) fn is_solid(&self, id: u8) -> bool {
        self.terrains()[usize::from(id)].blocked && self.0.terrains[usize::from(id)].tools == 0
    }

    /// The symbol of the terrain's cells that were given no other.
    pub(crate) fn usual_symbol(&self, id: u8) -> Option<char> {
        self.terrains()[usize::from(id)].symbols.chars().next()
    }
}

/// Collects the parts of [`Rules`].
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct RulesBuilder {
    pub(crate) moves: Moves,
    pub(crate) cut_corners: CutCorners,
    pub(crate) stagger: Stagger,
    pub(crate) step_time: StepTime,
    pub(crate) cell_size: CellSize,
    pub(crate) walk: Option<Walk>,
    pub(crate) max_slope: Option<f64>,
    pub(crate) body: Body,
    pub(crate) turn_time: f64,
    pub(crate) blocks: Option<Place>,
    pub(crate) terrains: Vec<Terrain>,
    pub(crate) tools: Vec<Tool>,
    pub(crate) links: Vec<Link>,
    pub(crate) units: Vec<Unit>,
}
