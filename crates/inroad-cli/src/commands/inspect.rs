//! `inroad inspect`.

use crate::args::InspectArgs;
use crate::exit::{Exit, Failure};
use crate::{console, input};

pub fn run(args: &InspectArgs) -> Result<Exit, Failure> {
    let (reader, file) = (args.reading.reader()?, &args.file);
    let inspection = reader.inspect_bytes(&*input::name(file), &input::bytes(file)?)?;
    console::print(|out| write!(out, "{inspection}")).map(|_| Exit::Success)
}
