//! The questions, put to one file at a time.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget};
use inroad::{Answer, Cost, Direction, Limits, Planner, Progress, Question, WhyNot};
use inroad_io::answer::Report;
use inroad_io::{Reader, Scenario};

use super::after::After;
use super::batch;
use super::outputs::{Output, Outputs};
use crate::args::{AfterArgs, AskArgs};
use crate::console::{self, Look};
use crate::exit::{Exit, Failure};
use crate::{input, interrupt};

/// A question with all its flags, ready for any file.
pub struct Job {
    question: Question,
    reader: Reader,
    explains: bool,
    is_corridor: bool,
    after: After,
    pub args: AskArgs,
    pub outputs: Outputs,
}

/// A file with its answer.
pub struct Solved {
    pub scenario: Scenario,
    pub answer: Answer,
    pub why_not: Option<WhyNot>,
    /// Lines for standard error.
    pub notes: Vec<String>,
}

impl Solved {
    pub fn report(&self) -> Report<'_> {
        let Scenario { world, query, .. } = &self.scenario;
        Report::new(world, query, &self.answer).why_not(self.why_not.as_ref())
    }
}

impl Job {
    pub fn new(question: Question, mut args: AskArgs) -> Result<Self, Failure> {
        args.query.check(question)?;
        let (reader, draw) = (args.reading.reader()?, args.draw.take());
        let job = Self {
            question,
            reader,
            explains: false,
            is_corridor: false,
            after: After::NONE,
            args,
            outputs: Outputs::default(),
        };
        Ok(job.writing(Output::Picture, draw))
    }

    /// A field that runs through each cell, whatever the file says.
    pub fn corridor(args: AskArgs) -> Result<Self, Failure> {
        if args.query.has("direction") {
            return Err(
                Failure::new("`corridor` does not read --direction").with_hint("it is for `field`")
            );
        }
        Ok(Self { is_corridor: true, ..Self::new(Question::Field, args)? })
    }

    pub fn after(self, args: &AfterArgs) -> Result<Self, Failure> {
        Ok(Self { after: After::read(args, &self.args.files)?, ..self })
    }

    pub fn explaining(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    pub fn writing(mut self, output: Output, pattern: Option<PathBuf>) -> Self {
        self.outputs.add(output, pattern);
        self
    }

    pub fn run(&self, began: Instant) -> Result<Exit, Failure> {
        interrupt::listen();
        match &self.args.files[..] {
            [file] if input::is_stdin(file) || !file.is_dir() => self.run_one(file, began),
            paths => {
                // Bad rules are one fault, not one for each file.
                self.reader.read_rules()?;
                batch::run(self, &input::expand(paths, self.args.reading.rules())?)
            }
        }
    }

    fn run_one(&self, file: &Path, began: Instant) -> Result<Exit, Failure> {
        self.outputs.check(&[file])?;
        let scenario = self.read(file)?;
        let mut planner = self.args.search.planner();
        let line = self.watch(&mut planner);
        let solved = interrupt::deferred(|| self.solve(&mut planner, scenario, file, began));
        line.inspect(ProgressBar::finish_and_clear);
        // The search's memory is better spent on the picture.
        drop(planner);
        let mut solved = solved?;
        // A file that cannot be written must not cost the answer, nor a closed pipe the file.
        let saved = self.outputs.save(&mut solved, file);
        solved.notes.iter().for_each(console::note);
        let printed = console::print(|out| Look::new(self.args.json).write(solved.report(), out));
        saved.and(printed).map(|_| solved.answer.status().into())
    }

    /// Once a search has run for a second, shows how much of a field is done, or else the cost of
    /// the best answer and its bound.
    fn watch(&self, planner: &mut Planner) -> Option<ProgressBar> {
        const LENGTH: usize = 1000;
        let template = match self.question {
            Question::Field | Question::Matrix => "{elapsed} {wide_bar} {percent}%",
            _ => "{spinner} {elapsed} {wide_msg}",
        };
        let line = console::progress(template, LENGTH)?;
        line.set_draw_target(ProgressDrawTarget::hidden());
        let later = line.clone();
        // A thread that cannot be started only leaves the line hidden.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(Duration::from_secs(1));
            if !later.is_finished() {
                later.set_draw_target(ProgressDrawTarget::stderr());
                later.enable_steady_tick(Duration::from_millis(100));
            }
        });
        let bar = line.clone();
        planner.set_field_progress(move |share| bar.set_position((share * LENGTH as f64) as u64));
        let shared = line.clone();
        planner.set_progress(move |Progress { cost, bound, .. }| {
            let best = cost.map_or("none".to_owned(), rounded);
            let bound = rounded(bound);
            shared.set_message(format!("best {best}, bound {bound}; Ctrl-C takes the best so far"));
        });
        Some(line)
    }

    pub fn read(&self, file: &Path) -> Result<Scenario, Failure> {
        let mut scenario = input::scenario(&self.reader, file)?;
        if self.is_corridor {
            (scenario.query.direction, scenario.query.flow) = (Direction::Through, false);
        }
        self.args.query.apply(self.question, &mut scenario)?;
        self.after.apply(&mut scenario)?;
        self.outputs.check_scenario(&scenario, file)?;
        Ok(scenario)
    }

    pub fn solve(
        &self,
        planner: &mut Planner,
        scenario: Scenario,
        file: &Path,
        began: Instant,
    ) -> Result<Solved, Failure> {
        let (search, Scenario { world, query, .. }) = (&self.args.search, &scenario);
        planner.set_limits(search.limits(Limits::new(), began));
        let answer = planner
            .ask(self.question, world, query)
            .map_err(|error| self.args.query.blame(&scenario, file, error))?;
        let mut notes = search.stages(planner);
        if self.question.reads("holding", query) {
            notes.extend(inroad_io::items::misspelt(world.rules()));
            notes.extend(idle_items(&scenario));
        }
        if self.question == Question::Field {
            notes.extend(inroad_io::answer::blocked_goal(world, query));
        }
        let why_not = self.explains.then(|| {
            planner.set_limits(search.limits(Limits::new(), began));
            // The verdict stands even if its reasons cannot be found.
            planner.explain(world, query, &answer).ok().flatten()
        });
        Ok(Solved { answer, why_not: why_not.flatten(), notes, scenario })
    }
}

/// An item that changes nothing is allowed, but is more often a slip.
fn idle_items(Scenario { world, query, .. }: &Scenario) -> impl Iterator<Item = String> {
    let idle = query.holding.keys().filter(|item| !world.rules().items().contains(item));
    idle.map(|item| format!("holding {item:?} has no effect: no terrain or tool names that item"))
}

fn rounded(cost: Cost) -> String {
    cost.as_whole().map_or_else(|| format!("{:.2}", cost.as_f64()), |whole| whole.to_string())
}
