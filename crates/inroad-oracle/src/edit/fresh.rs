//! Builds a world afresh from a model, with no history behind it.

use inroad::{Cell, Error, Rules, World};

use super::model::{Model, OwnTime, Tile};

impl Model {
    pub fn build(&self) -> Result<World, Error> {
        let pitch = (self.height() + 1) / self.floors.len().max(1);
        let mut floors = self.tiles.chunks(pitch * self.width).map(|tiles| self.build_floor(tiles));
        let mut world = if self.floors.is_empty() {
            floors.next().expect("a map has cells")?
        } else {
            World::from_floors(self.floors.iter().zip(floors.collect::<Result<Vec<_>, _>>()?))?
        };
        self.heights.clone().map_or(Ok(()), |heights| world.set_elevation(heights))?;
        world.set_globe(self.globe.clone())?;
        for (name, cells) in &self.named {
            world
                .set_place(name, cells.iter().copied().filter(|&cell| self.tile(cell).is_some()))?;
        }
        Ok(world)
    }

    fn build_floor(&self, tiles: &[Option<Tile>]) -> Result<World, Error> {
        let width = tiles[..self.width].iter().flatten().count();
        let tiles: Vec<&Tile> = tiles.iter().flatten().collect();
        let ids = tiles.iter().filter_map(|tile| self.rules.terrain_id(&tile.terrain)).collect();
        let rules = self.rules.clone();
        let mut world = World::from_terrain_ids(width, tiles.len() / width, ids, rules)?;
        for (index, tile) in tiles.iter().enumerate() {
            let cell = Cell::from([index % width, index / width]);
            if let Some(mark) = tile.symbol.filter(|_| tile.symbol != world.symbol(cell)) {
                world.set_symbol(cell, mark)?;
            }
        }
        let own_times: Vec<_> = tiles.iter().map(|tile| tile.own_time.clone()).collect();
        if own_times.iter().any(Option::is_some) {
            world.set_own_times(by_ids(&self.rules, &own_times))?;
        }
        Ok(world)
    }
}

pub(super) fn by_ids(rules: &Rules, times: &[Option<OwnTime>]) -> Vec<Option<(u8, f64)>> {
    let by_id = |(name, time): &OwnTime| Some((rules.terrain_id(name)?, *time));
    times.iter().map(|own_time| by_id(own_time.as_ref()?)).collect()
}
