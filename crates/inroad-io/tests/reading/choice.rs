//! Which layers of an editor's map are the walls: the convention, the flags, and the refusal.

use inroad_io::Reader;

use crate::support::*;

const BOX: &str = "<object x='10' width='10' height='10'/>";

fn shapes(name: &str, objects: &str) -> String {
    format!("<objectgroup name='{name}'>{objects}</objectgroup>")
}

/// Four cells of ground, of which the last is marked as a wall, under some more layers.
fn marked(layers: &str) -> String {
    tmx(4, 1, &format!("{TILESET}{}{layers}", layer("Ground", "1,1,1,2")))
}

/// Asserts the same cells with no rules and under the starter rules.
#[track_caller]
fn reads(reader: Reader, map: &str, expected: &str) {
    for scenario in [read_with(&reader, "a.tmx", map), started(reader, "a.tmx", map)] {
        assert_eq!(symbols(&scenario), expected);
        noted(&scenario, &[]);
    }
}

/// Asserts a refusal with no rules and under the starter rules.
#[track_caller]
fn is_unsettled(map: &str, parts: &[&str]) {
    let starter = Reader::new().inspect_bytes("a.tmx", map.as_bytes()).unwrap().to_string();
    for reader in [Reader::new(), rules(&starter)] {
        fails(reader.read_bytes("a.tmx", map.as_bytes()), &[parts, &["--walls LAYER"]].concat());
    }
}

#[test]
fn a_single_collision_layer_is_the_walls_and_other_layers_are_scenery() {
    let scenery = layer("Tree-Top", "7,0,0,0")
        + &shapes("Events", &BOX.replace("x='10'", "x='20' name='To Rock'"));
    for walls in [
        layer("Collision", "0,5,0,0"),
        layer("COLLISIONS", &format!("0,{},0,5", 1u32 << 31 | 5)),
        shapes("collisions", &(BOX.to_owned() + &BOX.replace("x=", "name='a' type='b' x="))),
        layer("Collision", "0,0,0,0") + &shapes("Collision", BOX),
        shapes("Collision", &BOX.replace("x=", "type='floor' x=")),
    ] {
        reads(Reader::new(), &marked(&(walls + &scenery)), ".#.#");
    }
}

#[test]
fn the_convention_takes_nothing_less() {
    let point = "<object x='25' y='5'/>";
    let named = "<tileset firstgid='9'><tile id='0' type='walkable'/></tileset>";
    for (layers, cause) in [
        (layer("Collision", "5,6,0,0"), "cell (0, 0)"),
        (layer("Collision", "5,0,0,0") + &shapes("Collisions", BOX), "cell (1, 0)"),
        (layer("Collision 2", "0,5,0,0"), "\"Collision 2\""),
        (format!("<group name='Collision'>{}</group>", layer("a", "0,5,0,0")), "\"a\""),
        (shapes("Collision", &format!("{BOX}{point}")), "an object with no name"),
        (named.to_owned() + &layer("Collision", "9,9,0,0"), "class \"walkable\""),
        ("<imagelayer name='Collision'><image source='a.png'/></imagelayer>".into(), "an image"),
    ] {
        is_unsettled(&marked(&layers), &[cause]);
    }
}

#[test]
fn marks_are_enough_only_if_they_leave_nothing_out() {
    let tile = |inside: &str| {
        format!(
            "<tileset firstgid='9'><tile id='0' {inside}</tile></tileset>{}",
            layer("a", "2,9,0,0")
        )
    };
    let properties = |name: &str, value: &str| {
        format!("<properties><property name='{name}' value='{value}'/></properties>")
    };
    let property = |name, value| tile(&format!(">{}", properties(name, value)));
    let named = BOX.replace("x=", "name='Chest' x=");
    let object_with = |name, value| {
        shapes("Things", &named.replace("/>", &format!(">{}</object>", properties(name, value))))
    };
    for (layers, cause) in [
        (
            layer("Flowers", "0,5,0,0"),
            "cell (1, 0) of the layer \"Flowers\" has a tile with no mark",
        ),
        (layer("Doors", "3,5,0,0"), "no mark"),
        (layer("Walls", "2,5,0,0"), "no mark"),
        (tile("type='Crate'>"), "class \"Crate\""),
        (property("ge_collide_down", "true"), "property \"ge_collide_down\""),
        (property("walkable", "false"), "property \"walkable\""),
        (shapes("Coins", BOX), "an object with no name"),
        (shapes("Walls", &named), "the entity \"Chest\""),
        (shapes("Things", &named.replace("Chest", "Wall")), "the entity \"Wall\""),
        (object_with("passable", "false"), "the property \"passable\""),
        (object_with("collides", "left"), "the entity \"Chest\""),
        (shapes("a' class='Collision", &named), "the entity \"Chest\""),
        (
            layer("a", "0,5,0,2").replace("<data", &(properties("collision", "true") + "<data")),
            "no mark",
        ),
        (layer("Logic", "5,6,5,5"), "the layer \"Logic\""),
    ] {
        is_unsettled(&marked(&layers), &[cause]);
    }
    for (layers, cells) in [
        (layer("Trees", "2,5,0,0"), "#..#"),
        (layer("Ivy", "0,0,0,5"), "...#"),
        (property("collides", "false"), "#..#"),
        (shapes("Things", &named), "...#"),
        (object_with("coins", "1"), "...#"),
        (layer("Tint", "5,5,5,5"), "...#"),
        (shapes("Labels", "<object width='20' height='10'><text>Hi</text></object>"), "...#"),
    ] {
        reads(Reader::new(), &marked(&layers), cells);
    }
}

#[test]
fn an_empty_collision_layer_says_that_there_are_no_walls() {
    let map =
        |more: &str| tmx(3, 1, &(layer("Ground", "1,5,1") + &layer("Collision", "0,0,0") + more));
    reads(Reader::new(), &map(""), "...");
    is_unsettled(&map(&layer("Trees", "0,7,0")), &["\"Trees\""]);
}

#[test]
fn a_door_does_not_say_what_the_walls_are() {
    let map = |tiles| tmx(3, 1, &format!("{TILESET}{}", layer("Ground", tiles)));
    is_unsettled(&map("1,3,5"), &["no mark"]);
    reads(Reader::new(), &map("1,3,1"), ".+.");
}

#[test]
fn the_refusal_lists_the_layers_and_a_command() {
    let map = tmx(4, 1, &(layer("Ground", "1,1,1,1") + &layer("Big Trees", "0,5,0,0")));
    let command = "inroad inspect \"a.tmx\" --draw";
    is_unsettled(&map, &["\"Ground\" 100%, \"Big Trees\" 25%", command]);
}

#[test]
fn the_flags_choose_layers_and_groups_and_keep_the_marks() {
    let group = format!("<group name='Town'>{}</group>", shapes("Houses", BOX));
    let map = marked(&(layer("Trees", "5,0,0,0") + &layer("Collision", "0,6,6,6") + &group));
    reads(Reader::new().walls("trees"), &map, "#..#");
    reads(Reader::new().walls("Trees").walls("Town"), &map, "##.#");
    reads(Reader::new().walkable("Collision"), &map, "#..#");
    reads(Reader::new().walkable("Trees").walkable("Houses"), &map, "..##");
    reads(Reader::new().walkable("Ground").walls("Houses"), &map, ".#.#");
    assert_eq!(symbols(&read_with(&rules("walls = ['Houses']"), "a.tmx", &map)), ".#.#");
}

#[test]
fn a_door_covers_a_chosen_wall_and_plain_ground_does_not() {
    let own = "[terrain.floor]\n[terrain.door]\nblocked = true\n[terrain.wall]\nblocked = true\n\
        [terrain.grass]\nlayers = ['Grass']";
    let layers = layer("Collision", "5,5,0") + &layer("Grass", "1,3,1");
    let door = shapes("Things", &BOX.replace("x=", "type='door' x="));
    let map = tmx(3, 1, &(layers + &door));
    assert_eq!(terrains(&read_with(&rules(own), "a.tmx", &map)), "wall door grass");
    let walkable = read_with(&rules(own).walkable("Collision"), "a.tmx", &map);
    assert_eq!(terrains(&walkable), "grass door wall");
}

#[test]
fn rules_that_select_no_walls_do_not_pass_over_a_collision_layer() {
    let own = "[terrain.wall]\nblocked = true\n[terrain.mud]\ntiles = [1]\n[terrain.floor]\n";
    let map = |name| marked(&layer(name, "5,6,0,0"));
    fails(rules(own).read_bytes("a.tmx", map("Collision").as_bytes()), &["--walls"]);
    assert_eq!(terrains(&read_with(&rules(own), "a.tmx", map("Flowers"))), "mud mud mud wall");
    let settled = rules(&format!("{own}default = true"));
    assert_eq!(terrains(&read_with(&settled, "a.tmx", map("Collision"))), "mud mud mud wall");
}

#[test]
fn a_choice_that_cannot_be_followed_is_refused() {
    let map = marked("<imagelayer name='Mask'><image source='a.png'/></imagelayer>");
    let refuses = |reader: Reader, parts| fails(reader.read_bytes("a.tmx", map.as_bytes()), parts);
    refuses(Reader::new().walls("Grund"), &["no layer is named", "did you mean \"Ground\""]);
    refuses(Reader::new().walkable("Mask"), &["\"Mask\" is an image"]);
    refuses(Reader::new().walls("Ground").walkable("ground"), &["both name"]);
    refuses(rules("[terrain.floor]").walls("Ground"), &["[terrain.wall]"]);
}

#[test]
fn the_maps_of_other_engines_are_refused_by_name() {
    refuses("a.json", r#"{"ogmoVersion": "3.4.0", "layers": []}"#, &["Ogmo Editor"]);
    refuses("a.json", r#"{"height": 1, "tilesetId": 1, "data": [0]}"#, &["RPG Maker"]);
    refuses("a.tscn", "[gd_scene format=4]\n\n[node name=\"Map\"]\n", &["Godot"]);
    let tiled = r#"{"properties": [{"name": "tilesetId"}], "width": 2, "height": 1,
        "tilewidth": 8, "tileheight": 8, "layers": [{"name": "Collision", "data": [0, 1]}]}"#;
    assert_eq!(symbols(&read("a.json", tiled)), ".#");
}
