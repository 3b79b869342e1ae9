//! Seals on maps too large for the brute force, where the certificate is the judge.

use inroad::{
    Cell, CutCorners, ErrorKind, Link, Measure, Moves, Place, Planner, Query, Rules, Status,
    Terrain, Tool, World, check,
};

const SIDE: usize = 72;

fn raster(seed: u64, rules: Rules, time: impl Fn(u64) -> f64) -> World {
    let mut state = seed;
    let costs = (0..SIDE * SIDE).map(|_| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        if (state >> 60) < 3 { -1.0 } else { time(state >> 33) }
    });
    World::from_costs(SIDE, SIDE, costs, rules).unwrap()
}

#[test]
fn every_width_of_number_has_a_certificate() {
    let times: [fn(u64) -> f64; 4] = [
        |random| (random % 4) as f64,
        |random| (40_000 + random % 20_000) as f64,
        |random| (random * 2) as f64,
        |random| (random % 1000) as f64 / 7.0,
    ];
    let base: Place = (20..50).flat_map(|x| (30..40).map(move |y| (x, y))).collect();
    let mut planner = Planner::new();
    for (seed, time) in (0..16).zip(times.into_iter().cycle()) {
        let moves = if seed < 8 { Moves::Four } else { Moves::Eight };
        let world = raster(
            seed,
            Rules::builtin().moves(moves).cut_corners(CutCorners::Always).build().unwrap(),
            time,
        );
        let ends = [Place::Outside, base.clone()];
        let (start, goal) = (&ends[seed as usize / 4 % 2], &ends[1 - seed as usize / 4 % 2]);
        for measure in [Measure::Effort, Measure::Time] {
            let query = Query::new()
                .start(start.clone())
                .goal(goal.clone())
                .minimize(measure)
                .certificate(true);
            let [near, wide] = [false, true]
                .map(|most| planner.seal(&world, &query.clone().enclose_most(most)).unwrap());
            for seal in [&near, &wide] {
                assert!(
                    seal.status == Status::Optimal
                        && seal.effort > 10
                        && seal.certificate.is_some()
                );
                check::seal(&world, &query, seal).unwrap();
            }
            assert!(near.enclosed.len() <= wide.enclosed.len());
        }
    }
}

#[test]
fn rules_without_rock_gain_some_for_the_walls() {
    let rules = Rules::builder().terrain(Terrain::new("floor").symbols(".SG"));
    let rules = rules.terrain(Terrain::new("rock").symbols('*').blocked(true)).tool(Tool::new(
        "dig",
        ["rock"],
        "floor",
    ));
    let (mut world, mut planner) =
        (World::from_text("S*.G", rules.build().unwrap()).unwrap(), Planner::new());
    planner.seal(&world, &Query::new()).unwrap().apply(&mut world).unwrap();
    assert_eq!(world.to_string(), "S*#G");
    assert_eq!(planner.route(&world, &Query::new()).unwrap().status, Status::Unreachable);
}

#[test]
fn a_chokepoint_may_be_the_end_of_a_link() {
    let rules = Rules::builtin().link(Link::new("stairs", (1, 1), (3, 0))).build().unwrap();
    let world = World::from_text("S.*..\n..*.G", rules).unwrap();
    let found = Planner::new().chokepoints(&world, &Query::new()).unwrap();
    assert_eq!(found, Ok(vec![Cell::new(3, 0), Cell::new(1, 1)]));
}

#[test]
fn what_a_seal_is_not_defined_for_is_refused_by_name() {
    let refusal = |map, rules: inroad::RulesBuilder| {
        let world = World::from_text(map, rules.build().unwrap()).unwrap();
        let error = Planner::new().seal(&world, &Query::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Refused);
        error.to_string()
    };
    let stairs = Link::new("stairs", 'S', 'G').needs("pass");
    for (found, name) in [
        (refusal("S#G", Rules::builtin().breaking(1, 1, Some(1))), "`limit`"),
        (refusal("S#G", Rules::builtin().breaking(2, 1, None)), "`size`"),
        (refusal("S~G", Rules::builtin().bridging(3, None)), "`period`"),
        (refusal("SaG", Rules::builtin()), "`gives`"),
        (refusal("S.G", Rules::builtin().link(stairs)), "\"stairs\", `needs`"),
    ] {
        assert!(found.contains(name), "{found}");
    }
}

#[test]
fn the_walls_of_a_raster_are_its_own_kind_of_wall() {
    let mut world = World::from_costs(3, 1, [1.0, 5.0, 1.0], Rules::default()).unwrap();
    let seal = Planner::new().seal(&world, &Query::new().start((0, 0)).goal((2, 0))).unwrap();
    seal.apply(&mut world).unwrap();
    assert_eq!(world.terrain((1, 0)).unwrap().name, "wall");
}
