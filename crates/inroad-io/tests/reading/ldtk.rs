use inroad_io::Reader;

use crate::support::*;

#[test]
fn values_and_entities_that_name_terrains_need_no_rules() {
    let scenario = read("a.ldtk", ldtk(&ldtk_level("One", "0,1,0, 0,1,0")));
    assert_eq!(symbols(&scenario), ".#./.+.");
    assert_eq!(
        (place(&scenario, "Player"), place(&scenario, "Door")),
        (vec![(0, 0)], vec![(1, 1)])
    );
}

#[test]
fn a_value_that_is_not_understood_is_not_taken_for_floor() {
    let project = ldtk(&ldtk_level("One", "0,1,2, 0,0,3"));
    refuses("a.ldtk", &project, &["cell (2, 0)", "value 2 (\"water\")", "inspect"]);
    for door in ["entities = ['door']", "classes = ['oak']", "properties = { locked = true }"] {
        let text = format!(
            "[terrain.floor]\n[terrain.wall]\n[terrain.sea]\nclasses = ['water']\nvalues = [3]\n[terrain.gate]\n{door}"
        );
        assert_eq!(
            terrains(&read_with(&rules(&text), "a.ldtk", &project)),
            "floor wall sea/floor gate sea"
        );
    }
}

#[test]
fn a_level_is_picked_by_name_or_position_wherever_it_is_kept() {
    let folder = Folder::new();
    let external = folder.write("game/Two.ldtkl", ldtk_level("Two", "0,0,1, 0,0,1"));
    let stub =
        r#"{"identifier": "Two", "layerInstances": null, "externalRelPath": "game/Two.ldtkl"}"#;
    let project =
        folder.write("game.ldtk", ldtk(&format!("{}, {stub}", ldtk_level("One", "0,1,0, 0,0,0"))));
    assert_eq!(symbols(&Reader::new().read(&project).unwrap()), ".#./.+.");
    for level in ["Two", "1"] {
        assert_eq!(symbols(&Reader::new().level(level).read(&project).unwrap()), "..#/.+#");
    }
    assert_eq!(symbols(&Reader::new().read(external).unwrap()), "..#/.+#");
    fails(Reader::new().level("Three").read(&project), &["\"Three\"", "One, Two"]);
}

#[test]
fn a_coarser_layer_covers_several_cells() {
    let coarse = r#"{"__identifier": "Big", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 32,
        "layerDefUid": 7, "intGridCsv": [1, 0]},"#;
    let level = ldtk_level("One", "0,0,0, 0,0,0").replacen('[', &format!("[{coarse}"), 1);
    let project =
        ldtk("").replace("\"levels\": []", &format!("\"worlds\": [{{\"levels\": [{level}]}}]"));
    assert_eq!(symbols(&read("a.ldtk", project)), "##./#+.");
}

/// A level of 3×1 cells with layers of these names, kinds and further keys, from the top down.
fn level_of(layers: &[(&str, &str, &str)]) -> String {
    let layer = |(name, kind, rest): &(_, _, _)| {
        format!(
            r#"{{"__identifier": "{name}", "__type": "{kind}", "__cWid": 3, "__cHei": 1, "__gridSize": 8, {rest}}}"#
        )
    };
    ldtk(&format!(
        r#"{{"layerInstances": [{}]}}"#,
        layers.iter().map(layer).collect::<Vec<_>>().join(",")
    ))
}

#[test]
fn a_value_belongs_to_its_layer() {
    for name in ["Collisions", "Upper"] {
        let project = level_of(&[
            (name, "IntGrid", r#""intGridCsv": [0,0,1]"#),
            ("Biome", "IntGrid", r#""intGridCsv": [1,1,1]"#),
        ]);
        assert_eq!(symbols(&started(Reader::new(), "a.ldtk", &project)), "..#");
        let with = |values| {
            let text =
                format!("[terrain.floor]\ndefault = true\n[terrain.wall]\nvalues = {values}");
            read_with(&rules(&text), "a.ldtk", &project)
        };
        assert_eq!(terrains(&with(format!("{{ {name} = [1] }}"))), "floor floor wall");
        noted(&with("[1]".into()), &["selects 1 in both \"Biome\""]);
    }
}

#[test]
fn a_layer_of_tiles_that_looks_like_collision_is_not_scenery() {
    let ground = ("Ground", "IntGrid", r#""layerDefUid": 7, "intGridCsv": [0,0,1]"#);
    let tiles = |name| level_of(&[(name, "Tiles", r#""gridTiles": [{"px": [0, 0]}]"#), ground]);
    assert_eq!(symbols(&read("a.ldtk", tiles("Flowers"))), "..#");
    refuses("a.ldtk", tiles("Collision"), &["\"Collision\"", "(0, 0)"]);
    assert_eq!(symbols(&started(Reader::new(), "a.ldtk", tiles("Collision"))), "#.#");
}

#[test]
fn levels_of_different_worlds_have_different_names() {
    let world = |name, values| {
        format!(r#"{{"identifier": "{name}", "levels": [{}]}}"#, ldtk_level("One", values))
    };
    let worlds =
        format!("\"worlds\": [{}, {}]", world("A", "0,1,0, 0,0,0"), world("B", "0,0,1, 0,0,0"));
    let project = ldtk("").replace("\"levels\": []", &worlds);
    for reader in [Reader::new(), Reader::new().level("One")] {
        noted(&read_with(&reader, "a.ldtk", &project), &["\"A/One\" is read"]);
    }
    let second = started(Reader::new().level("B/One"), "a.ldtk", &project);
    assert_eq!(symbols(&second), "..#/.+.");
    noted(&second, &[]);
    fails(Reader::new().level("x").read_bytes("a.ldtk", project.as_bytes()), &["A/One, B/One"]);
}

#[test]
fn a_tile_tag_that_looks_like_collision_is_a_class() {
    let project = |tag: &str| {
        format!(
            r#"{{"jsonVersion": "1.5.3", "defs": {{"tilesets": [{{"uid": 3, "enumTags":
  [{{"enumValueId": "{tag}", "tileIds": [8]}}]}}]}}, "levels": [{{"layerInstances": [
  {{"__identifier": "Things", "__type": "Entities", "__cWid": 3, "__cHei": 1, "__gridSize": 16,
    "entityInstances": [{{"__identifier": "Door", "__tags": ["door"], "px": [32, 0]}}]}},
  {{"__identifier": "Art", "__type": "Tiles", "__cWid": 3, "__cHei": 1, "__gridSize": 16,
    "__tilesetDefUid": 3, "gridTiles": [{{"px": [0, 0], "t": 7}}, {{"px": [16, 0], "t": 8}}]}}]}}]}}"#
        )
    };
    noted(&read("a.ldtk", project("Collision")), &["(1, 0) is open, though it has the class"]);
    assert_eq!(symbols(&started(Reader::new(), "a.ldtk", project("Collision"))), ".#+");
    noted(&read("a.ldtk", project("Grass")), &[]);
}
