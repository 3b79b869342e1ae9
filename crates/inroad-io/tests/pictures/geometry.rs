//! Hexagons and straight lines, in pictures, text and GeoJSON.

use inroad::{Link, Moves, Planner, Query, Question, Rules, RulesBuilder, Stagger, World};
use inroad_io::answer::{Claim, Report};
use inroad_io::draw::Picture;

/// The picture, the text, the JSON and the GeoJSON of a route.
fn forms(map: &str, rules: RulesBuilder, query: &Query) -> (World, [String; 4]) {
    let world = World::from_text(map, rules.build().unwrap()).unwrap();
    let answer = Planner::new().ask(Question::Route, &world, query).unwrap();
    let (report, mut json, mut geojson) = (Report::new(&world, query, &answer), vec![], vec![]);
    report.write_json(&mut json).unwrap();
    report.write_geojson(None, &mut geojson).unwrap();
    let [json, geojson] = [json, geojson].map(|bytes| String::from_utf8(bytes).unwrap());
    let forms =
        [Picture::new(&world).answer(query, &answer).html(), report.to_string(), json, geojson];
    (world, forms)
}

#[test]
fn hexagons_are_drawn_as_hexagons() {
    let rules = |stagger| Rules::builtin().moves(Moves::Hex).stagger(stagger);
    let (_, [page, text, ..]) = forms("S#.\n..#\n.G.", rules(Stagger::OddR), &Query::new());
    assert!(text.contains("  S # .\n   ╲ . #\n  . G .\n"), "{text}");
    assert!(page.contains(r#""stagger":"odd-r""#));
    let outlines = page.lines().find(|line| line.contains(r#"stroke-width="0.2""#)).unwrap();
    assert_eq!((outlines.matches('M').count(), outlines.matches('L').count()), (9, 9 * 5));

    let (_, [_, text, ..]) = forms("S.#\n#.G", rules(Stagger::OddQ), &Query::new());
    assert!(text.contains("  S   #\n    ╲\n  #   G\n    .\n"), "{text}");
}

#[test]
fn a_line_is_in_each_form_of_an_answer_and_breaks_at_a_link() {
    let rules = Rules::builtin().link(Link::new("stairs", (4, 3), (6, 3)));
    let query = Query::new().smooth(true);
    let (world, [page, text, json, geojson]) =
        forms("S....*...\n.....*...\n.....*...\n.....*..G", rules, &query);
    assert!(page.contains("route (time 8 along its line)"));
    assert!(
        text.contains("time 10 (8 along its line)") && text.contains("(4, 3), (6, 3)"),
        "{text}"
    );
    assert!(json.contains(r#""line":[[0,0],[4,3],[6,3],[8,3]],"line_time":8"#), "{json}");
    assert!(geojson.contains("[[[0.5,0.5],[4.5,3.5]],[[6.5,3.5],[8.5,3.5]]]"), "{geojson}");

    let is_valid = |json: &str| {
        Claim::read_text(json).unwrap().check(&world, &Query::new()).unwrap().fault().is_none()
    };
    assert!(is_valid(&json) && is_valid(&json.replace(r#","line_time":8"#, "")));
    assert!(!is_valid(&json.replace(r#""line_time":8"#, r#""line_time":7"#)));
    assert!(!is_valid(&json.replace("[4,3],[6,3],[8,3]", "[8,3]")));
}
