//! The file that a parser is given.

use std::path::Path;

use crate::Files;

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub name: &'a Path,
    pub bytes: &'a [u8],
    /// The decoded bytes. It is empty if the file is binary.
    pub text: &'a str,
    /// Where to find the files that this one names.
    pub files: &'a dyn Files,
}
