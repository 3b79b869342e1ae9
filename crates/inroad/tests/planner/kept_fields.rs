//! Flows, ranges, slices and repairs, on maps that span many tiles of the kernels.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use inroad::{
    Cell, CutCorners, Direction, Field, FieldSearch, Limits, Moves, Planner, Query, Rules, Status,
    StepTime, Stop, Unit, World,
};

use crate::support::{Random, world};

const BLOCKED: f64 = -1.0;

/// Squares of three cells a side, each of one of these times.
fn patches(
    random: &mut Random,
    (width, height): (usize, usize),
    times: &[f64],
    rules: Rules,
) -> World {
    let patches = Vec::from_iter((0..width * height).map(|_| times[random.below(times.len())]));
    let time = |index: usize| patches[index / width / 3 * width + index % width / 3];
    World::from_costs(width, height, (0..width * height).map(time), rules).unwrap()
}

fn to(goal: Cell) -> Query {
    Query::new().direction(Direction::To).goal(goal).flow(true)
}

fn trail(field: &Field, from: Cell) -> Vec<Cell> {
    std::iter::successors(Some(from), |&cell| field.next_step(cell)).collect()
}

fn steps(planner: &Planner) -> u64 {
    planner.stages().iter().map(|stage| stage.steps).sum()
}

/// The least time to the goal and then the fewest moves, for whole times and corners that are cut.
fn naive_ranks(world: &World, goal: Cell, reach: i32) -> Vec<Option<(u64, usize)>> {
    let mut best = vec![None; world.width() * world.height()];
    let mut open = BinaryHeap::from([Reverse((0, 0, goal))]);
    while let Some(Reverse((time, moves, cell))) = open.pop() {
        let Some(own) = world.time(cell) else { continue };
        if let slot @ None = &mut best[cell.y as usize * world.width() + cell.x as usize] {
            *slot = Some((time, moves));
            for (dx, dy) in (0..9).map(|way| (way % 3 - 1_i32, way / 3 - 1_i32)) {
                let next = Cell::new(cell.x + dx, cell.y + dy);
                let is_step = dx.abs() + dy.abs() <= reach;
                open.extend(is_step.then_some(Reverse((time + own as u64, moves + 1, next))));
            }
        }
    }
    best
}

#[test]
fn a_flow_takes_the_fewest_moves_of_the_best_plans() {
    let mut random = Random(31);
    for (moves, reach) in [(Moves::Four, 1), (Moves::Eight, 2)] {
        let rules = Rules::builtin().moves(moves).cut_corners(CutCorners::Always).build().unwrap();
        let mixes: [&[f64]; 4] =
            [&[1., 1., 2., 3., BLOCKED], &[0., 1., 2.], &[2., 2., BLOCKED], &[2e3, 4e3]];
        for (size, times) in
            [(70, 50), (5, 90)].into_iter().flat_map(|size| mixes.map(|mix| (size, mix)))
        {
            let world = patches(&mut random, size, times, rules.clone());
            let goal = random.floor(&world);
            let (field, right) = (
                Planner::new().field(&world, &to(goal)).unwrap(),
                naive_ranks(&world, goal, reach),
            );
            for (cell, value) in field.cells() {
                let trail = trail(&field, cell);
                let time: u64 =
                    trail[1..].iter().map(|&cell| world.time(cell).unwrap() as u64).sum();
                let index = cell.y as usize * world.width() + cell.x as usize;
                assert_eq!(
                    (Some((time, trail.len() - 1)), value),
                    (right[index], time.into()),
                    "{cell}"
                );
            }
        }
    }
}

#[test]
fn a_flow_turns_once_across_open_ground() {
    for moves in [Moves::Four, Moves::Eight, Moves::Octile] {
        let mut world = world(&vec![".".repeat(60); 50].join("/"), Rules::builtin().moves(moves));
        // With one slow cell, the moves of the best plans must be counted.
        for slow in [".", "2"] {
            world.set_symbol((0, 0), slow.parse().unwrap()).unwrap();
            let field = Planner::new().field(&world, &to(Cell::new(27, 21))).unwrap();
            for (cell, _) in field.cells() {
                let trail = trail(&field, cell);
                let mut ways = Vec::from_iter(
                    trail.windows(2).map(|to| (to[1].x - to[0].x, to[1].y - to[0].y)),
                );
                ways.dedup();
                assert!(ways.len() <= 2, "{moves}, from {cell}: {ways:?}");
            }
        }
    }
}

#[test]
fn slices_and_repairs_give_the_bytes_of_the_kernels() {
    let (mut planner, mut random) = (Planner::new(), Random(32));
    let mixes: [&[f64]; 4] = [
        &[1., 1., 2., 3., BLOCKED],
        &[0., 1., 1., 2.],
        &[0.1, 0.2, 0.3, BLOCKED],
        &[1., 1., 1., BLOCKED],
    ];
    for round in 0..96 {
        let rules = Rules::builtin().moves([Moves::Four, Moves::Eight, Moves::Octile][round % 3]);
        let rules = rules
            .cut_corners(CutCorners::ALL[random.below(3)])
            .step_time(StepTime::ALL[random.below(2)]);
        let rules = rules.unit(Unit::new("digger").time("wall", 2.0));
        let (size, times) = ((9 + random.below(60), 9 + random.below(50)), mixes[round % 4]);
        let mut world = patches(&mut random, size, times, rules.build().unwrap());
        let is_backward = random.below(3) > 0;
        let mut query =
            Query::new().flow(is_backward && random.below(4) > 0).allocation(random.below(2) == 0);
        query.direction = if is_backward { Direction::To } else { Direction::From };
        let sources = [(); 3].map(|()| random.floor(&world));
        for source in sources {
            query = query.source(source, [0.0, 0.0, 0.0, 0.0, 4.0][random.below(5)]);
        }
        world.set_place("fire", [(); 9].map(|()| random.cell(&world))).unwrap();
        query = match random.below(6) {
            0 => query.unit("digger"),
            1 => query.avoid("fire"),
            2 | 3 => query.penalty("fire", 3.0),
            _ => query,
        };
        let mut searches = [500, u64::MAX].map(|steps| (FieldSearch::new(query.clone()), steps));
        for _ in 0..4 {
            planner.set_portable(random.below(2) == 0);
            let new = planner.field(&world, &query).unwrap();
            for (search, steps) in &mut searches {
                while planner.advance_field(&world, search, *steps).unwrap().status
                    != Status::Optimal
                {}
                assert!(*search.field() == new, "round {round}, in slices of {steps}: {query:?}");
            }
            world.add_to_place("fire", random.cell(&world)).unwrap();
            for cell in [(); 4]
                .map(|()| random.cell(&world))
                .into_iter()
                .filter(|cell| !sources.contains(cell))
            {
                world.set_time(cell, times[random.below(times.len())]).unwrap();
            }
        }
    }
}

#[test]
fn a_flow_may_wind_through_a_maze_or_be_longer_than_the_sweeps_count() {
    let mut maze = Random(33).maze((121, 121), Rules::builtin());
    let mut strip = world(&vec![".".repeat(66_000); 8].join("/"), Rules::builtin());
    for world in [&mut maze, &mut strip] {
        world.set_symbol((2, 2), '2').unwrap();
        let query = to(Cell::new(0, 0)).allocation(true);
        let field = Planner::new().field(world, &query).unwrap();
        let (last, value) = field.cells().last().unwrap();
        let time: f64 =
            trail(&field, last)[1..].iter().map(|&cell| world.time(cell).unwrap()).sum();
        assert_eq!((value, field.nearest_source(last)), (time.into(), Some(0)));
    }
}

#[test]
fn a_range_costs_the_same_on_a_map_of_any_size() {
    let spent = [64, 1024].map(|side| {
        let costs =
            (0..side * side).map(|index| (1 + (index / side + 2 * (index % side)) % 3) as f64);
        let world = World::from_costs(side, side, costs, Rules::default()).unwrap();
        let (mut planner, query) = (Planner::new(), Query::new().start((30, 30)).max_time(8));
        let whole = planner.field(&world, &query).unwrap();
        planner = Planner::new();
        let range = planner
            .set_limits(Limits::new().memory(20_000))
            .field(&world, &query.sparse(true))
            .unwrap();
        assert!(range.cells().eq(whole.cells()) && range.cells().count() > 30);
        steps(&planner)
    });
    assert_eq!(spent[0], spent[1]);
}

#[test]
fn a_repair_costs_what_it_changes() {
    let mut world = patches(&mut Random(34), (300, 300), &[1., 2., 3.], Rules::default());
    let (mut planner, mut search) = (Planner::new(), FieldSearch::new(to(Cell::new(0, 0))));
    planner.repair_field(&world, &mut search).unwrap();
    assert_eq!(search.changed(), None);

    world.set_terrain((297, 297), "wall").unwrap();
    assert_eq!(planner.repair_field(&world, &mut search).unwrap().get((297, 297)), None);
    assert!(steps(&planner) < 1000 && search.changed().unwrap().contains(&Cell::new(297, 297)));
    planner.repair_field(&world, &mut search).unwrap();
    assert_eq!(search.changed(), Some(&[][..]));
}

#[test]
fn a_field_is_made_anew_where_it_cannot_be_repaired() {
    let mut world = world("S.#../..#../..#.G", Rules::builtin().breaking(2, 2, Some(1)));
    let (mut planner, mut search) = (Planner::new(), FieldSearch::new(Query::new()));
    assert_eq!(planner.repair_field(&world, &mut search).unwrap().get((4, 0)), Some(4.into()));
    world.set_terrain((3, 0), "rock").unwrap();
    assert_eq!(planner.repair_field(&world, &mut search).unwrap().get((4, 0)), Some(6.into()));
    assert_eq!(search.changed(), None);

    // The world forgets its oldest edits.
    world.set_rules(Rules::default()).unwrap();
    planner.repair_field(&world, &mut search).unwrap();
    world.set_terrain((2, 0), "floor").unwrap();
    (0..10_000).for_each(|_| world.set_terrain((0, 2), "floor").unwrap());
    assert_eq!(planner.repair_field(&world, &mut search).unwrap().get((2, 0)), Some(2.into()));
}

#[test]
fn a_kept_field_recovers_from_an_error_and_from_a_limit() {
    let mut world = world(&format!("S{}", ".".repeat(999)), Rules::builtin());
    let (mut planner, mut search) = (Planner::new(), FieldSearch::new(Query::new()));
    planner.set_limits(Limits::new().memory(100));
    assert_eq!(planner.repair_field(&world, &mut search).unwrap().stopped, Some(Stop::Memory));
    planner.set_limits(Limits::new());
    assert_eq!(planner.repair_field(&world, &mut search).unwrap().get((9, 0)), Some(9.into()));

    world.set_symbol((0, 0), '.').unwrap();
    assert!(planner.repair_field(&world, &mut search).is_err() && !search.is_done());
    world.set_symbol((5, 0), 'S').unwrap();
    assert_eq!(planner.repair_field(&world, &mut search).unwrap().get((9, 0)), Some(4.into()));
}
