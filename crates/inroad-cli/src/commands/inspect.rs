//! `inroad inspect`.

use crate::args::InspectArgs;
use crate::exit::{Exit, Failure};
use crate::reading::Reading;
use crate::{console, input};

pub fn run(args: &InspectArgs, reading: &Reading) -> Result<Exit, Failure> {
    let (name, bytes) = (input::name(&args.file), reading.bytes(&args.file)?);
    let reader = reading.limited(&args.reading.reader());
    let inspection = reader.inspect_linked(&*name, &bytes, reading)?;
    console::print(|out| write!(out, "{inspection}")).map(|_| Exit::Success)
}
