//! A project or a level from LDtk: its IntGrid layers and its entities.

use std::collections::HashMap;
use std::rc::Rc;

use inroad::MAX_CELLS;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::json::{self, Loose, Scalar, list};
use super::source::Source;
use crate::error::excerpt;
use crate::map::level::names::suggests_collision;
use crate::map::level::{Entity, Kind, Layer, Level, Patch, Shape, Sheet, Traits};
use crate::note::Notes;
use crate::{Error, encoding, files, memory};

/// A project, one of its worlds, or a level: a file may be the first or the last.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    identifier: String,
    defs: Definitions,
    #[serde(deserialize_with = "list")]
    worlds: Vec<Node>,
    #[serde(deserialize_with = "list")]
    levels: Vec<Node>,
    external_rel_path: Option<String>,
    #[serde(deserialize_with = "list")]
    layer_instances: Vec<LayerInstance>,
}

#[derive(Deserialize, Default)]
struct Definitions {
    #[serde(default, deserialize_with = "list")]
    layers: Vec<LayerDefinition>,
    #[serde(default, deserialize_with = "list")]
    tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TilesetDefinition {
    #[serde(default)]
    uid: i64,
    #[serde(default, deserialize_with = "list")]
    enum_tags: Vec<TileTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TileTag {
    #[serde(default)]
    enum_value_id: String,
    #[serde(default, deserialize_with = "list")]
    tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    #[serde(default, deserialize_with = "list")]
    int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
struct ValueDefinition {
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerInstance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    grid_size: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    layer_def_uid: Option<i64>,
    #[serde(rename = "__tilesetDefUid")]
    tileset_uid: Option<i64>,
    #[serde(default, deserialize_with = "list")]
    int_grid_csv: Vec<u32>,
    #[serde(default, deserialize_with = "list")]
    entity_instances: Vec<EntityInstance>,
    #[serde(default, deserialize_with = "list")]
    grid_tiles: Vec<TileInstance>,
}

#[derive(Deserialize)]
struct TileInstance {
    px: (u32, u32),
    #[serde(default)]
    t: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EntityInstance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__tags", default, deserialize_with = "list")]
    tags: Vec<String>,
    #[serde(rename = "__pivot", default)]
    pivot: (f64, f64),
    px: (f64, f64),
    #[serde(default)]
    iid: String,
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
    #[serde(default, deserialize_with = "list")]
    field_instances: Vec<FieldInstance>,
}

#[derive(Deserialize)]
struct FieldInstance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: FieldValue,
}

/// A plain value, a reference to an entity, or a list of either.
type FieldValue = Loose<Loose<IgnoredAny, Scalar>, Scalar>;

/// The id of the entity that a value refers to, if it is a reference.
fn referent<L>(value: Loose<L, Scalar>) -> Option<String> {
    let Loose::Table(members) = value else { return None };
    members.into_iter().find(|(name, _)| name == "entityIid")?.1.into_text()
}

/// What a project's definitions call the things in its layers.
struct Names {
    /// Each named value, by the id of its layer's definition.
    values: HashMap<(i64, u32), Rc<Traits>>,
    /// Each tile with a tag that looks like collision, by the id of its tileset.
    tiles: HashMap<(i64, u32), Rc<Traits>>,
}

pub(super) fn parse(
    source: Source<'_>,
    options: &crate::options::Options,
    notes: &mut Notes,
) -> Result<Level, Error> {
    let wanted = options.level.as_deref();
    let mut root: Node = json::parse(source.text, "an LDtk file")?;
    let is_project = !(root.levels.is_empty() && root.worlds.is_empty());
    let definitions =
        if is_project { std::mem::take(&mut root.defs) } else { project_beside(source).defs };
    let mut levels = if is_project { all_levels(root) } else { vec![root] };
    let names: Vec<_> = levels.iter().map(|level| level.identifier.clone()).collect();
    let node = load_external(source, levels.swap_remove(pick(&names, wanted, notes)?))?;

    let name = node.identifier;
    let in_level = |error: Error| error.context(format_args!("level {:?}", excerpt(&name)));
    let mut level = build(node.layer_instances, &Names::of(&definitions)).map_err(in_level)?;
    if names.len() > 1 {
        let all = names.join(", ");
        level.remarks.push(format!("This is the level {name:?}. --level picks one of: {all}."));
        level.name = Some(name);
    }
    Ok(level)
}

/// Where there are several worlds, a level is named `World/Level`.
fn all_levels(project: Node) -> Vec<Node> {
    let (mut levels, are_several) = (project.levels, project.worlds.len() > 1);
    for world in project.worlds {
        let prefix =
            if are_several { format!("{}/", excerpt(&world.identifier)) } else { String::new() };
        let named = |level: Node| Node { identifier: prefix.clone() + &level.identifier, ..level };
        levels.extend(world.levels.into_iter().map(named));
    }
    levels
}

/// The project that a level file belongs to, which has the names of the values. LDtk keeps the
/// levels of `game.ldtk` in the folder `game`. Without it, the values have only their numbers.
fn project_beside(Source { name, files, .. }: Source<'_>) -> Node {
    let read = || {
        let level = files.locate(name).unwrap_or_else(|_| name.into());
        let mut project = level.parent()?.as_os_str().to_owned();
        project.push(".ldtk");
        let bytes = files::load_linked(files, project.as_ref(), "project").ok()?;
        json::parse(&encoding::decode(&bytes).ok()?, "an LDtk project").ok()
    };
    read().unwrap_or_default()
}

fn pick(names: &[String], wanted: Option<&str>, notes: &mut Notes) -> Result<usize, Error> {
    let those = |test: &dyn Fn(&str) -> bool| -> Vec<_> {
        (0..names.len()).filter(|&at| test(&names[at])).collect()
    };
    let mut found = those(&|name| wanted.is_none_or(|wanted| name == wanted));
    if found.is_empty() {
        found = those(&|name| name.rsplit('/').next() == wanted);
    }
    if let [first, second, ..] = found[..] {
        let (first, second, count) = (excerpt(&names[first]), excerpt(&names[second]), found.len());
        notes.add(format!("{first:?} is read, the first of {count} levels; --level picks another, such as {second:?}"));
    }
    let position = wanted.and_then(|it| it.parse().ok()).filter(|&at: &usize| at < names.len());
    found.first().copied().or(position).ok_or_else(|| match wanted {
        Some(wanted) => Error::new(format!("no level is named {wanted:?}"))
            .suggest(wanted, names.iter().map(String::as_str)),
        None => Error::new("the project has no levels"),
    })
}

fn load_external(project: Source<'_>, level: Node) -> Result<Node, Error> {
    let Some(name) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_empty())
    else {
        return Ok(level);
    };
    let path = files::beside(project.files, project.name, name);
    let bytes = files::load_linked(project.files, &path, "level")?;
    let external =
        encoding::decode(&bytes).and_then(|text| json::parse::<Node>(&text, "an LDtk level"));
    let external = external.map_err(|error| error.in_file(&path))?;
    if external.layer_instances.is_empty() {
        return Err(Error::new(format!(
            "{name:?} should hold the layers of a level, and has none"
        )));
    }
    Ok(Node { identifier: level.identifier, ..external })
}

impl Names {
    fn of(definitions: &Definitions) -> Self {
        let values = definitions.layers.iter().flat_map(|layer| {
            // Old projects number their values by position.
            (1..).zip(&layer.int_grid_values).map(|(position, it)| {
                let traits = Rc::new(Traits::new("", &it.identifier, []));
                ((layer.uid, it.value.unwrap_or(position)), traits)
            })
        });
        let tiles = definitions.tilesets.iter().flat_map(|tileset| {
            let tags = tileset.enum_tags.iter().filter(|it| suggests_collision(&it.enum_value_id));
            tags.flat_map(move |tag| {
                let traits = Rc::new(Traits::new("", [&tag.enum_value_id], []));
                tag.tile_ids.iter().map(move |&id| ((tileset.uid, id), traits.clone()))
            })
        });
        Self { values: values.collect(), tiles: tiles.collect() }
    }
}

/// The map has the cells of the finest IntGrid layer.
fn build(instances: Vec<LayerInstance>, names: &Names) -> Result<Level, Error> {
    let finest = instances.iter().min_by_key(|layer| (!layer.is_int_grid(), layer.grid_size));
    let finest = finest.ok_or_else(|| Error::new("it has no layers"))?;
    let mut level = Level {
        width: finest.width,
        height: finest.height,
        sheet: Sheet::Values,
        ..Level::default()
    };
    let cell = f64::from(finest.grid_size.get());
    let origin = (finest.offset_x, finest.offset_y);
    let int_grids = || instances.iter().filter(|layer| layer.is_int_grid());
    int_grids().try_for_each(LayerInstance::check_length)?;
    let count =
        instances.iter().filter(|it| it.is_int_grid() || it.is_collision_of_tiles(names)).count();
    if memory::area(level.width, level.height)?.saturating_mul(count) > MAX_CELLS {
        return Err(Error::new("its layers are past the limit of 2^30 cells in all"));
    }

    for instance in instances.into_iter().rev() {
        let mut layer =
            Layer { traits: Rc::new(Traits::new(&instance.name, [""], [])), ..Layer::default() };
        let shift = (instance.offset_x - origin.0, instance.offset_y - origin.1);
        if instance.is_int_grid() {
            let value = |x, y| instance.int_grid_csv[y * instance.width + x];
            layer.patches.push(instance.resample(&level, cell, shift, value)?);
            for &value in layer.patches[0].numbers.iter().filter(|&&value| value != 0) {
                layer.kinds.entry(value).or_insert_with(|| {
                    let named =
                        instance.layer_def_uid.and_then(|uid| names.values.get(&(uid, value)));
                    Kind {
                        id: Some(value),
                        traits: named.cloned().unwrap_or_default(),
                        ..Kind::default()
                    }
                });
            }
        } else if instance.is_collision_of_tiles(names) {
            let in_cells = |pixels: u32| (pixels / instance.grid_size) as usize;
            let mut numbers = HashMap::new();
            for (tile, tag) in instance.collision_tiles(names) {
                let number = tag.map_or(1, |_| tile.t.saturating_add(2));
                let traits = tag.cloned().unwrap_or_default();
                layer.kinds.insert(number, Kind { traits, ..Kind::default() });
                numbers.insert((in_cells(tile.px.0), in_cells(tile.px.1)), number);
            }
            let number = |x, y| numbers.get(&(x, y)).copied().unwrap_or(0);
            layer.patches.push(instance.resample(&level, cell, shift, number)?);
        } else if instance.kind != "Entities" {
            continue;
        }
        layer.entities =
            instance.entity_instances.into_iter().map(|it| it.into_entity(cell, shift)).collect();
        level.layers.push(layer);
    }
    Ok(level)
}

impl LayerInstance {
    fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid"
    }

    fn is_collision_of_tiles(&self, names: &Names) -> bool {
        self.kind == "Tiles" && self.collision_tiles(names).next().is_some()
    }

    /// The tiles whose layer or tag looks like collision, each with that tag. Others are scenery.
    fn collision_tiles<'a>(
        &'a self,
        names: &'a Names,
    ) -> impl Iterator<Item = (&'a TileInstance, Option<&'a Rc<Traits>>)> {
        let is_named = suggests_collision(&self.name);
        let tag = |tile: &TileInstance| names.tiles.get(&(self.tileset_uid?, tile.t));
        let tagged = self.grid_tiles.iter().map(move |tile| (tile, tag(tile)));
        tagged.filter(move |(_, tag)| is_named || tag.is_some())
    }

    fn check_length(&self) -> Result<(), Error> {
        let (width, height, found) = (self.width, self.height, self.int_grid_csv.len());
        if memory::area(width, height)? == found {
            return Ok(());
        }
        Err(Error::new(format!(
            "the layer {:?} is {width}x{height}, and has {found} values",
            excerpt(&self.name)
        )))
    }

    /// Its value at the centre of each cell of the level. `cell` and `shift` are in pixels.
    fn resample(
        &self,
        level: &Level,
        cell: f64,
        shift: (f64, f64),
        value: impl Fn(usize, usize) -> u32,
    ) -> Result<Patch, Error> {
        let own = |index: usize, shift: f64, length: usize| {
            let at = ((index as f64 + 0.5) * cell - shift) / f64::from(self.grid_size.get());
            (0.0..length as f64).contains(&at).then_some(at as usize)
        };
        let mut numbers = memory::with_capacity(level.width * level.height)?;
        for y in 0..level.height {
            let row = own(y, shift.1, self.height);
            let value = |x| Some(value(own(x, shift.0, self.width)?, row?));
            numbers.extend((0..level.width).map(|x| value(x).unwrap_or(0)));
        }
        Ok(Patch { corner: (0, 0), width: level.width, numbers })
    }
}

impl EntityInstance {
    fn into_entity(self, cell: f64, shift: (f64, f64)) -> Entity {
        let left = self.px.0 + shift.0 - self.pivot.0 * self.width;
        let top = self.px.1 + shift.1 - self.pivot.1 * self.height;
        let shape = Shape::Rectangle(
            (left / cell, top / cell),
            ((left + self.width) / cell, (top + self.height) / cell),
        );
        let (mut fields, mut references) = (Vec::new(), Vec::new());
        for FieldInstance { name, value } in self.field_instances {
            let named = |id| (name.clone(), id);
            match value {
                Loose::Text(text) => fields.push((name, text)),
                Loose::List(items) => {
                    references.extend(items.into_iter().filter_map(referent).map(named))
                }
                single => references.extend(referent(single).map(named)),
            }
        }
        let classes = [&self.name].into_iter().chain(&self.tags);
        Entity {
            traits: Rc::new(Traits::new(&self.name, classes, fields)),
            shape,
            colliders: Vec::new(),
            is_bare: false,
            id: self.iid,
            references,
        }
    }
}
