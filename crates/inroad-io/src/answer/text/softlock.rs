//! Soft-locks as text: the mistake, and what is left after it.

use inroad::{Action, Cell, Plan, Softlock, Status, World};

use super::canvas::Canvas;
use super::mark::Mark;
use super::page::Page;
use super::{plan, why_not, words};

pub fn softlock(page: &mut Page, softlock: &Softlock) {
    let report = page.report;
    let Some(witness) = &softlock.plan else {
        page.verdict((softlock.status == Status::Safe).then(|| "no plan gets stuck".into()));
        page.doubt(softlock.stopped, None, None);
        why_not::explain(page);
        if !report.brief {
            why_not::show(page);
        }
        return;
    };
    page.verdict(Some(words::measures(witness.effort(), witness.time())));
    page.sentence(&mistake(report.world, witness));
    why_not::explain(page);
    let traps = softlock.traps.as_deref().unwrap_or_default();
    if !traps.is_empty() {
        let (count, cells) =
            (words::count(traps.len() as u64, "cell"), words::cells(report.world, traps));
        page.sentence(&format!("There is no way back from {count}: {cells}."));
    }
    if !report.brief {
        plan::show(page, witness, |canvas: &mut Canvas| {
            canvas.mark(traps.iter().copied(), Mark::Trap);
            canvas.mark([scene_of_mistake(witness)], Mark::Mistake);
        });
    }
}

/// The cell that the last action of a witness is done to.
pub fn scene_of_mistake(witness: &Plan) -> Cell {
    match witness.actions().last() {
        Some(Action::Use(used)) => used.aim,
        _ => witness.end(),
    }
}

/// A sentence on what the last action of a witness does, and where.
pub fn mistake(world: &World, witness: &Plan) -> String {
    let (rules, end) = (world.rules(), witness.end());
    let named = |cell: Cell| match world.terrain(cell).filter(|terrain| !terrain.is_plain()) {
        Some(terrain) => format!("the {} at {}", terrain.name, world.label(cell)),
        None => world.label(cell),
    };
    let before = || witness.cells().zip(witness.cells().skip(1)).last().map_or(end, |step| step.0);
    let deed = match witness.actions().last() {
        None => format!("start at {}", named(end)),
        Some(Action::Use(used)) => {
            let tool = rules.tools().get(used.tool);
            let spent = tool.and_then(|tool| tool.spends.as_ref());
            let price = spent.map(|item| format!(", which spends an item \"{item}\""));
            let action = match tool.filter(|tool| !tool.is_wide()) {
                Some(tool) => format!("use {} on {}", tool.name, named(used.aim)),
                None => words::tool_use(world, used),
            };
            action + &price.unwrap_or_default()
        }
        Some(Action::Wait(_)) => format!("wait on {}", named(end)),
        Some(Action::Link { link, .. }) => {
            let name = rules.links().get(link).map_or("a link", |link| &link.name);
            format!("take {name} from {} to {}", world.label(before()), world.label(end))
        }
        Some(_) => format!("step from {} to {}", named(before()), named(end)),
    };
    format!("The mistake is to {deed}.")
}
