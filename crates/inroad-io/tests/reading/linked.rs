//! Reading with no file system.

use inroad_io::{InMemory, Reader, scen};

use crate::support::*;

#[test]
fn every_kind_of_link_is_followed_in_memory() {
    let body = format!(
        "<tileset firstgid='1' source='..\\sets\\a.tsx'/>{}<objectgroup><object template='door.tx' x='25' y='5'/></objectgroup>",
        layer("a", "1,2,1")
    );
    let level = ldtk_level("One", "0,0,1, 0,0,0");
    let files = InMemory::from_iter([
        ("sets/a.tsx", TILESET),
        ("maps/a.tmx", &tmx(3, 1, &body)),
        ("maps/door.tx", "<template><object type='door'/></template>"),
        ("rules.toml", "[terrain.mud]\nsymbols = 'SG'"),
        ("game.ldtk", &ldtk("")),
        ("game/One.ldtkl", &level),
        ("maps/a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"),
    ]);
    let read = |reader: Reader, name, text: &str| reader.read_linked(name, text.as_bytes(), &files);
    assert_eq!(
        symbols(&read(Reader::new(), "a.toml", "map_file = './maps/a.tmx'").unwrap()),
        ".#+"
    );
    assert_eq!(
        terrains(&read(Reader::new().rules("rules.toml"), "a.txt", "SG").unwrap()),
        "mud mud"
    );
    let project = ldtk(r#"{"externalRelPath": "game/One.ldtkl"}"#);
    for (name, text) in [("game.ldtk", &project), ("game/One.ldtkl", &level)] {
        assert_eq!(symbols(&read(Reader::new(), name, text).unwrap()), "..#/.+.");
    }
    let batches =
        scen::read_linked("runs/a/a.scen", b"0 maps/a.map 2 1 0 0 1 0 1", &files).unwrap();
    assert_eq!(batches[0].world.width(), 2);
    assert_eq!(
        Reader::new()
            .inspect_linked("maps/b.tmx", tmx(3, 1, &body).as_bytes(), &files)
            .unwrap()
            .width,
        3
    );
}

#[test]
fn the_disk_is_not_read_in_place_of_a_file_that_was_not_given() {
    let folder = Folder::new();
    folder.write("a.txt", "SG");
    let read = Reader::new().read_linked(
        folder.path("a.toml"),
        b"map_file = 'a.txt'",
        &InMemory::default(),
    );
    fails(read, &["cannot read the map", "no such file was given"]);
}
