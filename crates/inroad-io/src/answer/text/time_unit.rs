//! What a time on a raster is measured in.

use inroad::{Answer, Measure};

use super::words;
use crate::answer::Report;

/// `None` unless the map lies somewhere, and the answer has times.
pub(super) fn unit_of_time(report: &Report) -> Option<String> {
    let is_grid = matches!(report.answer, Answer::Field(_) | Answer::Matrix(_));
    if is_grid && report.measure() == Measure::Effort || matches!(report.answer, Answer::Seal(_)) {
        return None;
    }
    let georeference = report.georeference?;
    let (width, own_width) = (report.world.rules().cell_size().0, georeference.cell_size().0);
    let unit = georeference.unit().unwrap_or("map units");
    if report.world.rules().walk().is_some() {
        return Some("Time is in seconds, if lengths and heights are in metres.".into());
    }
    let length = if report.world.globe().is_some() {
        "metres".into()
    } else if width == own_width {
        unit.into()
    } else if width == 1.0 {
        format!("cell widths ({} {unit})", words::amount(own_width.into()))
    } else {
        format!("the given unit ({width} to a cell's width)")
    };
    Some(format!("Time is cost × distance in {length}."))
}
