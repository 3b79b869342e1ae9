//! The parts of a Tiled file that matter here, as its JSON form has them. XML is read into the same.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::read::formats::json::{Loose, list};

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
    pub hexsidelength: f64,
    pub staggeraxis: String,
    pub staggerindex: String,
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
    pub class: String,
    pub properties: Properties,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tileoffset: Vertex,
    pub grid: TileGrid,
    /// Only a map has these.
    pub tilesets: Option<IgnoredAny>,
    /// A list, or before Tiled 1.2 a table by id.
    pub tiles: Loose<Tile, Tile>,
    /// Before Tiled 1.2, the properties by id.
    pub tileproperties: Loose<IgnoredAny, Properties>,
}

/// The grid on which a tileset's collision shapes are drawn.
#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct TileGrid {
    pub orientation: String,
    pub height: f64,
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
    /// In a collection of images, the size of the image and of the part that is used.
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// The shapes from the collision editor.
    pub objectgroup: Option<Box<Layer>>,
}

/// A list, or before Tiled 1.2 a table by name.
pub(super) type Properties = Loose<Property, Value>;

/// A property, a member of a class, or an item of a list, which has no name.
#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// Its class or enum. A project file spells the key in its own way.
    #[serde(alias = "propertyType")]
    pub propertytype: String,
    pub value: Value,
}

/// A plain value, the items of a list, or the members of a class, which only XML has as a list.
#[derive(Deserialize, Default)]
pub(super) struct Value(pub Loose<Property, Value>);

/// A layer of tiles, of objects, of an image or of other layers.
#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Layer {
    /// Where an XML file has it.
    #[serde(skip)]
    pub offset_in_file: Option<usize>,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    /// The file of an image layer.
    pub image: Option<String>,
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

#[derive(Deserialize, Default)]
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
    pub id: Option<u32>,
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
    pub capsule: bool,
    pub text: Option<IgnoredAny>,
    #[serde(deserialize_with = "list")]
    pub polygon: Vec<Vertex>,
    #[serde(deserialize_with = "list")]
    pub polyline: Vec<Vertex>,
}

#[derive(Deserialize, Default, Clone, Copy)]
pub(super) struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}
