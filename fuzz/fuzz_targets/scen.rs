#![no_main]

/// Beside the map that the seed names.
const NAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/seeds/movingai/input.scen");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if inroad_fuzz::names_a_file(bytes) {
        return;
    }
    for batch in inroad_io::scen::read_bytes(NAME, bytes).unwrap_or_default() {
        let mut cells = batch.trials.iter().flat_map(|trial| [trial.start, trial.goal]);
        assert!(cells.all(|cell| batch.world.terrain(cell).is_some()));
    }
});
