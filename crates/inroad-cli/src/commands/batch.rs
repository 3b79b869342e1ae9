//! One question for many files, on all cores, with the results in the order of the files.
//!
//! Each thread reads, solves and formats a file by itself. All that they do one at a time is to
//! hand over finished bytes.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use indicatif::ProgressBar;
use inroad::{Planner, Status};
use inroad_io::answer::Unanswered;
use rayon::prelude::*;

use super::job::Job;
use super::targets::Targets;
use crate::console::{self, Look, Pipe};
use crate::exit::{Exit, Failure};
use crate::input::{self, Input};
use crate::interrupt;
use crate::reading::{Reading, Storage};

const IN_MEMORY: &str = "memory takes every write";

pub fn run(job: &Job, storage: &Storage, inputs: &[Input]) -> Result<Exit, Failure> {
    let targets = job.outputs.check(inputs)?;
    let threads = job.args.threads.or_else(|| std::thread::available_parallelism().ok());
    let threads = threads.map_or(1, usize::from).min(inputs.len());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
        Failure::new(format!("cannot start {threads} threads: {cause}"))
            .with_hint("lower --threads")
    })?;
    let reading = || storage.reading(job.args.search.budget.since(Instant::now()));
    if targets.replaces_any {
        // The output of one file could replace what only a later one names.
        let refusal = |input| job.survey(&reading(), input, &targets).err();
        pool.install(|| inputs.par_iter().find_map_first(refusal)).map_or(Ok(()), Err)?;
    }
    let (look, next) = (Look::new(job.args.json), AtomicUsize::new(0));
    let queue = Mutex::new(Queue::new(inputs));
    let work = |_: rayon::BroadcastContext| {
        let mut planner = job.args.search.planner();
        planner.set_threads(1);
        while !interrupt::is_requested() {
            let index = next.fetch_add(1, Relaxed);
            let Some(input) = inputs.get(index) else { break };
            let entry = Entry::new(job, &mut planner, &reading(), input, &targets, look);
            if !queue.lock().unwrap_or_else(PoisonError::into_inner).hand_in(index, entry) {
                break;
            }
        }
    };
    interrupt::deferred(|| pool.broadcast(work));
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
}

/// All that is printed about one file.
struct Entry {
    outcome: Result<Status, Failure>,
    text: Vec<u8>,
    notes: Vec<String>,
}

impl Entry {
    fn new(
        job: &Job,
        planner: &mut Planner,
        reading: &Reading,
        input: &Input,
        targets: &Targets,
        look: Look,
    ) -> Self {
        let (file, level) = (input::name(&input.path), input.level.as_deref());
        let (mut text, mut notes) = (Vec::new(), Vec::new());
        let outcome = job.read(reading, input, targets).and_then(|scenario| {
            let mut solved = job.solve(planner, scenario, input, reading.budget)?;
            job.outputs.save(&mut solved, input, reading.budget)?;
            notes.extend(solved.notes.iter().map(|note| format!("{input}: {note}")));
            for report in solved.reports() {
                let report = report.file(&file).level(level).brief(true);
                look.write(report, &mut text).map_err(|cause| Failure::io(input, &cause))?;
            }
            Ok(solved.status())
        });
        let outcome = outcome.or_else(|failure| {
            text.clear();
            if let Some(stop) = failure.stopped {
                look.write_stopped(job.question, stop, Some(input), &mut text).expect(IN_MEMORY);
                return Ok(Status::Unknown);
            }
            let failure = failure.about_input(input);
            if let Look::Json = look {
                let line = Unanswered::error(&failure.cause).file(&file, level);
                line.write_json(&mut text).expect(IN_MEMORY);
            }
            Err(failure)
        });
        Self { outcome, text, notes }
    }
}

/// Holds entries back until all before them are printed.
struct Queue {
    total: usize,
    /// Whether any of them is one level of a project.
    has_levels: bool,
    waiting: BTreeMap<usize, Entry>,
    /// The status of each file that was printed, or `None` for a bad one.
    statuses: Vec<Option<Status>>,
    pipe: Result<Pipe, Failure>,
    bar: Option<ProgressBar>,
    /// Whether results go to the terminal that the bar is on.
    shares_terminal: bool,
}

impl Queue {
    fn new(inputs: &[Input]) -> Self {
        let total = inputs.len();
        Self {
            total,
            has_levels: inputs.iter().any(|input| input.level.is_some()),
            waiting: BTreeMap::new(),
            statuses: Vec::with_capacity(total),
            pipe: Ok(Pipe::Open),
            bar: console::progress("{wide_bar} {pos}/{len} files, {eta} to go", total),
            shares_terminal: io::stdout().is_terminal(),
        }
    }

    /// Prints what is due, and returns whether more is wanted.
    fn hand_in(&mut self, index: usize, entry: Entry) -> bool {
        self.bar.iter().for_each(|bar| bar.inc(1));
        self.waiting.insert(index, entry);
        while matches!(self.pipe, Ok(Pipe::Open)) {
            let Some(entry) = self.waiting.remove(&self.statuses.len()) else { return true };
            self.pipe = self.print(&entry);
            self.statuses.push(entry.outcome.ok());
        }
        false
    }

    fn print(&self, entry: &Entry) -> Result<Pipe, Failure> {
        let print = || {
            entry.notes.iter().for_each(console::note);
            entry.outcome.as_ref().err().into_iter().for_each(console::complain);
            console::print(|out| out.write_all(&entry.text))
        };
        let is_seen = self.shares_terminal || entry.outcome.is_err() || !entry.notes.is_empty();
        match &self.bar {
            Some(bar) if is_seen => bar.suspend(print),
            _ => print(),
        }
    }

    /// Prints the counts. Files that were left out count as unknown.
    fn finish(self) -> Result<Exit, Failure> {
        drop(self.bar);
        let left_out = self.total - self.statuses.len();
        if self.pipe? == Pipe::Open {
            let count = |status| self.statuses.iter().filter(|&&other| other == status).count();
            let by_status = Status::ALL.iter().map(|&status| (count(Some(status)), status.name()));
            let counts = by_status.chain([(count(None), "bad"), (left_out, "not started")]);
            let counts = counts.filter(|&(count, _)| count > 0);
            let counts: Vec<_> = counts.map(|(count, name)| format!("{count} {name}")).collect();
            let files = match (self.has_levels, self.total) {
                (true, _) => "levels",
                (false, 1) => "file",
                (false, _) => "files",
            };
            console::note(format_args!("{} {files}: {}", self.total, counts.join(", ")));
        }
        let exits = self.statuses.iter().map(|status| status.map_or(Exit::BadInput, Exit::from));
        Ok(exits.fold(if left_out > 0 { Exit::Unknown } else { Exit::Success }, Exit::max))
    }
}
