//! Sixteen moves, slopes and globes: on larger maps than the brute force takes, and with gaps.

use inroad::check::{self, FaultKind};
use inroad::{
    Action, Cell, Direction, Engine, ErrorKind, Globe, Moves, Plan, Planner, Query, Rules,
    RulesBuilder, StepTime, Walk, World,
};

use crate::support::{Random, decide, world};

/// Hills with a time for each cell, and here and there a cell that has no height.
fn hills(random: &mut Random, rules: RulesBuilder, is_round: bool) -> World {
    let (width, height) = (61, 47);
    let costs = Vec::from_iter((0..width * height).map(|_| 0.5 + random.below(8) as f64 / 4.0));
    let mut world = World::from_costs(width, height, costs, rules.build().unwrap()).unwrap();
    let altitude = |index: usize| match random.below(25) {
        0 => f64::NAN,
        bump => ((index % width) as f64 / 5.0).sin() * 2.0 + bump as f64 / 50.0,
    };
    world.set_elevation((0..width * height).map(altitude).collect()).unwrap();
    let length = |row: usize, across: u32, down: u32| {
        (f64::from(across) * (1.5 - row as f64 / 40.0)).hypot(down.into())
    };
    world.set_globe(is_round.then(|| Globe::new(height, true, length).unwrap())).unwrap();
    world
}

fn assert_near(found: Option<f64>, expected: Option<f64>) {
    let is_near = found.zip(expected).is_some_and(|(a, b)| (a - b).abs() <= 1e-9 * b);
    assert!(is_near || found == expected, "{found:?}, not {expected:?}");
}

#[test]
fn fields_both_ways_agree_with_routes_that_the_checker_accepts() {
    let (mut random, mut planner) = (Random(17), Planner::new());
    for moves in [Moves::Four, Moves::Octile, Moves::Sixteen] {
        for (walk, slope) in
            [(None, None), (Some(Walk::Naismith), None), (Some(Walk::Tobler), Some(0.6))]
        {
            let rules = Rules::builtin().moves(moves).step_time(StepTime::Mean);
            let rules = rules.walk(walk).max_slope(slope);
            for is_round in [false, true] {
                let world = hills(&mut random, rules.clone(), is_round);
                let hub = random.floor(&world);
                let from = planner.field(&world, &Query::new().start(hub)).unwrap();
                assert_eq!(planner.stages().last().unwrap().engine, Engine::Weighted);
                let query = Query::new().goal(hub).direction(Direction::To).flow(true);
                let to = planner.field(&world, &query).unwrap();
                for cell in [(); 3].map(|()| random.floor(&world)) {
                    for (field, start, goal) in [(&from, hub, cell), (&to, cell, hub)] {
                        let plan =
                            decide(&mut planner, &world, &Query::new().start(start).goal(goal));
                        let value = field.get(cell).map(|value| value.as_f64());
                        assert_near(value, plan.map(|plan| plan.time().as_f64()));
                    }
                    let Some(time) = to.get(cell) else { continue };
                    let trail = std::iter::successors(to.next_step(cell), |&at| to.next_step(at));
                    let flow = Plan::new(cell, trail.map(Action::Move), 0, time);
                    check::plan(&world, &Query::new().start(cell).goal(hub), &flow).unwrap();
                }
            }
        }
    }
}

#[test]
fn a_cell_with_no_height_stays_blocked() {
    let mut world = world("S+G", Rules::builtin().walk(Walk::Naismith).breaking(1, 1, None));
    world.set_elevation(vec![0.0, f64::NAN, 0.0]).unwrap();
    assert_eq!(decide(&mut Planner::new(), &world, &Query::new()), None);
    assert!(world.set_terrain((1, 0), "floor").unwrap_err().to_string().contains("no height"));
    world.set_rules(Rules::default()).unwrap();
    assert_eq!(world.time((1, 0)), None);
}

#[test]
fn an_elevation_model_takes_just_the_time_of_whichever_walk() {
    let rules = |walk| Rules::builtin().cell_size(100., 100.).walk(walk).build().unwrap();
    let mut world = World::from_heights(2, 1, vec![5.0, 0.0], rules(Walk::Naismith)).unwrap();
    let time = |world: &World| {
        let query = Query::new().start((0, 0)).goal((1, 0));
        decide(&mut Planner::new(), world, &query).map(|plan| plan.time().as_f64())
    };
    assert_near(time(&world), Some(72.0 - 5.0 * 1.9998));
    world.set_rules(rules(Walk::Tobler)).unwrap();
    assert_near(time(&world), Some(60.0));
}

#[test]
fn the_checker_and_why_not_name_a_cliff() {
    let mut world = world("S.G", Rules::builtin().max_slope(1.0));
    let lack = Planner::new().route(&world, &Query::new()).unwrap_err();
    assert!(lack.to_string().contains("no heights"), "{lack}");
    world.set_elevation(vec![0.0, 1.0, 2.5]).unwrap();
    let plan =
        Plan::new(Cell::new(0, 0), [1, 2].map(|x| Action::Move(Cell::new(x, 0))), 0, 2.into());
    let rejection = check::plan(&world, &Query::new(), &plan).unwrap_err();
    assert!(
        matches!(rejection, check::Rejection::Fault(fault) if fault.kind() == FaultKind::TooSteep)
    );
    let barriers = Planner::new().why_not(&world, &Query::new()).unwrap().unwrap().barriers;
    assert_eq!((&*barriers[0].terrain, &barriers[0].cells[..]), ("steep", &[Cell::new(2, 0)][..]));
}

#[test]
fn what_does_not_combine_is_refused_by_name() {
    let refusal = |rules: RulesBuilder, query: Query| {
        let mut world = world("S.G", rules);
        world.set_elevation(vec![0.0; 3]).unwrap();
        let error = Planner::new().route(&world, &query).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Refused);
        error.to_string()
    };
    let turning = Rules::builtin().moves(Moves::Sixteen).turn_time(1.0);
    assert!(refusal(turning, Query::new()).contains("sixteen"));
    let walking = Rules::builtin().walk(Walk::Tobler);
    assert!(refusal(walking, Query::new().smooth(true)).contains("`walk`"));
}
