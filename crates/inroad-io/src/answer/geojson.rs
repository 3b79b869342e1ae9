//! Writes routes and networks as GeoJSON.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, Write};

use inroad::{Answer, Cell, Cost, Network, Plan, Route, Status};
use serde_json::{Value, json};

use super::Report;
use super::hindrances::seen;
use super::steps::{line_parts, steps};
use crate::geo::Georeference;

/// Without a reference system, GDAL would take any coordinates for degrees.
const UNKNOWN_CRS: &str = r#"LOCAL_CS["unknown",UNIT["unknown",1]]"#;

impl Report<'_> {
    /// Writes each plan or network as a feature of GeoJSON, with its status and its measures. Lines
    /// run through the centres of cells, in the raster's own reference system, which the file
    /// names. It returns how many features there are, and takes time about linear in the answer.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_geojson(
        &self,
        georeference: Option<&Georeference>,
        out: impl Write,
    ) -> io::Result<usize> {
        let centre = |cell: Cell| match georeference {
            Some(georeference) => georeference.centre(cell),
            None => (f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5),
        };
        let feature = |(properties, lines): (Value, Vec<Vec<Cell>>)| {
            // A line has at least two points, even where a plan stays on one cell.
            let points = |line: &Vec<Cell>| -> Vec<_> {
                line.iter().cycle().take(line.len().max(2)).copied().map(centre).collect()
            };
            let geometry = match &lines.iter().map(points).collect::<Vec<_>>()[..] {
                [line] => json!({ "type": "LineString", "coordinates": line }),
                lines => json!({ "type": "MultiLineString", "coordinates": lines }),
            };
            json!({ "type": "Feature", "properties": properties, "geometry": geometry })
        };
        let features: Vec<_> = self.features().into_iter().map(feature).collect();
        let name = |name: &str| {
            format!(r#""crs":{},"#, json!({ "type": "name", "properties": { "name": name } }))
        };
        let crs = match georeference.and_then(Georeference::crs).as_deref() {
            Some("EPSG:4326") => String::new(),
            Some(crs) => name(
                &crs.strip_prefix("EPSG:")
                    .map_or(crs.into(), |code| format!("urn:ogc:def:crs:EPSG::{code}")),
            ),
            None => name(UNKNOWN_CRS),
        };
        let mut out = BufWriter::new(out);
        write!(out, r#"{{"type":"FeatureCollection",{crs}"features":"#)?;
        serde_json::to_writer(&mut out, &features)?;
        writeln!(out, "}}")?;
        out.flush().map(|()| features.len())
    }

    /// The properties and the lines of each feature.
    fn features(&self) -> Vec<(Value, Vec<Vec<Cell>>)> {
        let of_plan = |plan: &Plan, status, bound| {
            let mut properties = properties(status, plan.effort(), plan.time(), bound);
            if let Some(time) = plan.line_time() {
                properties["line_time"] = json!(time);
            }
            (properties, line_parts(plan).unwrap_or_else(|| walks(plan)))
        };
        let of_route =
            |route: &Route| Some(of_plan(route.plan.as_ref()?, route.status, route.bound));
        match self.answer {
            Answer::Route(route) => {
                let mut nearest = route.nearest.as_deref().and_then(of_route);
                nearest.iter_mut().for_each(|(properties, _)| properties["nearest"] = true.into());
                of_route(route).into_iter().chain(nearest).collect()
            }
            Answer::Tradeoffs(all) => {
                all.plans.iter().map(|it| of_plan(it, all.status, all.bound)).collect()
            }
            Answer::Connection(found) => (found.network.iter())
                .map(|it| {
                    (
                        properties(found.status, it.effort(), it.time(), found.bound),
                        self.branches(it),
                    )
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The lines of a network, each from one fork or end to the next.
    fn branches(&self, network: &Network) -> Vec<Vec<Cell>> {
        let join = self.world.cells_of(&self.query.join).unwrap_or_default();
        let mut adjacent = BTreeMap::<Cell, BTreeSet<Cell>>::new();
        for [one, other] in steps(seen(self.world, self.query), network, &join) {
            adjacent.entry(one).or_default().insert(other);
            adjacent.entry(other).or_default().insert(one);
        }
        let ends: BTreeSet<Cell> =
            adjacent.iter().filter(|it| it.1.len() != 2).map(|it| *it.0).collect();
        // Takes a step from a cell that has not been taken in either direction.
        let mut take_step = |from: Cell| {
            let to = adjacent.get_mut(&from)?.pop_first()?;
            adjacent.get_mut(&to)?.remove(&from).then_some(to)
        };
        let mut lines = Vec::new();
        for &end in &ends {
            while let Some(next) = take_step(end) {
                let onward =
                    |cell: &Cell| if ends.contains(cell) { None } else { take_step(*cell) };
                lines.push(
                    [end].into_iter().chain(std::iter::successors(Some(next), onward)).collect(),
                );
            }
        }
        lines
    }
}

fn properties(status: Status, effort: u64, time: Cost, bound: Option<Cost>) -> Value {
    let mut properties = json!({ "status": status.name(), "effort": effort, "time": time });
    bound.into_iter().for_each(|bound| properties["bound"] = json!(bound));
    properties
}

/// The cells of a plan, broken where it takes a link.
fn walks(plan: &Plan) -> Vec<Vec<Cell>> {
    let are_neighbours =
        |one: &Cell, other: &Cell| one.x.abs_diff(other.x).max(one.y.abs_diff(other.y)) <= 1;
    plan.cells().collect::<Vec<_>>().chunk_by(are_neighbours).map(Vec::from).collect()
}
