//! Random terrains and tools.

use inroad::{
    CutCorners, Moves, Needs, Rules, RulesBuilder, Schedule, Stagger, StepTime, Terrain, Tool,
};

use super::links::one_way;
use super::mechanisms::is_inert;
use super::{Generator, Numbers};
use crate::Random;
use crate::brute::MAX_TOOLS;

pub(super) const ITEMS: [&str; 3] = ["red", "blue", "coin"];
/// In so many of a hundred worlds, the rules have no room for another terrain.
const CROWDED: u32 = 1;
const TOOL_NAMES: [&str; MAX_TOOLS] = ["first", "second", "third"];

impl Generator {
    pub(super) fn rules(&self, random: &mut Random) -> Rules {
        let walkable = self.walkable_terrains(random);
        let mut blocked = vec![("wall", '#')];
        let tools = random.range(self.theme.tools.0..=self.theme.tools.1) as usize;
        blocked
            .extend([("door", '+'), ("gap", '~')].iter().take(tools).filter(|_| random.chance(50)));
        let targets: Vec<&str> = blocked.iter().map(|&(name, _)| name).collect();
        blocked.extend(random.maybe(self.theme.rock, |_| ("rock", '*')));

        let mut rules =
            Rules::builder().moves(self.moves).cut_corners(random.pick(CutCorners::ALL));
        rules = rules.stagger(random.pick(Stagger::ALL));
        if self.theme.raster > 0 {
            rules = self.raster_costs(random, rules);
        }
        if self.theme.slopes > 0 && random.chance(self.theme.slopes) {
            rules = self.slope_rules(random, rules);
        }
        if self.theme.bodies > 0 && random.chance(self.theme.bodies) {
            let (width, height) = body(random);
            rules = rules.body(width, height);
        }
        if self.theme.turning > 0 && random.chance(self.theme.turning) {
            rules = rules.turn_time(self.turn_time(random));
        }
        for name in &TOOL_NAMES[..tools] {
            rules = rules.tool(self.tool(random, name, &targets, &walkable));
        }
        let mut terrains = walkable;
        if self.theme.rivals {
            let corners = random.pick(&[CutCorners::Always, CutCorners::Always, CutCorners::One]);
            terrains.push(Terrain::new("plank").symbols('f').fragile(true));
            terrains.push(Terrain::new("paving").time(random.pick(&[3.0, 10.0, 100.0])));
            let [fast, firm] = ["plank", "paving"].map(|into| Tool::new(into, ["wall"], into));
            rules = rules.cut_corners(corners).tool(fast).tool(firm);
        }
        for (name, symbol) in blocked {
            // What a blocked terrain says of time and fragility must not matter.
            let terrain = Terrain::new(name).symbols(symbol).blocked(true);
            let fragile = random.chance(self.theme.hybrids);
            let mut terrain = terrain.fragile(fragile).time(self.some_time(random, 1.0));
            self.dig(random, &mut terrain, &terrains);
            terrains.push(terrain);
        }
        if random.chance(CROWDED) {
            terrains.extend((terrains.len()..256).map(|id| Terrain::new(format!("spare_{id}"))));
        }
        let first = random.range(0..=terrains.len() as u32 - 1);
        terrains.rotate_left(first as usize);
        terrains.into_iter().fold(rules, RulesBuilder::terrain).build().expect("valid rules")
    }

    pub(super) fn turn_time(&self, random: &mut Random) -> f64 {
        random.maybe(60, |random| self.time(random)).filter(|&time| time > 0.0).unwrap_or(1.0)
    }

    /// Now and then makes a lock need more than one of one item.
    pub(super) fn count(&self, random: &mut Random, needs: &mut Option<Needs>) {
        if self.theme.counts > 0 && needs.is_some() && random.chance(self.theme.counts) {
            let kinds = random.pick(&[1, 1, 2]);
            let counts =
                (0..kinds).map(|_| (random.pick(&ITEMS), random.pick(&[0, 1, 2, 2, 2, 3])));
            *needs = Some(Needs::counts(counts));
        }
    }

    fn raster_costs(&self, random: &mut Random, mut rules: RulesBuilder) -> RulesBuilder {
        if random.chance(self.theme.raster) && self.theme.bodies == 0 {
            rules = rules.step_time(StepTime::Mean);
        }
        if random.chance(self.theme.raster) {
            // No move may take 2³² or more.
            let sides =
                &[0.25, 0.7, 1., 1., 2., 3., 30.][..if self.numbers.are_large() { 4 } else { 7 }];
            let mut side = || random.pick(sides);
            let (width, height) = (side(), side());
            let is_square = matches!(self.moves, Moves::Eight | Moves::Hex);
            rules = rules.cell_size(width, if is_square { width } else { height });
        }
        rules
    }

    fn walkable_terrains(&self, random: &mut Random) -> Vec<Terrain> {
        let theme = self.theme;
        let usual = random.maybe(15, |random| self.time(random)).unwrap_or(1.0);
        let new = |name: &str, symbol: char| Terrain::new(name).symbols(symbol).time(usual);
        let mut special = Vec::new();
        if random.chance(theme.times) {
            special.push(new("mud", 'm').time(self.time(random)));
            special.extend(random.maybe(50, |random| new("ice", 'i').time(self.time(random))));
        }
        if self.timed {
            let mut fragile = || random.chance(theme.fragile);
            let timed = [new("ferry", 'p').fragile(fragile()), new("lift", 'q').fragile(fragile())];
            special.extend(timed.map(|terrain| terrain.schedule(schedule(random))));
        }
        special.extend(random.maybe(theme.fragile / 2, |_| new("plank", 'f').fragile(true)));
        if random.chance(theme.keys) {
            for (item, key) in ITEMS.into_iter().zip('a'..).take(random.range(1..=3) as usize) {
                special.push(new(&format!("key_{key}"), key).gives(item));
                let lock = new(&format!("lock_{key}"), key.to_ascii_uppercase()).needs(item);
                special.extend(random.maybe(80, |_| lock));
            }
        }
        if random.chance(theme.one_way) {
            special.extend([new("ledge", 'l'), new("slide", 's')].map(|it| one_way(random, it)));
        }
        special.extend(self.mechanisms(random));
        special.iter_mut().for_each(|terrain| self.cross(random, terrain));
        let rubble = Terrain::new("rubble").time(self.some_time(random, usual));
        [new("floor", '.').symbols(".SGV$"), rubble].into_iter().chain(special).collect()
    }

    /// Gives a terrain some rules beyond its own.
    fn cross(&self, random: &mut Random, terrain: &mut Terrain) {
        let hybrids = self.theme.hybrids;
        let mut item = || random.maybe(hybrids, |random| random.pick(&ITEMS).to_owned());
        terrain.needs = terrain.needs.take().or_else(|| item().map(Needs::from));
        terrain.gives = terrain.gives.take().or_else(&mut item);
        self.count(random, &mut terrain.needs);
        terrain.fragile |= random.chance(hybrids) && self.theme.bodies == 0;
        if self.timed && random.chance(hybrids) {
            terrain.schedule = Some(schedule(random));
        }
        terrain.time = self.some_time(random, terrain.time);
    }

    fn some_time(&self, random: &mut Random, usual: f64) -> f64 {
        random.maybe(self.theme.times / 2, |random| self.time(random)).unwrap_or(usual)
    }

    fn tool(
        &self,
        random: &mut Random,
        name: &str,
        targets: &[&str],
        walkable: &[Terrain],
    ) -> Tool {
        let theme = self.theme;
        let mut on: Vec<&str> = targets.iter().copied().filter(|_| random.chance(60)).collect();
        if on.is_empty() {
            on.push(random.pick(targets));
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
        let (width, height) =
            random.maybe(theme.wide, |random| random.pick(&sizes)).unwrap_or((1, 1));
        let fits = |into: &&Terrain| {
            is_inert(into) && !into.is_one_way() && (width * height == 1 || into.is_plain())
        };
        let products: Vec<&Terrain> = walkable.iter().filter(fits).collect();
        let into = if random.chance(35) { "floor" } else { &random.pick(&products).name };

        let mut tool = Tool::new(name, on, into).size(width, height);
        let dear = if self.numbers == Numbers::Huge { u32::MAX } else { 7 };
        let effort = random.maybe(theme.prices.max(10), |random| random.pick(&[0, 2, 2, 3, dear]));
        tool.effort = effort.unwrap_or(1);
        tool.time = random.maybe(theme.prices, |random| self.time(random)).unwrap_or(0.0);
        tool.limit =
            random.maybe(theme.limits, |random| random.pick(&[0, 1, 1, 1, 1, 2, 2, 3, 1000]));
        tool.spends = random
            .maybe(theme.spends, |random| random.pick(&["red", "red", "blue", "coin"]).into());
        if theme.tool_items > 0 {
            tool.needs = random.maybe(theme.tool_items, |random| random.pick(&ITEMS).into());
            tool.gives = random.maybe(theme.tool_items, |random| random.pick(&ITEMS).into());
            self.count(random, &mut tool.needs);
        }
        tool
    }
}

pub(super) fn body(random: &mut Random) -> (u32, u32) {
    random.pick(&[
        (2, 2),
        (2, 2),
        (2, 2),
        (2, 1),
        (2, 1),
        (1, 2),
        (1, 2),
        (3, 1),
        (1, 3),
        (3, 2),
        (3, 3),
    ])
}

/// The periods all divide 60, which keeps the brute force's clock short.
fn schedule(random: &mut Random) -> Schedule {
    let period = random.pick(&[1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
    let open = random.maybe(45, |random| random.range(1..=period + 1)).unwrap_or(1);
    let phase = random.maybe(50, |random| i64::from(random.range(0..=12)) - 4).unwrap_or(0);
    Schedule::every(period).open(open).phase(phase)
}
