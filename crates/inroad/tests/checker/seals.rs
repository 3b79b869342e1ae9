//! For each claim of a seal or a witness, one that is false beside one that is just true.

use inroad::check::{self, FaultKind, Rejection};
use inroad::{Action, Cell, CutCorners, FlowPath, Moves, Plan, Query, Rules, Seal, Status, World};

const MAP: &str = "S..\n...\n..G";
const TOP: &[(i32, i32)] = &[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)];
const LEFT: &[(i32, i32)] = &[(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)];

fn cells(pairs: &[(i32, i32)]) -> Vec<Cell> {
    pairs.iter().copied().map(Cell::from).collect()
}

fn world(map: &str, corners: CutCorners) -> World {
    World::from_text(
        map,
        Rules::builtin().moves(Moves::Eight).cut_corners(corners).build().unwrap(),
    )
    .unwrap()
}

fn fault<T>(checked: Result<T, Rejection>) -> Option<FaultKind> {
    match checked {
        Ok(_) => None,
        Err(Rejection::Fault(fault)) => Some(fault.kind()),
        Err(other) => panic!("{other}"),
    }
}

fn walls(at: &[(i32, i32)]) -> Seal {
    let mut seal = Seal::new(Status::Optimal);
    (seal.walls, seal.effort, seal.time) = (cells(at), at.len() as u64, (at.len() as u64).into());
    seal
}

fn judge(seal: &Seal) -> Option<FaultKind> {
    fault(check::seal(&world(MAP, CutCorners::One), &Query::new(), seal))
}

#[test]
fn walls_must_seal_stand_on_sites_and_all_be_needed() {
    let mut good = walls(&[(1, 0), (0, 1)]);
    assert_eq!(judge(&good), None);
    assert_eq!(judge(&walls(&[(1, 0)])), Some(FaultKind::Leak));
    assert_eq!(judge(&walls(&[(2, 2)])), Some(FaultKind::NotASite));
    assert_eq!(judge(&walls(&[(1, 0), (i32::MAX, 1)])), Some(FaultKind::NotASite));
    assert_eq!(judge(&walls(&[(1, 0), (0, 1), (1, 1)])), Some(FaultKind::SpareWall));
    assert_eq!(judge(&walls(&[(1, 0), (0, 1), (1, 0)])), Some(FaultKind::SpareWall));
    let on = |corners, query| fault(check::seal(&world(MAP, corners), &query, &good));
    assert_eq!(on(CutCorners::Always, Query::new()), Some(FaultKind::Leak));
    assert_eq!(on(CutCorners::One, Query::new().sites((1, 0))), Some(FaultKind::NotASite));
    good.time = 3.into();
    assert_eq!(judge(&good), Some(FaultKind::WrongTotal));
}

#[test]
fn a_certificate_must_carry_the_cost_over_routes_that_share_no_site() {
    let with = |routes: &[(&[(i32, i32)], f64)]| {
        let mut seal = walls(&[(1, 0), (0, 1)]);
        let routes = routes.iter().map(|&(way, amount)| FlowPath::new(cells(way), amount.into()));
        seal.certificate = Some(routes.collect());
        judge(&seal)
    };
    assert_eq!(with(&[(TOP, 1.0), (LEFT, 1.0)]), None);
    assert_eq!(with(&[(TOP, 0.5), (LEFT, 1.0), (TOP, 0.5)]), None);
    assert_eq!(with(&[(TOP, 1.0)]), Some(FaultKind::Unproven));
    assert_eq!(with(&[(TOP, 1.0), (TOP, 1.0)]), Some(FaultKind::Unproven));
    assert_eq!(with(&[(TOP, 1.0), (LEFT, -1.0), (LEFT, 2.0)]), Some(FaultKind::Unproven));
    assert_eq!(with(&[(TOP, 1.0), (&LEFT[1..], 1.0)]), Some(FaultKind::WrongStart));
    assert_eq!(with(&[(TOP, 1.0), (&LEFT[..4], 1.0)]), Some(FaultKind::MissedGoal));
    assert_eq!(with(&[(TOP, 1.0), (&[], 1.0)]), Some(FaultKind::WrongStart));
    let diagonal: &[_] = &[(0, 0), (1, 1), (2, 2)];
    assert_eq!(with(&[(TOP, 1.0), (diagonal, 1.0)]), Some(FaultKind::NotANeighbour));
}

fn moves(to: &[(i32, i32)]) -> Plan {
    Plan::new(Cell::new(0, 0), cells(to).into_iter().map(Action::Move), 0, (to.len() as u64).into())
}

#[test]
fn a_plan_that_no_seal_stops_needs_no_site_not_even_beside_it() {
    let through = |corners, to: &[_]| {
        let mut seal = Seal::new(Status::Impossible);
        seal.plan = Some(moves(to));
        fault(check::seal(&world("S.\n.G", corners), &Query::new(), &seal))
    };
    assert_eq!(through(CutCorners::Always, &[(1, 1)]), None);
    assert_eq!(through(CutCorners::One, &[(1, 1)]), Some(FaultKind::NotANeighbour));
    assert_eq!(through(CutCorners::Always, &[(1, 0), (1, 1)]), Some(FaultKind::Blocked));
}

#[test]
fn a_witness_must_not_pass_the_goal_and_has_no_budget() {
    let (world, query) = (world("S.G.", CutCorners::Never), Query::new().max_time(0));
    assert_eq!(fault(check::witness(&world, &query, &moves(&[(1, 0)]))), None);
    let past = moves(&[(1, 0), (2, 0), (3, 0)]);
    assert_eq!(fault(check::witness(&world, &query, &past)), Some(FaultKind::Finished));
    assert_eq!(fault(check::witness(&world, &query.via((3, 0)), &past)), None);
}

#[test]
fn the_enclosed_cells_must_be_those_that_reach_the_goal() {
    let claiming = |enclosed: &[_]| {
        let mut seal = walls(&[(2, 1), (1, 2)]);
        seal.enclosed = cells(enclosed);
        judge(&seal)
    };
    assert_eq!(claiming(&[(2, 2)]), None);
    for wrong in [&[(2, 2), (1, 1)][..], &[(2, 2), (2, 1)], &[(2, 2), (2, 2)], &[(i32::MAX, 2)]] {
        assert_eq!(claiming(wrong), Some(FaultKind::WrongEnclosure), "{wrong:?}");
    }

    let mut seal = walls(&[(1, 0), (0, 1)]);
    seal.enclosed = cells(&[(2, 0), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)]);
    assert_eq!(judge(&seal), None);
    seal.enclosed.remove(1);
    assert_eq!(judge(&seal), Some(FaultKind::WrongEnclosure));

    let world = world(MAP, CutCorners::One);
    let counting = |count| fault(check::enclosed_count(&world, &Query::new(), &seal, count));
    assert_eq!((counting(6), counting(0)), (None, Some(FaultKind::WrongEnclosure)));
}

#[test]
fn the_chokepoints_must_be_all_the_sites_that_seal_alone() {
    let world = world("S.*..\n....G\n..*..", CutCorners::Never);
    let claiming = |chokepoints: &[_]| {
        let mut seal = walls(&[(2, 1)]);
        seal.chokepoints = Some(cells(chokepoints));
        fault(check::seal(&world, &Query::new(), &seal))
    };
    let real = [(1, 1), (2, 1), (3, 1)];
    assert_eq!(claiming(&real), None);
    for wrong in [&real[..2], &real[1..], &[], &[(1, 1), (2, 1), (3, 1), (1, 0)]] {
        assert_eq!(claiming(wrong), Some(FaultKind::WrongChokepoints), "{wrong:?}");
    }
}
