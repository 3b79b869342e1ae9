//! What a reader asks of the place where its files are.

use std::io;
use std::path::{Path, PathBuf};

use crate::Error;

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
        error.context(format!("cannot read the {what} {:?}", path.display().to_string()))
    })
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}
