//! The flags that limit a search, or show how it went.

use std::time::{Duration, Instant};

use clap::Args;
use inroad::{Limits, Planner, Stage};

use super::values;
use crate::budget::Budget;
use crate::console;

#[derive(Debug, Args)]
#[command(next_help_heading = "Search")]
pub struct BudgetArgs {
    /// Stop after this long, with the best so far; it replaces the default work limit
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_hyphen_values = true)]
    timeout: Option<Duration>,
    /// Stop if reading or searching needs more memory than this, such as 512M
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<usize>,
}

impl BudgetArgs {
    /// The limits, with the time counted from `began`.
    pub fn since(&self, began: Instant) -> Budget {
        /// As good as none, and within the range of every system's clock.
        const LONGEST: Duration = Duration::from_secs(1 << 30);
        let deadline = self.timeout.map(|timeout| began + timeout.min(LONGEST));
        Budget { deadline, memory: self.memory }
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Stop a hard search after this many steps, the same on every run
    #[arg(long, value_name = "STEPS", value_parser = values::count, allow_hyphen_values = true)]
    work: Option<u64>,
    /// Use only instructions that every processor has; the answers are the same
    #[arg(long)]
    portable: bool,
    /// Say on standard error which engines ran, and why
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

impl SearchArgs {
    pub fn planner(&self) -> Planner {
        let mut planner = Planner::new();
        planner.set_portable(self.portable);
        planner
    }

    /// `limits` with that on work, and with what is left of a budget.
    pub fn limits(&self, limits: Limits, budget: Budget) -> Limits {
        budget.limit(self.work.into_iter().fold(limits, Limits::work))
    }

    /// What `--verbose` has to say of the planner's latest query.
    pub fn stages(&self, planner: &Planner) -> Vec<String> {
        planner.stages().iter().filter(|_| self.verbose).map(Stage::to_string).collect()
    }

    pub fn tell_stages(&self, planner: &Planner) {
        self.stages(planner).iter().for_each(console::note);
    }
}
