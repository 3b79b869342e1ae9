//! Random units, and what is in their way.

use inroad::{CutCorners, Moves, Penalty, Place, Query, Unit, World};

use super::Generator;
use super::map::{CAMP, any_cell};
use super::query::place;
use super::rules::body;
use crate::Random;
use crate::edit::{Edit, Edited};

const NAMES: [&str; 3] = ["imp", "ogre", "wisp"];

impl Generator {
    /// Gives a world its units, and a crowd that is kept as a named place.
    pub(super) fn add_units(&self, random: &mut Random, edited: &mut Edited) {
        if self.theme.avoid + self.theme.penalty > 0 {
            let count = random.pick(&[0, 1, 3, 40]);
            let cells = (0..count).map(|_| any_cell(random, &edited.world));
            let cells = cells.filter(|&cell| edited.world.terrain(cell).is_some()).collect();
            edited.apply(&Edit::Place(CAMP.into(), cells));
        }
        // The brute force needs room for terrains of its own.
        if self.theme.units == 0 || edited.model.rules.terrains().len() > 250 {
            return;
        }
        for name in NAMES {
            let rules = edited.model.rules.to_builder().unit(self.unit(random, edited, name));
            // Its moves may not suit the size of the cells.
            if let Ok(rules) = rules.build() {
                edited.apply(&Edit::Rules(rules));
            }
        }
    }

    fn unit(&self, random: &mut Random, edited: &Edited, name: &str) -> Unit {
        let (rules, mut unit) = (&edited.model.rules, Unit::new(name));
        for terrain in rules.terrains() {
            match random.range(0..=9) {
                0 | 1 => unit = unit.time(&terrain.name, self.time(random)),
                2 | 3 if terrain.name != "floor" => unit.blocked.push(terrain.name.clone()),
                _ => {}
            }
        }
        let mut some = |names: Vec<&String>| {
            random.maybe(30, |random| {
                names.into_iter().filter(|_| random.chance(50)).cloned().collect()
            })
        };
        unit.tools = some(rules.tools().iter().map(|tool| &tool.name).collect());
        unit.links = some(rules.links().iter().map(|link| &link.name).collect());
        let moves = if self.timed { &[Moves::Four, Moves::Eight, Moves::Hex] } else { Moves::ALL };
        unit.moves = random.maybe(30, |random| random.pick(moves));
        unit.cut_corners = random.maybe(30, |random| random.pick(CutCorners::ALL));
        if self.theme.bodies > 0 {
            unit.body =
                random.maybe(50, |random| if random.chance(20) { (1, 1) } else { body(random) });
        }
        if self.theme.turning > 0 {
            unit.turn_time =
                random.maybe(30, |random| self.turn_time(random) * random.pick(&[0., 1.]));
        }
        unit
    }

    /// Sets the keys `unit`, `avoid` and `penalty`.
    pub(super) fn unit_keys(&self, random: &mut Random, world: &World, query: &mut Query) {
        let theme = self.theme;
        if theme.units + theme.avoid + theme.penalty == 0 {
            return;
        }
        query.unit = random.maybe(theme.units, |random| random.pick(&NAMES).into());
        query.avoid = random.maybe(theme.avoid, |random| in_the_way(random, world));
        for _ in 0..random.maybe(theme.penalty, |random| random.range(1..=3)).unwrap_or(0) {
            // The entries together must keep to the limit of one action.
            let time = self.time(random);
            let time = if time > 1e9 { (time / 4.0).floor() } else { time };
            query.penalty.push(Penalty::new(in_the_way(random, world), time));
        }
    }
}

fn in_the_way(random: &mut Random, world: &World) -> Place {
    let cells = |random: &mut Random| -> Place {
        (0..random.pick(&[0, 1, 1, 2, 3, 4, 5, 20])).map(|_| any_cell(random, world)).collect()
    };
    let other = |random: &mut Random| match random.range(0..=3) {
        0 => place(random, world, 'V'),
        1 => world.symbol(any_cell(random, world)).unwrap_or('V').into(),
        2 => world.terrain(any_cell(random, world)).map_or("floor", |at| &at.name).into(),
        _ => random.pick(&[Place::Outside, (-1, 0).into(), (1, -1).into(), 'G'.into()]),
    };
    match random.range(0..=9) {
        0..=3 => cells(random),
        4..=6 => CAMP.into(),
        7 | 8 => other(random),
        _ => [cells(random), other(random), other(random)].into(),
    }
}
