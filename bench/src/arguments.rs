//! The command line.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand, ValueEnum};

use crate::harness::{Options, Probe, launch, summarize};
use crate::jobs::Job;

/// Measures Inroad beside textbook algorithms and other libraries, and prints Markdown tables.
///
/// It fails if any answers differ. A missed target is only reported.
#[derive(Debug, Parser)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Arguments {
    /// The jobs to run [default: all]
    #[arg(value_name = "JOB")]
    jobs: Vec<Job>,
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    child: Option<Child>,
}

/// What this program does as a child of itself.
#[derive(Debug, Subcommand)]
enum Child {
    #[command(hide = true)]
    Probe { probe: Probe, width: usize, height: usize },
    #[command(hide = true)]
    Launch { program: OsString, arguments: Vec<OsString> },
}

impl Arguments {
    /// Runs the jobs, and sums them up.
    ///
    /// # Errors
    ///
    /// If any job could not run, or its answers differ. The other jobs still run.
    pub fn run(self) -> Result<()> {
        match self.child {
            Some(Child::Probe { probe, width, height }) => probe.serve(width, height),
            Some(Child::Launch { program, arguments }) => launch(&program, &arguments),
            None if self.jobs.is_empty() => run_jobs(Job::value_variants(), &self.options),
            None => run_jobs(&self.jobs, &self.options),
        }
    }
}

fn run_jobs(jobs: &[Job], options: &Options) -> Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("warning: this is not a release build, so its times mean little");
    }
    let (mut findings, mut failures) = (Vec::new(), Vec::new());
    for job in jobs {
        match job.run(options) {
            Ok(more) => findings.extend(more),
            Err(error) => {
                println!("\n**Failed:** {error:#}");
                failures.push(format!("{job:?}").to_lowercase());
            }
        }
    }
    summarize(&findings);
    ensure!(failures.is_empty(), "these jobs failed: {}", failures.join(", "));
    Ok(())
}
