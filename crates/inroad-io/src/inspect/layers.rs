//! A small copy of each layer of an editor's map, for a picture.

use inroad::{Cell, World};

use crate::Error;
use crate::map::level::{Level, Tracer};

/// The most cells along a side of a copy. Past that, neighbours share one.
const MOST_SIDE: usize = 300;
const MOST_LAYERS: usize = 35;

#[derive(Debug, Clone, Default)]
pub(crate) struct Thumbnails {
    pub width: usize,
    pub height: usize,
    pub layers: Vec<Thumbnail>,
    /// The blocked cells under the starter rules, if the map can be read with those.
    pub walls: Option<Thumbnail>,
}

#[derive(Debug, Clone)]
pub(crate) struct Thumbnail {
    pub name: String,
    pub share: String,
    /// The tile or value in each cell, where an entity has 0.
    pub cells: Vec<Option<u32>>,
}

impl Thumbnails {
    pub fn of(level: &Level, world: Option<&World>) -> Result<Self, Error> {
        let block = level.width.max(level.height).div_ceil(MOST_SIDE);
        let (width, height) = (level.width.div_ceil(block), level.height.div_ceil(block));
        let index = |cell: Cell| cell.y as usize / block * width + cell.x as usize / block;
        let mut layers = Vec::new();
        for layer in level.layers.iter().filter(|layer| !layer.is_empty()).take(MOST_LAYERS) {
            let tracer = || Tracer::new(level.width, level.height);
            let mut cells = vec![None; width * height];
            layer.visit(&mut tracer(), |cell, number| cells[index(cell)] = Some(number))?;
            let share = match layer.is_image {
                true => "an image".into(),
                false => level.share(layer, &mut tracer())?,
            };
            layers.push(Thumbnail { name: layer.traits.name.to_string(), share, cells });
        }
        let walls = world.map(|world| {
            let (mut cells, mut count) = (vec![None; width * height], 0);
            let row = |y| (0..level.width as i32).map(move |x| Cell::new(x, y));
            let all = (0..level.height as i32).flat_map(row);
            for cell in all.filter(|&cell| world.time(cell).is_none()) {
                cells[index(cell)] = Some(0);
                count += 1;
            }
            Thumbnail {
                name: "Blocked, as read".into(),
                share: format!("{count} of {}", level.width * level.height),
                cells,
            }
        });
        Ok(Self { width, height, layers, walls })
    }
}
