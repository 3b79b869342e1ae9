//! The time and peak memory of a whole process.
//!
//! Linux counts a parent's peak memory in that of a child that it starts. The benchmark holds large
//! maps, so a small, fresh copy of it starts the program.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::{Timed, output_of};

#[derive(Debug)]
pub struct Process {
    pub output: String,
    pub peak_bytes: f64,
}

pub fn measure(program: &Path, arguments: &[&OsStr]) -> Result<Timed<Process>> {
    let mut launcher = Command::new(env::current_exe()?);
    let text = output_of(launcher.args(["launch", "--"]).arg(program).args(arguments))?;
    let (output, usage) = text.rsplit_once('\n').context("the launcher said nothing")?;
    let (seconds, peak) = usage.split_once(' ').context("the launcher gave no usage")?;
    let value = Process { output: output.trim().into(), peak_bytes: peak.parse()? };
    Ok(Timed { value, seconds: seconds.parse()? })
}

/// Runs the program, and ends its output with its processor time and peak memory.
pub fn launch(program: &OsStr, arguments: &[OsString]) -> Result<()> {
    let child = Command::new(program).args(arguments).spawn();
    let ended = child.with_context(|| format!("cannot run {}", program.display()))?.wait4()?;
    // An answer of `unreachable` exits with 1, and one of `unknown` with 3.
    ensure!(
        matches!(ended.status.code(), Some(0 | 1 | 3)),
        "{} ended with {}",
        program.display(),
        ended.status
    );
    let usage = ended.rusage;
    print!("\n{} {}", (usage.utime + usage.stime).as_secs_f64(), usage.maxrss);
    Ok(())
}
