#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| inroad_fuzz::read(inroad_io::Format::Sokoban, bytes));
