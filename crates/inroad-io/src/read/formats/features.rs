//! Points, lines and polygons in map coordinates, from GeoJSON or CSV.

use serde_json::Value;

use super::number::is_number;
use super::table::{self, Row};
use crate::Error;
use crate::error::excerpt;
use crate::geo::{Point, Shape, WGS_84, epsg_code_in};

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

/// The columns or properties that may hold ids. The first that every feature has does.
const IDS: [&str; 7] = ["id", "name", "label", "site", "fid", "objectid", "cat"];

#[derive(Debug, Default)]
pub(crate) struct Features {
    pub all: Vec<Feature>,
    pub crs: Stated,
}

/// One geometry. Each point of a multipoint is one.
#[derive(Debug)]
pub(crate) struct Feature {
    pub shape: Shape,
    pub id: Option<String>,
    pub origin: Origin,
}

/// Where a feature stands in its file.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Origin {
    Line(usize),
    /// Counted from 1.
    Feature(usize),
}

impl Origin {
    pub fn blame(self, error: Error) -> Error {
        match self {
            Self::Line(line) => error.on_line(line),
            Self::Feature(number) => error.context(format!("feature {number}")),
        }
    }
}

/// The reference system that a file states.
#[derive(Debug, Default, PartialEq)]
pub(crate) enum Stated {
    /// It states none, so its coordinates are the raster's.
    #[default]
    Nothing,
    /// Its columns are named for longitudes and latitudes.
    Degrees,
    /// `EPSG:` and a code, or else whatever GeoJSON names.
    Named(String),
}

pub(crate) fn parse(text: &str) -> Result<Features, Error> {
    let found = if text.trim_start().starts_with(['{', '[']) { geojson(text) } else { csv(text) }?;
    if found.all.is_empty() { Err(Error::new("the file has no points")) } else { Ok(found) }
}

impl Features {
    /// The system that a format implies, unless the numbers are too large for its degrees.
    fn imply(&mut self, crs: Stated) {
        let mut points = self.all.iter_mut().flat_map(|feature| feature.shape.points_mut());
        if points.all(|&mut (x, y)| x.abs() <= 360.0 && y.abs() <= 90.0) {
            self.crs = crs;
        }
    }
}

fn geojson(text: &str) -> Result<Features, Error> {
    let root: Value = serde_json::from_str(text)
        .map_err(|cause| Error::new(format!("this is not valid GeoJSON: {cause}")))?;
    let objects = match root["type"].as_str() {
        Some("FeatureCollection") => root["features"].as_array().map_or(&[][..], Vec::as_slice),
        _ => std::slice::from_ref(&root),
    };
    let (mut ids, mut features) = (ids_of(objects).into_iter(), Features::default());
    for (number, object) in (1..).zip(objects) {
        let (origin, id, mut shapes) = (Origin::Feature(number), ids.next(), Vec::new());
        add_shapes(object, &mut shapes).map_err(|error| origin.blame(error))?;
        features.all.extend(shapes.into_iter().map(|shape| Feature {
            shape,
            id: id.clone(),
            origin,
        }));
    }
    match &root["crs"] {
        Value::Null => features.imply(Stated::Named(WGS_84.into())),
        crs => features.crs = Stated::Named(name_of(crs)?),
    }
    Ok(features)
}

fn name_of(crs: &Value) -> Result<String, Error> {
    let properties = &crs["properties"];
    match (properties["name"].as_str().or(crs.as_str()), properties["code"].as_u64()) {
        (Some(name), _) if name.ends_with("CRS84") => Ok(WGS_84.into()),
        (Some(name), _) => Ok(epsg_code_in(name).map_or(name.into(), |it| format!("EPSG:{it}"))),
        (None, Some(code)) if crs["type"] == "EPSG" => Ok(format!("EPSG:{code}")),
        _ => Err(Error::new("its `crs` does not name a reference system")),
    }
}

/// One for each feature, or none at all. A property goes before the feature's own `id`, which
/// programs fill with the number of the row.
fn ids_of(features: &[Value]) -> Vec<String> {
    let text = |value: &Value| match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let property = |feature: &Value, name: &str| {
        let mut properties = feature["properties"].as_object()?.iter();
        text(properties.find(|(key, _)| key.eq_ignore_ascii_case(name))?.1)
    };
    let named = IDS.iter().find_map(|name| features.iter().map(|it| property(it, name)).collect());
    named.or_else(|| features.iter().map(|it| text(&it["id"])).collect()).unwrap_or_default()
}

fn add_shapes(object: &Value, shapes: &mut Vec<Shape>) -> Result<(), Error> {
    let coordinates = &object["coordinates"];
    let path = |value: &Value| list(value, point);
    let paths = |value: &Value| list(value, path);
    match object["type"].as_str() {
        Some("Feature") => add_shapes(&object["geometry"], shapes)?,
        Some("GeometryCollection") => {
            let mut parts = object["geometries"].as_array().into_iter().flatten();
            parts.try_for_each(|part| add_shapes(part, shapes))?
        }
        Some("Point") => shapes.push(Shape::Point(point(coordinates)?)),
        Some("MultiPoint") => shapes.extend(path(coordinates)?.into_iter().map(Shape::Point)),
        Some("LineString") => shapes.push(Shape::Lines(vec![path(coordinates)?])),
        Some("MultiLineString") => shapes.push(Shape::Lines(paths(coordinates)?)),
        Some("Polygon") => shapes.push(Shape::Polygons(vec![paths(coordinates)?])),
        Some("MultiPolygon") => shapes.push(Shape::Polygons(list(coordinates, paths)?)),
        Some(other) => {
            return Err(Error::new(format!("{:?} is no geometry of GeoJSON", excerpt(other))));
        }
        None => return Err(Error::new("expected GeoJSON, and found no geometry")),
    }
    Ok(())
}

fn list<T>(value: &Value, item: impl Fn(&Value) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    let items = value.as_array().ok_or_else(|| Error::new("expected a list of coordinates"))?;
    items.iter().map(item).collect()
}

fn point(position: &Value) -> Result<Point, Error> {
    let pair = position[0].as_f64().zip(position[1].as_f64());
    pair.ok_or_else(|| Error::new("the coordinates of a point are [x, y]"))
}

fn csv(text: &str) -> Result<Features, Error> {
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
    let (header, body) = (rows[..first].last(), &rows[first..]);
    let is_filled = |&column: &usize| body.iter().all(|row| !row.field(column).is_empty());
    let ids = IDS.iter().filter_map(|name| header?.column(&[name])).find(is_filled);
    let feature = |row: &Row| {
        let [x, y] = columns.map(|column| table.number(row.field(column), row.line));
        let id = ids.map(|column| row.field(column).into());
        Ok(Feature { shape: Shape::Point((x?, y?)), id, origin: Origin::Line(row.line) })
    };
    let all = body.iter().map(feature).collect::<Result<_, Error>>()?;
    let mut features = Features { all, crs: Stated::Nothing };
    if header.is_some_and(|it| it.field(columns[1]).to_lowercase().starts_with("lat")) {
        features.imply(Stated::Degrees);
    }
    Ok(features)
}

fn named_columns(row: &Row) -> Option<[usize; 2]> {
    COLUMNS.iter().find_map(|[x, y]| Some([row.column(&[x])?, row.column(&[y])?]))
}
