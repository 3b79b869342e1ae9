//! Bodies and turning on levels of ordinary size.

use inroad::{
    Cell, Compass, Direction, Engine, ErrorKind, Limits, Link, Moves, Objective, Place, Planner,
    Query, Question, Rules, RulesBuilder, Status, StepTime, Tool, Unit, World, check,
};

use crate::support::{Random, SQUARE_MOVES, assert_alike, best, decide, world};

/// So many rooms of 9×9 cells a side, in walls of one terrain. Two in three walls have a door of
/// three cells, and so has each along the top and the right.
fn rooms(count: usize, wall: char, rules: RulesBuilder) -> World {
    let (side, mut random) = (10 * count - 1, Random(7));
    let is_wall = |index: usize| index % side % 10 == 9 || index / side % 10 == 9;
    let mut map: Vec<char> =
        (0..side * side).map(|at| if is_wall(at) { wall } else { '.' }).collect();
    for (column, row) in (0..count * count).map(|room| (room % count, room / count)) {
        let (x, y) = (10 * column, 10 * row);
        if column + 1 < count && (row == 0 || random.below(3) > 0) {
            let top = y + random.below(7);
            (top..top + 3).for_each(|y| map[y * side + x + 9] = '+');
        }
        if row + 1 < count && (column + 1 == count || random.below(3) > 0) {
            map[(y + 9) * side + x + random.below(7)..][..3].fill('+');
        }
    }
    (map[0], map[side * side - 1]) = ('S', 'G');
    world(&map.chunks(side).map(String::from_iter).collect::<Vec<_>>().join("/"), rules)
}

#[test]
fn a_body_opens_just_the_leaves_that_it_needs() {
    for (side, moves) in [(2, Moves::Four), (3, Moves::Octile)] {
        let world = rooms(7, '*', Rules::builtin().body(side, side).moves(moves));
        let mut planner = Planner::new();
        let plan = decide(&mut planner, &world, &Query::new()).unwrap();
        assert_eq!(plan.effort(), 12 * u64::from(side));
        for (direction, objective) in [
            (Direction::From, Objective::Time),
            (Direction::From, Objective::Effort),
            (Direction::To, Objective::Time),
        ] {
            let query = Query::new().direction(direction).minimize(objective);
            assert_eq!(planner.field(&world, &query).unwrap().status, Status::Optimal, "{query:?}");
        }
        assert_eq!(planner.softlock(&world, &Query::new()).unwrap().status, Status::Safe);
    }
}

#[test]
fn a_body_that_digs_gets_a_plan_and_a_bound() {
    let mut world =
        Random(1).world((64, 64), "..##", Rules::builtin().breaking(1, 1, None).body(2, 2));
    for cell in [(1, 0), (0, 1), (1, 1)] {
        world.set_symbol(cell, '.').unwrap();
    }
    let mut planner = Planner::new();
    let route =
        planner.set_limits(Limits::new().work(20_000_000)).route(&world, &Query::new()).unwrap();
    let plan = route.plan.unwrap();
    check::plan(&world, &Query::new(), &plan).unwrap();
    assert!(route.bound.is_none_or(|bound| bound.as_f64() >= plan.effort() as f64 / 4.0));
}

#[test]
fn turning_with_doors_and_a_key_is_proven_by_effort() {
    let mut world = rooms(6, '*', Rules::builtin().turn_time(2.0));
    for (cell, symbol) in [((55, 4), 'a'), ((57, 58), 'A'), ((58, 57), 'A')] {
        world.set_symbol(cell, symbol).unwrap();
    }
    let query = Query::new().facing(Compass::West).minimize(Objective::Effort);
    assert_eq!(best(&world, &query).unwrap().0, 10);
    assert!(best(&world, &query.minimize(Objective::Time)).is_some());
}

#[test]
fn the_bare_classes_need_no_work() {
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(0));
    for rules in [
        Rules::builtin().turn_time(3.0),
        Rules::builtin().body(2, 3).turn_time(0.5),
        Rules::builtin().body(3, 2),
    ] {
        let mut world = Random(3).world((150, 150), &format!("{}25*", ".".repeat(40)), rules);
        (1..9).for_each(|at| world.set_symbol((at % 3, at / 3), '.').unwrap());
        for question in [Question::Route, Question::Tradeoffs, Question::Field, Question::Softlock]
        {
            let answer =
                planner.ask(question, &world, &Query::new().goal((140, 140)).within(4.0)).unwrap();
            assert_eq!(answer.stopped(), None, "{question}");
        }
    }
}

#[test]
fn the_eroded_map_follows_edits_for_each_unit() {
    let (mut random, mut fast, mut plain) = (Random(5), Planner::new(), Planner::new());
    plain.set_disabled(&[Engine::Erosion]);
    for (&moves, symbols) in SQUARE_MOVES.iter().zip([".", ".3", ".25"]) {
        let units = [Unit::new("ogre").body(2, 2), Unit::new("cart").body(3, 1)];
        let rules = units.into_iter().fold(Rules::builtin().moves(moves), RulesBuilder::unit);
        let mut world = random.world((70, 50), &(symbols.repeat(12) + "*"), rules);
        let mut eroded = 0;
        for turn in 0..200 {
            let cell = random.cell(&world);
            match turn {
                150.. if random.below(2) == 0 => drop(world.set_time(cell, 4.0)),
                _ => world.set_symbol(cell, random.symbol("..*")).unwrap(),
            }
            let mut query = Query::new().start(random.floor(&world)).goal(random.cell(&world));
            query.unit = Some(["ogre", "cart"][random.below(2)].into());
            query.avoid = (turn % 3 == 0).then(|| (0..20).map(|_| random.cell(&world)).collect());
            if plain.route(&world, &query).is_ok() {
                assert_alike(
                    decide(&mut fast, &world, &query),
                    decide(&mut plain, &world, &query),
                    &query,
                );
                eroded += usize::from(fast.stages()[0].engine == Engine::Erosion);
            }
        }
        assert!(eroded > 80, "{eroded}");
    }
}

#[test]
fn landmarks_shorten_the_search_with_turns_and_keep_its_times() {
    let (mut random, mut guided) = (Random(11), Planner::new());
    let rules = Rules::builtin().turn_time(1.0);
    let lift = Link::new("lift", (3, 3), (100, 80)).time(20.0);
    for (rules, symbols, leaves_blocked) in [
        (rules.clone(), "....**", true),
        (rules.clone().link(lift), "....2**", true),
        (rules.clone().moves(Moves::Octile).turn_time(0.3), "...3*", true),
        (rules.clone().moves(Moves::Hex), "...**", true),
        (rules.body(2, 1), "........9*", false),
    ] {
        let mut world = random.world((120, 90), symbols, rules);
        [(3, 3), (100, 80)].into_iter().for_each(|end| world.set_symbol(end, '.').unwrap());
        guided.prepare(&world, &Query::new()).unwrap();
        let mut steps = [0, 0];
        for _ in 0..40 {
            let query = Query::new().start(random.cell(&world)).goal(random.floor(&world));
            let query = query.facing(Compass::West).leave_blocked(leaves_blocked);
            let mut plain = Planner::new();
            if let Some(best) = plain.route(&world.clone(), &query).ok().and_then(|it| it.plan) {
                assert_alike(decide(&mut guided, &world, &query), Some(best), &query);
                for (steps, planner) in steps.iter_mut().zip([&guided, &plain]) {
                    *steps += planner.stages().last().unwrap().steps;
                }
            }
        }
        assert!(steps[0] < steps[1], "{symbols}: {steps:?}");
    }
}

#[test]
fn why_not_names_the_gap_that_is_too_narrow() {
    let world = world("S.*../...../..*.G", Rules::builtin().body(2, 2));
    let why = Planner::new().why_not(&world, &Query::new()).unwrap().unwrap();
    assert_eq!(why.narrow_gaps, [Cell::new(2, 1)]);
    assert_eq!(why.barriers[0].cells, [Cell::new(2, 0), Cell::new(2, 2)]);
    assert_eq!(why.reached.len(), 6);
}

#[test]
fn a_plan_is_carried_on_the_way_that_it_faces() {
    let world = world("S../..G", Rules::builtin().turn_time(5.0));
    let first = decide(&mut Planner::new(), &world, &Query::new().goal((0, 1))).unwrap();
    assert_eq!(best(&world, &Query::new().after(first)), Some((0, 7)));
}

#[test]
fn refusals_name_both_keys() {
    let (body, turning) = (Rules::builtin().body(2, 1), Rules::builtin().turn_time(1.0));
    let giving = Rules::builtin().tool(Tool::new("open", ["door"], "floor").gives("a"));
    let (query, to) = (Query::new(), Query::new().direction(Direction::To));
    for (map, rules, question, query, keys) in [
        ("$.$", body.clone(), Question::Connect, query.clone(), ["connect", "body"]),
        ("S.G", body.clone(), Question::Seal, query.clone(), ["seal", "body"]),
        (
            "S.G",
            body.clone(),
            Question::Route,
            Query::new().goal(Place::Outside),
            ["outside", "body"],
        ),
        ("S.>G", body.clone(), Question::Route, query.clone(), ["one-way", "body"]),
        (
            "S.G",
            body.clone().link(Link::new("lift", 'S', 'G')),
            Question::Route,
            query.clone(),
            ["link", "body"],
        ),
        (
            "S.G",
            body.clone().step_time(StepTime::Mean),
            Question::Route,
            query.clone(),
            ["step_time", "body"],
        ),
        ("S.G", body.moves(Moves::Hex), Question::Route, query.clone(), ["hex", "body"]),
        ("$.$", turning.clone(), Question::Connect, query.clone(), ["connect", "turn_time"]),
        ("S.G", turning, Question::Field, to.flow(true), ["flow", "turn_time"]),
        ("S+G", giving, Question::Seal, query, ["seal", "gives"]),
    ] {
        let error = Planner::new().ask(question, &world(map, rules), &query).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Refused);
        assert!(keys.iter().all(|key| error.to_string().contains(key)), "{error}");
    }
    assert_eq!(Rules::builtin().body(65, 1).build().unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(Rules::builtin().body(0, 1).build().unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(Rules::builtin().turn_time(-1.0).build().unwrap_err().kind(), ErrorKind::Invalid);
}
