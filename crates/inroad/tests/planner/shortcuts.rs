//! The engines for two measures and for small times, against the label search, on maps too large
//! for the brute force.

use inroad::{
    CutCorners, Digits, Engine, Moves, Objective, Place, Plan, Planner, Query, Rules, RulesBuilder,
    Status, World, check,
};

use crate::support::{Random, assert_alike, decide};

const MOVES: [(Moves, CutCorners); 5] = [
    (Moves::Four, CutCorners::Never),
    (Moves::Eight, CutCorners::Never),
    (Moves::Eight, CutCorners::One),
    (Moves::Eight, CutCorners::Always),
    (Moves::Octile, CutCorners::Always),
];

fn breaking(side: u32, (moves, corners): (Moves, CutCorners)) -> RulesBuilder {
    Rules::builtin().breaking(side, side, None).moves(moves).cut_corners(corners)
}

fn without(engines: &[Engine]) -> Planner {
    let mut planner = Planner::new();
    planner.set_disabled(engines);
    planner
}

fn labels() -> Planner {
    use Engine::{Bitboard, Buckets, Dial, Layers, Near, Rounds, Wavefront, Weighted};
    without(&[Bitboard, Buckets, Dial, Layers, Near, Rounds, Wavefront, Weighted])
}

fn last_engine(planner: &Planner) -> Engine {
    planner.stages().last().unwrap().engine
}

/// Asserts that `engine` decides a query as the label search does.
#[track_caller]
fn compare(planner: &mut Planner, engine: Engine, world: &World, query: &Query) -> Option<Plan> {
    let plan = decide(planner, world, query);
    assert_eq!(last_engine(planner), engine, "{query:?}");
    assert_alike(plan.clone(), decide(&mut labels(), world, query), query);
    plan
}

#[test]
fn the_fastest_of_the_easiest_routes() {
    let (mut planner, mut random) = (without(&[Engine::Near]), Random(21));
    let mut cases: Vec<_> = MOVES.map(|moves| (1, moves, "..##3+*")).into();
    for symbols in ["#", ".#", "..###", "..#"] {
        cases.extend(MOVES.map(|moves| (2, moves, symbols)));
        cases.extend([3, 7].map(|side| (side, MOVES[0], symbols)));
    }
    for (side, moves, symbols) in cases {
        let world = random.world((83, 67), symbols, breaking(side, moves));
        let from = Query::new().start(random.floor(&world));
        let goals = [(); 3].map(|()| random.cell(&world));
        for query in [
            Query::new(),
            Query::new().max_effort(9),
            Query::new().start(Place::Outside).goal(goals[0]),
            from.clone().goal(goals[0]),
            from.clone().goal(goals),
            from.clone().goal(goals[1]).within(7.0),
            from.goal(Place::Outside),
        ] {
            compare(&mut planner, Engine::Wavefront, &world, &query);
        }
    }
}

#[test]
fn a_long_route_by_effort_alone_is_nearly_the_fastest() {
    let (mut planner, mut random) = (Planner::new(), Random(22));
    for moves in MOVES {
        for symbols in ["...#", ".#"] {
            let world = random.world((420, 400), symbols, breaking(2, moves));
            let fastest = decide(&mut planner, &world, &Query::new()).unwrap();
            let query = Query::new().minimize(Objective::Effort);
            let plan = decide(&mut planner, &world, &query).unwrap();
            assert_eq!(plan.effort(), fastest.effort());
            let ratio = plan.time().as_f64() / fastest.time().as_f64();
            assert!(ratio < 1.25, "{moves:?} over {symbols}: {ratio} times as long");
        }
    }
}

#[test]
fn tradeoffs_and_budgets_of_time() {
    let (mut planner, mut random) = (Planner::new(), Random(23));
    for (moves, side) in MOVES.into_iter().flat_map(|moves| [(moves, 1), (moves, 2)]) {
        let world = random.world(
            (70, 45),
            if side == 1 { "..4##" } else { "..###" },
            breaking(side, moves),
        );
        let query = Query::new();
        let front = planner.tradeoffs(&world, &query).unwrap();
        assert_eq!((front.status, last_engine(&planner)), (Status::Optimal, Engine::Rounds));
        let expected = labels().tradeoffs(&world, &query).unwrap().plans;
        assert_eq!(front.plans.len(), expected.len(), "{moves:?}");
        for (plan, expected) in front.plans.iter().zip(expected) {
            check::plan(&world, &query, plan).unwrap();
            assert_alike(Some(plan.clone()), Some(expected), &query);
        }
        let fastest = front.plans.last().unwrap();
        let hurried = query.max_time(fastest.time());
        let plan = compare(&mut without(&[Engine::Wavefront]), Engine::Rounds, &world, &hurried);
        assert_alike(plan, decide(&mut planner, &world, &hurried), &hurried);
    }
}

#[test]
fn the_fastest_route_within_a_tight_budget() {
    let (mut planner, mut random) = (Planner::new(), Random(24));
    let world = random.world((140, 130), ".#", breaking(2, MOVES[0]));
    let least = decide(&mut planner, &world, &Query::new()).unwrap().effort();
    for objective in [Objective::Time, Objective::TimeThenEffort] {
        let query = Query::new().minimize(objective).max_effort(least + 2);
        compare(&mut planner, Engine::Rounds, &world, &query).unwrap();
        let engines = Vec::from_iter(planner.stages().iter().map(|stage| stage.engine));
        assert_eq!(engines, [Engine::Labels, Engine::Rounds], "the label search goes first");
    }
}

#[test]
fn tick_by_tick() {
    let (mut planner, mut random) =
        (without(&[Engine::Recall, Engine::Weighted, Engine::Layers]), Random(25));
    let crossings = |uses| Rules::builtin().digits(Digits::Periods).bridging(5, uses);
    for (symbols, rules) in [
        (".....379~~*", crossings(Some(1))),
        ("....27~~~", crossings(Some(6))),
        ("...9~~", crossings(None)),
        (".159##", Rules::builtin().breaking(1, 1, Some(15))),
    ] {
        let world = random.world((90, 70), symbols, rules);
        for _ in 0..8 {
            let starts = [random.floor(&world), random.floor(&world)];
            let goals = [random.cell(&world), random.cell(&world)];
            let query = Query::new().start(starts).goal(goals).minimize(Objective::Time);
            // With one goal, a beam goes first and sets a deadline.
            let single = query.clone().start(starts[0]).goal(goals[0]);
            for query in
                [query.clone().depart(3), query.max_time(40), single.clone().max_time(70), single]
            {
                let plan = compare(&mut planner, Engine::Dial, &world, &query);
                let cost = planner.route(&world, &query.cost_only(true)).unwrap().cost;
                assert_eq!(cost, plan.map(|plan| plan.time()));
            }
        }
    }
}

#[test]
fn a_search_tick_by_tick_takes_over_where_the_goal_is_no_guide() {
    let rules = Rules::builtin().digits(Digits::Periods).bridging(5, Some(1));
    let world = Random(26).world((120, 120), ".......3799~~", rules);
    compare(&mut Planner::new(), Engine::Dial, &world, &Query::new().minimize(Objective::Time))
        .unwrap();
}
