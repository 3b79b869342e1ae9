//! The file that a parser is given.

use std::io;
use std::io::ErrorKind::{InvalidFilename, NotADirectory, NotFound, PermissionDenied, Unsupported};
use std::path::{Path, PathBuf};

use crate::geo::GeoKeys;
use crate::{Error, Files, encoding, files, meter};

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub name: &'a Path,
    pub bytes: &'a [u8],
    /// The decoded bytes. It is empty if the file is binary.
    pub text: &'a str,
    /// Where to find the files that this one names.
    pub files: &'a dyn Files,
}

impl Source<'_> {
    /// Parses the first of `paths` that exists. One that exists and cannot be read is an error.
    pub fn sidecar<T>(
        &self,
        paths: impl IntoIterator<Item = PathBuf>,
        parse: impl FnOnce(&[u8]) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let is_absent = |cause: io::Error| match cause.kind() {
            NotFound | NotADirectory | InvalidFilename | Unsupported => true,
            // A stream has no folder, so its name may lead out of the caller's root.
            PermissionDenied => self.files.locate(self.name).is_err(),
            _ => false,
        };
        let exists = |path: &PathBuf| !self.files.locate(path).is_err_and(is_absent);
        let Some(path) = paths.into_iter().find(exists) else { return Ok(None) };
        let bytes = files::load_linked(self.files, &path, "sidecar")?;
        meter::claim(bytes.len())?;
        parse(&bytes).map(Some).map_err(|error| error.in_file(&path))
    }

    /// This file's path with another extension, in lower and in upper case.
    pub fn with_extension(&self, extension: &str) -> [PathBuf; 2] {
        [extension.to_owned(), extension.to_uppercase()].map(|case| self.name.with_extension(case))
    }

    /// This file's path with one more extension.
    pub fn with_suffix(&self, suffix: &str) -> [PathBuf; 1] {
        let mut path = self.name.as_os_str().to_owned();
        path.push(suffix);
        [path.into()]
    }

    /// The one in a `.prj` file beside this one.
    pub fn reference_system(&self) -> Result<Option<GeoKeys>, Error> {
        let parse = |bytes: &[u8]| Ok(GeoKeys::of_text(&encoding::decode_lossy(bytes)?));
        Ok(self.sidecar(self.with_extension("prj"), parse)?.flatten())
    }
}
