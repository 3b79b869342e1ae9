//! The tables that jump point search builds over many queries change no answer.

use inroad::{Engine, Moves, Planner, Query, Rules};

use crate::support::{Random, assert_alike, decide};

#[test]
fn a_practised_planner_finds_the_plan_of_a_new_one_before_and_after_edits() {
    let (mut kept, mut plain, mut random) = (Planner::new(), Planner::new(), Random(4));
    plain.set_disabled(&[Engine::Jump]);
    kept.set_disabled(&[Engine::Recall, Engine::Near]);
    for (size, floors) in [((70, 24), 2), ((24, 70), 5), ((40, 40), 30)] {
        let symbols = ".".repeat(floors) + "*";
        let mut world = random.world(size, &symbols, Rules::builtin().moves(Moves::Octile));
        for _ in 0..2 {
            for _ in 0..300 {
                let query = Query::new().start(random.floor(&world)).goal(random.floor(&world));
                let plan = decide(&mut kept, &world, &query);
                assert_eq!(kept.stages()[0].engine, Engine::Jump);
                assert_eq!(
                    plan,
                    decide(Planner::new().set_disabled(&[Engine::Near]), &world, &query),
                    "{query:?}"
                );
                assert_alike(plan, decide(&mut plain, &world, &query), &query);
            }
            for _ in 0..100 {
                world.set_symbol(random.cell(&world), random.symbol("..*")).unwrap();
            }
        }
    }
}

#[test]
fn four_moves_jump_once_other_searches_have_paid_for_it() {
    let (mut plain, mut random) = (Planner::new(), Random(5));
    plain.set_disabled(&[Engine::Jump]);
    for kind in 0..4 {
        let mut world = match kind {
            0 => random.maze((151, 121), Rules::builtin()),
            _ => random.world((150, 130), ".", Rules::builtin()),
        };
        let (mut kept, mut jumps) = (Planner::new(), 0);
        for _ in 0..2 {
            // Walls with jagged ends, and specks.
            for length in [0, 0, 10, 70].repeat(8 * kind) {
                let (corner, (dx, dy)) =
                    (random.cell(&world), [(1, 0), (0, 1), (1, 1)][random.below(3)]);
                for step in 0..=length {
                    let _off_the_map =
                        world.set_symbol((corner.x + step * dx, corner.y + step * dy), '*');
                }
            }
            for _ in 0..300 {
                let query = Query::new().start(random.floor(&world)).goal(random.cell(&world));
                let plan = decide(&mut kept, &world, &query);
                jumps += kept.stages().iter().filter(|stage| stage.engine == Engine::Jump).count();
                assert_alike(plan, decide(&mut plain, &world, &query), &query);
            }
        }
        assert!(jumps > 50, "kind {kind}: {jumps} searches jumped");
    }
}
