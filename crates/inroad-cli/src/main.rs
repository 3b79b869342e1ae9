//! The `inroad` command.

#[cfg(all(target_os = "linux", not(miri)))]
mod allocator;

use std::process::ExitCode;

#[cfg(all(target_os = "linux", not(miri)))]
#[global_allocator]
static ALLOCATOR: allocator::HugePageAllocator = allocator::HugePageAllocator;

fn main() -> ExitCode {
    inroad_cli::run(std::env::args_os()).into()
}
