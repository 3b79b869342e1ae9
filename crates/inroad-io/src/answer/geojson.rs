//! Writes routes and networks as GeoJSON.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::str::FromStr;

use inroad::{Cell, World};
use serde_json::{Value, json};

use super::Report;
use super::antimeridian::{LONGITUDES, cut};
use super::features::Feature;
use crate::Error;
use crate::geo::{Georeference, Point, System, WGS_84};
use crate::words::{setting, words};

/// Without a reference system, GDAL would take any coordinates for degrees.
const UNKNOWN_CRS: &str = r#"LOCAL_CS["unknown",UNIT["unknown",1]]"#;

/// The reference system that GeoJSON is written in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crs {
    /// Longitudes and latitudes, as RFC 7946 has them. A map that names no system of its own keeps
    /// its coordinates, and the file says that their system is unknown.
    #[default]
    Wgs84,
    /// That of the raster, which the file then names.
    Raster,
}

impl Crs {
    /// Every value.
    pub const ALL: &'static [Self] = &[Self::Wgs84, Self::Raster];

    /// Its spelling in flags, which [`str::parse`] reads back.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wgs84 => "wgs84",
            Self::Raster => "raster",
        }
    }
}

impl FromStr for Crs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::choose("crs", text, Self::ALL, Self::name)
    }
}

/// The plans and networks of some answers, as the features of one GeoJSON file.
///
/// Each has its status and its measures, and runs through the centres of cells. After it come its
/// bridges and tunnels, which are the stretches that a tool has made, and the links that it takes.
pub struct GeoJson<'a> {
    georeference: Option<&'a Georeference>,
    is_in_wgs_84: bool,
    /// The raster's system and WGS 84, if points go from one to the other.
    systems: Option<[System; 2]>,
    features: Vec<Value>,
}

impl<'a> GeoJson<'a> {
    /// A file with no features yet, for a map that lies at `georeference`.
    ///
    /// # Errors
    ///
    /// If the raster's system cannot be taken to WGS 84.
    pub fn new(georeference: Option<&'a Georeference>, crs: Crs) -> Result<Self, Error> {
        let placed =
            georeference.filter(|it| crs == Crs::Wgs84 && it.keys.is_geographic().is_some());
        let systems = placed
            .filter(|it| !it.keys.is(4326))
            .map(|it| Ok([it.system()?, System::new(WGS_84)?]));
        let systems = systems.transpose().map_err(|error: Error| {
            let hint = words!["keep the raster's coordinates with ", setting("crs", "raster")];
            error.context("the raster cannot be taken to WGS 84").with_hint(hint)
        })?;
        Ok(Self { georeference, is_in_wgs_84: placed.is_some(), systems, features: Vec::new() })
    }

    /// Adds those of an answer, in time about linear in it.
    ///
    /// # Errors
    ///
    /// If one of its cells has no place on Earth.
    pub fn add(&mut self, report: &Report) -> Result<(), Error> {
        for Feature { properties, lines, is_straight } in report.features() {
            let mut parts = Vec::new();
            for line in &lines {
                parts.extend(self.parts(report.world, line, is_straight)?);
            }
            let geometry = match &parts[..] {
                [line] => json!({ "type": "LineString", "coordinates": line }),
                lines => json!({ "type": "MultiLineString", "coordinates": lines }),
            };
            self.features
                .push(json!({ "type": "Feature", "properties": properties, "geometry": geometry }));
        }
        Ok(())
    }

    /// Whether it has no feature.
    pub fn is_empty(&self) -> bool {
        self.features.is_empty()
    }

    /// Writes the file. It does its own buffering.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        write!(out, r#"{{"type":"FeatureCollection","#)?;
        let crs = self.georeference.and_then(Georeference::crs);
        let crs = crs.as_deref().unwrap_or(UNKNOWN_CRS);
        if !self.is_in_wgs_84 && crs != WGS_84 {
            let urn = crs.strip_prefix("EPSG:").map(|code| format!("urn:ogc:def:crs:EPSG::{code}"));
            let properties = json!({ "name": urn.as_deref().unwrap_or(crs) });
            write!(out, r#""crs":{},"#, json!({ "type": "name", "properties": properties }))?;
        }
        write!(out, r#""features":"#)?;
        serde_json::to_writer(&mut out, &self.features)?;
        writeln!(out, "}}")?;
        out.flush()
    }

    /// The points of a line of cells, in as many parts as the edges of the map or the globe make.
    fn parts(
        &self,
        world: &World,
        line: &[Cell],
        is_straight: bool,
    ) -> Result<Vec<Vec<Point>>, Error> {
        let centre = |cell: &Cell| (f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
        let mut points: Vec<_> = line.iter().map(centre).collect();
        if is_straight && self.is_in_wgs_84 {
            points = with_short_segments(&points);
        }
        // A line has at least two points, even where a plan stays on one cell.
        if let [point] = points[..] {
            points.push(point);
        }
        let placed = |points: Vec<Point>| points.into_iter().map(|it| self.place(it)).collect();
        if self.is_in_wgs_84 {
            let degrees: Result<Vec<_>, _> = placed(points);
            let rounded = |part: Vec<Point>| part.into_iter().map(rounded).collect();
            return Ok(cut(&degrees?, LONGITUDES).into_iter().map(rounded).collect());
        }
        let wraps = world.globe().is_some_and(|globe| globe.wraps());
        let parts = if wraps { cut(&points, [0.0, world.width() as f64]) } else { vec![points] };
        parts.into_iter().map(placed).collect()
    }

    fn place(&self, (column, row): Point) -> Result<Point, Error> {
        let (x, y) = self.georeference.map_or((column, row), |it| it.point(column, row));
        let Some([own, wgs_84]) = &self.systems else { return Ok((x, y)) };
        own.convert((x, y), wgs_84).ok_or_else(|| {
            Error::new(format!("@{x},{y} has no longitude and latitude"))
                .with_hint(words!["keep the raster's coordinates with ", setting("crs", "raster")])
        })
    }
}

impl fmt::Debug for GeoJson<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GeoJson").field("features", &self.features.len()).finish_non_exhaustive()
    }
}

/// A line that is straight on the raster is curved in degrees, so it gets a point every few cells.
fn with_short_segments(points: &[Point]) -> Vec<Point> {
    const LONGEST: f64 = 8.0;
    let pieces = points.iter().zip(&points[1..]).flat_map(|(&(x, y), &(next_x, next_y))| {
        let (dx, dy) = (next_x - x, next_y - y);
        let count = (dx.hypot(dy) / LONGEST).ceil();
        let shares = (1..=count as u32).map(move |piece| f64::from(piece) / count);
        shares.map(move |share| (x + dx * share, y + dy * share))
    });
    points[..1].iter().copied().chain(pieces).collect()
}

/// To a tenth of a millimetre.
fn rounded((longitude, latitude): Point) -> Point {
    [longitude, latitude].map(|degrees| (degrees * 1e9).round() / 1e9).into()
}

impl Report<'_> {
    /// Writes its plans or its network as [`GeoJson`] in WGS 84, and returns how many features there
    /// are.
    ///
    /// # Errors
    ///
    /// If `out` fails, or the raster's system cannot be taken to WGS 84.
    pub fn write_geojson(
        &self,
        georeference: Option<&Georeference>,
        out: impl Write,
    ) -> io::Result<usize> {
        let mut file = GeoJson::new(georeference, Crs::Wgs84).map_err(io::Error::other)?;
        file.add(self).map_err(io::Error::other)?;
        file.write(out).map(|()| file.features.len())
    }
}
