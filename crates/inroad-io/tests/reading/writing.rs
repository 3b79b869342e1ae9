use std::fs;

use inroad::{Digits, Query, Rules, World};
use inroad_io::{Reader, Scenario, ZeroOne, write_file};

use crate::support::*;

#[track_caller]
fn round_trip(scenario: &Scenario, reader: &Reader, name: &str) -> Scenario {
    let folder = Folder::new();
    scenario.save(folder.path(name)).unwrap();
    reader.read(folder.path(name)).unwrap()
}

fn save(scenario: &Scenario, name: &str) -> Result<(), inroad_io::Error> {
    scenario.save(Folder::new().path(name))
}

#[test]
fn symbols_come_back_with_their_edits() {
    let mut scenario = read("a.txt", "S#X G\na+$7A\n");
    scenario.world.set_terrain((1, 0), "floor").unwrap();
    for name in ["b.txt", "b", "b.csv", "b.TSV", "b.toml"] {
        assert_eq!(symbols(&round_trip(&scenario, &Reader::new(), name)), "S.X G/a+$7A", "{name}");
    }
    let city = read("a.map", "type octile\nheight 1\nwidth 3\nmap\n.T@\n");
    let again = round_trip(&city, &Reader::new(), "b.map");
    assert_eq!((symbols(&again).as_str(), again.world.rules()), (".T@", city.world.rules()));
}

#[test]
fn any_small_map_keeps_its_terrains() {
    let mut random = random(3);
    for _ in 0..300 {
        let alphabet = [" #.", " #", " 1", "012", " S~"][random(5)].as_bytes();
        let (width, height) = (1 + random(4), 1 + random(4));
        let mut row = |_| {
            (0..width).map(|_| char::from(alphabet[random(alphabet.len())])).collect::<String>()
        };
        let text = (0..height).map(&mut row).collect::<Vec<_>>().join("\n");
        let scenario =
            Scenario::new(World::from_text(&text, Rules::default()).unwrap(), Query::new());
        for name in ["b.txt", "b.toml", "b.csv", "b.tsv"] {
            assert_eq!(
                times(&round_trip(&scenario, &Reader::new().zero_one(ZeroOne::Times), name)),
                times(&scenario),
                "{name}: {text:?}"
            );
        }
    }
}

#[test]
fn awkward_symbols_and_names_come_back() {
    let text = "[terrain.\"a \\\"b\\\".c\"]\nsymbols = \"'\\\"\\\\,;é\"";
    let scenario = read_with(&rules(text), "a.txt", "'''\"\n\\,;é\n");
    assert_eq!(
        round_trip(&scenario, &Reader::new(), "b.toml").world.rules(),
        scenario.world.rules()
    );
    for (reader, name) in
        [(Reader::new(), "b.toml"), (rules(text), "b.csv"), (rules(text), "b.txt")]
    {
        assert_eq!(symbols(&round_trip(&scenario, &reader, name)), symbols(&scenario), "{name}");
    }
}

#[test]
fn a_terrain_without_a_symbol_gets_one_borrows_one_or_is_refused() {
    let built = |reader: &Reader| {
        let mut scenario = read_with(reader, "a.txt", "S~G");
        scenario.world.set_terrain((1, 0), "crossing").unwrap();
        scenario
    };
    let reader = Reader::new().bridging(3, None);
    assert_eq!(
        terrains(&round_trip(&built(&reader), &Reader::new(), "b.toml")),
        "floor crossing floor"
    );
    fails(save(&built(&reader), "b.txt"), &["\"crossing\"", ".toml"]);
    let reader = reader.digits(Digits::Periods);
    assert_eq!(symbols(&round_trip(&built(&reader), &reader, "b.txt")), "S3G");
}

#[test]
fn numbers_come_back_as_times_or_as_the_values_that_they_were() {
    let raster =
        read("a.asc", "ncols 4\nnrows 2\nxllcorner 7.5\ncellsize 30\n0 1 2 3\n0.1 -1 1e9 4\n");
    let reader = rules(
        "[terrain.floor]\nvalues = [0]\n[terrain.wall]\nblocked = true\nvalues = [[1, 9]]\n[terrain.path]\nvalues = [20]",
    );
    let mut dungeon = read_with(&reader, "a.csv", "0,5,5\n");
    dungeon.world.set_terrain((1, 0), "path").unwrap();
    for name in ["b.csv", "b.tsv", "b.npy", "b.asc"] {
        assert_eq!(times(&round_trip(&raster, &Reader::new(), name)), times(&raster), "{name}");
        assert_eq!(terrains(&round_trip(&dungeon, &reader, name)), "floor path wall");
        assert_eq!(times(&round_trip(&dungeon, &Reader::new(), name)), "0 20 5");
    }
    let folder = Folder::new();
    raster.save(folder.path("b.asc")).unwrap();
    assert!(
        fs::read_to_string(folder.path("b.asc")).unwrap().contains("xllcorner 7.5\ncellsize 30\n")
    );
    fails(save(&read_with(&reader, "a.csv", "0,5,6\n"), "b.csv"), &["\"wall\"", "one value"]);
}

#[test]
fn what_would_be_lost_is_refused() {
    fails(save(&read("a.csv", "1,2.5"), "b.txt"), &["(1, 0)", ".csv"]);
    fails(save(&read("a.csv", "1,2.5"), "b.toml"), &["time of its own"]);
    fails(save(&read("a.txt", "S.#"), "b.npy"), &["symbols would be lost"]);
    fails(save(&read("a.txt", ".+"), "b.npy"), &["\"door\""]);
    fails(save(&read("a.txt", ".."), "b.png"), &[".png", ".toml"]);
    let level = read("a.ldtk", ldtk(&ldtk_level("One", "0,1,0, 0,0,0")));
    fails(save(&level, "b.txt"), &["place \"Door\""]);
    assert_eq!(place(&round_trip(&level, &Reader::new(), "b.toml"), "Player"), [(0, 0)]);
}

#[test]
fn a_check_also_covers_what_the_tools_can_make() {
    let folder = Folder::new();
    let bridged = read_with(&Reader::new().bridging(3, None), "a.txt", "S~G");
    fails(bridged.check_save(folder.path("b.txt")), &["b.txt", "\"crossing\""]);
    bridged.check_save(folder.path("b.toml")).unwrap();
    let reader = rules("[terrain.floor]\n[terrain.wall]\nblocked = true\nvalues = [1]");
    let dug = read_with(&reader.breaking(1, 1, None), "a.csv", "1,1");
    fails(dug.check_save(folder.path("b.npy")), &["\"floor\"", "no value"]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
    save(&bridged, "b.txt").and(save(&dug, "b.npy")).unwrap();
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    let path = folder.write("a.txt", "old");
    let failing = |out: &mut dyn std::io::Write| {
        out.write_all(&[0; 1 << 17]).and(Err(std::io::Error::other("full")))
    };
    fails(write_file(&path, failing), &["a.txt", "full"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_follows_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let path = folder.write("a.txt", "old");
    fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&path, folder.path("link")).unwrap();
    write_file(folder.path("link"), |out| out.write_all(b"new")).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn numbers_that_look_like_labels_or_coordinates_come_back() {
    let sure = Reader::new().skip_rows(0).skip_columns(0);
    for sheet in [
        "1,5\n2,5\n3,5",
        "0,2.5\n1,2.5",
        "2,3\n1.5,2.5",
        "0,1,2\n5,5,5",
        "5,0,3\n5,1,4\n6,0,3\n6,1,4",
    ] {
        let scenario = read_with(&sure, "a.csv", sheet);
        assert_eq!(times(&round_trip(&scenario, &Reader::new(), "b.csv")), times(&scenario));
    }
}

#[test]
fn spaces_that_look_like_indentation_or_gaps_come_back() {
    for rows in [[" S#", " #G"], ["S . .", "# # #"], [" S  .", " #  #"]] {
        let mut builder = inroad::WorldBuilder::new(rows[0].len(), 2, Rules::default()).unwrap();
        rows.iter().for_each(|row| builder.push_row(row.as_bytes()).unwrap());
        let scenario = Scenario::new(builder.build().unwrap(), Query::new());
        for name in ["b.txt", "b.toml"] {
            assert_eq!(times(&round_trip(&scenario, &Reader::new(), name)), times(&scenario));
        }
    }
}
