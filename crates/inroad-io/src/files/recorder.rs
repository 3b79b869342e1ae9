//! Which files were read, so that no output replaces one.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::access::Files;
use super::confined::Confined;
use super::disk::Disk;

/// The disk, or one folder of it, with a record of each file that is loaded.
#[derive(Debug, Default)]
pub struct Recorder {
    root: Option<Confined>,
    /// Absolute, since the current folder may change.
    read: Mutex<BTreeSet<PathBuf>>,
}

impl Recorder {
    /// An empty record.
    pub fn new(root: Option<Confined>) -> Self {
        Self { root, read: Mutex::default() }
    }

    /// Records a file that the caller will open, and returns the path to open it by.
    ///
    /// # Errors
    ///
    /// If it is outside the root.
    pub fn admit(&self, path: &Path) -> io::Result<PathBuf> {
        let path = self.root.as_ref().map_or_else(|| Ok(path.into()), |root| root.resolve(path))?;
        self.record().extend(std::path::absolute(&path));
        Ok(path)
    }

    /// The files that were read.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.record().iter().cloned().collect()
    }

    fn record(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn source(&self) -> &dyn Files {
        self.root.as_ref().map_or(&Disk, |root| root)
    }
}

impl Files for Recorder {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        self.source().locate(path)
    }

    fn load(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.load(&self.admit(path)?)
    }

    fn list(&self, folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
        self.source().list(folder, extension)
    }
}
