//! What differs between the languages.

use std::time::Duration;

use inroad::interface::{Data, Form, Mismatch, Shape};
use inroad::{Limits, record};
use inroad_io::Dialect;

/// The language that a request comes from.
pub trait Host: Sync {
    /// How it names keys and writes values.
    fn dialect(&self) -> Dialect;

    /// Adds to some limits a timeout, in the language's unit of time, and any way that it has to
    /// interrupt a search.
    fn watch(&self, limits: Limits, timeout: Option<f64>) -> Limits;
}

/// Adds any timeout to some limits. One that is too long for a clock never comes.
pub fn with_timeout(limits: Limits, seconds: Option<f64>) -> Limits {
    let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    seconds.map(duration).into_iter().fold(limits, Limits::timeout)
}

record! {
    /// The limits of a search, or of the reading of a file.
    #[derive(Debug, Clone, Copy, Default)]
    pub struct Budget {
        /// Stops any search after this time. It replaces the default limit on work.
        timeout: Option<Allowance> = None,
        /// Stops the hard part of a search after so many steps, with the same result on every run.
        work: Option<Allowance> = None,
        /// Stops a search whose tables would take more bytes.
        memory: Option<Allowance> = None,
    }
}

impl Budget {
    /// These limits, as the library takes them.
    pub fn limits(self, host: &dyn Host) -> Limits {
        let mut limits = host.watch(Limits::new(), self.timeout.map(|time| time.0));
        if let Some(Allowance(steps)) = self.work {
            limits = limits.work(steps as u64);
        }
        self.memory.into_iter().fold(limits, |limits, bytes| limits.memory(bytes.0 as usize))
    }
}

/// An amount of 0 or more, which may be infinite.
#[derive(Debug, Clone, Copy)]
pub struct Allowance(f64);

impl Form for Allowance {
    const SHAPE: Shape = Shape::Number;

    fn write(&self) -> Data {
        self.0.write()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        match f64::read(data.clone())? {
            amount @ 0.0.. => Ok(Self(amount)),
            _ => Err(Mismatch::wrong_value("0 or more", data)),
        }
    }
}
