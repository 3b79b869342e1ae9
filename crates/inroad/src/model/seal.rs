//! Walls that keep the traveller out, and the proof that none are cheaper.

use super::{Cell, Cost, Error, ErrorKind, Measure, Origin, Plan, Status, Stop, Terrain, World};

/// The answer of [`Planner::seal`](crate::Planner::seal).
///
/// [`check::seal`](crate::check::seal) verifies one.
///
/// ```
/// # use inroad::{Planner, Query, Rules, World};
/// let mut world = World::from_text("S.*..\n....G\n..*..", Rules::default())?;
/// let seal = Planner::new().seal(&world, &Query::new())?;
/// assert_eq!((seal.effort, seal.enclosed.len()), (1, 5));
///
/// seal.apply(&mut world)?;
/// assert_eq!(world.to_string(), "S.*..\n...*G\n..*..");
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Seal {
    /// What is proven: [`Status::Optimal`], [`Status::Impossible`], or nothing.
    pub status: Status,
    /// The cells to build on, in reading order. There are none if there is no route as it is.
    pub walls: Vec<Cell>,
    /// Their number.
    pub effort: u64,
    /// The sum of the times of those cells.
    pub time: Cost,
    /// The cells of the map from which the goal can still be reached once the walls stand, in
    /// reading order.
    pub enclosed: Vec<Cell>,
    /// With [`certificate`](crate::Query::certificate), routes that show that no seal is cheaper.
    pub certificate: Option<Vec<FlowPath>>,
    /// With [`chokepoints`](crate::Query::chokepoints), each site that seals on its own, in
    /// reading order.
    pub chokepoints: Option<Vec<Cell>>,
    /// With [`Status::Impossible`], a plan that keeps the rules with a wall on every site.
    pub plan: Option<Plan>,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
}

/// One route of a seal's certificate.
///
/// Every seal has a wall on every route. No site carries more than a wall on it costs, so no seal
/// costs less than all the routes carry together. By count, each carries 1 and no two share a site.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FlowPath {
    /// From a start to a goal. Each is a step or a link away from the one before.
    pub cells: Vec<Cell>,
    /// How much it carries.
    pub amount: Cost,
}

impl FlowPath {
    /// A route from elsewhere. Nothing is checked.
    pub fn new(cells: Vec<Cell>, amount: Cost) -> Self {
        Self { cells, amount }
    }
}

impl Seal {
    /// An answer with nothing but its status.
    pub fn new(status: Status) -> Self {
        Self {
            status,
            walls: Vec::new(),
            effort: 0,
            time: Cost::default(),
            enclosed: Vec::new(),
            certificate: None,
            chokepoints: None,
            plan: None,
            stopped: None,
        }
    }

    /// Its effort or its time.
    pub fn cost(&self, measure: Measure) -> Cost {
        match measure {
            Measure::Effort => self.effort.into(),
            Measure::Time => self.time,
        }
    }

    /// Builds the walls, of a blocked terrain that no tool changes: `rock` under the built-in
    /// rules. Rules that have no such terrain gain one.
    ///
    /// # Errors
    ///
    /// If a wall is off the map, or the rules have no room for a terrain that they need. The world
    /// is then unchanged.
    pub fn apply(&self, world: &mut World) -> Result<(), Error> {
        if let Some(&cell) = self.walls.iter().find(|&&cell| world.terrain(cell).is_none()) {
            let message = "the wall does not fit this world: it was found in another";
            return Err(Error::new(ErrorKind::Invalid, Origin::Cell(cell), message));
        }
        if self.walls.is_empty() {
            return Ok(());
        }
        let name = wall_terrain(world)?;
        self.walls.iter().try_for_each(|&cell| world.set_terrain(cell, &name))
    }
}

fn wall_terrain(world: &mut World) -> Result<String, Error> {
    let rules = world.rules().clone();
    let all = (0..=u8::MAX).zip(rules.terrains()).zip(rules.terrain_refs());
    let solid = all.filter(|((_, terrain), refs)| terrain.blocked && refs.tools == 0);
    // What looks like a wall comes before water or a gap, and what is on the map before the rest.
    // A grid of times can be saved with no other terrain than `wall`.
    let best = if world.has_cell_times() { "wall" } else { "rock" };
    let rank = |&(id, terrain): &(u8, &Terrain)| {
        let name = terrain.name.as_str();
        (name != best, !["rock", "wall"].contains(&name), !world.has_terrain(id))
    };
    if let Some((_, terrain)) = solid.map(|(entry, _)| entry).min_by_key(rank) {
        return Ok(terrain.name.clone());
    }
    let name = rules.unused_name("rock");
    let symbol = "*#X%".chars().chain('!'..).find(|&symbol| rules.symbol_id(symbol).is_none());
    let rock = Terrain::new(&name).symbols(String::from_iter(symbol)).blocked(true);
    world.set_rules(rules.to_builder().terrain(rock).build()?)?;
    Ok(name)
}
