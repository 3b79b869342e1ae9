//! The inputs that the folders and projects of a command line stand for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use inroad_io::{Identity, Reader};
use memchr::memmem;
use walkdir::{DirEntry, WalkDir};

use crate::exit::Failure;
use crate::input::{Input, is_stdin, name};
use crate::reading::{Reading, Storage};

/// The endings of files that are kept beside maps, but never are one.
const COMPANIONS: &str = ".aux.xml .geojson .html .jsonl .ldtkl .lurd .md .msk .prj .scen .svg \
                          .tfw .tifw .tiled-project .tiled-session .tsj .tsx .tx .wld";

/// How many bytes a text file may have and still be tried as a Sokoban collection.
const LONGEST_COLLECTION: u64 = 4 << 20;

/// An input for each level, if it is a project of several. Otherwise, or if it is at fault, it
/// stays one input.
pub fn by_level(input: Input, reader: &Reader, reading: &Reading) -> Vec<Input> {
    let levels = project(&input.path, reading).and_then(|bytes| {
        reading.limited(reader).levels_linked(&*name(&input.path), &bytes, reading).ok()
    });
    let of_level = |level| Input { path: input.path.clone(), level: Some(level) };
    match levels {
        Some(levels) if levels.len() > 1 => levels.into_iter().map(of_level).collect(),
        _ => vec![input],
    }
}

/// A file's bytes, if it may hold several levels or name a file that does. Other files are not
/// parsed twice.
fn project(path: &Path, reading: &Reading) -> Option<Arc<Vec<u8>>> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let bytes = || reading.bytes(path).ok();
    let has_mark = |bytes: &Arc<Vec<u8>>| {
        ["layerInstances", ".ldtk", ".xsb", ".sok"]
            .iter()
            .any(|mark| memmem::find(bytes, mark.as_bytes()).is_some())
    };
    let has_boxes = |bytes: &Arc<Vec<u8>>| b"$#".iter().all(|symbol| bytes.contains(symbol));
    let is_short =
        || path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LONGEST_COLLECTION);
    match extension.to_str()? {
        "ldtk" | "xsb" | "sok" => bytes(),
        "json" | "toml" => bytes().filter(has_mark),
        _ if is_stdin(path) => bytes().filter(|bytes| has_mark(bytes) || has_boxes(bytes)),
        "txt" | "" if is_short() => bytes().filter(has_boxes),
        _ => None,
    }
}

/// The paths, with each folder replaced by the maps below it, in order of name.
///
/// A file of an unknown kind is kept: a check that skipped it would pass without a word.
pub fn expand(
    storage: &Storage,
    paths: &[PathBuf],
    rules: Option<&Path>,
) -> Result<Vec<Input>, Failure> {
    let rules = rules.and_then(Identity::of);
    let is_map = |file: &PathBuf| rules.is_none() || Identity::of(file) != rules;
    let mut inputs = Vec::new();
    for path in paths {
        let before = inputs.len();
        if is_stdin(path) || !path.is_dir() || !storage.admits(path) {
            inputs.push(Input::new(path));
        } else {
            inputs.extend(maps_below(storage, path).filter(is_map).map(Input::new));
        }
        if inputs.len() == before {
            return Err(Failure::new(format!("{}: the folder holds no map", path.display())));
        }
    }
    Ok(inputs)
}

/// What cannot be listed is passed on too, so that reading it reports the cause in its turn. So is
/// a link that leads out of the root.
fn maps_below(storage: &Storage, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut entries = entries.filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry));
    let files = std::iter::from_fn(move || {
        loop {
            match entries.next()? {
                Ok(entry) if entry.path_is_symlink() && !storage.admits(entry.path()) => {
                    if entry.file_type().is_dir() {
                        entries.skip_current_dir();
                    }
                    return Some(entry.into_path());
                }
                Ok(entry) if entry.file_type().is_file() => return Some(entry.into_path()),
                Err(cause) if cause.loop_ancestor().is_none() => {
                    return Some(cause.path().unwrap_or(folder).to_owned());
                }
                _ => {}
            }
        }
    });
    files.filter(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        !COMPANIONS.split(' ').any(|ending| name.ends_with(ending))
    })
}
