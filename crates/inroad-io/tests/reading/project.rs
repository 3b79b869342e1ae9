//! The classes and enums of a Tiled project.

use inroad_io::{Confined, Error, InMemory, Reader, Scenario};

use crate::support::*;

const PROJECT: &str = r#"{"propertyTypes": [
  {"name": "Crate", "type": "class", "useAs": ["tile", "object"],
   "members": [{"name": "collides", "type": "bool", "value": true}]},
  {"name": "Fog", "type": "class", "useAs": ["layer"],
   "members": [{"name": "collides", "type": "bool", "value": true}]},
  {"name": "Body", "type": "class", "members": [{"name": "solid", "type": "bool", "value": true}]},
  {"name": "Ghost", "type": "class",
   "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {"solid": false}}]},
  {"name": "Statue", "type": "class",
   "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {}}]},
  {"name": "Loop", "type": "class",
   "members": [{"name": "next", "type": "class", "propertyType": "Loop", "value": {}}]},
  {"name": "Soil", "type": "enum", "storageType": "int", "values": ["sand", "mud"]},
  {"name": "Tags", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["sand", "mud"]},
  {"name": "Words", "type": "enum", "storageType": "string", "valuesAsFlags": true, "values": ["sand", "mud"]}
]}"#;

/// A marked wall, then a cell with an object, then open ground.
fn with_object(reader: Reader, attributes: &str, property: &str) -> Result<Scenario, Error> {
    let object = format!(
        "<objectgroup><object name='it' x='15' y='5' {attributes}><properties>{property}</properties></object></objectgroup>"
    );
    let map = tmx(3, 1, &format!("{TILESET}{}{object}", layer("a", "2,1,1")));
    let files = InMemory::from_iter([("game/game.tiled-project", PROJECT)]);
    reader.read_linked("game/maps/a.tmx", map.as_bytes(), &files)
}

#[test]
fn a_thing_has_the_members_of_its_class_unless_it_sets_them() {
    for (attributes, property, cells) in [
        ("type='Crate'", "", "##."),
        ("type='Crate'", "<property name='collides' value='false'/>", "#.."),
        ("type='Fog'", "", "#.."),
        ("type='Statue'", "", "##."),
        ("type='Ghost'", "", "#.."),
        ("", "<property name='physics' type='class' propertytype='Body'/>", "##."),
    ] {
        let scenario = with_object(Reader::new(), attributes, property).unwrap();
        assert_eq!(symbols(&scenario), cells, "{attributes} {property}");
    }
    fails(with_object(Reader::new(), "type='Loop'", ""), &["2^18 members"]);
}

#[test]
fn an_enum_is_selected_by_name_however_it_is_stored() {
    let own = "[terrain.floor]\n[terrain.bog]\nproperties = { soil = 'mud' }\n[terrain.wall]";
    for (custom, value, middle) in [
        ("Soil", "1", "bog"),
        ("Soil", "0", "floor"),
        ("Tags", "3", "bog"),
        ("Words", "sand,mud", "bog"),
    ] {
        let property = format!("<property name='soil' propertytype='{custom}' value='{value}'/>");
        let scenario = with_object(rules(own), "", &property).unwrap();
        assert_eq!(terrains(&scenario), format!("wall {middle} floor"), "{property}");
    }
    let list =
        "<property name='soil' type='list'><item value='sand'/><item value='mud'/></property>";
    assert_eq!(terrains(&with_object(rules(own), "", list).unwrap()), "wall bog floor");
}

#[test]
fn the_nearest_project_on_the_disk_counts() {
    let folder = Folder::new();
    let json = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"data": [1, 2]}],
        "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "type": "Crate"}]}]}"#;
    let map = folder.write("maps/town/a.tmj", json);
    fails(Reader::new().read(&map), &["--walls"]);
    folder.write("game.tiled-project", PROJECT);
    assert_eq!(symbols(&Reader::new().read(&map).unwrap()), ".#");
    let within = |root| {
        let files = Confined::new(folder.path(root)).unwrap();
        Reader::new().read_linked(&map, json.as_bytes(), &files)
    };
    assert_eq!(symbols(&within(".").unwrap()), ".#");
    fails(within("maps"), &["game.tiled-project", "outside the root"]);
    folder.write("other.tiled-project", PROJECT);
    fails(Reader::new().read(&map), &["game.tiled-project", "other.tiled-project"]);
    folder.write("maps/near.tiled-project", "{");
    fails(Reader::new().read(&map), &["near.tiled-project:1:", "not a Tiled project"]);
}
