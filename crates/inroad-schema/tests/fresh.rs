//! No generated file is stale.

#[test]
fn the_generated_files_follow_from_the_declared_keys() {
    let stale: Vec<_> =
        inroad_schema::stale_files().unwrap().into_iter().map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "run `cargo run -p inroad-schema` to rewrite {stale:?}");
}
