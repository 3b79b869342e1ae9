//! A map from Tiled, in XML or JSON.

mod data;
mod hexagons;
mod library;
mod objects;
mod outline;
mod project;
mod records;
mod tileset;
mod xml;

use std::collections::hash_map::Entry;
use std::path::Path;
use std::rc::Rc;

use inroad::MAX_CELLS;

use self::data::ID_BITS;
use self::hexagons::Honeycomb;
use self::library::Library;
use self::objects::Projection;
use self::records::Chunk;
use self::tileset::{Numbering, Tile, Tileset};
use super::json::Loose;
use super::source::Source;
use crate::error::excerpt;
use crate::map::level::{Choice, Kind, Layer, Level, Patch, Traits};
use crate::note::Notes;
use crate::options::Options;
use crate::{Error, memory, meter};

/// Of the corners of all objects and collision shapes, which templates and tiles multiply.
const MAX_CORNERS: usize = 1 << 23;
/// Of the kinds of tile in each layer, summed over the layers.
const MAX_KINDS: usize = 1 << 22;

pub(super) fn parse(
    Source { name: path, text, files, .. }: Source<'_>,
    options: &Options,
    _: &mut Notes,
) -> Result<Level, Error> {
    let mut map = library::read(text, "map", xml::map)?;
    check(&map)?;
    let mut library = Library::new(files, path);
    let numbering = library.numbering(path, std::mem::take(&mut map.tilesets))?;
    let size = (!map.infinite).then_some((map.width, map.height));
    let honeycomb = (map.orientation == "hexagonal").then(|| Honeycomb::of(&map)).transpose()?;
    let mut builder = Builder {
        honeycomb,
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

    let remark = |(first, tiles): &(u32, Rc<Tileset>)| {
        format!("The ids of the tileset {:?} begin at {first}.", excerpt(&tiles.name))
    };
    let remarks = builder.numbering.0.iter().map(remark).collect();
    let mut level = Level {
        width: map.width,
        height: map.height,
        layers: builder.layers,
        remarks,
        choice: Choice::of(options),
        ..Level::default()
    };
    if map.infinite {
        crop(&mut level)?;
    }
    level.stagger = honeycomb.map(|cells| hexagons::cropped(cells.stagger, level.offset));
    Ok(level)
}

fn check(map: &records::Map) -> Result<(), Error> {
    if !["", "map"].contains(&map.kind.as_str()) {
        return Err(Error::new(format!("expected a Tiled map, found a {:?}", excerpt(&map.kind))));
    }
    if !(map.tilewidth > 0.0 && map.tileheight > 0.0) {
        return Err(Error::new("this is not a Tiled map: it gives no size for its tiles"));
    }
    if !["", "orthogonal", "isometric", "oblique", "hexagonal"].contains(&map.orientation.as_str())
    {
        return Err(Error::new(format!("{} maps are not supported", excerpt(&map.orientation)))
            .with_hint("Inroad reads orthogonal, isometric, oblique and hexagonal maps"));
    }
    if map.orientation == "oblique" && map.layers.iter().any(has_offset) {
        return Err(Error::new("an oblique map whose layers have offsets is not supported"));
    }
    if map.infinite { Ok(()) } else { memory::area(map.width, map.height).map(drop) }
}

fn has_offset(layer: &records::Layer) -> bool {
    layer.image.is_none() && (layer.offsetx, layer.offsety) != (0.0, 0.0)
        || layer.layers.iter().any(has_offset)
}

struct Builder<'a> {
    path: &'a Path,
    text: &'a str,
    /// `None` if the map is infinite.
    size: Option<(usize, usize)>,
    /// `None` if its cells are squares.
    honeycomb: Option<Honeycomb>,
    library: Library<'a>,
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
            let (name, classes) = (&record.name, [&*record.class, ""]);
            let traits = self.library.project.traits("layer", name, classes, &record.properties)?;
            let traits = Rc::new(Traits { parent: group.cloned(), ..traits });
            let projection = projection.shifted(record.offsetx, record.offsety);
            if !record.layers.is_empty() {
                self.add_all(std::mem::take(&mut record.layers), Some(&traits), projection)?;
                continue;
            }
            let offset = record.offset_in_file;
            let layer =
                self.layer(record, traits.clone(), projection).map_err(|error| match offset {
                    _ if error.file().is_some() => error,
                    Some(offset) => in_layer(error, &traits).at_offset(self.text, offset),
                    None => in_layer(error, &traits),
                })?;
            memory::push(&mut self.layers, layer)?;
        }
        Ok(())
    }

    fn layer(
        &mut self,
        mut record: records::Layer,
        traits: Rc<Traits>,
        projection: Projection,
    ) -> Result<Layer, Error> {
        let mut layer = Layer { traits, is_image: record.image.is_some(), ..Layer::default() };
        let has_tiles = !(record.chunks.is_empty() && matches!(record.data, Loose::Absent));
        let (shift, within_cell) = match &self.honeycomb {
            Some(honeycomb) if has_tiles => {
                let offset = projection.in_pixels(projection.origin);
                (honeycomb.shift_by(offset)?, Projection { origin: (0.0, 0.0), ..projection })
            }
            _ => projection.split(),
        };
        let featureless = Rc::<Traits>::default();
        for chunk in self.chunks(&mut record)? {
            let count = memory::area(chunk.width, chunk.height)?;
            spend(&mut self.tiles, count, MAX_CELLS, "tiles")?;
            let numbers = data::decode(chunk.data, &record.encoding, &record.compression, count)?;
            let corner = (i64::from(chunk.x) + shift.0, i64::from(chunk.y) + shift.1);
            let mut patch = Patch { corner, width: chunk.width, numbers };
            self.size.into_iter().filter(|_| shift != (0, 0)).for_each(|size| patch.clip(size));
            for run in patch.numbers.chunk_by(u32::eq).filter(|run| run[0] != 0) {
                if let Entry::Vacant(entry) = layer.kinds.entry(run[0]) {
                    spend(&mut self.kinds, 1, MAX_KINDS, "kinds of tile")?;
                    let tile = self.numbering.tile(run[0]);
                    let traits =
                        tile.as_ref().and_then(Tile::traits).unwrap_or_else(|| featureless.clone());
                    let spend =
                        |steps| spend(&mut self.corners, steps, MAX_CORNERS, "corners of shapes");
                    let shaped = tile.filter(|tile| !tile.shapes().is_empty());
                    let footprint = shaped
                        .map(|tile| objects::footprint(&tile, within_cell, self.honeycomb, spend))
                        .transpose()?;
                    entry.insert(Kind { id: Some(run[0] & ID_BITS), traits, footprint });
                }
            }
            layer.patches.push(patch);
        }
        for object in record.objects {
            let template =
                object.template.as_ref().map(|name| self.library.template(self.path, name));
            let template = template.transpose()?;
            let tile = object.gid.and_then(|id| self.numbering.tile(id));
            let traits = self.library.traits(&object)?;
            let mut entity =
                objects::entity(&object, traits, tile, template.as_deref(), projection);
            if let Some(honeycomb) = &self.honeycomb {
                for shape in entity.colliders.iter_mut().chain([&mut entity.shape]) {
                    let spend =
                        |steps| spend(&mut self.corners, steps, MAX_CORNERS, "corners of shapes");
                    let in_pixels = shape.transformed(|point| projection.in_pixels(point));
                    *shape = honeycomb.cells(&in_pixels, spend)?;
                }
            }
            let corners =
                entity.colliders.iter().chain([&entity.shape]).map(|it| it.points().len());
            spend(&mut self.corners, corners.sum(), MAX_CORNERS, "corners of shapes")?;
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
    error.context(format!("layer {:?}", excerpt(&layer.name)))
}

fn spend(total: &mut usize, more: usize, limit: usize, what: &str) -> Result<(), Error> {
    meter::advance(more)?;
    *total = total.saturating_add(more);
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
        let shapes =
            layer.entities.iter_mut().flat_map(|it| it.colliders.iter_mut().chain([&mut it.shape]));
        shapes.for_each(|shape| shape.shift(-left as f64, -top as f64));
    }
    let narrow =
        |it: i64| i32::try_from(it).map_err(|_| Error::new("the tiles lie past the limit of 2^31"));
    level.offset = (narrow(left)?, narrow(top)?);
    Ok(())
}
