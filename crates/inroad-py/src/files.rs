//! Reading files, and the command.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use inroad::{Limits, Query};
use inroad_io::judge::{Cases, Contest};
use inroad_io::scen::Batch;
use inroad_io::{Confined, Files, Note, Reader};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Argument, Pair, each_keyword, named, pair, unexpected};
use crate::error::{Error, OrRaise, with_keywords};
use crate::inputs::Inputs;
use crate::interrupt::Watch;
use crate::world::World;
use crate::{query, rules};

const KEYS: &[&str] = &[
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
    "walls",
    "walkable",
    "zero_one",
    "root",
    "timeout",
    "memory",
];

/// All that the keywords say about how to read a file.
#[derive(Default)]
struct Reading {
    reader: Reader,
    limits: Limits,
    inputs: Inputs,
}

impl Reading {
    fn new(keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let mut reading = Self::default();
        each_keyword(keywords, |argument| {
            match argument.key {
                key if argument.value.is_none() && KEYS.contains(&key) => {}
                "root" => {
                    reading.inputs = Inputs::new(Some(Confined::new(argument.path()?).or_raise()?));
                }
                "timeout" | "memory" => query::set_limit(&mut reading.limits, argument)?,
                _ => reading.reader = set_option(std::mem::take(&mut reading.reader), argument)?,
            }
            Ok(())
        })?;
        Ok(reading)
    }

    /// Lends a file's bytes to `read`, which runs without the GIL until it ends or is interrupted.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        path: &Path,
        read: impl FnOnce(&Reader, &[u8], &dyn Files) -> Result<T, inroad_io::Error> + Send,
    ) -> PyResult<T> {
        let (watch, files) = (Watch::new(), &*self.inputs.files);
        let reader = self.reader.clone().limits(watch.guard(&self.limits));
        let outcome = py.detach(|| files.load(path).map(|bytes| read(&reader, &bytes, files)));
        watch.finish(py)?;
        let unopened =
            |cause: io::Error| io::Error::new(cause.kind(), format!("{}: {cause}", path.display()));
        outcome.map_err(unopened)?.or_raise()
    }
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
        "walls" => argument.names()?.into_iter().fold(reader, Reader::walls),
        "walkable" => argument.names()?.into_iter().fold(reader, Reader::walkable),
        "zero_one" => reader.zero_one(argument.named()?),
        key => return Err(unexpected(key, KEYS)),
    })
}

/// The world, and the reader's notes.
#[pyfunction]
pub fn read(path: PathBuf, keywords: &Bound<'_, PyDict>) -> PyResult<(World, Vec<String>)> {
    let reading = Reading::new(keywords)?;
    let scenario = reading.run(keywords.py(), &path, |reader, bytes, files| {
        reader.read_linked(&path, bytes, files)
    })?;
    let notes =
        scenario.notes.iter().map(Note::to_string).map(|note| with_keywords(&note)).collect();
    let inputs = reading.inputs.with_maps([&*path].into_iter().chain(scenario.map_file()));
    Ok((World::of_scenario(scenario, inputs)?, notes))
}

#[pyfunction]
pub fn inspect(path: PathBuf, keywords: &Bound<'_, PyDict>) -> PyResult<String> {
    Reading::new(keywords)?.run(keywords.py(), &path, |reader, bytes, files| {
        Ok(reader.inspect_linked(&path, bytes, files)?.to_string())
    })
}

#[pyfunction]
pub fn levels(path: PathBuf, keywords: &Bound<'_, PyDict>) -> PyResult<Vec<String>> {
    Reading::new(keywords)?
        .run(keywords.py(), &path, |reader, bytes, files| reader.levels_linked(&path, bytes, files))
}

#[pyfunction]
pub fn read_judge(
    py: Python<'_>,
    contest: &str,
    path: PathBuf,
    crossings_are_cliffs: bool,
) -> PyResult<Vec<World>> {
    let (contest, reading) = (named(contest)?, Reading::default());
    if crossings_are_cliffs && contest != Contest::Boj16137 {
        return Err(Error::new_err(format!(
            "`crossings_are_cliffs` is for boj16137, not {contest}"
        )));
    }
    let watch = Watch::new();
    let cases = reading.run(py, &path, |_, bytes, _| {
        let cases = Cases::new(contest, &path, bytes).crossings_are_cliffs(crossings_are_cliffs);
        cases.take_while(|_| !watch.is_interrupted()).collect::<Result<Vec<_>, _>>()
    });
    watch.finish(py)?;
    cases?.into_iter().map(|case| World::of_scenario(case, reading.inputs.clone())).collect()
}

/// A start, a goal and the published length.
type Trial = (Pair, Pair, f64);

#[pyfunction]
pub fn read_scen(
    path: PathBuf,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Vec<(World, Vec<Trial>)>> {
    let reading = Reading::new(keywords)?;
    let batches = reading
        .run(keywords.py(), &path, |reader, bytes, files| reader.read_scen(&path, bytes, files))?;
    let with_trials = |batch: Batch| {
        let trials = batch.trials.iter().map(|it| (pair(it.start), pair(it.goal), it.length));
        let mut world = World::new(batch.world, Query::new());
        world.inputs = reading.inputs.clone().with_maps([&*batch.map]);
        (world, trials.collect())
    };
    Ok(batches.into_iter().map(with_trials).collect())
}

#[pyfunction]
pub fn run(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| inroad_cli::run(args))
}
