//! Random maps.

use inroad::{Cell, Question, Rules, Terrain, World};

use super::Generator;
use crate::Random;
use crate::brute::{MAX_CHANGEABLE, MAX_GIFTS};
use crate::edit::{Edit, Edited};

/// The name of the one place that is no terrain.
pub(super) const CAMP: &str = "camp";

impl Generator {
    pub fn world(&self, random: &mut Random) -> Edited {
        let rules = self.rules(random);
        let side = self.theme.side;
        let mut length =
            |least| random.range(least..=side).max(random.range(1..=side - 1)) as usize;
        let (width, height) = (length(2), length(1));
        let mut symbols = vec!['.'; width * height];
        let (walls, oddities) = (random.pick(&[10, 25, 40, 55, 75]), random.pick(&[15, 30, 60]));
        // A body needs room, and so does a block.
        let walls = if self.theme.bodies + self.theme.blocks > 0 { walls / 2 } else { walls };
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
        make_room(&mut symbols, width, rules.body());
        let mut edited = if random.chance(self.theme.floors) {
            self.floors(random, &rules, width, &symbols)
        } else {
            self.floor(random, &rules, width, &symbols)
        };
        self.ground(random, &edited.world).iter().for_each(|edit| edited.apply(edit));
        if random.chance(10) {
            let cells = [(); 2].map(|()| any_cell(random, &edited.world));
            edited.apply(&Edit::Place(CAMP.into(), cells.into()));
        }
        if random.chance(self.theme.links) {
            self.add_links(random, &mut edited);
        }
        self.add_blocks(random, &mut edited);
        self.add_units(random, &mut edited);
        edited
    }

    /// Cuts a map across into floors, some of them narrower than the others.
    fn floors(&self, random: &mut Random, rules: &Rules, width: usize, symbols: &[char]) -> Edited {
        let rows = (symbols.len() / width).div_ceil(random.pick(&[2, 2, 3]));
        let floor = |(name, band): (&str, &[char])| {
            let is_spare = band.chunks(width).all(|row| !"SG".contains(row[width - 1]));
            let kept = width - usize::from(is_spare && random.chance(40));
            let band: Vec<char> =
                band.chunks(width).flat_map(|row| &row[..kept]).copied().collect();
            (name.to_owned(), self.floor(random, rules, kept, &band))
        };
        let bands = ["cellar", "hall", "attic"].into_iter().zip(symbols.chunks(rows * width));
        Edited::from_floors(bands.map(floor).collect())
    }

    /// A map, whose plain ground may have a time for each cell.
    fn floor(&self, random: &mut Random, rules: &Rules, width: usize, symbols: &[char]) -> Edited {
        if !random.chance(self.theme.times / 4) {
            return Edited::from_symbols(rules, width, symbols);
        }
        let cost = |&symbol: &char| if symbol == '#' { -1.0 } else { self.time(random) };
        let mut edited =
            Edited::from_costs(rules, width, &Vec::from_iter(symbols.iter().map(cost)));
        for (index, &symbol) in symbols.iter().enumerate().filter(|(_, at)| !".#".contains(**at)) {
            edited.apply(&Edit::Symbol([index % width, index / width].into(), symbol));
        }
        edited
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
}

/// Moves the first start to where a body stays on the map, and clears what it covers there.
fn make_room(symbols: &mut [char], width: usize, body: (u32, u32)) {
    let (across, down, height) = (body.0 as usize, body.1 as usize, symbols.len() / width);
    let Some(start) = symbols.iter().position(|&symbol| symbol == 'S') else { return };
    if body == (1, 1) || across > width || down > height {
        return;
    }
    let corner = (start / width).min(height - down) * width + (start % width).min(width - across);
    symbols.swap(start, corner);
    for index in (0..across * down).map(|at| corner + at / across * width + at % across) {
        if "#*+~ABC".contains(symbols[index]) {
            symbols[index] = '.';
        }
    }
}

/// Seldom one that lies between floors.
pub(super) fn any_cell(random: &mut Random, world: &World) -> Cell {
    let mut below = |length: usize| random.range(0..=length as u32 - 1) as i32;
    let mut cells =
        std::iter::repeat_with(|| Cell::new(below(world.width()), below(world.height())));
    let shown = cells.by_ref().take(2).find(|&cell| world.terrain(cell).is_some());
    shown.or_else(|| cells.next()).unwrap_or_default()
}

/// The numbers below `count`, shuffled.
fn scattered(random: &mut Random, count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    (1..count).for_each(|index| order.swap(index, random.range(0..=index as u32) as usize));
    order
}
