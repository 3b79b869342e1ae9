//! Collects the parts of rules, and checks them against each other.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Resolved, Rules, RulesBuilder, TerrainRefs, ToolRefs};
use crate::model::arrows::is_arrow;
use crate::model::needs::Items;
use crate::model::times::check_time;
use crate::model::{
    Body, CellSize, CutCorners, Error, ErrorKind, Link, MAX_ITEMS, MAX_LINKS, MAX_TERRAINS,
    MAX_TOOLS, MAX_UNITS, Mechanism, Moves, Origin, Place, Stagger, StepTime, Terrain, Tool, Unit,
    Walk,
};

impl RulesBuilder {
    /// Sets the steps that a traveller may take.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.moves = moves;
        self
    }

    /// Sets when a diagonal step is allowed.
    pub fn cut_corners(mut self, cut_corners: CutCorners) -> Self {
        self.cut_corners = cut_corners;
        self
    }

    /// Sets which rows or columns are shifted, where the moves are [`Moves::Hex`].
    pub fn stagger(mut self, stagger: Stagger) -> Self {
        self.stagger = stagger;
        self
    }

    /// Sets which cells a move pays for.
    pub fn step_time(mut self, step_time: StepTime) -> Self {
        self.step_time = step_time;
        self
    }

    /// Sets the width and height of a cell. The time of each move is multiplied by its length.
    ///
    /// ```
    /// use inroad::{Moves, Planner, Query, Rules, StepTime, World};
    ///
    /// let rules = Rules::builtin().moves(Moves::Octile).step_time(StepTime::Mean);
    /// let world = World::from_costs(2, 2, [1., 9., 9., 2.], rules.cell_size(3., 4.).build()?)?;
    /// let field = Planner::new().field(&world, &Query::new().start((0, 0)))?;
    /// assert_eq!(field.get((1, 1)), Some(7.5.into())); // the mean of 1 and 2, for a length of 5
    /// # Ok::<(), inroad::Error>(())
    /// ```
    pub fn cell_size(mut self, width: f64, height: f64) -> Self {
        self.cell_size = CellSize(width, height);
        self
    }

    /// Makes the time of each move depend on its slope, by the world's
    /// [elevation](crate::World::set_elevation).
    pub fn walk(mut self, walk: impl Into<Option<Walk>>) -> Self {
        self.walk = walk.into();
        self
    }

    /// Forbids each move that gains or loses more height than this for each unit of its length. So
    /// 1 is 45°, and infinity is no limit.
    pub fn max_slope(mut self, slope: impl Into<Option<f64>>) -> Self {
        self.max_slope = slope.into().filter(|&slope| slope != f64::INFINITY);
        self
    }

    /// Sets how many cells the traveller covers. Starts, plans and fields name the top left of them.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// // Both leaves of the door must be opened.
    /// let world = World::from_text("S.+..\n..+.G", Rules::builtin().body(2, 2).build()?)?;
    /// let plan = Planner::new().route(&world, &Query::new())?.plan.unwrap();
    /// assert_eq!((plan.effort(), plan.end()), (2, (3, 0).into()));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    pub fn body(mut self, width: u32, height: u32) -> Self {
        self.body = Body(width, height);
        self
    }

    /// Sets the time that the traveller takes to turn by one notch: 90° with four moves, 45° with
    /// diagonals and 60° on hexagons. It turns before each move and each use.
    ///
    /// ```
    /// use inroad::{Compass, Planner, Query, Rules, World};
    ///
    /// let world = World::from_text("S..\n..G", Rules::builtin().turn_time(5.0).build()?)?;
    /// let route = Planner::new().route(&world, &Query::new().facing(Compass::North))?;
    /// assert_eq!(route.plan.unwrap().time(), 3 + 2 * 5);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    pub fn turn_time(mut self, time: f64) -> Self {
        self.turn_time = time;
        self
    }

    /// Puts a block on each cell of a place, which must be plain. A move into a block pushes it one
    /// cell on, for an effort of 1.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// let world = World::from_text("S$.G", Rules::builtin().blocks('$').build()?)?;
    /// let sokoban = Query::new().goal("anywhere").cover('G');
    /// assert_eq!(Planner::new().route(&world, &sokoban)?.plan.unwrap().effort(), 2);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    pub fn blocks(mut self, place: impl Into<Place>) -> Self {
        self.blocks = Some(place.into());
        self
    }

    /// Adds a terrain, in place of any with the same name. It may take the symbol of a
    /// [built-in](Rules::builtin) arrow, which is then left without one.
    pub fn terrain(mut self, terrain: Terrain) -> Self {
        for other in &mut self.terrains {
            if is_arrow(other) && terrain.symbols.contains(&other.symbols) {
                other.symbols.clear();
            }
        }
        match self.position(&terrain.name) {
            Some(id) => self.terrains[id] = terrain,
            None => self.terrains.push(terrain),
        }
        self
    }

    /// Adds a tool, in place of any with the same name.
    pub fn tool(mut self, tool: Tool) -> Self {
        match self.tools.iter().position(|other| other.name == tool.name) {
            Some(id) => self.tools[id] = tool,
            None => self.tools.push(tool),
        }
        self
    }

    /// Adds a link, in place of any with the same name.
    pub fn link(mut self, link: Link) -> Self {
        self.links.push(link);
        self
    }

    /// Adds a unit, in place of any with the same name.
    pub fn unit(mut self, unit: Unit) -> Self {
        match self.units.iter().position(|other| other.name == unit.name) {
            Some(id) => self.units[id] = unit,
            None => self.units.push(unit),
        }
        self
    }

    /// Checks the parts against each other, in time that does not depend on any map.
    ///
    /// # Errors
    ///
    /// If a value is out of range or past a limit, two terrains share a symbol, a tool names a
    /// terrain that is missing or of the wrong kind, or a unit names something unknown.
    pub fn build(mut self) -> Result<Rules, Error> {
        let link_ids = self.index_links();
        check_count(self.links.len(), MAX_LINKS, "links")?;
        self.links.iter().try_for_each(Link::validate)?;
        check_count(self.terrains.len(), MAX_TERRAINS, "terrains")?;
        check_count(self.tools.len(), MAX_TOOLS, "tools")?;
        self.cell_size.validate(self.moves)?;
        if let Some(slope) = self.max_slope.filter(|slope| !(0.0..).contains(slope)) {
            let message = format!("{slope} is no slope: it must be 0 or more");
            return Err(Error::query(ErrorKind::Invalid, "max_slope", message));
        }
        self.body.validate().map_err(|(kind, message)| Error::query(kind, "body", message))?;
        check_time(self.turn_time)
            .map_err(|(kind, message)| Error::query(kind, "turn_time", message))?;
        self.drop_empty_needs();
        self.terrains.iter().try_for_each(Terrain::validate)?;
        self.tools.iter().try_for_each(Tool::validate)?;

        let mut items = Items::default();
        let (mut terrains, mut mechanisms) = (Vec::new(), Vec::new());
        for terrain in &self.terrains {
            let (needs, gives) = (items.single(&terrain.needs), items.id_of(&terrain.gives));
            let mechanism = Mechanism::of(terrain, &mut items);
            terrains.push(TerrainRefs {
                needs,
                gives,
                unless: items.id_of(&terrain.unless),
                has_mechanism: mechanism != Mechanism::NONE,
                filled: terrain.filled_id(&self.terrains)?,
                tools: 0,
                has_fixed_time: false,
            });
            mechanisms.push(mechanism);
        }
        let mut tools = Vec::new();
        for (id, tool) in self.tools.iter().enumerate() {
            for name in &tool.on {
                terrains[self.target_of(tool, name)?].tools |= 1 << id;
            }
            let (spends, gives) = (items.id_of(&tool.spends), items.id_of(&tool.gives));
            tools.push(ToolRefs { into: self.made_by(tool)?, spends, gives });
        }
        let link_needs = self.links.iter().map(|link| items.single(&link.needs)).collect();
        let counts = [
            self.terrains.iter().map(|terrain| items.several(&terrain.needs)).collect(),
            self.tools.iter().map(|tool| items.counts(tool.needs.as_ref())).collect(),
            self.links.iter().map(|link| items.several(&link.needs)).collect(),
        ];
        let items = items.names;
        check_count(items.len(), MAX_ITEMS, "kinds of item")?;
        let by_symbol = self.index_symbols()?;
        check_count(self.units.len(), MAX_UNITS, "units")?;
        self.units.iter().try_for_each(|unit| unit.validate(&self, &link_ids))?;
        Ok(Rules(Arc::new(Resolved {
            has_schedules: self.terrains.iter().any(|terrain| terrain.schedule.is_some()),
            link_places: self
                .links
                .iter()
                .flat_map(|link| [&link.from, &link.to])
                .flat_map(names_in)
                .collect(),
            of_units: self.units.iter().map(|_| OnceLock::new()).collect(),
            parts: self,
            by_symbol,
            items,
            terrains,
            mechanisms,
            tools,
            link_needs,
            counts,
            link_ids,
        })))
    }

    /// A table of no items is no lock.
    fn drop_empty_needs(&mut self) {
        let of_terrains = self.terrains.iter_mut().map(|terrain| &mut terrain.needs);
        let of_tools = self.tools.iter_mut().map(|tool| &mut tool.needs);
        let of_links = self.links.iter_mut().map(|link| &mut link.needs);
        for needs in of_terrains.chain(of_tools).chain(of_links) {
            needs.take_if(|needs| needs.is_empty());
        }
    }

    /// Lets each link replace an earlier one of its name. There may be too many to do so one by one.
    fn index_links(&mut self) -> FxHashMap<String, usize> {
        let mut ids = FxHashMap::default();
        for link in std::mem::take(&mut self.links) {
            let id = *ids.entry(link.name.clone()).or_insert(self.links.len());
            match self.links.get_mut(id) {
                Some(earlier) => *earlier = link,
                None => self.links.push(link),
            }
        }
        ids
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.terrains.iter().position(|terrain| terrain.name == name)
    }

    fn named_by(&self, tool: &Tool, key: &'static str, name: &str) -> Result<usize, Error> {
        let unknown =
            || tool.error(ErrorKind::Unknown, key, format!("no terrain is named {name:?}"));
        self.position(name).ok_or_else(unknown)
    }

    fn target_of(&self, tool: &Tool, name: &str) -> Result<usize, Error> {
        let id = self.named_by(tool, "on", name)?;
        if self.terrains[id].blocked {
            return Ok(id);
        }
        let message = format!("{name:?} is walkable, and a tool changes only blocked terrain");
        Err(tool.error(ErrorKind::Invalid, "on", message))
    }

    fn made_by(&self, tool: &Tool) -> Result<u8, Error> {
        let id = self.named_by(tool, "into", &tool.into)?;
        let terrain = &self.terrains[id];
        let fault = if terrain.blocked {
            "is blocked, and a tool must make walkable terrain"
        } else if terrain.is_one_way() {
            "lacks a direction in `exits` or `entries`, and a tool cannot make one-way terrain"
        } else if terrain.gives.is_some() {
            "gives an item, which terrain that a tool makes may not"
        } else if terrain.item_key().is_some() {
            "is a switch or a plate, which terrain that a tool makes may not be"
        } else if tool.is_wide() && !terrain.is_plain() {
            "is not plain, and a wide tool must make plain terrain"
        } else {
            return Ok(id as u8);
        };
        Err(tool.error(ErrorKind::Invalid, "into", format!("{:?} {fault}", tool.into)))
    }

    fn index_symbols(&self) -> Result<FxHashMap<char, u8>, Error> {
        let mut by_symbol = FxHashMap::default();
        for (id, terrain) in (0..=u8::MAX).zip(&self.terrains) {
            for symbol in terrain.symbols.chars() {
                if let Some(other) = by_symbol.insert(symbol, id).filter(|&other| other != id) {
                    let other = &self.terrains[usize::from(other)].name;
                    let message = format!("{symbol:?} already stands for {other:?}");
                    return Err(terrain.error(ErrorKind::Duplicate, "symbols", message));
                }
            }
        }
        Ok(by_symbol)
    }
}

/// The names that a place looks up. A symbol is one, too.
fn names_in(place: &Place) -> impl Iterator<Item = String> {
    let leaves = place.leaves().flatten().flat_map(|leaf| match leaf {
        Place::OnFloor(inner, _) => inner.leaves(),
        _ => leaf.leaves(),
    });
    leaves.filter_map(|leaf| match leaf? {
        Place::Named(name) => Some(name.clone()),
        Place::Symbol(symbol) => Some(symbol.to_string()),
        _ => None,
    })
}

fn check_count(count: usize, limit: usize, what: &str) -> Result<(), Error> {
    if count <= limit {
        return Ok(());
    }
    let message = format!("{count} {what} are past the limit of {limit}");
    Err(Error::new(ErrorKind::TooLarge, Origin::Rules, message))
}
