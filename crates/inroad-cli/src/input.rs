//! Files, folders and standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use inroad_io::{Encoding, Reader, Scenario};
use walkdir::{DirEntry, WalkDir};

use crate::console;
use crate::exit::Failure;

/// The extensions of files that are kept beside maps, but never are one.
const COMPANIONS: [&str; 12] =
    ["geojson", "html", "jsonl", "ldtkl", "md", "prj", "scen", "svg", "tfw", "tsj", "tsx", "tx"];

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call a file.
pub fn name(path: &Path) -> Cow<'_, str> {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).map_err(|cause| Failure::io(name(path), &cause))?))
}

pub fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    inroad_io::drain(open(path)?).map_err(|error| Failure::from(error).about(&name(path)))
}

/// Opens a file as UTF-8 if it is said to be in some encoding, and otherwise as it is.
pub fn open_text(path: &Path, encoding: Option<Encoding>) -> Result<Box<dyn Read>, Failure> {
    let Some(encoding) = encoding else { return open(path) };
    let text = encoding.decode(&bytes(path)?).map(Cow::into_owned);
    let text = text.map_err(|error| Failure::from(error).about(&name(path)))?;
    Ok(Box::new(io::Cursor::new(text)))
}

/// Reads a scenario or a map, and prints the reader's notes on standard error.
pub fn scenario(reader: &Reader, path: &Path) -> Result<Scenario, Failure> {
    let scenario = match is_stdin(path) {
        true => reader.read_bytes(&*name(path), &bytes(path)?)?,
        false => reader.read(path)?,
    };
    scenario.notes.iter().for_each(|note| console::note(format_args!("note: {note}")));
    Ok(scenario)
}

/// The paths, with each folder replaced by the maps below it, in order of name.
///
/// A file of an unknown kind is kept: a check that skipped it would pass without a word.
pub fn expand(paths: &[PathBuf], rules: Option<&Path>) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        if is_stdin(path) || !path.is_dir() {
            files.push(path.clone());
        } else {
            files
                .extend(maps_below(path).filter(|file| !rules.is_some_and(|it| is_same(it, file))));
        }
        if files.len() == before {
            return Err(Failure::new(format!("{}: the folder holds no map", path.display())));
        }
    }
    Ok(files)
}

/// What cannot be listed is passed on too, so that reading it reports the cause in its turn.
fn maps_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry));
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
        Err(cause) if cause.loop_ancestor().is_some() => None,
        Err(cause) => Some(cause.path().unwrap_or(folder).to_owned()),
    });
    files.filter(|file| {
        let extension = file.extension().unwrap_or_default();
        !COMPANIONS.iter().any(|other| extension.eq_ignore_ascii_case(other))
    })
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    let is_other = |real| other.canonicalize().is_ok_and(|other| other == real);
    one.file_name() == other.file_name() && one.canonicalize().is_ok_and(is_other)
}
