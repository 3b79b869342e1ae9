//! Routes and trade-offs as text.

use inroad::check::Replay;
use inroad::{Action, Cell, Cost, Plan, Route, Tradeoffs};
use rustc_hash::FxHashSet;

use super::canvas::{Canvas, MOST_ROWS};
use super::mark::Mark;
use super::page::Page;
use super::{why_not, words};
use crate::answer::steps::crosses_edge;
use crate::answer::{Report, hindrances};

pub fn route(page: &mut Page, route: &Route) {
    let report = page.report;
    page.verdict(found(report, route));
    page.doubt(route.stopped, route.bound, route.cost);
    if let (Some(bound), Some(plan)) = (route.second_bound, &route.plan) {
        page.doubt_of_ties(bound, plan);
    }
    why_not::explain(page);
    let nearest = route.nearest.as_deref();
    if let Some(nearest) = nearest {
        page.sentence(&match &nearest.plan {
            Some(plan) => {
                let (status, measures) = (nearest.status, measures(plan));
                format!(
                    "The nearest plan ({status}) ends at {}: {measures}.",
                    report.world.label(plan.end())
                )
            }
            None => format!("The nearest plan is {}.", nearest.status),
        });
    }
    if report.brief {
        return;
    }
    nearest.unwrap_or(route).plan.iter().for_each(|plan| line(page, plan));
    match nearest.unwrap_or(route).plan.as_ref() {
        Some(plan) => show(page, plan, |_| {}),
        None => why_not::show(page),
    }
}

pub fn tradeoffs(page: &mut Page, tradeoffs: &Tradeoffs) {
    let (report, plans) = (page.report, &tradeoffs.plans);
    let pair = |plan: &Plan| format!("({}, {})", plan.effort(), words::amount(plan.time()));
    let count = words::count(plans.len() as u64, "plan");
    page.verdict((!plans.is_empty()).then(|| match report.brief {
        true => format!("{count}, with effort and time {}", words::list(plans.iter().map(pair))),
        false => count,
    }));
    page.doubt(tradeoffs.stopped, tradeoffs.bound, None);
    why_not::explain(page);
    if report.brief {
        return;
    }
    if plans.is_empty() {
        return why_not::show(page);
    }
    let row = |plan: &Plan| {
        let uses = words::tally(report.world.rules(), plan.uses());
        [plan.effort().to_string(), words::amount(plan.time()), uses]
    };
    page.table(["effort", "time", "uses"], plans.iter().map(row), plans.len());
    show_each(page, plans);
}

/// A map for each plan, if they all fit in the room of one large map.
fn show_each(page: &mut Page, plans: &[Plan]) {
    let mut room = MOST_ROWS;
    let mut fit = |plan| {
        let mut canvas = Canvas::new(page.report, covered(page.report, plan))?;
        room = room.checked_sub(canvas.height() + 2)?;
        trace(&mut canvas, page.report, plan, page.report.replay(plan).as_ref());
        Some(canvas)
    };
    let Some(canvases) = plans.iter().map(&mut fit).collect::<Option<Vec<_>>>() else { return };
    for (plan, canvas) in plans.iter().zip(&canvases) {
        page.block(std::iter::once(measures(plan)).chain(canvas.rows()));
    }
    page.block(Canvas::legend(&canvases));
}

fn found(report: &Report, route: &Route) -> Option<String> {
    let cost = |cost| format!("{} {}", report.measure(), words::amount(cost));
    route.plan.as_ref().map(measures).or(route.cost.map(cost))
}

fn measures(plan: &Plan) -> String {
    let along = plan.line_time().map(|time| format!(" ({} along its line)", words::amount(time)));
    words::measures(plan.effort(), plan.time()) + &along.unwrap_or_default()
}

fn line(page: &mut Page, plan: &Plan) {
    if let Some(cells) = plan.line() {
        page.sentence(&format!("The line joins {}.", words::cells(page.report.world, cells)));
    }
}

/// The map with a plan and whatever `decorate` adds, and the table of its events.
pub fn show(page: &mut Page, plan: &Plan, decorate: impl FnOnce(&mut Canvas)) {
    let report = page.report;
    let Some(mut canvas) = Canvas::new(report, covered(report, plan)) else {
        let moves = words::count(plan.cells().count() as u64 - 1, "move");
        let uses = words::tally(report.world.rules(), plan.uses());
        page.sentence(&format!(
            "From {} to {} in {moves}, with {uses}.",
            report.world.label(plan.start()),
            report.world.label(plan.end())
        ));
        return page.map(None);
    };
    let replay = report.replay(plan);
    why_not::mark(&mut canvas, report);
    trace(&mut canvas, report, plan, replay.as_ref());
    decorate(&mut canvas);
    page.map(Some(canvas));
    if let Some(replay) = replay {
        let events = events(report, plan, &replay);
        let count = events.len();
        let rows = events.into_iter().map(|(time, event)| [words::amount(time), event]);
        page.table(["time", "event"], rows, count);
    }
}

/// The cells that the traveller covers along a plan. They may repeat.
fn covered<'p>(report: &Report<'p>, plan: &'p Plan) -> impl Iterator<Item = Cell> + use<'p> {
    let world = hindrances::seen(report.world, report.query);
    plan.cells().flat_map(move |cell| hindrances::covered(world, cell))
}

fn trace(canvas: &mut Canvas, report: &Report, plan: &Plan, replay: Option<&Replay>) {
    if hindrances::seen(report.world, report.query).rules().body() != (1, 1) {
        canvas.mark(covered(report, plan), Mark::Covered);
    }
    canvas.mark(plan.cells(), Mark::Way);
    let changes = replay.into_iter().flat_map(|it| it.earlier_changes().iter().chain(it.changes()));
    canvas.mark_changed(changes.map(|change| change.cell));
    let mut here = plan.start();
    for action in plan.actions() {
        match action {
            Action::Move(to) if crosses_edge(here, to) => here = to,
            Action::Move(to) => canvas.link(std::mem::replace(&mut here, to), to),
            Action::Wait(_) => canvas.mark([here], Mark::Wait),
            Action::Link { to, .. } => {
                canvas.mark([std::mem::replace(&mut here, to), to], Mark::Link)
            }
            _ => {}
        }
    }
    if let Some(replay) = replay.filter(|replay| !replay.pushes().is_empty()) {
        canvas.mark(replay.blocks_after(usize::MAX), Mark::Pushed);
    }
    canvas.mark([plan.start()], Mark::Start);
    canvas.mark([plan.end()], Mark::End);
}

/// All that happens besides plain walking, each with the time at which it begins.
fn events(report: &Report, plan: &Plan, replay: &Replay) -> Vec<(Cost, String)> {
    let world = report.world;
    let at = |cell| world.label(cell);
    let visits =
        report.query.visit.iter().flat_map(|place| world.cells_of(place).unwrap_or_default());
    let mut taken: FxHashSet<_> =
        report.query.after.iter().flat_map(|plan| covered(report, plan)).collect();
    let mut unvisited: FxHashSet<_> = visits.filter(|cell| !taken.contains(cell)).collect();
    let mut stand_on = |cell| {
        let item =
            world.terrain(cell).and_then(|it| it.gives.as_ref()).filter(|_| taken.insert(cell));
        let visit = unvisited.remove(&cell).then(|| format!("visit {}", at(cell)));
        item.map(|item| format!("take {item} at {}", at(cell))).or(visit)
    };
    let seen = hindrances::seen(world, report.query);
    let mut arrive =
        |cell| Vec::from_iter(hindrances::covered(seen, cell).filter_map(&mut stand_on));
    let (mut here, mut now) = (plan.start(), Cost::default());
    let mut events = vec![(now, format!("start at {}", at(here)))];
    events.extend(arrive(here).into_iter().map(|event| (now, event)));
    let mut pushes = replay.pushes().iter().peekable();
    for (index, (action, &after)) in plan.actions().zip(replay.times()).enumerate() {
        let event = match action {
            Action::Wait(ticks) => {
                Some(format!("wait {} at {}", words::count(ticks, "tick"), at(here)))
            }
            Action::Use(used) => Some(words::tool_use(world, used)),
            Action::Link { link, to } => Some(format!(
                "take {} from {} to {}",
                world.rules().links()[link].name,
                at(here),
                at(to)
            )),
            _ => pushes.next_if(|push| push.action == index).map(|push| {
                let onto = if push.is_lost { "into the pit at" } else { "to" };
                format!("push the block from {} {onto} {}", at(push.from), at(push.to))
            }),
        };
        events.extend(event.map(|event| (now, event)));
        events.extend(
            action.destination().into_iter().flat_map(&mut arrive).map(|event| (after, event)),
        );
        let switch = action.destination().and_then(|cell| words::switch(world, cell));
        events.extend(switch.map(|event| (after, event)));
        (here, now) = (action.destination().unwrap_or(here), after);
    }
    events.push((now, format!("end at {}", at(here))));
    events
}
