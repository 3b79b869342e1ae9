//! The settings for reading a map.

use std::ops::Deref;
use std::path::PathBuf;

use inroad::interface::{
    Breaking, Bridging, Choices, Data, Form, Label, Mismatch, Record, RuleSettings, Shape,
};
use inroad::record;

use crate::{Encoding, Error, Format, ZeroOne};

record! {
    /// All that a caller can say about how to read a file.
    #[derive(Debug, Clone, Default)]
    pub struct Reading {
        /// A scenario without a map, to apply to a map file.
        rules: Option<PathBuf> = None,
        /// Adds the tool `break`, which turns walls into floor.
        breaking: Option<Breaking> = None,
        /// Adds the tool `bridge`, which turns a gap into floor or into a timed crossing.
        bridging: Option<Bridging> = None,
        /// The maps of further floors. Each is named after its file.
        floors: Option<Vec<PathBuf>> = None,
        /// The kind of file, if neither its name nor its content tells.
        format: Option<Format> = None,
        /// What a scenario can say too.
        options: Options = Options::default() => inline(),
    }
}

record! {
    /// The settings that both a scenario file and the caller can give.
    #[derive(Debug, Clone, Default)]
    pub struct Options {
        /// Those of the rules.
        rules: RuleSettings = RuleSettings::default() => inline(),
        /// A grid of numbers that gives each cell its height, in place of `elevation`.
        elevation_file: Option<PathBuf> = None,
        /// The band of a GeoTIFF, counted from 1.
        band: Option<usize> = None,
        /// A file that gives each class of a raster its time.
        reclass: Option<PathBuf> = None,
        /// The encoding of a text file with no byte order mark, such as `utf-16le` or
        /// `windows-1252`.
        encoding: Option<Encoding> = None,
        /// The level of an LDtk project or a Sokoban collection: its name, or its position from 0.
        level: Option<Label> = None,
        /// The layers of a Tiled or LDtk map whose cells are walls.
        walls: Names = Names::default(),
        /// The layers of a Tiled or LDtk map whose cells are the only ground.
        walkable: Names = Names::default(),
        /// What separates the cells of a CSV file. A space stands for any run of blanks.
        delimiter: Option<char> = None,
        /// The decimal mark of a grid of numbers: a point or a comma.
        decimal: Option<char> = None,
        /// How many lines stand above the grid.
        skip_rows: Option<usize> = None,
        /// How many columns of a CSV file stand to the left of the grid.
        skip_columns: Option<usize> = None,
        /// A value that marks a blocked cell in a grid of numbers.
        no_data: Option<Label> = None,
        /// What 0 and 1 stand for in a grid that holds only those.
        zero_one: Option<ZeroOne> = None,
    }
}

impl Options {
    /// These, with `other` where they say nothing.
    pub(crate) fn or(&self, other: &Self) -> Self {
        let (mut own, mut other) = (self.to_table(), other.to_table());
        own.0.extend(other.split_off(|key| own.get(key).is_none()).0);
        Self::read(own.into()).expect("options are read back as they were written")
    }

    pub(crate) fn has_elevation(&self) -> bool {
        self.rules.elevation.is_some() || self.elevation_file.is_some()
    }

    /// Whether a setting is given that only a grid of numbers has use for.
    pub(crate) fn asks_for_numbers(&self) -> bool {
        self.band.is_some()
            || self.no_data.is_some()
            || self.zero_one.is_some()
            || self.reclass.is_some()
    }

    /// The key of a setting that is given, and that would do nothing for this format.
    pub(crate) fn idle_for(&self, format: Format) -> Option<&'static str> {
        let given = self.to_table();
        let mut keys = Self::FORM.fields.iter().map(|key| key.name);
        let is_read =
            |key: &&str| *key == "elevation_file" || format.facts().settings.contains(key);
        keys.find(|key| given.get(key).is_some() && !is_read(key))
    }
}

/// A list of names, of which one may stand alone.
#[derive(Debug, Clone, Default)]
pub struct Names(pub Vec<String>);

impl Deref for Names {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl Form for Names {
    const SHAPE: Shape = Shape::Optional(&Shape::Either(&[Shape::Text, Shape::List(&Shape::Text)]));

    fn write(&self) -> Data {
        self.0.write()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        match data {
            Data::Null => Ok(Self::default()),
            Data::List(_) => Vec::read(data).map(Self),
            _ => String::read(data).map(|name| Self(vec![name])),
        }
    }
}

/// Gives its form to a type that is written by `Display`, and read by `FromStr`.
macro_rules! spelt_forms {
    ($($type:ty: $shape:expr;)+) => {$(
        impl Form for $type {
            const SHAPE: Shape = $shape;

            fn write(&self) -> Data {
                self.to_string().into()
            }

            fn read(data: Data) -> Result<Self, Mismatch> {
                String::read(data)?.parse().map_err(|error: Error| {
                    let hint = error.hint().map(|hint| format!("; {hint}")).unwrap_or_default();
                    Mismatch::invalid(error.message().to_owned() + &hint)
                })
            }
        }
    )+};
}

/// The shape of an enum that has `ALL` and `name`.
macro_rules! choice {
    ($type:ident) => {
        Shape::Choice(&Choices {
            name: stringify!($type),
            values: &{
                let (mut names, mut position) = ([""; $type::ALL.len()], 0);
                while position < names.len() {
                    names[position] = $type::ALL[position].name();
                    position += 1;
                }
                names
            },
        })
    };
}

spelt_forms! {
    Encoding: Shape::Text;
    Format: choice!(Format);
    ZeroOne: choice!(ZeroOne);
}
