//! The reasons for an unreachable goal, in words and on the map.

use inroad::{Barrier, Cost, Remedy, Setting, Shortage, ShortageKind, Status, WhyNot, World};

use super::canvas::Canvas;
use super::mark::Mark;
use super::page::Page;
use super::{mechanisms, words};
use crate::answer::Report;

pub fn explain(page: &mut Page) {
    for reason in page.report.why_not.into_iter().flat_map(|why| reasons(page.report, why)) {
        page.sentence(&reason);
    }
}

pub fn show(page: &mut Page) {
    let Some(why_not) = page.report.why_not.filter(|it| !it.reached.is_empty()) else { return };
    let mut canvas = Canvas::new(page.report, why_not.reached.iter().copied());
    canvas.iter_mut().for_each(|canvas| mark(canvas, page.report));
    page.map(canvas);
}

pub fn mark(canvas: &mut Canvas, report: &Report) {
    let Some(why_not) = report.why_not else { return };
    canvas.mark(why_not.reached.iter().copied(), Mark::Reached);
    for barrier in &why_not.barriers {
        canvas.mark(barrier.cells.iter().copied(), Mark::Barrier);
    }
}

/// Sentences on what was reached, what bars the way, what is lacking and what would help.
pub fn reasons(report: &Report, why_not: &WhyNot) -> Vec<String> {
    let mut reasons = Vec::new();
    reasons.extend((!why_not.reached.is_empty()).then(|| reach(report, why_not)));
    let barriers = why_not.barriers.iter().map(|it| barrier(report.world, it));
    let shortages = why_not.shortages.iter().map(|it| shortage(report, it));
    reasons.extend(few(barriers, "terrain", "bar the way"));
    reasons.extend(narrow_gap(report, why_not));
    reasons.extend(mechanisms::reasons(report, why_not));
    let locked = why_not
        .locked_links
        .iter()
        .map(|name| format!("In the way: the link \"{name}\" is locked."));
    reasons.extend(few(locked, "link", "are locked"));
    let wrong_way = |name| format!("In the way: the link \"{name}\" leads only the other way.");
    reasons.extend(few(
        why_not.one_way_links.iter().map(wrong_way),
        "link",
        "lead only the other way",
    ));
    let dead =
        |name| format!("The link \"{name}\" has a cell that is blocked, or has no other end.");
    reasons.extend(few(why_not.dead_links.iter().map(dead), "link", "have such a cell"));
    reasons.extend(few(shortages, "item", "cannot be had"));
    reasons.extend(why_not.remedies.iter().map(|found| remedy(report, found)));
    if why_not.stopped.is_some() || !why_not.complete {
        reasons.push("A limit cut the search for reasons short.".into());
    }
    reasons.extend(why_not.stopped.map(|stop| words::stopped(stop).into()));
    reasons
}

fn reach(report: &Report, why_not: &WhyNot) -> String {
    let about = if why_not.complete { "" } else { "at least " };
    let reached = words::count(why_not.reached.len() as u64, "cell");
    let missed = match why_not.missed_stop {
        Some(stop) => format!("stop {} of `via`", stop + 1),
        None if !why_not.missed_visits.is_empty() => {
            format!("the place to visit at {}", words::cells(report.world, &why_not.missed_visits))
        }
        None if !why_not.conflicting_visits.is_empty() => {
            let all = if why_not.conflicting_visits.len() > 1 { "all of " } else { "" };
            format!(
                "the goal by way of {all}{}",
                words::cells(report.world, &why_not.conflicting_visits)
            )
        }
        None if report.query.cover.is_some() => {
            "the goal with a block on each cell of `cover`".to_owned()
        }
        None if report.query.via.is_empty() => "the goal".to_owned(),
        None => "the goal after the stops".to_owned(),
    };
    let subject = if carries_on(report) { "After that the traveller" } else { "The start" };
    format!("{subject} reaches {about}{reached}, but not {missed}.")
}

/// Whether the reasons are those of a moment after some actions.
fn carries_on(report: &Report) -> bool {
    report.query.after.is_some() || report.answer.status() == Status::Stuck
}

/// The first few sentences, and one that counts the rest.
fn few(all: impl ExactSizeIterator<Item = String>, noun: &str, verb: &str) -> Vec<String> {
    const MOST: usize = 6;
    let shown = if all.len() > MOST { MOST - 1 } else { all.len() };
    let rest = all.len() - shown;
    let rest = (rest > 0).then(|| format!("{rest} more {noun}s {verb}."));
    all.take(shown).chain(rest).collect()
}

fn barrier(world: &World, barrier: &Barrier) -> String {
    format!("In the way: {} at {}.", barrier.terrain, words::cells(world, &barrier.cells))
}

fn narrow_gap(report: &Report, why_not: &WhyNot) -> Option<String> {
    let (width, height) = report.world.seen_by(report.query.unit.as_deref()).ok()?.rules().body();
    let cells = words::cells(report.world, &why_not.narrow_gaps);
    (!why_not.narrow_gaps.is_empty())
        .then(|| format!("Too narrow for the {width}x{height} body: the gap at {cells}."))
}

fn shortage(report: &Report, shortage: &Shortage) -> String {
    let (item, cells) = (&shortage.item, words::cells(report.world, &shortage.cells));
    match shortage.kind {
        ShortageKind::Missing if carries_on(report) => {
            format!("No item \"{item}\" is held, and none is left to find.")
        }
        ShortageKind::Missing => format!("The item \"{item}\" is missing: no cell gives it."),
        ShortageKind::OutOfReach => format!("The item \"{item}\" is out of reach, at {cells}."),
        _ if cells.is_empty() => format!("The item \"{item}\" runs short."),
        _ => format!("The item \"{item}\" runs short; the rest is out of reach, at {cells}."),
    }
}

fn remedy(report: &Report, remedy: &Remedy) -> String {
    let changes: Vec<_> = remedy.changes.iter().map(|(of, to)| change(report, of, *to)).collect();
    let doubt = if remedy.least { "" } else { ", and perhaps with less" };
    let verb = if carries_on(report) { "would still be" } else { "is" };
    format!("It {verb} solvable with {}{doubt}.", changes.join(" and "))
}

/// Values are in full, since one that was rounded down would not work.
fn change(report: &Report, setting: &Setting, value: Cost) -> String {
    let (rules, query) = (report.world.rules(), report.query);
    match setting {
        Setting::Limit(tool) => {
            let limit = rules.tool_id(tool).and_then(|id| rules.tools()[id].limit);
            let uses = words::count(value.as_whole().unwrap_or_default(), tool);
            format!("{uses} (the limit is {})", limit.unwrap_or_default())
        }
        Setting::Holding(item) if carries_on(report) => {
            let given = query.holding.get(item).copied().unwrap_or_default();
            let more = value.as_whole().unwrap_or_default().saturating_sub(given.into());
            format!("{more} more of the item \"{item}\"")
        }
        Setting::Holding(item) => format!("{value} of the item \"{item}\" held at the start"),
        Setting::MaxEffort => {
            format!("effort {value} (`max_effort` is {})", query.max_effort.unwrap_or_default())
        }
        Setting::MaxTime => {
            format!("time {value} (`max_time` is {})", query.max_time.unwrap_or_default())
        }
        other => format!("{other:?} at {value}"),
    }
}

#[cfg(test)]
mod tests {
    use inroad::{Answer, Query, Route, Rules, Stop};

    use super::*;

    #[test]
    fn reasons_that_a_limit_cut_short_claim_no_more_than_is_known() {
        let (world, query) = (World::from_text("S#G", Rules::default()).unwrap(), Query::new());
        let answer = Answer::Route(Route::new(Status::Unreachable));
        let text = |why: &WhyNot| Report::new(&world, &query, &answer).why_not(why).to_string();
        let mut why_not = WhyNot::default();
        assert_eq!(text(&why_not), "unreachable\nA limit cut the search for reasons short.\n");

        why_not.reached.push((0, 0).into());
        why_not.remedies.push(Remedy::default());
        why_not.remedies[0].changes.push((Setting::MaxEffort, 4.into()));
        assert!(text(&why_not).contains("reaches at least 1 cell, but"));
        assert!(text(&why_not).contains("and perhaps with less."));
    }

    #[test]
    fn the_limit_is_named_even_if_the_reach_is_complete() {
        let (world, query) = (World::from_text("S#G", Rules::default()).unwrap(), Query::new());
        let answer = Answer::Route(Route::new(Status::Unreachable));
        let mut why_not = WhyNot::default();
        (why_not.complete, why_not.stopped) = (true, Some(Stop::Timeout));
        let (report, mut json) = (Report::new(&world, &query, &answer).why_not(&why_not), vec![]);
        assert!(report.to_string().ends_with("reasons short.\nThe search ran out of time.\n"));
        report.write_json(&mut json).unwrap();
        assert!(
            String::from_utf8(json).unwrap().contains(r#""complete":true,"stopped":"timeout""#)
        );
    }
}
