//! A search that is cut short.

use std::sync::mpsc;
use std::time::Duration;

use inroad::{Limits, Planner, Query, Status, Stop, World};

use crate::support::{Dice, connect_under, diggable};

fn hard() -> World {
    diggable(&Dice(1).map((160, 160), "#", 150))
}

#[test]
fn each_limit_leaves_a_network_and_a_bound() {
    let (sender, receiver) = mpsc::channel();
    let receiver = std::sync::Mutex::new(receiver);
    let after_a_network =
        Limits::new().cancel_when(move || receiver.lock().unwrap().try_recv().is_ok());
    let limits = [
        (Limits::new().work(2_000_000), Stop::Work),
        (Limits::new().memory(2 << 20), Stop::Memory),
        (after_a_network, Stop::Cancelled),
    ];
    let mut planner = Planner::new();
    for (limits, stop) in limits {
        let sender = sender.clone();
        planner.set_limits(limits).set_progress(move |_| {
            (stop == Stop::Cancelled).then(|| sender.send(()));
        });
        let connection = planner.connect(&hard(), &Query::new()).unwrap();
        assert_eq!((connection.status, connection.stopped), (Status::Feasible, Some(stop)));
        assert!(connection.bound.unwrap() < connection.cost.unwrap());
        inroad::check::network(&hard(), &Query::new(), &connection.network.unwrap()).unwrap();
    }
}

#[test]
fn a_limit_that_strikes_before_any_network_leaves_it_unknown() {
    let limits = [
        (Limits::new().timeout(Duration::ZERO), Stop::Timeout),
        (Limits::new().memory(99), Stop::Memory),
    ];
    for (limits, stop) in limits {
        let connection = connect_under(limits, &hard(), &Query::new());
        assert_eq!((connection.status, connection.stopped), (Status::Unknown, Some(stop)));
    }
}

#[test]
fn a_work_limit_gives_the_same_answer_every_time() {
    let answer = || connect_under(Limits::new().work(8_000_000), &hard(), &Query::new());
    assert_eq!(answer(), answer());
}

#[test]
fn progress_only_narrows_and_ends_at_the_proof() {
    let (sender, receiver) = mpsc::channel();
    let mut planner = Planner::new();
    planner.set_progress(move |progress| {
        sender.send((progress.cost.unwrap(), progress.bound)).unwrap()
    });
    let world = diggable(&Dice(2).map((60, 60), "#", 14));
    let cost = planner.connect(&world, &Query::new()).unwrap().cost.unwrap();
    let reports: Vec<_> = receiver.try_iter().collect();
    assert!(reports.len() > 2, "{reports:?}");
    assert!(reports.is_sorted_by(|old, new| new.0 <= old.0 && new.1 >= old.1), "{reports:?}");
    assert_eq!(reports.last(), Some(&(cost, cost)));
}
