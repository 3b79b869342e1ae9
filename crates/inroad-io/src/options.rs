//! The settings that both a scenario file and the caller can give.

use inroad::{CutCorners, Digits, Moves};

#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    pub moves: Option<Moves>,
    pub cut_corners: Option<CutCorners>,
    pub digits: Option<Digits>,
    pub level: Option<String>,
    pub delimiter: Option<char>,
    pub decimal: Option<char>,
    pub skip_rows: Option<usize>,
    pub skip_columns: Option<usize>,
    pub no_data: Option<String>,
}

impl Options {
    /// These, with `other` where they say nothing.
    pub fn or(self, other: Self) -> Self {
        Self {
            moves: self.moves.or(other.moves),
            cut_corners: self.cut_corners.or(other.cut_corners),
            digits: self.digits.or(other.digits),
            level: self.level.or(other.level),
            delimiter: self.delimiter.or(other.delimiter),
            decimal: self.decimal.or(other.decimal),
            skip_rows: self.skip_rows.or(other.skip_rows),
            skip_columns: self.skip_columns.or(other.skip_columns),
            no_data: self.no_data.or(other.no_data),
        }
    }

    /// The name of a setting that is given, and that would do nothing for this format.
    pub fn idle_for(&self, format: crate::Format) -> Option<&'static str> {
        use crate::Format::{Asc, Csv, Ldtk, Npy, Text};
        let uses: [(_, _, &[_]); 6] = [
            ("level", self.level.is_some(), &[Ldtk]),
            ("delimiter", self.delimiter.is_some(), &[Csv]),
            ("decimal", self.decimal.is_some(), &[Csv, Asc]),
            ("skip-rows", self.skip_rows.is_some(), &[Csv, Text, Asc]),
            ("skip-columns", self.skip_columns.is_some(), &[Csv]),
            ("no-data", self.no_data.is_some(), &[Csv, Asc, Npy]),
        ];
        let idle = uses.iter().find(|(_, given, formats)| *given && !formats.contains(&format));
        idle.map(|&(name, ..)| name)
    }
}
