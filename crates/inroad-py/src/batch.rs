//! Many questions at once, on several threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use inroad::interface::Table;
use inroad::{Planner, Question};
use inroad_binding::{Job, Request, Result};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{exception, warn};
use crate::handles::{Answer, World};
use crate::interrupt::{INTERVAL, Watch};
use crate::planners;
use crate::value::Packer;

type Outcome = Result<inroad_binding::Answer>;

#[pyfunction]
pub fn ask_all<'py>(
    py: Python<'py>,
    question: &str,
    jobs: Vec<(Bound<'py, World>, Bound<'py, PyDict>)>,
    threads: Option<usize>,
) -> PyResult<Vec<Answer>> {
    let question =
        question.parse::<Question>().map_err(|error| exception(py, "", &error.into()))?;
    let blame = |index: usize, error| exception(py, &format!("query {index}: "), &error);
    let watch = Watch::new();
    let jobs = jobs.iter().enumerate().map(|(index, (world, options))| {
        py.check_signals()?;
        let mut packer = Packer::default();
        let options = packer.arguments(Some(options))?;
        let mut request = Request::new(&watch, Table::default(), packer.parts);
        let job = Job::new(question, world.get().0.clone(), options, &mut request);
        warn(py, request.warnings)?;
        job.map_err(|error| blame(index, error))
    });
    let jobs = jobs.collect::<PyResult<Vec<_>>>()?;

    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let count = threads.unwrap_or_else(cores).min(jobs.len());
    let mut lent: Vec<_> = (0..count).map(|_| planners::borrow(py)).collect();
    // Jobs that already have a thread each do not start more.
    for planner in &mut lent {
        planner.set_threads(if count > 1 { 1 } else { threads.unwrap_or(0) });
    }
    let outcomes = py.detach(|| share(jobs, &mut lent, &watch));
    lent.into_iter().rev().for_each(|planner| planners::give_back(py, planner));
    watch.finish(py)?;
    // Jobs are taken in order, so all those before the first that fails have run.
    let answer = |(index, outcome): (usize, Outcome)| match outcome {
        Ok(answer) => Ok(Answer(answer.into())),
        Err(error) => Err(blame(index, error)),
    };
    outcomes?.into_iter().enumerate().map(answer).collect()
}

/// Runs jobs on a thread for each planner, until one fails. This thread only watches for signals.
fn share(
    jobs: Vec<Job>,
    planners: &mut [Box<Planner>],
    watch: &Watch,
) -> std::io::Result<Vec<Outcome>> {
    let outcomes: Vec<OnceLock<Outcome>> = jobs.iter().map(|_| OnceLock::new()).collect();
    run_each(jobs.into_iter().zip(&outcomes), planners, watch)?;
    Ok(outcomes.into_iter().map_while(OnceLock::into_inner).collect())
}

fn run_each<'a>(
    jobs: impl Iterator<Item = (Job, &'a OnceLock<Outcome>)> + Send,
    planners: &mut [Box<Planner>],
    watch: &Watch,
) -> std::io::Result<()> {
    let waiting = Mutex::new(jobs);
    let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |planner: &mut Planner| {
        while !watch.is_interrupted() {
            let Some((job, outcome)) = waiting().next() else { break };
            if outcome.get_or_init(|| job.run(planner)).is_err() {
                waiting().by_ref().for_each(drop);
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
        Ok(())
    })
}
