//! Fields on maps too large for the brute force, and what games and analysts ask of them.

use std::sync::{Arc, Mutex};

use inroad::{
    Cell, CutCorners, Digits, Direction, Engine, ErrorKind, Field, Moves, Origin, Planner, Query,
    Rules, RulesBuilder, StepTime, World,
};

use crate::support::{Random, best, world};

fn to(goal: (i32, i32)) -> Query {
    Query::new().direction(Direction::To).goal(goal)
}

fn values(world: &World, query: &Query) -> Vec<Option<f64>> {
    let field = Planner::new().field(world, query).unwrap();
    field.values().map(|value| value.map(|it| it.as_f64())).collect()
}

fn random_rules(random: &mut Random) -> RulesBuilder {
    let moves = [Moves::Four, Moves::Octile][random.below(2)];
    let rules = Rules::builtin().moves(moves).cut_corners(CutCorners::ALL[random.below(3)]);
    let rules = rules.step_time(StepTime::ALL[random.below(2)]);
    rules.cell_size([1.0, 30.0, 0.3][random.below(3)], [1.0, 20.0][random.below(2)])
}

/// Times that span a few or very many orders of magnitude, among blocked and free cells.
fn random_raster(random: &mut Random) -> World {
    let (width, height) = (1 + random.below(70), 1 + random.below(50));
    let (rules, base) = (random_rules(random), [1.0, 1.1, 2.0, 0.01][random.below(4)]);
    let mut cost = |index| match random.below(12) {
        0 | 1 if index > 0 => -1.0,
        2 => 0.0,
        power => f64::powi(base, power as i32 - 3),
    };
    let costs = Vec::from_iter((0..width * height).map(&mut cost));
    World::from_costs(width, height, costs, rules.build().unwrap()).unwrap()
}

#[track_caller]
fn assert_same_values(a: &Field, b: &Field) {
    for (index, (a, b)) in a.values().zip(b.values()).enumerate() {
        assert!(a.zip(b).map_or(a == b, |(a, b)| a.equals(b)), "cell {index}: {a:?}, {b:?}");
    }
}

#[test]
fn real_times_give_the_values_of_the_label_search() {
    let (mut fast, mut slow, mut random) = (Planner::new(), Planner::new(), Random(21));
    slow.set_disabled(&[Engine::Weighted]);
    for _ in 0..60 {
        let world = random_raster(&mut random);
        let mut query = Query::new().direction([Direction::From, Direction::To][random.below(2)]);
        for _ in 0..=random.below(3) {
            query = query.source(random.floor(&world), [0.0, 0.0, 2.5, 7.0][random.below(4)]);
        }
        query.max_time = (random.below(4) == 0).then(|| 40.5.into());
        assert_same_values(
            &fast.field(&world, &query).unwrap(),
            &slow.field(&world, &query).unwrap(),
        );
    }
}

#[test]
fn a_few_uses_give_the_values_of_the_label_search() {
    let (mut fast, mut slow, mut random) = (Planner::new(), Planner::new(), Random(22));
    slow.set_disabled(&[Engine::Weighted]);
    for (width, height, symbols) in [(1, 1, ".3##*"), (2, 2, "..#"), (5, 1, ".##"), (3, 40, ".###")]
    {
        for limit in [1, 2, 5] {
            let rules = Rules::builtin().breaking(width, height, Some(limit));
            let (world, query) = (random.world((37, 23), symbols, rules), Query::new());
            assert_same_values(
                &fast.field(&world, &query).unwrap(),
                &slow.field(&world, &query).unwrap(),
            );
        }
    }
}

#[test]
fn an_allocation_a_matrix_and_a_corridor_agree_with_single_fields() {
    let (mut planner, mut random) = (Planner::new(), Random(23));
    for _ in 0..20 {
        let world = random_raster(&mut random);
        let points = [(); 3].map(|()| random.floor(&world));
        let from = points.map(|point| planner.field(&world, &Query::new().start(point)).unwrap());
        let matrix = planner.matrix(&world, &Query::new().points(points)).unwrap();
        assert_eq!(
            matrix.rows,
            from.each_ref().map(|field| points.map(|to| field.get(to)).to_vec())
        );

        let nearest = planner.field(&world, &Query::new().start(points).allocation(true)).unwrap();
        let through = Query::new().start(points[0]).goal(points[1]);
        let corridor =
            planner.field(&world, &through.clone().direction(Direction::Through)).unwrap();
        for cell in [(); 10].map(|()| random.cell(&world)) {
            let own = nearest.nearest_source(cell).map(|source| from[source].get(cell).unwrap());
            assert!(
                own.zip(nearest.get(cell)).map_or(own == nearest.get(cell), |(a, b)| a.equals(b))
            );
            let time = planner
                .route(&world, &through.clone().via(cell).minimize(inroad::Measure::Time))
                .unwrap()
                .cost;
            assert!(
                time.zip(corridor.get(cell))
                    .map_or(time == corridor.get(cell), |(a, b)| a.equals(b))
            );
        }
    }
}

#[test]
fn a_blocked_goal_can_be_closed_in_on() {
    let world = world(".../.#./...", Rules::builtin());
    assert_eq!(values(&world, &to((1, 1))), [None; 9]);
    let (near, far) = (Some(0.0), Some(1.0));
    assert_eq!(
        values(&world, &to((1, 1)).within(1.0)),
        [far, near, far, near, None, near, far, near, far]
    );
}

#[test]
fn a_blocked_start_is_left_only_on_request() {
    let (world, query) = (world("#../..G", Rules::builtin()), Query::new().start((0, 0)));
    let error = Planner::new().route(&world, &query).unwrap_err();
    assert!(error.message().contains("`leave_blocked`"), "{error}");
    assert_eq!(best(&world, &query.leave_blocked(true)), Some((0, 3)));
    let field = Planner::new().field(&world, &to((2, 1)).flow(true).leave_blocked(true)).unwrap();
    assert_eq!(field.get((0, 0)), Some(3.into()));
    assert!([Cell::new(1, 0), Cell::new(0, 1)].map(Some).contains(&field.next_step((0, 0))));
}

#[test]
fn a_field_to_the_goal_takes_the_keys_that_are_held() {
    let (one, two) = (world("a.A.", Rules::builtin()), world("b.A.B", Rules::builtin()));
    let (query, refusal) =
        (to((3, 0)), |world, query: &Query| Planner::new().field(world, query).unwrap_err());
    assert_eq!(refusal(&one, &query).kind(), ErrorKind::Refused);
    let (query, times) = (query.holding("a", 1), [3.0, 2.0, 1.0, 0.0].map(Some));
    assert_eq!(values(&one, &query), times);
    assert!(refusal(&two, &query).message().contains("`no_pickup`"));
    assert_eq!(values(&two, &query.no_pickup(true)), [&times[..], &[None]].concat());
}

#[test]
fn bad_sizes_values_and_points_name_their_key() {
    let key = |error: inroad::Error| error.origin().clone();
    for (width, height) in [(0.0, 1.0), (1.0, -1.0), (f64::NAN, 1.0), (1e10, 1.0)] {
        assert_eq!(
            key(Rules::builtin().cell_size(width, height).build().unwrap_err()),
            Origin::Query("cell_size")
        );
    }
    assert!(Rules::builtin().moves(Moves::Eight).cell_size(1.0, 2.0).build().is_err());
    let (mut planner, timed) = (Planner::new(), Rules::builtin().digits(Digits::Periods));
    let faults = [
        (timed.clone().step_time(StepTime::Mean), Query::new(), "step_time"),
        (timed.cell_size(2.0, 2.0), Query::new(), "cell_size"),
        (Rules::builtin().cell_size(4e9, 1.0), Query::new(), "cell_size"),
        (Rules::builtin(), Query::new().source('S', f64::NAN), "source"),
        (Rules::builtin(), Query::new().source((9, 9), 1.0), "source"),
    ];
    for (rules, query, name) in faults {
        assert_eq!(
            key(planner.field(&world("S3+G", rules), &query).unwrap_err()),
            Origin::Query(name)
        );
    }
    let corridor = Query::new().direction(Direction::Through);
    let error = planner.field(&world("S3+G", Rules::builtin()), &corridor).unwrap_err();
    assert!(error.message().contains("`direction`"), "{error}");
    assert_eq!(key(error), Origin::Tool("open".into(), "on"));
    let error =
        planner.matrix(&world("$*", Rules::builtin()), &Query::new().points([(0, 0), (1, 0)]));
    assert_eq!(key(error.unwrap_err()), Origin::Query("points"));
}

#[test]
fn a_large_field_tells_its_progress() {
    let rules = Rules::builtin().moves(Moves::Octile).build().unwrap();
    let world = World::from_costs(400, 400, std::iter::repeat_n(1.5, 160_000), rules).unwrap();
    let (shares, mut planner) = (Arc::new(Mutex::new(Vec::new())), Planner::new());
    let told = shares.clone();
    planner.set_field_progress(move |share| told.lock().unwrap().push(share));
    planner.matrix(&world, &Query::new().points([(0, 0), (399, 399)])).unwrap();
    let shares = shares.lock().unwrap();
    assert!(
        shares.is_sorted() && shares[0] < 0.25 && (0.75..=1.0).contains(shares.last().unwrap()),
        "{shares:?}"
    );
}
