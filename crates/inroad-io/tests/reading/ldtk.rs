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
