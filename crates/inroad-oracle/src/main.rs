//! Compares the planner with the brute force on many seeded worlds.

use std::ops::Range;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use inroad_oracle::Failure;

const USAGE: &str =
    "usage: inroad-oracle WORLDS [--from SEED] [--theme NAME]... [--size small|mid|turns]";
/// After this many failures, only the first line of each is printed.
const SHOWN_IN_FULL: usize = 10;

fn main() -> ExitCode {
    let Some((seeds, themes, size)) = arguments() else {
        eprintln!("{USAGE}\nthemes: {}", inroad_oracle::themes().collect::<Vec<_>>().join(", "));
        return ExitCode::from(2);
    };
    let failures = AtomicUsize::new(0);
    let report = |seed, failure: Failure| {
        let text = failure.to_string();
        if failures.fetch_add(1, Ordering::Relaxed) < SHOWN_IN_FULL {
            println!("seed {seed}: {text}\n");
        } else {
            println!("seed {seed}: {:.160}", text.lines().next().unwrap_or_default());
        }
    };
    let tally = match size.as_str() {
        "mid" => inroad_oracle::run_mid_sized(seeds, &themes, report),
        "turns" => inroad_oracle::run_turns(seeds, report),
        _ => inroad_oracle::run(seeds, &themes, report),
    };
    println!("{tally}");
    ExitCode::from(u8::from(tally.failures > 0))
}

fn arguments() -> Option<(Range<u64>, Vec<String>, String)> {
    let mut arguments = std::env::args().skip(1);
    let (worlds, mut first, mut themes) = (arguments.next()?.parse().ok()?, 0u64, Vec::new());
    let mut size = String::from("small");
    while let Some(flag) = arguments.next() {
        let value = arguments.next()?;
        match flag.as_str() {
            "--from" => first = value.parse().ok()?,
            "--theme" if inroad_oracle::themes().any(|name| name == value) => themes.push(value),
            "--size" if ["small", "mid", "turns"].contains(&value.as_str()) => size = value,
            _ => return None,
        }
    }
    Some((first..first.saturating_add(worlds), themes, size))
}
