use inroad_io::Reader;
use png::{BitDepth, ColorType};

use crate::images::png;
use crate::support::*;

#[test]
fn the_printed_rules_guess_the_terrains_and_can_be_routed_on() {
    let gradient: Vec<u8> = (100..200).collect();
    let files: [(&str, Vec<u8>, &str); 9] = [
        ("a.txt", "S█o\n.+G\n".into(), "floor wall floor/floor door floor"),
        ("a.map", "type octile\nheight 1\nwidth 3\nmap\n..T".into(), "floor floor wall"),
        ("a.csv", "0,0,1\n".into(), "floor floor wall"),
        ("a.csv", "2,3.5,-1\n".into(), "floor floor wall"),
        (
            "a.png",
            png(3, ColorType::Rgb, BitDepth::Eight, &[255, 0, 0, 200, 200, 200, 90, 90, 90]),
            "color_ff0000 floor wall",
        ),
        (
            "a.png",
            png(100, ColorType::Grayscale, BitDepth::Eight, &gradient),
            &("wall ".repeat(28) + &"floor ".repeat(72)),
        ),
        (
            "a.tmx",
            tmx(3, 1, &(layer("Ground", "1,1,1") + &layer("StoneWalls", "0,0,5"))).into(),
            "floor floor wall",
        ),
        (
            "a.tmx",
            tmx(4, 1, &format!("{TILESET}{}", layer("a", "1,3,1,2"))).into(),
            "floor door floor wall",
        ),
        (
            "a.ldtk",
            ldtk(&ldtk_level("One", "0,1,2, 0,0,3")).into(),
            "floor wall gap/floor door wall",
        ),
    ];
    for (name, bytes, expected) in files {
        let scenario = started(Reader::new(), name, bytes);
        assert_eq!(terrains(&scenario), expected.trim_end());
        assert!(route(&scenario).1 > 0.0, "{name}");
    }
}

#[test]
fn the_printed_rules_keep_the_settings_that_the_file_needs() {
    assert_eq!(
        times(&started(Reader::new().skip_rows(1).no_data("7"), "a.csv", "0,1,2\n5,7,5")),
        "5 # 5"
    );
    let project = ldtk(&format!(
        "{}, {}",
        ldtk_level("One", "0,1,0, 0,0,0"),
        ldtk_level("Two", "0,0,1, 0,0,0")
    ));
    let scenario = started(Reader::new().level("1"), "a.ldtk", project);
    assert_eq!((symbols(&scenario).as_str(), scenario.query.start), ("..#/.+.", "Player".into()));
}

#[test]
fn a_map_without_marks_is_listed_and_said_to_have_no_walls() {
    let map = tmx(3, 1, &layer("a&#10;[tool.x]&#155;", "7,9,9"));
    let inspection = Reader::new().inspect_bytes("a.tmx", map.as_bytes()).unwrap();
    let tiles = inspection.findings.iter().filter(|it| it.key == "tiles");
    let tiles: Vec<_> = tiles.map(|it| (it.name.as_str(), it.count, it.first.unwrap().x)).collect();
    assert_eq!(tiles, [("9", 2, 1), ("7", 1, 0)]);
    assert!(inspection.rules.contains("Nothing in this file says what is a wall"));
    assert!(!inspection.to_string().contains('\u{9b}'));
    assert_eq!(route(&started(Reader::new(), "a.tmx", map)), (0, 2.0));
}

#[test]
fn the_grey_that_ros_uses_for_unknown_cells_is_blocked() {
    let scenario = started(Reader::new(), "a.pgm", "P2 4 1 255 205 254 254 0");
    assert_eq!(terrains(&scenario), "unknown floor floor wall");
    assert_eq!(times(&scenario), "# 1 1 #");
}

#[test]
fn there_is_no_lock_without_a_key() {
    let letters = started(Reader::new(), "a.txt", "WWWW\nWFBW\nWFSW\nWWWW\n");
    assert_eq!(times(&letters), "# # # #/# 1 1 #/# 1 1 #/# # # #");
    assert_eq!(route(&letters), (0, 2.0));
    let keys = started(Reader::new(), "a.txt", "SaAB.\n");
    assert_eq!((times(&keys).as_str(), route(&keys).1), ("1 1 1 # 1", 2.0));
}

#[test]
fn the_query_asks_for_a_step_at_least() {
    assert_eq!(route(&started(Reader::new(), "a.txt", "S#...\n")), (0, 2.0));
    let query = started(Reader::new(), "a.csv", "0,-1\n0,-1\n").query;
    assert_ne!(query.start, query.goal);
    let things = "<objectgroup><object name='EnemySpawn' x='35'/><object name='Player' x='5'/><object name='Exit' x='15'/></objectgroup>";
    let query = started(Reader::new(), "a.tmx", tmx(4, 1, things)).query;
    assert_eq!((query.start, query.goal), ("Player".into(), "Exit".into()));
}

#[test]
fn floors_are_inspected_one_at_a_time() {
    fails(Reader::new().floor("b.txt").inspect_bytes("a.txt", b"SG"), &["--floor"]);
}
