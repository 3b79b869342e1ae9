//! One-way cells, links and visits.

use inroad::check::FaultKind::*;
use inroad::{Link, Rules};

use super::*;

fn take(link: usize, to: Xy) -> Action {
    Action::Link { link, to: to.into() }
}

#[test]
fn an_arrow_is_left_only_its_own_way() {
    let world = world("S>.", Rules::builtin());
    walk(&world, Query::new(), &along([1, 2, 1]), 0, 3).unwrap();
    assert_eq!(fault(walk(&world, Query::new(), &along([1, 0]), 0, 2)).kind(), OneWay);
}

#[test]
fn a_link_goes_from_one_of_its_ends_to_another() {
    let link = Link::new("chute", [(0, 0), (1, 0)], [(0, 0), (3, 0)]).both_ways(false).time(5.0);
    let world = world("S..9", Rules::builtin().link(link));
    let walk = |actions: &[Action], time: u64| walk(&world, Query::new(), actions, 0, time);
    walk(&[take(0, (3, 0))], 5).unwrap();
    assert_eq!(fault(walk(&[take(1, (3, 0))], 5)).kind(), UnknownLink);
    for wrong in [(0, 0), (1, 0), (2, 0)] {
        assert_eq!(fault(walk(&[take(0, wrong)], 5)).kind(), NotLinked);
    }
    let back = fault(walk(&[take(0, (3, 0)), take(0, (1, 0))], 10));
    assert_eq!((back.kind(), back.index()), (NotLinked, Some(1)));
}

#[test]
fn a_link_may_need_an_item() {
    let link = Link::new("lift", (0, 0), (2, 0)).needs("a");
    let world = world("Sa.", Rules::builtin().link(link));
    walk(&world, Query::new(), &[go(1, 0), go(0, 0), take(0, (2, 0))], 0, 3).unwrap();
    assert_eq!(fault(walk(&world, Query::new(), &[take(0, (2, 0))], 0, 1)).index(), Some(0));
}

#[test]
fn every_cell_of_visit_is_stood_on() {
    let (world, query) = (world("S$G$", Rules::builtin()), Query::new().visit('$'));
    check::plan(&world, &query, &plan(&along([1, 2, 3, 2]), 0, 4)).unwrap();
    let short = check::plan(&world, &query, &plan(&along([1, 2]), 0, 2));
    assert_fault(short, MissedVisit, None, Some((3, 0)));
}
