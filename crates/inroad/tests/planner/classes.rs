//! The classes of query that are decided at any size, even with no work allowed.

use inroad::{
    Digits, Limits, Moves, Objective, Place, Planner, Query, Rules, RulesBuilder, Status, Terrain,
    Tool, World, check,
};

use crate::support::{Random, decide};

const SIZE: (usize, usize) = (230, 170);

fn idle_planner() -> Planner {
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(0));
    planner
}

/// A random world with both ends well inside it, where they are not walled in by chance.
fn large(symbols: &str, rules: RulesBuilder) -> (World, Query) {
    let mut world = Random(7).world(SIZE, symbols, rules);
    for offset in 0..36 {
        for (x, y) in [(20, 20), (180, 140)] {
            world.set_terrain((x + offset % 6, y + offset / 6), "floor").unwrap();
        }
    }
    (world, Query::new().start((22, 22)).goal((182, 142)))
}

/// Each question is decided: with a way to the goal, and with none.
fn assert_decided(world: &World, query: &Query, objectives: &[Objective]) {
    let mut planner = idle_planner();
    for &objective in objectives {
        let query = query.clone().minimize(objective);
        assert!(decide(&mut planner, world, &query).is_some(), "{objective}");
        assert_eq!(decide(&mut planner, world, &query.clone().max_effort(0)), None);
        if objective.second().is_none() {
            assert_eq!(
                planner.field(world, &query).unwrap().status,
                Status::Optimal,
                "{objective}"
            );
        }
    }
    if objectives.len() > 1 {
        let tradeoffs = planner.tradeoffs(world, query).unwrap();
        assert_eq!(tradeoffs.status, Status::Optimal);
        tradeoffs.plans.iter().for_each(|plan| drop(check::plan(world, query, plan).unwrap()));
    }
}

#[test]
fn one_cell_tools_with_limits_times_and_budgets() {
    let dig = Tool::new("dig", ["wall"], "digit_3").effort(2).time(1.5).limit(3);
    let unlock = Tool::new("open", ["door"], "floor").spends("coin");
    let (world, query) =
        large(".......25###+++*", Rules::builtin().moves(Moves::Octile).tool(dig).tool(unlock));
    assert_decided(&world, &query.holding("coin", 4).max_time(5000), Objective::ALL);
}

#[test]
fn one_cell_tools_with_schedules_that_do_not_touch() {
    let (world, query) = large(
        "........379~~~",
        Rules::builtin().digits(Digits::Periods).bridging(999_983, Some(3)),
    );
    let world = with_moat(world, '~');
    assert_decided(&world, &query, Objective::ALL);
}

/// Parts the two ends by a column of one symbol.
fn with_moat(mut world: World, symbol: char) -> World {
    (0..SIZE.1 as i32).for_each(|y| world.set_symbol((100, y), symbol).unwrap());
    world
}

#[test]
fn wide_tools_by_effort_alone() {
    let blast =
        Tool::new("blast", ["wall", "gap"], "digit_2").size(4, 3).effort(3).time(7.0).limit(2);
    let (world, query) = large("...5####+~*", Rules::builtin().breaking(2, 2, None).tool(blast));
    assert_decided(&world, &query, &[Objective::Effort]);
}

#[test]
fn wide_tools_on_uniform_ground_under_any_objective() {
    let lance = Tool::new("lance", ["wall"], "floor").size(1, 5).effort(2).time(3.0).limit(1);
    let (world, query) = large(".....###", Rules::builtin().breaking(3, 3, Some(3)).tool(lance));
    assert_decided(&with_moat(world, '#'), &query, Objective::ALL);
}

#[test]
fn what_any_number_of_keys_can_reach() {
    let rules = (0..64).fold(Rules::builtin(), |rules, item| {
        let item = if item < 6 { char::from(b'a' + item).to_string() } else { item.to_string() };
        rules
            .terrain(Terrain::new(format!("key {item}")).gives(&item))
            .terrain(Terrain::new(format!("lock {item}")).needs(&item))
    });
    let mut random = Random(8);
    let mut world = random.world((200, 150), ".", rules);
    // Each key lies just before its own wall of locks, and the last is behind it.
    for (position, item) in world.rules().items().to_vec().into_iter().enumerate() {
        let x = 3 * position as i32 + 3;
        (0..150).for_each(|y| world.set_terrain((x, y), &format!("lock {item}")).unwrap());
        let key = (if position == 63 { x + 1 } else { x - 1 }, random.below(150) as i32);
        world.set_terrain(key, &format!("key {item}")).unwrap();
    }
    let (mut planner, query) = (idle_planner(), Query::new());
    assert_eq!(decide(&mut planner, &world, &query), None);
    let field = planner.field(&world, &query.clone().minimize(Objective::Effort)).unwrap();
    assert_eq!(field.values().flatten().count(), 192 * 150);
    let query = query.goal((191, 0));
    check::plan(&world, &query, &planner.route(&world, &query).unwrap().plan.unwrap()).unwrap();
}

#[test]
fn networks_of_three_groups() {
    let (world, _) =
        large("..7++#*", Rules::builtin().tool(Tool::new("dig", ["wall"], "floor").effort(3)));
    let world = with_moat(world, '+');
    for objective in [Objective::Effort, Objective::Time] {
        let query = Query::new()
            .join([Place::from([(22, 22), (23, 22), (182, 142)]), Place::Outside])
            .minimize(objective);
        let connection = idle_planner().connect(&world, &query).unwrap();
        assert_eq!(connection.status, Status::Optimal);
        check::network(&world, &query, &connection.network.unwrap()).unwrap();
    }
}
