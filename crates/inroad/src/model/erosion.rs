//! A map as a large body sees it: a world for a traveller of one cell, whose cells are the body's
//! positions. A position is floor if all that the body covers there is plain, and takes the greatest
//! of their times. So erosion is a maximum over a window, in which a wall counts as the greatest.

use std::sync::Arc;

use super::{Body, Cell, MAX_TERRAINS, Rules, RulesBuilder, Terrain, World};
use crate::platform::with_capacity;

/// What a world keeps on its shelf.
#[derive(Debug, Default)]
struct Erosion {
    /// That of the world that it is true of.
    revision: u64,
    eroded: Option<Arc<World>>,
    /// For each terrain's id, the id that it has in the eroded world. Those rise with their times.
    ranks: Vec<u8>,
}

impl World {
    /// The eroded world, unless there is no room for it. The first call takes time about linear in
    /// the map, and later ones only in the edits since.
    pub(crate) fn eroded(&self) -> Option<Arc<Self>> {
        self.shelf().update(|erosion: &mut Erosion| {
            if erosion.revision != self.revision() && erosion.patch(self).is_none() {
                erosion.eroded = None;
                erosion.eroded = erosion.build(self).map(Arc::new);
            }
            erosion.revision = self.revision();
            erosion.eroded.clone()
        })
    }

    /// About how many bytes that takes while it is made.
    pub(crate) fn bytes_to_erode(&self) -> usize {
        let each = if self.has_cell_times() { 1 + 2 * size_of::<f64>() } else { 1 };
        self.terrain_ids().len().saturating_mul(each)
    }

    /// The time of a plain cell. That of any other is infinite.
    fn plain_time(&self, cell: Cell) -> f64 {
        let is_plain = self.terrain(cell).is_some_and(Terrain::is_plain);
        self.time(cell).filter(|_| is_plain).unwrap_or(f64::INFINITY)
    }
}

impl Erosion {
    fn build(&mut self, world: &World) -> Option<World> {
        let (width, height, body) = (world.width(), world.height(), world.rules().parts().body);
        let rules = self.rules_for(world)?;
        let wall = (rules.terrains().len() - 1) as u8;
        let mut eroded = if world.has_cell_times() {
            let mut times = with_capacity(width * height).ok()?;
            times.extend((0..width * height).map(|index| world.plain_time(world.cell_at(index))));
            erode(&mut times, width, body, f64::INFINITY);
            World::from_costs(width, height, times, rules).ok()?
        } else {
            let mut ids = with_capacity(width * height).ok()?;
            ids.extend(world.terrain_ids().iter().map(|&id| self.ranks[usize::from(id)]));
            world.fill_hidden(&mut ids, wall);
            erode(&mut ids, width, body, wall);
            World::from_terrain_ids(width, height, ids, rules).ok()?
        };
        if !world.floors().is_empty() {
            eroded.floors = world.floors.clone();
            Arc::make_mut(&mut eroded.floors).filler = Some(wall);
        }
        Some(eroded)
    }

    /// A floor for each time that a plain terrain has, by rising time, and then a wall.
    fn rules_for(&mut self, world: &World) -> Option<Rules> {
        let terrains = world.rules().terrains();
        let mut floors = vec![Terrain::new("floor")];
        if !world.has_cell_times() {
            let plain = terrains.iter().filter(|terrain| terrain.is_plain());
            let mut times: Vec<f64> = plain.map(|terrain| terrain.time.abs()).collect();
            times.sort_unstable_by(f64::total_cmp);
            times.dedup();
            let rank = |terrain: &Terrain| match terrain.is_plain() {
                true => times.partition_point(|&time| time < terrain.time) as u8,
                false => times.len() as u8,
            };
            self.ranks = terrains.iter().map(rank).collect();
            floors = times.iter().map(|&time| Terrain::new(time.to_string()).time(time)).collect();
        }
        if floors.len() == MAX_TERRAINS {
            return None;
        }
        floors.push(Terrain::new("wall").blocked(true));
        let RulesBuilder { moves, cut_corners, cell_size, turn_time, .. } = *world.rules().parts();
        let defaults = RulesBuilder::default();
        RulesBuilder { moves, cut_corners, cell_size, turn_time, terrains: floors, ..defaults }
            .build()
            .ok()
    }

    /// Follows the edits since its revision, if that is less work than to begin again.
    fn patch(&mut self, world: &World) -> Option<()> {
        let (body, ranks) = (world.rules().parts().body, &self.ranks);
        let eroded = Arc::get_mut(self.eroded.as_mut()?)?;
        let looks = world.edits_since(self.revision)?.count() * (body.area() as usize).pow(2);
        let is_cheap = looks <= 4096 + 4 * world.terrain_ids().len();
        if !is_cheap || eroded.has_cell_times() != world.has_cell_times() {
            return None;
        }
        let wall = (eroded.rules().terrains().len() - 1) as u8;
        let rank = |cell| {
            let id = world.visible_index(cell).map(|index| world.terrain_ids()[index]);
            id.map_or(wall, |id| ranks[usize::from(id)])
        };
        let edits = world.edits_since(self.revision)?;
        for position in edits.flat_map(|cell| body.positions_over(cell)) {
            let Some(index) = world.visible_index(position) else { continue };
            let covered = body.covered(position);
            if world.has_cell_times() {
                let time = covered.map(|cell| world.plain_time(cell)).fold(0.0, f64::max);
                if eroded.plain_time(position) != time {
                    eroded.set_time(position, time).ok()?;
                }
            } else if let Some(id) = covered.map(rank).max()
                && eroded.terrain_ids()[index] != id
            {
                eroded.clear(position, id).ok()?;
            }
        }
        Some(())
    }
}

/// Gives each cell the greatest value that the body covers from there. Beyond the map is `wall`.
fn erode<T: Copy + PartialOrd>(values: &mut [T], width: usize, body: Body, wall: T) {
    for row in values.chunks_mut(width) {
        widen_windows(row, 1, body.0 as usize, wall);
    }
    widen_windows(values, width, body.1 as usize, wall);
}

/// Makes each value the greatest of so many, `stride` apart, from itself on. Each pass doubles the window.
fn widen_windows<T: Copy + PartialOrd>(values: &mut [T], stride: usize, count: usize, wall: T) {
    let mut window = 1;
    while window < count {
        let more = window.min(count - window);
        let inside = values.len().saturating_sub(more * stride);
        for index in 0..inside {
            let (own, further) = (values[index], values[index + more * stride]);
            values[index] = if further > own { further } else { own };
        }
        values[inside..].fill(wall);
        window += more;
    }
}
