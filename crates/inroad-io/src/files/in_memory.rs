//! Files without a file system.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::access::{Files, has_extension};

/// Files that are held in memory, for a program with no file system.
///
/// ```
/// use inroad_io::{InMemory, Reader};
///
/// let files = InMemory::from_iter([("maps/moat.txt", "S~G")]);
/// let scenario = b"map_file = '../maps/moat.txt'";
/// let scenario = Reader::new().read_linked("plans/moat.toml", scenario, &files)?;
/// assert_eq!(scenario.world.width(), 3);
/// # Ok::<(), inroad_io::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct InMemory(BTreeMap<PathBuf, Vec<u8>>);

impl InMemory {
    /// Adds or replaces a file.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(normalized(path.as_ref()), bytes.into());
    }
}

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for InMemory {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut all = Self::default();
        files.into_iter().for_each(|(path, bytes)| all.insert(path, bytes));
        all
    }
}

impl Files for InMemory {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        let found = Some(normalized(path)).filter(|path| self.0.contains_key(path));
        found.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "no such file was given"))
    }

    fn load(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0[&self.locate(path)?].clone())
    }

    fn list(&self, folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
        let normal = normalized(folder);
        let inside = self
            .0
            .keys()
            .filter(|path| path.parent() == Some(&normal) && has_extension(path, extension));
        Ok(inside.filter_map(|path| Some(folder.join(path.file_name()?))).collect())
    }
}

/// The path without `.`, and without each `..` that follows a folder's name.
fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components().filter(|&part| part != Component::CurDir) {
        if part == Component::ParentDir && normal.file_name().is_some() {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    normal
}
