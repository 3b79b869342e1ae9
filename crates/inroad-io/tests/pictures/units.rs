//! What is in the way of one query, in pictures and in text.

use inroad::{Direction, Planner, Query, Question, Rules, Unit, World};
use inroad_io::answer::Report;
use inroad_io::draw::Picture;

use crate::formats::assert_says;

const SENTENCE: &str = "For the unit imp, which cannot enter digit_3 and can cross gap.";

fn case() -> (World, Query) {
    let imp = Unit::new("imp").blocked(["digit_3", "digit_9"]).time("gap", 2.0);
    let world = World::from_text("S3..\n~..G\n....", Rules::builtin().unit(imp).build().unwrap());
    (world.unwrap(), Query::new().unit("imp").avoid([(0, 0), (1, 1)]).penalty((2, 0), 4.0))
}

#[test]
fn a_route_shows_what_was_in_its_way() {
    let (world, query) = case();
    let answer = Planner::new().ask(Question::Route, &world, &query).unwrap();
    let picture = Picture::new(&world).answer(&query, &answer);
    assert_says(picture, &["avoided", "penalty of 4", "gap (time 2)"]);
    assert!(picture.svg().contains("For the unit imp, which cannot enter"));

    let text = Report::new(&world, &query, &answer).to_string();
    for expected in [SENTENCE, "S3≈.", "│⊗", "⊗ avoided", "≈ penalty", "3 digit_3"] {
        assert!(text.contains(expected), "no {expected:?} in\n{text}");
    }
}

#[test]
fn a_field_to_the_goal_has_no_start_to_leave_out() {
    let (world, query) = case();
    for (direction, count) in [(Direction::From, 1), (Direction::To, 2)] {
        let query = query.clone().direction(direction);
        let answer = Planner::new().ask(Question::Field, &world, &query).unwrap();
        let text = Report::new(&world, &query, &answer).to_string();
        assert_eq!(text.matches('⊗').count(), count, "{text}");
    }
}
