//! Plays turns of a game on a mid-sized map: edits, then a route, again and again.
//!
//! One planner keeps the world, so its landmarks are built, used and repaired, and its searches in
//! slices meet edits. Its answers must cost as much as those of the general A* on a new copy.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use inroad::{
    Cell, CutCorners, Engine, Link, Moves, Objective, Place, Planner, Query, Question, Route,
    RouteSearch, Rules, Stagger, StepTime, Unit, World, check,
};

use crate::judge::{Verdict, ensure};
use crate::slices::judge_unfinished;
use crate::{Failure, Random, Tally};

const TURNS: u32 = 40;
const MONSTERS: &str = "monsters";
const UNITS: [&str; 3] = ["swimmer", "cart", "rook"];
/// The times of the ground, where a negative one is a wall.
const GROUNDS: [&[f64]; 6] = [
    &[1., 1., 1., -1.],
    &[1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 2.],
    &[1., 1., 2., 3., 6., -1.],
    &[3., 7., 10., 14., 200., -1.],
    &[0.3, 0.7, 1., 1.5, 2.345, -1.],
    &[0.001, 1., 1., 50., 1e7, -1.],
];

/// Plays one game for each seed, and calls `report` with each that fails.
pub fn run_turns(seeds: Range<u64>, report: impl Fn(u64, Failure)) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        tally.worlds += 1;
        let game = AssertUnwindSafe(|| play(&mut Random::seeded(seed), &mut tally));
        if let Err(words) = catch_unwind(game).unwrap_or_else(|_| Err("it panicked".into())) {
            tally.failures += 1;
            report(seed, Failure(words));
        }
    }
    tally
}

fn play(random: &mut Random, tally: &mut Tally) -> Verdict {
    let mut game = Game::new(random);
    let (mut kept, mut general) = (Planner::new(), Planner::new());
    general.set_disabled(&[Engine::Near, Engine::Buckets, Engine::Recall]);
    kept.set_portable(random.chance(30));
    for turn in 0..TURNS {
        let query = game.query(random);
        if random.chance(10) {
            let prepared = if random.chance(50) { query.clone() } else { Query::new() };
            kept.prepare(&game.world, &prepared).map_err(|error| error.to_string())?;
        }
        let route = if random.chance(30) {
            game.route_in_slices(random, &mut kept, &query)?
        } else {
            game.edit(random);
            kept.route(&game.world, &query).map_err(|error| error.to_string())?
        };
        tally.count(Question::Route, Some(route.status), kept.stages());
        let right =
            general.route(&game.world.clone(), &query).map_err(|error| error.to_string())?;
        compare(&game.world, &query, &route, &right)
            .map_err(|words| format!("turn {turn}: {words}\n# {query:?}\n# {:?}", kept.stages()))?;
    }
    Ok(())
}

fn compare(world: &World, query: &Query, route: &Route, right: &Route) -> Verdict {
    ensure!(route.status == right.status, "it is {}, not {}", route.status, right.status);
    if let Some((plan, right)) = route.plan.as_ref().zip(right.plan.as_ref()) {
        check::plan(world, query, plan).map_err(|fault| format!("check: {fault}"))?;
        let is_as_good = (query.minimize.is_some() || plan.effort() == right.effort())
            && plan.time().matches(right.time());
        ensure!(is_as_good, "its time is {}, not {}", plan.time(), right.time());
    }
    Ok(())
}

struct Game {
    world: World,
    ground: &'static [f64],
}

impl Game {
    fn new(random: &mut Random) -> Self {
        let longest = random.pick(&[24, 60, 60, 90, 150]);
        let (width, height) = (random.range(longest / 2..=longest), random.range(4..=longest));
        let (ground, patch) = (random.pick(&GROUNDS), random.pick(&[1, 1, 3, 8]));
        let patches: Vec<f64> = (0..width * height).map(|_| random.pick(ground)).collect();
        let time =
            |index: u32| patches[(index / width / patch * width + index % width / patch) as usize];
        let times = (0..width * height).map(time);
        let world = World::from_costs(
            width as usize,
            height as usize,
            times,
            rules(random, (width, height)),
        );
        let mut game = Self { world: world.expect("a valid map"), ground };
        let monsters: Vec<_> = (0..20).map(|_| game.cell(random)).collect();
        game.world.set_place(MONSTERS, monsters).expect("cells of the map");
        game
    }

    fn cell(&self, random: &mut Random) -> Cell {
        let mut below = |length: usize| random.range(0..=length as u32 - 1) as i32;
        Cell::new(below(self.world.width()), below(self.world.height()))
    }

    fn edit(&mut self, random: &mut Random) {
        for _ in 0..random.pick(&[0, 0, 1, 3, 30]) {
            let cell = self.cell(random);
            // An edit that is refused, such as a time for a door, is no edit.
            let _ = match random.range(0..=19) {
                0 => self.world.set_time(cell, 0.25),
                1 => self.world.set_terrain(cell, random.pick(&["rock", "door", "door", "floor"])),
                2 if self.world.rules().moves() == Moves::Hex => self.world.set_symbol(cell, '3'),
                2 => self.world.set_symbol(cell, random.pick(&['>', '^', '3'])),
                3..=5 => self.world.add_to_place(MONSTERS, cell).map(drop),
                _ => self.world.set_time(cell, random.pick(self.ground)),
            };
        }
    }

    fn query(&self, random: &mut Random) -> Query {
        let mut query = Query::new().start(self.cell(random)).goal(self.cell(random));
        query.unit = random.maybe(30, |random| random.pick(&UNITS).into());
        query.minimize = random.maybe(30, |_| Objective::Time);
        query.avoid = random.maybe(20, |_| Place::from(MONSTERS));
        query.max_time = random.maybe(10, |random| u64::from(random.range(0..=200)).into());
        if random.chance(20) {
            query = query.penalty(MONSTERS, random.pick(&[1., 2.5, 1000.]));
        }
        query.within(random.pick(&[0., 0., 0., 3.])).leave_blocked(true)
    }

    fn route_in_slices(
        &mut self,
        random: &mut Random,
        planner: &mut Planner,
        query: &Query,
    ) -> Result<Route, String> {
        let mut search = RouteSearch::new(query.clone());
        loop {
            let steps = random.range(100..=1500).into();
            let route = planner.advance_route(&self.world, &mut search, steps);
            let route = route.map_err(|error| error.to_string())?;
            if search.is_done() {
                return Ok(route);
            }
            judge_unfinished(&self.world, &search, &route)?;
            if random.chance(30) {
                self.edit(random);
            }
        }
    }
}

fn rules(random: &mut Random, size: (u32, u32)) -> Rules {
    let moves = random.pick(Moves::ALL);
    let (width, height) = random.pick(&[(1., 1.), (1., 1.), (30., 30.), (2., 0.7)]);
    let [swimmer, cart, rook] = UNITS.map(Unit::new);
    let count = random.pick(&[0, 0, 0, 0, 1, 5]);
    let links: Vec<_> = (0..count).map(|number| link(random, number, size)).collect();
    (links.into_iter().fold(Rules::builtin(), |rules, link| rules.link(link)))
        .moves(moves)
        .cut_corners(random.pick(CutCorners::ALL))
        .stagger(random.pick(Stagger::ALL))
        .step_time(random.pick(StepTime::ALL))
        .cell_size(width, if matches!(moves, Moves::Eight | Moves::Hex) { width } else { height })
        .unit(swimmer.time("rock", 2.).time("wall", 5.))
        .unit(cart.blocked(["digit_3"]).cut_corners(CutCorners::Never))
        .unit(rook.moves(Moves::Four).links((count > 1).then_some("link_1")))
        .build()
        .expect("valid rules")
}

/// Edits move the ends of some, which are the cells with an arrow.
fn link(random: &mut Random, number: u32, (width, height): (u32, u32)) -> Link {
    let [from, to] = [(); 2].map(|()| {
        let cell = |random: &mut Random| {
            Cell::new(random.range(0..=width - 1) as i32, random.range(0..=height - 1) as i32)
        };
        match random.range(0..=9) {
            0 => Place::from('^'),
            _ => (0..random.pick(&[1, 1, 3])).map(|_| cell(random)).collect(),
        }
    });
    let link = Link::new(format!("link_{number}"), from, to);
    link.time(random.pick(&[0., 1., 7.5, 40.])).both_ways(random.chance(80))
}
