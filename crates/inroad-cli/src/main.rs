//! The `inroad` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    inroad_cli::run(std::env::args_os()).into()
}
