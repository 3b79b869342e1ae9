//! The part of the file system that lies in one folder.

use std::io;
use std::path::{Path, PathBuf};

use super::access::Files;
use super::disk::{Disk, or_current};
use crate::Error;

/// The files in one folder and below it, for reading maps from strangers.
///
/// Symbolic links and `..` are resolved first. A path that then leads elsewhere is refused, in the
/// same words whether or not there is a file. Relative paths start from the current folder, as
/// they do on the [`Disk`]. The folders that hold the root can be listed, but not read from.
///
/// ```
/// use inroad_io::{Confined, Reader};
///
/// let levels = Confined::new("src")?;
/// let scenario = b"map_file = '../Cargo.toml'";
/// let error = Reader::new().read_linked("src/level.toml", scenario, &levels).unwrap_err();
/// assert!(error.message().contains("outside the root"));
/// # Ok::<(), inroad_io::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Confined {
    /// Without links.
    root: PathBuf,
    /// What the caller calls it.
    name: PathBuf,
}

impl Confined {
    /// The files below `root`.
    ///
    /// # Errors
    ///
    /// If that is no folder.
    pub fn new(root: impl AsRef<Path>) -> Result<Self, Error> {
        let root = root.as_ref();
        let real = root.canonicalize().and_then(|real| match real.is_dir() {
            true => Ok(real),
            false => Err(io::ErrorKind::NotADirectory.into()),
        });
        let unusable = |cause| Error::from(cause).context("it cannot be the root").in_file(root);
        Ok(Self { root: real.map_err(unusable)?, name: root.into() })
    }

    /// The path without links, if it is inside the root.
    pub(super) fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        match or_current(path).canonicalize() {
            Ok(real) if real.starts_with(&self.root) => Ok(real),
            Err(cause) if self.would_hold(path) => Err(cause),
            _ => Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                format!("it is outside the root, {}", self.name.display()),
            )),
        }
    }

    /// Whether as much of the path as exists is inside the root.
    fn would_hold(&self, path: &Path) -> bool {
        let existing =
            path.ancestors().map(or_current).find(|part| part.symlink_metadata().is_ok());
        let real = existing.and_then(|part| part.canonicalize().ok());
        real.is_some_and(|real| real.starts_with(&self.root))
    }
}

impl Files for Confined {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        let is_in_root = || path.parent().is_some_and(|folder| self.resolve(folder).is_ok());
        match self.resolve(path) {
            Ok(real) => Disk.locate(&real),
            // Loading it fails. If it were not found, a sidecar would be left out without a word.
            Err(_) if is_in_root() && path.is_symlink() => Ok(path.into()),
            Err(cause) => Err(cause),
        }
    }

    fn load(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.load(&self.resolve(path)?)
    }

    fn list(&self, folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
        // A project above the root must be found and refused, or its walls would go missing.
        if !or_current(folder).canonicalize().is_ok_and(|real| self.root.starts_with(real)) {
            self.resolve(folder)?;
        }
        Disk.list(folder, extension)
    }
}
