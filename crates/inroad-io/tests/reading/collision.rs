//! The ways in which a Tiled map says what blocks, and what is said when one is not followed.

use inroad::{Planner, Query, Status};
use inroad_io::Reader;

use crate::support::*;

const DOOR: &str = "<objectgroup><object type='door' x='20' width='10' height='10'/></objectgroup>";
const OWN_RULES: &str =
    "[terrain.floor]\n[terrain.door]\n[terrain.wall]\nblocked = true\ntiles = [99]";

/// A tileset whose tile 2 has these collision shapes.
fn shaped(attributes: &str, more: &str, shapes: &str) -> String {
    format!(
        "<tileset firstgid='1' {attributes}>{more}<tile id='1'><objectgroup>{shapes}</objectgroup></tile></tileset>"
    )
}

fn objects(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

#[test]
fn a_collision_shape_over_the_centre_of_a_cell_is_a_wall() {
    let map = |shapes| tmx(3, 1, &(shaped("", "", shapes) + &layer("a", "1,2,1") + DOOR));
    for shapes in [
        "<object width='10' height='10'/>",
        "<object width='10' height='5'/>",
        "<object x='2' y='2' width='6' height='6'><ellipse/></object>",
        "<object><polygon points='0,0 10,10 0,10'/></object>",
        "<object x='10' width='10' height='10' rotation='90'/>",
    ] {
        assert_eq!(symbols(&read("a.tmx", map(shapes))), ".#+", "{shapes}");
        noted(&read("a.tmx", map(shapes)), &[]);
        assert_eq!(symbols(&started(Reader::new(), "a.tmx", map(shapes))), ".#+");
        noted(
            &read_with(&rules(OWN_RULES), "a.tmx", map(shapes)),
            &["(1, 0) is open, though its tile"],
        );
    }
    let fence = read("a.tmx", map("<object width='10' height='2'/>"));
    assert_eq!(symbols(&fence), "..+");
    noted(&fence, &["misses the cell's centre"]);

    let json = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"data": [1, 2]}],
        "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "objectgroup": {"objects": [{"width": 8, "height": 8}]}}]}]}"#;
    assert_eq!(symbols(&read("a.tmj", json)), ".#");
}

#[test]
fn the_shapes_of_a_large_tile_follow_its_size_offset_and_flips() {
    let (size, corner) = ("tilewidth='20' tileheight='20'", "<object width='10' height='10'/>");
    let map = |more, flags: u32| {
        let cells = layer("a", &format!("0,0,0,{},0,0", flags << 29 | 2));
        symbols(&read("a.tmx", tmx(3, 2, &(shaped(size, more, corner) + &cells))))
    };
    assert_eq!(map("", 0), "#../...");
    assert_eq!(map("", 0b100), ".#./...");
    assert_eq!(map("", 0b010), ".../#..");
    assert_eq!(map("", 0b101), ".#./...");
    assert_eq!(map("<tileoffset x='20' y='10'/>", 0), ".../..#");
}

#[test]
fn scenery_blocks_by_its_shapes_and_a_named_object_is_noted() {
    let trunk = shaped(
        "tilewidth='20' tileheight='20'",
        "",
        "<object x='10' y='10' width='10' height='10'/>",
    );
    let map = |name| {
        tmx(3, 2, &format!("{trunk}{DOOR}{}", objects(&format!("<object {name} gid='2' y='20'/>"))))
    };
    assert_eq!(symbols(&read("a.tmx", map(""))), "..+/.#.");
    let hero = read("a.tmx", map("name='hero'"));
    assert_eq!((symbols(&hero).as_str(), place(&hero, "hero").len()), ("..+/...", 4));
    noted(&hero, &["(1, 1) is open, though an object with a collision shape"]);
}

#[test]
fn a_tile_object_has_its_tilesets_offset_and_its_images_size() {
    let cells = |tileset: &str, size| {
        let object = objects(&format!("<object name='it' gid='1' y='20' {size}/>"));
        place(
            &read(
                "a.tmx",
                tmx(5, 3, &format!("<tileset firstgid='1' {tileset}</tileset>{object}{DOOR}")),
            ),
            "it",
        )
    };
    assert_eq!(cells("><tileoffset x='30' y='10'/>", "width='10' height='10'"), [(3, 2)]);
    assert_eq!(cells("><tileoffset x='10'/>", "width='20' height='10'"), [(2, 1), (3, 1)]);
    assert_eq!(cells("tilewidth='10' tileheight='20'>", ""), [(0, 0), (0, 1)]);
    assert_eq!(cells("><tile id='0'><image width='20' height='10'/></tile>", ""), [(0, 1), (1, 1)]);
}

#[test]
fn a_layer_that_looks_like_collision_is_refused_or_noted() {
    let boxes = |name| {
        format!("<objectgroup name='{name}'><object x='10' width='10' height='10'/></objectgroup>")
    };
    let group = format!("<group name='Obstacles'>{}</group>", layer("a", "0,5,0"));
    for (name, body) in [
        ("Collision", layer("Collision", "0,5,0")),
        ("colliders_2", boxes("colliders_2")),
        ("Obstacles", group),
        ("collisionmap", layer("collisionmap", "0,5,0")),
        ("NoWalk", layer("NoWalk", "0,5,0")),
        ("not_passable", boxes("not_passable")),
        ("Kollisionen", boxes("Kollisionen")),
    ] {
        let map = tmx(3, 1, &(body + DOOR));
        refuses("a.tmx", &map, &[name, "(1, 0)", "inspect"]);
        noted(&read_with(&rules(OWN_RULES), "a.tmx", &map), &[&format!("layers = [\"{name}\"]")]);
        assert_eq!(symbols(&started(Reader::new(), "a.tmx", &map)), ".#+");
    }
    noted(&read("a.tmx", tmx(3, 1, &(layer("wall_shadows", "0,5,0") + DOOR))), &["wall_shadows"]);
    noted(
        &read("a.tmx", tmx(3, 1, &format!("{TILESET}{}", layer("Walls", "0,2,1")))),
        &["part of it, as on (2, 0)"],
    );
    noted(
        &read(
            "a.tmx",
            tmx(2, 1, &format!("{TILESET}{}{}", layer("a", "1,2"), layer("Walls", "0,9"))),
        ),
        &[],
    );
}

#[test]
fn starter_rules_keep_a_collision_layer_beside_other_walls() {
    let map = tmx(3, 1, &(layer("Collision", "5,0,0") + &DOOR.replace("door", "breakable_block")));
    assert_eq!(symbols(&started(Reader::new(), "a.tmx", map)), "#.#");
}

#[test]
fn a_property_that_looks_like_collision_is_noted() {
    for (name, value) in [
        ("Collision", "true"),
        ("isWalkable", "false"),
        ("canWalk", "no"),
        ("Passable", "F"),
        ("collision", "full"),
        ("blocked", ""),
        ("type", "wall"),
    ] {
        let tile = format!(
            "<tile id='1'><properties><property name='{name}' value='{value}'/></properties></tile>"
        );
        let map = tmx(
            3,
            1,
            &format!("<tileset firstgid='1'>{tile}</tileset>{}{DOOR}", layer("a", "1,2,1")),
        );
        noted(&read("a.tmx", &map), &[&name.to_lowercase()]);
        assert_eq!(symbols(&started(Reader::new(), "a.tmx", map)), ".#+");
    }
}

#[test]
fn the_members_of_a_class_property_have_dotted_names() {
    let property = "<property name='physics' type='class'><properties><property name='solid' value='true'/></properties></property>";
    let tileset = format!(
        "<tileset firstgid='1'><tile id='1'><properties>{property}</properties></tile></tileset>"
    );
    let json = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"data": [1, 2]}], "tilesets":
        [{"firstgid": 1, "tiles": [{"id": 1, "properties": [{"name": "physics", "value": {"solid": true}}]}]}]}"#;
    for map in [tmx(2, 1, &(tileset + &layer("a", "1,2"))), json.into()] {
        let findings = Reader::new().inspect_bytes("-", map.as_bytes()).unwrap().findings;
        assert!(
            findings.iter().any(|it| it.name == "physics.solid = true" && it.first.unwrap().x == 1)
        );
        assert_eq!(symbols(&read("-", &map)), ".#");
        assert_eq!(symbols(&started(Reader::new(), "-", &map)), ".#");
        let own = rules("[terrain.floor]\n[terrain.hedge]\nproperties = { physics.solid = true }");
        assert_eq!(terrains(&read_with(&own, "-", &map)), "floor hedge");
    }
}

#[test]
fn a_line_that_ends_on_the_edge_of_a_cell_does_not_enter_it() {
    let walls = |points| {
        let line = format!("<object type='wall'><polyline points='{points}'/></object>");
        symbols(&read("a.tmx", tmx(3, 3, &objects(&line))))
    };
    assert_eq!(walls("10,0 10,20"), ".#./.#./...");
    assert_eq!(walls("20,10 0,10"), ".../##./...");
    assert_eq!(walls("0,0 20,20"), "##./.#./...");
    assert_eq!(walls("0,20 20,20 20,0"), "..#/..#/###");
}

#[test]
fn an_entity_gives_one_item_however_many_cells_it_covers() {
    let reader = rules(
        "[terrain.floor]\n[terrain.key]\ngives = 'k'\n[terrain.door]\nblocked = true\n\
         [tool.unlock]\non = ['door']\ninto = 'floor'\nspends = 'k'",
    );
    let things = "<object type='key' x='12' width='16' height='10'/><object type='door' x='35' y='5'/><object type='door' x='45' y='5'/>";
    let scenario = read_with(&reader, "a.tmx", tmx(6, 1, &objects(things)));
    assert_eq!(terrains(&scenario), "floor floor key door door floor");
    noted(&scenario, &["one item on (2, 0)"]);
    let route = Planner::new().route(&scenario.world, &Query::new().start((0, 0)).goal((5, 0)));
    assert_eq!(route.unwrap().status, Status::Unreachable);
}

#[test]
fn what_is_moved_or_cut_off_is_noted() {
    let shifted = layer("a", "1,2").replace("<layer", "<layer offsetx='-10'");
    noted(
        &read("a.tmx", tmx(2, 1, &format!("{TILESET}{shifted}{DOOR}"))),
        &["off the map", "(-1, 0)"],
    );
    let tiles = shaped("", "", "<object width='10' height='10'/>");
    noted(&read("a.tmx", tmx(2, 1, &(tiles + &shifted))), &["(-1, 0)"]);

    let chunk = "<layer><data encoding='csv'><chunk x='-3' y='-2' width='3' height='1'>0,1,2</chunk></data></layer>";
    let mut scenario =
        read("a.tmx", tmx(1, 1, &format!("{TILESET}{chunk}")).replace("<map", "<map infinite='1'"));
    assert_eq!(scenario.offset, (-2, -2));
    noted(&scenario, &["(-2, -2) in Tiled"]);
    scenario.query = Query::new().start((-2, -2)).goal((0, 0));
    let route = Planner::new().route(&scenario.world, &scenario.query);
    fails(route.map_err(|error| scenario.locate(error)), &["off the", "(-2, -2) in Tiled"]);
}

#[test]
fn what_may_be_collision_under_another_name_is_noted() {
    let tiles = layer("a", "0,1,0");
    let outline = "<object x='10' width='10' height='10'/>";
    let solid = "<properties><property name='solid' value='true'/></properties>";
    let cases: [(String, &[&str]); 8] = [
        (layer("Meta", "0,1,0"), &["\"Meta\" may say what blocks"]),
        (layer("Walkable", "1,0,0"), &["\"Walkable\" may say what blocks"]),
        (
            format!("<tileset firstgid='1' name='collision16'/>{tiles}"),
            &["tileset \"collision16\""],
        ),
        (format!("<tileset firstgid='1' name='t'>{solid}</tileset>{tiles}"), &["tileset \"t\""]),
        ("<imagelayer name='Collision'><image source='a.png'/></imagelayer>".into(), &["an image"]),
        (format!("<objectgroup name='Object Layer 1'>{outline}</objectgroup>"), &["no name"]),
        (format!("<objectgroup name='Coins'>{outline}</objectgroup>"), &[]),
        (layer("no_collision", "0,1,0"), &[]),
    ];
    for (body, notes) in cases {
        let scenario = read("a.tmx", tmx(3, 1, &(body + DOOR)));
        assert_eq!(symbols(&scenario), "..+");
        noted(&scenario, notes);
    }
}

#[test]
fn collision_is_noted_on_any_terrain_that_can_be_walked_on() {
    let grass = |selector| rules(&format!("{OWN_RULES}\n[terrain.grass]\ntime = 2\n{selector}"));
    let map = tmx(3, 1, &(layer("Ground", "1,1,1") + &layer("Collision", "0,5,0")));
    noted(&read_with(&grass("tiles = [1]"), "a.tmx", map), &["\"Collision\" looks like"]);
    let map = tmx(3, 1, &format!("{TILESET}{}", layer("Stuff", "1,2,1")));
    let by_layer = read_with(&grass("layers = ['Stuff']"), "a.tmx", &map);
    noted(&by_layer, &["(1, 0) is open, though its tile collides"]);
    noted(&read_with(&grass("tiles = [1, 2]"), "a.tmx", &map), &[]);
}

#[test]
fn a_negation_takes_back_only_the_words_after_it() {
    let map = |name| tmx(3, 1, &(layer(name, "0,5,0") + DOOR));
    for name in ["Collision (do not edit)", "Collisions_no_jump", "wallslayer", "BLOCKLAYER"] {
        refuses("a.tmx", map(name), &[name]);
    }
    noted(&read("a.tmx", map("KeyCollision")), &["may say what blocks"]);
    noted(&read("a.tmx", map("no player collision")), &[]);
}

#[test]
fn a_wall_that_an_entity_opens_is_noted() {
    let walls = format!("{TILESET}{}", layer("a", "1,2,1"));
    let key = read(
        "a.tmx",
        tmx(3, 1, &(walls.clone() + &objects("<object type='key_a' x='15' y='5'/>"))),
    );
    noted(&key, &["on (1, 0) replaces the \"wall\""]);
    let trigger = objects("<object name='DoorTrigger' width='30' height='10'/>");
    assert_eq!(symbols(&started(Reader::new(), "a.tmx", tmx(3, 1, &(walls + &trigger)))), ".#.");
}

#[test]
fn the_thin_arm_of_a_polygon_is_noted() {
    let wall = |points| {
        let polygon = format!("<object type='wall'><polygon points='{points}'/></object>");
        read("a.tmx", tmx(5, 2, &objects(&polygon)))
    };
    noted(&wall("0,0 50,0 50,2 10,2 10,20 0,20"), &["too thin at (2, 0)"]);
    noted(&wall("0,0 50,0 50,8 10,8 10,20 0,20"), &[]);
}
