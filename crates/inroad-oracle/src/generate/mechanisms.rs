//! Random switches, ice and blocks.

use inroad::{Cell, Place, Query, Terrain, World};

use super::Generator;
use super::map::any_cell;
use super::rules::ITEMS;
use crate::Random;
use crate::brute::MAX_BLOCKS;
use crate::edit::{Edit, Edited};

impl Generator {
    /// Walkable terrains that are switches, gates, ice or plates.
    pub(super) fn mechanisms(&self, random: &mut Random) -> Vec<Terrain> {
        let (theme, mut all) = (self.theme, Vec::new());
        let new = |name: &str, symbol: char| Terrain::new(name).symbols(symbol);
        let item = |random: &mut Random| random.pick(&[ITEMS[0], ITEMS[0], ITEMS[0], ITEMS[1]]);
        let has_switches = theme.switches > 0 && random.chance(theme.switches);
        let has_plates = theme.blocks > 0 && random.chance(theme.blocks / 2);
        for (name, symbol) in [("lever", 't'), ("button", 'u')].into_iter().filter(|_| has_switches)
        {
            let mut switch = new(name, symbol);
            for _ in 0..random.pick(&[1, 1, 1, 2]) {
                let [toggles, sets, clears] =
                    [&mut switch.toggles, &mut switch.sets, &mut switch.clears];
                let key = match random.range(0..=3) {
                    0 => sets,
                    1 => clears,
                    _ => toggles,
                };
                *key = Some(item(random).into());
            }
            switch.unless = random.maybe(10, |random| item(random).into());
            all.push(switch);
        }
        if has_plates {
            all.push(new("plate", '_').presses(item(random)));
        }
        if has_switches || has_plates {
            all.extend([
                new("gate", 'g').needs(item(random)),
                new("bars", 'h').unless(item(random)),
            ]);
        }
        if theme.ice > 0 && random.chance(theme.ice) {
            all.extend(
                [new("rink", '='), new("slush", '-'), new("frost", ':')]
                    .map(|it| it.slippery(true)),
            );
            for terrain in &mut all {
                terrain.slippery |= random.chance(25);
                terrain.slide_time = random.maybe(40, |random| self.time(random));
            }
        }
        all
    }

    /// Now and then makes a blocked terrain a pit.
    pub(super) fn dig(&self, random: &mut Random, terrain: &mut Terrain, others: &[Terrain]) {
        if self.theme.blocks > 0 && random.chance(35) {
            let fills = |it: &&Terrain| it.is_plain() && is_inert(it);
            terrain.filled =
                Some(random.pick(&Vec::from_iter(others.iter().filter(fills))).name.clone());
        }
    }

    pub(super) fn add_blocks(&self, random: &mut Random, edited: &mut Edited) {
        if self.theme.blocks > 0 && random.chance(self.theme.blocks) {
            let count = random.pick(&[1, 1, 2, 2, MAX_BLOCKS]);
            let cells: Place = (0..count).map(|_| free_cell(random, &edited.world)).collect();
            let rules = edited.model.rules.to_builder().blocks(cells).build();
            edited.apply(&Edit::Rules(rules.expect("valid rules")));
        }
    }

    pub(super) fn add_cover(&self, random: &mut Random, world: &World, query: &mut Query) {
        if self.theme.blocks == 0 || !random.chance(self.theme.blocks / 2) {
            return;
        }
        // Mostly on or beside a block, or few would have a plan.
        let blocks = world.blocks().unwrap_or_default();
        let near = |block: &Cell| {
            let (dx, dy) = random.pick(&[(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (2, 0), (1, 1)]);
            let cell = Cell::new(block.x + dx, block.y + dy);
            random.chance(75).then_some(if world.terrain(cell).is_some() { cell } else { *block })
        };
        let cells: Vec<Cell> = blocks.iter().filter_map(near).collect();
        query.cover = Some(if cells.is_empty() {
            any_cell(random, world).into()
        } else {
            cells.into_iter().collect()
        });
        query.nearest = false;
        if random.chance(60) {
            query.goal = "anywhere".into();
        }
    }
}

/// Whether a tool or a block may make it, as far as items go.
pub(super) fn is_inert(terrain: &Terrain) -> bool {
    let Terrain { gives, toggles, sets, clears, presses, .. } = terrain;
    [gives, toggles, sets, clears, presses].iter().all(|item| item.is_none())
}

/// Nearly always a plain cell that is no start, and if it can, one that is not on the edge.
fn free_cell(random: &mut Random, world: &World) -> Cell {
    let cells = [(); 12].map(|()| any_cell(random, world));
    let is_free = |&cell: &Cell| {
        world.terrain(cell).is_some_and(Terrain::is_plain) && world.symbol(cell) != Some('S')
    };
    let is_inside = |cell: &Cell| {
        (1..world.width() as i32 - 1).contains(&cell.x)
            || (1..world.height() as i32 - 1).contains(&cell.y)
    };
    let mut free = cells.into_iter().filter(is_free);
    free.clone().find(is_inside).or(free.next()).unwrap_or(cells[0])
}
