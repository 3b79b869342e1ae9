//! Grids that say only where the walls are, and the default terrain of a grid of times.

use inroad_io::{Reader, Scenario, ZeroOne, write_geotiff};

use crate::support::*;

/// The cells 0, 1 and 0 in each format of numbers.
fn zeros_and_ones() -> [(&'static str, Vec<u8>); 4] {
    let mut tiff = Vec::new();
    write_geotiff((3, 1), [0.0, 1.0, 0.0], None, &mut tiff).unwrap();
    [
        ("a.csv", "0,1,0".into()),
        ("a.asc", "ncols 3\nnrows 1\n0 1 0".into()),
        ("a.npy", npy("|u1", "False", "1, 3", &[0, 1, 0])),
        ("a.tif", tiff),
    ]
}

#[track_caller]
fn saved(scenario: &Scenario, reader: &Reader, name: &str) -> Scenario {
    let folder = Folder::new();
    scenario.save(folder.path(name)).unwrap();
    reader.read(folder.path(name)).unwrap()
}

#[test]
fn a_grid_of_only_0_and_1_is_refused_until_a_setting_says_what_they_are() {
    let new = Reader::new;
    for (name, bytes) in zeros_and_ones() {
        refuses(name, &bytes, &[name, "only 0 and 1", "--zero-one floor,wall"]);
        fails(rules("[terrain.land]\ndefault = true").read_bytes(name, &bytes), &["--zero-one"]);
        for (reader, expected) in [
            (new().zero_one(ZeroOne::FloorWall), "1 # 1"),
            (new().zero_one(ZeroOne::WallFloor), "# 1 #"),
            (new().zero_one(ZeroOne::Times), "0 1 0"),
            (new().no_data("0"), "# 1 #"),
            (rules("zero_one = 'floor,wall'"), "1 # 1"),
            (
                rules(
                    "[terrain.land]\ndefault = true\n[terrain.rock]\nvalues = [1]\nblocked = true",
                ),
                "1 # 1",
            ),
        ] {
            let scenario = read_with(&reader, name, &bytes);
            assert_eq!(times(&scenario), expected, "{name}");
            assert_eq!(times(&saved(&scenario, &reader, name)), expected, "{name}");
        }
    }
    for (sheet, expected) in [("1,1", "1 1"), ("0,0", "0 0"), ("0,1,-1", "0 1 #")] {
        assert_eq!(times(&read("a.csv", sheet)), expected);
    }
    fails(new().zero_one(ZeroOne::FloorWall).read_bytes("a.csv", b"0,1,5"), &["(2, 0)", "value 5"]);
}

#[test]
fn a_text_of_only_0_and_1_is_refused_too() {
    refuses("a.txt", "010\n000\n", &["only 0 and 1", "--zero-one"]);
    let with = |meaning, text| times(&read_with(&Reader::new().zero_one(meaning), "a.txt", text));
    assert_eq!(with(ZeroOne::FloorWall, "010\n000\n"), "1 # 1/1 1 1");
    assert_eq!(with(ZeroOne::WallFloor, "S01G"), "1 # 1 1");
    assert_eq!(with(ZeroOne::Times, "010"), "0 1 0");
}

#[test]
fn a_mask_that_was_cleared_is_written_in_its_own_numbers() {
    let reader = Reader::new().zero_one(ZeroOne::FloorWall);
    let mut scenario = read_with(&reader, "a.csv", "1,1");
    scenario.world.set_terrain((0, 0), "floor").unwrap();
    assert_eq!(times(&saved(&scenario, &reader, "b.csv")), "1 #");
}

#[test]
fn false_is_blocked_and_true_takes_1() {
    let walls_are_true =
        "[terrain.land]\ndefault = true\n[terrain.rock]\nvalues = [1]\nblocked = true";
    for (name, bytes) in [
        ("a.npy", npy("|b1", "False", "1, 2", &[1, 0])),
        ("a.csv", "TRUE,FALSE".into()),
        ("-", "True;False".into()),
    ] {
        let scenario = read(name, &bytes);
        assert_eq!(times(&scenario), "1 #");
        noted(&scenario, &[]);
        assert_eq!(times(&saved(&scenario, &Reader::new(), "b.npy")), "1 #");
        assert_eq!(times(&read_with(&Reader::new().no_data("-1"), name, &bytes)), "1 #");
        assert_eq!(
            times(&read_with(&Reader::new().zero_one(ZeroOne::FloorWall), name, &bytes)),
            "# 1"
        );
        assert_eq!(times(&read_with(&rules(walls_are_true), name, &bytes)), "# 1");
        fails(rules("[terrain.land]\ndefault = true").read_bytes(name, &bytes), &["\"wall\""]);
    }
    assert_eq!(times(&read("a.npy", npy("|b1", "False", "1, 2", &[0, 0]))), "# #");
    assert_eq!(
        times(&read_with(&Reader::new().no_data(""), "a.csv", "TRUE,FALSE\n,TRUE")),
        "1 #/# 1"
    );
}

const RIVER: &str = "[terrain.water]\nvalues = [-1]\nblocked = true\n[terrain.deck]\ntime = 50\nvalues = [-2]\n\
                     [tool.bridge]\non = ['water']\ninto = 'deck'\n[terrain.land]\ndefault = true\n";

#[test]
fn a_default_terrain_with_no_time_keeps_the_value_of_each_cell() {
    let mut scenario = read_with(&rules(RIVER), "a.csv", "30,20.5,-1,7");
    assert_eq!(
        (terrains(&scenario), times(&scenario)),
        ("land land water land".into(), "30 20.5 # 7".into())
    );
    scenario.query = scenario.query.start((0, 0)).goal((3, 0));
    assert_eq!(route(&scenario), (1, 77.5));
    assert_eq!(
        times(&read_with(&rules(&format!("{RIVER}time = 1")), "a.csv", "30,20.5,-1,-7")),
        "1 1 # 1"
    );
    fails(rules(RIVER).read_bytes("a.csv", b"30,-1,-9"), &["(2, 0)", "blocked", "value -9"]);
    fails(rules(RIVER).read_bytes("a.csv", b"30,-1,1e10"), &["(2, 0)", "2^32"]);
    let walled = rules(&format!("{RIVER}[terrain.wall]\nblocked = true"));
    assert_eq!(times(&read_with(&walled, "a.csv", "30,-1,-9,inf")), "30 # # #");
}

#[test]
fn the_values_of_a_default_terrain_are_written_back() {
    let mut scenario = read_with(&rules(RIVER), "a.csv", "30,20.5,-1,-1");
    scenario.world.set_terrain((2, 0), "deck").unwrap();
    for name in ["b.csv", "b.npy", "b.asc", "b.tif"] {
        assert_eq!(times(&saved(&scenario, &rules(RIVER), name)), "30 20.5 50 #", "{name}");
    }
    let mut scenario = read_with(&rules(&RIVER.replace("-1", "9")), "a.csv", "30,9");
    scenario.world.set_time((0, 0), 9.0).unwrap();
    fails(scenario.save(Folder::new().path("b.csv")), &["stands for another terrain"]);
}
