//! Random links and one-way terrains.

use inroad::{Link, Place, Side, Terrain, World};

use super::Generator;
use super::map::any_cell;
use crate::Random;
use crate::edit::{Edit, Edited};

impl Generator {
    pub(super) fn add_links(&self, random: &mut Random, edited: &mut Edited) {
        // A line of rock parts a map as floors do.
        let (world, mut rules) = (edited.world.clone(), edited.model.rules.to_builder());
        if world.floors().is_empty()
            && world.rules().terrain_id("rock").is_some()
            && random.chance(40)
        {
            let (pivot, across) = (any_cell(random, &world), random.chance(50));
            for step in 0..world.width().max(world.height()) as i32 {
                let cell = if across { (step, pivot.y) } else { (pivot.x, step) };
                if world.symbol(cell).is_some_and(|symbol| !"SG".contains(symbol)) {
                    edited.apply(&Edit::Terrain(cell.into(), "rock".into()));
                }
            }
        }
        for number in 0..random.pick(&[1, 1, 2, 2, 3, 5]) {
            rules = rules.link(self.link(random, &edited.world, &format!("link_{number}")));
        }
        edited.apply(&Edit::Rules(rules.build().expect("valid rules")));
    }

    pub(super) fn link(&self, random: &mut Random, world: &World, name: &str) -> Link {
        let from = ends(random, world);
        let to = if random.chance(20) { from.clone() } else { ends(random, world) };
        let mut link = Link::new(name, from, to).both_ways(random.chance(65));
        link.time = random.maybe(60, |random| self.time(random)).unwrap_or(link.time);
        link.needs =
            random.maybe(self.theme.keys / 2, |random| random.pick(&["red", "red", "blue"]).into());
        self.count(random, &mut link.needs);
        if !world.floors().is_empty() && random.chance(40) {
            (link.next_floor, link.aligned) =
                random.pick(&[(true, false), (true, true), (false, true)]);
            link.to = random.pick(&["anywhere", "floor"]).into();
        }
        link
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
