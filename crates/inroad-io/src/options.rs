//! The settings that both a scenario file and the caller can give.

use std::path::PathBuf;

use inroad::{CutCorners, Digits, Moves, StepTime};

use crate::{Encoding, Format, ZeroOne};

#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    pub moves: Option<Moves>,
    pub cut_corners: Option<CutCorners>,
    pub step_time: Option<StepTime>,
    pub cell_size: Option<CellSize>,
    pub digits: Option<Digits>,
    pub encoding: Option<Encoding>,
    pub level: Option<String>,
    /// The layers of an editor's map that are walls.
    pub walls: Vec<String>,
    /// The layers of an editor's map outside which all is wall.
    pub walkable: Vec<String>,
    pub delimiter: Option<char>,
    pub decimal: Option<char>,
    pub skip_rows: Option<usize>,
    pub skip_columns: Option<usize>,
    pub no_data: Option<String>,
    pub zero_one: Option<ZeroOne>,
    pub band: Option<usize>,
    pub reclass: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum CellSize {
    Given(f64, f64),
    /// That of a georeferenced raster, which is known only once it is read.
    OfFile,
}

impl Options {
    /// These, with `other` where they say nothing.
    pub fn or(self, other: Self) -> Self {
        let or_other = |own: Vec<String>, other| if own.is_empty() { other } else { own };
        Self {
            moves: self.moves.or(other.moves),
            cut_corners: self.cut_corners.or(other.cut_corners),
            step_time: self.step_time.or(other.step_time),
            cell_size: self.cell_size.or(other.cell_size),
            digits: self.digits.or(other.digits),
            encoding: self.encoding.or(other.encoding),
            level: self.level.or(other.level),
            walls: or_other(self.walls, other.walls),
            walkable: or_other(self.walkable, other.walkable),
            delimiter: self.delimiter.or(other.delimiter),
            decimal: self.decimal.or(other.decimal),
            skip_rows: self.skip_rows.or(other.skip_rows),
            skip_columns: self.skip_columns.or(other.skip_columns),
            no_data: self.no_data.or(other.no_data),
            zero_one: self.zero_one.or(other.zero_one),
            band: self.band.or(other.band),
            reclass: self.reclass.or(other.reclass),
        }
    }

    /// Whether a setting is given that only a grid of numbers has use for.
    pub fn asks_for_numbers(&self) -> bool {
        self.band.is_some()
            || self.no_data.is_some()
            || self.zero_one.is_some()
            || self.reclass.is_some()
    }

    /// The key of a setting that is given, and that would do nothing for this format.
    pub fn idle_for(&self, format: Format) -> Option<&'static str> {
        let given = [
            ("encoding", self.encoding.is_some()),
            ("level", self.level.is_some()),
            ("walls", !self.walls.is_empty()),
            ("walkable", !self.walkable.is_empty()),
            ("delimiter", self.delimiter.is_some()),
            ("decimal", self.decimal.is_some()),
            ("skip_rows", self.skip_rows.is_some()),
            ("skip_columns", self.skip_columns.is_some()),
            ("no_data", self.no_data.is_some()),
            ("zero_one", self.zero_one.is_some()),
            ("band", self.band.is_some()),
            ("reclass", self.reclass.is_some()),
        ];
        let mut given = given.into_iter().filter_map(|(key, is_given)| is_given.then_some(key));
        given.find(|key| !format.facts().settings.contains(key))
    }
}
