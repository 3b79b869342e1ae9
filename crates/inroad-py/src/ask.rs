//! Puts questions to planners, without the GIL.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use inroad::{Engine, Limits, Planner, Query, Question, Route, Status};
use inroad_io::answer::Claim;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::Answer;
use crate::convert::{Pair, named, pair};
use crate::error::{OrRaise, in_query};
use crate::inputs::Inputs;
use crate::interrupt::{INTERVAL, Watch};
use crate::world::World;
use crate::{array, query};

/// The planners at rest, which keep their memory for the next call.
///
/// It is locked only under the GIL, so a forked process never finds it locked.
fn idle(_: Python<'_>) -> MutexGuard<'static, Vec<Planner>> {
    static IDLE: Mutex<Vec<Planner>> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyfunction]
pub fn release_memory(py: Python<'_>) {
    idle(py).clear();
}

/// Lends some planners to `search`, which runs without the GIL until it ends or is interrupted.
fn with_planners<T: Send>(
    py: Python<'_>,
    count: usize,
    search: impl FnOnce(&mut [Planner], &Watch) -> T + Send,
) -> PyResult<T> {
    let mut planners: Vec<_> = (0..count).map(|_| idle(py).pop().unwrap_or_default()).collect();
    let watch = Watch::new();
    let found = py.detach(|| search(&mut planners, &watch));
    for mut planner in planners.into_iter().rev() {
        planner.set_limits(Limits::new());
        idle(py).push(planner);
    }
    watch.finish(py).map(|()| found)
}

/// A question, ready to be asked on any thread.
struct Job {
    question: Question,
    world: Arc<inroad::World>,
    query: Query,
    limits: Limits,
    inputs: Inputs,
}

impl Job {
    fn new(question: Question, world: &World, keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let snapshot = world.snapshot();
        let (mut query, limits) = query::read(question, &snapshot, world.query.clone(), keywords)?;
        world.resolve_points(&snapshot, &mut query)?;
        Ok(Self { question, world: snapshot, query, limits, inputs: world.inputs.clone() })
    }

    fn run(&self, planner: &mut Planner, watch: &Watch) -> Found {
        planner.set_limits(watch.guard(&self.limits)).ask(self.question, &self.world, &self.query)
    }

    fn answered(self, answer: inroad::Answer) -> Answer {
        Answer { world: self.world, query: self.query, answer, why_not: None, inputs: self.inputs }
    }
}

type Found = Result<inroad::Answer, inroad::Error>;

#[pyfunction]
pub fn ask(question: &str, world: &World, keywords: &Bound<'_, PyDict>) -> PyResult<Answer> {
    let job = Job::new(named(question)?, world, keywords)?;
    let found =
        with_planners(keywords.py(), 1, |planners, watch| job.run(&mut planners[0], watch))?;
    Ok(job.answered(found.or_raise()?))
}

/// A field, and its values if the answer has given them up. A large one does, where it is quick to
/// find [again](ask_again), so that they are not held twice.
#[pyfunction]
pub fn ask_field<'py>(
    world: &World,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<(Answer, Option<Bound<'py, PyArray2<f64>>>)> {
    const LARGE: usize = 1 << 20;
    let (py, job) = (keywords.py(), Job::new(Question::Field, world, keywords)?);
    let (found, is_quick) = with_planners(py, 1, |planners, watch| {
        let found = job.run(&mut planners[0], watch);
        (found, planners[0].stages().iter().all(|stage| stage.engine == Engine::Weighted))
    })?;
    let (mut found, shape) = (found.or_raise()?, [job.world.height(), job.world.width()]);
    let values = match &mut found {
        inroad::Answer::Field(field) if is_quick && shape[0] * shape[1] >= LARGE => {
            field.take_f64()
        }
        _ => None,
    };
    let array = values.map(|values| PyArray1::from_vec(py, values).reshape(shape)).transpose()?;
    Ok((job.answered(found), array))
}

/// The same answer, found anew.
#[pyfunction]
pub fn ask_again(py: Python<'_>, answer: &Answer) -> PyResult<Answer> {
    let (world, query) = (answer.world.clone(), answer.query.clone());
    let (question, inputs) = (answer.answer.question(), answer.inputs.clone());
    let job = Job { question, world, query, limits: Limits::new(), inputs };
    let found = with_planners(py, 1, |planners, watch| job.run(&mut planners[0], watch))?;
    Ok(job.answered(found.or_raise()?))
}

#[pyfunction]
pub fn why_not(world: &World, keywords: &Bound<'_, PyDict>) -> PyResult<Option<Answer>> {
    let job = Job::new(Question::Route, world, keywords)?;
    let why_not = with_planners(keywords.py(), 1, |planners, watch| {
        planners[0].set_limits(watch.guard(&job.limits)).why_not(&job.world, &job.query)
    })?;
    let unreachable = job.answered(inroad::Answer::Route(Route::new(Status::Unreachable)));
    Ok(why_not.or_raise()?.map(|why_not| Answer { why_not: Some(why_not), ..unreachable }))
}

/// The same answer with its reasons, which are searched for under the default limits.
#[pyfunction]
pub fn explain(py: Python<'_>, source: &Answer) -> PyResult<Answer> {
    let Answer { world, query, answer, .. } = source;
    let why_not = with_planners(py, 1, |planners, watch| {
        planners[0].set_limits(watch.guard(&Limits::new())).explain(world, query, answer)
    })?;
    Ok(Answer {
        world: world.clone(),
        query: query.clone(),
        answer: answer.clone(),
        why_not: why_not.or_raise()?,
        inputs: source.inputs.clone(),
    })
}

#[pyfunction]
pub fn chokepoints<'py>(
    world: &World,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Option<Bound<'py, PyArray2<i64>>>> {
    let (py, job) = (keywords.py(), Job::new(Question::Seal, world, keywords)?);
    let found = with_planners(py, 1, |planners, watch| {
        planners[0].set_limits(watch.guard(&job.limits)).chokepoints(&job.world, &job.query)
    })?;
    found.or_raise()?.ok().map(|cells| array::of_cells(py, cells)).transpose()
}

#[pyfunction]
pub fn ask_all<'py>(
    py: Python<'py>,
    question: &str,
    jobs: Vec<(Bound<'py, World>, Bound<'py, PyDict>)>,
    threads: Option<usize>,
) -> PyResult<Vec<Answer>> {
    let question = named(question)?;
    let jobs = jobs.iter().enumerate().map(|(index, (world, keywords))| {
        py.check_signals()?;
        Job::new(question, world.get(), keywords).map_err(|error| in_query(py, index, error))
    });
    let jobs = jobs.collect::<PyResult<Vec<_>>>()?;
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let count = threads.unwrap_or_else(cores).min(jobs.len());
    let found = with_planners(py, count, |planners, watch| share(&jobs, planners, watch))??;
    // Jobs are taken in order, so all those before the first that fails have run.
    let answers = jobs.into_iter().zip(found).enumerate().map(|(index, (job, found))| {
        Ok(job.answered(found.or_raise().map_err(|error| in_query(py, index, error))?))
    });
    answers.collect()
}

/// Runs jobs on a thread for each planner, until one fails. This thread only watches for signals.
fn share(jobs: &[Job], planners: &mut [Planner], watch: &Watch) -> std::io::Result<Vec<Found>> {
    let found: Vec<OnceLock<Found>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = |planner: &mut Planner| {
        while !watch.is_interrupted() {
            let index = next.fetch_add(1, Relaxed);
            let Some(job) = jobs.get(index) else { break };
            if found[index].get_or_init(|| job.run(planner, watch)).is_err() {
                next.store(jobs.len(), Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        let (alive, ended) = mpsc::channel::<()>();
        for planner in planners {
            let alive = alive.clone();
            thread::Builder::new().spawn_scoped(scope, move || {
                work(planner);
                drop(alive);
            })?;
        }
        drop(alive);
        while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
            watch.is_interrupted();
        }
        std::io::Result::Ok(())
    })?;
    Ok(found.into_iter().map_while(OnceLock::into_inner).collect())
}

/// What a check found: a line for people, and the first fault's kind, index and cell.
type Verdict = (String, Option<&'static str>, Option<usize>, Option<Pair>);

/// Checks some JSON against the query of `source`, or else of the world.
#[pyfunction]
pub fn check(
    world: &World,
    json: &str,
    source: Option<&Answer>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Verdict> {
    let claim = Claim::read_bytes("plan", json.as_bytes()).or_raise()?;
    let query = source.map_or(&world.query, |answer| &answer.query).clone();
    let snapshot = world.snapshot();
    let (mut query, _) = query::read(claim.question(), &snapshot, query, keywords)?;
    world.resolve_points(&snapshot, &mut query)?;
    let verdict = keywords.py().detach(|| claim.check(&snapshot, &query)).or_raise()?;
    let fault = verdict.fault();
    let (index, cell) = fault.map_or((None, None), |fault| (fault.index(), fault.cell()));
    Ok((verdict.to_string(), fault.map(|fault| fault.kind().name()), index, cell.map(pair)))
}
