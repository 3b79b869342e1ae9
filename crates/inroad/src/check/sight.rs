//! The rules as a query's unit has them, worked out apart from the planner's.

use std::borrow::Cow;

use crate::model::{
    Cell, CutCorners, Error, Link, Moves, Query, Question, Terrain, Tool, Unit, World,
};

pub(super) struct Sight<'w> {
    /// Its places, cells and names hold for every unit.
    pub world: &'w World,
    unit: Option<&'w Unit>,
    /// By id.
    pub terrains: Cow<'w, [Terrain]>,
    pub moves: Moves,
    pub cut_corners: CutCorners,
}

impl<'w> Sight<'w> {
    /// It also refuses a query that the question refuses.
    pub fn new(world: &'w World, query: &Query, question: Question) -> Result<Self, Error> {
        query.validate(question, world.seen_by(query.unit.as_deref())?)?;
        let rules = world.rules();
        let unit = rules.units().iter().find(|unit| Some(&unit.name) == query.unit.as_ref());
        let mut sight = Self {
            world,
            unit,
            terrains: rules.terrains().into(),
            moves: rules.moves(),
            cut_corners: rules.cut_corners(),
        };
        // Every key is named, so that a new one does not compile until the checker has been given it.
        if let Some(Unit { name: _, times, blocked, tools: _, links: _, moves, cut_corners }) = unit
        {
            for terrain in sight.terrains.to_mut() {
                let time = times.get(&terrain.name);
                terrain.time = time.copied().unwrap_or(terrain.time);
                terrain.blocked =
                    time.is_none() && terrain.blocked || blocked.contains(&terrain.name);
            }
            sight.moves = moves.unwrap_or(sight.moves);
            sight.cut_corners = cut_corners.unwrap_or(sight.cut_corners);
        }
        Ok(sight)
    }

    /// The terrain of a cell, or `None` off the map.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Option<&Terrain> {
        let id = self.world.terrain_ids()[self.world.visible_index(cell)?];
        Some(&self.terrains[usize::from(id)])
    }

    /// The time that a cell has in place of its terrain's. A cell that was blocked has none.
    pub fn own_time(&self, cell: Cell) -> Option<f64> {
        let terrain = self.terrain(cell).filter(|terrain| !terrain.blocked)?;
        let is_timed = self.unit.is_some_and(|unit| unit.times.contains_key(&terrain.name));
        self.world.time(cell).filter(|_| !is_timed)
    }

    /// The unit, if it may not use a tool.
    pub fn lacks_tool(&self, tool: &Tool) -> Option<&'w Unit> {
        self.unit.filter(|unit| {
            unit.tools.as_ref().is_some_and(|tools| !tools.contains(&tool.name))
                || unit.blocked.contains(&tool.into)
        })
    }

    /// The unit, if it may not take a link.
    pub fn lacks_link(&self, link: &Link) -> Option<&'w Unit> {
        self.unit
            .filter(|unit| unit.links.as_ref().is_some_and(|links| !links.contains(&link.name)))
    }

    pub fn works_on(&self, tool: &Tool, terrain: &Terrain) -> bool {
        let is_barred = self.unit.is_some_and(|unit| unit.blocked.contains(&terrain.name));
        terrain.blocked
            && tool.on.contains(&terrain.name)
            && !is_barred
            && self.lacks_tool(tool).is_none()
    }

    /// The ends of a link in reading order: those of `from`, and those of `to`.
    pub fn link_ends(&self, link: &Link) -> Result<(Vec<Cell>, Vec<Cell>), Error> {
        let ends = |key| {
            if self.lacks_link(link).is_some() {
                return Ok(Vec::new());
            }
            let mut cells = self.world.cells_of_link(link, key)?;
            cells.retain(|&cell| self.terrain(cell).is_some_and(|terrain| !terrain.blocked));
            Ok::<_, Error>(cells)
        };
        Ok((ends("from")?, ends("to")?))
    }
}
