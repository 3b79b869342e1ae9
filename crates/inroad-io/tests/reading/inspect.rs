use inroad_io::{Reader, Scenario};
use png::{BitDepth, ColorType};

use crate::images::png;
use crate::support::*;

/// The map under the rules that `inspect` prints for it.
#[track_caller]
fn started(reader: Reader, name: &str, bytes: impl AsRef<[u8]>) -> Scenario {
    let printed = reader.inspect_bytes(name, bytes.as_ref()).unwrap().to_string();
    read_with(&rules(&printed), name, bytes)
}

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
    let map = tmx(3, 1, &layer("a&#10;[tool.x]&#27;", "7,9,9"));
    let inspection = Reader::new().inspect_bytes("a.tmx", map.as_bytes()).unwrap();
    let tiles = inspection.findings.iter().filter(|it| it.key == "tiles");
    let tiles: Vec<_> = tiles.map(|it| (it.name.as_str(), it.count, it.first.unwrap().x)).collect();
    assert_eq!(tiles, [("9", 2, 1), ("7", 1, 0)]);
    assert!(inspection.rules.contains("Nothing in this file says what is a wall"));
    assert!(!inspection.to_string().contains('\x1b'));
    assert_eq!(route(&started(Reader::new(), "a.tmx", map)), (0, 2.0));
}
