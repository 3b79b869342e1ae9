//! What the targets for the readers check: no input panics, and a map that is read can be written,
//! read again and inspected.

use inroad_io::{Format, InMemory, Reader, Scenario};

/// A name that does not tell the format.
pub const NAME: &str = "input";

const MAPPING: &str = r##"
[terrain.floor]
symbols = ".,"
values = [0, [2, 9]]
colors = ["#ffffff"]
[terrain.wall]
symbols = "#"
blocked = true
[terrain.water]
symbols = "~"
tiles = [0, [5, 7]]
values = [1]
classes = ["water"]
layers = ["Roads"]
entities = ["Player"]
properties = { depth = 2 }
"##;

/// Reads `bytes` in a format, with and without rules, and in the format that they look like.
pub fn read(format: Format, bytes: &[u8]) {
    let files = InMemory::from_iter([("room.pgm", "P2 3 1 255 254 205 0")]);
    let plain = Reader::new().format(format);
    for reader in [Reader::new(), plain.clone().rules_text("rules", MAPPING), plain.clone()] {
        match reader.read_linked(NAME, bytes, &files) {
            Ok(scenario) if scenario.world.terrain_ids().len() > 4096 => return,
            Ok(scenario) => check_written(&scenario),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
    if format != Format::Scenario && plain.read_linked(NAME, bytes, &files).is_ok() {
        let printed =
            plain.inspect_linked(NAME, bytes, &files).expect("what is read can be inspected");
        let started =
            plain.rules_text("rules", printed.to_string()).read_linked(NAME, bytes, &files);
        started.expect("the printed rules cover the map");
    }
}

/// Checks that a scenario comes back from its TOML, unless it refuses to be written.
pub fn check_written(scenario: &Scenario) {
    let Ok(text) = scenario.to_toml() else { return };
    let again = Reader::new().read_bytes("again.toml", text.as_bytes()).expect("it reads back");
    assert_eq!(again.world.width(), scenario.world.width(), "{text}");
    assert_eq!(again.world.terrain_ids(), scenario.world.terrain_ids(), "{text}");
    assert_eq!(again.world.rules().tools(), scenario.world.rules().tools(), "{text}");
}
