//! A short run of the comparison with the brute force.

use inroad::{Engine, Question, Status};

#[test]
fn every_engine_agrees_with_the_brute_force() {
    let tally =
        inroad_oracle::run(0..10_000, &[], |seed, failure| println!("seed {seed}: {failure}\n"));
    assert_eq!((tally.worlds, tally.failures), (10_000, 0), "\n{tally}");
    assert!(tally.remedies >= 20, "\n{tally}");

    assert!(tally.field_slices >= 1000 && tally.repairs >= 1000, "\n{tally}");
    for &engine in Engine::ALL {
        let runs: u64 = Question::ALL.iter().map(|&question| tally.runs(question, engine)).sum();
        assert!(runs >= 20, "{engine} hardly ran:\n{tally}");
    }
    for &question in Question::ALL {
        let success = if question == Question::Softlock { Status::Safe } else { Status::Optimal };
        assert!(tally.answers(question, Some(success)) >= 200, "{question}:\n{tally}");
        assert!(tally.answers(question, None) >= 5, "{question} met no bad input:\n{tally}");
    }
    for &status in Status::ALL {
        let question = match status {
            Status::Safe | Status::Stuck => Question::Softlock,
            Status::Impossible => Question::Seal,
            _ => Question::Route,
        };
        assert!(
            tally.answers(question, Some(status)) >= 20,
            "no {question} was {status}:\n{tally}"
        );
    }
}

#[test]
fn the_engines_agree_with_each_other_on_larger_maps() {
    let tally = inroad_oracle::run_mid_sized(0..300, &[], |seed, failure| {
        println!("seed {seed}: {failure}\n");
    });
    assert_eq!((tally.worlds, tally.failures), (300, 0), "\n{tally}");
    for status in [Status::Optimal, Status::Feasible, Status::Unreachable] {
        assert!(
            tally.answers(Question::Route, Some(status)) > 0,
            "no route was {status}:\n{tally}"
        );
    }
}

#[test]
fn a_world_that_is_kept_and_edited_answers_as_a_new_one() {
    let tally =
        inroad_oracle::run_turns(0..100, |seed, failure| println!("seed {seed}: {failure}\n"));
    assert_eq!((tally.worlds, tally.failures), (100, 0), "\n{tally}");
    assert!(tally.runs(Question::Route, Engine::Buckets) >= 500, "\n{tally}");
    assert!(tally.answers(Question::Route, Some(Status::Unreachable)) >= 200, "\n{tally}");
}
