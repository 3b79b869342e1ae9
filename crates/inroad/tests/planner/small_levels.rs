//! The search by rows of bits, and the table of dead ends that a kept planner builds for it.

use inroad::{Engine, Planner, Query, Rules, Terrain, World};

use crate::naive;
use crate::support::{Random, decide, world};

const SIZES: [(usize, usize); 7] = [(64, 64), (63, 63), (64, 1), (1, 64), (2, 2), (33, 9), (7, 64)];

fn compare(kept: &mut Planner, random: &mut Random, world: &World) {
    for _ in 0..4 {
        let start = random.floor(world);
        let times = naive::times_from(world, start, 0);
        for _ in 0..15 {
            let goal = random.floor(world);
            let query = Query::new().start(start).goal(goal);
            let plan = decide(kept, world, &query);
            assert_eq!(kept.stages()[0].engine, Engine::Bitboard);
            assert_eq!(plan, decide(&mut Planner::new(), world, &query), "{query:?}");
            let time = plan.and_then(|plan| plan.time().as_whole());
            assert_eq!(time, times[naive::index(world, goal)], "{query:?}");
        }
    }
}

#[test]
fn a_practised_planner_finds_the_shortest_plan_of_a_new_one_before_and_after_edits() {
    let (mut kept, mut random) = (Planner::new(), Random(5));
    kept.set_disabled(&[Engine::Recall]);
    for size in SIZES {
        let mut worlds = [".", "......#", "..#", ".#"]
            .map(|symbols| random.world(size, symbols, Rules::builtin()))
            .to_vec();
        worlds.push(random.maze(size, Rules::builtin()));
        for mut world in worlds {
            for symbols in [".", ".#", "."] {
                compare(&mut kept, &mut random, &world);
                for _ in 0..12 {
                    world.set_symbol(random.cell(&world), random.symbol(symbols)).unwrap();
                }
                world.set_symbol((0, 0), '.').unwrap();
            }
        }
    }
}

#[test]
fn the_table_follows_the_locks_that_are_open() {
    let rules = Rules::builtin().terrain(Terrain::new("gate").symbols("|").needs("pass"));
    let (world, mut planner) = (world("S|G/.#./...", rules), Planner::new());
    // So small a level takes thousands of searches to pay for its table.
    for (passes, time) in [(0, 6), (1, 2), (0, 6)].into_iter().flat_map(|case| [case; 3000]) {
        let plan = decide(&mut planner, &world, &Query::new().holding("pass", passes)).unwrap();
        assert_eq!((planner.stages()[0].engine, plan.time()), (Engine::Bitboard, time.into()));
    }
}
