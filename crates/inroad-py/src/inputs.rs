//! The files that a world was read from, which neither it nor its answers may replace.

use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;

use inroad_io::{Confined, Identity, Locator, Recorder};
use pyo3::prelude::*;

use crate::error::Error;

/// A world shares them with its copies and its answers. A pickle has none.
#[derive(Debug, Clone, Default)]
pub struct Inputs {
    /// It also serves the files of points that a question names.
    pub files: Arc<Recorder>,
    /// Those that `save` may rewrite: the file that the caller named, and that file's map.
    maps: Arc<[PathBuf]>,
}

impl Inputs {
    pub fn new(root: Option<Confined>) -> Self {
        Self { files: Arc::new(Recorder::new(root)), maps: Arc::default() }
    }

    pub fn with_maps<'a>(self, maps: impl IntoIterator<Item = &'a Path>) -> Self {
        Self { maps: maps.into_iter().flat_map(absolute).collect(), ..self }
    }

    /// Takes on the files of another world that went into this one.
    pub fn add(&self, other: &Self) -> PyResult<()> {
        Ok(other.files.paths().iter().try_for_each(|path| self.files.admit(path).map(drop))?)
    }

    /// Makes a locator read its files of points here.
    pub fn serving<'a>(&'a self, locator: Locator<'a>) -> Locator<'a> {
        locator.beside(Path::new(""), &*self.files)
    }

    /// Refuses an output that is one of these files, by any name.
    pub fn spare(&self, output: &Path) -> PyResult<()> {
        let Some(input) = self.files.paths().into_iter().find(|input| is_same(input, output))
        else {
            return Ok(());
        };
        let (output, input) = (output.display(), input.display());
        Err(Error::new_err(format!("{output} would replace the input {input}: give another name")))
    }

    /// Like [`spare`](Self::spare), for the world itself, which may take the place of its map.
    pub fn spare_all_but_map(&self, output: &Path) -> PyResult<()> {
        if self.maps.iter().any(|map| is_same(map, output)) { Ok(()) } else { self.spare(output) }
    }
}

/// Files are compared when one is written, since those that were read may be long gone.
fn is_same(input: &Path, output: &Path) -> bool {
    let input = Identity::of(input);
    matches!(input, Some(Identity::File(_))) && input == Identity::of(output)
}
