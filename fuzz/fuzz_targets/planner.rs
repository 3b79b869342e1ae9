//! The planner against the brute force. Each byte makes one choice of rules, map or query.
#![no_main]

use inroad_oracle::{Comparer, Random};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(failure) = Comparer::new().trial(&mut Random::scripted(bytes)) {
        panic!("{failure}");
    }
});
