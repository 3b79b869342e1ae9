//! Rules as a file or a program states them.

use crate::form::{ByName, Data, Form, Mismatch, Shape, Step, record};
use crate::model::{
    CutCorners, Digits, Link, Moves, Needs, Place, Rules, RulesBuilder, Stagger, StepTime, Terrain,
    Tool, Unit, Walk,
};

record! {
    /// The rules that are one value each.
    #[derive(Debug, Clone, Default, PartialEq)]
    pub struct RuleSettings {
        /// The steps that a traveller may take. An octile diagonal takes √2 times as long as a
        /// straight step. Sixteen are those and a knight's. A hexagon has six neighbours.
        moves: Option<Moves> = None => usually("`\"four\"`"),
        /// How many of the two cells beside a diagonal step may be in its way.
        cut_corners: Option<CutCorners> = None => usually("`\"never\"`"),
        /// With hexagons, which rows are shifted right by half a cell, or which columns down.
        stagger: Option<Stagger> = None => usually("`\"odd-r\"`"),
        /// Whether a move takes the time of the cell entered, or the mean of its two cells.
        step_time: Option<StepTime> = None => usually("`\"entered\"`"),
        /// The width and height of a cell, above 0, or `"file"` for a raster's own. A move's time
        /// is multiplied by its length.
        cell_size: Option<CellSizing> = None => usually("`[1, 1]`"),
        /// The height of each cell, as rows of numbers. A cell with NaN is blocked.
        elevation: Option<Vec<Vec<f64>>> = None,
        /// Makes a move take the seconds of a walk over its slope. With no elevation, a grid of
        /// numbers is itself the heights.
        walk: Option<Walk> = None,
        /// The most height that a move may gain or lose for each unit of its length. So 1 is 45°.
        max_slope: Option<f64> = None,
        /// The width and height of the cells that the traveller covers. Starts, plans and fields
        /// name the top left of them.
        body: Option<(u32, u32)> = None => usually("`[1, 1]`"),
        /// The time that the traveller takes to turn by one notch, before a move or a use.
        turn_time: Option<f64> = None => usually("0"),
        /// The place whose cells begin with a block on them. A move into a block pushes it.
        blocks: Option<Place> = None,
        /// What the digits of a text map stand for, under the built-in rules.
        digits: Option<Digits> = None => usually("`\"times\"`"),
    }
}

impl RuleSettings {
    /// All that some rules have.
    pub fn of(rules: &RulesBuilder) -> Self {
        Self {
            moves: Some(rules.moves),
            cut_corners: Some(rules.cut_corners),
            stagger: Some(rules.stagger),
            step_time: Some(rules.step_time),
            cell_size: Some(CellSizing::Given(rules.cell_size.0, rules.cell_size.1)),
            elevation: None,
            walk: rules.walk,
            max_slope: rules.max_slope,
            body: Some((rules.body.0, rules.body.1)),
            turn_time: Some(rules.turn_time),
            blocks: rules.blocks.clone(),
            digits: None,
        }
    }

    /// Puts those that are given in place of the rules' own. The `elevation` is left for the world.
    pub fn apply(&self, mut rules: RulesBuilder) -> RulesBuilder {
        let Self {
            moves,
            cut_corners,
            stagger,
            step_time,
            cell_size,
            elevation: _,
            walk,
            max_slope,
            body,
            turn_time,
            ref blocks,
            digits,
        } = *self;
        rules.moves = moves.unwrap_or(rules.moves);
        rules.cut_corners = cut_corners.unwrap_or(rules.cut_corners);
        rules.stagger = stagger.unwrap_or(rules.stagger);
        rules.step_time = step_time.unwrap_or(rules.step_time);
        if let Some(CellSizing::Given(width, height)) = cell_size {
            rules = rules.cell_size(width, height);
        }
        rules.walk = walk.or(rules.walk);
        if let Some(slope) = max_slope {
            rules = rules.max_slope(slope);
        }
        if let Some((width, height)) = body {
            rules = rules.body(width, height);
        }
        rules.turn_time = turn_time.unwrap_or(rules.turn_time);
        rules.blocks = blocks.clone().or(rules.blocks);
        digits.into_iter().fold(rules, RulesBuilder::digits)
    }
}

/// How large a cell is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CellSizing {
    /// Its width and height.
    Given(f64, f64),
    /// As a georeferenced raster says, which is known only once that is read.
    OfFile,
}

impl Form for CellSizing {
    const SHAPE: Shape = Shape::CellSize;

    fn write(&self) -> Data {
        match *self {
            Self::Given(width, height) => (width, height).write(),
            Self::OfFile => "file".into(),
        }
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        if data == "file".into() {
            return Ok(Self::OfFile);
        }
        match Form::read(data.clone()) {
            Ok((width, height)) => Ok(Self::Given(width, height)),
            Err(fault) => Err(fault.of_whole("[width, height], or \"file\"", || data)),
        }
    }
}

record! {
    /// The tool `break`.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Breaking {
        /// The width and height of its footprint.
        size: (u32, u32) = (1, 1),
        /// The most uses in one plan.
        limit: Option<u32> = None,
    }
}

record! {
    /// The tool `bridge`.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Bridging {
        /// At 1 it makes floor, and above that a crossing that opens so often.
        period: u32 = 1,
        /// The most uses in one plan.
        limit: Option<u32> = None,
    }
}

record! {
    /// Whole rules, or changes to some.
    #[derive(Debug, Clone, Default, PartialEq)]
    pub struct RuleSet {
        /// Those that are one value each.
        settings: RuleSettings = RuleSettings::default() => inline(),
        /// Adds the tool `break`, which turns walls into floor.
        breaking: Option<Breaking> = None,
        /// Adds the tool `bridge`, which turns a gap into floor or into a timed crossing.
        bridging: Option<Bridging> = None,
        /// The kinds of cell. In a new world they replace the built-in terrains and their tool.
        terrain: Option<ByName<Terrain>> = None => keyword("terrains"),
        /// The ways in which the traveller may change the map.
        tool: Option<ByName<Tool>> = None => keyword("tools"),
        /// The ways between cells that need not be neighbours.
        link: Option<ByName<Link>> = None => keyword("links"),
        /// The kinds of traveller that share the map.
        unit: Option<ByName<Unit>> = None => keyword("units"),
    }
}

impl RuleSet {
    /// All of some rules.
    pub fn of(rules: &RulesBuilder) -> Self {
        fn unless_empty<T: Clone>(all: &[T]) -> Option<ByName<T>> {
            (!all.is_empty()).then(|| ByName(all.into()))
        }
        Self {
            settings: RuleSettings::of(rules),
            breaking: None,
            bridging: None,
            terrain: Some(ByName(rules.terrains.clone())),
            tool: unless_empty(&rules.tools),
            link: unless_empty(&rules.links),
            unit: unless_empty(&rules.units),
        }
    }

    /// The rules that it states by itself: with terrains of its own, none of the built-in ones.
    pub fn into_builder(self) -> RulesBuilder {
        let base = if self.terrain.is_some() { Rules::builder() } else { Rules::builtin() };
        self.apply(base)
    }

    /// Adds it to some rules. Each terrain, tool, link and unit replaces its namesake.
    pub fn apply(self, mut rules: RulesBuilder) -> RulesBuilder {
        fn each<T>(all: Option<ByName<T>>) -> impl Iterator<Item = T> {
            all.unwrap_or_default().0.into_iter()
        }
        let Self { settings, breaking, bridging, terrain, tool, link, unit } = self;
        rules = settings.apply(each(terrain).fold(rules, RulesBuilder::terrain));
        if let Some(Breaking { size: (width, height), limit }) = breaking {
            rules = rules.breaking(width, height, limit);
        }
        if let Some(Bridging { period, limit }) = bridging {
            rules = rules.bridging(period, limit);
        }
        rules = each(tool).fold(rules, RulesBuilder::tool);
        rules = each(link).fold(rules, RulesBuilder::link);
        each(unit).fold(rules, RulesBuilder::unit)
    }

    /// Refuses an item whose name is empty. It would be an item like any other, and not the lack
    /// of one that it looks like.
    ///
    /// # Errors
    ///
    /// For the first such name.
    pub fn check_items(&self) -> Result<(), Mismatch> {
        let check = |table, name: &String, key, item: Option<&str>| match item {
            Some(item) if item.trim().is_empty() => Err(Mismatch {
                path: vec![Step::Key(table), Step::Name(name.clone()), Step::Key(key)],
                ..Mismatch::invalid("an item needs a name; for no item, leave the key out")
            }),
            _ => Ok(()),
        };
        let check_needs = |table, name, needs: &Option<Needs>| {
            let mut items = needs.iter().flat_map(Needs::iter);
            items.try_for_each(|(item, _)| check(table, name, "needs", Some(item)))
        };
        for terrain in self.terrain.iter().flat_map(|all| &all.0) {
            let Terrain { name, needs, gives, unless, toggles, sets, clears, presses, .. } =
                terrain;
            check_needs("terrain", name, needs)?;
            let keys = ["gives", "unless", "toggles", "sets", "clears", "presses"];
            for (key, item) in keys.into_iter().zip([gives, unless, toggles, sets, clears, presses])
            {
                check("terrain", name, key, item.as_deref())?;
            }
        }
        for tool in self.tool.iter().flat_map(|all| &all.0) {
            check("tool", &tool.name, "spends", tool.spends.as_deref())?;
            check("tool", &tool.name, "gives", tool.gives.as_deref())?;
            check_needs("tool", &tool.name, &tool.needs)?;
        }
        let mut links = self.link.iter().flat_map(|all| &all.0);
        links.try_for_each(|link| check_needs("link", &link.name, &link.needs))
    }
}

impl Form for RulesBuilder {
    const SHAPE: Shape = RuleSet::SHAPE;

    fn write(&self) -> Data {
        RuleSet::of(self).write()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let rules = RuleSet::read(data)?;
        if rules.settings.elevation.is_some() {
            let fault = Mismatch::invalid("heights belong to a world, and not to its rules");
            return Err(fault.within(Step::Key("elevation")));
        }
        Ok(rules.into_builder())
    }
}
