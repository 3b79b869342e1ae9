//! From the layers of an LDtk level, which are measured in pixels, to cells.

use std::collections::HashMap;
use std::rc::Rc;

use inroad::MAX_CELLS;

use super::records::{Definitions, EntityInstance, FieldInstance, LayerInstance};
use crate::error::excerpt;
use crate::map::level::{
    Entity, Form, Kind, Layer, Level, Patch, Point, Property, Shape, Sheet, Tracer, Traits,
};
use crate::read::formats::json::{Loose, Scalar};
use crate::{Error, memory, meter};

/// What a project's definitions call the things in its layers.
pub(super) struct Names<'a> {
    /// The name of each value, by the id of its layer's definition.
    values: HashMap<(i64, u32), &'a str>,
    /// The enum tags of each tile, by the id of its tileset.
    tags: HashMap<(i64, u32), Vec<&'a str>>,
}

impl<'a> Names<'a> {
    pub fn of(definitions: &'a Definitions) -> Self {
        let values = definitions.layers.iter().flat_map(|layer| {
            // Old projects number their values by position.
            (1..).zip(&layer.int_grid_values).filter_map(|(position, value)| {
                Some(((layer.uid, value.value.unwrap_or(position)), value.identifier.as_deref()?))
            })
        });
        let mut tags = HashMap::<_, Vec<_>>::new();
        for tileset in &definitions.tilesets {
            for tag in &tileset.enum_tags {
                for &id in &tag.tile_ids {
                    tags.entry((tileset.uid, id)).or_default().push(excerpt(&tag.enum_value_id));
                }
            }
        }
        Self { values: values.collect(), tags }
    }
}

/// How the pixels of a layer lie on the map.
#[derive(Clone, Copy)]
struct Projection {
    cell: f64,
    shift: Point,
}

impl Projection {
    fn rectangle(self, (left, top): Point, (width, height): Point) -> Shape {
        let in_cells = |x, y| ((x + self.shift.0) / self.cell, (y + self.shift.1) / self.cell);
        Shape::Rectangle(in_cells(left, top), in_cells(left + width, top + height))
    }
}

/// The map has the cells of the finest IntGrid layer. Auto-layers only draw what those hold.
pub(super) fn build(instances: Vec<LayerInstance>, names: &Names<'_>) -> Result<Level, Error> {
    let finest = instances.iter().min_by_key(|layer| (!layer.is_int_grid(), layer.grid_size));
    let finest = finest.ok_or_else(|| Error::new("it has no layers"))?;
    let (width, height) = (finest.width, finest.height);
    let mut level = Level { width, height, sheet: Sheet::Values, ..Level::default() };
    let cell = f64::from(finest.grid_size.get());
    let origin = (finest.offset_x, finest.offset_y);
    let int_grids = || instances.iter().filter(|layer| layer.is_int_grid());
    int_grids().try_for_each(LayerInstance::check_length)?;
    if memory::area(width, height)?.saturating_mul(int_grids().count()) > MAX_CELLS {
        return Err(Error::new("its layers are past the limit of 2^30 cells in all"));
    }

    let mut tracer = Tracer::new(width, height);
    for instance in instances.into_iter().rev() {
        let shift = (instance.offset_x - origin.0, instance.offset_y - origin.1);
        let projection = Projection { cell, shift };
        let traits = Rc::new(Traits::new(&instance.name, [""], Vec::new()));
        let layer = match instance.kind.as_str() {
            "IntGrid" => instance.values(&level, projection, names)?,
            "Tiles" => instance.tiles(&mut tracer, projection, names)?,
            "Entities" => {
                let entities = instance.entity_instances.into_iter();
                let entities = entities.map(|entity| entity.into_entity(projection)).collect();
                Layer { entities, ..Layer::default() }
            }
            _ => continue,
        };
        level.layers.push(Layer { traits, ..layer });
    }
    Ok(level)
}

impl LayerInstance {
    fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid"
    }

    fn check_length(&self) -> Result<(), Error> {
        let (width, height, found) = (self.width, self.height, self.int_grid_csv.len());
        if memory::area(width, height)? == found {
            return Ok(());
        }
        if found == 0 && self.int_grid.is_some() {
            let error = Error::new("this is from an old LDtk, before 0.8, which cannot be read");
            return Err(error.with_hint("open the project in a newer LDtk, and save it"));
        }
        Err(Error::new(format!(
            "the layer {:?} is {width}x{height}, and has {found} values",
            excerpt(&self.name)
        )))
    }

    /// Its value at the centre of each cell of the level.
    fn values(
        &self,
        level: &Level,
        Projection { cell, shift }: Projection,
        names: &Names<'_>,
    ) -> Result<Layer, Error> {
        let own = |index: usize, shift: f64, length: usize| {
            let at = ((index as f64 + 0.5) * cell - shift) / f64::from(self.grid_size.get());
            (0.0..length as f64).contains(&at).then_some(at as usize)
        };
        let mut numbers = memory::with_capacity(level.width * level.height)?;
        for y in 0..level.height {
            meter::advance(level.width)?;
            let row = own(y, shift.1, self.height);
            let index = |x| Some(row? * self.width + own(x, shift.0, self.width)?);
            numbers
                .extend((0..level.width).map(|x| index(x).map_or(0, |at| self.int_grid_csv[at])));
        }
        let mut layer = Layer::default();
        for &value in numbers.iter().filter(|&&value| value != 0) {
            layer.kinds.entry(value).or_insert_with(|| {
                let name = self.layer_def_uid.and_then(|uid| names.values.get(&(uid, value)));
                let traits = Rc::new(Traits::new("", name, Vec::new()));
                Kind { id: Some(value), traits, footprint: None }
            });
        }
        layer.patches.push(Patch { corner: (0, 0), width: level.width, numbers });
        Ok(layer)
    }

    /// Tiles may be stacked, and may have another size than the cells, so each is a patch.
    fn tiles(
        &self,
        tracer: &mut Tracer,
        projection: Projection,
        names: &Names<'_>,
    ) -> Result<Layer, Error> {
        let (mut layer, side) = (Layer::default(), f64::from(self.grid_size.get()));
        for tile in &self.grid_tiles {
            let cells = tracer.cells(&projection.rectangle(tile.px, (side, side)))?;
            let (Some(first), Some(last)) = (cells.first(), cells.last()) else { continue };
            let number = tile.t.saturating_add(1);
            layer.kinds.entry(number).or_insert_with(|| {
                let tags = self.tileset_uid.and_then(|uid| names.tags.get(&(uid, tile.t)));
                let traits = Rc::new(Traits::new("", tags.into_iter().flatten(), Vec::new()));
                Kind { id: None, traits, footprint: None }
            });
            let (corner, width) = ((first.x.into(), first.y.into()), last.x - first.x + 1);
            let patch = Patch {
                corner,
                width: width as usize,
                numbers: memory::filled(number, cells.len())?,
            };
            memory::push(&mut layer.patches, patch)?;
        }
        Ok(layer)
    }
}

impl EntityInstance {
    fn into_entity(self, projection: Projection) -> Entity {
        let left = self.px.0 - self.pivot.0 * self.width;
        let top = self.px.1 - self.pivot.1 * self.height;
        let fields = self.field_instances.into_iter().filter_map(FieldInstance::into_property);
        let classes = [&self.name].into_iter().chain(&self.tags);
        Entity {
            traits: Rc::new(Traits::new(&self.name, classes, fields.collect())),
            shape: projection.rectangle((left, top), (self.width, self.height)),
            colliders: Vec::new(),
            form: Form::Tile(0),
            id: self.iid,
        }
    }
}

impl FieldInstance {
    fn into_property(self) -> Option<(String, Property)> {
        let read: Vec<_> = match &self.value {
            Loose::List(items) => items.iter().filter_map(plain_or_reference).collect(),
            single => plain_or_reference(single).into_iter().collect(),
        };
        let &(_, is_reference) = read.first()?;
        let values = read.into_iter().map(|(value, _)| value.into()).collect();
        Some((self.name, Property { values, is_reference }))
    }
}

/// A value, and whether it is the id of an entity.
fn plain_or_reference<L>(value: &Loose<L, Scalar>) -> Option<(&str, bool)> {
    let Loose::Table(members) = value else { return Some((value.text()?, false)) };
    Some((members.iter().find(|(name, _)| name == "entityIid")?.1.text()?, true))
}
