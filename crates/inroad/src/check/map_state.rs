//! The map as the uses so far have left it, and the rules that plans and networks share.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::fault::{Fault, FaultKind, require};
use super::place_test::PlaceTest;
use super::replay::Change;
use super::sight::Sight;
use crate::model::{Cell, CutCorners, Moves, Terrain, Tool, Use, World};

static RING: LazyLock<Terrain> = LazyLock::new(|| Terrain::new("outside"));
static BLOCKED_START: LazyLock<Terrain> =
    LazyLock::new(|| Terrain::new("blocked start").entries([]));
static AVOIDED: LazyLock<Terrain> = LazyLock::new(|| Terrain::new("avoided").blocked(true));

pub(super) struct MapState<'w> {
    pub sight: &'w Sight<'w>,
    pub world: &'w World,
    ring: bool,
    /// The place whose blocked cells a plan may begin on.
    pub left_blocked: Option<PlaceTest<'w>>,
    /// The place that is avoided, and the start, which is left out of it.
    pub avoided: Option<(PlaceTest<'w>, PlaceTest<'w>)>,
    changed: FxHashMap<Cell, &'w Terrain>,
    pub changes: Vec<Change>,
}

impl<'w> MapState<'w> {
    pub fn new(sight: &'w Sight<'w>, ring: bool) -> Self {
        Self {
            sight,
            world: sight.world,
            ring,
            left_blocked: None,
            avoided: None,
            changed: FxHashMap::default(),
            changes: Vec::new(),
        }
    }

    #[inline]
    fn at_start(&self, cell: Cell) -> Option<&'w Terrain> {
        if self.is_blocked_start(cell) {
            return Some(&BLOCKED_START);
        }
        let ring = || self.world.has_cell(cell, self.ring).then(|| &*RING);
        let terrain = self.sight.terrain(cell).or_else(ring)?;
        Some(if self.is_avoided(cell) { &AVOIDED } else { terrain })
    }

    #[inline]
    pub fn is_avoided(&self, cell: Cell) -> bool {
        self.avoided.as_ref().is_some_and(|(place, start)| {
            // The starts on which the body covers this cell.
            let (width, height) = self.sight.body;
            let corner = Cell::new(cell.x + 1 - width as i32, cell.y + 1 - height as i32);
            place.contains(cell) && !self.sight.covered(corner).any(|at| start.contains(at))
        })
    }

    #[inline]
    pub fn is_blocked_start(&self, cell: Cell) -> bool {
        let is_blocked = || self.sight.terrain(cell).is_some_and(|terrain| terrain.blocked);
        self.left_blocked.as_ref().is_some_and(|start| is_blocked() && start.contains(cell))
    }

    /// Whether all that the traveller would cover on a cell was plain.
    pub fn was_plain(&self, cell: Cell) -> bool {
        self.sight.covered(cell).all(|cell| self.at_start(cell).is_some_and(Terrain::is_plain))
    }

    /// What a cell is now, if it is on the map or the ring.
    #[inline]
    pub fn now(&self, cell: Cell) -> Option<&'w Terrain> {
        // Only what was blocked can have changed, which spares most cells the look-up.
        let was = self.at_start(cell)?;
        Some(if was.blocked { self.changed.get(&cell).copied().unwrap_or(was) } else { was })
    }

    fn on_map(&self, cell: Cell) -> Result<&'w Terrain, Fault> {
        self.now(cell).ok_or_else(|| {
            let (on_floor, extent) = (self.world.locate(cell).1, self.world.extent_near(cell));
            Fault::new(FaultKind::OffMap, cell, format!("{on_floor} is off {extent}"))
        })
    }

    /// The terrain of a cell that must be walkable, and the time to step into it.
    pub fn walkable(&self, cell: Cell) -> Result<(&'w Terrain, f64), Fault> {
        let terrain = self.on_map(cell)?;
        require!(!self.is_avoided(cell), Blocked, cell, "{} is in `avoid`", self.world.label(cell));
        require!(
            !terrain.blocked,
            Blocked,
            cell,
            "{cell} is {:?}, which is blocked",
            terrain.name,
            cell = self.world.label(cell)
        );
        // Only the map's own walkable cells can have times of their own.
        let own = if self.world.has_cell_times() { self.sight.own_time(cell) } else { None };
        Ok((terrain, own.unwrap_or(terrain.time)))
    }

    /// Why two cells of the map or the ring are not neighbours, if they are not.
    pub fn obstacle(&self, from: Cell, to: Cell) -> Option<&'static str> {
        let plain_corners = || {
            let corners = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
            corners.into_iter().filter(|&corner| self.was_plain(corner)).count()
        };
        let has_diagonals = match self.sight.moves {
            Moves::Four => false,
            Moves::Eight | Moves::Octile | Moves::Sixteen => true,
            Moves::Hex => {
                return (self.sight.distance(from, to) != 1.0)
                    .then_some("the hexagons do not touch");
            }
        };
        let (east, south) = self.sight.offset(from, to);
        match (east.unsigned_abs(), south.unsigned_abs()) {
            (0, 1) | (1, 0) => None,
            (1, 1) if !has_diagonals => Some("`moves` allows no diagonals"),
            (1, 1) => match self.sight.cut_corners {
                CutCorners::Never if plain_corners() < 2 => {
                    Some("`cut_corners` asks that both cells beside the step were plain")
                }
                CutCorners::One if plain_corners() == 0 => {
                    Some("`cut_corners` asks that a cell beside the step was plain")
                }
                _ => None,
            },
            _ => Some("they are not one step apart"),
        }
    }

    /// Requires `to` to be a neighbour of a cell of the map or the ring.
    pub fn adjoins(&self, from: Cell, to: Cell) -> Result<(), Fault> {
        self.on_map(to)?;
        self.obstacle(from, to).map_or(Ok(()), |reason| {
            let message = format!(
                "{to} is not a neighbour of {from}: {reason}",
                to = self.world.label(to),
                from = self.world.label(from)
            );
            Err(Fault::new(FaultKind::NotANeighbour, to, message))
        })
    }

    /// Requires `to` to be one move from a cell: a neighbour, or a knight's move away.
    pub fn leads_to(&self, from: Cell, to: Cell) -> Result<(), Fault> {
        let Some(crossed) = self.sight.crossed(from, to) else { return self.adjoins(from, to) };
        self.on_map(to)?;
        let Some(odd) = [from, to].into_iter().chain(crossed).find(|&cell| !self.was_plain(cell))
        else {
            return Ok(());
        };
        let [from, end, odd] = [from, to, odd].map(|cell| self.world.label(cell));
        let message = format!("the knight's move from {from} to {end} asks that {odd} was plain");
        Err(Fault::new(FaultKind::NotANeighbour, to, message))
    }

    /// The cell from which a tool is aimed: for a large body, the covered one beside the aim.
    pub fn hand(&self, user: Cell, aim: Cell) -> Result<Cell, Fault> {
        let (width, height) = self.sight.body;
        if (width, height) == (1, 1) {
            return Ok(user);
        }
        let x = aim.x.clamp(user.x, user.x + width as i32 - 1);
        let y = aim.y.clamp(user.y, user.y + height as i32 - 1);
        require!(
            matches!((x.abs_diff(aim.x), y.abs_diff(aim.y)), (0, 1) | (1, 0)),
            NotANeighbour,
            aim,
            "{} is not beside a side of the {width}x{height} body on {}",
            self.world.label(aim),
            self.world.label(user)
        );
        Ok(Cell::new(x, y))
    }

    /// The tool of a use that is made from `user`, once its aim is found to be sound.
    pub fn aim(&self, user: Cell, Use { tool, at, aim }: Use) -> Result<&'w Tool, Fault> {
        let tool = self.world.rules().tools().get(tool).ok_or_else(|| {
            Fault::new(FaultKind::UnknownTool, user, format!("no tool has the id {tool}"))
        })?;
        if let Some(unit) = self.sight.lacks_tool(tool) {
            let message = format!("the unit {:?} may not use {:?}", unit.name, tool.name);
            return Err(Fault::new(FaultKind::NotForUnit, user, message));
        }
        self.adjoins(self.hand(user, aim)?, aim)?;
        let (width, height) = tool.size;
        require!(
            covers(tool, at, aim),
            AimOutside,
            aim,
            "{:?} is aimed at {aim}, outside its {width}x{height} footprint at {at}",
            tool.name,
            aim = self.world.label(aim)
        );
        Ok(tool)
    }

    /// Makes the changes of a use that [`aim`](Self::aim) has passed, and returns them.
    pub fn apply(&mut self, used: Use, action: usize) -> Result<&[Change], Fault> {
        let rules = self.world.rules();
        let (tool, terrain) = (&rules.tools()[used.tool], rules.tool_refs()[used.tool].into);
        let before = self.changes.len();
        for cell in self.region(tool, used) {
            if self.now(cell).is_some_and(|now| self.works_on(tool, now)) {
                self.changed.insert(cell, &self.sight.terrains[usize::from(terrain)]);
                self.changes.push(Change { action, cell, terrain });
            }
        }
        let (made, aim) = (&self.changes[before..], used.aim);
        require!(
            !made.is_empty(),
            NoChange,
            aim,
            "{:?} changes nothing from {aim}",
            tool.name,
            aim = self.world.label(aim)
        );
        Ok(made)
    }

    /// Makes a pit the terrain of this name.
    pub fn fill(&mut self, cell: Cell, name: &str, action: usize) {
        let terrain = self.world.rules().terrain_id(name).expect("the rules are valid");
        self.changed.insert(cell, &self.sight.terrains[usize::from(terrain)]);
        self.changes.push(Change { action, cell, terrain });
    }

    fn works_on(&self, tool: &Tool, terrain: &Terrain) -> bool {
        // A terrain of the rules may have the name that stands for avoided cells here.
        !std::ptr::eq(terrain, &*AVOIDED) && self.sight.works_on(tool, terrain)
    }

    fn region(&self, tool: &Tool, used: Use) -> BTreeSet<Cell> {
        let carries = |terrain: &Terrain| terrain.is_plain() || self.works_on(tool, terrain);
        let (mut region, mut pending) = (BTreeSet::new(), vec![used.aim]);
        while let Some(cell) = pending.pop() {
            if covers(tool, used.at, cell)
                && self.at_start(cell).is_some_and(carries)
                && region.insert(cell)
            {
                pending.extend(around(cell).filter(|next| next.x == cell.x || next.y == cell.y));
            }
        }
        region
    }
}

/// A cell of the map or the ring, and the eight around it.
pub(super) fn around(Cell { x, y }: Cell) -> impl Iterator<Item = Cell> {
    (y - 1..=y + 1).flat_map(move |y| (x - 1..=x + 1).map(move |x| Cell::new(x, y)))
}

fn covers(tool: &Tool, at: Cell, cell: Cell) -> bool {
    let spans = |first: i32, length, other: i32| first <= other && first.abs_diff(other) < length;
    spans(at.x, tool.size.0, cell.x) && spans(at.y, tool.size.1, cell.y)
}
