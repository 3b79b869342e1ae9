//! What a good contestant would submit: the baseline for `inroad judge`.

use std::path::PathBuf;

use clap::Parser;
use inroad_bench::Contest;

/// Solves a contest's input with the textbook algorithm.
#[derive(Parser)]
struct Arguments {
    contest: Contest,
    file: PathBuf,
}

fn main() -> anyhow::Result<()> {
    let Arguments { contest, file } = Arguments::parse();
    for answer in contest.solve(&std::fs::read(file)?)? {
        println!("{}", answer.map_or(-1, i64::from));
    }
    Ok(())
}
