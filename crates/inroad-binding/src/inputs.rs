//! The files that a world was read from, which neither it nor its answers may replace.

use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;

use inroad_io::{Confined, Recorder};

use crate::Result;

/// A world shares them with its copies and its answers. A stored one has none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Inputs(Arc<Paths>);

#[derive(Debug, Default)]
struct Paths {
    files: Arc<Recorder>,
    /// Those that `save` may rewrite: the file that the caller named, and that file's map.
    #[cfg_attr(not(any(unix, windows)), expect(dead_code, reason = "nothing is saved there"))]
    maps: Vec<PathBuf>,
}

impl Inputs {
    pub fn new(root: Option<Confined>) -> Self {
        Self(Arc::new(Paths { files: Arc::new(Recorder::new(root)), maps: Vec::new() }))
    }

    pub fn with_maps<'a>(&self, maps: impl IntoIterator<Item = &'a Path>) -> Self {
        let maps = maps.into_iter().flat_map(absolute).collect();
        Self(Arc::new(Paths { files: self.0.files.clone(), maps }))
    }

    /// It also serves the files of points that a question names.
    pub fn files(&self) -> &Recorder {
        &self.0.files
    }

    /// Takes on the files of another world that went into this one.
    pub fn add(&self, other: &Self) -> Result<()> {
        Ok(other.files().paths().iter().try_for_each(|path| self.files().admit(path).map(drop))?)
    }
}

#[cfg(any(unix, windows))]
impl Inputs {
    /// Refuses an output that is one of these files, by any name.
    pub fn spare(&self, output: &Path) -> Result<()> {
        let Some(input) = self.files().paths().into_iter().find(|input| is_same(input, output))
        else {
            return Ok(());
        };
        let (output, input) = (output.display(), input.display());
        Err(crate::invalid(format!("{output} would replace the input {input}: give another name")))
    }

    /// Like [`spare`](Self::spare), for the world itself, which may take the place of its map.
    pub fn spare_all_but_map(&self, output: &Path) -> Result<()> {
        if self.0.maps.iter().any(|map| is_same(map, output)) { Ok(()) } else { self.spare(output) }
    }
}

/// Files are compared when one is written, since those that were read may be long gone.
#[cfg(any(unix, windows))]
fn is_same(input: &Path, output: &Path) -> bool {
    use inroad_io::Identity;
    let input = Identity::of(input);
    matches!(input, Some(Identity::File(_))) && input == Identity::of(output)
}
