//! Points in map coordinates, from GeoJSON or CSV.

use serde_json::Value;

use super::number::is_number;
use super::table::{self, Row};
use crate::Error;

/// The names of the two columns in a header, the likeliest first.
pub(super) const COLUMNS: [[&str; 2]; 9] = [
    ["x", "y"],
    ["point_x", "point_y"],
    ["xcoord", "ycoord"],
    ["easting", "northing"],
    ["east", "north"],
    ["longitude", "latitude"],
    ["lon", "lat"],
    ["long", "lat"],
    ["lng", "lat"],
];

#[derive(Debug, Default)]
pub(crate) struct Points {
    /// Each x and y, with its line if that is known.
    pub all: Vec<(f64, f64, Option<usize>)>,
    pub system: System,
}

/// The reference system that a file of points states.
#[derive(Debug, Default, PartialEq)]
pub(crate) enum System {
    /// It states none, so they are in the raster's.
    #[default]
    Unstated,
    /// Its columns are named for longitudes and latitudes.
    Degrees,
    /// As GeoJSON names it.
    Named(String),
}

pub(crate) fn parse(text: &str) -> Result<Points, Error> {
    let points = if text.trim_start().starts_with('{') { geojson(text) } else { csv(text) }?;
    if points.all.is_empty() { Err(Error::new("the file has no points")) } else { Ok(points) }
}

fn geojson(text: &str) -> Result<Points, Error> {
    let root: Value = serde_json::from_str(text)
        .map_err(|cause| Error::new(format!("this is not valid GeoJSON: {cause}")))?;
    let mut points = Points::default();
    points.add_object(&root)?;
    match root["crs"]["properties"]["name"].as_str().filter(|name| !name.ends_with("CRS84")) {
        Some(name) => points.system = System::Named(name.into()),
        None => points.imply(System::Named("EPSG:4326".into())),
    }
    Ok(points)
}

impl Points {
    /// The `system` that a format implies, unless the numbers are too large for its degrees.
    fn imply(&mut self, system: System) {
        if self.all.iter().all(|&(x, y, _)| x.abs() <= 360.0 && y.abs() <= 90.0) {
            self.system = system;
        }
    }

    fn add_object(&mut self, object: &Value) -> Result<(), Error> {
        let list = |key: &str| object[key].as_array().into_iter().flatten();
        match object["type"].as_str() {
            Some("FeatureCollection") => {
                (1..).zip(list("features")).try_for_each(|(number, it)| {
                    self.add_object(it).map_err(|error| error.context(format!("feature {number}")))
                })
            }
            Some("GeometryCollection") => list("geometries").try_for_each(|it| self.add_object(it)),
            Some("Feature") => self.add_object(&object["geometry"]),
            Some("MultiPoint") => list("coordinates").try_for_each(|it| self.add_position(it)),
            Some("Point") => self.add_position(&object["coordinates"]),
            Some(other) => Err(Error::new(format!("a {other} is no point"))),
            None => Err(Error::new("expected GeoJSON with a point, and found no geometry")),
        }
    }

    fn add_position(&mut self, position: &Value) -> Result<(), Error> {
        let pair = position[0].as_f64().zip(position[1].as_f64());
        let (x, y) = pair.ok_or_else(|| Error::new("the coordinates of a point are [x, y]"))?;
        self.all.push((x, y, None));
        Ok(())
    }
}

fn csv(text: &str) -> Result<Points, Error> {
    let table = table::parse(text)?;
    let rows = &table.rows;
    let header = rows.iter().enumerate().find_map(|(at, row)| Some((at + 1, named_columns(row)?)));
    let has_names = rows.first().is_some_and(|row| !row.fields.iter().any(|it| is_number(it)));
    let (first, columns) = match header {
        Some(header) => header,
        None if rows.iter().all(|row| row.fields.len() == 2) && !has_names => (0, [0, 1]),
        None => {
            let error = Error::new("it is not clear which two columns hold the coordinates");
            return Err(error.with_hint("name them x and y in a header"));
        }
    };
    let point = |row: &Row| {
        let [x, y] = columns.map(|column| table.number(row.field(column), row.line));
        Ok((x?, y?, Some(row.line)))
    };
    let all = rows[first..].iter().map(point).collect::<Result<_, Error>>()?;
    let mut points = Points { all, system: System::Unstated };
    if first > 0 && rows[first - 1].field(columns[1]).to_lowercase().starts_with("lat") {
        points.imply(System::Degrees);
    }
    Ok(points)
}

fn named_columns(row: &Row) -> Option<[usize; 2]> {
    COLUMNS.iter().find_map(|[x, y]| Some([row.column(&[x])?, row.column(&[y])?]))
}
