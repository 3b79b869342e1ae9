#![no_main]

use inroad_io::judge::{Cases, Contest};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for &contest in Contest::ALL {
        Cases::new(contest, "input", bytes)
            .flatten()
            .for_each(|case| inroad_fuzz::check_written(&case));
    }
});
