//! Each fast engine against the general ones, and the vector path against the portable one.

use std::collections::HashSet;

use inroad::{Direction, Engine, Objective, Planner, Query, Rules, Status, World};

use crate::support::{Random, assert_alike, decide, genres, world};

const FAST: [Engine; 11] = [
    Engine::Near,
    Engine::Buckets,
    Engine::Recall,
    Engine::Bitboard,
    Engine::Wavefront,
    Engine::Jump,
    Engine::Weighted,
    Engine::Layers,
    Engine::Keys,
    Engine::Dial,
    Engine::Rounds,
];

/// The usual planner, and one without its fast engines.
struct Pair {
    usual: Planner,
    general: Planner,
    ran: HashSet<Engine>,
}

impl Pair {
    fn new() -> Self {
        let mut general = Planner::new();
        general.set_disabled(&FAST);
        Self { usual: Planner::new(), general, ran: HashSet::new() }
    }

    fn compare_routes(&mut self, world: &World, query: &Query) {
        let plan = decide(&mut self.usual, world, query);
        self.ran.extend(self.usual.stages().iter().map(|stage| stage.engine));
        assert_alike(plan, decide(&mut self.general, world, query), query);
        assert!(self.general.stages().iter().all(|stage| !FAST.contains(&stage.engine)));
    }

    fn compare_fields(&mut self, world: &World, query: &Query) {
        let usual = self.usual.field(world, query).unwrap();
        self.ran.extend(self.usual.stages().iter().map(|stage| stage.engine));
        let general = self.general.field(world, query).unwrap();
        assert_eq!((usual.status, general.status), (Status::Optimal, Status::Optimal));
        for (a, b) in usual.values().zip(general.values()) {
            assert!(a.zip(b).map_or(a == b, |(a, b)| a.matches(b)), "{a:?}, {b:?} for {query:?}");
        }
    }
}

#[test]
fn fast_engines_agree_with_the_labels_engine() {
    let (mut pair, mut random) = (Pair::new(), Random(1));
    for genre in genres() {
        for size in [(70, 45), (130, 20), (9, 140), (40, 30)] {
            let world = random.world(size, genre.symbols, genre.rules.clone());
            for _ in 0..8 {
                pair.compare_routes(&world, &genre.query(&mut random, &world));
            }
            let query = genre.query(&mut random, &world).minimize(genre.objective.first());
            pair.compare_routes(&world, &query.clone().goal("outside"));
            pair.compare_routes(&world, &query.clone().within(6.0));
            pair.compare_fields(&world, &query);
            pair.compare_fields(&world, &query.clone().max_effort(3));
            if !genre.symbols.contains('~') {
                pair.compare_fields(&world, &query.direction(Direction::To));
            }
        }
    }
    for engine in
        [Engine::Bitboard, Engine::Wavefront, Engine::Jump, Engine::Weighted, Engine::Layers]
    {
        assert!(pair.ran.contains(&engine), "{engine} never ran");
    }
}

#[test]
fn the_flood_of_keys_agrees_with_the_exact_engine() {
    let (mut pair, mut random) = (Pair::new(), Random(2));
    for _ in 0..30 {
        let mut world = random.world((40, 30), "..........**ABCD", Rules::builtin());
        for key in "aabbcd".chars() {
            world.set_symbol(random.cell(&world), key).unwrap();
        }
        let query = Query::new().start(random.floor(&world)).goal(random.floor(&world));
        pair.compare_routes(&world, &query.clone().minimize(Objective::Effort));
        pair.compare_fields(&world, &query.minimize(Objective::Effort));
    }
    assert!(pair.ran.contains(&Engine::Keys));
}

#[test]
fn answers_depend_neither_on_the_processor_nor_on_earlier_queries() {
    let (mut kept, mut random) = (Planner::new(), Random(3));
    for genre in genres() {
        let world = random.world((97, 53), genre.symbols, genre.rules.clone());
        for _ in 0..6 {
            let query = genre.query(&mut random, &world).nearest(true);
            let field = query.clone().minimize(genre.objective.first());
            let ask = |planner: &mut Planner| {
                (planner.route(&world, &query).unwrap(), planner.field(&world, &field).unwrap())
            };
            let answers = ask(&mut kept);
            assert!(answers == ask(&mut kept), "asked again: {query:?}");
            assert!(answers == ask(&mut Planner::new()), "a new planner: {query:?}");
            assert!(answers == ask(Planner::new().set_portable(true)), "portable: {query:?}");
        }
    }
}

#[test]
fn the_choice_among_starts_that_are_goals_does_not_depend_on_an_earlier_search() {
    let (mut kept, by_effort) = (Planner::new(), Query::new().minimize(Objective::Effort));
    decide(&mut kept, &Random(0).world((200, 200), "+", Rules::builtin()), &by_effort);
    let (world, both) = (world("..", Rules::builtin()), [(0, 0), (1, 0)]);
    let query = by_effort.start(both).goal(both);
    assert_eq!(decide(&mut kept, &world, &query), decide(&mut Planner::new(), &world, &query));
}

#[test]
fn corridors_that_form_loops_lead_the_fastest_way_where_no_punch_is_needed() {
    let (mut fast, mut slow, mut random) = (Planner::new(), Planner::new(), Random(31));
    fast.set_disabled(&[Engine::Near]);
    slow.set_disabled(&[Engine::Near, Engine::Wavefront]);
    for gaps in [0, 5, 40, 400] {
        let mut world = random.maze((151, 101), Rules::builtin().breaking(2, 2, None));
        for _ in 0..gaps {
            world.set_terrain(random.cell(&world), "floor").unwrap();
        }
        for _ in 0..10 {
            let query = Query::new().start(random.floor(&world)).goal(random.floor(&world));
            let [ours, right] = [&mut fast, &mut slow].map(|planner| {
                decide(planner, &world, &query).map(|plan| (plan.effort(), plan.time()))
            });
            assert_eq!(ours, right, "{query:?}");
        }
    }
}
