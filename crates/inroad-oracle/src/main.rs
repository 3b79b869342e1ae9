//! Compares the planner with the brute force on many seeded worlds.

use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

const USAGE: &str = "usage: inroad-oracle WORLDS [--from SEED]";
/// After this many failures, only the first line of each is printed.
const SHOWN_IN_FULL: usize = 10;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let numbers = match arguments.as_slice() {
        [worlds] => worlds.parse().ok().zip(Some(0u64)),
        [worlds, flag, seed] if flag == "--from" => worlds.parse().ok().zip(seed.parse().ok()),
        _ => None,
    };
    let Some((worlds, first)) = numbers else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    let failures = AtomicUsize::new(0);
    let tally = inroad_oracle::run(first..first.saturating_add(worlds), |seed, failure| {
        let text = failure.to_string();
        if failures.fetch_add(1, Ordering::Relaxed) < SHOWN_IN_FULL {
            println!("seed {seed}: {text}\n");
        } else {
            println!("seed {seed}: {:.160}", text.lines().next().unwrap_or_default());
        }
    });
    println!("{tally}");
    ExitCode::from(u8::from(tally.failures > 0))
}
