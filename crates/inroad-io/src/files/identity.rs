//! Whether two names are of one file.

use std::ffi::OsString;
use std::path::Path;

use file_id::{FileId, get_file_id};

use super::disk::or_current;

/// What all names of one file have in common, whatever links they lead through.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Identity {
    /// A file that is there.
    File(FileId),
    /// A name in a folder that has no such file yet.
    Vacancy(FileId, OsString),
}

impl Identity {
    /// `None` if there is no content to lose: for a device, a pipe, or a name in no folder.
    pub fn of(path: &Path) -> Option<Self> {
        match path.metadata() {
            Ok(found) if found.is_file() => get_file_id(path).ok().map(Self::File),
            Ok(_) => None,
            Err(_) => {
                let folder = get_file_id(or_current(path.parent()?)).ok()?;
                Some(Self::Vacancy(folder, path.file_name()?.into()))
            }
        }
    }
}
