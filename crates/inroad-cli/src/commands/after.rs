//! The plan that `--after` names.

use std::path::{Path, PathBuf};

use inroad_io::Scenario;
use inroad_io::answer::Claim;

use crate::args::AfterArgs;
use crate::exit::Failure;
use crate::input;
use crate::reading::Reading;

/// Its path, if there is one.
pub struct After(Option<PathBuf>);

impl After {
    pub const NONE: Self = Self(None);

    /// Refuses standard input if one of the `others` files already takes it.
    pub fn new(args: &AfterArgs, others: &[impl AsRef<Path>]) -> Result<Self, Failure> {
        let Some(path) = &args.after else { return Ok(Self::NONE) };
        if input::is_stdin(path) && others.iter().any(|other| input::is_stdin(other.as_ref())) {
            return Err(Failure::new("standard input can hold --after or another file, not both"));
        }
        Ok(Self(Some(path.clone())))
    }

    pub fn read(&self, reading: &Reading) -> Result<Option<Claim>, Failure> {
        let Some(path) = &self.0 else { return Ok(None) };
        Ok(Some(Claim::read_bytes(&*input::name(path), &reading.bytes(path)?)?))
    }

    pub fn apply(&self, reading: &Reading, scenario: &mut Scenario) -> Result<(), Failure> {
        let plan = self.read(reading)?.map(|claim| claim.plan(&scenario.world)).transpose();
        scenario.query.after = plan.map_err(|error| Failure::from(error).about("--after"))?;
        Ok(())
    }
}
