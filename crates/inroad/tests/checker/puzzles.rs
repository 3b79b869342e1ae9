//! Switches, ice and blocks.

use inroad::check::FaultKind::*;
use inroad::{Action, Moves, Rules, Terrain};

use super::*;

fn puzzle(map: &str) -> World {
    let rules = (Rules::builtin().moves(Moves::Eight).blocks('$'))
        .terrain(Terrain::new("ice").symbols('=').slippery(true).slide_time(0.0))
        .terrain(Terrain::new("lever").symbols('!').toggles("red"))
        .terrain(Terrain::new("bars").symbols('|').unless("red"))
        .terrain(Terrain::new("pit").symbols('@').blocked(true).filled("floor"));
    world(&format!("{map}G"), rules)
}

#[test]
fn a_lever_closes_the_bars_and_opens_them_again() {
    let (world, query) = (puzzle("S!|"), Query::new);
    assert_fault(walk(&world, query(), &[go(1, 0), go(2, 0)], 0, 2), Locked, Some(1), Some((2, 0)));
    let twice = walk(&world, query(), &[go(1, 0), go(0, 0), go(1, 0), go(2, 0)], 0, 4).unwrap();
    let swings = twice.swings().iter().map(|swing| (swing.actions, swing.is_open));
    assert_eq!(Vec::from_iter(swings), [(1, false), (3, true)]);
}

#[test]
fn a_slide_must_go_on() {
    let world = puzzle("S==");
    walk(&world, Query::new(), &[go(1, 0), go(2, 0), go(3, 0)], 0, 1).unwrap();
    for other in [go(0, 0), Action::Wait(1)] {
        assert_fault(
            walk(&world, Query::new(), &[go(1, 0), other], 0, 2),
            Sliding,
            Some(1),
            Some((1, 0)),
        );
    }
    let early = check::plan(&world, &Query::new().goal((1, 0)), &plan(&[go(1, 0)], 0, 1));
    assert_fault(early, Sliding, None, Some((1, 0)));
}

#[test]
fn a_block_goes_straight_onto_free_ground_or_into_a_pit() {
    let push = |map| walk(&puzzle(map), Query::new(), &[go(1, 0)], 1, 1);
    assert_fault(push("S$$"), Immovable, Some(0), Some((1, 0)));
    assert_fault(push("S$|"), Immovable, Some(0), Some((1, 0)));
    let lost = push("S$==@").unwrap();
    assert_eq!((lost.pushes()[0].to, lost.blocks_after(1)), ((4, 0).into(), vec![]));
    let aslant = walk(&puzzle("S../.$./.."), Query::new(), &[go(1, 1)], 1, 1);
    assert_fault(aslant, Immovable, Some(0), Some((1, 1)));
    let bare = check::plan(&puzzle("S$."), &Query::new().goal('S').cover('G'), &plan(&[], 0, 0));
    assert_fault(bare, MissedCover, None, Some((3, 0)));
}
