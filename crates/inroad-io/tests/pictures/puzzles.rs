//! Switches, ice and blocks, in pictures, in text and in JSON.

use inroad::{Answer, Planner, Query, Question, Rules, Terrain, World};
use inroad_io::answer::Report;
use inroad_io::draw::Picture;

use crate::formats::assert_says;

fn ask(question: Question, map: &str) -> (World, Answer) {
    let rules = (Rules::builtin().blocks('$'))
        .terrain(Terrain::new("ice").symbols("=G").slippery(true))
        .terrain(Terrain::new("floor").symbols(".S$"))
        .terrain(Terrain::new("plate").symbols('_').presses("red"))
        .terrain(Terrain::new("gate").symbols('|').needs("red"));
    let world = World::from_text(map, rules.build().unwrap()).unwrap();
    let answer = Planner::new().ask(question, &world, &Query::new()).unwrap();
    (world, answer)
}

fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in\n{text}"));
}

#[test]
fn a_route_shows_its_pushes_and_the_gate_that_opens() {
    let ((world, answer), query) = (ask(Question::Route, "_$S|G"), Query::new());
    let picture = Picture::new(&world).answer(&query, &answer);
    assert_says(picture, &["block at the end", "push", "plate (presses red)"]);
    assert_has(&picture.html(), &[r#""blocks":[[1,0]]"#, r#""swings":[0,1]"#]);
    let (report, mut json) = (Report::new(&world, &query, &answer), Vec::new());
    assert_has(&report.to_string(), &["push the block from (1, 0) to (0, 0)"]);
    report.write_json(&mut json).unwrap();
    assert_has(str::from_utf8(&json).unwrap(), &[r#"[{"move":[1,0],"push":[0,0]},{"move":[2,0]}"#]);
}

#[test]
fn the_reasons_name_the_switch_the_block_and_the_ice() {
    let reasons = |question, map| {
        let ((world, answer), query) = (ask(question, map), Query::new());
        let why = Planner::new().explain(&world, &query, &answer).unwrap().unwrap();
        Report::new(&world, &query, &answer).why_not(&why).to_string()
    };
    let dead = reasons(Question::Softlock, "._$S|G");
    assert_has(&dead, &[r#"To pass gate, "red" must be on"#, "the block at (0, 0) to a plate"]);
    assert_has(&reasons(Question::Route, "S=G=."), &["(2, 0) is ice, and is only ever slid over"]);
}
