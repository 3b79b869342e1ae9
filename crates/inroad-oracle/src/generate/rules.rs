//! Random terrains and tools.

use inroad::{CutCorners, Rules, RulesBuilder, Schedule, Terrain, Tool};

use super::{Generator, Numbers};
use crate::Dice;
use crate::brute::MAX_TOOLS;

const ITEMS: [&str; 3] = ["red", "blue", "coin"];
const TOOL_NAMES: [&str; MAX_TOOLS] = ["first", "second", "third"];

impl Generator {
    pub(super) fn rules(&self, dice: &mut Dice) -> Rules {
        let walkable = self.walkable_terrains(dice);
        let mut blocked = vec![("wall", '#')];
        let tools = dice.range(self.theme.tools.0..=self.theme.tools.1) as usize;
        blocked
            .extend([("door", '+'), ("gap", '~')].iter().take(tools).filter(|_| dice.chance(50)));
        let targets: Vec<&str> = blocked.iter().map(|&(name, _)| name).collect();
        blocked.extend(dice.maybe(self.theme.rock, |_| ("rock", '*')));

        let mut rules = Rules::builder().moves(self.moves).cut_corners(dice.pick(CutCorners::ALL));
        for name in &TOOL_NAMES[..tools] {
            rules = rules.tool(self.tool(dice, name, &targets, &walkable));
        }
        let mut terrains = walkable;
        for (name, symbol) in blocked {
            // What a blocked terrain says of time and fragility must not matter.
            let terrain = Terrain::new(name).symbols(symbol).blocked(true);
            let fragile = dice.chance(self.theme.hybrids);
            terrains.push(terrain.fragile(fragile).time(self.some_time(dice, 1.0)));
        }
        let first = dice.range(0..=terrains.len() as u32 - 1);
        terrains.rotate_left(first as usize);
        terrains.into_iter().fold(rules, RulesBuilder::terrain).build().expect("valid rules")
    }

    fn walkable_terrains(&self, dice: &mut Dice) -> Vec<Terrain> {
        let theme = self.theme;
        let usual = dice.maybe(15, |dice| self.time(dice)).unwrap_or(1.0);
        let new = |name: &str, symbol: char| Terrain::new(name).symbols(symbol).time(usual);
        let mut special = Vec::new();
        if dice.chance(theme.times) {
            special.push(new("mud", 'm').time(self.time(dice)));
            special.extend(dice.maybe(50, |dice| new("ice", 'i').time(self.time(dice))));
        }
        if self.timed {
            let mut fragile = || dice.chance(theme.fragile);
            let timed = [new("ferry", 'p').fragile(fragile()), new("lift", 'q').fragile(fragile())];
            special.extend(timed.map(|terrain| terrain.schedule(schedule(dice))));
        }
        special.extend(dice.maybe(theme.fragile / 2, |_| new("plank", 'f').fragile(true)));
        if dice.chance(theme.keys) {
            for (item, key) in ITEMS.into_iter().zip('a'..).take(dice.range(1..=3) as usize) {
                special.push(new(&format!("key_{key}"), key).gives(item));
                let lock = new(&format!("lock_{key}"), key.to_ascii_uppercase()).needs(item);
                special.extend(dice.maybe(80, |_| lock));
            }
        }
        special.iter_mut().for_each(|terrain| self.cross(dice, terrain));
        let rubble = Terrain::new("rubble").time(self.some_time(dice, usual));
        [new("floor", '.').symbols(".SGV$"), rubble].into_iter().chain(special).collect()
    }

    /// Gives a terrain some rules beyond its own.
    fn cross(&self, dice: &mut Dice, terrain: &mut Terrain) {
        let hybrids = self.theme.hybrids;
        let mut item = || dice.maybe(hybrids, |dice| dice.pick(&ITEMS).to_owned());
        terrain.needs = terrain.needs.take().or_else(&mut item);
        terrain.gives = terrain.gives.take().or_else(&mut item);
        terrain.fragile |= dice.chance(hybrids);
        if self.timed && dice.chance(hybrids) {
            terrain.schedule = Some(schedule(dice));
        }
        terrain.time = self.some_time(dice, terrain.time);
    }

    fn some_time(&self, dice: &mut Dice, usual: f64) -> f64 {
        dice.maybe(self.theme.times / 2, |dice| self.time(dice)).unwrap_or(usual)
    }

    fn tool(&self, dice: &mut Dice, name: &str, targets: &[&str], walkable: &[Terrain]) -> Tool {
        let theme = self.theme;
        let mut on: Vec<&str> = targets.iter().copied().filter(|_| dice.chance(60)).collect();
        if on.is_empty() {
            on.push(dice.pick(targets));
        }
        let sizes = [
            (2, 2),
            (2, 2),
            (2, 1),
            (1, 2),
            (3, 1),
            (1, 3),
            (3, 3),
            (3, 2),
            (2, 4),
            (5, 2),
            (3, 5),
        ];
        let (width, height) = dice.maybe(theme.wide, |dice| dice.pick(&sizes)).unwrap_or((1, 1));
        let fits =
            |into: &&Terrain| into.gives.is_none() && (width * height == 1 || into.is_plain());
        let products: Vec<&Terrain> = walkable.iter().filter(fits).collect();
        let into = if dice.chance(35) { "floor" } else { &dice.pick(&products).name };

        let mut tool = Tool::new(name, on, into).size(width, height);
        let dear = if self.numbers == Numbers::Huge { u32::MAX } else { 7 };
        let effort = dice.maybe(theme.prices.max(10), |dice| dice.pick(&[0, 2, 2, 3, dear]));
        tool.effort = effort.unwrap_or(1);
        tool.time = dice.maybe(theme.prices, |dice| self.time(dice)).unwrap_or(0.0);
        tool.limit = dice.maybe(theme.limits, |dice| dice.pick(&[0, 1, 1, 1, 1, 2, 2, 3, 1000]));
        tool.spends =
            dice.maybe(theme.spends, |dice| dice.pick(&["red", "red", "blue", "coin"]).into());
        tool
    }
}

/// The periods all divide 60, which keeps the brute force's clock short.
fn schedule(dice: &mut Dice) -> Schedule {
    let period = dice.pick(&[1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
    let open = dice.maybe(45, |dice| dice.range(1..=period + 1)).unwrap_or(1);
    let phase = dice.maybe(50, |dice| i64::from(dice.range(0..=12)) - 4).unwrap_or(0);
    Schedule::every(period).open(open).phase(phase)
}
