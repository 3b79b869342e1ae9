//! Keeps outputs off each other, and off every file that is read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use inroad_io::Identity;

use crate::exit::Failure;
use crate::input::Input;

/// The files that a command will write, by what they are and not by their names.
#[derive(Debug, Default)]
pub struct Targets {
    all: HashMap<Identity, Target>,
    /// Whether any of them takes the place of an old file.
    pub replaces_any: bool,
}

#[derive(Debug)]
pub struct Target {
    pub path: PathBuf,
    /// What it is written for.
    pub input: Input,
    /// Whether it is the input's map with the changes made, which may take that map's place.
    pub is_map: bool,
}

impl Targets {
    /// Refuses a file that is written already.
    pub fn add(&mut self, target: Target) -> Result<(), Failure> {
        let Some(identity) = Identity::of(&target.path) else { return Ok(()) };
        if let Some(other) = self.all.get(&identity) {
            return Err(clash(other, &target));
        }
        if Identity::of(Path::new("/dev/stdout")).as_ref() == Some(&identity) {
            let path = target.path.display();
            return Err(Failure::new(format!(
                "{path} would be written twice: it is standard output"
            )));
        }
        self.replaces_any |= matches!(identity, Identity::File(_));
        self.all.insert(identity, target);
        Ok(())
    }

    /// Refuses to replace one of the files that were `read` for an input, but for its own `maps`.
    pub fn spare(&self, input: &Input, read: &[PathBuf], maps: &[&Path]) -> Result<(), Failure> {
        for path in read {
            let Some(identity @ Identity::File(_)) = Identity::of(path) else { continue };
            let Some(target) = self.all.get(&identity) else { continue };
            let is_this = |map: &&Path| Identity::of(map).as_ref() == Some(&identity);
            if !(target.is_map && target.input == *input && maps.iter().any(is_this)) {
                let (target, path) = (target.path.display(), path.display());
                let failure = Failure::new(format!("{target} would replace the input {path}"));
                return Err(failure.with_hint("give the output another name"));
            }
        }
        Ok(())
    }
}

fn clash(one: &Target, other: &Target) -> Failure {
    let mut path = other.path.display().to_string();
    if one.path != other.path {
        path += &format!(", which is also {},", one.path.display());
    }
    if one.input == other.input {
        return Failure::new(format!("{path} would be written twice"));
    }
    let (one, other) = (&one.input, &other.input);
    let hint = "{} in an output's name stands for the input's, less its folder and extension";
    Failure::new(format!("{path} would be written for both {one} and {other}")).with_hint(hint)
}
