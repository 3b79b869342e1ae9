//! `inroad inspect`.

use std::path::PathBuf;

use crate::args::ReadingArgs;
use crate::exit::{Exit, Failure};
use crate::{console, input};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A map, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let (reader, file) = (args.reading.reader()?, &args.file);
    let inspection = reader.inspect_bytes(&*input::name(file), &input::bytes(file)?)?;
    console::print(|out| write!(out, "{inspection}")).map(|_| Exit::Success)
}
