use std::io::Cursor;

use inroad::{
    Action, Answer, Barrier, Cell, Connection, Direction, Field, Measure, Network, Plan, Query,
    Remedy, Route, Rules, Setting, Status, Tradeoffs, Use, WhyNot, World,
};
use inroad_io::draw::Picture;
use quick_xml::events::Event;

use crate::{MARKUP, ferry, oddly_named, route};

fn world(map: &str) -> World {
    World::from_text(map, Rules::default()).unwrap()
}

/// The content of each `text` element of an SVG document, which must be well formed.
fn texts(picture: Picture) -> Vec<String> {
    let svg = picture.svg();
    let mut reader = quick_xml::Reader::from_str(&svg);
    let mut texts = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.starts_with("text") => {
                let span = reader.read_to_end(tag.name()).unwrap();
                let raw = &svg[span.start as usize..span.end as usize];
                assert!(!raw.contains('<'), "markup inside a text: {raw}");
                texts.push(quick_xml::escape::unescape(raw).unwrap().into_owned());
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

#[track_caller]
pub fn assert_says(picture: Picture, expected: &[&str]) {
    let texts = texts(picture);
    for phrase in expected {
        assert!(texts.iter().any(|text| text == phrase), "no {phrase:?} in {texts:?}");
    }
}

fn decode(bytes: Vec<u8>) -> (png::OutputInfo, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut channels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut channels).unwrap(), channels)
}

#[test]
fn a_route_shows_its_changes_and_waits() {
    let (world, query, answer) = ferry();
    assert_says(
        Picture::new(&world).answer(&query, &answer),
        &[
            "Route: effort 1, time 5 (optimal)",
            "changed by a tool",
            "wait",
            "start",
            "goal",
            "door",
        ],
    );
}

#[test]
fn a_bitmap_has_the_colours_of_a_plan_only_with_one() {
    const LINE: [u8; 3] = [0x00, 0x72, 0xb2];
    const CHANGE: [u8; 3] = [0xe6, 0x9f, 0x00];
    let (world, query, answer) = ferry();
    let colours = |picture: Picture| {
        let (_, channels) = decode(picture.png());
        [LINE, CHANGE].map(|colour| channels.chunks(3).any(|pixel| pixel == colour))
    };
    assert_eq!(colours(Picture::new(&world)), [false, false]);
    assert_eq!(colours(Picture::new(&world).answer(&query, &answer)), [true, true]);
}

#[test]
fn a_plan_that_breaks_the_rules_is_drawn_with_its_fault() {
    let (_, query, answer) = ferry();
    let text = texts(Picture::new(&world("S*")).answer(&query, &answer)).join(" ");
    assert!(text.contains("Not valid here"), "{text}");
}

#[test]
fn why_not_and_nearest_share_a_picture() {
    let mut unreachable = Route::new(Status::Unreachable);
    let mut nearest = Route::new(Status::Optimal);
    nearest.plan = Some(Plan::new(Cell::new(0, 0), [Action::Move(Cell::new(1, 0))], 0, 1.into()));
    unreachable.nearest = Some(Box::new(nearest));
    let (mut why, mut barrier, mut remedy) = <(WhyNot, Barrier, Remedy)>::default();
    (barrier.terrain, barrier.cells) = ("lock_a".into(), vec![Cell::new(2, 0)]);
    remedy.changes = vec![(Setting::Holding("a".into()), 1.into())];
    (why.barriers, why.remedies, why.complete) = (vec![barrier], vec![remedy], true);
    why.reached = vec![Cell::new(0, 0), Cell::new(1, 0)];
    assert_says(
        Picture::new(&world("S.AG"))
            .answer(&Query::new(), &Answer::Route(unreachable))
            .why_not(&why),
        &[
            "nearest: effort 0, time 1",
            "within reach",
            "barred by lock_a",
            "Solvable with 1 of a in hand.",
        ],
    );
}

#[test]
fn many_tradeoffs_keep_both_ends() {
    let mut tradeoffs = Tradeoffs::new(Status::Optimal);
    let plan = |effort: u64| Plan::new(Cell::new(0, 0), [], effort, (20 - effort).into());
    tradeoffs.plans = (0..10).map(plan).collect();
    assert_says(
        Picture::new(&world("SG")).answer(&Query::new(), &Answer::Tradeoffs(tradeoffs)),
        &["Trade-offs: 10 plans (optimal)", "effort 0, time 20", "effort 9, time 11"],
    );
}

#[test]
fn a_small_field_has_numbers_and_arrows() {
    let step = |value: f64, x| (Some(value.into()), Some(Cell::new(x, 0)));
    let cells = [(None, None), (None, None), step(17.0, 3), step(2.5, 4), (Some(0.into()), None)];
    let field = Answer::Field(Field::new(5, 1, Measure::Time, cells.into_iter()).unwrap());
    assert_says(
        Picture::new(&world(".*..G")).answer(&Query::new().direction(Direction::To), &field),
        &["time to the goal:", "17", "2.5", "next step", "unreachable", "rock"],
    );
}

#[test]
fn a_network_reaches_the_ring() {
    let [cell, door, ring] = [1, 0, -1].map(|x| Cell::new(x, 0));
    let mut connection = Connection::new(Status::Optimal);
    let uses = vec![(cell, Use::new(0, door, door))];
    connection.network = Some(Network::new(vec![ring, door, cell], uses, 1, 1.into()));
    let query = Query::new().join(["$", "outside"]);
    assert_says(
        Picture::new(&world("+$")).answer(&query, &Answer::Connection(connection)),
        &["network", "changed by a tool", "outside", "to be joined", "to be joined: the ring"],
    );
}

#[test]
fn parts_that_are_cut_off_are_told_apart() {
    let mut connection = Connection::new(Status::Unreachable);
    connection.parts = vec![vec![Cell::new(0, 0)], vec![Cell::new(2, 0)]];
    assert_says(
        Picture::new(&world("$*$")).answer(&Query::new(), &Answer::Connection(connection)),
        &["Network: 2 separate parts (unreachable)", "part 1", "part 2"],
    );
}

#[test]
fn costs_get_a_scale() {
    let world = World::from_costs(3, 1, [2.0, -1.0, 70.5], Rules::default()).unwrap();
    assert_says(Picture::new(&world), &["time to enter:", "2", "70.5", "wall"]);
}

#[test]
fn names_stay_text() {
    let (world, query, answer) = oddly_named();
    let picture = Picture::new(&world).answer(&query, &answer);
    let name = MARKUP.replace('\u{1}', "\u{fffd}");
    assert_says(picture, &[&name, "<"]);
    assert_eq!(picture.html().matches("</script>").count(), 2);
}

#[test]
fn a_map_of_any_shape_gives_a_picture_of_bounded_size() {
    for (width, height) in [(1, 1), (1, 300_000), (300_000, 2), (2500, 130)] {
        let world =
            World::from_terrain_ids(width, height, vec![0; width * height], Rules::default());
        let (info, _) = decode(Picture::new(&world.unwrap()).png());
        assert!(info.width.max(info.height) <= 2400, "{width}x{height}: {info:?}");
    }
}

#[test]
fn a_long_plan_gives_a_page_of_bounded_size() {
    const WIDTH: i32 = 200_000;
    let world = World::from_terrain_ids(WIDTH as usize, 2, vec![0; 400_000], Rules::default());
    let zigzag = (0..WIDTH).flat_map(|x| [Cell::new(x, x % 2), Cell::new(x, 1 - x % 2)]);
    let plan = Plan::new(Cell::new(0, 0), zigzag.skip(1).map(Action::Move), 0, 399_999.into());
    let query = Query::new().start((0, 0)).goal(plan.end());
    let page = Picture::new(&world.unwrap()).answer(&query, &route(plan)).html();
    assert!(page.contains(r#""action":399999"#));
    assert!(page.len() < 3_000_000, "{} bytes", page.len());
}

#[test]
fn the_extension_picks_the_format() {
    let (folder, world) = (tempfile::tempdir().unwrap(), world("SG"));
    for (name, start) in [("a.PNG", &b"\x89PNG"[..]), ("a.svg", b"<svg"), ("a.html", b"<!doctype")]
    {
        Picture::new(&world).save(folder.path().join(name)).unwrap();
        assert!(std::fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    let error = Picture::new(&world).save(folder.path().join("a.jpg")).unwrap_err();
    assert_eq!(error.hint(), Some("end it in .png, .svg or .html"));
    assert!(!folder.path().join("a.jpg").exists());
}
