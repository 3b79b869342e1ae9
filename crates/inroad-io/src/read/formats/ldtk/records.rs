//! The parts of an LDtk file that matter here.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::read::formats::json::{Loose, Scalar, list};

/// A project, one of its worlds, or a level: a file may be the first or the last.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Node {
    pub identifier: String,
    pub defs: Definitions,
    #[serde(deserialize_with = "list")]
    pub worlds: Vec<Node>,
    #[serde(deserialize_with = "list")]
    pub levels: Vec<Node>,
    pub external_rel_path: Option<String>,
    #[serde(deserialize_with = "list")]
    pub layer_instances: Vec<LayerInstance>,
}

#[derive(Deserialize, Default)]
pub(super) struct Definitions {
    #[serde(default, deserialize_with = "list")]
    pub layers: Vec<LayerDefinition>,
    #[serde(default, deserialize_with = "list")]
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    #[serde(default)]
    pub uid: i64,
    #[serde(default, deserialize_with = "list")]
    pub enum_tags: Vec<TileTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileTag {
    #[serde(default)]
    pub enum_value_id: String,
    #[serde(default, deserialize_with = "list")]
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    #[serde(default, deserialize_with = "list")]
    pub int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
pub(super) struct ValueDefinition {
    pub value: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub width: usize,
    #[serde(rename = "__cHei")]
    pub height: usize,
    #[serde(rename = "__gridSize")]
    pub grid_size: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    pub layer_def_uid: Option<i64>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    #[serde(default, deserialize_with = "list")]
    pub int_grid_csv: Vec<u32>,
    /// The values as LDtk wrote them before 0.8.
    pub int_grid: Option<IgnoredAny>,
    #[serde(default, deserialize_with = "list")]
    pub entity_instances: Vec<EntityInstance>,
    #[serde(default, deserialize_with = "list")]
    pub grid_tiles: Vec<TileInstance>,
}

#[derive(Deserialize)]
pub(super) struct TileInstance {
    pub px: (f64, f64),
    #[serde(default)]
    pub t: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__tags", default, deserialize_with = "list")]
    pub tags: Vec<String>,
    #[serde(rename = "__pivot", default)]
    pub pivot: (f64, f64),
    pub px: (f64, f64),
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub width: f64,
    #[serde(default)]
    pub height: f64,
    #[serde(default, deserialize_with = "list")]
    pub field_instances: Vec<FieldInstance>,
}

#[derive(Deserialize)]
pub(super) struct FieldInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    pub value: FieldValue,
}

/// A plain value, a reference to an entity, or a list of either.
pub(super) type FieldValue = Loose<Loose<IgnoredAny, Scalar>, Scalar>;
