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
    fails(Reader::new().read(&project), &["2 levels", "`level`", "--level One", "One, Two"]);
    assert_eq!(Reader::new().levels(&project).unwrap(), ["One", "Two"]);
    assert_eq!(Reader::new().level("1").levels(&project).unwrap(), ["Two"]);
    let scenario = folder.write("a.toml", "map_file = 'game.ldtk'");
    assert_eq!(Reader::new().levels(scenario).unwrap(), ["One", "Two"]);
    assert!(Reader::new().levels_bytes("a.txt", b"SG").unwrap().is_empty());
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
        assert_eq!(symbols(&started(Reader::new().walls(name), "a.ldtk", &project)), "..#");
        let with = |values| {
            let text =
                format!("[terrain.floor]\ndefault = true\n[terrain.wall]\nvalues = {values}");
            read_with(&rules(&text), "a.ldtk", &project)
        };
        assert_eq!(terrains(&with(format!("{{ {name} = [1] }}"))), "floor floor wall");
        assert_eq!(terrains(&with("[1]".into())), "wall wall wall");
    }
}

#[test]
fn a_layer_of_tiles_may_be_the_walls() {
    let ground = ("Ground", "IntGrid", r#""layerDefUid": 7, "intGridCsv": [0,0,1]"#);
    let tiles = |name| level_of(&[(name, "Tiles", r#""gridTiles": [{"px": [0, 0]}]"#), ground]);
    assert_eq!(symbols(&read("a.ldtk", tiles("Collision"))), "#.#");
    refuses("a.ldtk", tiles("Hedges"), &["cell (0, 0) of the layer \"Hedges\"", "--walls"]);
    for (walls, cells) in [("Hedges", "#.#"), ("Ground", "..#")] {
        let scenario = read_with(&Reader::new().walls(walls), "a.ldtk", tiles("Hedges"));
        assert_eq!(symbols(&scenario), cells);
    }
}

#[test]
fn a_collision_layer_is_the_walls_unless_its_values_say_otherwise() {
    let project = |name: &str, values: &str| {
        let keys = format!(r#""layerDefUid": 7, "intGridCsv": [{values}]"#);
        level_of(&[("Collisions", "IntGrid", &keys)]).replace("\"walls\"", name)
    };
    for name in ["null", "\"Solid\""] {
        assert_eq!(symbols(&read("a.ldtk", project(name, "0,1,0"))), ".#.");
    }
    for (name, values, cause) in [
        ("\"walkable\"", "1,1,0", "value 1 (\"walkable\")"),
        ("\"floor\"", "1,1,0", "nothing is marked"),
        ("\"walls\"", "0,1,2", "value 2 (\"water\")"),
    ] {
        let map = project(name, values);
        let starter = Reader::new().inspect_bytes("a.ldtk", map.as_bytes()).unwrap().rules;
        for reader in [Reader::new(), rules(&starter)] {
            fails(reader.read_bytes("a.ldtk", map.as_bytes()), &[cause, "--walkable"]);
        }
    }
    let walkable = Reader::new().walkable("Collisions");
    assert_eq!(symbols(&read_with(&walkable, "a.ldtk", project("\"path\"", "1,1,0"))), "..#");
}

#[test]
fn a_project_from_before_the_values_were_a_list_is_refused_by_name() {
    let old = level_of(&[("Walls", "IntGrid", r#""intGrid": [{"coordId": 1, "v": 0}]"#)]);
    refuses("a.ldtk", old, &["old LDtk, before 0.8", "save it"]);
}

#[test]
fn the_starter_rules_of_a_project_hold_for_all_its_levels() {
    let without_door = ldtk_level("One", "0,1,0, 0,0,0").replace("Door", "Chest");
    let project = ldtk(&format!("{without_door}, {}", ldtk_level("Two", "0,0,1, 0,0,0")));
    let starter = Reader::new().inspect_bytes("a.ldtk", project.as_bytes()).unwrap().rules;
    fails(rules(&starter).read_bytes("a.ldtk", project.as_bytes()), &["2 levels"]);
    assert_eq!(symbols(&read_with(&rules(&starter).level("Two"), "a.ldtk", project)), "..#/.+.");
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
        fails(reader.read_bytes("a.ldtk", project.as_bytes()), &["--level \"A/One\""]);
    }
    let second = started(Reader::new().level("B/One"), "a.ldtk", &project);
    assert_eq!(symbols(&second), "..#/.+.");
    noted(&second, &[]);
    fails(Reader::new().level("x").read_bytes("a.ldtk", project.as_bytes()), &["A/One, B/One"]);
}

#[test]
fn the_tag_of_a_tile_is_its_class_even_under_another_tile() {
    let project = |tag: &str| {
        format!(
            r#"{{"jsonVersion": "1.5.3", "defs": {{"tilesets": [{{"uid": 3, "enumTags":
  [{{"enumValueId": "{tag}", "tileIds": [8]}}]}}]}}, "levels": [{{"layerInstances": [
  {{"__identifier": "Things", "__type": "Entities", "__cWid": 3, "__cHei": 1, "__gridSize": 16,
    "entityInstances": [{{"__identifier": "Door", "__tags": ["door"], "px": [32, 0]}}]}},
  {{"__identifier": "Art", "__type": "Tiles", "__cWid": 3, "__cHei": 1, "__gridSize": 16,
    "__tilesetDefUid": 3, "gridTiles": [{{"px": [0, 0], "t": 7}}, {{"px": [16, 0], "t": 8}}, {{"px": [16, 0], "t": 7}}]}}]}}]}}"#
        )
    };
    assert_eq!(symbols(&read("a.ldtk", project("Wall"))), ".#+");
    let own = rules("[terrain.floor]\n[terrain.hedge]\nclasses = ['Bush']");
    assert_eq!(terrains(&read_with(&own, "a.ldtk", project("Bush"))), "floor hedge floor");
}
