//! Routes and flows that a person would walk, against a search of every heading of every cell.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use inroad::{
    Cell, CutCorners, Direction, Engine, Field, Measure, Moves, Objective, Plan, Planner, Query,
    Rules, World,
};

use crate::support::{Random, decide, world};

/// The time, the moves and the turns of a walk.
type Measures = (u64, usize, usize);

fn measures(cells: &[Cell], time: u64) -> Measures {
    let steps = Vec::from_iter(cells.windows(2).map(|it| (it[1].x - it[0].x, it[1].y - it[0].y)));
    (time, steps.len(), steps.windows(2).filter(|pair| pair[0] != pair[1]).count())
}

fn measures_of(plan: &Plan) -> Measures {
    measures(&Vec::from_iter(plan.cells()), plan.time().as_whole().unwrap())
}

/// The least measures to each cell, in a world of whole times, no tools, and free diagonals.
fn least_from(world: &World, start: Cell) -> BTreeMap<Cell, Measures> {
    let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let steps = &steps[..if world.rules().moves() == Moves::Four { 4 } else { 8 }];
    let (mut least, mut settled) = (BTreeMap::new(), BTreeMap::new());
    let mut queue = BinaryHeap::from([Reverse(((0, 0, 0), start, None))]);
    while let Some(Reverse((found @ (time, moves, turns), cell, last))) = queue.pop() {
        if settled.insert((cell, last), ()).is_some() {
            continue;
        }
        least.entry(cell).or_insert(found);
        for &step in steps {
            let next = Cell::new(cell.x + step.0, cell.y + step.1);
            let turns = turns + usize::from(last.is_some_and(|last| last != step));
            let entry = |more| Reverse(((time + more as u64, moves + 1, turns), next, Some(step)));
            queue.extend(world.time(next).map(entry));
        }
    }
    least
}

fn random_world(random: &mut Random, size: (usize, usize), symbols: &str) -> World {
    let moves = [Moves::Four, Moves::Eight][random.below(2)];
    random.world(size, symbols, Rules::builtin().moves(moves).cut_corners(CutCorners::Always))
}

fn route(world: &World, query: &Query) -> Measures {
    measures_of(&decide(&mut Planner::new(), world, query).unwrap())
}

#[test]
fn the_reported_routes_are_direct() {
    let costs = |width, costs: &[i32]| {
        let (height, costs) = (costs.len() / width, costs.iter().map(|&cost| f64::from(cost)));
        World::from_costs(width, height, costs, Rules::default()).unwrap()
    };
    let free = costs(4, &[0, 0, 0, 0, 0, 0, 0, 9]);
    assert_eq!(route(&free, &Query::new().start((2, 0)).goal((1, 0))), (0, 1, 0));
    let free = costs(4, &[0, -1, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(route(&free, &Query::new().start((0, 0)).goal((0, 2))), (0, 2, 0));
    let keyed = world("......./S.a..AG/.......", Rules::builtin().moves(Moves::Eight));
    assert_eq!(route(&keyed, &Query::new()), (6, 6, 0));
    let open = world("#...G/...../.#.../S....", Rules::builtin());
    assert_eq!(route(&open, &Query::new()), (7, 7, 1));
}

#[test]
fn a_small_map_or_a_free_cell_gets_the_fewest_moves_and_then_turns() {
    let (mut planner, mut random) = (Planner::new(), Random(3));
    let kinds = [((15, 14), "....*"), ((12, 9), "..23*"), ((40, 30), "0000.*"), ((70, 9), "0019*")];
    for (size, symbols) in kinds.repeat(8) {
        let world = random_world(&mut random, size, symbols);
        let start = random.floor(&world);
        let least = least_from(&world, start);
        for &objective in Objective::ALL {
            let goals = [random.cell(&world), random.cell(&world)];
            let query = Query::new().start(start).goal(goals).minimize(objective);
            let found = decide(&mut planner, &world, &query).map(|plan| measures_of(&plan));
            let best = goals.iter().filter_map(|goal| least.get(goal)).min();
            assert_eq!(found.as_ref(), best, "{query:?}\n{world}");
        }
    }
}

#[test]
fn free_cells_and_doors_take_the_fewest_moves() {
    let world = world("S000000/+++++++/000000G", Rules::builtin());
    for &objective in Objective::ALL {
        let query = Query::new().start((3, 0)).goal((3, 2)).minimize(objective);
        assert_eq!(route(&world, &query), (1, 2, 0), "{objective}");
    }
}

#[test]
fn one_turn_is_enough_wherever_such_a_way_is_clear() {
    let (mut planner, mut random) = (Planner::new(), Random(5));
    for side in [20, 60, 90].repeat(10) {
        let mut world = random.world((side, side), ".....*", Rules::builtin());
        let (start, goal) = (random.cell(&world), random.cell(&world));
        for x in start.x.min(goal.x)..=start.x.max(goal.x) {
            world.set_symbol((x, start.y), '.').unwrap();
        }
        for y in start.y.min(goal.y)..=start.y.max(goal.y) {
            world.set_symbol((goal.x, y), '.').unwrap();
        }
        for &objective in Objective::ALL {
            let query = Query::new().start(start).goal(goal).minimize(objective);
            let plan = decide(&mut planner, &world, &query).unwrap();
            assert!(measures_of(&plan).2 <= 1, "{plan}");
        }
    }
}

#[test]
fn keys_locks_and_doors_in_a_row_take_no_turn() {
    let mut random = Random(7);
    for &moves in Moves::ALL.repeat(10).iter() {
        let mut gap = || ".".repeat(random.below(30));
        let row = format!("S{}a{}+{}A{}G", gap(), gap(), gap(), gap());
        let beside = row.replace(['S', 'G', 'a'], ".");
        let world = world(&format!("{beside}/{row}/{beside}"), Rules::builtin().moves(moves));
        for &objective in Objective::ALL {
            let length = row.len() - 1;
            let found = route(&world, &Query::new().minimize(objective));
            assert_eq!(found, (length as u64, length, 0), "{moves}, {objective}, {row}");
        }
    }
}

#[test]
fn effort_alone_walks_no_further_than_effort_and_time() {
    let (mut planner, mut random) = (Planner::new(), Random(9));
    for symbols in ["....**+", "...###*", "............***abAB", "..........**aA+"].repeat(25) {
        let rules = Rules::builtin().moves(Moves::ALL[random.below(2)]).breaking(1, 1, None);
        let world = random.world((9, 7), symbols, rules);
        let [alone, both] = [Objective::Effort, Objective::EffortThenTime]
            .map(|objective| decide(&mut planner, &world, &Query::new().minimize(objective)));
        assert_eq!(alone.map(|plan| plan.time()), both.map(|plan| plan.time()), "\n{world}");
    }
}

#[test]
fn effort_alone_fetches_no_key_that_it_does_not_need() {
    let (far, rock) = (".".repeat(700), "*".repeat(700));
    let map = format!("b..S....a{far}A.G/*********{rock}***/B********{rock}***");
    let query = Query::new().minimize(Objective::Effort);
    assert_eq!(route(&world(&map, Rules::builtin()), &query), (708, 708, 0));
}

/// The moves and the turns of a flow from a cell to where it ends.
fn trail(field: &Field, from: Cell) -> (usize, usize) {
    let cells = Vec::from_iter(std::iter::successors(Some(from), |&cell| field.next_step(cell)));
    let (_, moves, turns) = measures(&cells, 0);
    (moves, turns)
}

fn flow_to(goal: Cell) -> Query {
    Query::new().direction(Direction::To).flow(true).goal(goal)
}

#[test]
fn a_flow_takes_the_fewest_moves_among_the_best_plans() {
    let (mut planner, mut random) = (Planner::new(), Random(13));
    for symbols in ["....*", "0000.*", "0012*", "123456789"].repeat(6) {
        let world = random_world(&mut random, (21, 18), symbols);
        let goal = random.cell(&world);
        // With the fastest engine off, another must do as well.
        planner.set_disabled([&[][..], &[Engine::Weighted]][random.below(2)]);
        let field = planner.field(&world, &flow_to(goal)).unwrap();
        for from in [(); 8].map(|()| random.cell(&world)) {
            let least = world.time(from).and_then(|_| least_from(&world, from).get(&goal).copied());
            let found =
                field.get(from).map(|time| (time.as_whole().unwrap(), trail(&field, from).0));
            assert_eq!(found, least.map(|(time, moves, _)| (time, moves)), "{from}\n{world}");
        }
    }
}

#[test]
fn a_flow_across_open_ground_is_direct_and_turns_once() {
    let (mut planner, mut random) = (Planner::new(), Random(15));
    for (&moves, symbols) in Moves::ALL.iter().flat_map(|it| [(it, "."), (it, "0"), (it, "159")]) {
        let world = random.world((40, 30), symbols, Rules::builtin().moves(moves));
        let measures = if symbols == "." { Measure::ALL } else { &[Measure::Effort] };
        for (&measure, disabled) in
            measures.iter().flat_map(|it| [(it, &[][..]), (it, &[Engine::Weighted])])
        {
            let goal = random.cell(&world);
            let query = flow_to(goal).minimize(measure);
            let field = planner.set_disabled(disabled).field(&world, &query).unwrap();
            for from in world.cells_of(&"anywhere".into()).unwrap() {
                let (across, down) = (from.x.abs_diff(goal.x), from.y.abs_diff(goal.y));
                let (short, long) = (across.min(down) as usize, across.max(down) as usize);
                let direct = match moves {
                    Moves::Four => (long + short, usize::from(short > 0)),
                    _ => (long, usize::from(short > 0 && short < long)),
                };
                assert_eq!(trail(&field, from), direct, "{moves}, {measure}, {from} to {goal}");
            }
        }
    }
}
