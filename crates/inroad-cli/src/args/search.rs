//! The flags that limit a search, or show how it went.

use std::time::{Duration, Instant};

use clap::Args;
use inroad::{Limits, Planner, Stage};

use super::values;
use crate::{console, interrupt};

#[derive(Debug, Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Stop after this long, with the best so far; it replaces the default work limit
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_hyphen_values = true)]
    timeout: Option<Duration>,
    /// Stop a hard search after this many steps, the same on every run
    #[arg(long, value_name = "STEPS", value_parser = values::whole, allow_hyphen_values = true)]
    work: Option<u64>,
    /// Stop a search that needs more memory than this, such as 512M
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<usize>,
    /// Use only instructions that every processor has; the answers are the same
    #[arg(long)]
    portable: bool,
    /// Say on standard error which engines ran, and why
    #[arg(long, short)]
    verbose: bool,
}

impl SearchArgs {
    pub fn planner(&self) -> Planner {
        let mut planner = Planner::new();
        planner.set_portable(self.portable);
        planner
    }

    /// `limits` with those of the flags, less the time that has passed since `began`.
    pub fn limits(&self, mut limits: Limits, began: Instant) -> Limits {
        if let Some(timeout) = self.timeout {
            limits = limits.timeout(timeout.saturating_sub(began.elapsed()));
        }
        if let Some(steps) = self.work {
            limits = limits.work(steps);
        }
        if let Some(bytes) = self.memory {
            limits = limits.memory(bytes);
        }
        limits.cancel_when(interrupt::is_requested)
    }

    /// What `--verbose` has to say of the planner's latest query.
    pub fn stages(&self, planner: &Planner) -> Vec<String> {
        planner.stages().iter().filter(|_| self.verbose).map(Stage::to_string).collect()
    }

    pub fn tell_stages(&self, planner: &Planner) {
        self.stages(planner).iter().for_each(console::note);
    }
}
