//! Visits in any order, of more cells than the brute force can take.

use inroad::{
    Cell, Direction, Limits, Objective, Place, Planner, Query, Rules, Status, World, check,
};

use crate::support::{Random, best, world};

/// A map, and a query to visit `count` cells that lie on round trips from its start.
fn level(
    random: &mut Random,
    side: usize,
    symbols: &str,
    count: usize,
) -> (World, Cell, Vec<Cell>) {
    loop {
        let world = random.world((side, side), symbols, Rules::builtin());
        let start = random.floor(&world);
        let ways = [Query::new().start(start), Query::new().goal(start).direction(Direction::To)];
        let [out, back] = ways.map(|query| Planner::new().field(&world, &query).unwrap());
        let mut cells = world.cells_of(&"floor".into()).unwrap();
        cells.retain(|&cell| out.get(cell).is_some() && back.get(cell).is_some());
        if cells.len() >= count {
            let cells = (0..count).map(|_| cells.swap_remove(random.below(cells.len()))).collect();
            return (world, start, cells);
        }
    }
}

fn tour(start: Cell, cells: &[Cell]) -> Query {
    Query::new()
        .start(start)
        .visit(Place::from_iter(cells.iter().copied()))
        .goal("anywhere")
        .minimize(Objective::Time)
}

/// The least time from `start` through all `cells`, by a table of their subsets.
fn by_subsets(world: &World, start: Cell, cells: &[Cell]) -> u64 {
    let times_from = |from: Cell| {
        let field = Planner::new().field(world, &Query::new().start(from)).unwrap();
        Vec::from_iter(cells.iter().map(|&to| field.get(to).unwrap().as_whole().unwrap()))
    };
    let (first, legs) = (times_from(start), Vec::from_iter(cells.iter().copied().map(times_from)));
    let members = |set: usize| (0..cells.len()).filter(move |member| set >> member & 1 == 1);
    let mut least = vec![vec![u64::MAX; cells.len()]; 1 << cells.len()];
    for set in 1..least.len() {
        for last in members(set) {
            let rest = set ^ 1 << last;
            let ways = members(rest).map(|before| least[rest][before] + legs[before][last]);
            least[set][last] = ways.min().unwrap_or(first[last]);
        }
    }
    least.pop().unwrap().into_iter().min().unwrap()
}

#[test]
fn a_tour_is_as_short_as_a_table_of_subsets_says() {
    let mut random = Random(3);
    for symbols in ["...*", "....259*", "..........^>v<*"].repeat(6) {
        let (world, start, cells) = level(&mut random, 20, symbols, 13);
        let expected = by_subsets(&world, start, &cells);
        assert_eq!(best(&world, &tour(start, &cells)), Some((0, expected)), "{world}");
    }
}

#[test]
fn a_tour_of_thirty_cells_is_proven() {
    let mut random = Random(4);
    for symbols in ["...*", "....259*", "..........^>v<*"] {
        let (world, start, cells) = level(&mut random, 48, symbols, 30);
        assert!(best(&world, &tour(start, &cells)).is_some());
    }
}

#[test]
fn a_long_tour_is_valid_and_near_its_bound() {
    let (world, start, cells) = level(&mut Random(5), 64, "....*", 400);
    let (query, mut planner) = (tour(start, &cells), Planner::new());
    planner.set_limits(Limits::new().work(20_000_000));
    let route = planner.route(&world, &query).unwrap();
    let plan = route.plan.unwrap();
    check::plan(&world, &query, &plan).unwrap();
    assert_eq!(route.status, Status::Feasible);
    let gap = plan.time().as_f64() / route.bound.unwrap().as_f64();
    assert!((1.0..1.1).contains(&gap), "{gap}");
}

#[test]
fn every_cell_of_an_open_room_is_visited_once() {
    let world = world(&vec![".".repeat(10); 10].join("/"), Rules::builtin());
    let query = Query::new().start((0, 0)).visit('.').goal("anywhere");
    assert_eq!(best(&world, &query), Some((0, 99)));
}

#[test]
fn why_not_names_the_cells_that_cannot_be_collected() {
    let query = Query::new().visit('$').goal("anywhere");
    let why = |map| Planner::new().why_not(&world(map, Rules::builtin()), &query).unwrap().unwrap();
    assert_eq!(why("$S*$").missed_visits, [(3, 0).into()]);
    let fork = why("$<S>$$");
    assert_eq!((fork.missed_visits.len(), fork.conflicting_visits.len()), (0, 2));
    assert_eq!(fork.conflicting_visits[0], (0, 0).into());
}

#[test]
fn more_than_4096_cells_are_refused() {
    let world = world(&".".repeat(4097), Rules::builtin());
    let query = Query::new().start((0, 0)).visit('.').goal("anywhere");
    let message = Planner::new().route(&world, &query).unwrap_err().to_string();
    assert!(message.contains("visit") && message.contains("4096"), "{message}");
}

#[test]
fn a_door_or_a_key_leaves_a_tour_proven() {
    let (plain, start, cells) = level(&mut Random(6), 48, "....*", 42);
    let (key, spare, cells) = (cells[0], cells[1], &cells[2..]);
    let with = |symbols: &[(Cell, char)]| {
        let mut world = plain.clone();
        symbols.iter().for_each(|&(cell, symbol)| world.set_symbol(cell, symbol).unwrap());
        world
    };
    let (by_time, door) = (tour(start, cells), with(&[(spare, '+')]));
    assert_eq!(best(&door, &by_time).unwrap().1, best(&plain, &by_time).unwrap().1);
    let by_effort = by_time.clone().minimize(Objective::EffortThenTime);
    assert_eq!(best(&door, &by_effort), best(&with(&[(spare, '*')]), &by_time));

    let mut locked = world(&format!("{}A.", ".".repeat(30)), Rules::builtin());
    locked.set_symbol((0, 0), 'a').unwrap();
    let coins = Vec::from_iter((2..32).map(|x| Cell::new(x, 0)));
    assert_eq!(best(&locked, &tour(Cell::new(9, 0), &coins)), Some((0, 40)));
    let to_lock = best(&with(&[(key, 'a'), (spare, 'A')]), &by_time.goal(spare));
    let by_key = tour(start, &[cells, &[key]].concat()).goal(spare);
    assert!(to_lock >= best(&plain, &by_key));
}

#[test]
fn a_tour_by_effort_alone_does_not_double_back() {
    // The nearest coin is on the side of the goal.
    let row = format!("$+{}S.${}G", ".".repeat(9), ".".repeat(2100));
    let query = Query::new().visit('$').minimize(Objective::Effort);
    assert_eq!(best(&world(&row, Rules::builtin()), &query), Some((1, 11 + 2114)));
}

#[test]
fn why_not_names_the_one_way_cell_that_bars_the_way_back() {
    let barriers = |map, query| {
        let why = Planner::new().why_not(&world(map, Rules::builtin()), &query).unwrap().unwrap();
        Vec::from_iter(why.barriers.into_iter().flat_map(|it| it.cells).map(|cell| cell.x))
    };
    assert_eq!(barriers("S.>.G", Query::new().via('G').goal('S')), [2]);
    assert_eq!(barriers("$<.S.>$", Query::new().visit('$').goal("anywhere")).len(), 2);
}
