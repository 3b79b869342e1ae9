//! Tells the format of a file from its content.

use std::path::Path;

use super::formats::{asc, csv, moving_ai};
use crate::scenario::document;
use crate::{Error, Format};

/// The ways in which a kind of file may begin.
type Magic = &'static [&'static [u8]];

/// Files that are not read, whatever their names: how each begins, what it is, and what to do.
const FOREIGN: &[(Magic, &str, &str)] = &[
    (&[b"\xff\xd8\xff"], "a JPEG image", "save it as PNG"),
    (&[b"GIF87a", b"GIF89a"], "a GIF image", "save it as PNG"),
    (&[b"PK\x03\x04"], "a ZIP archive", "save a workbook as CSV, and an array as .npy, not .npz"),
    (&[b"\xd0\xcf\x11\xe0"], "an Office document", "save a workbook as CSV"),
    (&[b"RIFF"], "a WebP image or another RIFF file", "save it as PNG"),
    (&[b"P1\n", b"P3\n", b"P4\n", b"P6\n"], "a PBM or PPM image", "save it as PNG or PGM"),
    (&[b"%PDF-"], "a PDF document", "save its map as PNG"),
    (&[b"\x1f\x8b"], "a gzip archive", "unpack it"),
];

/// Files that GDAL converts: how each begins, what it is, and the commands that make a map and a
/// file of places of it.
const OF_GDAL: &[(Magic, &str, [&str; 2])] = &[
    (&[b"CDF\x01", b"CDF\x02", b"CDF\x05", b"\x89HDF"], "a NetCDF or HDF5 file", [VARIABLE; 2]),
    (&[b"SQLite format 3"], "a GeoPackage or another SQLite file", [TRANSLATE, OGR]),
    (&[b"EHFA_HEADER_TAG"], "an ERDAS image", [TRANSLATE; 2]),
    (&[b"<VRTDataset"], "a virtual raster (VRT)", [TRANSLATE; 2]),
    (&[b"<OGRVRTDataSource"], "a virtual layer (VRT)", [RASTERIZE, OGR]),
    (&[b"\0\0\x27\x0a"], "a shapefile", [RASTERIZE, OGR]),
    (&[b"fgb\x03"], "a FlatGeobuf file", [RASTERIZE, OGR]),
];

const TRANSLATE: &str = "gdal_translate FILE out.tif";
const VARIABLE: &str = "gdal_translate NETCDF:FILE:VARIABLE out.tif";
const RASTERIZE: &str = "gdal_rasterize -a FIELD -tr WIDTH HEIGHT FILE out.tif";
const OGR: &str = "ogr2ogr out.geojson FILE";

pub(super) fn refuse_foreign(name: &Path, bytes: &[u8]) -> Result<(), Error> {
    refuse(name, bytes, |[for_map, _]| for_map)
}

pub(super) fn refuse_foreign_places(name: &Path, bytes: &[u8]) -> Result<(), Error> {
    refuse(name, bytes, |[_, for_places]| for_places)
}

fn refuse(name: &Path, bytes: &[u8], pick: fn([&str; 2]) -> &str) -> Result<(), Error> {
    let refusal = |what| Error::new(format!("this is {what}, which cannot be read"));
    let begins = |magic: Magic, bytes: &[u8]| magic.iter().any(|it| bytes.starts_with(it));
    if let Some(&(_, what, hint)) = FOREIGN.iter().find(|it| begins(it.0, bytes)) {
        return Err(refusal(what).with_hint(hint));
    }
    let start = without_prolog(bytes);
    OF_GDAL.iter().find(|it| begins(it.0, start)).map_or(Ok(()), |&(_, what, commands)| {
        let command = pick(commands).replace("FILE", &format!("\"{}\"", name.display()));
        Err(refusal(what).with_hint(format!("convert it: {command}")))
    })
}

/// What follows a byte order mark, blanks and the declaration of XML.
fn without_prolog(bytes: &[u8]) -> &[u8] {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    let end = bytes.starts_with(b"<?xml").then(|| memchr::memchr(b'>', bytes)).flatten();
    end.map_or(bytes, |end| bytes[end + 1..].trim_ascii_start())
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
