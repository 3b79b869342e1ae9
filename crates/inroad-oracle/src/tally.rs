//! What a run has covered.

use std::fmt;

use inroad::{Engine, Question, Stage, Status};
use rustc_hash::FxHashMap;

/// Counts of the answers that were found true. It prints as two tables.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    /// The worlds that were made.
    pub worlds: u64,
    /// The worlds about which an answer was wrong.
    pub failures: u64,
    /// The remedies from `why_not` that were found to work.
    pub remedies: u64,
    /// The slices after which a field was not yet done.
    pub field_slices: u64,
    /// The fields that were repaired, and not made anew.
    pub repairs: u64,
    pub(crate) outcomes: FxHashMap<(Question, Option<Status>), u64>,
    pub(crate) engines: FxHashMap<(Question, Engine), u64>,
}

impl Tally {
    /// How many answers had this status, or with `None`, how many were rightly errors.
    pub fn answers(&self, question: Question, status: Option<Status>) -> u64 {
        self.outcomes.get(&(question, status)).copied().unwrap_or(0)
    }

    /// How often an engine had a part in an answer.
    pub fn runs(&self, question: Question, engine: Engine) -> u64 {
        self.engines.get(&(question, engine)).copied().unwrap_or(0)
    }

    pub(crate) fn count(&mut self, question: Question, status: Option<Status>, stages: &[Stage]) {
        *self.outcomes.entry((question, status)).or_default() += 1;
        for stage in stages.iter().filter(|_| status.is_some()) {
            *self.engines.entry((question, stage.engine)).or_default() += 1;
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.worlds += other.worlds;
        self.failures += other.failures;
        self.remedies += other.remedies;
        self.field_slices += other.field_slices;
        self.repairs += other.repairs;
        other
            .outcomes
            .iter()
            .for_each(|(&key, count)| *self.outcomes.entry(key).or_default() += count);
        other
            .engines
            .iter()
            .for_each(|(&key, count)| *self.engines.entry(key).or_default() += count);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = |name: &str, entry: &dyn Fn(Question) -> String| {
            let entries = Question::ALL.iter().map(|&question| format!("{:>11}", entry(question)));
            writeln!(f, "{name:<12}{}", String::from_iter(entries))
        };
        row("", &|question| question.to_string())?;
        for status in Status::ALL.iter().copied().map(Some).chain([None]) {
            row(status.map_or("bad input", Status::name), &|question| {
                self.answers(question, status).to_string()
            })?;
        }
        for &engine in Engine::ALL {
            row(engine.name(), &|question| self.runs(question, engine).to_string())?;
        }
        writeln!(f, "{} remedies", self.remedies)?;
        writeln!(f, "{} slices of fields, {} repairs", self.field_slices, self.repairs)?;
        write!(f, "{} worlds, {} with a wrong answer", self.worlds, self.failures)
    }
}
