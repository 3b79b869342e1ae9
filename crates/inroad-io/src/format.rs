//! The kinds of file, and how to tell them apart.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// A kind of file that a [`Reader`](crate::Reader) reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A scenario, in TOML.
    Scenario,
    /// A bare map, with a symbol for each cell.
    Text,
    /// A map of the Moving AI benchmarks.
    MovingAi,
    /// Numbers or symbols between commas, semicolons, tabs or spaces.
    Csv,
    /// A NumPy array.
    Npy,
    /// An ESRI ASCII raster.
    Asc,
    /// A PNG image.
    Png,
    /// A PGM image.
    Pgm,
    /// A map from the Tiled editor, in XML or JSON.
    Tiled,
    /// A project or a level from the LDtk editor.
    Ldtk,
}

impl Format {
    /// Every value.
    pub const ALL: &'static [Self] = &[
        Self::Scenario,
        Self::Text,
        Self::MovingAi,
        Self::Csv,
        Self::Npy,
        Self::Asc,
        Self::Png,
        Self::Pgm,
        Self::Tiled,
        Self::Ldtk,
    ];

    /// Its spelling in flags, which [`str::parse`] reads back.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::Text => "text",
            Self::MovingAi => "movingai",
            Self::Csv => "csv",
            Self::Npy => "npy",
            Self::Asc => "asc",
            Self::Png => "png",
            Self::Pgm => "pgm",
            Self::Tiled => "tiled",
            Self::Ldtk => "ldtk",
        }
    }

    /// The format that an extension settles. Others, such as `.txt` and `.json`, leave it open.
    pub(crate) fn of_name(path: &Path) -> Option<Self> {
        Some(match extension(path).as_str() {
            "toml" => Self::Scenario,
            "csv" | "tsv" => Self::Csv,
            "npy" => Self::Npy,
            "asc" => Self::Asc,
            "png" => Self::Png,
            "pgm" => Self::Pgm,
            "tmx" | "tmj" | "tsx" | "tsj" => Self::Tiled,
            "ldtk" | "ldtkl" => Self::Ldtk,
            _ => return None,
        })
    }
}

/// A file's extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::choose("format", text, Self::ALL, Self::name)
    }
}
