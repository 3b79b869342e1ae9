//! Blocked starts, carrying on, and floors, which a query sees through a view of its world.

use inroad::{
    Action, Cell, Direction, Engine, Link, Moves, Plan, Planner, Query, Rules, Status, StepTime,
    Terrain, Tool, World, check,
};

/// Rules of 256 terrains, of which only the last is blocked, and a map on which each stands once.
/// Terrain `n` takes the time `n + 1`, and the first gives a key.
fn every_terrain(blocked: bool) -> World {
    let terrain = |id: u8| Terrain::new(format!("t{id}")).time(f64::from(id) + 1.);
    let mut rules =
        (0..=u8::MAX).map(terrain).fold(Rules::builder(), |rules, next| rules.terrain(next));
    rules = rules.terrain(terrain(0).gives("key")).terrain(terrain(255).blocked(blocked));
    if blocked {
        rules = rules.tool(Tool::new("dig", ["t255"], "t1").size(2, 1));
    }
    let rules = rules.link(Link::new("stairs", (255, 0), (0, 2)));
    World::from_terrain_ids(256, 1, (0..=u8::MAX).collect(), rules.build().unwrap()).unwrap()
}

fn time(world: &World, query: &Query) -> Option<f64> {
    let route = Planner::new().route(world, query).unwrap();
    assert!(matches!(route.status, Status::Optimal | Status::Unreachable), "{route:?}");
    route.plan.map(|plan| check::plan(world, query, &plan).map(|_| plan.time().as_f64()).unwrap())
}

fn walk(start: (i32, i32), to: (i32, i32)) -> Plan {
    Plan::new(start.into(), [Action::Move(to.into())], 0, 0.into())
}

#[test]
fn rules_with_no_room_for_a_terrain_take_every_view() {
    let world = every_terrain(true);
    let carried_on = Query::new().start((0, 0)).goal((3, 0)).after(walk((0, 0), (1, 0)));
    assert_eq!(time(&world, &carried_on), Some(7.));
    let left = Query::new().start((255, 0)).goal((253, 0)).leave_blocked(true);
    assert_eq!(time(&world, &left), Some(509.));

    let open = every_terrain(false);
    let small = World::from_terrain_ids(2, 1, vec![1, 2], open.rules().clone()).unwrap();
    let tower = World::from_floors([("a", open), ("b", small)]).unwrap();
    // The only way leads over the stairs, at the far end.
    assert_eq!(time(&tower, &Query::new().start((0, 0)).goal((1, 2))), Some(32_899.));
    let field = Planner::new().field(&tower, &Query::new().start((0, 2))).unwrap();
    assert_eq!([(1, 2), (2, 2), (0, 1)].map(|cell| field.get(cell)), [Some(3.into()), None, None]);
}

#[test]
fn a_step_from_a_blocked_start_costs_as_the_cell_entered_does() {
    let rules = Rules::builtin().step_time(StepTime::Mean).cell_size(100., 100.).build().unwrap();
    let world = World::from_costs(3, 1, [-1., 0.25, 0.75], rules).unwrap();
    let query = Query::new().start((0, 0)).goal((2, 0)).leave_blocked(true);
    assert_eq!(time(&world, &query), Some(75.));
    for (direction, values) in [(Direction::From, [0., 25., 75.]), (Direction::To, [75., 50., 0.])]
    {
        let field = Planner::new().field(&world, &query.clone().direction(direction)).unwrap();
        assert_eq!(Vec::from_iter(field.values()), values.map(|value| Some(value.into())));
    }
}

#[test]
fn what_is_left_of_a_budget_keeps_the_tolerance_of_the_whole() {
    let rules = Rules::builder().terrain(Terrain::new("floor").symbols("SG").time(0.1));
    let rules = rules.terrain(Terrain::new("mud").symbols("m").time(1e8)).build().unwrap();
    let world = World::from_text("SmG", rules).unwrap();
    let query = Query::new().after(walk((0, 0), (1, 0)));
    assert_eq!(time(&world, &query.clone().max_time(1e8 + 0.1)), Some(0.1));
    assert_eq!(time(&world, &query.max_time(1e8 - 0.05)), None);
}

#[test]
fn a_cell_that_was_cleared_takes_the_time_of_what_it_became() {
    let rules = Rules::builtin().breaking(1, 1, None).build().unwrap();
    let mut world = World::from_costs(3, 1, [4., 7., 9.], rules).unwrap();
    world.set_terrain((1, 0), "wall").unwrap();
    let query = Query::new().start((0, 0)).goal((2, 0));
    let plan = Planner::new().route(&world, &query).unwrap().plan.unwrap();
    let used = Plan::new(Cell::new(0, 0), plan.actions().take(1), 1, 0.into());
    assert_eq!(time(&world, &query.clone().after(used)), Some(10.));
    check::plan(&world, &query, &plan).unwrap().apply(&mut world).unwrap();
    assert_eq!(time(&world, &query), Some(10.));
}

#[test]
fn a_world_keeps_its_tables_while_others_are_asked() {
    let rules = Rules::builtin().moves(Moves::Octile).build().unwrap();
    let cave = |wall: i32| {
        let symbol = |cell: Cell| if cell.x % 8 == wall && cell.y % 50 != 0 { '*' } else { '.' };
        World::from_fn(200, 200, rules.clone(), symbol).unwrap()
    };
    let (query, mut planner) = (Query::new().start((0, 20)).goal((199, 180)), Planner::new());
    let mut steps = |world: &World, query: &Query| {
        planner.route(world, query).unwrap();
        let jump = planner.stages().iter().find(|stage| stage.engine == Engine::Jump);
        jump.map(|stage| stage.steps)
    };
    let alone = cave(3);
    let expected = [(); 3].map(|()| steps(&alone, &query).unwrap());
    assert!(expected[1] < expected[0], "the first query makes a table: {expected:?}");

    let (first, second) = (cave(3), cave(5));
    let in_turn = [(); 3].map(|()| {
        steps(&second, &query);
        steps(&first, &query.clone().after(walk((0, 20), (0, 21))));
        steps(&first, &query).unwrap()
    });
    assert_eq!(in_turn, expected);
}

#[test]
fn a_blocked_start_may_lie_in_the_rock_between_two_parts_of_a_map() {
    let rules = Rules::builtin().link(Link::new("chute", '.', (2, 1))).build().unwrap();
    let world = World::from_text("***\n..G\n***\nS**", rules).unwrap();
    assert_eq!(time(&world, &Query::new().start((2, 2)).leave_blocked(true)), Some(1.));
}

#[test]
fn the_cells_of_places_and_links_count_against_the_memory_limit() {
    use inroad::{Limits, Question, Stop};

    let ground = |rules: inroad::RulesBuilder| {
        World::from_fn(500, 500, rules.build().unwrap(), |_| '.').unwrap()
    };
    let (open, linked) = (
        ground(Rules::builtin()),
        ground(Rules::builtin().link(Link::new("lift", (0, 0), "floor"))),
    );
    let near =
        Query::new().start((0, 0)).goal((3, 0)).join([(0, 0), (3, 0)]).points([(0, 0), (3, 0)]);
    let everywhere = Query::new().start('.').goal("anywhere").join("floor").points("floor");
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().memory(2 << 20));
    assert_eq!(planner.route(&open, &near).unwrap().status, Status::Optimal);
    for &question in Question::ALL {
        for (world, query) in [(&open, &everywhere), (&linked, &near)] {
            let answer = planner.ask(question, world, query).unwrap();
            assert_eq!(
                (answer.status(), answer.stopped()),
                (Status::Unknown, Some(Stop::Memory)),
                "{question}"
            );
            assert_eq!(planner.stages(), [], "{question}");
        }
    }
}
