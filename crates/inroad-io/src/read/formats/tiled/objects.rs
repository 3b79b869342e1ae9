//! From Tiled's objects, which are measured in pixels, to entities on cells.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::library::{Template, Tile};
use super::records::{self, Object, Vertex};
use crate::map::{Entity, Point, Shape};

/// The sides of the polygon that stands for an ellipse.
const ELLIPSE_SIDES: u8 = 32;

/// How the pixels of a layer lie on the map.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub is_isometric: bool,
    /// The size of a tile in pixels.
    pub tile: Point,
    /// The cell at which pixel (0, 0) is.
    pub origin: Point,
}

impl Projection {
    /// Moves it by an offset on the screen.
    pub fn shifted(self, x: f64, y: f64) -> Self {
        let (x, y) = (x / self.tile.0, y / self.tile.1);
        let (x, y) = if self.is_isometric { (y + x, y - x) } else { (x, y) };
        Self { origin: (self.origin.0 + x, self.origin.1 + y), ..self }
    }

    fn cell(self, (x, y): Point) -> Point {
        // An isometric map measures both of its axes in tile heights.
        let across = if self.is_isometric { self.tile.1 } else { self.tile.0 };
        (self.origin.0 + x / across, self.origin.1 + y / self.tile.1)
    }
}

pub(super) fn entity(
    mut object: Object,
    tile: Option<Tile>,
    template: Option<&Template>,
    projection: Projection,
) -> Entity {
    let properties = std::mem::take(&mut object.properties);
    let mut traits = records::traits(
        object.name.as_deref().unwrap_or_default(),
        [&object.kind, &object.class],
        properties,
    );
    traits.parent = template.map(|it| it.traits.clone()).or_else(|| tile.as_ref()?.traits.clone());
    if let (None, Some(template)) = (&object.name, template) {
        traits.name = template.traits.name.clone();
    }
    let tile = tile.or_else(|| template?.tile.clone());
    let shape = shape(&object, template.map_or(&object, |it| &it.object), tile, projection);
    Entity { traits: Rc::new(traits), shape }
}

/// `base` has what the object leaves out.
fn shape(object: &Object, base: &Object, tile: Option<Tile>, projection: Projection) -> Shape {
    let mut size =
        (object.width.or(base.width).unwrap_or(0.0), object.height.or(base.height).unwrap_or(0.0));
    let mut corner = (0.0, 0.0);
    match tile {
        // It stands upright on the cell behind its foot.
        Some(_) if projection.is_isometric => {
            (corner, size) = ((-projection.tile.1 / 2.0, -projection.tile.1 / 2.0), (0.0, 0.0))
        }
        Some(tile) => {
            size = if size == (0.0, 0.0) { projection.tile } else { size };
            let anchor = anchor(&tile.tileset.alignment);
            corner = (-anchor.0 * size.0, -anchor.1 * size.1);
        }
        None => {}
    }
    let rotation = object.rotation.or(base.rotation).unwrap_or(0.0);
    let (sin, cos) = rotation.to_radians().sin_cos();
    let place = |(x, y): Point| {
        projection.cell((object.x + x * cos - y * sin, object.y + x * sin + y * cos))
    };
    let within = |(u, v): Point| place((corner.0 + u * size.0, corner.1 + v * size.1));
    let path = |own: &[Vertex], inherited: &[Vertex]| -> Vec<Point> {
        let vertices = if own.is_empty() { inherited } else { own };
        vertices.iter().map(|vertex| place((vertex.x, vertex.y))).collect()
    };

    let (polygon, line) =
        (path(&object.polygon, &base.polygon), path(&object.polyline, &base.polyline));
    let is_large = size.0 > projection.tile.0 && size.1 > projection.tile.1;
    if !polygon.is_empty() {
        Shape::Polygon(polygon)
    } else if !line.is_empty() {
        Shape::Line(line)
    } else if (object.ellipse || base.ellipse) && is_large {
        let angles =
            (0..ELLIPSE_SIDES).map(|side| TAU * f64::from(side) / f64::from(ELLIPSE_SIDES));
        Shape::Polygon(
            angles.map(|it| within(((1.0 + it.cos()) / 2.0, (1.0 + it.sin()) / 2.0))).collect(),
        )
    } else if rotation % 90.0 == 0.0 {
        let (a, b) = (within((0.0, 0.0)), within((1.0, 1.0)));
        Shape::Rectangle((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)))
    } else {
        Shape::Polygon([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(within).into())
    }
}

/// The point of a tile object that its position gives, as shares of its size.
fn anchor(alignment: &str) -> Point {
    let share = |low, high| match alignment {
        _ if alignment.contains(low) => 0.0,
        _ if alignment.contains(high) => 1.0,
        _ => 0.5,
    };
    match alignment {
        "" | "unspecified" => (0.0, 1.0),
        _ => (share("left", "right"), share("top", "bottom")),
    }
}
