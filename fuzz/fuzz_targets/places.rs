#![no_main]

use inroad_io::{InMemory, Reader};

const RASTER: &[u8] =
    b"ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\n2 2\n2 -1";
const SCENARIO: &[u8] = b"map_file = 'a.asc'\nquery.start = '@places'";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files =
        InMemory::from_iter([("a.asc", RASTER), ("a.prj", b"EPSG:32611"), ("places", bytes)]);
    if let Err(error) = Reader::new().read_linked("a.toml", SCENARIO, &files) {
        assert!(!error.to_string().is_empty());
    }
});
