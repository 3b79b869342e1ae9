//! Routes and flows that a person would walk, against a search of every heading of every cell.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use inroad::{
    Cell, CutCorners, Direction, Engine, Field, Measure, Moves, Objective, Plan, Planner, Query,
    Rules, World,
};

use crate::support::{Random, SQUARE_MOVES, decide, world};

/// The time, the moves and the turns of a walk.
type Measures = (u64, usize, usize);

/// The same with the length on the ground, in thousandths, in place of the moves.
type Looks = (u64, usize, usize);

fn steps_of(cells: &[Cell]) -> Vec<(i32, i32)> {
    cells.windows(2).map(|pair| (pair[1].x - pair[0].x, pair[1].y - pair[0].y)).collect()
}

fn measures(cells: &[Cell], time: u64) -> Measures {
    let steps = steps_of(cells);
    (time, steps.len(), steps.windows(2).filter(|pair| pair[0] != pair[1]).count())
}

fn measures_of(plan: &Plan) -> Measures {
    measures(&Vec::from_iter(plan.cells()), plan.time().as_whole().unwrap())
}

fn ground_length((dx, dy): (i32, i32)) -> usize {
    if dx * dy == 0 { 1000 } else { 1414 }
}

fn looks_of(plan: &Plan) -> Looks {
    let (time, _, turns) = measures_of(plan);
    (time, steps_of(&Vec::from_iter(plan.cells())).into_iter().map(ground_length).sum(), turns)
}

/// The least time, then `length`, then turns to each cell, in a world of whole times and no tools.
fn least_from(
    world: &World,
    start: Cell,
    length: fn((i32, i32)) -> usize,
) -> BTreeMap<Cell, Measures> {
    let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let steps = &steps[..if world.rules().moves() == Moves::Four { 4 } else { 8 }];
    let cuts_corners = world.rules().cut_corners() == CutCorners::Always;
    let (mut least, mut settled) = (BTreeMap::new(), BTreeSet::new());
    let mut queue = BinaryHeap::from([Reverse(((0, 0, 0), start, None))]);
    while let Some(Reverse((found @ (time, so_far, turns), cell, last))) = queue.pop() {
        let best = *least.entry(cell).or_insert(found);
        if (time, so_far) > (best.0, best.1) || !settled.insert((cell, last)) {
            continue;
        }
        for &step in steps {
            let next = Cell::new(cell.x + step.0, cell.y + step.1);
            let is_clear = world.time((next.x, cell.y)).and(world.time((cell.x, next.y))).is_some();
            let turns = turns + usize::from(last.is_some_and(|last| last != step));
            let measures = |more| (time + more as u64, so_far + length(step), turns);
            let entry = |more| Reverse((measures(more), next, Some(step)));
            queue.extend(world.time(next).filter(|_| cuts_corners || is_clear).map(entry));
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
fn a_small_map_or_a_free_cell_gets_the_shortest_line_and_then_the_fewest_turns() {
    let (mut planner, mut random) = (Planner::new(), Random(3));
    let kinds = [((15, 14), "....*"), ((12, 9), "..23*"), ((40, 30), "0000.*"), ((70, 9), "0019*")];
    for (size, symbols) in kinds.repeat(8) {
        let world = random_world(&mut random, size, symbols);
        let start = random.floor(&world);
        let least = least_from(&world, start, ground_length);
        for &objective in Objective::ALL {
            let goals = [random.cell(&world), random.cell(&world)];
            let query = Query::new().start(start).goal(goals).minimize(objective);
            let found = decide(&mut planner, &world, &query).map(|plan| looks_of(&plan));
            let best = goals.iter().filter_map(|goal| least.get(goal)).min();
            assert_eq!(found.as_ref(), best, "{query:?}\n{world}");
        }
    }
}

/// The looks of some routes across a world, each beside the best that are possible.
fn looks_beside_best(random: &mut Random, world: &World) -> Vec<(Looks, Looks)> {
    let (mut planner, start) = (Planner::new(), random.floor(world));
    let least = least_from(world, start, ground_length);
    let goals = [(); 12].map(|()| random.floor(world));
    let pair = |goal: &Cell| {
        let plan = decide(&mut planner, world, &Query::new().start(start).goal(*goal))?;
        Some((looks_of(&plan), least[goal]))
    };
    goals.iter().filter_map(pair).collect()
}

#[test]
fn routes_among_scattered_walls_have_the_shortest_line_and_the_fewest_turns() {
    let mut random = Random(17);
    let (sparse, dense) = (".".repeat(40) + "*", ".......*");
    let sizes = [(17, 17), (40, 40), (64, 64), (65, 30), (129, 70), (40, 200)];
    for (size, moves) in
        sizes.into_iter().flat_map(|size| [(size, Moves::Four), (size, Moves::Eight)])
    {
        for symbols in [&sparse, dense] {
            let world = random.world(size, symbols, Rules::builtin().moves(moves));
            for (found, best) in looks_beside_best(&mut random, &world) {
                assert_eq!(found, best, "{moves}\n{world}");
            }
        }
    }
}

#[test]
fn a_route_with_eight_moves_strays_one_row_round_a_pillar() {
    for (reach, rules) in [10, 300].into_iter().flat_map(|reach| {
        [Rules::builtin(), Rules::builtin().breaking(2, 2, None)].map(|rules| (reach, rules))
    }) {
        let (half, open) = (".".repeat(reach - 1), format!("{}/", ".".repeat(2 * reach + 1)));
        let (above, below) = (open.repeat(reach + 1), open.repeat(reach) + &open[..=2 * reach]);
        let world = world(&format!("{above}S{half}#{half}G/{below}"), rules.moves(Moves::Eight));
        for &objective in &[Objective::Effort, Objective::EffortThenTime] {
            let plan = decide(&mut Planner::new(), &world, &Query::new().minimize(objective));
            let steps = 2 * reach;
            assert_eq!(looks_of(&plan.unwrap()), (steps as u64, 1000 * steps + 2 * 414, 2));
        }
    }
}

#[test]
fn a_key_and_its_lock_on_the_straight_way_are_not_walked_round() {
    for gap in [".".repeat(3), ".".repeat(200)] {
        let row = format!("S..b{gap}B{gap}G");
        let open = ".".repeat(row.len());
        let world =
            world(&format!("{open}/{open}/{row}/{open}"), Rules::builtin().moves(Moves::Eight));
        let length = row.len() - 1;
        assert_eq!(route(&world, &Query::new()), (length as u64, length, 0));
    }
}

#[test]
fn time_alone_makes_no_use_that_could_be_left_out() {
    let (mut planner, mut random) = (Planner::new(), Random(19));
    let tools = [(1, None), (1, Some(3)), (2, None), (2, Some(2))];
    for (side, (width, limit)) in
        [12, 40, 150].into_iter().flat_map(|side| tools.map(|tool| (side, tool)))
    {
        for symbols in ["......#", "...#+"] {
            let rules = Rules::builtin().breaking(width, width, limit);
            let world = random.world((side, side), symbols, rules);
            let [alone, both] = [Objective::Time, Objective::TimeThenEffort].map(|objective| {
                let plan = decide(&mut planner, &world, &Query::new().minimize(objective));
                plan.map(|plan| (plan.time(), plan.effort()))
            });
            assert_eq!(alone, both, "{side}, {width}, {limit:?}, {symbols}");
        }
    }
}

#[test]
fn effort_alone_is_as_fast_on_a_large_map() {
    let (mut planner, mut random) = (Planner::new(), Random(21));
    for (&moves, symbols) in SQUARE_MOVES.iter().zip(["..#", "...##", "....#"]) {
        let world =
            random.world((450, 450), symbols, Rules::builtin().moves(moves).breaking(2, 2, None));
        let [alone, both] = [Objective::Effort, Objective::EffortThenTime]
            .map(|objective| decide(&mut planner, &world, &Query::new().minimize(objective)));
        assert!(alone.unwrap().time().matches(both.unwrap().time()), "{moves}");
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
            let least =
                world.time(from).and_then(|_| least_from(&world, from, |_| 1).get(&goal).copied());
            let found =
                field.get(from).map(|time| (time.as_whole().unwrap(), trail(&field, from).0));
            assert_eq!(found, least.map(|(time, moves, _)| (time, moves)), "{from}\n{world}");
        }
    }
}

#[test]
fn a_flow_across_open_ground_is_direct_and_turns_once() {
    let (mut planner, mut random) = (Planner::new(), Random(15));
    for (&moves, symbols) in SQUARE_MOVES.iter().flat_map(|it| [(it, "."), (it, "0"), (it, "159")])
    {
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
