//! Tells the format of a file from its content.

use super::formats::{asc, csv, moving_ai};
use crate::scenario::document;
use crate::{Error, Format};

/// Files that are not read, whatever their names: how each begins, what it is, and what to do.
const FOREIGN: &[(&[&[u8]], &str, &str)] = &[
    (&[b"\xff\xd8\xff"], "a JPEG image", "save it as PNG"),
    (&[b"GIF87a", b"GIF89a"], "a GIF image", "save it as PNG"),
    (&[b"PK\x03\x04"], "a ZIP archive", "save a workbook as CSV, and an array as .npy, not .npz"),
    (&[b"\xd0\xcf\x11\xe0"], "an Office document", "save a workbook as CSV"),
    (&[b"RIFF"], "a WebP image or another RIFF file", "save it as PNG"),
    (&[b"P1\n", b"P3\n", b"P4\n", b"P6\n"], "a PBM or PPM image", "save it as PNG or PGM"),
    (&[b"%PDF-"], "a PDF document", "save its map as PNG"),
    (&[b"CDF\x01", b"CDF\x02", b"\x89HDF"], "a NetCDF or HDF5 file", TRANSLATE),
    (&[b"SQLite format 3"], "a GeoPackage or another SQLite file", TRANSLATE),
    (&[b"EHFA_HEADER_TAG"], "an ERDAS image", TRANSLATE),
    (&[b"<VRTDataset"], "a virtual raster", TRANSLATE),
    (&[b"\0\0\x27\x0a"], "a shapefile", "make a raster of it with `gdal_rasterize`"),
    (&[b"\x1f\x8b"], "a gzip archive", "unpack it"),
];

const TRANSLATE: &str = "convert it: gdal_translate FILE out.tif";

pub(super) fn refuse_foreign(bytes: &[u8]) -> Result<(), Error> {
    let found = FOREIGN.iter().find(|(magic, ..)| magic.iter().any(|it| bytes.starts_with(it)));
    found.map_or(Ok(()), |&(_, what, hint)| {
        Err(Error::new(format!("this is {what}, which cannot be read")).with_hint(hint))
    })
}

pub(super) fn of_text(text: &str) -> Format {
    let start = text.trim_start();
    let is_json = start.strip_prefix('{').is_some_and(|s| s.trim_start().starts_with('"'));
    let is_ldtk = || ["\"layerInstances\"", "\"jsonVersion\""].iter().any(|k| text.contains(k));
    let has_line = |key: &str| text.lines().take(64).any(|line| line.starts_with(key));
    if is_json && is_ldtk() {
        Format::Ldtk
    } else if is_json || ["<?xml", "<map", "<!"].iter().any(|tag| start.starts_with(tag)) {
        Format::Tiled
    } else if start.strip_prefix("P2").is_some_and(|rest| rest.starts_with(char::is_whitespace)) {
        Format::Pgm
    } else if moving_ai::begins(start) {
        Format::MovingAi
    } else if asc::begins(start) {
        Format::Asc
    } else if ["image:", "free_thresh:"].iter().all(|key| has_line(key)) {
        Format::Ros
    } else if document::resembles(text) {
        Format::Scenario
    } else if csv::resembles(text) {
        Format::Csv
    } else {
        Format::Text
    }
}
