//! From Tiled's objects and collision shapes, which are measured in pixels, to cells.

use std::rc::Rc;

use super::hexagons::Honeycomb;
use super::library::Template;
use super::outline::{self, outline, placement};
use super::records::Object;
use super::tileset::Tile;
use crate::Error;
use crate::map::level::{Entity, Form, Point, Shape, Traits};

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

    /// The whole cells by which it moves the tiles of a layer, and what is left of it after that.
    /// Each tile goes to the cell whose centre it is drawn over.
    pub fn split(self) -> ((i64, i64), Self) {
        let (x, y) = ((self.origin.0 - 0.5).ceil(), (self.origin.1 - 0.5).ceil());
        let whole = |cells: f64| i64::from(cells as i32);
        ((whole(x), whole(y)), Self { origin: (self.origin.0 - x, self.origin.1 - y), ..self })
    }

    /// The pixel at a position in tiles, on a map that is not isometric.
    pub fn in_pixels(self, (x, y): Point) -> Point {
        (x * self.tile.0, y * self.tile.1)
    }

    fn cell(self, (x, y): Point) -> Point {
        // An isometric map measures both of its axes in tile heights.
        let across = if self.is_isometric { self.tile.1 } else { self.tile.0 };
        (self.origin.0 + x / across, self.origin.1 + y / self.tile.1)
    }
}

pub(super) fn entity(
    object: &Object,
    mut traits: Traits,
    tile: Option<Tile>,
    template: Option<&Template>,
    projection: Projection,
) -> Entity {
    traits.parent = template.map(|it| it.traits.clone()).or_else(|| tile.as_ref()?.traits());
    if let (None, Some(template)) = (&object.name, template) {
        traits.name = template.traits.name.clone();
    }
    let tile = tile.or_else(|| template?.tile.clone());
    let base = template.map_or(object, |it| &it.object);
    let form = match &tile {
        Some(tile) => Form::Tile(tile.id),
        None if outline::is_marker(object, base) => Form::Marker,
        None => Form::Shape,
    };
    let (shape, mut colliders) = match tile {
        Some(tile) => tile_object(&tile, outline::size(object, base), projection),
        None => (outline(object, base, projection.tile), Vec::new()),
    };
    if traits.collides() == Some(false) {
        colliders.clear();
    }
    let placement = placement(object, base);
    let on_map = |shape: &Shape| shape.transformed(|point| projection.cell(placement(point)));
    Entity {
        traits: Rc::new(traits),
        shape: on_map(&shape),
        colliders: colliders.iter().map(on_map).collect(),
        form,
        id: object.id.map(|id| id.to_string()).unwrap_or_default(),
    }
}

/// The box and the collision shapes of a tile object, in pixels from its position.
fn tile_object(tile: &Tile, size: Point, projection: Projection) -> (Shape, Vec<Shape>) {
    if projection.is_isometric {
        // It stands upright on the cell behind its foot.
        let foot = (-projection.tile.1 / 2.0, -projection.tile.1 / 2.0);
        let cell = || Shape::Rectangle(foot, foot);
        return (cell(), tile.shapes().first().map(|_| cell()).into_iter().collect());
    }
    let image = tile.size().unwrap_or(projection.tile);
    let size = (
        if size.0 == 0.0 { image.0 } else { size.0 },
        if size.1 == 0.0 { image.1 } else { size.1 },
    );
    let (anchor, offset) = (anchor(&tile.tileset.alignment), tile.tileset.offset);
    // The offset is stretched with the image.
    let left = offset.0 * size.0 / image.0 - anchor.0 * size.0;
    let top = offset.1 * size.1 / image.1 - anchor.1 * size.1;
    let in_box = |(x, y): Point| {
        let (x, y) = tile.flipped((x / image.0, y / image.1));
        (left + x * size.0, top + y * size.1)
    };
    let colliders = tile.shapes().iter().map(|shape| shape.transformed(in_box));
    (Shape::Rectangle((left, top), (left + size.0, top + size.1)), colliders.collect())
}

/// The cells whose centres the collision shapes of a tile in a layer cover, counted from its own.
/// `spend` is told the number of steps before they are taken.
pub(super) fn footprint(
    tile: &Tile,
    Projection { is_isometric, tile: cell, origin }: Projection,
    honeycomb: Option<Honeycomb>,
    mut spend: impl FnMut(usize) -> Result<(), Error>,
) -> Result<Vec<(i32, i32)>, Error> {
    /// No shape is followed farther from its tile, in cells.
    const REACH: f64 = 1024.0;
    let (tileset, image) = (&tile.tileset, tile.size().unwrap_or(cell));
    let size = match tile.flips {
        _ if tileset.fits_grid => cell,
        [true, ..] => (image.1, image.0),
        _ => image,
    };
    // The result has the centre of the tile's own cell at (0, 0).
    let to_cells = |(x, y): Point| {
        if is_isometric && tileset.grid.orientation == "isometric" {
            return (x / tileset.grid.height - 0.5, y / tileset.grid.height - 0.5);
        }
        // An image stands on the bottom left corner of the box around its cell.
        let (x, y) = tile.flipped((x / image.0, y / image.1));
        let x = (tileset.offset.0 + x * size.0) / cell.0 - 0.5;
        let y = (tileset.offset.1 + (y - 1.0) * size.1) / cell.1 + 0.5;
        if is_isometric { (y + x, y - x) } else { (x, y) }
    };
    let mut cells = Vec::new();
    for mut shape in tile.shapes().iter().map(|shape| shape.transformed(to_cells)) {
        shape.shift(origin.0, origin.1);
        let points = shape.points();
        if let Some(honeycomb) = honeycomb {
            spend(7 * points.len())?;
            // Which cells lie there would depend on the row or column of each such tile.
            if honeycomb.neighbours_in_tiles().any(|centre| shape.covers(centre)) {
                let message =
                    format!("a collision shape of tile {} covers other hexagons", tile.id);
                return Err(Error::new(message)
                    .with_hint("keep it within its own, or draw it as an object"));
            }
            cells.extend(shape.covers((0.0, 0.0)).then_some((0, 0)));
            continue;
        }
        let span = |axis: fn(&Point) -> f64| {
            let low = points.iter().map(axis).fold(REACH, f64::min).max(-REACH);
            let high = points.iter().map(axis).fold(-REACH, f64::max).min(REACH);
            low.round() as i32..high.round() as i32 + 1
        };
        let (columns, rows) = (span(|it| it.0), span(|it| it.1));
        spend((columns.len() * rows.len()).max(1).saturating_mul(points.len()))?;
        let all = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        cells.extend(all.filter(|&(x, y)| shape.covers((x.into(), y.into()))));
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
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
