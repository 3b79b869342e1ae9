//! Among equally good routes, the planner gives one without needless turns or detours.

use inroad::{Cell, Moves, Objective, Plan, Planner, Query, Rules};

use crate::support::{Random, SQUARE_MOVES, decide, world};

fn turns(plan: &Plan) -> usize {
    let cells: Vec<Cell> = plan.cells().collect();
    let steps: Vec<_> =
        cells.windows(2).map(|pair| (pair[1].x - pair[0].x, pair[1].y - pair[0].y)).collect();
    steps.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn an_open_map_takes_one_turn_at_most() {
    let (mut planner, mut random) = (Planner::new(), Random(11));
    for (&moves, width) in SQUARE_MOVES.iter().flat_map(|moves| [(moves, 50), (moves, 70)]) {
        let world = random.world((width, 40), ".", Rules::builtin().moves(moves));
        for &objective in Objective::ALL {
            for _ in 0..20 {
                let (start, goal) = (random.cell(&world), random.cell(&world));
                let query = Query::new().start(start).goal(goal).minimize(objective);
                let plan = decide(&mut planner, &world, &query).unwrap();
                let (across, down) = (start.x.abs_diff(goal.x), start.y.abs_diff(goal.y));
                let steps = if moves == Moves::Four { across + down } else { across.max(down) };
                assert_eq!(plan.actions().count(), steps as usize, "{moves}, {query:?}");
                assert!(turns(&plan) <= 1, "{moves}, {query:?}: {} turns", turns(&plan));
            }
        }
    }
}

#[test]
fn a_goal_in_the_same_row_takes_no_turn() {
    for &moves in SQUARE_MOVES {
        for middle in ["S.........G", "S....+....G", "S...###...G"] {
            let side = middle.replace(['S', 'G'], ".");
            let world = world(
                &format!("{side}/{side}/{middle}/{side}/{side}"),
                Rules::builtin().moves(moves).breaking(3, 1, None),
            );
            for &objective in Objective::ALL {
                let plan =
                    decide(&mut Planner::new(), &world, &Query::new().minimize(objective)).unwrap();
                assert_eq!(turns(&plan), 0, "{moves}, {objective}, {middle}");
            }
        }
    }
}

#[test]
fn a_long_walk_to_a_door_is_straightened_in_stretches() {
    let rules = Rules::builtin().moves(Moves::Eight);
    let mut world = Random(12).world((1500, 40), &(".".repeat(30) + "*"), rules);
    (0..40).for_each(|y| world.set_terrain((1490, y), "door").unwrap());
    let plan = decide(&mut Planner::new(), &world, &Query::new()).unwrap();
    let cells: Vec<Cell> = plan.cells().collect();
    let diagonals = cells.windows(2).filter(|pair| pair[0].y != pair[1].y).count();
    assert!(plan.effort() == 1 && diagonals < 120, "{diagonals} of {} moves", cells.len());
}
