//! One file, with its answer in full and the progress of its search.

use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget};
use inroad::{Cost, Planner, Progress, Question};

use super::job::Job;
use crate::console::{self, Look};
use crate::exit::{Exit, Failure};
use crate::input::Input;
use crate::interrupt;
use crate::reading::Storage;

pub fn run(job: &Job, storage: &Storage, input: &Input, began: Instant) -> Result<Exit, Failure> {
    let targets = job.outputs.check(std::slice::from_ref(input))?;
    let budget = job.args.search.budget.since(began);
    let scenario = match job.read(&storage.reading(budget), input, &targets) {
        Err(Failure { stopped: Some(stop), .. }) => {
            let look = Look::new(job.args.json);
            console::print(|out| look.write_stopped(job.question, stop, None, out))?;
            return Ok(Exit::Unknown);
        }
        read => read?,
    };
    storage.close();
    let mut planner = job.args.search.planner();
    planner.set_threads(job.args.threads.map_or(0, usize::from));
    let line = watch(job.question, &mut planner);
    let solved = interrupt::deferred(|| job.solve(&mut planner, scenario, input, budget));
    line.inspect(ProgressBar::finish_and_clear);
    // The search's memory is better spent on the picture.
    drop(planner);
    let mut solved = solved?;
    // A file that cannot be written must not cost the answer, nor a closed pipe the file.
    let saved = job.outputs.save(&mut solved, input, budget);
    solved.notes.iter().for_each(console::note);
    let look = Look::new(job.args.json);
    let printed = console::print(|out| solved.reports().try_for_each(|it| look.write(it, out)));
    saved.and(printed).map(|_| solved.status().into())
}

/// Once a search has run for a second, shows how much of a field is done, or else the cost of
/// the best answer and its bound.
fn watch(question: Question, planner: &mut Planner) -> Option<ProgressBar> {
    const LENGTH: usize = 1000;
    let template = match question {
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

fn rounded(cost: Cost) -> String {
    cost.as_whole().map_or_else(|| format!("{:.2}", cost.as_f64()), |whole| whole.to_string())
}
