//! Seals as text.

use inroad::{Seal, Status, World};

use super::canvas::Canvas;
use super::mark::Mark;
use super::page::Page;
use super::{plan, words};

pub fn seal(page: &mut Page, seal: &Seal) {
    let report = page.report;
    let is_sealed = seal.status == Status::Optimal;
    page.verdict(is_sealed.then(|| words::measures(seal.effort, seal.time)));
    page.doubt(seal.stopped, None, None);
    if let Some(breach) = &seal.plan {
        let (start, end) = (report.world.label(breach.start()), report.world.label(breach.end()));
        page.sentence(&format!("The route from {start} to {end} passes no site for a wall."));
        if !report.brief {
            plan::show(page, breach, |_| {});
        }
    }
    if is_sealed {
        sentences(report.world, seal).iter().for_each(|sentence| page.sentence(sentence));
        if !report.brief {
            show(page, seal);
        }
    }
}

fn sentences(world: &World, seal: &Seal) -> Vec<String> {
    if seal.walls.is_empty() {
        return vec!["No wall is needed: there is no route as it is.".into()];
    }
    let (walls, cells) = (words::count(seal.effort, "wall"), words::cells(world, &seal.walls));
    let enclosed = words::count(seal.enclosed.len() as u64, "cell");
    let mut sentences = vec![format!("Build {walls}, at {cells}, to enclose {enclosed}.")];
    sentences.extend(seal.certificate.as_ref().map(|routes| {
        let routes = words::count(routes.len() as u64, "route");
        format!("The certificate of {routes} proves that no seal is cheaper: --json prints it.")
    }));
    sentences.extend(seal.chokepoints.as_deref().map(|sites| match sites {
        [] => "No single wall would do.".to_owned(),
        _ => format!("One wall would do at each of: {}.", words::cells(world, sites)),
    }));
    sentences
}

fn show(page: &mut Page, seal: &Seal) {
    let mut canvas = Canvas::new(page.report, seal.walls.iter().chain(&seal.enclosed).copied());
    if let Some(canvas) = &mut canvas {
        canvas.mark(seal.enclosed.iter().copied(), Mark::Enclosed);
        canvas.mark(seal.chokepoints.iter().flatten().copied(), Mark::Chokepoint);
        canvas.mark(seal.walls.iter().copied(), Mark::Wall);
    }
    page.map(canvas);
}
