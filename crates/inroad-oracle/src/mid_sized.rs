//! Compares the engines with each other, on maps where faults that need room can show.
//!
//! With no brute force to tell the truth, every plan is replayed, and all answers to one case must
//! be true together: with each engine off in turn, and on the map's mirror image.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use inroad::{Answer, Cost, Engine, Limits, Objective, Plan, Planner, Question, Status, check};

use crate::brute::same;
use crate::case::Case;
use crate::generate::Generator;
use crate::judge::{Verdict, ensure};
use crate::{Failure, Random, Tally, kept_fields};

/// The first is enough to prove most cases, and the others leave some with only a bound.
const WORK: [u64; 4] = [3_000_000, 3_000_000, 200_000, 20_000];

/// Runs one trial on a map of 20² to 200² cells for each seed, and calls `report` with each that
/// fails. With no `themes`, worlds are drawn from all.
pub fn run_mid_sized(seeds: Range<u64>, themes: &[String], report: impl Fn(u64, Failure)) -> Tally {
    let (mut planner, mut tally) = (Planner::new(), Tally::default());
    for seed in seeds {
        let random = &mut Random::seeded(seed);
        let generator = Generator::new(random, themes);
        let cases = generator.mid_sized(random);
        tally.worlds += 1;
        let trial =
            AssertUnwindSafe(|| compare(&mut planner, random, &generator, &cases, &mut tally));
        if let Err(words) = catch_unwind(trial).unwrap_or_else(|_| Err("it panicked".into())) {
            (planner, tally.failures) = (Planner::new(), tally.failures + 1);
            report(
                seed,
                Failure(format!("{words}\n# theme {:?}\n{}", generator.theme(), cases[0])),
            );
        }
    }
    tally
}

fn compare(
    planner: &mut Planner,
    random: &mut Random,
    generator: &Generator,
    cases: &[Case; 2],
    tally: &mut Tally,
) -> Verdict {
    kept_fields::compare(planner, &mut random.clone(), &cases[0], tally)?;
    if cases[0].question == Question::Route {
        crate::prepared::compare(planner, &mut random.clone(), &cases[0])?;
    }
    // A body's top left cell is its top right one in the mirror.
    let has_image = cases[0].as_seen().world.rules().body().0 == 1;
    let (mut claims, mut disabled, mut mirrored) = (Vec::new(), Vec::new(), has_image);
    loop {
        let case = &cases[usize::from(mirrored)];
        let limits = Limits::new().work(random.pick(&WORK));
        planner.set_limits(limits).set_disabled(&disabled).set_portable(mirrored);
        let answer = planner.ask(case.question, &case.world, &case.query).ok();
        tally.count(case.question, answer.as_ref().map(Answer::status), planner.stages());
        let ran: Vec<_> = planner.stages().iter().map(|stage| stage.engine).collect();
        let name = format!("{ran:?}{}", if mirrored { " in the mirror" } else { "" });
        let claim = answer.map(|answer| Claim::of(case, &answer, mirrored)).transpose();
        let mut claim = claim.map_err(|words| format!("{name}: {words}"))?;
        // Which efforts are worth their times depends on how ties are seen.
        let weighs_effort =
            case.question == Question::Tradeoffs || case.objective() == Objective::TimeThenEffort;
        if let Some(claim) = claim.as_mut().filter(|_| weighs_effort && generator.has_wide_ties()) {
            claim.numbers = None;
        }
        for (other_name, other) in &claims {
            let agree = match (&claim, other) {
                (Some(claim), Some(other)) => claim.agrees_with(other),
                _ => claim.is_none() == other.is_none(),
            };
            ensure!(
                agree,
                "{name} says {:.300}, but {other_name} {:.300}",
                format!("{claim:?}"),
                format!("{other:?}")
            );
        }
        claims.push((name, claim));
        if !std::mem::take(&mut mirrored) {
            let is_optional =
                |ran: &Engine| ![Engine::Exact, Engine::General, Engine::Steiner].contains(ran);
            let optional: Vec<_> = ran.into_iter().filter(is_optional).collect();
            if optional.is_empty() {
                return Ok(());
            }
            disabled.push(random.pick(&optional));
        }
    }
}

/// What an answer says of the truth.
#[derive(Debug)]
struct Claim {
    /// The least first measure lies in this range, and is infinite if there is no answer.
    least: f64,
    most: f64,
    /// If it is proven, every other number that it fixes.
    numbers: Option<Vec<f64>>,
}

impl Claim {
    /// It fails if a plan or a network breaks the rules.
    fn of(case: &Case, answer: &Answer, mirrored: bool) -> Result<Self, String> {
        let (Case { world, query, .. }, objective) = (case, case.objective());
        let replay = |plans: &[Plan]| -> Result<Vec<f64>, String> {
            for plan in plans {
                check::plan(world, query, plan).map_err(|fault| format!("check: {fault}"))?;
            }
            let measures = || [objective.first()].into_iter().chain(objective.second());
            Ok(plans.iter().flat_map(|plan| measures().map(|it| plan.cost(it).as_f64())).collect())
        };
        let (cost, bound, numbers) = match answer {
            Answer::Route(route) => (route.cost, route.bound, replay(route.plan.as_slice())?),
            Answer::Tradeoffs(front) => {
                let cost = front.plans.first().map(|plan| plan.effort().into());
                (cost, front.bound, replay(&front.plans)?)
            }
            Answer::Connection(connection) => {
                if let Some(network) = &connection.network {
                    check::network(world, query, network)
                        .map_err(|fault| format!("check: {fault}"))?;
                }
                (connection.cost, connection.bound, Vec::new())
            }
            Answer::Field(field) => {
                let column = |x| if mirrored { world.width() as i32 - 1 - x } else { x };
                let values = case.cells().map(|cell| field.get((column(cell.x), cell.y)));
                let values = values.map(|value| value.map_or(f64::INFINITY, Cost::as_f64));
                (Some(0.into()), None, values.collect())
            }
            _ => unreachable!("no other question is asked"),
        };
        let most = cost.map_or(f64::INFINITY, Cost::as_f64);
        let is_proven = matches!(answer.status(), Status::Optimal | Status::Unreachable);
        let least = if is_proven { most } else { bound.map_or(0.0, Cost::as_f64) };
        Ok(Self { least, most, numbers: is_proven.then_some(numbers) })
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let is_below = |a: f64, b: f64| a < b || same(a, b);
        let are_same = |(a, b): (&Vec<f64>, &Vec<f64>)| {
            a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| same(a, b))
        };
        is_below(self.least, other.most)
            && is_below(other.least, self.most)
            && self.numbers.as_ref().zip(other.numbers.as_ref()).is_none_or(are_same)
    }
}
