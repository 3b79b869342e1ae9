//! The kernels that sweep many cells at once, against Dijkstra's search.

use inroad::{Cell, Cost, Direction, Engine, Objective, Planner, Query, Rules, Terrain, World};

use crate::naive;
use crate::support::{Random, decide};

const BLOCKED: f64 = -1.0;

#[test]
fn routes_through_a_few_walls_in_every_direction() {
    let (mut planner, mut random) = (Planner::new(), Random(6));
    for size @ (width, height) in [(80, 70), (96, 33), (17, 120), (65, 65)] {
        for (symbols, walls) in [("..#", 3), ("...#", 1), ("....##*", 6), (".#", 20)] {
            let rules = Rules::builtin().breaking(1, 1, Some(walls));
            let mut world = random.world(size, symbols, rules);
            let (right, bottom) = (width as i32 - 1, height as i32 - 1);
            let corners = [(0, 0), (right, 0), (right, bottom), (0, bottom)].map(Cell::from);
            corners.iter().for_each(|&corner| world.set_symbol(corner, '.').unwrap());
            for (start, opposite) in corners.into_iter().zip(corners.into_iter().cycle().skip(2)) {
                let times = naive::times_from(&world, start, walls as usize);
                for goal in [opposite, random.cell(&world), random.cell(&world)] {
                    let query = Query::new().start(start).goal(goal).minimize(Objective::Time);
                    planner.set_portable(random.below(2) == 0).set_disabled(&[Engine::Recall]);
                    let plan = decide(&mut planner, &world, &query);
                    assert_eq!(planner.stages()[0].engine, Engine::Layers);
                    let time = plan.and_then(|plan| plan.time().as_whole());
                    assert_eq!(time, times[naive::index(&world, goal)], "{size:?}, {query:?}");
                }
            }
        }
    }
}

/// Compares the fields from a cell, to it, and from it within a budget.
#[track_caller]
fn compare_fields(world: &World, source: Cell) {
    let from = naive::times_from(world, source, 0);
    let cells =
        (0..world.height() as i32).flat_map(|y| (0..world.width() as i32).map(move |x| (x, y)));
    // The way back pays for the source, and not for the cell where it begins.
    let to = from
        .iter()
        .zip(cells)
        .map(|(time, cell)| Some((*time)? + world.time(source)? as u64 - world.time(cell)? as u64));
    let budget = from.iter().flatten().max().unwrap() / 2;
    let near = from.iter().map(|time| time.filter(|&time| time <= budget));
    let query = Query::new().start(source).goal(source);
    for (query, times) in [
        (query.clone().direction(Direction::To), to.collect()),
        (query.clone().max_time(budget), near.collect()),
        (query, from.clone()),
    ] {
        for portable in [false, true] {
            let field = Planner::new().set_portable(portable).field(world, &query).unwrap();
            let wrong = field.values().zip(&times).position(|(a, &b)| a != b.map(Cost::from));
            assert_eq!(wrong, None, "{}x{}, {query:?}", world.width(), world.height());
        }
    }
}

/// One random map of these times, twice: with a time for each cell, and with a terrain for each time.
fn worlds(random: &mut Random, (width, height): (usize, usize), times: &[f64]) -> [World; 2] {
    let mut ids: Vec<u8> = (0..width * height).map(|_| random.below(times.len()) as u8).collect();
    ids[0] = 0;
    let costs = ids.iter().map(|&id| times[usize::from(id)]);
    let by_cell = World::from_costs(width, height, costs, Rules::default());
    let rules = times.iter().enumerate().fold(Rules::builder(), |rules, (id, &time)| {
        let terrain = Terrain::new(format!("ground_{id}"));
        rules.terrain(if time == BLOCKED { terrain.blocked(true) } else { terrain.time(time) })
    });
    [by_cell, World::from_terrain_ids(width, height, ids, rules.build().unwrap())]
        .map(Result::unwrap)
}

#[test]
fn fields_around_the_edges_of_tiles_and_of_prices() {
    let mut random = Random(7);
    let mixes: [&[f64]; 5] = [
        &[1., 2., 3., 5., 9.],
        &[0., 0., 1., 4., BLOCKED],
        &[1., 1., BLOCKED],
        &[1., 255., 510., BLOCKED],
        &[2., 510., 511., 512.],
    ];
    for size in [(7, 40), (8, 8), (15, 17), (16, 16), (33, 31), (32, 48), (100, 81)] {
        for mix in mixes {
            let [by_cell, by_terrain] = worlds(&mut random, size, mix);
            let source = random.floor(&by_cell);
            compare_fields(&by_cell, source);
            compare_fields(&by_terrain, source);
        }
    }
}

#[test]
fn a_field_whose_ways_wind_too_much_for_sweeps() {
    let mut random = Random(8);
    let world = random.maze((201, 201), Rules::builtin());
    compare_fields(&world, random.floor(&world));
}

#[test]
fn fields_whose_totals_just_fit_beside_a_price_or_do_not() {
    // A word of the sweeps holds totals below 2²², which is 8,224 steps of 510.
    for width in [8_217, 8_218, 8_300] {
        let [_, world] = worlds(&mut Random(0), (width, 8), &[510.0]);
        compare_fields(&world, Cell::new(0, 0));
    }
}
