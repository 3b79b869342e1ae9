//! One file, level or `-` that a question is put to, and what messages call it.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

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
