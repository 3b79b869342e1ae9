//! The `inroad` command.

use std::process::ExitCode;

#[cfg(all(target_os = "linux", not(miri)))]
#[global_allocator]
static ALLOCATOR: inroad::HugePageAllocator = inroad::HugePageAllocator;

fn main() -> ExitCode {
    inroad_cli::run(std::env::args_os()).into()
}
