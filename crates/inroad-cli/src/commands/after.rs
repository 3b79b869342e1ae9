//! The plan that `--after` names.

use std::path::Path;

use inroad_io::Scenario;
use inroad_io::answer::Claim;

use crate::args::AfterArgs;
use crate::exit::Failure;
use crate::input;

/// It is read once, and its names are looked up in each world.
pub struct After(Option<Claim>);

impl After {
    pub const NONE: Self = Self(None);

    /// Reads it, unless one of the `others` files already takes standard input.
    pub fn read(args: &AfterArgs, others: &[impl AsRef<Path>]) -> Result<Self, Failure> {
        let Some(path) = &args.after else { return Ok(Self::NONE) };
        if input::is_stdin(path) && others.iter().any(|other| input::is_stdin(other.as_ref())) {
            return Err(Failure::new("standard input can hold --after or another file, not both"));
        }
        Ok(Self(Some(Claim::read_bytes(&*input::name(path), &input::bytes(path)?)?)))
    }

    pub fn apply(&self, scenario: &mut Scenario) -> Result<(), Failure> {
        let plan = self.0.as_ref().map(|claim| claim.plan(&scenario.world)).transpose();
        scenario.query.after = plan.map_err(|error| Failure::from(error).about("--after"))?;
        Ok(())
    }
}
