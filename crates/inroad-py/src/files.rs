//! Reading files, and the command.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;

use inroad::Query;
use inroad_io::judge::Cases;
use inroad_io::{Note, Reader, scen};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Argument, Pair, each_keyword, named, pair, unexpected};
use crate::error::OrRaise;
use crate::rules;
use crate::world::World;

const KEYS: [&str; 19] = [
    "rules",
    "breaking",
    "bridging",
    "digits",
    "moves",
    "cut_corners",
    "step_time",
    "cell_size",
    "format",
    "encoding",
    "floors",
    "level",
    "delimiter",
    "decimal",
    "skip_rows",
    "skip_columns",
    "no_data",
    "band",
    "reclass",
];

fn reader(keywords: &Bound<'_, PyDict>) -> PyResult<Reader> {
    let mut reader = Reader::new();
    each_keyword(keywords, |argument| {
        if !(argument.value.is_none() && KEYS.contains(&argument.key)) {
            reader = set_option(std::mem::take(&mut reader), argument)?;
        }
        Ok(())
    })?;
    Ok(reader)
}

fn set_option(reader: Reader, argument: Argument) -> PyResult<Reader> {
    Ok(match argument.key {
        "rules" => reader.rules(argument.path()?),
        "breaking" => {
            let (width, height, limit) = rules::breaking(argument)?;
            reader.breaking(width, height, limit)
        }
        "bridging" => {
            let (period, limit) = rules::bridging(argument)?;
            reader.bridging(period, limit)
        }
        "digits" => reader.digits(argument.named()?),
        "moves" => reader.moves(argument.named()?),
        "cut_corners" => reader.cut_corners(argument.named()?),
        "step_time" => reader.step_time(argument.named()?),
        "band" => reader.band(argument.count()?),
        "reclass" => reader.reclass(argument.path()?),
        "cell_size" if argument.value.extract::<String>().is_ok_and(|it| it == "file") => {
            reader.cell_size_of_file()
        }
        "cell_size" => {
            let (width, height) = rules::cell_size(argument)?;
            reader.cell_size(width, height)
        }
        "format" => reader.format(argument.named()?),
        "encoding" => reader.encoding(argument.named()?),
        "floors" => {
            argument.get::<Vec<PathBuf>>("a list of paths")?.into_iter().fold(reader, Reader::floor)
        }
        "level" => reader.level(argument.value.str()?.to_str()?),
        "delimiter" => reader.delimiter(argument.character()?),
        "decimal" => reader.decimal(argument.character()?),
        "skip_rows" => reader.skip_rows(argument.count()?),
        "skip_columns" => reader.skip_columns(argument.count()?),
        "no_data" => reader.no_data(argument.value.str()?.to_str()?),
        key => return Err(unexpected(key, &KEYS)),
    })
}

/// The world, and the reader's notes.
#[pyfunction]
pub fn read(path: PathBuf, keywords: &Bound<'_, PyDict>) -> PyResult<(World, Vec<String>)> {
    let reader = reader(keywords)?;
    let scenario = keywords.py().detach(|| reader.read(path)).or_raise()?;
    let notes = scenario.notes.iter().map(Note::to_string).collect();
    Ok((World::of_scenario(scenario)?, notes))
}

#[pyfunction]
pub fn inspect(path: PathBuf, keywords: &Bound<'_, PyDict>) -> PyResult<String> {
    let reader = reader(keywords)?;
    Ok(keywords.py().detach(|| reader.inspect(path)).or_raise()?.to_string())
}

#[pyfunction]
pub fn read_judge(
    py: Python<'_>,
    contest: &str,
    path: PathBuf,
    crossings_are_cliffs: bool,
) -> PyResult<Vec<World>> {
    let contest = named(contest)?;
    let unopened = |cause: std::io::Error| {
        std::io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
    };
    let input = File::open(&path).map_err(unopened)?;
    let cases: Result<Vec<_>, _> = py.detach(|| {
        Cases::new(contest, &path, input).crossings_are_cliffs(crossings_are_cliffs).collect()
    });
    cases.or_raise()?.into_iter().map(World::of_scenario).collect()
}

/// A start, a goal and the published length.
type Trial = (Pair, Pair, f64);

#[pyfunction]
pub fn read_scen(py: Python<'_>, path: PathBuf) -> PyResult<Vec<(World, Vec<Trial>)>> {
    let batches = py.detach(|| scen::read(path)).or_raise()?.into_iter().map(|batch| {
        let trials = batch.trials.iter().map(|it| (pair(it.start), pair(it.goal), it.length));
        (World::new(batch.world, Query::new()), trials.collect())
    });
    Ok(batches.collect())
}

#[pyfunction]
pub fn run(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| inroad_cli::run(args))
}
