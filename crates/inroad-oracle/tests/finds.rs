//! Cases that once had a wrong answer, too rare for the short run to meet.

use inroad::{
    Action, CutCorners, Direction, Engine, Link, Moves, Objective, Place, Plan, Planner, Query,
    Question, Rules, RulesBuilder, StepTime, Terrain, Tool, World,
};
use inroad_oracle::Comparer;

#[track_caller]
fn examine(question: Question, world: &World, query: &Query) {
    Comparer::new().examine(question, world, query).unwrap();
}

/// A world whose rows are parted by slashes.
fn world(map: &str, rules: RulesBuilder) -> World {
    World::from_text(&map.replace('/', "\n"), rules.build().unwrap()).unwrap()
}

fn raster<const WIDTH: usize>(rows: &[[f64; WIDTH]], rules: RulesBuilder) -> World {
    World::from_costs(WIDTH, rows.len(), rows.concat(), rules.build().unwrap()).unwrap()
}

/// Floor of some time, and walls.
fn ground(time: f64) -> RulesBuilder {
    Rules::builder()
        .terrain(Terrain::new("floor").symbols(".SG").time(time))
        .terrain(Terrain::new("wall").symbols('#').blocked(true))
}

fn flow_by_effort() -> Query {
    Query::new().minimize(Objective::Effort).direction(Direction::To).flow(true)
}

#[test]
fn a_plan_that_comes_back_after_a_use_sends_no_flow_in_a_circle() {
    let rules = ground(1.)
        .terrain(Terrain::new("rubble"))
        .terrain(Terrain::new("mud").symbols('m').time(0.))
        .tool(Tool::new("blast", ["wall"], "mud").size(2, 2).effort(0))
        .tool(Tool::new("pick", ["wall"], "rubble").effort(2).limit(1))
        .tool(Tool::new("spade", ["wall"], "floor").limit(3));
    let mut world = raster(&[[2., 2., 0., 0.], [-1., 0., -1., 2.], [-1., 256., 2., -1.]], rules);
    world.set_symbol((2, 0), 'm').unwrap();
    world.set_symbol((3, 0), 'm').unwrap();
    examine(Question::Field, &world, &flow_by_effort().goal((1, 2)));
}

#[test]
fn a_plan_that_goes_on_over_the_goal_gives_it_no_next_step() {
    let rules = ground(0.)
        .terrain(Terrain::new("rock").symbols('*').blocked(true))
        .tool(Tool::new("blast", ["wall"], "floor").size(2, 4).limit(1));
    let world = world("...*/#.../##.S/...*/#.#G", rules);
    let query = flow_by_effort().goal([(3, 4), (1, 0)]).within(2.).max_time(260);
    examine(Question::Field, &world, &query);
}

#[test]
fn a_tour_that_begins_on_a_very_slow_cell_ends() {
    let rows = [[4e9, 5e-8, 1e-8, 8e-8], [2e-8, 7e-8, 3e-8, 1e-8], [9e-8, 1e-8, 6e-8, 4e-8]];
    let visits: Place = [(0, 0), (1, 0), (2, 0), (3, 2), (1, 1)].into();
    let query = Query::new().start((0, 0)).goal((0, 2)).visit(visits);
    examine(Question::Route, &raster(&rows, ground(1.)), &query);
}

#[test]
fn a_small_budget_is_left_after_a_very_slow_step() {
    let rules = ground(0.3).terrain(Terrain::new("mud").symbols('m').time(2e8));
    let so_far = Plan::new((0, 0).into(), [Action::Move((1, 0).into())], 0, 0.into());
    let query = Query::new().max_time(2e8 + 0.6).after(so_far);
    examine(Question::Route, &world("Sm.G", rules), &query);
}

#[test]
fn a_blocked_start_in_a_row_of_walls_can_be_left_to_either_side() {
    let world = world("..G/###/S##", ground(1.).link(Link::new("door", '.', 'G')));
    examine(Question::Route, &world, &Query::new().start((2, 1)).leave_blocked(true));
}

#[test]
fn a_budget_of_effort_may_be_nearly_the_greatest_number() {
    let world = world("S#G", ground(1.).tool(Tool::new("dig", ["wall"], "floor")));
    let query = Query::new().minimize(Objective::Time).max_effort(u64::MAX - 1);
    examine(Question::Route, &world, &query);
}

#[test]
fn a_corridor_is_exact_where_two_large_halves_with_fractions_make_a_whole_time() {
    let (slow, half, ice) = (65_536., 2_147_483_648., 4_294_967_295.);
    let rows = [
        [0., 1., ice, slow, ice],
        [0., slow, slow, 0., ice],
        [slow, 1., half, 0., ice],
        [1., 0., 1., ice, half],
        [-1., 1., 2., 1., ice - 1.],
        [ice, ice, half, ice, 2.],
    ];
    let rules = ground(1.).moves(Moves::Eight).cut_corners(CutCorners::Always);
    let world = raster(&rows, rules.step_time(StepTime::Mean));
    let query = Query::new().start(Place::Outside).goal((1, 5)).direction(Direction::Through);
    let mut planner = Planner::new();
    planner.set_disabled(&[Engine::Weighted, Engine::Labels]);
    let field = planner.field(&world, &query.minimize(Objective::Time)).unwrap();
    assert_eq!(field.get((0, 2)).unwrap(), 2_147_549_185_u64);
}

#[test]
fn a_large_time_that_is_whole_once_the_plan_is_straight_is_exact() {
    let dig = Tool::new("dig", ["wall"], "floor").size(1, 2).time(4_294_967_294.);
    let rules = ground(1.).moves(Moves::Octile).cut_corners(CutCorners::One).tool(dig);
    let world = world("##.#/..SG", rules);
    let query = Query::new()
        .start(Place::Any(vec![(2, 1).into(), Place::Outside]))
        .visit([(3, 0), (3, 0)])
        .minimize(Objective::TimeThenEffort);
    let mut planner = Planner::new();
    planner.set_disabled(&[Engine::Keys, Engine::Tour]);
    assert_eq!(planner.route(&world, &query).unwrap().cost.unwrap(), 4_294_967_296_u64);
}

#[test]
fn visits_that_only_two_starts_together_would_join_are_unreachable() {
    let rules = ground(1.)
        .terrain(Terrain::new("rock").symbols('*').blocked(true))
        .tool(Tool::new("pick", ["wall"], "floor").effort(2));
    let query = Query::new().visit([(0, 0), (6, 0)]).goal("floor").minimize(Objective::Effort);
    examine(Question::Route, &world(".#S*S#.", rules), &query);
}

#[test]
fn a_first_plan_with_a_large_fractional_time_does_not_meet_a_bound_some_ticks_below() {
    let rules = ground(0.5)
        .terrain(Terrain::new("free").symbols('0').time(0.))
        .terrain(Terrain::new("grass").symbols('1').time(1.))
        .terrain(Terrain::new("bog").symbols('B').time(4e9))
        .terrain(Terrain::new("key").symbols('a').time(0.5).gives("red"))
        .terrain(Terrain::new("lock").symbols('A').time(0.5).needs("red"));
    let query = Query::new().start([(1, 0), (3, 0)]).via((3, 0)).goal((0, 2));
    examine(Question::Route, &world("#011B/.aAA1/B10a./BA.BB", rules), &query);
}

#[test]
fn a_plan_that_is_best_only_within_the_tolerance_does_not_get_a_whole_time() {
    let rules = ground(1.).moves(Moves::Octile).tool(Tool::new("pick", ["wall"], "floor"));
    let world = raster(&[[-1., 4e9], [0., 3.], [3., 2e9]], rules);
    let query = Query::new().start((0, 2)).goal((1, 0)).minimize(Objective::Time);
    let mut planner = Planner::new();
    planner.set_disabled(&[Engine::Weighted, Engine::Labels]);
    let time = planner.route(&world, &query).unwrap().cost.unwrap().as_f64();
    assert!(time == 4e9 + 1. || time.fract() != 0. && time <= (4e9 + 1.) * (1. + 1e-9), "{time}");
}

#[test]
fn a_huge_starting_value_does_not_hide_which_source_is_nearer() {
    let world = world(".........", ground(1.5));
    let query = Query::new().source((0, 0), 1e15).source((8, 0), 1e15).allocation(true);
    for (sparse, disabled) in [(false, &[][..]), (true, &[]), (false, &[Engine::Weighted])] {
        let (mut planner, query) = (Planner::new(), query.clone().sparse(sparse));
        let field = planner.set_disabled(disabled).field(&world, &query).unwrap();
        let nearest = (0..9).map(|x| field.nearest_source((x, 0)).unwrap());
        assert_eq!(Vec::from_iter(nearest), [0, 0, 0, 0, 0, 1, 1, 1, 1]);
        assert_eq!(planner.field_route(&world, &query, (6, 0)).unwrap().cost.unwrap(), 3);
    }
}
