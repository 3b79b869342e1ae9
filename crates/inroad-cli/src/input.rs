//! What the files, folders and `-` of a command line stand for.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use inroad_io::{Identity, Reader};
use memchr::memmem;
use walkdir::{DirEntry, WalkDir};

use crate::exit::Failure;
use crate::reading::{Reading, Storage};

/// The endings of files that are kept beside maps, but never are one.
const COMPANIONS: &str = ".aux.xml .geojson .html .jsonl .ldtkl .md .msk .prj .scen .svg .tfw \
                          .tifw .tiled-project .tiled-session .tsj .tsx .tx .wld";

/// What standard input comes from, on a system that has a path for it.
pub const STDIN: &str = "/dev/stdin";

/// What one answer is for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Input {
    pub path: PathBuf,
    /// One of the levels of a project that is taken whole.
    pub level: Option<String>,
}

impl Input {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), level: None }
    }

    /// An input for each level, if it is a project of several. Otherwise, or if it is at fault, it
    /// stays one input.
    pub fn by_level(self, reader: &Reader, reading: &Reading) -> Vec<Self> {
        let levels = self.project(reading).and_then(|bytes| {
            reading.limited(reader).levels_linked(&*name(&self.path), &bytes, reading).ok()
        });
        let of_level = |level| Self { path: self.path.clone(), level: Some(level) };
        match levels {
            Some(levels) if levels.len() > 1 => levels.into_iter().map(of_level).collect(),
            _ => vec![self],
        }
    }

    /// Its bytes, if it may be an LDtk project or name one. Other files are not parsed twice.
    fn project(&self, reading: &Reading) -> Option<Arc<Vec<u8>>> {
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let bytes = || reading.bytes(&self.path).ok();
        let has_mark = |bytes: &Arc<Vec<u8>>| {
            ["layerInstances", ".ldtk"]
                .iter()
                .any(|mark| memmem::find(bytes, mark.as_bytes()).is_some())
        };
        match extension.to_str()? {
            "ldtk" => bytes(),
            "json" | "toml" => bytes().filter(has_mark),
            _ if is_stdin(&self.path) => bytes().filter(has_mark),
            _ => None,
        }
    }

    /// A path to the file, even if it comes by standard input.
    pub fn file(&self) -> &Path {
        if is_stdin(&self.path) { Path::new(STDIN) } else { &self.path }
    }

    /// What `{}` stands for in the name of an output.
    pub fn stem(&self) -> String {
        let stem = self.path.file_stem().filter(|_| !is_stdin(&self.path));
        let stem = stem.map_or("stdin".into(), |stem| stem.to_string_lossy());
        match &self.level {
            Some(level) => format!("{stem}-{}", level.replace(['/', '\\'], "-")),
            None => stem.into(),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&name(&self.path))?;
        self.level.iter().try_for_each(|level| write!(f, "#{level}"))
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call a file.
pub fn name(path: &Path) -> Cow<'_, str> {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy() }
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
