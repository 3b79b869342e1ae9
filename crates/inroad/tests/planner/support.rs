//! What the tests share.

use inroad::{
    Cell, CutCorners, Digits, Moves, Objective, Plan, Planner, Query, Rules, RulesBuilder, Status,
    World, check,
};

/// The kinds of move whose cells are squares.
pub const SQUARE_MOVES: &[Moves] = &[Moves::Four, Moves::Eight, Moves::Octile];

/// A world whose rows are parted by slashes.
pub fn world(map: &str, rules: RulesBuilder) -> World {
    World::from_text(&map.replace('/', "\n"), rules.build().unwrap()).unwrap()
}

/// The best plan, once it has passed `check`, or `None` if it is proven that there is none.
#[track_caller]
pub fn decide(planner: &mut Planner, world: &World, query: &Query) -> Option<Plan> {
    let route = planner.route(world, query).unwrap();
    let proof = if route.plan.is_some() { Status::Optimal } else { Status::Unreachable };
    assert_eq!(route.status, proof, "{:?}", planner.stages());
    route.plan.inspect(|plan| drop(check::plan(world, query, plan).unwrap()))
}

/// The effort and the whole time of the best plan.
#[track_caller]
pub fn best(world: &World, query: &Query) -> Option<(u64, u64)> {
    let plan = decide(&mut Planner::new(), world, query)?;
    Some((plan.effort(), plan.time().as_whole().unwrap()))
}

/// Asserts that two plans are as good as each other.
#[track_caller]
pub fn assert_alike(a: Option<Plan>, b: Option<Plan>, query: &Query) {
    let objective = query.minimize.unwrap_or(Objective::EffortThenTime);
    for measure in objective.second().into_iter().chain([objective.first()]) {
        let (a, b) = (a.as_ref().map(|a| a.cost(measure)), b.as_ref().map(|b| b.cost(measure)));
        assert!(
            a.zip(b).map_or(a == b, |(a, b)| a.matches(b)),
            "{measure}: {a:?}, {b:?} for {query:?}"
        );
    }
}

/// A seeded linear congruential generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn symbol(&mut self, symbols: &str) -> char {
        symbols.as_bytes()[self.below(symbols.len())].into()
    }

    pub fn cell(&mut self, world: &World) -> Cell {
        Cell::new(self.below(world.width()) as i32, self.below(world.height()) as i32)
    }

    /// A cell on which a plan may start.
    pub fn floor(&mut self, world: &World) -> Cell {
        let floor = world.cells_of(&"floor".into()).unwrap();
        floor[self.below(floor.len())]
    }

    /// Each cell is one of `symbols`, but for `S` at the top left and `G` at the bottom right.
    pub fn world(
        &mut self,
        (width, height): (usize, usize),
        symbols: &str,
        rules: RulesBuilder,
    ) -> World {
        let mut map: Vec<char> = (0..width * height).map(|_| self.symbol(symbols)).collect();
        map[width * height - 1] = 'G';
        map[0] = 'S';
        world(&map.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("/"), rules)
    }

    /// A maze with one way between any two cells of even coordinates.
    pub fn maze(&mut self, (width, height): (usize, usize), rules: RulesBuilder) -> World {
        let mut world = world(&vec!["#".repeat(width); height].join("/"), rules);
        let mut trail = vec![(0, 0)];
        while let Some(&(x, y)) = trail.last() {
            world.set_symbol((x, y), '.').unwrap();
            let mut ways = vec![(1, 0), (0, 1), (-1, 0), (0, -1)];
            ways.retain(|(dx, dy)| world.symbol((x + 2 * dx, y + 2 * dy)) == Some('#'));
            if ways.is_empty() {
                trail.pop();
            } else {
                let (dx, dy) = ways[self.below(ways.len())];
                world.set_symbol((x + dx, y + dy), '.').unwrap();
                trail.push((x + 2 * dx, y + 2 * dy));
            }
        }
        world
    }
}

/// A kind of level, and what is asked of it.
pub struct Genre {
    pub symbols: &'static str,
    pub rules: RulesBuilder,
    pub objective: Objective,
}

impl Genre {
    pub fn query(&self, random: &mut Random, world: &World) -> Query {
        Query::new().start(random.floor(world)).goal(random.cell(world)).minimize(self.objective)
    }
}

/// One or more for each fast engine. None needs a search over sets of changes.
pub fn genres() -> Vec<Genre> {
    use Objective::{Effort, EffortThenTime, Time, TimeThenEffort};
    let moving = |moves, corners| Rules::builtin().moves(moves).cut_corners(corners);
    let crossings = Rules::builtin().digits(Digits::Periods).bridging(4, Some(2));
    let genres = [
        ("..*", Rules::builtin(), Time),
        ("...**", moving(Moves::Eight, CutCorners::One), EffortThenTime),
        ("..*", moving(Moves::Octile, CutCorners::Never), Time),
        ("...............*", moving(Moves::Octile, CutCorners::Never), EffortThenTime),
        ("..***", moving(Moves::Octile, CutCorners::Always), Time),
        (".0259**", Rules::builtin(), Time),
        (".37*", moving(Moves::Octile, CutCorners::One), Time),
        ("..++*", Rules::builtin(), Effort),
        ("...++*", Rules::builtin(), EffortThenTime),
        ("..4++*", moving(Moves::Eight, CutCorners::Never), TimeThenEffort),
        ("..####+*", Rules::builtin().breaking(2, 2, None), Effort),
        (".##", Rules::builtin().breaking(3, 2, Some(6)), Effort),
        (".#", Rules::builtin().breaking(1, 1, Some(5)), Time),
        (".....37~~", crossings, Time),
    ];
    genres.map(|(symbols, rules, objective)| Genre { symbols, rules, objective }).into()
}
