//! Units, avoided cells and penalties.

use inroad::check::FaultKind::*;
use inroad::{CutCorners, Link, Moves, Rules, Unit};

use super::*;

fn as_unit(map: &str, unit: Unit, actions: &[Action], effort: u64, time: u64) -> Outcome {
    let rules = Rules::builtin().moves(Moves::Eight).link(Link::new("portal", '$', '$'));
    let query = Query::new().unit(&unit.name);
    walk(&world(map, rules.unit(unit)), query, actions, effort, time)
}

#[test]
fn a_unit_walks_where_and_how_it_may() {
    let imp = || Unit::new("imp");
    as_unit("S#", imp().time("wall", 4.0), &[go(1, 0)], 0, 4).unwrap();
    assert_fault(
        as_unit("S3", imp().time("digit_3", 1.0), &[go(1, 0)], 0, 3),
        WrongTotal,
        None,
        None,
    );
    assert_fault(
        as_unit("S3", imp().blocked(["digit_3"]), &[go(1, 0)], 0, 3),
        Blocked,
        Some(0),
        Some((1, 0)),
    );

    as_unit("S3/..", imp(), &[go(1, 1)], 0, 1).unwrap();
    for unit in [imp().moves(Moves::Four), imp().blocked(["digit_3"])] {
        assert_fault(
            as_unit("S3/..", unit, &[go(1, 1)], 0, 1),
            NotANeighbour,
            Some(0),
            Some((1, 1)),
        );
    }
}

#[test]
fn a_unit_has_only_its_own_tools_and_links() {
    let (imp, open) = (|| Unit::new("imp"), [wield(0, (1, 0), (1, 0))]);
    as_unit("3+", imp().tools(["open"]), &open, 1, 0).unwrap();
    for unit in [imp().tools([""; 0]), imp().blocked(["floor"])] {
        assert_fault(as_unit("3+", unit, &open, 1, 0), NotForUnit, Some(0), Some((0, 0)));
    }
    for unit in [imp().time("door", 1.0), imp().blocked(["door"])] {
        assert_fault(as_unit("3+", unit, &open, 1, 0), NoChange, Some(0), Some((1, 0)));
    }

    let jump = [Action::Link { link: 0, to: (2, 0).into() }];
    as_unit("$*$", imp().links(["portal"]), &jump, 0, 1).unwrap();
    assert_fault(
        as_unit("$*$", imp().links([""; 0]), &jump, 0, 1),
        NotForUnit,
        Some(0),
        Some((0, 0)),
    );
}

#[test]
fn an_avoided_cell_is_rock_unless_it_is_a_start() {
    let world = world("S./+.", Rules::builtin().moves(Moves::Eight).cut_corners(CutCorners::One));
    let avoiding = |cell: Xy, actions: &[Action], effort, time| {
        walk(&world, Query::new().avoid(cell), actions, effort, time)
    };
    avoiding((0, 0), &[go(1, 1), go(0, 0)], 0, 2).unwrap();
    assert_fault(avoiding((1, 0), &[go(1, 0)], 0, 1), Blocked, Some(0), Some((1, 0)));
    assert_fault(avoiding((1, 0), &[go(1, 1)], 0, 1), NotANeighbour, Some(0), Some((1, 1)));
    assert_fault(
        avoiding((0, 1), &[wield(0, (0, 1), (0, 1))], 1, 0),
        NoChange,
        Some(0),
        Some((0, 1)),
    );
}

#[test]
fn a_penalty_is_paid_by_each_move_that_ends_on_it() {
    let world = world("S.", Rules::builtin());
    let query = || Query::new().penalty((1, 0), 10.0).penalty("floor", 0.5).penalty('a', 7.0);
    let actions = along([1, 0, 1]);
    walk(&world, query(), &actions, 0, 24.5).unwrap();
    assert_fault(walk(&world, query(), &actions, 0, 3), WrongTotal, None, None);
    let negative = walk(&world, query().penalty('S', -1.0), &actions, 0, 23.5);
    assert!(bad_input(negative).starts_with("`penalty`"));
}
