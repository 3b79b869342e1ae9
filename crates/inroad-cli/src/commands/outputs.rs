//! The files that a question writes besides its answer.

use std::path::{Path, PathBuf, is_separator};

use inroad::check::{self, Replay};
use inroad::{Answer, Connection, Route, Status};
use inroad_io::answer::{Crs, FieldFormat, GeoJson};
use inroad_io::draw::Picture;
use inroad_io::{Scenario, write_file};

use super::solved::{Reply, Solved};
use super::targets::{Target, Targets};
use crate::args::LinesArgs;
use crate::budget::Budget;
use crate::exit::Failure;
use crate::input::Input;

/// Stands for the name of the input, less its folder and extension.
const PLACEHOLDER: &str = "{}";

#[derive(Debug, Clone, Copy)]
pub enum Output {
    Picture,
    /// The map with the changes made.
    Map,
    Values,
    Flow,
    Allocation,
    Matrix,
    /// Plans or a network, as GeoJSON.
    Lines(Crs),
    /// A plan, as LURD letters.
    Letters,
}

/// Each with the pattern of its path.
#[derive(Debug, Default)]
pub struct Outputs(Vec<(Output, PathBuf)>);

impl Outputs {
    pub fn add(&mut self, output: Output, pattern: Option<PathBuf>) {
        self.0.extend(pattern.map(|pattern| (output, pattern)));
    }

    /// Finds the faults that would otherwise show only after a long search, or lose a result.
    pub fn check(&self, inputs: &[Input]) -> Result<Targets, Failure> {
        let mut targets = Targets::default();
        for (output, pattern) in &self.0 {
            for input in inputs {
                let path = fill(pattern, input);
                output.check(&path)?;
                let is_map = matches!(output, Output::Map);
                targets.add(Target { path, input: input.clone(), is_map })?;
            }
        }
        Ok(targets)
    }

    /// Refuses a query whose answer could not fill one of them, or a map that would not fit.
    pub fn check_scenario(&self, scenario: &Scenario, input: &Input) -> Result<(), Failure> {
        self.0.iter().try_for_each(|(output, pattern)| match output {
            Output::Flow if !scenario.query.flow => {
                let failure = Failure::new("--flow-output needs a field with next steps");
                Err(failure.with_hint("add `--direction to --flow`"))
            }
            Output::Allocation if !scenario.query.allocation => {
                let failure = Failure::new("--allocation-output needs a field with an allocation");
                Err(failure.with_hint("add `--allocation`"))
            }
            &Output::Lines(crs) => {
                let file = GeoJson::new(scenario.georeference.as_ref(), crs);
                Ok(file.map(drop).map_err(|error| error.in_file(fill(pattern, input)))?)
            }
            Output::Map => Ok(scenario.check_save(fill(pattern, input))?),
            _ => Ok(()),
        })
    }

    /// Writes each that the answer allows, and notes the rest. A failure does not stop the others.
    pub fn save(&self, solved: &mut Solved, input: &Input, budget: Budget) -> Result<(), Failure> {
        let (mut outcome, budget) = (Ok(()), budget.for_writing());
        for (output, pattern) in &self.0 {
            let path = fill(pattern, input);
            if let Some(saved) = output.save(solved, &path, budget) {
                outcome = outcome.and(saved);
                let is_unnamed =
                    solved.scenario.georeference.as_ref().is_some_and(|it| it.crs().is_none());
                if matches!(output, Output::Lines(_)) && is_unnamed {
                    solved.notes.push(format!(
                        "{} names no reference system: give it that of the raster",
                        path.display()
                    ));
                }
            } else {
                let status = solved.status();
                solved
                    .notes
                    .push(format!("{} is not written: the answer is {status}", path.display()));
            }
        }
        outcome
    }
}

impl Output {
    /// What a route writes to its output. With `each`, there are several routes.
    pub fn of_route(args: &LinesArgs, each: bool) -> Result<Self, Failure> {
        let extension = args.output.as_deref().and_then(Path::extension);
        match extension.is_some_and(|it| it.eq_ignore_ascii_case("lurd")) {
            false => Ok(Self::Lines(args.crs.unwrap_or_default())),
            true if each || args.crs.is_some() => {
                Err(Failure::new("--each and --crs need a .geojson file, not a .lurd file"))
            }
            true => Ok(Self::Letters),
        }
    }

    fn check(self, path: &Path) -> Result<(), Failure> {
        if path.as_os_str() == "-" {
            let failure = Failure::new("an output cannot be -: standard output holds the answer");
            return Err(failure.with_hint("name a file"));
        }
        match self {
            Self::Picture => Picture::check_extension(path)?,
            Self::Values | Self::Flow | Self::Allocation | Self::Matrix => {
                FieldFormat::of(path)?;
            }
            Self::Map => Scenario::check_extension(path)?,
            Self::Letters => {}
            Self::Lines(_)
                if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("geojson")) => {}
            Self::Lines(_) => {
                let failure = Failure::new(format!(
                    "{}: lines are written as .geojson, and a route also as .lurd",
                    path.display()
                ));
                return Err(failure
                    .with_hint("`ogr2ogr` converts GeoJSON; for the answer itself, give --json"));
            }
        }
        if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
            let failure = Failure::new(format!("{}: an output cannot be a folder", path.display()));
            return Err(failure.with_hint("name a file in it; {} stands for the input's name"));
        }
        match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            Some(folder) => {
                let (path, folder) = (path.display(), folder.display());
                Err(Failure::new(format!("{path}: there is no folder {folder}")))
            }
            None => Ok(()),
        }
    }

    /// Gives `None` if the answer has nothing to write.
    fn save(self, solved: &Solved, path: &Path, budget: Budget) -> Option<Result<(), Failure>> {
        let (scenario, reply @ Reply { answer, why_not, .. }) =
            (&solved.scenario, solved.replies.first()?);
        let report = solved.report(reply);
        let georeference = scenario.georeference.as_ref();
        let saved = match (self, answer) {
            (Self::Lines(crs), _) => save_lines(solved, crs, path)?,
            (Self::Letters, _) => (report.lurd().transpose()?)
                .and_then(|letters| write_file(path, |out| writeln!(out, "{letters}"))),
            (Self::Picture, _) => {
                let picture = Picture::new(&scenario.world).answer(&scenario.query, answer);
                picture.why_not(why_not.as_ref()).save(path)
            }
            (Self::Map, Answer::Seal(seal)) if seal.status == Status::Optimal => {
                return Some(apply(scenario, |it| seal.apply(&mut it.world), path));
            }
            (Self::Map, _) => {
                let save = |replay: Replay| apply(scenario, |it| carry_on(&replay, it), path);
                return Some(replay(scenario, answer)?.and_then(save));
            }
            (_, Answer::Field(field)) if field.status == Status::Optimal => FieldFormat::of(path)
                .and_then(|format| {
                    write_file(path, |out| {
                        let out = &mut budget.timed(out);
                        match self {
                            Self::Allocation => report.write_allocation(format, out),
                            Self::Flow => format.write_flow_at(field, georeference, out),
                            _ => format.write_values_at(field, georeference, out),
                        }
                    })
                }),
            (_, Answer::Matrix(matrix)) if matrix.status == Status::Optimal => {
                FieldFormat::of(path).and_then(|format| {
                    write_file(path, |out| report.write_matrix(format, budget.timed(out)))
                })
            }
            _ => return None,
        };
        Some(saved.map_err(Failure::from))
    }
}

/// Gives `None` if no answer has a plan or a network.
fn save_lines(solved: &Solved, crs: Crs, path: &Path) -> Option<Result<(), inroad_io::Error>> {
    let file = GeoJson::new(solved.scenario.georeference.as_ref(), crs).and_then(|mut file| {
        solved.reports().try_for_each(|report| file.add(&report)).map(|()| file)
    });
    match file {
        Ok(file) if file.is_empty() => None,
        Ok(file) => Some(write_file(path, |out| file.write(out))),
        Err(error) => Some(Err(error.in_file(path))),
    }
}

fn replay(scenario: &Scenario, answer: &Answer) -> Option<Result<Replay, Failure>> {
    let Scenario { world, query, .. } = scenario;
    let replay = match answer {
        Answer::Route(Route { plan: Some(plan), .. }) => check::plan(world, query, plan),
        Answer::Connection(Connection { network: Some(it), .. }) => {
            check::network(world, query, it)
        }
        _ => return None,
    };
    Some(replay.map_err(|cause| Failure::new(format!("the answer cannot be applied: {cause}"))))
}

/// Leaves a scenario's cells, blocks and switches as a plan or a network has.
fn carry_on(replay: &Replay, scenario: &mut Scenario) -> Result<(), inroad::Error> {
    scenario.query.holding.extend(replay.switches().clone());
    replay.apply(&mut scenario.world)
}

fn apply(
    scenario: &Scenario,
    change: impl FnOnce(&mut Scenario) -> Result<(), inroad::Error>,
    path: &Path,
) -> Result<(), Failure> {
    let mut changed = scenario.clone();
    change(&mut changed).map_err(|error| scenario.locate(error))?;
    Ok(changed.save(path)?)
}

/// The path of an output for one input.
pub fn fill(pattern: &Path, input: &Input) -> PathBuf {
    let filled = pattern.to_str().map(|text| text.replace(PLACEHOLDER, &input.stem()));
    filled.map_or_else(|| pattern.into(), PathBuf::from)
}
