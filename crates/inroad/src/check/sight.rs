//! The rules as a query's unit has them, worked out apart from the planner's.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;

use crate::model::{
    Cell, CutCorners, Error, Link, Moves, Query, Question, Stagger, Terrain, Tool, Unit, World,
};

pub(super) struct Sight<'w> {
    /// Its places, cells and names hold for every unit.
    pub world: &'w World,
    unit: Option<&'w Unit>,
    /// By id.
    pub terrains: Cow<'w, [Terrain]>,
    pub moves: Moves,
    pub cut_corners: CutCorners,
    pub body: (u32, u32),
    pub turn_time: f64,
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
            body: rules.body(),
            turn_time: rules.turn_time(),
        };
        // Every key is named, so that a new one does not compile until the checker has been given it.
        if let Some(Unit {
            name: _,
            times,
            blocked,
            tools: _,
            links: _,
            moves,
            cut_corners,
            body,
            turn_time,
        }) = unit
        {
            for terrain in sight.terrains.to_mut() {
                let time = times.get(&terrain.name);
                terrain.time = time.copied().unwrap_or(terrain.time);
                terrain.blocked =
                    time.is_none() && terrain.blocked || blocked.contains(&terrain.name);
            }
            sight.moves = moves.unwrap_or(sight.moves);
            sight.cut_corners = cut_corners.unwrap_or(sight.cut_corners);
            sight.body = body.unwrap_or(sight.body);
            sight.turn_time = turn_time.unwrap_or(sight.turn_time);
        }
        Ok(sight)
    }

    /// The cells that the traveller covers when it is on this one.
    #[inline]
    pub fn covered(&self, Cell { x, y }: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.body.0 as i32, self.body.1 as i32);
        (0..height)
            .flat_map(move |down| (0..width).map(move |across| Cell::new(x + across, y + down)))
    }

    /// The terrain of a cell, or `None` off the map.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Option<&Terrain> {
        let id = self.world.terrain_ids()[self.world.visible_index(cell)?];
        Some(&self.terrains[usize::from(id)])
    }

    /// Whether the left and right edges lie side by side.
    pub fn wraps(&self) -> bool {
        self.world.globe().is_some_and(|globe| globe.wraps())
    }

    /// How far east and south of one cell another lies, the short way round.
    pub fn offset(&self, from: Cell, to: Cell) -> (i32, i32) {
        let (east, width) = (to.x.saturating_sub(from.x), self.world.width() as i32);
        let is_far = self.wraps() && east.unsigned_abs() > width as u32 / 2;
        (if is_far { east - east.signum() * width } else { east }, to.y.saturating_sub(from.y))
    }

    /// The cell that lies so far east and south of another.
    pub fn shifted(&self, from: Cell, (east, south): (i32, i32)) -> Cell {
        let (x, width) = (from.x + east, self.world.width() as i32);
        Cell::new(if self.wraps() { (x + width) % width } else { x }, from.y + south)
    }

    /// The two cells that a move crosses, if it is a knight's.
    pub fn crossed(&self, from: Cell, to: Cell) -> Option<[Cell; 2]> {
        let offsets = match self.offset(from, to) {
            _ if self.moves != Moves::Sixteen => return None,
            (east @ (-2 | 2), south @ (-1 | 1)) => [(east / 2, 0), (east / 2, south)],
            (east @ (-1 | 1), south @ (-2 | 2)) => [(0, south / 2), (east, south / 2)],
            _ => return None,
        };
        Some(offsets.map(|offset| self.shifted(from, offset)))
    }

    /// How far east and south of one hexagon another lies, in half cells along the rows or columns
    /// that are shifted, and in whole ones across them.
    pub fn hex_offset(&self, from: Cell, to: Cell) -> (i64, i64) {
        let centre = |cell: Cell| {
            let on_floor = self.world.locate(cell).1;
            let (x, y) = (i64::from(cell.x), i64::from(cell.y));
            match self.world.rules().stagger() {
                Stagger::OddR => (2 * x + i64::from(on_floor.y.rem_euclid(2)), y),
                Stagger::EvenR => (2 * x - i64::from(on_floor.y.rem_euclid(2)), y),
                Stagger::OddQ => (x, 2 * y + x.rem_euclid(2)),
                Stagger::EvenQ => (x, 2 * y - x.rem_euclid(2)),
            }
        };
        let (from, to) = (centre(from), centre(to));
        (to.0 - from.0, to.1 - from.1)
    }

    /// The length of the shortest walk on an empty map, counted in cells.
    pub fn distance(&self, a: Cell, b: Cell) -> f64 {
        let (east, south) = self.offset(a, b);
        let (across, down) = (f64::from(east).abs(), f64::from(south).abs());
        match self.moves {
            Moves::Four => across + down,
            Moves::Eight => across.max(down),
            Moves::Octile | Moves::Sixteen => (across - down).abs() + across.min(down) * SQRT_2,
            Moves::Hex => {
                let (halves, lines) = match (self.world.rules().stagger(), self.hex_offset(a, b)) {
                    (Stagger::OddR | Stagger::EvenR, (east, south)) => (east.abs(), south.abs()),
                    (Stagger::OddQ | Stagger::EvenQ, (east, south)) => (south.abs(), east.abs()),
                };
                (lines + (halves - lines).max(0) / 2) as f64
            }
        }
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
