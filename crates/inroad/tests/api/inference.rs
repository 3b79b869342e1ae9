//! Code that compiles with version 0.1.0 only because a trait has a single matching `impl`. A new
//! `From`, `PartialEq` or `PartialOrd` can break it, and no comparison of signatures would show that.

use inroad::{Cell, Cost, Place, Planner, Query, Rules, World};

#[test]
fn the_numbers_in_a_tuple_are_inferred() {
    let world = World::from_text("S+G", Rules::default()).unwrap();
    let (x, y, narrow) = (1_usize, 0_usize, 1_u8);
    let doors = [
        world.symbol((1, 0)),
        world.symbol((x as _, y as _)),
        world.symbol((narrow.into(), Default::default())),
        world.symbol((x.try_into().unwrap(), "0".parse().unwrap())),
    ];
    assert_eq!(doors, [Some('+'); 4]);
    assert_eq!(Query::new().start((x as _, y as _)).start, Cell::new(1, 0).into());
    assert_eq!(Cell::from((narrow.into(), 0)), (1, 0).into());
}

#[test]
fn an_array_of_two_places_is_a_list() {
    let pair = |one: Place, other: Place| Place::Any(vec![one, other]);
    assert_eq!(Place::from([(0, 1), (2, 3)]), pair((0, 1).into(), (2, 3).into()));
    assert_eq!(Place::from([(0_u8.into(), 1); 2]), pair((0, 1).into(), (0, 1).into()));
    assert_eq!(Place::from(['a', 'b']), pair('a'.into(), 'b'.into()));
    assert_eq!(Place::from(["a", "outside"]), pair('a'.into(), Place::Outside));
}

#[test]
fn the_other_side_of_a_comparison_is_inferred() {
    let world = World::from_text("S+G", Rules::default()).unwrap();
    let plan = Planner::new().route(&world, &Query::new().max_time(2)).unwrap().plan.unwrap();
    assert_eq!(plan.time(), 2.into());
    assert!(plan.time() < 2.5.into() && plan.time() > Default::default());
    assert!(plan.time().matches(2.into()));
    assert_eq!(Cost::from(u32::MAX as u64 + 1), (1 << 32).into());
    assert_eq!(plan.start(), Default::default());
}
