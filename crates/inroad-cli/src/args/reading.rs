//! The flags that say how to read a map, and under which rules.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use inroad::{CutCorners, Digits, Moves, StepTime};
use inroad_io::{Encoding, Format, Reader, ZeroOne};

use super::values::{self, Breaking, CellSize, one_of};

#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub struct ReadingArgs {
    /// Apply this scenario without a map to a map file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    rules: Option<PathBuf>,
    /// Add the tool `break`, which turns walls into floor, such as 2x2 or 3x3:2
    #[arg(long = "break", value_name = "WxH[:LIMIT]", value_parser = values::breaking)]
    breaking: Option<Breaking>,
    /// Add the tool `bridge`, which turns a gap into floor (period 1) or a timed crossing
    #[arg(long = "bridge", value_name = "PERIOD[:LIMIT]", value_parser = values::bridging)]
    bridging: Option<(u32, Option<u32>)>,
    /// What the digits of a text map stand for
    #[arg(long, value_parser = one_of(Digits::ALL, Digits::name))]
    digits: Option<Digits>,
    /// The steps allowed; an octile diagonal takes √2 times as long
    #[arg(long, value_parser = one_of(Moves::ALL, Moves::name))]
    moves: Option<Moves>,
    /// When a diagonal step may pass a corner
    #[arg(long, value_name = "WHEN", value_parser = one_of(CutCorners::ALL, CutCorners::name))]
    cut_corners: Option<CutCorners>,
    /// Whether a move takes the time of the cell entered, or the mean of its two cells
    #[arg(long, value_name = "RULE", value_parser = one_of(StepTime::ALL, StepTime::name))]
    step_time: Option<StepTime>,
    /// The size of a cell, such as 30 or 30,20, or `file` for a raster's own; a move's time is
    /// multiplied by its length
    #[arg(long, value_name = "W[,H]", value_parser = values::cell_size, allow_hyphen_values = true)]
    cell_size: Option<CellSize>,

    /// Add this map as the next floor; repeat for more. Each is named after its file
    #[arg(long, help_heading = "File", value_name = "FILE", value_hint = ValueHint::FilePath)]
    floor: Vec<PathBuf>,
    /// The kind of file, if neither its name nor its content tells
    #[arg(long, help_heading = "File", value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,
    /// The encoding of a text file with no byte order mark, such as utf-16le or windows-1252
    #[arg(long, help_heading = "File", value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The level of an LDtk project: its name, or its position from 0
    #[arg(long, help_heading = "File")]
    level: Option<String>,
    /// A layer of a Tiled or LDtk map whose cells are walls; repeat for more
    #[arg(long, help_heading = "File", value_name = "LAYER")]
    walls: Vec<String>,
    /// A layer of a Tiled or LDtk map whose cells are the only ground; repeat for more
    #[arg(long, help_heading = "File", value_name = "LAYER")]
    walkable: Vec<String>,
    /// What separates the cells of a CSV file: one character, `tab` or `space`
    #[arg(long, help_heading = "File", value_name = "CHAR", value_parser = values::character)]
    delimiter: Option<char>,
    /// The decimal mark of a grid of numbers: . or ,
    #[arg(long, help_heading = "File", value_name = "CHAR", value_parser = values::decimal_mark)]
    decimal: Option<char>,
    /// How many lines stand above the grid
    #[arg(long, help_heading = "File", value_name = "COUNT")]
    skip_rows: Option<usize>,
    /// How many columns of a CSV file stand to the left of the grid
    #[arg(long, help_heading = "File", value_name = "COUNT")]
    skip_columns: Option<usize>,
    /// A value that marks a blocked cell in a grid of numbers
    #[arg(long, help_heading = "File", value_name = "VALUE", allow_hyphen_values = true)]
    no_data: Option<String>,
    /// What 0 and 1 stand for in a grid that holds only those
    #[arg(long, help_heading = "File", value_name = "MEANING", value_parser = one_of(ZeroOne::ALL, ZeroOne::name))]
    zero_one: Option<ZeroOne>,
    /// The band of a GeoTIFF, counted from 1
    #[arg(long, help_heading = "File", value_name = "NUMBER")]
    band: Option<usize>,
    /// A table that gives each class of a raster its time
    #[arg(long, help_heading = "File", value_name = "FILE", value_hint = ValueHint::FilePath)]
    reclass: Option<PathBuf>,
}

impl ReadingArgs {
    pub fn rules(&self) -> Option<&Path> {
        self.rules.as_deref()
    }

    pub fn reader(&self) -> Reader {
        let mut reader = set(Reader::new(), &self.rules, Reader::rules);
        reader = set(reader, &self.breaking, |to, it| to.breaking(it.width, it.height, it.limit));
        reader = set(reader, &self.bridging, |to, (period, limit)| to.bridging(period, limit));
        reader = set(reader, &self.digits, Reader::digits);
        reader = set(reader, &self.moves, Reader::moves);
        reader = set(reader, &self.cut_corners, Reader::cut_corners);
        reader = set(reader, &self.step_time, Reader::step_time);
        reader = set(reader, &self.cell_size, |to, size| match size {
            CellSize::Given(width, height) => to.cell_size(width, height),
            CellSize::OfFile => to.cell_size_of_file(),
        });
        reader = set(reader, &self.zero_one, Reader::zero_one);
        reader = set(reader, &self.band, Reader::band);
        reader = set(reader, &self.reclass, Reader::reclass);
        reader = self.floor.iter().fold(reader, Reader::floor);
        reader = set(reader, &self.format, Reader::format);
        reader = set(reader, &self.encoding, Reader::encoding);
        reader = set(reader, &self.level, Reader::level);
        reader = self.walls.iter().fold(reader, Reader::walls);
        reader = self.walkable.iter().fold(reader, Reader::walkable);
        reader = set(reader, &self.delimiter, Reader::delimiter);
        reader = set(reader, &self.decimal, Reader::decimal);
        reader = set(reader, &self.skip_rows, Reader::skip_rows);
        reader = set(reader, &self.skip_columns, Reader::skip_columns);
        set(reader, &self.no_data, Reader::no_data)
    }
}

fn set<T: Clone>(reader: Reader, value: &Option<T>, setter: fn(Reader, T) -> Reader) -> Reader {
    value.iter().cloned().fold(reader, setter)
}
