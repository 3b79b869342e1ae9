//! Random actions to carry on from.

use inroad::{Action, Cell, Plan, Use, World, check};

use super::Generator;
use super::map::any_cell;
use crate::Random;
use crate::case::Case;

impl Generator {
    /// Sets `after` to those of some random actions that the checker accepts.
    pub(super) fn add_prefix(&self, random: &mut Random, case: &mut Case) {
        case.query.after = None;
        if self.theme.after == 0 || !random.chance(self.theme.after) {
            return;
        }
        let (world, query) = (&case.world, case.query.as_read_by(case.question));
        let replay = |plan: &Plan| {
            let rest = Plan::new(plan.end(), [], 0, 0.into());
            check::partial_plan(world, &query.clone().after(plan.clone()), &rest).ok()
        };
        let is_valid = |plan: &Plan| replay(plan).is_some();
        let starts = world.cells_of(&query.start).unwrap_or_else(|_| vec![Cell::new(0, 0)]);
        let start = random.pick(&starts);
        let mut plan = Plan::new(start, [], 0, 0.into());
        if !is_valid(&plan) || !case.question.reads("after", &query) {
            return;
        }
        for _ in 0..random.range(0..=60) {
            let actions = plan.actions().chain([action(random, world, plan.end())]);
            plan = Some(Plan::new(start, actions, 0, 0.into())).filter(is_valid).unwrap_or(plan);
        }
        // What is left of the budget is then often just what some plan takes.
        if let Some(spent) = replay(&plan).filter(|_| random.chance(self.theme.budgets)) {
            let most = spent.earlier_time().as_f64() + self.budget(random).as_f64();
            case.query.max_time = Some(most.into());
        }
        case.query.after = Some(plan);
    }
}

fn action(random: &mut Random, world: &World, here: Cell) -> Action {
    let (rules, mut up_to) = (world.rules(), |most: usize| random.range(0..=most as u32) as usize);
    let next = Cell::new(here.x + up_to(2) as i32 - 1, here.y + up_to(2) as i32 - 1);
    match up_to(19) {
        0 => Action::Wait(1 + up_to(2) as u64),
        1..=8 if !rules.tools().is_empty() => {
            let tool = up_to(rules.tools().len() - 1);
            let [left, up] =
                <[u32; 2]>::from(rules.tools()[tool].size).map(|it| up_to(it as usize - 1));
            Action::Use(Use::new(tool, Cell::new(next.x - left as i32, next.y - up as i32), next))
        }
        9..=12 if !rules.links().is_empty() => {
            Action::Link { link: up_to(rules.links().len() - 1), to: any_cell(random, world) }
        }
        _ => Action::Move(next),
    }
}
