//! The table of formats.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// What is known about a format without reading it.
pub(crate) struct Facts {
    name: &'static str,
    /// The extensions that settle the format. Others, such as `.txt` and `.json`, leave it open.
    extensions: &'static [&'static str],
    /// How a file begins if it is binary. Any other file is decoded as text.
    pub magic: &'static [&'static [u8]],
    /// The settings that it reads, by their keys.
    pub settings: &'static [&'static str],
}

/// Makes the enum and its table from one list, so that they cannot disagree.
macro_rules! formats {
    ($($(#[$doc:meta])+ $format:ident: $name:literal, $extensions:expr, $magic:expr, $settings:expr;)+) => {
        /// A kind of file that a [`Reader`](crate::Reader) reads.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])+ $format),+
        }

        impl Format {
            /// Every value.
            pub const ALL: &'static [Self] = &[$(Self::$format),+];

            pub(crate) const fn facts(self) -> &'static Facts {
                match self {$(
                    Self::$format => &Facts {
                        name: $name,
                        extensions: &$extensions,
                        magic: &$magic,
                        settings: &$settings,
                    }
                ),+}
            }
        }
    };
}

// Each row has the name, the extensions, the magic bytes and the settings.
formats! {
    /// A scenario, in TOML.
    Scenario: "scenario", ["toml"], [], ["encoding", "zero_one"];
    /// A bare map, with a symbol for each cell.
    Text: "text", [], [], ["encoding", "skip_rows", "zero_one"];
    /// A map of the Moving AI benchmarks.
    MovingAi: "movingai", [], [], ["encoding"];
    /// Numbers or symbols between commas, semicolons, tabs or spaces.
    Csv: "csv", ["csv", "tsv"], [],
        ["encoding", "skip_rows", "skip_columns", "delimiter", "decimal", "no_data", "zero_one", "reclass"];
    /// A NumPy array.
    Npy: "npy", ["npy"], [b"\x93NUMPY"], ["no_data", "zero_one", "reclass"];
    /// An ASCII raster, as ESRI or GRASS writes it.
    Asc: "asc", ["asc"], [], ["encoding", "skip_rows", "decimal", "no_data", "zero_one", "reclass"];
    /// A PNG image.
    Png: "png", ["png"], [b"\x89PNG\r\n"], [];
    /// A PGM image.
    Pgm: "pgm", ["pgm"], [b"P5\n", b"P5\r", b"P5 ", b"P5\t", b"P5#"], ["encoding"];
    /// A map from the Tiled editor, in XML or JSON.
    Tiled: "tiled", ["tmx", "tmj", "tsx", "tsj"], [], ["encoding", "walls", "walkable"];
    /// A project or a level from the LDtk editor.
    Ldtk: "ldtk", ["ldtk", "ldtkl"], [], ["encoding", "level", "walls", "walkable"];
    /// A GeoTIFF, or another TIFF of numbers.
    GeoTiff: "geotiff", ["tif", "tiff"], [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"],
        ["no_data", "zero_one", "band", "reclass"];
    /// The `map.yaml` of a ROS map, which names its image.
    Ros: "ros", ["yaml", "yml"], [], ["encoding"];
    /// A Sokoban level, or a collection of them.
    Sokoban: "sokoban", ["xsb", "sok"], [], ["encoding", "level"];
}

impl Format {
    /// Its spelling in flags, which [`str::parse`] reads back.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// The format that a file's extension settles.
    pub(crate) fn of_name(path: &Path) -> Option<Self> {
        let extension = extension(path);
        Self::ALL.iter().copied().find(|it| it.facts().extensions.contains(&extension.as_str()))
    }

    /// The binary format that a file begins like.
    pub(crate) fn of_magic(bytes: &[u8]) -> Option<Self> {
        let begins = |magic: &&[u8]| bytes.starts_with(magic);
        Self::ALL.iter().copied().find(|it| it.facts().magic.iter().any(begins))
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
