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
