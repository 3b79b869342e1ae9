//! A small world as a graph, with every use that a tool allows.

use std::f64::consts::SQRT_2;
use std::sync::LazyLock;

use inroad::{Cell, CutCorners, Link, Moves, Place, Question, Side, Stagger, Terrain, Tool, Unit};

use super::blocks::Few;
use super::body::Angle;
use super::ground::Leap;
use crate::case::Case;

/// The most tools in the rules.
pub const MAX_TOOLS: usize = 3;
/// The most cells that tools can change.
pub const MAX_CHANGEABLE: usize = 16;
/// The most cells that give an item.
pub const MAX_GIFTS: usize = 8;

static RING: LazyLock<Terrain> = LazyLock::new(|| Terrain::new("outside"));

/// What lies between floors.
static HIDDEN: LazyLock<Terrain> = LazyLock::new(|| Terrain::new("hidden").blocked(true));

static AVOIDED: LazyLock<Terrain> = LazyLock::new(|| Terrain::new("avoided").blocked(true));

static LEFT: LazyLock<Terrain> = LazyLock::new(|| Terrain::new("left").entries([]));

/// A bit for each square. A map of 9×9 cells fits, with its ring.
pub type Squares = u128;

/// What has become of the map.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Changes {
    /// For each tool, a bit for each changeable square that it has changed.
    by_tool: [u16; MAX_TOOLS],
    /// The pits that blocks have filled, and the bits of those that were changeable.
    filled: (Few, u16),
}

impl Changes {
    /// The changes after a use, if it changes anything.
    pub fn after(mut self, Blow { tool, targets }: Blow) -> Option<Self> {
        let fresh =
            self.by_tool.iter().fold(targets & !self.filled.1, |targets, done| targets & !done);
        self.by_tool[tool] |= fresh;
        (fresh != 0).then_some(self)
    }

    pub fn with_filled(self, index: usize, pit: &Square) -> Self {
        Self { filled: (self.filled.0.with(index), self.filled.1 | pit.bit), ..self }
    }
}

/// A use, as the changeable squares of its region that its tool works on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blow {
    pub tool: usize,
    targets: u16,
}

/// A cell of the map or the ring.
#[derive(Debug)]
pub struct Square<'a> {
    pub cell: Cell,
    /// What it is at the start.
    pub terrain: &'a Terrain,
    /// Its neighbours, each with the factor on the time of a step there.
    pub neighbours: Vec<(usize, f64)>,
    pub leaps: Vec<Leap>,
    /// The uses that can be made from it, each with the direction of its aim.
    pub blows: Vec<(Blow, Angle)>,
    /// The squares that the traveller covers on it, unless one is off the map.
    pub covered: Option<Squares>,
    /// Each square that a link leads to from it, with that link.
    pub jumps: Vec<(usize, &'a Link)>,
    /// What each move that ends on it takes on top of its time.
    pub penalties: Vec<f64>,
    pub(super) time: f64,
    /// Its bit in [`Changes`], or zero.
    bit: u16,
}

#[derive(Debug)]
pub struct Grid<'a> {
    pub case: &'a Case,
    /// In reading order.
    pub squares: Vec<Square<'a>>,
    pub tools: &'a [Tool],
    products: Vec<&'a Terrain>,
    margin: i32,
    pub avoided: Squares,
    pub blocks: Few,
    /// Whether `unit`, `facing`, `blocks`, `avoid` and `penalty` name only what exists.
    pub is_valid: bool,
}

impl<'a> Grid<'a> {
    /// Whether a case has few enough squares. Floors may have too many with a ring, which they refuse.
    pub fn can_hold(case: &Case) -> bool {
        let margins = 2 * usize::from(case.places().into_iter().any(names_outside));
        (case.world.width() + margins) * (case.world.height() + margins) <= Squares::BITS as usize
    }

    /// The case must be one [as its unit sees it](Case::as_seen).
    pub fn new(case: &'a Case) -> Self {
        assert!(case.unit().is_none_or(|unit| *unit == Unit::new(&unit.name)), "call `as_seen`");
        let (world, tools) = (&case.world, case.world.rules().tools());
        let margin = i32::from(case.places().into_iter().any(names_outside));
        let mut squares = Vec::new();
        let mut bits = (0..MAX_CHANGEABLE).map(|position| 1 << position);
        for y in -margin..world.height() as i32 + margin {
            for x in -margin..world.width() as i32 + margin {
                let cell = Cell::new(x, y);
                let terrain =
                    world.terrain(cell).unwrap_or(if case.holds(cell) { &HIDDEN } else { &RING });
                let changeable = tools.iter().any(|tool| tool.on.contains(&terrain.name));
                let bit = if changeable { bits.next().expect("a small world") } else { 0 };
                let time = world.time(cell).unwrap_or(1.0);
                squares.push(Square {
                    cell,
                    terrain,
                    neighbours: vec![],
                    leaps: vec![],
                    blows: vec![],
                    covered: None,
                    jumps: vec![],
                    penalties: vec![],
                    time,
                    bit,
                });
            }
        }
        assert!(squares.len() <= Squares::BITS as usize && tools.len() <= MAX_TOOLS);
        let products = tools.iter().map(|tool| case.terrain(&tool.into)).collect();
        let blocks = Few::default();
        let mut grid =
            Self { case, squares, tools, products, margin, blocks, avoided: 0, is_valid: true };
        for index in grid.indices() {
            grid.squares[index].covered = grid.covered(grid.squares[index].cell);
        }
        let reads_facing = !matches!(case.question, Question::Connect | Question::Seal);
        grid.is_valid = case.query.unit.is_some() == case.unit().is_some()
            && case
                .query
                .facing
                .is_none_or(|facing| !reads_facing || grid.angle_of(facing).is_some())
            && grid.add_avoided().and_then(|()| grid.add_penalties()).is_some();
        match grid.find_blocks() {
            Some(blocks) => grid.blocks = blocks,
            None => grid.is_valid = false,
        }
        for index in members(grid.blocked_starts()) {
            let square = &mut grid.squares[index];
            (square.terrain, square.time, square.bit) = (&LEFT, 1.0, 0);
        }
        for index in grid.indices() {
            grid.squares[index].neighbours = grid.neighbours(grid.squares[index].cell);
            grid.squares[index].leaps = grid.leaps(grid.squares[index].cell);
        }
        (0..tools.len()).for_each(|tool| grid.add_blows(tool));
        world.rules().links().iter().for_each(|link| grid.add_jumps(link));
        grid
    }

    fn add_avoided(&mut self) -> Option<()> {
        let case = self.case;
        let is_read = !matches!(case.question, Question::Connect | Question::Seal);
        let Some(place) = case.query.avoid.as_ref().filter(|_| is_read) else { return Some(()) };
        let squares = self.gather(place)?;
        // Each row of a matrix has a grid of its own.
        if case.question != Question::Matrix {
            self.avoided = squares
                & !if case.is_field_to_goal() { 0 } else { self.covered_from(self.starts()) };
        }
        for index in members(self.avoided) {
            (self.squares[index].terrain, self.squares[index].bit) = (&AVOIDED, 0);
        }
        Some(())
    }

    fn add_penalties(&mut self) -> Option<()> {
        let case = self.case;
        let is_read =
            !matches!(case.question, Question::Connect | Question::Seal | Question::Softlock);
        for penalty in case.query.penalty.iter().filter(|_| is_read) {
            let charged = self.gather(&penalty.at)?;
            for square in &mut self.squares {
                square
                    .penalties
                    .extend((square.covered.unwrap_or(0) & charged != 0).then_some(penalty.time));
            }
        }
        Some(())
    }

    fn starts(&self) -> Squares {
        let places = self.case.sources().into_iter().filter_map(|(place, _)| self.gather(place));
        places.fold(0, |all, more| all | more)
    }

    /// The blocked squares on which `leave_blocked` lets a plan begin.
    fn blocked_starts(&self) -> Squares {
        let case = self.case;
        let starts = match case.question {
            _ if !case.query.leave_blocked => 0,
            Question::Field if case.is_field_to_goal() => self.select(|at| at.bit == 0),
            Question::Route | Question::Tradeoffs | Question::Field => self.starts(),
            _ => 0,
        };
        starts & self.select(|at| at.terrain.blocked && !is_hidden(at))
    }

    pub fn is_blocked_start(&self, index: usize) -> bool {
        std::ptr::eq(self.squares[index].terrain, &*LEFT)
    }

    /// The least time of any action that takes some, or less.
    pub fn least_time(&self) -> f64 {
        let rules = self.case.world.rules();
        let lengths = self.squares.iter().flat_map(|square| &square.neighbours).map(|it| it.1);
        let length = lengths.fold(rules.cell_size().0.min(rules.cell_size().1), f64::min);
        // A knight pays a quarter of a cell's time, and a walk downhill is quick.
        let is_overland = rules.walk().is_some() || rules.moves() == Moves::Sixteen;
        let share = length / if is_overland { 8.0 } else { 2.0 };
        let cells = self.squares.iter().map(|square| square.time);
        let steps = cells.chain(self.products.iter().map(|product| product.time));
        let steps = steps.chain(rules.walk().map(|_| 1.0)).map(|time| time * share);
        let others = self.tools.iter().map(|tool| tool.time).chain(self.links().map(|it| it.time));
        let penalties = self.case.query.penalty.iter().map(|penalty| penalty.time);
        let others = others.chain([self.case.world.rules().turn_time()]);
        let terrains = self.case.world.rules().terrains().iter();
        let others = others.chain(terrains.filter_map(|terrain| terrain.slide_time));
        let fillings = self.case.fillings().map(|filling| filling.time * share);
        steps
            .chain(fillings)
            .chain(others)
            .chain(penalties)
            .filter(|&time| time > 0.0)
            .fold(1.0, f64::min)
    }

    pub fn has_ring(&self) -> bool {
        self.margin > 0
    }

    pub fn indices(&self) -> std::ops::Range<usize> {
        0..self.squares.len()
    }

    pub fn index(&self, cell: Cell) -> Option<usize> {
        let width = self.case.world.width() as i32 + 2 * self.margin;
        let (x, y) = (cell.x + self.margin, cell.y + self.margin);
        let index = usize::try_from(y * width + x).ok()?;
        ((0..width).contains(&x) && index < self.squares.len()).then_some(index)
    }

    /// A square's terrain after some changes, and the time to step into it.
    pub fn terrain(&self, index: usize, changes: Changes) -> (&'a Terrain, f64) {
        let square = &self.squares[index];
        if changes.filled.0.has(index) {
            let filling = self.case.terrain(square.terrain.filled.as_ref().expect("a pit"));
            return (filling, filling.time);
        }
        match changes.by_tool.iter().position(|changed| changed & square.bit != 0) {
            Some(tool) => (self.products[tool], self.products[tool].time),
            None => (square.terrain, square.time),
        }
    }

    pub fn select(&self, test: impl Fn(&Square) -> bool) -> Squares {
        self.indices().filter(|&index| test(&self.squares[index])).map(|index| 1 << index).sum()
    }

    /// The squares of a place, unless it has none or names a cell that does not exist.
    pub fn place(&self, place: &Place) -> Option<Squares> {
        self.gather(place).filter(|&squares| squares != 0)
    }

    pub(super) fn gather(&self, place: &Place) -> Option<Squares> {
        let world = &self.case.world;
        Some(match place {
            &Place::Cell(cell) => {
                1 << self.index(cell).filter(|&at| !is_hidden(&self.squares[at]))?
            }
            &Place::Symbol(symbol) => self.select(|at| world.symbol(at.cell) == Some(symbol)),
            Place::Named(name) => match world.places().find(|(other, _)| other == name) {
                Some((_, cells)) => self.select(|at| cells.contains(&at.cell)),
                None if name == "anywhere" => self.select(|at| world.terrain(at.cell).is_some()),
                None => {
                    world.rules().terrain_id(name)?;
                    self.select(|at| world.terrain(at.cell).is_some_and(|it| it.name == *name))
                }
            },
            Place::OnFloor(place, name) => {
                let floors = world.floors();
                let position = name.parse().ok().filter(|&floor| floor < floors.len().max(1));
                let floor = floors.iter().position(|other| other == name).or(position)?;
                let top = (floor * self.case.pitch()) as i32;
                let squares = match **place {
                    Place::Cell(cell) => self.gather(&Cell::new(cell.x, top + cell.y).into())?,
                    ref other => self.gather(other)?,
                };
                let is_here = |cell| self.case.holds(cell) && self.case.floor_of(cell) == floor;
                let here = squares & self.select(|at| is_here(at.cell));
                (here != 0 || !matches!(**place, Place::Cell(_))).then_some(here)?
            }
            Place::Any(places) => {
                places.iter().try_fold(0, |all, place| Some(all | self.gather(place)?))?
            }
            _ => self.select(|at| !self.case.holds(at.cell)),
        })
    }

    /// How far the traveller is from the nearest of some squares on its floor, on an empty map.
    pub fn distance(&self, position: Cell, targets: Squares) -> f64 {
        let distances = self.footprint(position).map(|cell| self.distance_of_cell(cell, targets));
        distances.fold(f64::INFINITY, f64::min)
    }

    fn distance_of_cell(&self, from: Cell, targets: Squares) -> f64 {
        let diagonal = match self.case.world.rules().moves() {
            Moves::Four => 2.0,
            Moves::Eight => 1.0,
            _ => SQRT_2,
        };
        let to = |cell| {
            if self.has_hexagons() {
                return self.hex_steps(from, cell).into();
            }
            let (across, down) = self.case.offset(from, cell);
            let (across, down) = (across.abs(), down.abs());
            f64::from((across - down).abs()) + f64::from(across.min(down)) * diagonal
        };
        let cells = members(targets).map(|index| self.squares[index].cell);
        let peers = cells.filter(|&cell| self.case.floor_of(cell) == self.case.floor_of(from));
        peers.map(to).fold(f64::INFINITY, f64::min)
    }

    pub fn has_hexagons(&self) -> bool {
        self.case.world.rules().moves() == Moves::Hex
    }

    /// The cube coordinates of a hexagon on its floor, which add up to zero.
    pub fn cube(&self, cell: Cell) -> [i32; 3] {
        let (x, y) = (cell.x, cell.y - (self.case.floor_of(cell) * self.case.pitch()) as i32);
        let (q, r) = match self.case.world.rules().stagger() {
            Stagger::OddR => (x - y.div_euclid(2), y),
            Stagger::EvenR => (x - (y + 1).div_euclid(2), y),
            Stagger::OddQ => (x, y - x.div_euclid(2)),
            _ => (x, y - (x + 1).div_euclid(2)),
        };
        [q, r, -q - r]
    }

    fn hex_steps(&self, from: Cell, to: Cell) -> u32 {
        let (from, to) = (self.cube(from), self.cube(to));
        from.iter().zip(to).map(|(from, to)| from.abs_diff(to)).sum::<u32>() / 2
    }

    fn neighbours(&self, cell: Cell) -> Vec<(usize, f64)> {
        let rules = self.case.world.rules();
        let at = |dx, dy| self.beside(cell, dx, dy);
        let plain = |dx, dy| {
            let covered = at(dx, dy).and_then(|index| self.squares[index].covered);
            covered.is_some_and(|all| members(all).all(|at| self.squares[at].terrain.is_plain()))
        };
        let (width, _) = rules.cell_size();
        if self.has_hexagons() {
            let touches = |square: &Square| {
                self.case.floor_of(square.cell) == self.case.floor_of(cell)
                    && self.hex_steps(cell, square.cell) == 1
            };
            return members(self.select(touches)).map(|index| (index, width)).collect();
        }
        let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)]
            .map(|(dx, dy)| Some((at(dx, dy)?, self.length(cell, dx, dy))));
        let diagonals = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(dx, dy)| {
            let allowed = match rules.cut_corners() {
                _ if rules.moves() == Moves::Four => false,
                CutCorners::Never => plain(dx, 0) && plain(0, dy),
                CutCorners::One => plain(dx, 0) || plain(0, dy),
                _ => true,
            };
            let factor =
                if rules.moves() == Moves::Eight { width } else { self.length(cell, dx, dy) };
            Some((at(dx, dy).filter(|_| allowed)?, factor))
        });
        sides.into_iter().chain(diagonals).flatten().collect()
    }

    /// Lists every pair of a link's ends.
    fn add_jumps(&mut self, link: &'a Link) {
        let (from, to) = (self.ends(&link.from), self.ends(&link.to));
        let (case, pitch) = (self.case, self.case.pitch() as i32);
        for near in members(from) {
            for far in members(to & !(1 << near)) {
                let [a, b] = [near, far].map(|index| self.squares[index].cell);
                let is_next = case.floor_of(b) == case.floor_of(a) + 1;
                let is_aligned = (a.x, a.y % pitch) == (b.x, b.y % pitch);
                if (is_next || !link.next_floor) && (is_aligned || !link.aligned) {
                    self.squares[near].jumps.push((far, link));
                    self.squares[far].jumps.extend(link.both_ways.then_some((near, link)));
                }
            }
        }
    }

    fn ends(&self, place: &Place) -> Squares {
        match place {
            Place::Any(places) => places.iter().fold(0, |all, place| all | self.ends(place)),
            _ => {
                self.gather(place).unwrap_or(0)
                    & self.select(|at| self.case.world.time(at.cell).is_some())
            }
        }
    }

    /// The links that lead somewhere, once for each pair of their ends.
    pub fn links(&self) -> impl Iterator<Item = &'a Link> {
        self.squares.iter().flat_map(|square| &square.jumps).map(|&(_, link)| link)
    }

    /// Whether a terrain, a link or the `needs` or `gives` of a tool in play names an item.
    pub fn has_keys(&self) -> bool {
        self.case.has_keys() || self.links().any(|link| link.needs.is_some())
    }

    /// Whether one-way terrain lets a step go between two neighbours. No tool makes such terrain.
    pub fn may_go(&self, from: usize, to: usize) -> bool {
        let (from, to) = (&self.squares[from], &self.squares[to]);
        let allows = |side| from.terrain.exits.contains(side) && to.terrain.entries.contains(side);
        let (east, south) = self.case.offset(from.cell, to.cell);
        (south >= 0 || allows(Side::North))
            && (east <= 0 || allows(Side::East))
            && (south <= 0 || allows(Side::South))
            && (east >= 0 || allows(Side::West))
    }

    /// Tries every footprint of a tool around every aim, from every neighbour of that aim.
    fn add_blows(&mut self, tool: usize) {
        let Tool { on, size, .. } = &self.tools[tool];
        let (width, height) = (size.0 as i32, size.1 as i32);
        let works_on = self.select(|at| on.contains(&at.terrain.name));
        let carriers = works_on | self.select(|at| at.terrain.is_plain());
        for aim in members(if *size == (1, 1) { works_on } else { carriers }) {
            let Cell { x, y, .. } = self.squares[aim].cell;
            for corner in (0..width * height).map(|at| Cell::new(x - at % width, y - at / width)) {
                let blow = self.spread(tool, corner, aim, [works_on, carriers]);
                if blow.targets != 0 {
                    self.offer(aim, blow);
                }
            }
        }
    }

    /// The use of a tool whose footprint has this top left corner.
    pub fn blow(&self, tool: usize, corner: Cell, aim: usize) -> Blow {
        let works_on = self.select(|at| self.tools[tool].on.contains(&at.terrain.name));
        self.spread(
            tool,
            corner,
            aim,
            [works_on, works_on | self.select(|at| at.terrain.is_plain())],
        )
    }

    fn spread(
        &self,
        tool: usize,
        corner: Cell,
        aim: usize,
        [works_on, carriers]: [Squares; 2],
    ) -> Blow {
        let (width, height) = (self.tools[tool].size.0 as i32, self.tools[tool].size.1 as i32);
        let cells = (0..width * height).map(|at| (corner.x + at % width, corner.y + at / width));
        let inside = cells.filter_map(|cell| self.index(cell.into()));
        let footprint: Squares = inside.map(|index| 1 << index).sum();
        let seed = if footprint & works_on == 0 { 0 } else { 1 << aim & carriers };
        let region = flood(seed, |index| self.sides(index) & footprint & carriers);
        Blow { tool, targets: members(region & works_on).map(|at| self.squares[at].bit).sum() }
    }

    fn offer(&mut self, aim: usize, blow: Blow) {
        for (user, angle) in self.users(aim) {
            // Without turns, the direction would only tell equal uses apart.
            let angle = if self.case.world.rules().turn_time() > 0.0 { angle } else { 0 };
            if !self.squares[user].blows.contains(&(blow, angle)) {
                self.squares[user].blows.push((blow, angle));
            }
        }
    }

    fn sides(&self, index: usize) -> Squares {
        let Square { cell, neighbours, .. } = &self.squares[index];
        let beside = |other: Cell| other.x == cell.x || other.y == cell.y;
        neighbours
            .iter()
            .filter(|(at, _)| beside(self.squares[*at].cell))
            .map(|(at, _)| 1 << at)
            .sum()
    }
}

pub fn members(mut squares: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (squares != 0).then(|| squares.trailing_zeros())?;
        squares &= squares - 1;
        Some(index as usize)
    })
}

/// The seeds, and all that `next` leads to from them.
pub fn flood(seeds: Squares, next: impl Fn(usize) -> Squares) -> Squares {
    let (mut reached, mut fresh) = (seeds, seeds);
    while fresh != 0 {
        fresh = members(fresh).fold(0, |found, index| found | next(index)) & !reached;
        reached |= fresh;
    }
    reached
}

fn is_hidden(square: &Square) -> bool {
    std::ptr::eq(square.terrain, &*HIDDEN)
}

fn names_outside(place: &Place) -> bool {
    match place {
        Place::Any(places) => places.iter().any(names_outside),
        _ => *place == Place::Outside,
    }
}
