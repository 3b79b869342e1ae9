//! Tells the format of a file from its content.

use super::formats::{asc, csv, moving_ai, npy, pgm, png};
use crate::scenario::document;
use crate::{Error, Format};

pub(super) fn of_content(bytes: &[u8]) -> Result<Format, Error> {
    if bytes.starts_with(png::MAGIC) {
        return Ok(Format::Png);
    } else if bytes.starts_with(npy::MAGIC) {
        return Ok(Format::Npy);
    } else if pgm::begins(bytes) {
        return Ok(Format::Pgm);
    }
    let text = crate::text::decode(bytes)?;
    let start = text.trim_start();
    let is_json = start.strip_prefix('{').is_some_and(|s| s.trim_start().starts_with('"'));
    let is_ldtk = || ["\"layerInstances\"", "\"jsonVersion\""].iter().any(|k| text.contains(k));
    Ok(if is_json && is_ldtk() {
        Format::Ldtk
    } else if is_json || ["<?xml", "<map", "<!"].iter().any(|tag| start.starts_with(tag)) {
        Format::Tiled
    } else if pgm::begins(start.as_bytes()) {
        Format::Pgm
    } else if moving_ai::begins(start) {
        Format::MovingAi
    } else if asc::begins(start) {
        Format::Asc
    } else if document::resembles(&text) {
        Format::Scenario
    } else if csv::resembles(&text) {
        Format::Csv
    } else {
        Format::Text
    })
}
