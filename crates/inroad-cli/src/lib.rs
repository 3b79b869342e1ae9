//! The `inroad` command as a function, so that another program can provide it.
//!
//! Everything that it does is also in [`inroad`] and [`inroad_io`].

mod args;
mod budget;
mod commands;
mod console;
mod exit;
mod input;
mod interrupt;
mod reading;

use std::ffi::OsString;
use std::time::Instant;

use args::Cli;
use clap::Parser;
use exit::{Exit, Failure};

/// Runs the command on the standard streams, and returns its exit code. The first argument is the
/// program's name.
///
/// It acts as the process's `main`: it installs a handler for Ctrl-C, which may exit.
///
/// ```
/// assert_eq!(inroad_cli::run(["inroad", "route", "no-such-file.toml"]), 2);
/// ```
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let began = Instant::now();
    let outcome = match Cli::try_parse_from(args.into_iter().map(Into::into)) {
        Ok(cli) => commands::run(cli, began),
        Err(message) => tell(&message),
    };
    outcome.inspect_err(console::complain).unwrap_or_else(|failure| failure.exit()).code()
}

/// Prints help, the version, or what is wrong with the arguments.
fn tell(message: &clap::Error) -> Result<Exit, Failure> {
    if message.use_stderr() {
        let _ = message.print();
        return Ok(Exit::BadInput);
    }
    console::print(|_| message.print()).map(|_| Exit::Success)
}
