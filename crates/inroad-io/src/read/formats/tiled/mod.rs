//! A map from Tiled, in XML or JSON.

mod data;
mod element;
mod library;
mod objects;
mod records;
mod xml;

use std::collections::hash_map::Entry;
use std::path::Path;
use std::rc::Rc;

use inroad::MAX_CELLS;
use serde::de::DeserializeOwned;

use self::element::Element;
use self::library::{Library, Numbering};
use self::objects::Projection;
use self::records::Chunk;
use super::json::{self, Loose};
use crate::error::excerpt;
use crate::map::{Layer, Level, Patch, Shape, Traits};
use crate::{Error, files, memory};

/// Of the corners of all objects, which templates can multiply.
const MAX_CORNERS: usize = 1 << 23;
/// Of the kinds of tile in each layer, summed over the layers.
const MAX_KINDS: usize = 1 << 22;

type FromXml<T> = fn(&Element<'_>) -> Result<T, Error>;

/// Reads a map, a tileset or a template in either form.
fn read<T: DeserializeOwned>(text: &str, what: &str, from_xml: FromXml<T>) -> Result<T, Error> {
    if text.trim_start().starts_with('<') {
        return from_xml(&Element::parse(text, what)?);
    }
    json::parse(text, &format!("a Tiled {what}"))
}

pub(super) fn parse(path: &Path, text: &str) -> Result<Level, Error> {
    let mut map = read(text, "map", xml::map)?;
    check(&map)?;
    let mut library = Library::default();
    let numbering = library.numbering(path, std::mem::take(&mut map.tilesets))?;
    let size = (!map.infinite).then_some((map.width, map.height));
    let mut builder = Builder {
        path,
        text,
        size,
        library,
        numbering,
        layers: Vec::new(),
        tiles: 0,
        kinds: 0,
        corners: 0,
    };
    let is_isometric = map.orientation == "isometric";
    let projection =
        Projection { is_isometric, tile: (map.tilewidth, map.tileheight), origin: (0.0, 0.0) };
    builder.add_all(map.layers, None, projection)?;

    let note = |(first, tiles): &(u32, Rc<library::Tiles>)| {
        format!("The ids of the tileset {:?} begin at {first}.", excerpt(&tiles.name))
    };
    let notes = builder.numbering.0.iter().map(note).collect();
    let mut level = Level {
        width: map.width,
        height: map.height,
        layers: builder.layers,
        notes,
        ..Level::default()
    };
    if map.infinite {
        crop(&mut level)?;
    }
    Ok(level)
}

fn check(map: &records::Map) -> Result<(), Error> {
    if !["", "map"].contains(&map.kind.as_str()) {
        return Err(Error::new(format!("expected a Tiled map, found a {:?}", excerpt(&map.kind))));
    }
    if !(map.tilewidth > 0.0 && map.tileheight > 0.0) {
        return Err(Error::new("this is not a Tiled map: it gives no size for its tiles"));
    }
    if !["", "orthogonal", "isometric", "oblique"].contains(&map.orientation.as_str()) {
        return Err(Error::new(format!("{} maps are not supported", excerpt(&map.orientation)))
            .with_hint(
                "only orthogonal and isometric maps have square cells in rows and columns",
            ));
    }
    if map.infinite { Ok(()) } else { memory::area(map.width, map.height).map(drop) }
}

struct Builder<'a> {
    path: &'a Path,
    text: &'a str,
    /// `None` if the map is infinite.
    size: Option<(usize, usize)>,
    library: Library,
    numbering: Numbering,
    layers: Vec<Layer>,
    tiles: usize,
    kinds: usize,
    corners: usize,
}

impl Builder<'_> {
    fn add_all(
        &mut self,
        records: Vec<records::Layer>,
        group: Option<&Rc<Traits>>,
        projection: Projection,
    ) -> Result<(), Error> {
        for mut record in records {
            let properties = std::mem::take(&mut record.properties);
            let traits = records::traits(&record.name, [&record.class, ""], properties);
            let traits = Rc::new(Traits { parent: group.cloned(), ..traits });
            let projection = projection.shifted(record.offsetx, record.offsety);
            self.add_all(std::mem::take(&mut record.layers), Some(&traits), projection)?;

            let offset = record.offset_in_file;
            let layer =
                self.layer(record, traits.clone(), projection).map_err(|error| match offset {
                    _ if error.file().is_some() => error,
                    Some(offset) => in_layer(error, &traits).at_offset(self.text, offset),
                    None => in_layer(error, &traits),
                })?;
            if !(layer.patches.is_empty() && layer.entities.is_empty()) {
                memory::push(&mut self.layers, layer)?;
            }
        }
        Ok(())
    }

    fn layer(
        &mut self,
        mut record: records::Layer,
        traits: Rc<Traits>,
        projection: Projection,
    ) -> Result<Layer, Error> {
        let mut layer = Layer { traits, ..Layer::default() };
        let featureless = Rc::<Traits>::default();
        for chunk in self.chunks(&mut record)? {
            let count = memory::area(chunk.width, chunk.height)?;
            spend(&mut self.tiles, count, MAX_CELLS, "tiles")?;
            let numbers = data::decode(chunk.data, &record.encoding, &record.compression, count)?;
            for run in numbers.chunk_by(u32::eq).filter(|run| run[0] != 0) {
                if let Entry::Vacant(entry) = layer.numbers.entry(run[0]) {
                    spend(&mut self.kinds, 1, MAX_KINDS, "kinds of tile")?;
                    let tile = self.numbering.tile(run[0]).and_then(|tile| tile.traits);
                    entry.insert(tile.unwrap_or_else(|| featureless.clone()));
                }
            }
            layer.patches.push(Patch {
                corner: (chunk.x.into(), chunk.y.into()),
                width: chunk.width,
                numbers,
            });
        }
        for object in record.objects {
            let path = object.template.as_ref().map(|name| files::beside(self.path, name));
            let template = path.map(|path| self.library.template(&path)).transpose()?;
            let tile = object.gid.and_then(|id| self.numbering.tile(id));
            let entity = objects::entity(object, tile, template.as_deref(), projection);
            if let Shape::Polygon(points) | Shape::Line(points) = &entity.shape {
                spend(&mut self.corners, points.len(), MAX_CORNERS, "corners of objects")?;
            }
            memory::push(&mut layer.entities, entity)?;
        }
        Ok(layer)
    }

    /// The chunks of an infinite map's layer, or else one that fills the map.
    fn chunks(&self, record: &mut records::Layer) -> Result<Vec<Chunk>, Error> {
        let (chunks, data) = (std::mem::take(&mut record.chunks), std::mem::take(&mut record.data));
        let own_size = (record.width, record.height);
        let (width, height) = match (self.size, &data) {
            (Some(_), _) if !chunks.is_empty() => {
                return Err(Error::new("it has chunks, and the map is not infinite"));
            }
            (_, Loose::Absent) => return Ok(chunks),
            (None, Loose::List(ids)) if ids.is_empty() => return Ok(chunks),
            (None, _) => own_size,
            (Some(size), _) if own_size == (0, 0) => size,
            (Some(size), _) if own_size == size => size,
            (Some((width, height)), _) => {
                return Err(Error::new(format!(
                    "it is {}x{}, and the map is {width}x{height}",
                    own_size.0, own_size.1
                )));
            }
        };
        Ok(vec![Chunk { x: 0, y: 0, width, height, data }])
    }
}

fn in_layer(error: Error, layer: &Traits) -> Error {
    error.context(format_args!("layer {:?}", excerpt(&layer.name)))
}

fn spend(total: &mut usize, more: usize, limit: usize, what: &str) -> Result<(), Error> {
    *total += more;
    if *total > limit {
        return Err(Error::new(format!(
            "the layers are past the limit of 2^{} {what} in all",
            limit.ilog2()
        )));
    }
    Ok(())
}

/// Makes an infinite map the smallest rectangle that holds its tiles.
fn crop(level: &mut Level) -> Result<(), Error> {
    let cells = level.layers.iter().flat_map(|layer| &layer.patches).flat_map(Patch::cells);
    let bounds = cells.map(|((x, y), _)| [x, y, x, y]);
    let bounds =
        bounds.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    let [left, top, right, bottom] =
        bounds.ok_or_else(|| Error::new("the infinite map has no tiles"))?;
    let length = |length: i64| usize::try_from(length).unwrap_or(usize::MAX);
    (level.width, level.height) = (length(right - left + 1), length(bottom - top + 1));
    memory::area(level.width, level.height)?;
    for layer in &mut level.layers {
        layer.patches.iter_mut().for_each(|it| it.corner = (it.corner.0 - left, it.corner.1 - top));
        layer.entities.iter_mut().for_each(|it| it.shape.shift(-left as f64, -top as f64));
    }
    level.notes.push(format!("The map is infinite. Cell (0, 0) here is ({left}, {top}) in Tiled."));
    Ok(())
}
