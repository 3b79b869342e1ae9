#![no_main]

use inroad_io::{InMemory, scen};

/// The map that the seed names.
const MAP: &[u8] = include_bytes!("../seeds/movingai/tree.map");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = InMemory::from_iter([("tree.map", MAP)]);
    for batch in scen::read_linked("input.scen", bytes, &files).unwrap_or_default() {
        let mut cells = batch.trials.iter().flat_map(|trial| [trial.start, trial.goal]);
        assert!(cells.all(|cell| batch.world.terrain(cell).is_some()));
    }
});
