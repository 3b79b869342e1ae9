//! A body and the way that it faces, in pictures and in text.

use inroad::{Compass, Planner, Query, Question, Rules, Unit, World};
use inroad_io::answer::Report;
use inroad_io::draw::Picture;

use crate::formats::assert_says;

fn ogre(map: &str) -> (World, Query) {
    let rules = Rules::builtin().unit(Unit::new("ogre").body(2, 2).turn_time(1.0));
    let world = World::from_text(map, rules.build().unwrap()).unwrap();
    (world, Query::new().unit("ogre").facing(Compass::South))
}

#[test]
fn a_route_shows_the_body_and_its_facing() {
    let (world, query) = ogre("S....\n..a.G");
    let answer = Planner::new().ask(Question::Route, &world, &query).unwrap();
    let picture = Picture::new(&world).answer(&query, &answer);
    assert_says(picture, &["covered by the 2 × 2 body", "facing"]);
    for expected in [r#""body":[2,2]"#, r#""facing":[0.0,1.0]"#, r#""facing":[1.0,0.0]"#] {
        assert!(picture.html().contains(expected), "no {expected}");
    }
    let text = Report::new(&world, &query, &answer).to_string();
    for expected in ["░ covered by the body", "take a at (2, 1)"] {
        assert!(text.contains(expected), "no {expected:?} in\n{text}");
    }
}

#[test]
fn the_reasons_show_the_gap() {
    let (world, query) = ogre("S.*..\n.....\n..*.G");
    let answer = Planner::new().ask(Question::Route, &world, &query).unwrap();
    let why = Planner::new().explain(&world, &query, &answer).unwrap().unwrap();
    assert_says(
        Picture::new(&world).answer(&query, &answer).why_not(&why),
        &["too narrow for the body"],
    );
    let text = Report::new(&world, &query, &answer).why_not(&why).to_string();
    assert!(text.contains("Too narrow for the 2x2 body: the gap at (2, 1)."), "{text}");
}
