//! No edit leaves an answer stale: a planner that is kept says what a new one says.

use inroad::{Cell, CutCorners, Planner, Query, Rules, World};

use crate::support::{Random, best, decide, genres, world};

#[track_caller]
fn assert_fresh(kept: &mut Planner, world: &World, query: &Query) {
    assert_eq!(decide(kept, world, query), decide(&mut Planner::new(), world, query), "{query:?}");
}

/// Edits any cell but the start at the top left.
fn scatter(random: &mut Random, world: &mut World, symbols: &str, edits: usize) {
    for _ in 0..edits {
        let cell = random.cell(world);
        if cell != Cell::new(0, 0) {
            world.set_symbol(cell, random.symbol(symbols)).unwrap();
        }
    }
}

#[test]
fn after_few_edits_or_many() {
    let (mut kept, mut random) = (Planner::new(), Random(4));
    for genre in genres() {
        let mut world = random.world((67, 35), genre.symbols, genre.rules.clone());
        for edits in [0, 1, 1, 3, 40, 255, 256, 257, 1, 1000, 2] {
            scatter(&mut random, &mut world, genre.symbols, edits);
            for _ in 0..3 {
                assert_fresh(&mut kept, &world, &genre.query(&mut random, &world));
            }
        }
    }
}

#[test]
fn after_the_best_plan_is_blocked_and_freed() {
    let (mut kept, mut random) = (Planner::new(), Random(5));
    let mut blocked = 0;
    for genre in genres() {
        let mut world = random.world((67, 35), genre.symbols, genre.rules.clone());
        let query = genre.query(&mut random, &world);
        let mut undo = Vec::new();
        while let Some(plan) = decide(&mut kept, &world, &query)
            .filter(|plan| plan.end() != plan.start() && undo.len() < 12)
        {
            let cell = plan.cells().nth(plan.cells().count() / 2).unwrap();
            undo.push((cell, world.symbol(cell).unwrap()));
            world.set_symbol(cell, '*').unwrap();
            assert_fresh(&mut kept, &world, &query);
            blocked += 1;
        }
        for (cell, symbol) in undo {
            world.set_symbol(cell, symbol).unwrap();
            assert_fresh(&mut kept, &world, &query);
        }
    }
    assert!(blocked > 30);
}

#[test]
fn clones_that_diverge_are_told_apart() {
    let (mut kept, mut random) = (Planner::new(), Random(6));
    for genre in genres() {
        let first = random.world((40, 20), genre.symbols, genre.rules.clone());
        let mut worlds = [first.clone(), first];
        for turn in 0..12 {
            let world = &mut worlds[turn % 2];
            scatter(&mut random, world, genre.symbols, 30);
            assert_fresh(&mut kept, world, &genre.query(&mut random, world));
        }
    }
}

#[test]
fn every_kind_of_edit_ends_a_verdict_of_unreachable() {
    let edits: [fn(&mut World); 6] = [
        |world| world.set_terrain((1, 0), "door").unwrap(),
        |world| world.set_symbol((0, 1), '.').unwrap(),
        |world| world.set_symbol((1, 2), 'S').unwrap(),
        |world| world.set_place("G", [Cell::new(0, 0)]).unwrap(),
        |world| {
            world
                .set_rules(world.rules().to_builder().breaking(1, 1, None).build().unwrap())
                .unwrap()
        },
        |world| {
            world
                .set_rules(
                    world.rules().to_builder().cut_corners(CutCorners::Always).build().unwrap(),
                )
                .unwrap()
        },
    ];
    for edit in edits {
        let mut world = world("S#./#../..G", Rules::builtin().moves(inroad::Moves::Octile));
        let mut kept = Planner::new();
        for _ in 0..3 {
            assert_eq!(decide(&mut kept, &world, &Query::new()), None);
        }
        edit(&mut world);
        assert!(decide(&mut kept, &world, &Query::new()).is_some());
    }
}

#[test]
fn times_of_cells_may_change_their_kind() {
    let (mut kept, mut world) = (Planner::new(), world("S.G/...", Rules::builtin()));
    for (time, least) in [(1.0, 2.0), (9.0, 4.0), (0.0, 1.0), (0.25, 1.25), (1e9, 4.0), (2.0, 3.0)]
    {
        world.set_time((1, 0), time).unwrap();
        assert_eq!(decide(&mut kept, &world, &Query::new()).unwrap().time(), least);
    }
    world.set_terrain((1, 0), "digit_1").unwrap();
    assert_eq!(best(&world, &Query::new()), Some((0, 2)));
}
