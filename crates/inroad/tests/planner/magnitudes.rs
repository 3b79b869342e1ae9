//! Times of very different sizes in one world. No large one may blur the others.

use inroad::check::{self, FaultKind, Rejection};
use inroad::{
    Action, Direction, Limits, Objective, Place, Plan, Planner, Query, Rules, RulesBuilder, Status,
    Terrain, World,
};

use crate::support::{best, decide, world};

fn raster<const WIDTH: usize>(rows: &[[f64; WIDTH]]) -> World {
    World::from_costs(WIDTH, rows.len(), rows.concat(), Rules::default()).unwrap()
}

/// The time of a best tour, found with little work.
fn tour(world: &World, goal: (i32, i32), visits: &[(i32, i32)]) -> inroad::Cost {
    let visits: Place = visits.iter().copied().collect();
    let query = Query::new().start((0, 0)).goal(goal).visit(visits);
    decide(Planner::new().set_limits(Limits::new().work(1_000_000)), world, &query).unwrap().time()
}

#[test]
fn a_tour_does_not_feel_the_time_of_its_start() {
    let digits = [[0., 5., 1., 8.], [2., 7., 3., 1.], [9., 1., 6., 4.], [3., 8., 2., 5.]];
    let visits = [(0, 0), (3, 0), (1, 2), (3, 3), (1, 0), (2, 1)];
    let whole = tour(&raster(&digits), (0, 3), &visits).as_f64();
    for (unit, start) in [(1e-8, 4e9), (1e-3, 9999.), (1e-9, 1.)] {
        let mut rows = digits.map(|row| row.map(|digit| digit * unit));
        rows[0][0] = start;
        assert!(tour(&raster(&rows), (0, 3), &visits).equals(whole * unit), "{unit} and {start}");
    }
}

/// Past the mud, a door saves two steps. The half step is out of reach.
fn swamp() -> World {
    let rules: RulesBuilder = Rules::builtin()
        .terrain(Terrain::new("mud").symbols('m').time(4e9))
        .terrain(Terrain::new("half").symbols('h').time(0.5));
    world("Sm+.G*h/*...***", rules)
}

#[test]
fn whole_times_are_compared_exactly_beside_fractions() {
    let (world, fast) = (swamp(), 4_000_000_003);
    assert_eq!(best(&world, &Query::new()), Some((0, fast + 2)));
    assert_eq!(best(&world, &Query::new().max_time(fast + 1)), Some((1, fast)));
    assert_eq!(best(&world, &Query::new().max_time(fast)), Some((1, fast)));
    assert_eq!(best(&world, &Query::new().max_time(fast - 1)), None);
    for objective in [Objective::Time, Objective::TimeThenEffort] {
        assert_eq!(best(&world, &Query::new().minimize(objective)), Some((1, fast)));
    }
    assert_eq!(Planner::new().tradeoffs(&world, &Query::new()).unwrap().plans.len(), 2);
}

#[test]
fn the_checker_has_no_tolerance_of_a_fixed_size() {
    let world = raster(&[[1e-10, 1e-10]]);
    let step = |time: f64| Plan::new((0, 0).into(), [Action::Move((1, 0).into())], 0, time.into());
    let query = Query::new().start((0, 0)).goal((1, 0));
    let fault = |query: &Query, plan| match check::plan(&world, query, &plan) {
        Err(Rejection::Fault(fault)) => Some(fault.kind()),
        other => other.map(|_| None).unwrap(),
    };
    assert_eq!(fault(&query, step(1e-10)), None);
    assert_eq!(fault(&query, step(2e-10)), Some(FaultKind::WrongTotal));
    assert_eq!(fault(&query.max_time(0.9e-10), step(1e-10)), Some(FaultKind::OverBudget));
}

#[test]
fn dear_sites_do_not_blur_a_cheap_seal() {
    let world = raster(&[
        [1., 4e9, 3e-9, 1e-9, 7e-9, 4e9, 1.],
        [1., 4e9, 2e-9, 9e-9, 5e-9, 4e9, 1.],
        [1., 4e9, 8e-9, 6e-9, 1e-9, 4e9, 1.],
    ]);
    let column = |x| (0..3).map(|y| (x, y)).collect::<Place>();
    let query = Query::new().start(column(0)).goal(column(6)).minimize(Objective::Time);
    let query = query.certificate(true);
    let seal = Planner::new().seal(&world, &query).unwrap();
    assert_eq!(seal.status, Status::Optimal);
    assert!(seal.time.equals(7e-9), "{}", seal.time);
    check::seal(&world, &query, &seal).unwrap();
}

#[test]
fn a_source_far_below_does_not_blur_the_others() {
    let world = raster(&[[0.3, 0.3, 0.3, -1., 0.3, 0.3]]);
    let mut query = Query::new().direction(Direction::To).flow(true).allocation(true);
    query.source = [((5, 0), -1e15), ((0, 0), 0.)].into_iter().collect();
    let field = Planner::new().field(&world, &query).unwrap();
    for (x, value, source, next) in
        [(1, 0.3, 1, Some(0)), (2, 0.6, 1, Some(1)), (4, 0.3 - 1e15, 0, Some(5)), (0, 0., 1, None)]
    {
        assert_eq!(field.get((x, 0)), Some(value.into()));
        assert_eq!(field.nearest_source((x, 0)), Some(source));
        assert_eq!(field.next_step((x, 0)).map(|cell| cell.x), next);
    }
}
