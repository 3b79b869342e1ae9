//! Each limit is met, then passed by one.

use inroad_io::Reader;
use inroad_io::judge::Contest;

use crate::judge::cases;
use crate::support::*;

#[test]
fn rules_are_read_up_to_each_limit_and_refused_past_it() {
    fn many(count: u64, table: impl Fn(u64) -> String) -> String {
        (0..count).map(table).collect()
    }
    fn tool(name: u64, key: String) -> String {
        format!("[tool.t{name}]\non = ['wall']\ninto = 'floor'\n{key}\n")
    }
    type Tables = fn(u64) -> String;
    let limits: [(u64, &str, Tables); 9] = [
        (254, "limit of 256", |n| many(n, |i| format!("[terrain.t{i}]\n"))),
        (16, "limit of 16", |n| many(n, |i| tool(i, String::new()))),
        (64, "limit of 64", |n| many(n, |i| format!("[terrain.t{i}]\ngives = 'i{i}'\n"))),
        (64, "64x64", |n| tool(0, format!("size = [1, {n}]"))),
        (64, "64x64", |n| tool(0, format!("size = [{n}, 1]"))),
        (1_000_000, "limit of 1000000", |n| format!("[terrain.t]\nperiod = {n}")),
        ((1 << 32) - 1, "2^32", |n| format!("[terrain.t]\ntime = {n}")),
        ((1 << 32) - 1, "2^32", |n| tool(0, format!("time = {n}"))),
        ((1 << 32) - 1, "2^32", |n| tool(0, format!("effort = {n}"))),
    ];
    let ground = "map = '.'\n[terrain.floor]\nsymbols = '.'\n[terrain.wall]\nblocked = true\n";
    for (most, name, tables) in limits {
        read("a.toml", format!("{ground}{}", tables(most)));
        refuses("a.toml", format!("{ground}{}", tables(most + 1)), &["a.toml:", name]);
    }
}

#[test]
fn a_cell_takes_less_than_two_to_the_32() {
    assert_eq!(times(&read("a.csv", "1,4294967295")), "1 4294967295");
    refuses("a.csv", "1,1\n1,4294967296", &["a.csv:2:", "2^32"]);
}

#[test]
fn every_header_is_held_to_the_limit_on_cells() {
    const PAST: usize = (1 << 30) + 1;
    let files: [(&str, Vec<u8>); 7] = [
        ("a.map", format!("type octile\nheight 1\nwidth {PAST}\nmap\n.").into()),
        ("a.asc", format!("ncols {PAST}\nnrows 1\n1").into()),
        ("a.npy", npy("|u1", "False", &format!("1, {PAST}"), &[1])),
        ("a.pgm", format!("P5 {PAST} 1 255\n.").into()),
        ("a.png", crate::hostile::png_claiming(PAST as u32, 1, &[])),
        ("a.tmx", tmx(PAST, 1, "").into()),
        ("a.ldtk", ldtk(&ldtk_level("a", "0")).replace("Wid\": 3", "Wid\": 536870913").into()),
    ];
    for (name, bytes) in files {
        refuses(name, bytes, &["2^30"]);
    }
    fails(cases(Contest::Abc213e, &format!("1 {PAST}\n.")), &["in:1:", "2^30"]);
    fails(cases(Contest::Boj9376, "1\n4294967296 4294967296\n."), &["in:2:", "2^30"]);
    fails(cases(Contest::Boj16137, "32769 2\n1"), &["in:1:", "2^30"]);
}

#[test]
fn a_contest_map_has_a_terrain_for_each_period() {
    let input = |periods: usize| {
        let cells: String = (0..400).map(|index| format!("{} ", 2 + index % periods)).collect();
        format!("20 2\n{cells}")
    };
    let world = &cases(Contest::Boj16137, &input(253)).unwrap()[0].world;
    assert_eq!(world.terrain((12, 12)).unwrap().name, "crossing_254");
    fails(cases(Contest::Boj16137, &input(254)), &["253 different periods", "256 terrains"]);
    fails(cases(Contest::Boj16137, "1 1000001\n1"), &["limit of 1000000"]);
}

#[test]
fn the_tiles_of_all_layers_count_together() {
    let layer = |side: usize| {
        let chunk = format!("<chunk width='{side}' height='{side}'>1</chunk>");
        format!("<layer><data encoding='csv'>{chunk}</data></layer>")
    };
    let infinite = |layers: String| tmx(1, 1, &layers).replace("<map", "<map infinite='1'");
    // At the limit, it gets as far as the missing data.
    refuses("a.tmx", infinite(layer(32768)), &["only 1"]);
    refuses("a.tmx", infinite(layer(1) + &layer(32768)), &["a.tmx:3:", "2^30 tiles"]);
}

#[test]
fn the_kinds_of_tile_in_all_layers_count_together() {
    let ids: Vec<u8> = (1..=1u32 << 16).flat_map(u32::to_le_bytes).collect();
    let varied = format!("<layer><data encoding='base64'>{}</data></layer>", base64(&ids));
    let even = layer("last", &vec!["1"; 1 << 16].join(","));
    let map = tmx(256, 256, &(varied.repeat(1 << 6) + &even));
    refuses("a.tmx", map, &["layer \"last\"", "2^22 kinds of tile"]);
}

#[test]
fn the_corners_that_templates_multiply_count_together() {
    let folder = Folder::new();
    let line = |corners: usize| {
        format!("<object><polyline points='{}'/></object>", vec!["0,0"; corners].join(" "))
    };
    folder.write("a.tx", format!("<template>{}</template>", line(1 << 13)));
    let copies = "<object template='a.tx'/>".repeat(1 << 10);
    let layers = format!(
        "<objectgroup>{copies}</objectgroup><objectgroup name='last'>{}</objectgroup>",
        line(1)
    );
    let map = folder.write("a.tmx", tmx(1, 1, &layers));
    fails(Reader::new().read(map), &["layer \"last\"", "2^23 corners"]);
}
