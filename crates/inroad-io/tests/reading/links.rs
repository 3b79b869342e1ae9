//! One-way terrain, links and floors in files.

use inroad_io::{Reader, Scenario};

use crate::inspect::turned_on;
use crate::support::*;

const TOWER: &str = r#"
floor.ground.map = "S.$"
floor.attic.map = "$.G\n..."
link.stairs = { from = [2, 0, "ground"], to = { place = "$", floor = "attic" }, time = 3 }
query.visit = [1, 1, "attic"]
"#;

#[test]
fn bad_rules_name_their_key() {
    let refused = |rules: &str, parts: &[&str]| {
        let text = format!("map = 'S.G'\nterrain.floor.symbols = 'S.G'\n{rules}");
        refuses("level.toml", text, parts);
    };
    refused("terrain.ledge.exits = ['up']", &["level.toml:3:", "up", "north"]);
    refused("terrain.ledge = { blocked = true, entries = ['east'] }", &["ledge", "entries"]);
    let made = "terrain.ledge.exits = []\nterrain.wall.blocked = true\n\
        tool.dig = { on = ['wall'], into = 'ledge' }";
    refused(made, &["dig", "into", "one-way"]);

    refused("link.lift = { from = 'S', to = 'G', time = -1 }", &["lift", "`time`"]);
}

#[test]
fn floors_are_saved_and_read_back() {
    let tower = read("tower.toml", TOWER);
    assert_eq!(tower.world.floors(), ["ground", "attic"]);
    assert_eq!(route(&tower), (0, 9.0));
    let folder = Folder::new();
    tower.save(folder.path("saved.toml")).unwrap();
    let saved = Reader::new().read(folder.path("saved.toml")).unwrap();
    assert_eq!((saved.world.floors(), route(&saved)), (tower.world.floors(), (0, 9.0)));
}

fn trip(mut scenario: Scenario) -> (u64, f64) {
    scenario.query = scenario.query.start("Player").goal("Exit");
    route(&scenario)
}

#[test]
fn only_an_object_property_of_tiled_refers_to_an_id() {
    let object = |id: usize, name: &str, x: usize, inside: &str| {
        format!(
            r#"<object id="{id}" name="{name}" x="{x}0" y="0" width="10" height="10">{inside}</object>"#
        )
    };
    let target = r#"<properties><property name="target" type="object" value="3"/></properties>"#;
    let objects = [
        object(1, "Player", 0, ""),
        object(2, "Portal", 1, target),
        object(3, "Portal", 3, ""),
        object(4, "Exit", 4, ""),
    ];
    let objects = format!("<objectgroup name=\"Things\">{}</objectgroup>", objects.concat());
    let map = tmx(5, 1, &[TILESET, &layer("Ground", "1,1,2,1,1"), &objects].concat());
    assert!(started(Reader::new(), "map.tmx", &map).world.rules().links().is_empty());
    assert_eq!(trip(turned_on("map.tmx", &map, &["link."])), (0, 3.0));

    let by_number = map.replace("\"object\" value", "\"int\" value");
    let starter = Reader::new().inspect_bytes("map.tmx", by_number.as_bytes()).unwrap().rules;
    assert!(!starter.contains("link."), "{starter}");
    let own = rules("link.portal.property = 'target'");
    assert!(read_with(&own, "map.tmx", by_number).world.rules().links().is_empty());
    let by_name = map.replace("\"object\" value=\"3\"", "\"string\" value=\"Exit\"");
    assert_eq!(trip(read_with(&own, "map.tmx", by_name)), (0, 2.0));

    let onto_door = map.replace("1,1,2,1,1", "1,1,2,3,1");
    fails(own.read_bytes("map.tmx", onto_door.as_bytes()), &["(3, 0) is blocked", "a tool"]);
}

#[test]
fn the_starter_rules_offer_ldtk_entity_references() {
    let entity = |name: &str, x: usize, fields: &str| {
        format!(
            r#"{{"__identifier": "{name}", "iid": "e{x}", "px": [{}, 0], "width": 16, "height": 16,
            "fieldInstances": [{fields}]}}"#,
            16 * x
        )
    };
    let field =
        r#"{"__identifier": "destination", "__type": "EntityRef", "__value": {"entityIid": "e3"}}"#;
    let entities = [
        entity("Player", 0, ""),
        entity("Teleporter", 1, field),
        entity("Teleporter", 3, ""),
        entity("Exit", 4, ""),
    ];
    let grid = r#""__cWid": 5, "__cHei": 1, "__gridSize": 16"#;
    let level = format!(
        r#"{{"identifier": "Hall", "layerInstances": [
        {{"__identifier": "Things", "__type": "Entities", {grid}, "entityInstances": [{}]}},
        {{"__identifier": "Ground", "__type": "IntGrid", {grid}, "layerDefUid": 7, "intGridCsv": [0,0,1,0,0]}}]}}"#,
        entities.join(",")
    );
    assert_eq!(trip(turned_on("world.ldtk", ldtk(&level), &["link."])), (0, 3.0));
}
