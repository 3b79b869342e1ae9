//! Straight lines, and the steps of hexagons.

use inroad::check::{self, FaultKind, Rejection};
use inroad::{Action, Cell, CutCorners, Link, Moves, Query, Rules, Stagger, World};

use crate::{Xy, along, assert_fault, go, plan, walk, wield, world};

/// The time of a line, or the kind of its fault and the position that this is at.
fn judge(
    world: &World,
    query: Query,
    actions: &[Action],
    line: &[Xy],
) -> Result<f64, (FaultKind, Option<usize>)> {
    let (query, cells) = (query.start((0, 0)).goal((0, 0)), line.iter().map(|&cell| cell.into()));
    match check::line(world, &query, &plan(actions, 0, 0), &Vec::<Cell>::from_iter(cells), None) {
        Ok(time) => Ok((time.as_f64() * 1e9).round() / 1e9),
        Err(Rejection::Fault(fault)) => Err((fault.kind(), fault.index())),
        Err(other) => panic!("{other}"),
    }
}

fn wrong(index: usize) -> Result<f64, (FaultKind, Option<usize>)> {
    Err((FaultKind::WrongLine, Some(index)))
}

#[test]
fn a_line_is_some_of_the_cells_of_its_plan_from_the_first_to_the_last() {
    let (open, steps) = (world("..../....", Rules::builtin()), along(1..=3));
    let judge = |line: &[Xy]| judge(&open, Query::new(), &steps, line);
    assert_eq!(judge(&[(0, 0), (3, 0)]), Ok(3.0));
    assert_eq!(judge(&[]), wrong(0));
    assert_eq!(judge(&[(1, 0), (3, 0)]), wrong(0));
    assert_eq!(judge(&[(0, 0), (1, 1), (3, 0)]), wrong(1));
    assert_eq!(judge(&[(0, 0), (2, 0), (1, 0), (3, 0)]), wrong(2));
    assert_eq!(judge(&[(0, 0), (2, 0)]), Err((FaultKind::WrongLine, None)));
}

#[test]
fn a_longer_segment_pays_each_cell_by_the_length_inside_it() {
    let round = [go(1, 0), go(2, 0), go(2, 1)];
    let line = [(0, 0), (2, 1)];
    let level = world("2../.6.", Rules::builtin().cell_size(2.0, 3.0));
    // Its length is 5, and a quarter of that lies in each of four cells.
    assert_eq!(judge(&level, Query::new(), &round, &line), Ok(12.5));
    assert_eq!(judge(&level, Query::new().penalty((1, 1), 4.0), &round, &line), Ok(17.5));
    // One action keeps its own time.
    assert_eq!(judge(&level, Query::new(), &round[..1], &[(0, 0), (1, 0)]), Ok(2.0));
    let claim = |time: f64| plan(&round, 0, 7).with_line(line.map(Cell::from).into(), time.into());
    let query = Query::new().start((0, 0)).goal((2, 1));
    check::plan(&level, &query, &claim(12.5)).unwrap();
    assert_fault(check::plan(&level, &query, &claim(12.4)), FaultKind::WrongTotal, None, None);
}

#[test]
fn a_longer_segment_keeps_to_plain_cells_and_to_the_rule_for_corners() {
    let round = [go(1, 0), go(2, 0), go(2, 1)];
    for map in [".../.*.", ".../.>."] {
        let level = world(map, Rules::builtin());
        assert_eq!(judge(&level, Query::new(), &round, &[(0, 0), (2, 1)]), wrong(1), "{map}");
    }
    let open = world(".../...", Rules::builtin());
    assert_eq!(judge(&open, Query::new().avoid((1, 1)), &round, &[(0, 0), (2, 1)]), wrong(1));
    let cuts = |moves, corners| {
        let level = world("../*.", Rules::builtin().moves(moves).cut_corners(corners));
        judge(&level, Query::new(), &[go(1, 0), go(1, 1)], &[(0, 0), (1, 1)]).is_ok()
    };
    assert!(cuts(Moves::Octile, CutCorners::One));
    assert!(!cuts(Moves::Octile, CutCorners::Never) && !cuts(Moves::Four, CutCorners::Always));
}

#[test]
fn a_line_skips_no_event() {
    let rules = || Rules::builtin().link(Link::new("stairs", (1, 0), (2, 0)));
    let stairs = Action::Link { link: 0, to: (2, 0).into() };
    let cases = [
        ("..../....", Query::new(), vec![go(1, 0), Action::Wait(1), go(2, 0), go(3, 0)]),
        ("..../.+..", Query::new(), vec![go(1, 0), wield(0, (1, 1), (1, 1)), go(2, 0), go(3, 0)]),
        (".a../....", Query::new(), along(1..=3)),
        ("..../....", Query::new().via((1, 0)), along(1..=3)),
        ("..../....", Query::new().visit((1, 0)), along(1..=3)),
        ("..../....", Query::new(), vec![go(1, 0), stairs, go(3, 0)]),
    ];
    for (map, query, actions) in cases {
        let judge = |line: &[Xy]| judge(&world(map, rules()), query.clone(), &actions, line);
        assert_eq!(judge(&[(0, 0), (2, 0), (3, 0)]), wrong(1), "{actions:?}");
        assert!(judge(&[(0, 0), (1, 0), (2, 0), (3, 0)]).is_ok(), "{actions:?}");
        assert_eq!(judge(&[(0, 0), (1, 0), (3, 0)]).is_ok(), !actions.contains(&stairs));
    }
}

#[test]
fn a_hexagon_has_the_two_corners_that_its_stagger_gives_it() {
    for &stagger in Stagger::ALL {
        let level = world(".*/*.", Rules::builtin().moves(Moves::Hex).stagger(stagger));
        let outcome = walk(&level, Query::new(), &[go(1, 1)], 0, 1);
        match stagger {
            Stagger::EvenR | Stagger::EvenQ => drop(outcome.unwrap()),
            _ => assert_fault(outcome, FaultKind::NotANeighbour, Some(0), Some((1, 1))),
        }
    }
}
