//! Many trials, on all cores.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use crate::{Comparer, Failure, Random, Tally};

/// The seeds that share a planner. Batches begin at multiples of it, so that what a planner has
/// seen before a seed depends neither on the threads nor on where an earlier batch began.
const BATCH: u64 = 1000;

/// Runs one trial for each seed, and calls `report` with each seed that fails. With no `themes`,
/// worlds are drawn from all.
pub fn run(seeds: Range<u64>, themes: &[String], report: impl Fn(u64, Failure) + Sync) -> Tally {
    let batches = Mutex::new(seeds.start / BATCH..seeds.end.div_ceil(BATCH));
    let next_batch = || batches.lock().expect("trials catch their panics").next();
    let total = Mutex::new(Tally::default());
    let work = || {
        while let Some(batch) = next_batch() {
            let first = batch * BATCH;
            let mut comparer = Comparer::with_themes(themes);
            for seed in first.max(seeds.start)..first.saturating_add(BATCH).min(seeds.end) {
                if let Err(failure) = comparer.trial(&mut Random::seeded(seed)) {
                    report(seed, failure);
                }
            }
            total.lock().expect("trials catch their panics").add(comparer.tally());
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    total.into_inner().expect("trials catch their panics")
}
