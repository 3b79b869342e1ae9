//! Where the keys of a scenario stand, for errors that are found after it is read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use inroad::interface::key_path;
use inroad::{Moves, Query};
use toml::de::DeTable;

use crate::Error;

#[derive(Debug, Clone, Default)]
pub(crate) struct Outline {
    /// The query and the moves as the file has them.
    pub query: Query,
    pub moves: Option<Moves>,
    file: Option<PathBuf>,
    text: String,
    root: Spot,
}

#[derive(Debug, Clone, Default)]
struct Spot {
    offset: usize,
    keys: BTreeMap<String, Spot>,
}

impl Spot {
    fn new(offset: usize, table: Option<&DeTable<'_>>) -> Self {
        let entries = table.into_iter().flatten().map(|(key, value)| {
            (key.get_ref().to_string(), Self::new(key.span().start, value.get_ref().as_table()))
        });
        Self { offset, keys: entries.collect() }
    }
}

impl Outline {
    pub(super) fn new(
        file: &Path,
        text: &str,
        tree: &DeTable<'_>,
        query: Query,
        moves: Option<Moves>,
    ) -> Self {
        let root = Spot::new(0, Some(tree));
        Self { query, moves, file: Some(file.into()), text: text.into(), root }
    }

    pub fn file(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(""))
    }

    fn find(&self, path: &[&str]) -> Option<&Spot> {
        path.iter().try_fold(&self.root, |spot, &key| spot.keys.get(key))
    }

    pub fn has(&self, path: &[&str]) -> bool {
        self.find(path).is_some()
    }

    /// Points an error at a key, if the file has it.
    pub fn point(&self, error: Error, path: &[&str]) -> Error {
        match (self.find(path), &self.file) {
            (Some(spot), Some(file)) => error.at_offset(&self.text, spot.offset).in_file(file),
            _ => error,
        }
    }

    pub fn locate(&self, cause: inroad::Error) -> Error {
        let error = Error::from(cause.clone());
        match key_path(cause.origin())[..] {
            [] => self.file.iter().fold(error, Error::in_file),
            // If the key was left out, its table stands for it.
            [kind, name, key] => self.point(self.point(error, &[kind, name]), &[kind, name, key]),
            ref path => self.point(error, path),
        }
    }
}
