//! The one way to the bytes of a file: within `--root` and the limits, and on the record.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use inroad::{Limits, Stop};
use inroad_io::{Confined, Encoding, Files, Reader, Recorder, Scenario};

use crate::budget::{self, Budget};
use crate::console;
use crate::exit::Failure;
use crate::input::{STDIN, is_stdin, name};

/// What a pipe gave. A failure is kept too, since what is left in the pipe is only part of a file.
type Piped = Result<Arc<Vec<u8>>, Arc<io::Error>>;

/// What a command may read.
#[derive(Debug, Default)]
pub struct Storage {
    root: Option<Confined>,
    /// A pipe can be read only once, and a batch may need it for each file.
    pipes: Mutex<HashMap<PathBuf, Piped>>,
    /// By folder and extension, so that a batch does not list its folder for each file.
    listings: Mutex<HashMap<(PathBuf, String), Vec<PathBuf>>>,
}

impl Storage {
    pub fn new(root: Option<&Path>) -> Result<Self, Failure> {
        Ok(Self { root: root.map(Confined::new).transpose()?, ..Self::default() })
    }

    /// Begins to read one input, and the files that it names.
    pub fn reading(&self, budget: Budget) -> Reading<'_> {
        let recorder = Recorder::new(self.root.clone());
        Reading { storage: self, budget, recorder, has_read_stdin: Cell::new(false) }
    }

    /// Whether a path is within the root.
    pub fn admits(&self, path: &Path) -> bool {
        Recorder::new(self.root.clone()).admit(path).is_ok()
    }

    /// Frees what the pipes gave, once nothing more will be read.
    pub fn close(&self) {
        lock(&self.pipes).clear();
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The files of one input. `-` is standard input.
pub struct Reading<'a> {
    storage: &'a Storage,
    pub budget: Budget,
    recorder: Recorder,
    has_read_stdin: Cell<bool>,
}

impl Reading<'_> {
    /// The files that were read so far. Standard input may be one.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths = self.recorder.paths();
        paths.extend(self.has_read_stdin.get().then(|| STDIN.into()));
        paths
    }

    /// The reader, with the limits that are left.
    pub fn limited(&self, reader: &Reader) -> Reader {
        reader.clone().limits(self.budget.limit(Limits::new()))
    }

    pub fn bytes(&self, path: &Path) -> Result<Arc<Vec<u8>>, Failure> {
        self.fetch(path).map_err(|cause| Failure::io(name(path), &cause))
    }

    /// Opens a file as UTF-8 if it is said to be in some encoding, and otherwise as it is.
    pub fn text(&self, path: &Path, encoding: Option<Encoding>) -> Result<Box<dyn Read>, Failure> {
        let Some(encoding) = encoding else {
            let opened = self.open(path).map_err(|cause| Failure::io(name(path), &cause))?;
            return Ok(opened.stream);
        };
        let text = encoding.decode(&self.bytes(path)?).map(Cow::into_owned);
        let text = text.map_err(|error| Failure::from(error).about(&name(path)))?;
        Ok(Box::new(io::Cursor::new(text)))
    }

    /// Reads a scenario or a map.
    pub fn scenario(&self, reader: &Reader, path: &Path) -> Result<Scenario, Failure> {
        let bytes = self.bytes(path)?;
        Ok(self.limited(reader).read_linked(&*name(path), &bytes, self)?)
    }

    fn fetch(&self, path: &Path) -> io::Result<Arc<Vec<u8>>> {
        if !is_stdin(path) && path.is_file() {
            return self.drain(path).map(Arc::new);
        }
        self.has_read_stdin.set(self.has_read_stdin.get() || is_stdin(path));
        let mut pipes = lock(&self.storage.pipes);
        let piped = pipes.entry(path.into()).or_insert_with(|| Ok(self.drain(path)?.into()));
        piped.clone().map_err(|cause| match budget::stop_of(&cause) {
            Some(stop) => budget::stopped(stop),
            None => io::Error::new(cause.kind(), cause),
        })
    }

    fn drain(&self, path: &Path) -> io::Result<Vec<u8>> {
        let most = self.budget.memory.map_or(u64::MAX, |bytes| bytes.max(budget::STRETCH) as u64);
        let Opened { mut stream, length } = self.open(path)?;
        let mut bytes = Vec::new();
        match length {
            Some(length) if length > most => return Err(budget::stopped(Stop::Memory)),
            Some(length) => {
                bytes.try_reserve_exact(length.try_into().unwrap_or(usize::MAX))?;
                stream.read_to_end(&mut bytes)?;
            }
            None => bytes = inroad_io::drain(stream.take(most.saturating_add(1)))?,
        }
        if bytes.len() as u64 > most { Err(budget::stopped(Stop::Memory)) } else { Ok(bytes) }
    }

    fn open(&self, path: &Path) -> io::Result<Opened> {
        if is_stdin(path) {
            let stream = self.budget.stream(|| Ok(io::stdin().lock()))?;
            return Ok(Opened { stream, length: None });
        }
        let path = self.recorder.admit(path)?;
        let found = path.metadata()?;
        let stream: Box<dyn Read> = match (found.is_file(), self.budget.deadline) {
            (true, None) => Box::new(File::open(path)?),
            (true, Some(_)) => Box::new(self.budget.timed(File::open(path)?)),
            (false, _) => self.budget.stream(|| File::open(path))?,
        };
        Ok(Opened { stream, length: found.is_file().then_some(found.len()) })
    }
}

struct Opened {
    stream: Box<dyn Read>,
    /// `None` for a pipe or a device.
    length: Option<u64>,
}

impl Files for Reading<'_> {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        self.recorder.locate(path)
    }

    fn load(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.fetch(path).map(Arc::unwrap_or_clone)
    }

    fn list(&self, folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
        let mut listings = lock(&self.storage.listings);
        Ok(match listings.entry((folder.into(), extension.into())) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(self.recorder.list(folder, extension)?).clone(),
        })
    }
}

/// Prints the reader's notes on standard error.
pub fn tell_notes(scenario: &Scenario) {
    scenario.notes.iter().for_each(|note| console::note(format_args!("note: {note}")));
}
