//! The built-in arrows beside a program's own terrains.

use inroad::{ErrorKind, Rules, Terrain};

#[test]
fn built_in_terrains_keep_their_ids_whatever_is_added() {
    let rules = Rules::builtin().terrain(Terrain::new("peak").symbols("^")).build().unwrap();
    let ids = ["floor", "lock_f", "arrow_north", "arrow_west", "peak"];
    assert_eq!(ids.map(|name| rules.terrain_id(name).unwrap()), [0, 26, 27, 30, 31]);
}

#[test]
fn a_terrain_may_take_the_symbol_or_the_name_of_an_arrow() {
    let rules = Rules::default()
        .to_builder()
        .terrain(Terrain::new("stairs").symbols("<>"))
        .terrain(Terrain::new("arrow_north").symbols("N"))
        .build()
        .unwrap();
    let terrain = |symbol| rules.symbol_id(symbol).map(|id| &rules.terrains()[usize::from(id)]);
    assert_eq!(terrain('<').unwrap().name, "stairs");
    assert_eq!(terrain('>').unwrap().name, "stairs");
    assert_eq!(terrain('v').unwrap().name, "arrow_south");
    assert!(terrain('N').unwrap().is_plain());
    assert_eq!(terrain('^'), None);
}

#[test]
fn no_other_symbol_can_be_taken() {
    let error = Rules::builtin().terrain(Terrain::new("hedge").symbols("#")).build().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Duplicate);
}
