//! An ordinary level stays easy when one more ordinary rule is added.

use inroad::{
    Cell, Engine, Limits, Link, Moves, Objective, Place, Plan, Planner, Query, Rules, RulesBuilder,
    Schedule, Side, Status, Terrain, Tool, World, check,
};

use crate::support::{Random, decide, world};

/// A map in the making, with the rules and the query that go with it.
#[derive(Clone)]
struct Level {
    rows: Vec<Vec<char>>,
    /// The open cells that nothing has been put on, in no order.
    free: Vec<Cell>,
    rules: RulesBuilder,
    tool: Tool,
    query: Query,
}

impl Level {
    /// Chambers that a cellular automaton leaves between walls, with a tool of this side for them.
    fn cave(seed: u64, side: usize, footprint: u32) -> Self {
        let mut random = Random(seed);
        let mut rows: Vec<Vec<_>> =
            (0..side).map(|_| (0..side).map(|_| ['.', '#'][random.below(2)]).collect()).collect();
        for _ in 0..1 + side / 24 % 3 {
            let walls = |x: usize, y: usize| {
                let around = (0..9)
                    .map(|at| rows[(y + at / 3 + side - 1) % side][(x + at % 3 + side - 1) % side]);
                around.filter(|&symbol| symbol == '#').count()
            };
            let row = |y| (0..side).map(|x| if walls(x, y) >= 5 { '#' } else { '.' }).collect();
            rows = (0..side).map(row).collect();
        }
        let mut free: Vec<_> =
            (0..side * side).map(|at| Cell::new((at % side) as i32, (at / side) as i32)).collect();
        free.retain(|cell| side < 20 || rows[cell.y as usize][cell.x as usize] == '.');
        free.sort_by_cached_key(|_| random.below(1 << 30));
        let tool = Tool::new("main", ["wall"], "floor").size(footprint, footprint);
        Self { rows, free, rules: Rules::builtin(), tool, query: Query::new() }.scatter("SG")
    }

    fn scatter(mut self, symbols: &str) -> Self {
        for symbol in symbols.chars() {
            let cell = self.free.pop().unwrap();
            self.rows[cell.y as usize][cell.x as usize] = symbol;
        }
        self
    }

    fn stops(mut self, count: usize) -> Self {
        for _ in 0..count {
            self.query = self.query.via(Place::from(self.free.pop().unwrap()));
        }
        self
    }

    fn with(self, terrain: Terrain, symbol: char, share: usize) -> Self {
        let count = (self.free.len() / share).max(1);
        let rules = self.rules.clone().terrain(terrain.symbols(symbol.to_string()));
        Self { rules, ..self }.scatter(&symbol.to_string().repeat(count))
    }

    fn world(&self) -> World {
        let text: String = self.rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        world(&text, self.rules.clone().tool(self.tool.clone()))
    }
}

type Rule = fn(Level) -> Level;

const RULES: [(&str, Rule); 9] = [
    ("three stops", |level| level.stops(3)),
    ("visits", |level| Level { query: level.query.clone().visit('$'), ..level.scatter("$$$") }),
    ("a key", |level| level.scatter("aAA")),
    ("fire", |level| {
        level.with(Terrain::new("fire").schedule(Schedule::every(4).open(2)), '!', 20)
    }),
    ("a stop and an arrow", |level| {
        level.stops(1).with(Terrain::new("ledge").exits([Side::East]), '!', usize::MAX)
    }),
    ("a stop and a teleporter", |level| {
        let rules = level.rules.clone().link(Link::new("portal", '$', '$'));
        Level { rules, ..level.stops(1).scatter("$$") }
    }),
    ("a stop, diagonals and mud", |level| {
        let rules = level.rules.clone().moves(Moves::Octile);
        Level { rules, ..level }.stops(1).with(Terrain::new("bog").time(5.0), '!', 5)
    }),
    ("pickups", |level| {
        let plan = decide(&mut Planner::new(), &level.world(), &level.query).unwrap();
        let query = level.query.clone().holding("a", plan.effort().saturating_sub(1) as u32);
        Level { query, tool: level.tool.clone().spends("a"), ..level.scatter("aaaaaa") }
    }),
    ("a slow tool and two stops", |level| Level {
        tool: level.tool.clone().time(3.0),
        ..level.stops(2)
    }),
];

fn measures(plan: &Plan) -> (u64, i64) {
    (plan.effort(), (plan.time().as_f64() * 1e6).round() as i64)
}

#[test]
fn each_further_rule_leaves_a_large_cave_easy() {
    let (mut planner, mut unproven) = (Planner::new(), Vec::new());
    planner.set_limits(Limits::new().work(10_000_000));
    for (name, rule) in RULES {
        for footprint in [1, 2] {
            let level = rule(Level::cave(5, 128, footprint));
            let route = planner.route(&level.world(), &level.query).unwrap();
            assert_ne!(route.status, Status::Unknown, "{name}, {footprint}");
            let Some(plan) = &route.plan else { continue };
            check::plan(&level.world(), &level.query, plan).unwrap();
            if let Some(bound) = route.bound {
                assert!(plan.effort() as f64 <= 1.25 * bound.as_f64(), "{name}, {footprint}");
                unproven.push(name);
            }
        }
    }
    // On this map the arrow shuts a corridor that the cheapest trees go through.
    assert!(unproven.iter().all(|&name| name == "a stop and an arrow"), "{unproven:?}");
}

#[test]
fn the_cheapest_trees_give_the_measures_of_the_exact_search() {
    let (mut trees, mut exact, mut compared) = (Planner::new(), Planner::new(), 0);
    trees.set_disabled(&[Engine::Star, Engine::Labels, Engine::Relaxation]);
    exact.set_disabled(&[Engine::Tree]).set_limits(Limits::new().work(1_000_000));
    for seed in 0..360 {
        let (name, rule) = RULES[seed % RULES.len()];
        let level = rule(Level::cave(seed as u64, 8 + seed % 4, 1 + seed as u32 / 9 % 2));
        let truth = exact.route(&level.world(), &level.query).unwrap();
        if truth.stopped.is_none() {
            let plan = decide(&mut trees, &level.world(), &level.query);
            assert_eq!(
                plan.as_ref().map(measures),
                truth.plan.as_ref().map(measures),
                "{name}, {seed}"
            );
            compared += usize::from(trees.stages().last().unwrap().engine == Engine::Tree);
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn with_little_work_there_is_a_plan_and_a_bound_on_each_measure() {
    let level = Level::cave(2, 128, 2).stops(12);
    let (cave, mut planner) = (level.world(), Planner::new());
    let best = decide(&mut planner, &cave, &level.query).unwrap();
    let mut second_bounds = 0;
    for work in (0..14).map(|power| 1000 << power).chain([0]) {
        let route =
            planner.set_limits(Limits::new().work(work)).route(&cave, &level.query).unwrap();
        let plan = route.plan.unwrap();
        check::plan(&cave, &level.query, &plan).unwrap();
        let bound = route.bound.map_or(plan.effort(), |bound| bound.as_whole().unwrap());
        assert!(bound <= best.effort() && plan.effort() <= bound + bound / 4 + 2, "{work}");
        assert_eq!(route.second_bound.is_some(), route.bound == Some(plan.effort().into()));
        assert!(route.second_bound.is_none_or(|bound| bound <= best.time()), "{work}");
        second_bounds += usize::from(route.second_bound.is_some_and(|bound| bound > 0));
    }
    assert!(second_bounds > 0);
}

#[test]
fn legs_give_a_first_plan_where_no_tree_is_known() {
    let mut level = Level::cave(3, 128, 2).stops(4);
    level.query = level.query.minimize(Objective::TimeThenEffort);
    let (cave, mut planner) = (level.world(), Planner::new());
    planner.set_limits(Limits::new().work(0)).set_disabled(&[Engine::Tree, Engine::Keys]);
    let route = planner.route(&cave, &level.query).unwrap();
    check::plan(&cave, &level.query, &route.plan.unwrap()).unwrap();
}

#[test]
fn a_tool_that_takes_no_time_is_ground_to_a_field_with_a_key() {
    let text = "S##a\n**#*\nG#A*";
    let cave = world(text, Rules::builtin().breaking(1, 1, None));
    assert_eq!(Planner::new().field(&cave, &Query::new()).unwrap().get((0, 2)), Some(8.into()));
    let level = Level::cave(1, 128, 2).scatter("aA");
    let field = Planner::new().field(&level.world(), &level.query).unwrap();
    assert_eq!(field.status, Status::Optimal);
}

#[test]
fn a_use_that_is_wasted_beside_the_start_is_found_on_a_large_cave() {
    let mut level = Level::cave(3, 200, 2);
    let effort = decide(&mut Planner::new(), &level.world(), &level.query).unwrap().effort();
    level.tool = level.tool.limit(effort as u32 + 3);
    let (cave, mut planner) = (level.world(), Planner::new());
    let found = planner.set_limits(Limits::new().work(10_000_000)).softlock(&cave, &level.query);
    let mistake = found.unwrap().plan.unwrap();
    assert!(mistake.uses().count() >= 4);
    assert_eq!(decide(&mut planner, &cave, &Query::new().after(mistake)), None);
}

#[test]
fn a_pickup_that_is_wasted_where_it_lies_is_found_on_a_large_cave() {
    let mut level = Level::cave(3, 200, 2);
    level.rules = level.rules.terrain(Terrain::new("coin").symbols('o').gives("coin"));
    level.tool = level.tool.spends("coin");
    let (cave, mut planner) = (level.scatter(&"o".repeat(40)).world(), Planner::new());
    assert!(decide(&mut planner, &cave, &Query::new()).is_some_and(|plan| plan.effort() > 0));
    let found = planner.softlock(&cave, &Query::new()).unwrap();
    assert!(planner.stages().iter().all(|stage| !stage.reason.contains("dead end")));
    assert_eq!(decide(&mut planner, &cave, &Query::new().after(found.plan.unwrap())), None);
}

#[test]
fn a_walk_that_is_too_slow_does_not_rule_out_a_use() {
    let level = world("S+G/.9.", Rules::builtin());
    let mut planner = Planner::new();
    planner.set_disabled(&[Engine::Relaxation, Engine::Wavefront, Engine::Rounds, Engine::Labels]);
    let plan = decide(&mut planner, &level, &Query::new().max_time(7)).unwrap();
    assert_eq!(plan.effort(), 1);
    assert!(planner.stages().iter().any(|stage| stage.engine == Engine::Tree));
}
