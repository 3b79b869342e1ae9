//! Tilesets, and what they say about a tile.

use std::collections::HashMap;
use std::rc::Rc;

use super::data::ID_BITS;
use super::outline::{is_marker, outline, placement};
use super::project::Project;
use super::records::{self, TileGrid};
use crate::Error;
use crate::map::level::{Point, Shape, Traits};
use crate::read::formats::json::Loose;

pub(super) struct Tileset {
    pub name: String,
    /// Its own traits, if they say that all its tiles collide.
    collision: Option<Rc<Traits>>,
    pub alignment: String,
    /// Whether its tiles are drawn at the size of the map's cells.
    pub fits_grid: bool,
    /// How far its tiles are drawn from their places, in pixels.
    pub offset: Point,
    pub grid: TileGrid,
    size: Option<Point>,
    by_id: HashMap<u32, Rc<Details>>,
}

#[derive(Default)]
pub(super) struct Details {
    pub traits: Rc<Traits>,
    /// Its collision shapes, in pixels from the top left of its image.
    pub shapes: Vec<Shape>,
    size: Option<Point>,
}

impl Tileset {
    pub fn new(record: records::Tileset, project: &mut Project<'_>) -> Result<Self, Error> {
        let tiles = match record.tiles {
            Loose::List(tiles) => tiles.into_iter().map(|tile| (tile.id, tile)).collect(),
            table => by_id(table),
        };
        let mut tiles: HashMap<_, _> = tiles.into_iter().collect();
        for (id, properties) in by_id(record.tileproperties) {
            tiles.entry(id).or_default().properties = properties;
        }
        let traits = project.traits("tileset", "", [&record.class, ""], &record.properties)?;
        let collision = (traits.collides() == Some(true)).then(|| {
            Rc::new(Traits { classes: Vec::new(), parent: traits.class_defaults.clone(), ..traits })
        });
        let details = |(id, tile): (u32, records::Tile)| {
            let own = project.traits("tile", "", [&tile.kind, &tile.class], &tile.properties)?;
            Ok((id, Rc::new(Details::new(tile, Traits { parent: collision.clone(), ..own }))))
        };
        Ok(Self {
            by_id: tiles.into_iter().map(details).collect::<Result<_, Error>>()?,
            collision,
            name: record.name,
            alignment: record.objectalignment,
            fits_grid: record.tilerendersize == "grid",
            offset: (record.tileoffset.x, record.tileoffset.y),
            grid: record.grid,
            size: positive(record.tilewidth, record.tileheight),
        })
    }
}

impl Details {
    fn new(tile: records::Tile, traits: Traits) -> Self {
        // A tile that says that it does not collide keeps its shapes for some other use.
        let group = tile.objectgroup.filter(|_| traits.collides() != Some(false));
        let objects = group.iter().flat_map(|group| &group.objects).filter(|it| !is_marker(it, it));
        Self {
            shapes: objects
                .map(|it| outline(it, it, (0.0, 0.0)).transformed(placement(it, it)))
                .collect(),
            size: positive(tile.width.or(tile.imagewidth), tile.height.or(tile.imageheight)),
            traits: Rc::new(traits),
        }
    }
}

fn positive(width: Option<f64>, height: Option<f64>) -> Option<Point> {
    width.zip(height).filter(|&(width, height)| width > 0.0 && height > 0.0)
}

fn by_id<L, T>(table: Loose<L, T>) -> Vec<(u32, T)> {
    let Loose::Table(entries) = table else { return Vec::new() };
    entries.into_iter().filter_map(|(id, entry)| Some((id.parse().ok()?, entry))).collect()
}

/// A tile in one orientation.
#[derive(Clone)]
pub(super) struct Tile {
    /// Its number in the file that uses it.
    pub id: u32,
    pub details: Option<Rc<Details>>,
    pub tileset: Rc<Tileset>,
    /// Whether it is mirrored across its diagonal, then from left to right, then upside down.
    pub flips: [bool; 3],
}

impl Tile {
    pub fn traits(&self) -> Option<Rc<Traits>> {
        self.details.as_ref().map(|it| &it.traits).or(self.tileset.collision.as_ref()).cloned()
    }

    pub fn shapes(&self) -> &[Shape] {
        self.details.as_ref().map_or(&[], |it| &it.shapes)
    }

    /// The size of its image, if the file gives one.
    pub fn size(&self) -> Option<Point> {
        self.details.as_ref().and_then(|it| it.size).or(self.tileset.size)
    }

    /// Where a point of the image is after the flips, both as shares of the size.
    pub fn flipped(&self, (x, y): Point) -> Point {
        let [diagonally, horizontally, vertically] = self.flips;
        let (x, y) = if diagonally { (y, x) } else { (x, y) };
        (if horizontally { 1.0 - x } else { x }, if vertically { 1.0 - y } else { y })
    }
}

/// Tilesets in the order of the first id that each has in some file.
#[derive(Default)]
pub(super) struct Numbering(pub Vec<(u32, Rc<Tileset>)>);

impl Numbering {
    pub fn tile(&self, flagged: u32) -> Option<Tile> {
        let id = flagged & ID_BITS;
        let (first, tileset) =
            self.0[..self.0.partition_point(|&(first, _)| first <= id)].last()?;
        let flips = [29, 31, 30].map(|bit| flagged >> bit & 1 == 1);
        Some(Tile {
            id,
            details: tileset.by_id.get(&(id - first)).cloned(),
            tileset: tileset.clone(),
            flips,
        })
    }
}
