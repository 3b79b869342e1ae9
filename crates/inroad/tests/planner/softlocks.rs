//! Soft-locks on maps too large for the brute force, and carrying on from a plan.

use inroad::{
    Action, Cell, CutCorners, Direction, Engine, Limits, Moves, Plan, Planner, Query, Rules,
    Status, Terrain, Tool, Use, World, check,
};

/// Mostly the first of the symbols, with the start and the goal in opposite corners.
fn scattered(side: usize, symbols: &str, seed: u64, rules: Rules) -> World {
    let (symbols, mut state) = (Vec::from_iter(symbols.chars()), seed);
    let last = side as i32 - 1;
    World::from_fn(side, side, rules, |cell| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        match (cell.x, cell.y) {
            (0, 0) => 'S',
            corner if corner == (last, last) => 'G',
            _ => symbols[(state >> 33) as usize % symbols.len()],
        }
    })
    .unwrap()
}

/// Its witness can finish before its last action, and cannot after it.
fn assert_stuck(world: &World) -> Plan {
    let mut planner = Planner::new();
    let softlock = planner.softlock(world, &Query::new()).unwrap();
    assert_eq!(softlock.status, Status::Stuck);
    let witness = softlock.plan.unwrap();
    check::witness(world, &Query::new(), &witness).unwrap();
    let count = witness.actions().count();
    let [before, after] = [count - 1, count].map(|count| {
        let part = Plan::new(witness.start(), witness.actions().take(count), 0, 0.into());
        planner.route(world, &Query::new().after(part)).unwrap().status
    });
    assert!(matches!(before, Status::Optimal | Status::Feasible), "{before}");
    assert_eq!(after, Status::Unreachable);
    witness
}

#[test]
fn the_traps_are_what_two_fields_say_across_the_words_of_a_row() {
    let moves = [
        (Moves::Four, CutCorners::Never),
        (Moves::Eight, CutCorners::One),
        (Moves::Eight, CutCorners::Always),
    ];
    let (mut planner, mut stuck) = (Planner::new(), 0);
    for (seed, (moves, corners)) in (0..24).zip(moves.into_iter().cycle()) {
        let rules = Rules::builtin().moves(moves).cut_corners(corners).build().unwrap();
        let world = scattered(126 + seed as usize % 5, "..............+***^>v<", seed, rules);
        let softlock = planner.softlock(&world, &Query::new()).unwrap();
        // The game ends at the goal, so nothing lies beyond it.
        let mut ending = world.clone();
        let exit = Terrain::new("exit").symbols('@').exits([]);
        ending.set_rules(world.rules().to_builder().terrain(exit).build().unwrap()).unwrap();
        ending.set_terrain(world.cells_of(&'G'.into()).unwrap()[0], "exit").unwrap();
        let from = planner.field(&ending, &Query::new()).unwrap();
        let to = planner.field(&world, &Query::new().direction(Direction::To)).unwrap();
        let floor = |cell: &Cell| world.time(*cell).is_some();
        let all = world.cells_of(&"anywhere".into()).unwrap().into_iter().filter(floor);
        let traps: Vec<_> =
            all.filter(|&it| from.get(it).is_some() && to.get(it).is_none()).collect();
        if to.get((0, 0)).is_none() {
            assert_eq!(softlock.status, Status::Unreachable);
        } else {
            assert_eq!(Vec::from_iter(softlock.traps.into_iter().flatten().filter(floor)), traps);
            stuck += usize::from(softlock.status == Status::Stuck);
        }
    }
    assert!(stuck >= 8, "{stuck}");
}

fn three_walls(rules: Rules) -> World {
    let symbol = |Cell { x, y, .. }| match (x, y) {
        (0, 0) => 'S',
        (59, 59) => 'G',
        _ if [20, 35, 50].contains(&x) || x % 3 == 1 && y % 3 == 1 => '#',
        _ => '.',
    };
    World::from_fn(60, 60, rules, symbol).unwrap()
}

#[test]
fn a_wasted_bomb_is_found_among_millions_of_ways_to_spend_them() {
    let world = three_walls(Rules::builtin().breaking(1, 1, Some(4)).build().unwrap());
    assert!(assert_stuck(&world).uses().count() >= 2);
}

#[test]
fn bombs_that_are_not_needed_cannot_be_wasted() {
    let rules = Rules::builtin().breaking(2, 2, Some(3)).tool(Tool::new("dig", ["wall"], "floor"));
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(10_000));
    let softlock = planner.softlock(&three_walls(rules.build().unwrap()), &Query::new()).unwrap();
    assert_eq!(softlock.status, Status::Safe);
}

#[test]
fn a_limit_gives_unknown_and_never_safe() {
    let world = three_walls(Rules::builtin().breaking(1, 1, Some(4)).build().unwrap());
    let mut planner = Planner::new();
    planner
        .set_limits(Limits::new().work(100))
        .set_disabled(&[Engine::Regions, Engine::Relaxation]);
    let softlock = planner.softlock(&world, &Query::new()).unwrap();
    assert_eq!((softlock.status, softlock.stopped.is_some()), (Status::Unknown, true));
}

#[test]
fn a_key_that_is_left_above_a_ledge_is_a_mistake() {
    let world = World::from_text("S..a\n*v**\n*.AG", Rules::default()).unwrap();
    assert_eq!(assert_stuck(&world).end(), Cell::new(1, 1));
}

#[test]
fn an_opened_door_still_bars_a_diagonal() {
    let world =
        World::from_text("S+\n.G", Rules::builtin().moves(Moves::Eight).build().unwrap()).unwrap();
    let door = Cell::new(1, 0);
    let opened = Plan::new(Cell::new(0, 0), [Action::Use(Use::new(0, door, door))], 0, 0.into());
    let query = Query::new().after(opened);
    let plan = Planner::new().route(&world, &query).unwrap().plan.unwrap();
    assert_eq!((plan.effort(), plan.time()), (0, 2.into()));
    assert_eq!(check::plan(&world, &query, &plan).unwrap().earlier_changes()[0].cell, door);
}

#[test]
fn a_plan_to_carry_on_from_must_keep_the_rules() {
    let world = World::from_text("S+G", Rules::default()).unwrap();
    let query = Query::new().after(Plan::new(
        Cell::new(0, 0),
        [Action::Move(Cell::new(1, 0))],
        0,
        1.into(),
    ));
    let error = Planner::new().softlock(&world, &query).unwrap_err();
    assert_eq!(error.to_string(), r#"`after`: actions[0]: (1, 0) is "door", which is blocked"#);
}

#[test]
fn a_lock_can_be_left_after_its_item_is_spent_on_it() {
    let rules = Rules::builtin().tool(Tool::new("open", ["door"], "floor").spends("a"));
    let world = World::from_text("GSA+", rules.build().unwrap()).unwrap();
    let (lock, door) = (Cell::new(2, 0), Cell::new(3, 0));
    let actions = [Action::Move(lock), Action::Use(Use::new(0, door, door))];
    let so_far = Plan::new(Cell::new(1, 0), actions, 1, 1.into());
    let route = Planner::new().route(&world, &Query::new().holding("a", 1).after(so_far)).unwrap();
    assert_eq!(route.plan.unwrap().time(), 2);
}
