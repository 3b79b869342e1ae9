//! The limits on time and memory, and cancellation, hold while a file is read.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use inroad::{Limits, Stop};
use inroad_io::{InMemory, Reader, write_geotiff};

use crate::support::*;

const SIDE: usize = 1500;

/// A map of `SIDE` by `SIDE` cells in each format.
fn large_maps() -> Vec<(&'static str, Vec<u8>)> {
    let rows =
        |cell: &str| (cell.repeat(SIDE).trim_end_matches(',').to_owned() + "\n").repeat(SIDE);
    let mut pixels = vec![255; SIDE * SIDE];
    pixels[0] = 0;
    let (mut png, mut tiff) = (Vec::new(), Vec::new());
    let encoder = png::Encoder::new(&mut png, SIDE as u32, SIDE as u32);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    write_geotiff((SIDE, SIDE), vec![2.0; SIDE * SIDE], None, &mut tiff).unwrap();
    vec![
        ("a.txt", rows(".").into()),
        ("a.toml", format!("map = '''\n{}'''", rows(".")).into()),
        ("a.csv", rows("2,").into()),
        ("a.asc", format!("ncols {SIDE}\nnrows {SIDE}\n{}", rows("2 ")).into()),
        ("a.npy", npy("|u1", "False", &format!("{SIDE}, {SIDE}"), &pixels)),
        ("a.pgm", [format!("P5 {SIDE} {SIDE} 255\n").as_bytes(), &pixels].concat()),
        ("a.png", png),
        ("a.tif", tiff),
    ]
}

fn stop(limits: Limits, name: &str, bytes: &[u8]) -> Option<Stop> {
    let error = Reader::new().limits(limits).read_bytes(name, bytes).err()?;
    assert!(error.file().is_some_and(|file| file.ends_with(name)), "{error}");
    Some(error.stopped().unwrap_or_else(|| panic!("{error}")))
}

#[test]
fn each_limit_stops_each_format() {
    for (name, bytes) in large_maps() {
        let stop = |limits| stop(limits, name, &bytes);
        assert_eq!(stop(Limits::new().memory(2 << 20)), Some(Stop::Memory), "{name}");
        assert_eq!(stop(Limits::new().timeout(Duration::ZERO)), Some(Stop::Timeout), "{name}");
        assert_eq!(stop(Limits::new().memory(64 << 20)), None, "{name}");
    }
}

#[test]
fn a_reading_can_be_cancelled_in_its_middle() {
    for (name, bytes) in large_maps() {
        let calls = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&calls);
        let limits = Limits::new().cancel_when(move || counter.fetch_add(1, Relaxed) == 10);
        assert_eq!(stop(limits, name, &bytes), Some(Stop::Cancelled), "{name}");
        assert_eq!(calls.load(Relaxed), 11, "{name}");
    }
}

#[test]
fn a_small_map_is_read_under_any_limit_and_a_stop_is_not_kept() {
    let limits = Limits::new().memory(0).timeout(Duration::ZERO);
    let reader = Reader::new().limits(limits);
    assert!(reader.read_bytes("a.txt", &vec![b'.'; 2 << 20]).unwrap_err().stopped().is_some());
    assert_eq!(symbols(&read_with(&reader, "a.txt", "S.G")), "S.G");
    assert_eq!(read("a.txt", vec![b'.'; 2 << 20]).world.width(), 2 << 20);
    assert_eq!(reader.read_bytes("a.txt", b"S?G").unwrap_err().stopped(), None);
}

#[test]
fn the_maps_of_a_query_file_are_under_the_limits() {
    let rows = (".".repeat(SIDE) + "\n").repeat(SIDE);
    let map = format!("type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{rows}");
    let files = InMemory::from_iter([("a.map", map)]);
    let queries = format!("0 a.map {SIDE} {SIDE} 0 0 1 0 1");
    let read = |bytes| {
        let reader = Reader::new().limits(Limits::new().memory(bytes));
        reader.read_scen("a.scen", queries.as_bytes(), &files)
    };
    assert_eq!(read(2 << 20).unwrap_err().stopped(), Some(Stop::Memory));
    assert_eq!(read(8 << 20).unwrap().len(), 1);
}
