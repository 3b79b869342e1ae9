//! The parts of a Tiled file that matter here, as its JSON form has them. XML is read into the same.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::map::Traits;
use crate::read::formats::json::{Loose, Scalar, list};

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Map {
    #[serde(rename = "type")]
    pub kind: String,
    pub orientation: String,
    pub infinite: bool,
    pub width: usize,
    pub height: usize,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(deserialize_with = "list")]
    pub tilesets: Vec<Tileset>,
    #[serde(deserialize_with = "list")]
    pub layers: Vec<Layer>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Tileset {
    #[serde(rename = "type")]
    pub kind: String,
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub objectalignment: String,
    /// Only a map has these.
    pub tilesets: Option<IgnoredAny>,
    /// A list, or before Tiled 1.2 a table by id.
    pub tiles: Loose<Tile, Tile>,
    /// Before Tiled 1.2, the properties by id.
    pub tileproperties: Loose<IgnoredAny, Properties>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    /// Tiled 1.9 wrote `class`, and the versions around it `type`.
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Properties,
}

/// A list, or before Tiled 1.2 a table by name.
pub(super) type Properties = Loose<Property, Scalar>;

#[derive(Deserialize)]
pub(super) struct Property {
    pub name: String,
    #[serde(default)]
    pub value: Scalar,
}

pub(super) fn traits(name: &str, classes: [&str; 2], properties: Properties) -> Traits {
    let pairs = match properties {
        Loose::List(list) => list.into_iter().map(|it| (it.name, it.value)).collect(),
        Loose::Table(pairs) => pairs,
        Loose::Absent | Loose::Text(_) => Vec::new(),
    };
    Traits::new(
        name,
        classes,
        pairs.into_iter().filter_map(|(name, value)| Some((name, value.into_text()?))),
    )
}

/// A layer of tiles, of objects or of other layers.
#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Layer {
    /// Where an XML file has it.
    #[serde(skip)]
    pub offset_in_file: Option<usize>,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: usize,
    pub height: usize,
    pub encoding: String,
    pub compression: String,
    pub data: Data,
    #[serde(deserialize_with = "list")]
    pub chunks: Vec<Chunk>,
    #[serde(deserialize_with = "list")]
    pub objects: Vec<Object>,
    #[serde(deserialize_with = "list")]
    pub layers: Vec<Layer>,
}

/// Tile ids, or text that encodes them.
pub(super) type Data = Loose<u32, IgnoredAny>;

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

/// What is `None` may come from a template.
#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Object {
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Properties,
    pub template: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    #[serde(deserialize_with = "list")]
    pub polygon: Vec<Vertex>,
    #[serde(deserialize_with = "list")]
    pub polyline: Vec<Vertex>,
}

#[derive(Deserialize, Clone, Copy)]
pub(super) struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}
