//! The file that a parser is given.

use std::path::Path;

use crate::geo::GeoKeys;
use crate::{Files, encoding, files};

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
    /// The file beside this one that has another extension, if there is one.
    pub fn sidecar(&self, extension: &str) -> Option<Vec<u8>> {
        files::load_linked(self.files, &self.name.with_extension(extension), "sidecar").ok()
    }

    /// The one in a `.prj` file beside this one, if that has well-known text.
    pub fn reference_system(&self) -> GeoKeys {
        let bytes = self.sidecar("prj").unwrap_or_default();
        let wkt = encoding::decode(&bytes).ok().filter(|text| text.contains('['));
        wkt.map(|wkt| GeoKeys::of_wkt(&wkt)).unwrap_or_default()
    }
}
