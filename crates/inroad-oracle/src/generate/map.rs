//! Random maps, and edits to them.

use inroad::{Cell, CutCorners, Question, Rules, Terrain, World};

use super::Generator;
use crate::Random;
use crate::brute::{MAX_CHANGEABLE, MAX_GIFTS};

/// The name of the one place that is no terrain.
pub(super) const CAMP: &str = "camp";

impl Generator {
    pub(super) fn world(&self, random: &mut Random, rules: Rules) -> World {
        let side = self.theme.side;
        let mut length =
            |least| random.range(least..=side).max(random.range(1..=side - 1)) as usize;
        let (width, height) = (length(2), length(1));
        let mut symbols = vec!['.'; width * height];
        let (walls, oddities) = (random.pick(&[10, 25, 40, 55, 75]), random.pick(&[15, 30, 60]));
        // In a scattered order, so that what runs out is not missing from the last rows alone.
        for index in scattered(random, symbols.len()) {
            let blocked = random.chance(walls);
            if blocked || random.chance(oddities) {
                symbols[index] = self.symbol(random, &rules, blocked, &symbols);
            }
        }
        let joins = "$".repeat(random.pick(&[1, 2, 2, 3, 3, 3, 4, 4, 5, 6]));
        let marks = match self.theme.questions {
            [Question::Connect] => &joins,
            _ => random.pick(&["SG", "SG", "SG", "SGV", "SGV", "SGS", "SGG", "SGVSGV"]),
        };
        for (index, mark) in scattered(random, symbols.len()).into_iter().zip(marks.chars()) {
            symbols[index] = mark;
        }
        let mut world = if random.chance(self.theme.times / 4) {
            self.raster(random, rules, width, &symbols)
        } else {
            let rows: Vec<String> = symbols.chunks(width).map(String::from_iter).collect();
            World::from_text(&rows.join("\n"), rules).expect("a valid map")
        };
        if random.chance(10) {
            pitch_camp(random, &mut world);
        }
        world
    }

    /// A symbol for one more cell, as far as the brute force can afford it.
    fn symbol(&self, random: &mut Random, rules: &Rules, blocked: bool, map: &[char]) -> char {
        let changeable = |at: &Terrain| rules.tools().iter().any(|tool| tool.on.contains(&at.name));
        let count = |test: &dyn Fn(&Terrain) -> bool| -> usize {
            let symbols =
                rules.terrains().iter().filter(|at| test(at)).flat_map(|at| at.symbols.chars());
            symbols.map(|symbol| map.iter().filter(|&&other| other == symbol).count()).sum()
        };
        let affordable = |at: &Terrain| match &at.gives {
            _ if changeable(at) => count(&changeable) < self.theme.changeable.min(MAX_CHANGEABLE),
            Some(_) => count(&|at| at.gives.is_some()) < MAX_GIFTS / 2,
            None => true,
        };
        let terrains = rules.terrains().iter().filter(|at| at.blocked == blocked && affordable(at));
        let symbols: Vec<char> = terrains.filter_map(|at| at.symbols.chars().next()).collect();
        if symbols.is_empty() { '.' } else { random.pick(&symbols) }
    }

    /// A world whose floor has a time for each cell.
    fn raster(&self, random: &mut Random, rules: Rules, width: usize, symbols: &[char]) -> World {
        let costs =
            symbols.iter().map(|&symbol| if symbol == '#' { -1.0 } else { self.time(random) });
        let mut world =
            World::from_costs(width, symbols.len() / width, costs, rules).expect("valid costs");
        for (index, &symbol) in symbols.iter().enumerate().filter(|(_, at)| !".#".contains(**at)) {
            let cell = ((index % width) as i32, (index / width) as i32);
            world.set_symbol(cell, symbol).expect("a known symbol");
        }
        world
    }

    pub(super) fn edit(&self, random: &mut Random, world: &mut World) {
        let cell = any_cell(random, world);
        let edited = match random.range(0..=19) {
            0 => {
                let rules = world.rules().to_builder().cut_corners(random.pick(CutCorners::ALL));
                world.set_rules(rules.build().expect("valid rules"))
            }
            1 => return pitch_camp(random, world),
            2 => world.set_symbol(cell, random.pick(&['S', 'G', 'V'])),
            3..=6 if self.theme.times > 0 && world.time(cell).is_some() => {
                world.set_time(cell, self.time(random))
            }
            _ if world.symbol(cell).is_some_and(|symbol| "SG".contains(symbol)) => Ok(()),
            _ => {
                let (rules, blocked) =
                    (world.rules(), world.time(cell).is_some() && random.chance(70));
                let symbol = |&id: &u8| rules.terrains()[usize::from(id)].symbols.chars().next();
                let map: Vec<char> = world.terrain_ids().iter().filter_map(symbol).collect();
                world.set_symbol(cell, self.symbol(random, rules, blocked, &map))
            }
        };
        edited.expect("a valid edit");
    }
}

fn pitch_camp(random: &mut Random, world: &mut World) {
    let cells = [any_cell(random, world), any_cell(random, world)];
    world.set_place(CAMP, cells).expect("cells of the map");
}

pub(super) fn any_cell(random: &mut Random, world: &World) -> Cell {
    let mut below = |length: usize| random.range(0..=length as u32 - 1) as i32;
    Cell::new(below(world.width()), below(world.height()))
}

/// The numbers below `count`, shuffled.
fn scattered(random: &mut Random, count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    (1..count).for_each(|index| order.swap(index, random.range(0..=index as u32) as usize));
    order
}
