//! Matrices and corridors, whose parts are shared among threads if the cargo feature is on.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use inroad::{
    Direction, Engine, Limits, Measure, Moves, Place, Planner, Query, Rules, Status, Stop, World,
};

use crate::support::Random;

fn points(random: &mut Random, world: &World, count: usize) -> Query {
    Query::new().points((0..count).map(|_| random.floor(world)).collect::<Place>())
}

fn steps(planner: &Planner) -> u64 {
    planner.stages().iter().map(|stage| stage.steps).sum()
}

#[test]
fn any_number_of_threads_gives_the_matrix_of_the_label_search() {
    let mut random = Random(41);
    let punching = |limit| Rules::builtin().breaking(2, 2, limit);
    for (symbols, rules, measure) in [
        (".139*", Rules::builtin(), Measure::Time),
        (".139*", Rules::builtin().moves(Moves::Eight), Measure::Time),
        (".139*", Rules::builtin().moves(Moves::Octile), Measure::Time),
        (".#", punching(None), Measure::Time),
        ("..#", punching(Some(2)), Measure::Time),
        ("..####*", punching(None), Measure::Effort),
        ("..###*>", punching(None), Measure::Effort),
        (".3#", Rules::builtin().breaking(1, 1, Some(3)), Measure::Time),
    ] {
        let world = random.world((100, 90), symbols, rules);
        let query = points(&mut random, &world, 9).minimize(measure);
        let right = Planner::new()
            .set_threads(1)
            .set_disabled(&[Engine::Weighted, Engine::Wavefront])
            .matrix(&world, &query)
            .unwrap();
        let mut planners = [Planner::new(), Planner::new()];
        let [one, many] =
            [0, 1].map(|at| planners[at].set_threads(1 + 3 * at).matrix(&world, &query).unwrap());
        assert_eq!((&one, planners[0].stages()), (&many, planners[1].stages()));
        assert_eq!(one.status, Status::Optimal);
        assert_ne!(planners[0].stages()[0].engine, Engine::Labels);
        for (ours, right) in one.rows.concat().into_iter().zip(right.rows.concat()) {
            assert!(ours.zip(right).map_or(ours == right, |(a, b)| a.equals(b)), "{symbols}");
        }
    }
}

#[test]
fn a_corridor_is_the_same_on_two_threads() {
    let world = Random(42).world((200, 200), ".139", Rules::builtin().moves(Moves::Octile));
    let query = Query::new().direction(Direction::Through);
    let [one, two] =
        [1, 2].map(|threads| Planner::new().set_threads(threads).field(&world, &query).unwrap());
    assert!(one == two && one.cells().count() == 40_000);
    assert!(Planner::new().set_threads(2).field(&world, &query.goal("nowhere")).is_err());
}

#[test]
fn a_matrix_stops_once_its_points_are_settled() {
    let rules = |moves| Rules::builtin().moves(moves);
    let limited = Rules::builtin().breaking(2, 2, Some(1)).bridging(1, Some(1));
    for (symbols, rules, measure) in [
        (".13", rules(Moves::Four), Measure::Time),
        (".13", rules(Moves::Eight), Measure::Time),
        (".13", rules(Moves::Octile), Measure::Time),
        (".###", Rules::builtin().breaking(2, 2, None), Measure::Effort),
        (".......#~", limited, Measure::Time),
    ] {
        let mut world = Random(43).world((300, 300), symbols, rules);
        for far in [(5, 5), (60, 60)] {
            world.set_symbol(far, '.').unwrap();
            let (mut planner, query) =
                (Planner::new(), Query::new().points([(0, 0), far]).minimize(measure));
            let field = planner.set_limits(Limits::new().work(0)).field(&world, &query).unwrap();
            let whole = steps(&planner);
            let matrix = planner.matrix(&world, &query).unwrap();
            assert!(field.status == Status::Unknown || matrix.rows[0][1] == field.get(far));
            assert!(
                steps(&planner) < whole,
                "{symbols}: two rows take {}, a field {whole}",
                steps(&planner)
            );
        }
    }
}

#[test]
fn the_rows_share_the_work_whatever_the_threads() {
    let mut random = Random(44);
    let mut world = random.world((90, 90), "....*", Rules::builtin());
    world.set_symbol((40, 40), 'a').unwrap();
    world.set_symbol((50, 50), 'A').unwrap();
    let query = points(&mut random, &world, 8);
    let status = |threads, work| {
        let limits = Limits::new().work(work);
        Planner::new()
            .set_threads(threads)
            .set_limits(limits)
            .matrix(&world, &query)
            .unwrap()
            .status
    };
    let (mut short, mut enough) = (0, 1 << 26);
    while short + 1 < enough {
        let middle = u64::midpoint(short, enough);
        *if status(1, middle) == Status::Optimal { &mut enough } else { &mut short } = middle;
    }
    assert_eq!([status(4, short), status(4, enough)], [Status::Unknown, Status::Optimal]);
}

#[test]
fn a_timeout_and_a_cancellation_stop_every_thread() {
    let mut random = Random(45);
    for side in [60, 400] {
        let world = random.world((side, side), ".139", Rules::builtin().moves(Moves::Octile));
        let (query, asked) = (points(&mut random, &world, 400), Arc::new(AtomicUsize::new(0)));
        let caller = std::thread::current().id();
        // It says so only once, and only to the thread that has asked the query.
        let cancels = move || {
            assert_eq!(std::thread::current().id(), caller);
            asked.fetch_add(1, Relaxed) == 0
        };
        for (limits, stop) in [
            (Limits::new().cancel_when(cancels), Stop::Cancelled),
            (Limits::new().timeout(Duration::ZERO), Stop::Timeout),
        ] {
            let matrix =
                Planner::new().set_threads(2).set_limits(limits).matrix(&world, &query).unwrap();
            assert_eq!(
                (matrix.status, matrix.stopped, matrix.rows.len()),
                (Status::Unknown, Some(stop), 0)
            );
        }
    }
}
