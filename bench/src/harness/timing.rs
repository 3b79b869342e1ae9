//! The best of several runs, in processor time, which other programs disturb least.

use std::hint::black_box;

use anyhow::Result;
use cpu_time::ProcessTime;

use super::Options;

/// Noise matters little to a slow run, so repeats stop once they have taken this many seconds.
const PATIENCE: f64 = 3.0;

/// A result, and the seconds that it took.
#[derive(Debug, Clone, Copy)]
pub struct Timed<T> {
    pub value: T,
    pub seconds: f64,
}

impl Options {
    /// The fastest of the runs of `work`.
    pub fn time<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<Timed<T>> {
        self.best(|| Timed::once(&mut work))
    }

    /// The fastest of some runs that time themselves.
    pub fn best<T>(&self, mut run: impl FnMut() -> Result<Timed<T>>) -> Result<Timed<T>> {
        let mut best = run()?;
        let mut spent = best.seconds;
        for _ in 1..self.repeats {
            if spent > PATIENCE {
                break;
            }
            let next = run()?;
            spent += next.seconds;
            if next.seconds < best.seconds {
                best = next;
            }
        }
        Ok(best)
    }
}

impl<T> Timed<T> {
    pub fn once(work: impl FnOnce() -> Result<T>) -> Result<Self> {
        let start = ProcessTime::now();
        let value = black_box(work()?);
        Ok(Self { value, seconds: start.elapsed().as_secs_f64() })
    }
}
