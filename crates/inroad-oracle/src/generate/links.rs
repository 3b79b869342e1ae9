//! Random links and one-way terrains.

use inroad::{Link, Place, Side, Terrain, World};

use super::Generator;
use super::map::any_cell;
use crate::Random;

impl Generator {
    pub(super) fn add_links(&self, random: &mut Random, world: &mut World) {
        // A line of rock makes two floors.
        if world.rules().terrain_id("rock").is_some() && random.chance(40) {
            let (pivot, across) = (any_cell(random, world), random.chance(50));
            for step in 0..world.width().max(world.height()) as i32 {
                let cell = if across { (step, pivot.y) } else { (pivot.x, step) };
                if world.symbol(cell).is_some_and(|symbol| !"SG".contains(symbol)) {
                    world.set_terrain(cell, "rock").expect("a cell of the map");
                }
            }
        }
        let mut rules = world.rules().to_builder();
        for number in 0..random.pick(&[1, 1, 2, 2, 3, 5]) {
            let from = ends(random, world);
            let to = if random.chance(20) { from.clone() } else { ends(random, world) };
            let mut link =
                Link::new(format!("link_{number}"), from, to).both_ways(random.chance(65));
            link.time = random.maybe(60, |random| self.time(random)).unwrap_or(link.time);
            link.needs = random
                .maybe(self.theme.keys / 2, |random| random.pick(&["red", "red", "blue"]).into());
            rules = rules.link(link);
        }
        world.set_rules(rules.build().expect("valid rules")).expect("the same terrains");
    }
}

fn ends(random: &mut Random, world: &World) -> Place {
    let cell = any_cell(random, world);
    match random.range(0..=19) {
        0 | 1 => world.symbol(cell).unwrap_or('V').into(),
        2 => world.terrain(cell).map_or('V'.into(), |at| Place::Named(at.name.clone())),
        3 => [Place::Outside, (-1, 0).into(), cell.into()].into(),
        4..=10 => (0..random.range(2..=4)).map(|_| any_cell(random, world)).collect(),
        _ => cell.into(),
    }
}

pub(super) fn one_way(random: &mut Random, terrain: Terrain) -> Terrain {
    let mut sides = || match random.range(0..=3) {
        0 => vec![random.pick(Side::ALL)],
        1 => Side::ALL.to_vec(),
        _ => Side::ALL.iter().copied().filter(|_| random.chance(65)).collect(),
    };
    terrain.exits(sides()).entries(sides())
}
