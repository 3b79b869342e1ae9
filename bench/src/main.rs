//! The benchmark command.

use clap::Parser;

fn main() -> anyhow::Result<()> {
    inroad_bench::Arguments::parse().run()
}
