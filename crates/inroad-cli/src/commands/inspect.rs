//! `inroad inspect`.

use super::outputs::{Output, Outputs, fill};
use crate::args::InspectArgs;
use crate::exit::{Exit, Failure};
use crate::input::Input;
use crate::reading::Reading;
use crate::{console, input};

pub fn run(args: &InspectArgs, reading: &Reading) -> Result<Exit, Failure> {
    let (map, mut outputs) = (Input::new(&args.file), Outputs::default());
    outputs.add(Output::Picture, args.draw.clone());
    let targets = outputs.check(std::slice::from_ref(&map))?;

    let (name, bytes) = (input::name(&args.file), reading.bytes(&args.file)?);
    let reader = reading.limited(&args.reading.reader());
    let inspection = reader.inspect_linked(&*name, &bytes, reading)?;
    targets.spare(&map, &reading.paths(), &[])?;
    if let Some(pattern) = &args.draw {
        inspection.save_picture(fill(pattern, &map))?;
    }
    console::print(|out| write!(out, "{inspection}")).map(|_| Exit::Success)
}
