//! Renders an answer as text for people: a verdict, then sentences, maps and tables.

mod canvas;
mod field;
mod mark;
mod matrix;
mod mechanisms;
mod network;
mod page;
mod plan;
mod seal;
mod softlock;
mod stagger;
mod time_unit;
mod why_not;
mod words;

use std::fmt;

use inroad::Answer;

use super::{Report, hindrances};
use page::Page;
pub(crate) use softlock::{mistake, scene_of_mistake};
pub(super) use why_not::reasons;
pub(super) use words::{count, measures};

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render(self))
    }
}

fn render(report: &Report) -> String {
    let unit = hindrances::unit_sentence(report.world, report.query).filter(|_| !report.brief);
    let report = &Report { world: hindrances::seen(report.world, report.query), ..*report };
    let mut page = Page { report, unit, text: String::new() };
    match report.answer {
        Answer::Route(route) => plan::route(&mut page, route),
        Answer::Tradeoffs(tradeoffs) => plan::tradeoffs(&mut page, tradeoffs),
        Answer::Field(field) => field::field(&mut page, field),
        Answer::Matrix(matrix) => matrix::matrix(&mut page, matrix),
        Answer::Connection(connection) => network::connection(&mut page, connection),
        Answer::Softlock(found) => softlock::softlock(&mut page, found),
        Answer::Seal(found) => seal::seal(&mut page, found),
        _ => page.verdict(None),
    }
    page.text
}
