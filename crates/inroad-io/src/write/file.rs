//! Writing a file without putting the old one at risk.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::Error;

/// Creates or replaces the file at `path` with what `fill` writes.
///
/// The bytes go to a new file in the same folder, which takes the old one's place and permissions
/// only when it is complete. A symbolic link is followed; a device or a pipe is written directly.
///
/// # Errors
///
/// If `fill` fails or the file cannot be written. The old file is then as it was.
pub fn write_file(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let path = path.as_ref();
    replace(path, fill).map_err(|cause| Error::from(cause).in_file(path))
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return pour(&File::options().write(true).open(path)?, fill);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    // Made by hand, since a temporary file would be private to its owner.
    let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    pour(draft.as_file(), fill)?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

fn pour(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    fill(&mut out)?;
    out.flush()
}
