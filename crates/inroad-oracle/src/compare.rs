//! Puts each case to the planner in every way that it can be answered.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use inroad::{Answer, Engine, Error, Limits, Planner, Query, Question, Status, World, check};

use crate::brute::Grid;
use crate::case::Case;
use crate::edit::Edited;
use crate::generate::Generator;
use crate::judge::{Truth, Verdict, ensure, is_decided, judge_why_not, needs_no_work};
use crate::{Random, Tally, kept_fields, slices};

/// An answer that is wrong. It prints with its case as a scenario file.
#[derive(Clone)]
pub struct Failure(pub(crate) String);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}

/// Compares planners with the brute force. It keeps them from trial to trial, as a game would.
#[derive(Debug, Default)]
pub struct Comparer {
    planner: Planner,
    /// It is asked less often, so it also shows whether an answer depends on earlier ones.
    portable: Planner,
    disabled: Vec<Engine>,
    limits: Limits,
    latest: Option<Result<Answer, Error>>,
    themes: Vec<String>,
    tally: Tally,
}

impl Comparer {
    /// One that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that draws its worlds from these [themes](crate::themes), or from all if there are none.
    pub fn with_themes(themes: &[String]) -> Self {
        Self { themes: themes.to_vec(), ..Self::default() }
    }

    /// What the trials so far have covered.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Makes a world and asks about it, sometimes again after edits. Each case goes through every
    /// engine that accepts it, with and without vector instructions, and under tight limits.
    ///
    /// # Errors
    ///
    /// The first answer that is wrong, or the planner's panic.
    pub fn trial(&mut self, random: &mut Random) -> Result<(), Failure> {
        let generator = Generator::new(random, &self.themes);
        let mut edited = generator.world(random);
        let (mut case, mut twin) = (generator.case(random, &edited), edited.clone());
        self.tally.worlds += 1;
        for round in 0..generator.rounds(random) {
            if round > 0 {
                // A clone goes its own way, and the planners meet the two in turn.
                match random.range(0..=7) {
                    0 => twin = edited.clone(),
                    1 | 2 => {
                        std::mem::swap(&mut edited, &mut twin);
                        generator.ask_again(random, &edited, &mut case);
                    }
                    _ => {}
                }
                generator.vary(random, &mut edited, &mut case);
            }
            let trial =
                || edited.verify().and_then(|()| self.compare(random, &case, Some(&edited)));
            let verdict = catch_unwind(AssertUnwindSafe(trial));
            if let Err(words) = verdict.unwrap_or_else(|_| Err("it panicked".into())) {
                let origin = format!("theme {:?}, round {round}", generator.theme());
                return Err(self.fail(&words, &origin, &format!("{}{case}", edited.history())));
            }
        }
        Ok(())
    }

    /// Puts one question to the planner in all the ways that [`trial`](Self::trial) does. The world
    /// must be as small as those of a trial.
    ///
    /// # Errors
    ///
    /// The first answer that is wrong.
    pub fn examine(
        &mut self,
        question: Question,
        world: &World,
        query: &Query,
    ) -> Result<(), Failure> {
        let case = Case { world: world.clone(), question, query: query.clone() };
        let verdict = self.compare(&mut Random::seeded(0), &case, None);
        verdict.map_err(|words| self.fail(&words, "given", &case.to_string()))
    }

    fn fail(&mut self, words: &str, origin: &str, case: &str) -> Failure {
        let Self { planner, disabled, limits, latest, themes, tally, .. } = std::mem::take(self);
        self.themes = themes;
        self.tally = Tally { failures: tally.failures + 1, ..tally };
        let ran: Vec<_> = planner.stages().iter().map(|stage| stage.engine).collect();
        let answer =
            format!("{latest:?}").replace("Cell ", "").replace("x: ", "").replace(" y: ", " ");
        Failure(format!(
            "{words}\n# {origin}, ran {ran:?}, disabled {disabled:?}, {limits:?}\n\
             # {answer:.900}\n{case}"
        ))
    }

    /// It also asks about the `edited` world that the case has a copy of, and one built afresh.
    fn compare(&mut self, random: &mut Random, case: &Case, edited: Option<&Edited>) -> Verdict {
        if !Grid::can_hold(case) {
            return Ok(());
        }
        let seen = &case.as_seen();
        let grid = Grid::new(seen);
        let mut truth = Truth::new(&grid);
        if let Some(edited) = edited {
            // Only the original keeps its tables from round to round.
            let planner = self.planner.set_limits(Limits::new()).set_disabled(&[]);
            if random.chance(40) {
                // A unit that is unknown is reported by the question itself.
                let _ = planner.prepare(&edited.world, &case.query);
            }
            let answer = planner.ask(case.question, &edited.world, &case.query);
            let verdict = truth.judge(seen, &answer);
            verdict.map_err(|words| format!("in the original: {words}\n# {answer:?}"))?;
        }
        if let Some(model) =
            edited.filter(|edited| edited.has_history()).map(|edited| &edited.model)
        {
            let world = model.build().map_err(|error| format!("it cannot be built: {error}"))?;
            let answer = Planner::new().ask(case.question, &world, &case.query);
            let verdict = truth.judge(seen, &answer);
            verdict.map_err(|words| format!("in a world built afresh: {words}\n# {answer:?}"))?;
        }
        kept_fields::compare(&mut self.planner, &mut random.clone(), case, &mut self.tally)?;
        if case.question == Question::Route {
            let planner = self.planner.set_limits(Limits::new()).set_disabled(&[]);
            slices::compare_slices(planner, random, &case.world, &case.query)?;
            slices::compare_batch(planner, random, case)?;
        }
        self.disabled.clear();
        loop {
            let decided = self.ask(case, seen, &mut truth, Limits::new())?.is_none_or(is_decided);
            ensure!(decided, "it is not decided within the default limits");
            let ran = self.planner.stages().iter().map(|stage| stage.engine);
            let optional: Vec<Engine> = ran
                .filter(|ran| {
                    ![Engine::Exact, Engine::General, Engine::Steiner, Engine::Cut].contains(ran)
                })
                .collect();
            if self.disabled.is_empty() || random.chance(20) {
                self.ask_portable(case)?;
            }
            if self.disabled.is_empty() || random.chance(30) {
                self.ask_under_limits(random, case, &grid, &mut truth)?;
            }
            if optional.is_empty() {
                return self.ask_why_not(random, case, &truth);
            }
            let engine = random.pick(&optional);
            ensure!(!self.disabled.contains(&engine), "{engine} ran though it is disabled");
            self.disabled.push(engine);
        }
    }

    fn ask_why_not(&mut self, random: &mut Random, case: &Case, truth: &Truth) -> Verdict {
        let Truth::Plans(plans) = truth else { return Ok(()) };
        let asked = random.chance(if plans.exist() { 5 } else { 50 });
        if !asked || case.question != Question::Route {
            return Ok(());
        }
        let work = random.maybe(20, |random| random.range(0..=5000));
        self.limits = work.map_or_else(Limits::new, |work| Limits::new().work(work.into()));
        self.disabled.clear();
        let planner = self.planner.set_limits(self.limits.clone()).set_disabled(&[]);
        let why = planner
            .why_not(&case.world, &case.query)
            .map_err(|error| format!("why not: {error}"))?;
        let Some(why) = why else {
            ensure!(plans.exist() || work.is_some(), "why not: no reason is given");
            return Ok(());
        };
        ensure!(!plans.exist(), "why not: there is a plan");
        ensure!(why.stopped.is_none() || work.is_some(), "why not: the default limits stop it");
        judge_why_not(&case.as_seen(), &why)
            .map_err(|words| format!("why not: {words}\n# {why:?}"))?;
        self.tally.remedies += why.remedies.len() as u64;
        Ok(())
    }

    fn ask_portable(&mut self, case: &Case) -> Verdict {
        let planner = self.portable.set_portable(true).set_disabled(&self.disabled);
        let answer = planner.ask(case.question, &case.world, &case.query);
        let ran: Vec<_> = planner.stages().iter().map(|stage| stage.engine).collect();
        let is_equal = self.latest.as_ref() == Some(&answer);
        ensure!(is_equal, "a portable planner runs {ran:?}, and says {answer:?}");
        Ok(())
    }

    fn ask_under_limits(
        &mut self,
        random: &mut Random,
        case: &Case,
        grid: &Grid,
        truth: &mut Truth,
    ) -> Verdict {
        let scale = random.range(0..=14);
        let amount = random.range(0..=255) << scale >> 8;
        if random.chance(15) {
            return self
                .ask(case, grid.case, truth, Limits::new().memory(8 * amount as usize))
                .map(drop);
        }
        let status = self
            .ask(case, grid.case, truth, Limits::new().work(amount.into()))?
            .map(Answer::status);
        let open = matches!(status, Some(Status::Feasible | Status::Unknown));
        let promised = open && self.disabled.is_empty() && needs_no_work(grid, truth);
        ensure!(!promised, "it is of a class that the work limit must not stop");
        if self.disabled.is_empty() {
            let Case { world, question, query } = case;
            let answer = Planner::new().set_limits(self.limits.clone()).ask(
                *question,
                &world.clone(),
                query,
            );
            ensure!(self.latest.as_ref() == Some(&answer), "a new planner says {answer:?}");
        }
        Ok(())
    }

    /// The answer, once it is found true, or `None` for a case that is rightly an error.
    fn ask(
        &mut self,
        case: &Case,
        seen: &Case,
        truth: &mut Truth,
        limits: Limits,
    ) -> Result<Option<&Answer>, String> {
        (self.limits, self.latest) = (limits.clone(), None);
        let planner = self.planner.set_limits(limits).set_disabled(&self.disabled);
        let answer = self.latest.insert(planner.ask(case.question, &case.world, &case.query));
        truth.judge(seen, answer)?;
        let answer = answer.as_ref().ok();
        if let Some(answer) = answer.filter(|_| case.query.unit.is_some()) {
            check_as_unit(case, answer).map_err(|fault| format!("check, as the unit: {fault}"))?;
        }
        self.tally.count(case.question, answer.map(Answer::status), self.planner.stages());
        Ok(answer)
    }
}

/// The judges give the checker the scenario that the unit sees. This gives it the unit.
fn check_as_unit(
    Case { world, query, .. }: &Case,
    answer: &Answer,
) -> Result<(), check::Rejection> {
    match answer {
        Answer::Route(route) => {
            route.plan.iter().try_for_each(|plan| check::plan(world, query, plan).map(drop))
        }
        Answer::Connection(connection) => connection
            .network
            .iter()
            .try_for_each(|network| check::network(world, query, network).map(drop)),
        Answer::Seal(seal) if seal.status != Status::Unknown => check::seal(world, query, seal),
        _ => Ok(()),
    }
}
