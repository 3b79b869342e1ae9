//! Where files come from: the disk, one folder of it, or memory.

mod confined;
#[cfg(any(unix, windows))]
mod recorder;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub use self::confined::Confined;
#[cfg(any(unix, windows))]
pub use self::recorder::{Identity, Recorder};
use crate::Error;

/// No map within the limit on cells needs more, and an endless stream has to stop somewhere.
const MAX_STREAM: u64 = 1 << 33;

/// A way to find the files that another names: tilesets, templates, levels, maps and rules.
pub trait Files {
    /// One path for a file however it is reached, so that it is read only once.
    ///
    /// # Errors
    ///
    /// If there is no ordinary file at `path`.
    fn locate(&self, path: &Path) -> io::Result<PathBuf>;

    /// The bytes of a file.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    fn load(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The files of a folder that have this extension, in order of name. Each path is `folder`
    /// joined with a name. It serves to find a file that no other names, such as a Tiled project.
    /// The default finds nothing.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    fn list(&self, folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
        let _ = (folder, extension);
        Ok(Vec::new())
    }
}

/// The file system.
#[derive(Debug, Clone, Copy, Default)]
pub struct Disk;

impl Files for Disk {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        // A pipe or a device could hang.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file"));
        }
        Ok(path.canonicalize().unwrap_or_else(|_| path.into()))
    }

    fn load(&self, path: &Path) -> io::Result<Vec<u8>> {
        if fs::metadata(path)?.is_file() {
            return fs::read(path);
        }
        drain_within(MAX_STREAM, File::open(path)?)
    }

    fn list(&self, folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(or_current(folder))? {
            let path = folder.join(entry?.file_name());
            paths.extend(has_extension(&path, extension).then_some(path));
        }
        paths.sort();
        Ok(paths)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

/// The parent of a bare name is the empty path, which the system does not take for a folder.
fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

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

/// The bytes of a file that the caller names.
pub(crate) fn load(files: &dyn Files, path: &Path) -> Result<Vec<u8>, Error> {
    files.load(path).map_err(|cause| Error::from(cause).in_file(path))
}

/// Where a name that stands in the file `from` leads.
pub(crate) fn beside(files: &dyn Files, from: &Path, name: &str) -> PathBuf {
    let folder = from.parent().unwrap_or(Path::new(""));
    let exact = folder.join(name);
    let is_exact = !name.contains('\\') || files.locate(&exact).is_ok();
    if is_exact { exact } else { folder.join(name.replace('\\', "/")) }
}

/// The bytes of a file that another names.
pub(crate) fn load_linked(files: &dyn Files, path: &Path, what: &str) -> Result<Vec<u8>, Error> {
    files.locate(path).and_then(|path| files.load(&path)).map_err(|cause| {
        let error = match cause.kind() {
            // The file that holds the link is at fault, not the system.
            io::ErrorKind::InvalidInput => Error::new(cause.to_string()),
            _ => cause.into(),
        };
        error.context(format_args!("cannot read the {what} {:?}", path.display().to_string()))
    })
}

/// All the bytes of a stream.
///
/// # Errors
///
/// If it fails, or is past the limit.
pub fn drain(stream: impl Read) -> io::Result<Vec<u8>> {
    drain_within(MAX_STREAM, stream)
}

fn drain_within(limit: u64, stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if stream.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let power = limit.ilog2();
        return Err(io::Error::other(format!("the stream is past the limit of 2^{power} bytes")));
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::io::repeat;

    use super::*;

    #[test]
    fn a_stream_is_read_up_to_the_limit_and_refused_past_it() {
        assert_eq!(drain_within(1024, repeat(b'.').take(1024)).unwrap().len(), 1024);
        for length in [1025, u64::MAX] {
            let error = drain_within(1024, repeat(b'.').take(length)).unwrap_err();
            assert_eq!(error.to_string(), "the stream is past the limit of 2^10 bytes");
        }
    }
}
