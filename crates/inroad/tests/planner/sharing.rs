//! Clones that share a map, and named places that change a cell at a time.

use inroad::{Cell, Engine, ErrorKind, Planner, Query, Rules, Status, World};

use crate::support::{Random, best, world};

/// All that a world says of its cells and places.
fn describe(world: &World) -> String {
    let cells = (0..world.height()).flat_map(|y| (0..world.width()).map(move |x| [x, y]));
    let times = Vec::from_iter(cells.map(|cell| (world.time(cell), world.own_time(cell))));
    let present = Vec::from_iter((0..=u8::MAX).filter(|&id| world.has_terrain(id)));
    let places = Vec::from_iter(world.places());
    format!("{world} {times:?} {present:?} {places:?} {}", world.has_cell_times())
}

fn edit(random: &mut Random, world: &mut World) {
    let (cell, other) = (random.cell(world), random.cell(world));
    // Some of these are refused, which must change nothing either.
    let _ = match random.below(12) {
        0 => world.set_time(cell, [0.5, 3.0, 300.0, -1.0][random.below(4)]),
        1 => world.set_place(["camp", "den"][random.below(2)], [cell, other, cell]),
        2 | 3 => world.add_to_place("camp", cell).map(drop),
        4 => world.remove_from_place("camp", cell).map(drop),
        5 | 6 => world.move_in_place("camp", cell, other),
        7 if random.below(10) == 0 => world.set_rules(Rules::default()),
        _ => world.set_symbol(cell, random.symbol(".SG$#3")),
    };
}

#[test]
fn a_clone_stays_as_it_was_whatever_is_edited() {
    for seed in 0..200 {
        let random = &mut Random(seed);
        // The truth is a world that has had the same edits, and has never been cloned.
        let new = |edits: &[u64]| {
            let mut world = world("S.#/3.G", Rules::builtin());
            edits.iter().for_each(|&seed| edit(&mut Random(seed), &mut world));
            world
        };
        let mut worlds = vec![(new(&[]), Vec::new())];
        for _ in 0..80 {
            let chosen = if random.below(5) == 0 { random.below(worlds.len()) } else { 0 };
            match random.below(10) {
                0..=2 => worlds.push(worlds[chosen].clone()),
                3 if worlds.len() > 1 && chosen > 0 => {
                    let (world, edits) = worlds.swap_remove(chosen);
                    assert_eq!(describe(&world), describe(&new(&edits)));
                }
                _ => {
                    let (seed, (world, edits)) =
                        (random.below(1 << 30) as u64, &mut worlds[chosen]);
                    edit(&mut Random(seed), world);
                    edits.push(seed);
                }
            }
        }
        for (world, edits) in worlds {
            assert_eq!(describe(&world), describe(&new(&edits)));
        }
    }
}

#[test]
fn an_edit_copies_nothing_for_clones_that_are_not_read() {
    let mut world = Random(0).world((500, 500), ".", Rules::builtin());
    let (map, mut clones) = (world.terrain_ids().as_ptr(), std::collections::VecDeque::new());
    for turn in 0..50_000 {
        clones.push_back(world.clone());
        if clones.len() > 200 {
            clones.pop_front();
        }
        world.set_symbol((turn % 500, turn / 500), '#').unwrap();
        assert_eq!(world.terrain_ids().as_ptr(), map);
    }
    let oldest = &clones[0];
    assert_eq!((oldest.symbol((299, 99)), oldest.symbol((300, 99))), (Some('#'), Some('.')));
}

#[test]
fn a_clone_outlasts_any_number_of_edits_and_its_original() {
    let mut world = Random(0).world((3000, 3000), ".", Rules::builtin());
    let (unread, read) = (world.clone(), world.clone());
    (0..300_000).for_each(|edit| world.set_symbol((edit % 3000, edit / 3000), '#').unwrap());
    drop(world);
    assert_eq!((read.symbol((0, 0)), read.symbol((5, 50))), (Some('S'), Some('.')));
    drop((read, unread));
}

#[test]
fn a_clone_is_read_on_one_thread_while_another_edits() {
    let mut world = Random(0).world((40, 40), ".", Rules::builtin());
    let (sender, receiver) = std::sync::mpsc::sync_channel::<(usize, World)>(4);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            for (walls, clone) in receiver {
                assert_eq!(clone.to_string().matches('#').count(), walls);
            }
        });
        for walls in 0..1600 {
            sender.send((walls, world.clone())).unwrap();
            world.set_symbol([walls % 40, walls / 40], '#').unwrap();
        }
        drop(sender);
    });
}

#[test]
fn a_place_is_a_set_whose_cells_keep_their_positions() {
    let mut world = world("....", Rules::builtin());
    let columns =
        |world: &World| Vec::from_iter(world.places().next().unwrap().1.iter().map(|cell| cell.x));
    world.set_place("imps", [2, 0, 2].map(|x| Cell::new(x, 0))).unwrap();
    assert_eq!(
        [(1, 0), (1, 0)].map(|cell| world.add_to_place("imps", cell).unwrap()),
        [true, false]
    );
    world.move_in_place("imps", (0, 0), (3, 0)).unwrap();
    assert_eq!(columns(&world), [2, 3, 1]);
    assert_eq!(
        [(2, 0), (2, 0)].map(|cell| world.remove_from_place("imps", cell).unwrap()),
        [true, false]
    );
    assert_eq!(columns(&world), [1, 3]);

    for (name, from, to, kind) in [
        ("imps", 0, 2, ErrorKind::Invalid),
        ("imps", 1, 3, ErrorKind::Invalid),
        ("imps", 1, 4, ErrorKind::Invalid),
        ("orcs", 1, 2, ErrorKind::Unknown),
    ] {
        assert_eq!(world.move_in_place(name, (from, 0), (to, 0)).unwrap_err().kind(), kind);
    }
    assert_eq!(columns(&world), [1, 3]);
}

#[test]
fn an_edit_of_a_place_outdates_only_what_depends_on_it() {
    let mut world = world(&format!("S*.{}", "/2*./3*.".repeat(50)), Rules::builtin());
    world.set_place("exit", [Cell::new(2, 0)]).unwrap();
    let (mut planner, query) = (Planner::new(), Query::new().goal("exit"));
    for _ in 0..50 {
        assert_eq!(planner.route(&world, &query).unwrap().status, Status::Unreachable);
        planner.route(&world, &Query::new().goal((2, 0)).nearest(true)).unwrap();
    }
    // The components of the map are still known.
    world.move_in_place("exit", (2, 0), (2, 1)).unwrap();
    assert_eq!(planner.route(&world, &query).unwrap().status, Status::Unreachable);
    assert_eq!(planner.stages().last().unwrap().engine, Engine::Recall);

    world.move_in_place("exit", (2, 1), (0, 1)).unwrap();
    assert_eq!(planner.route(&world, &query).unwrap().status, Status::Optimal);
    assert_eq!(best(&world, &query), Some((0, 2)));
}
