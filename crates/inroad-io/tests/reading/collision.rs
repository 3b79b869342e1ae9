//! The ways in which a Tiled map says what blocks, tile by tile and shape by shape.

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
        assert_eq!(
            terrains(&read_with(&rules(OWN_RULES), "a.tmx", map(shapes))),
            "floor floor door"
        );
    }
    let fence = map("<object width='10' height='2'/>");
    refuses("a.tmx", fence.replace("1,2,1", "0,2,0"), &["cell (1, 0)", "misses the centre"]);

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
fn scenery_blocks_by_its_shapes_and_those_of_a_named_object_may_be_a_hit_box() {
    let trunk = shaped(
        "tilewidth='20' tileheight='20'",
        "",
        "<object x='10' y='10' width='10' height='10'/>",
    );
    let map = |name| {
        tmx(3, 2, &format!("{trunk}{DOOR}{}", objects(&format!("<object {name} gid='2' y='20'/>"))))
    };
    assert_eq!(symbols(&read("a.tmx", map(""))), "..+/.#.");
    refuses("a.tmx", map("name='hero'"), &["the object \"hero\" with a collision shape"]);
    let hero = read_with(&rules(OWN_RULES), "a.tmx", map("name='hero'"));
    assert_eq!((times(&hero).as_str(), place(&hero, "hero").len()), ("1 1 1/1 1 1", 4));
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
    let by_class = "terrain.floor.symbols = '.'\nterrain.wall = { symbols = '#', blocked = true, classes = ['wall'] }";
    let walls = |points| {
        let line = format!("<object type='wall'><polyline points='{points}'/></object>");
        let map = tmx(3, 3, &objects(&line));
        symbols(&read_with(&rules(by_class), "a.tmx", map))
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
    let route = Planner::new().route(&scenario.world, &Query::new().start((0, 0)).goal((5, 0)));
    assert_eq!(route.unwrap().status, Status::Unreachable);
}

#[test]
fn a_wall_between_cells_is_refused_unless_a_rule_selects_it() {
    for wall in [
        "<object y='10'><polyline points='0,0 20,0'/></object>",
        "<object y='10'><polyline points='0,0.5 20,1'/></object>",
        "<object y='9' width='20' height='2'/>",
    ] {
        let map = tmx(3, 2, &format!("<objectgroup name='Collisions'>{wall}</objectgroup>"));
        refuses("a.tmx", &map, &["border of cell (0, 1)", "`layers`"]);
        let own = rules("[terrain.floor]\n[terrain.wall]\nblocked = true\nlayers = ['Collisions']");
        assert_eq!(times(&read_with(&own, "a.tmx", map)), "1 1 1/# # 1");
    }
    let through = objects("<object type='wall' y='5'><polyline points='0,0 20,0'/></object>");
    assert_eq!(symbols(&read("a.tmx", tmx(3, 2, &through))), "##./...");
}

#[test]
fn a_layer_lies_where_its_offset_draws_it() {
    let shifted = |tiles: &str, offset: &str| {
        let group = format!("<group offsetx='10'>{}</group>", layer("a", "2,0,0,0,0,2"));
        let body = tiles.to_owned() + &group.replace("<layer", &format!("<layer {offset}"));
        symbols(&read("a.tmx", tmx(3, 2, &body)))
    };
    assert_eq!(shifted(TILESET, ""), ".#./...");
    assert_eq!(shifted(TILESET, "offsetx='-6'"), "#../..#");
    assert_eq!(shifted(TILESET, "offsetx='-20' offsety='-7'"), ".#./...");
    let left_half = shaped("", "", "<object width='4' height='10'/>");
    assert_eq!(shifted(&left_half, "offsetx='3'"), ".#./...");
}

#[test]
fn a_capsule_has_round_ends() {
    let xml = objects("<object type='wall' width='60' height='40'><capsule/></object>");
    let json = r#"{"width": 6, "height": 4, "tilewidth": 10, "tileheight": 10, "layers":
        [{"objects": [{"type": "wall", "width": 60, "height": 40, "capsule": true}]}]}"#;
    for map in [tmx(6, 4, &xml), json.into()] {
        assert_eq!(symbols(&read("-", map)), ".####./######/######/.####.");
    }
}

#[test]
fn a_tileset_that_collides_does_so_in_all_its_tiles() {
    let solid = "<properties><property name='solid' value='true'/></properties>";
    let tileset = format!("<tileset firstgid='1'>{solid}<tile id='1' type='bush'/></tileset>");
    assert_eq!(symbols(&read("a.tmx", tmx(3, 1, &(tileset + &layer("a", "1,0,2"))))), "#.#");
}

#[test]
fn an_infinite_map_says_where_it_was_cut() {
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
fn an_item_never_opens_a_wall_nor_hides_another() {
    let map = |keys: &str| tmx(3, 1, &format!("{TILESET}{}{}", layer("a", "1,2,1"), objects(keys)));
    let key = |x: usize, width: usize| {
        format!("<object type='key_a' x='{x}' width='{width}' height='10'/>")
    };
    refuses("a.tmx", map(&key(10, 10)), &["cell (1, 0)", "\"key_a\" and a \"wall\""]);
    refuses("a.tmx", map(&key(0, 10).repeat(2)), &["cell (0, 0)", "\"key_a\" and a \"key_a\""]);
    assert_eq!(symbols(&read("a.tmx", map(&key(0, 20)))), "a#.");

    let own = "[terrain.floor]\ndefault = true\n[terrain.wall]\nblocked = true\n[terrain.key_a]\ngives = 'a'";
    let walled_in = map(&key(10, 10));
    assert_eq!(terrains(&read_with(&rules(own), "a.tmx", &walled_in)), "floor wall floor");
    let breaking = rules(own).breaking(1, 1, None);
    fails(breaking.read_bytes("a.tmx", walled_in.as_bytes()), &["cell (1, 0)"]);
}

#[test]
fn the_thin_arm_of_a_polygon_blocks_the_cells_that_it_runs_through() {
    let wall = |points| {
        let polygon = format!("<object type='wall'><polygon points='{points}'/></object>");
        symbols(&read("a.tmx", tmx(5, 2, &objects(&polygon))))
    };
    assert_eq!(wall("0,0 50,0 50,2 10,2 10,20 0,20"), "#####/#....");
    assert_eq!(wall("0,0 10,0 10,8 50,8 50,10 10,10 10,20 0,20"), "#####/#....");
    assert_eq!(wall("0,0 22,0 22,12 0,12"), "##.../.....");
}
