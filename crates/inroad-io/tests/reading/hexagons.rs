//! Tiled's hexagonal maps.

use inroad::{Moves, Stagger};
use inroad_io::Reader;

use crate::support::*;

/// Hexagons of 20 by 20 pixels, whose shifted rows or columns are 15 apart.
fn map(axis: &str, index: &str, body: &str) -> String {
    let keys =
        format!(r#"hexagonal" hexsidelength="10" staggeraxis="{axis}" staggerindex="{index}"#);
    let map = tmx(4, 4, &format!("{TILESET}\n{body}"));
    map.replace(r#"tilewidth="10" tileheight="10""#, r#"tilewidth="20" tileheight="20""#)
        .replace("orthogonal", &keys)
}

fn ground() -> String {
    layer("ground", "1,2,1,1, 2,1,1,1, 1,1,1,1, 1,1,1,1")
}

#[test]
fn a_map_opens_with_its_stagger_unless_another_is_given() {
    let kinds = [("y", "odd"), ("y", "even"), ("x", "odd"), ("x", "even")];
    for ((axis, index), &stagger) in kinds.into_iter().zip(Stagger::ALL) {
        let rules = read("a.tmx", map(axis, index, &ground())).world.rules().clone();
        assert_eq!((rules.moves(), rules.stagger()), (Moves::Hex, stagger));
    }
    let json = r#"{"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even",
        "hexsidelength": 10, "width": 2, "height": 1, "tilewidth": 20, "tileheight": 20,
        "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "class": "wall"}]}], "layers": [{"data": [1, 2]}]}"#;
    assert_eq!(read("a.tmj", json).world.rules().stagger(), Stagger::EvenQ);
    let reader = Reader::new().moves(Moves::Four).stagger(Stagger::OddQ);
    let rules = read_with(&reader, "a.tmj", json).world.rules().clone();
    assert_eq!((rules.moves(), rules.stagger()), (Moves::Four, Stagger::OddQ));
    refuses("a.tmx", map("z", "odd", &ground()), &["no stagger", "staggeraxis"]);
}

#[test]
fn an_object_has_the_hexagons_that_it_is_drawn_on() {
    let objects = r#"<objectgroup>
        <object name="spot" x="45" y="56"><point/></object>
        <object name="camp" x="25" y="32" width="40" height="28"/>
        <object name="road" x="10" y="40"><polyline points="0,0 40,0"/></object>
        </objectgroup>"#;
    let rows = read("a.tmx", map("y", "odd", &(ground() + objects)));
    assert_eq!(place(&rows, "spot"), [(1, 3)]);
    assert_eq!(place(&rows, "camp"), [(1, 2), (2, 2), (1, 3), (2, 3)]);
    assert_eq!(place(&rows, "road"), [(0, 2), (1, 2), (2, 2)]);
    let columns = read("a.tmx", map("x", "even", &(ground() + objects)));
    assert_eq!(place(&columns, "spot"), [(2, 2)]);
}

#[test]
fn an_infinite_map_that_is_cut_at_an_odd_row_shifts_its_even_ones() {
    let chunk = |y| {
        let data = format!("<chunk x='0' y='{y}' width='2' height='2'>1,2,2,1</chunk>");
        let map = map("y", "odd", &format!("<layer><data encoding='csv'>{data}</data></layer>"));
        read("a.tmx", map.replace("<map ", "<map infinite='1' ")).world.rules().stagger()
    };
    assert_eq!([-2, -1, 3].map(chunk), [Stagger::OddR, Stagger::EvenR, Stagger::EvenR]);
}

#[test]
fn an_offset_moves_a_layer_by_whole_hexagons_or_is_refused() {
    let moved =
        |offset: &str| map("y", "odd", &ground().replace("<layer ", &format!("<layer {offset} ")));
    let first_row = |offset| symbols(&read("a.tmx", moved(offset)))[..4].to_owned();
    assert_eq!([first_row("offsety='-4'"), first_row("offsetx='20'")], [".#..", "..#."]);
    refuses("a.tmx", moved("offsetx='10' offsety='15'"), &["ground", "offset"]);
}
