use inroad_io::{Reader, Scenario};
use png::{BitDepth, ColorType};

use crate::images::png;
use crate::support::*;

/// The map under its starter rules, with the lines turned on that begin with one of `keys`.
#[track_caller]
pub fn turned_on(name: &str, bytes: impl AsRef<[u8]>, keys: &[&str]) -> Scenario {
    let starter = Reader::new().inspect_bytes(name, bytes.as_ref()).unwrap().rules;
    let lines = starter.lines().map(|line| {
        let offered = line.strip_prefix("# ");
        offered.filter(|line| keys.iter().any(|key| line.starts_with(key))).unwrap_or(line)
    });
    read_with(&rules(&lines.collect::<Vec<_>>().join("\n")), name, bytes)
}

#[test]
fn what_the_file_states_is_live_and_can_be_routed_on() {
    let files: [(&str, Vec<u8>, &str); 5] = [
        ("a.txt", "S#.\n.+G\n".into(), "floor wall floor/floor door floor"),
        ("a.map", "type octile\nheight 1\nwidth 3\nmap\n..T".into(), "floor floor wall"),
        ("a.csv", "2,3.5,-1\n".into(), "floor floor wall"),
        ("a.pgm", "P2 3 1 255 255 255 0".into(), "floor floor wall"),
        (
            "a.tmx",
            tmx(4, 1, &format!("{TILESET}{}", layer("a", "1,3,1,2"))).into(),
            "floor door floor wall",
        ),
    ];
    for (name, bytes, expected) in files {
        assert_eq!(terrains(&started(Reader::new(), name, &bytes)), expected);
        assert!(route(&turned_on(name, bytes, &["query."])).1 > 0.0, "{name}");
    }
}

#[test]
fn a_guess_is_refused_until_it_is_turned_on() {
    let gradient: Vec<u8> = (100..200).collect();
    let colours = png(3, ColorType::Rgb, BitDepth::Eight, &[255, 0, 0, 200, 200, 200, 90, 90, 90]);
    let layers = tmx(3, 1, &(layer("Ground", "1,1,1") + &layer("StoneWalls", "0,0,5")));
    let values = ldtk(&ldtk_level("One", "0,1,2, 0,0,3"));
    let files: [(&str, Vec<u8>, &[&str], &str); 8] = [
        ("a.csv", "0,0,1\n".into(), &["zero_one = \"floor"], "1 1 #"),
        ("a.txt", "S█o\n.+G\n".into(), &["terrain."], "1 # 1/1 # 1"),
        ("a.png", colours, &["terrain."], "1 1 #"),
        ("a.pgm", "P2 4 1 255 205 254 254 0".into(), &["terrain."], "# 1 1 #"),
        (
            "a.png",
            png(100, ColorType::Grayscale, BitDepth::Eight, &gradient),
            &["terrain."],
            &("# ".repeat(28) + &"1 ".repeat(72)),
        ),
        ("a.tmx", layers.clone().into(), &["walls = [\"Stone"], "1 1 #"),
        ("a.tmx", layers.into(), &["walkable = [\"Stone"], "# # 1"),
        ("a.ldtk", values.into(), &["terrain.water", "terrain.Ground_3"], "1 # #/1 # #"),
    ];
    for (name, bytes, keys, expected) in files {
        let starter = Reader::new().inspect_bytes(name, &bytes).unwrap().to_string();
        assert!(starter.contains("The rules below need editing"), "{starter}");
        assert!(rules(&starter).read_bytes(name, &bytes).is_err(), "{starter}");
        assert_eq!(times(&turned_on(name, bytes, keys)), expected.trim_end());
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
    assert_eq!(symbols(&scenario), "..#/.+.");
}

#[test]
fn a_map_without_marks_is_listed() {
    let map = tmx(3, 1, &layer("a&#10;[tool.x]&#155;", "7,9,9"));
    let inspection = Reader::new().inspect_bytes("a.tmx", map.as_bytes()).unwrap();
    let tiles = inspection.findings.iter().filter(|it| it.key == "tiles");
    let tiles: Vec<_> = tiles.map(|it| (it.name.as_str(), it.count, it.first.unwrap().x)).collect();
    assert_eq!(tiles, [("9", 2, 1), ("7", 1, 0)]);
    assert!(!inspection.to_string().contains('\u{9b}'));
    assert_eq!(symbols(&turned_on("a.tmx", map, &["default"])), "...");
}

#[test]
fn a_lock_with_no_key_is_a_letter_only_among_unknown_symbols() {
    let letters = turned_on("a.txt", "WWWW\nWFBW\nWFSW\nWWWW\n", &["terrain."]);
    assert_eq!(times(&letters), "# # # #/# 1 1 #/# 1 1 #/# # # #");
    assert_eq!(terrains(&started(Reader::new(), "a.txt", "SaAB\n")), "floor key_a lock_a lock_b");
}

#[test]
fn the_query_asks_for_a_step_at_least() {
    assert_eq!(route(&turned_on("a.txt", "S#...\n", &["query."])), (0, 2.0));
    let query = turned_on("a.csv", "0,-1\n0,-1\n", &["query."]).query;
    assert_ne!(query.start, query.goal);
}

#[cfg(feature = "draw")]
#[test]
fn the_picture_has_each_layer_and_what_is_blocked() {
    let folder = Folder::new();
    let map = tmx(4, 1, &(layer("Ground", "1,1,1,1") + &layer("Trees", "0,5,0,0")));
    let drawn = |reader: Reader| {
        let inspection = reader.inspect_bytes("a.tmx", map.as_bytes()).unwrap();
        inspection.save_picture(folder.path("a.png")).unwrap();
        inspection.save_picture(folder.path("a.svg")).unwrap();
        fails(inspection.save_picture(folder.path("a.gif")), &[".png or .svg"]);
        std::fs::read_to_string(folder.path("a.svg")).unwrap()
    };
    let undecided = drawn(Reader::new());
    assert!([">Ground", ">100%<", ">Trees", ">25%<"].iter().all(|it| undecided.contains(it)));
    assert!(!undecided.contains("Blocked"));
    assert!(drawn(Reader::new().walkable("Trees")).contains(">3 of 4<"));
    let text = Reader::new().inspect_bytes("a.txt", b"SG").unwrap();
    fails(text.save_picture(folder.path("b.png")), &["no layers"]);
}

#[test]
fn floors_are_inspected_one_at_a_time() {
    fails(Reader::new().floor("b.txt").inspect_bytes("a.txt", b"SG"), &["--floor"]);
}
