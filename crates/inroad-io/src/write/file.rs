//! Writing a file without putting the old one at risk.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::read::formats::pam;
use crate::{Error, Format};

/// The new files that are not yet complete.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Creates or replaces the file at `path` with what `fill` writes.
///
/// The bytes go to a new file in the same folder, which takes the old one's place and permissions
/// only when it is complete. A symbolic link is followed; a device or a pipe is written directly.
///
/// # Errors
///
/// If `fill` fails or the file cannot be written, or if it is a raster whose values an `.aux.xml`
/// file beside it would change. The old file is then as it was.
pub fn write_file(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let path = path.as_ref();
    if matches!(Format::of_name(path), Some(Format::Asc | Format::GeoTiff)) {
        pam::refuse_stale(path).map_err(|error| error.in_file(path))?;
    }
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
    let (_listing, draft) = new_draft(folder)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    pour(draft.as_file(), fill)?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Removes what [`write_file`] has begun on any thread, for a process that is about to exit. No
/// other file is begun while the result is held.
#[must_use]
pub fn abandon_writes() -> impl Sized {
    let drafts = drafts();
    for draft in drafts.iter() {
        let _ = fs::remove_file(draft);
    }
    drafts
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a path among the [`DRAFTS`] until it is dropped.
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        drafts().retain(|draft| *draft != self.0);
    }
}

fn new_draft(folder: &Path) -> io::Result<(Listing, NamedTempFile)> {
    let mut drafts = drafts();
    // Made by hand, since a temporary file would be private to its owner.
    let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    drafts.push(draft.path().into());
    Ok((Listing(draft.path().into()), draft))
}

fn pour(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    fill(&mut out)?;
    out.flush()
}
