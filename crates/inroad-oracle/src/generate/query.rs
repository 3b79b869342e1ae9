//! Random queries.

use inroad::{Compass, Cost, Direction, Moves, Place, Query, Question, World};

use super::Generator;
use super::map::{CAMP, any_cell};
use crate::Random;

/// The brute force takes time exponential in it.
pub(super) const MOST_VISITS: usize = 7;

impl Generator {
    /// Keys that the question does not read are set too, since it must ignore them.
    pub(super) fn query(&self, random: &mut Random, world: &World) -> (Question, Query) {
        let theme = self.theme;
        let question = random.pick(theme.questions);
        let mut query =
            Query::new().start(place(random, world, 'S')).goal(place(random, world, 'G'));
        if random.chance(theme.via) {
            for _ in 0..random.pick(&[1, 1, 2, 3]) {
                let stop = random.pick(&['G', 'S', 'V', 'V']);
                let stop = if has_symbol(world, stop) {
                    place(random, world, stop)
                } else {
                    any_cell(random, world).into()
                };
                query.via.push(stop);
            }
        }
        query.visit = random.maybe(theme.visit, |random| {
            let most = if theme.tools.1 == 0 { MOST_VISITS as u32 } else { 3 };
            let named = Place::from(random.pick(&["anywhere", "floor", "mud"]));
            if world.cells_of(&named).is_ok_and(|cells| cells.len() <= most as usize)
                && random.chance(50)
            {
                return named;
            }
            // Mostly cells that can be stood on, or few tours would have a plan.
            let mut cell = || {
                let cells = [(); 4].map(|()| any_cell(random, world));
                let is_open = |&cell: &_| world.time(cell).is_some();
                cells
                    .into_iter()
                    .take(if theme.tools.1 == 0 { 4 } else { 1 })
                    .find(is_open)
                    .unwrap_or(cells[0])
            };
            let cells: Vec<_> = (0..most).map(|_| cell()).collect();
            let start = world.cells_of(&query.start).unwrap_or_default().into_iter().take(1);
            let cells = start.filter(|_| random.chance(25)).chain(cells).collect::<Vec<_>>();
            cells[..random.range(1..=most) as usize].iter().copied().collect()
        });
        if random.chance(theme.visit / 3) {
            query.goal = "anywhere".into();
        }
        query.within = random
            .maybe(12, |random| random.pick(&[0.5, 1., 1., 1.5, 2., 3., 1e30]))
            .unwrap_or(0.0);
        query.nearest = query.via.is_empty() && query.visit.is_none() && random.chance(35);
        query.smooth = random.chance(theme.smooth);
        query.minimize = random.maybe(90, |random| random.pick(theme.objectives));
        if matches!(
            question,
            Question::Field | Question::Matrix | Question::Connect | Question::Seal
        ) {
            query.minimize = query.minimize.map(|objective| objective.first().into());
        }
        query.max_effort =
            random.maybe(theme.budgets, |random| random.pick(&[0, 1, 1, 2, 2, 3, 5, u64::MAX]));
        query.max_time = random.maybe(theme.budgets, |random| self.budget(random));
        for item in world.rules().items() {
            let count = random.maybe(30, |random| random.pick(&[0, 1, 1, 1, 2, 2, 3, u32::MAX]));
            query.holding.extend(count.map(|count| (item.clone(), count)));
        }
        query.depart = random
            .maybe(40, |random| random.pick(&[1, 2, 3, 7, -1, -5, 1 << 40, i64::MAX, i64::MIN]))
            .unwrap_or(0);
        if random.chance(if self.timed || theme.keys > 0 { 5 } else { 45 }) {
            query = query.direction(Direction::To).flow(random.chance(60));
        }
        query.join = match random.range(0..=11) {
            // With mean step times each cell of the ring would be a terminal, which is too many.
            0 | 1 if theme.raster == 0 => [Place::Symbol('$'), Place::Outside].into(),
            2 => [Place::Symbol('$'), any_cell(random, world).into()].into(),
            _ => '$'.into(),
        };
        if theme.field_keys {
            query = self.field_keys(random, world, question, query);
        }
        if theme.turning > 0 {
            let sides = [Compass::North, Compass::East, Compass::South, Compass::West];
            let ways =
                if self.moves == Moves::Four && random.chance(97) { &sides } else { Compass::ALL };
            query.facing = random.maybe(60, |random| random.pick(ways));
            query.flow &= world.rules().turn_time() == 0.0 || random.chance(5);
        }
        self.add_cover(random, world, &mut query);
        query.leave_blocked &= theme.bodies == 0 || random.chance(5);
        self.unit_keys(random, world, &mut query);
        if question == Question::Seal {
            query.sites = random.maybe(35, |random| match random.range(0..=3) {
                0 => '.'.into(),
                1 => "anywhere".into(),
                _ => (0..random.range(1..=20)).map(|_| any_cell(random, world)).collect(),
            });
            query = query
                .enclose_most(random.chance(50))
                .certificate(random.chance(80))
                .chokepoints(random.chance(50));
        }
        (question, query.cost_only(random.chance(15)))
    }

    /// Sets what games and analysts ask of fields.
    fn field_keys(
        &self,
        random: &mut Random,
        world: &World,
        question: Question,
        query: Query,
    ) -> Query {
        let direction = match random.range(0..=9) {
            0..=3 => Direction::From,
            4 | 5 if self.theme.tools.1 == 0 || random.chance(20) => Direction::Through,
            _ => Direction::To,
        };
        let mut query =
            query.direction(direction).flow(direction == Direction::To && random.chance(70));
        let values: &[f64] = match random.range(0..=9) {
            0..=2 => &[-2.5, 0., 0.25, 1., 3.5],
            3 | 4 => &[-1e15, -4e9, -1e6, -0.1, -1e-9, 0., 0., 1e-9, 0.3, 4e9, 1e15],
            _ => &[-7., -1., 0., 0., 2., 5.],
        };
        for _ in 0..random.pick(&[0, 0, 0, 1, 2, 3, 4]) {
            let at = if random.chance(75) {
                any_cell(random, world).into()
            } else {
                place(random, world, 'S')
            };
            query.source.push(at, random.pick(values));
        }
        if direction == Direction::Through && random.chance(90) {
            query.minimize = None;
        }
        query.points = [place(random, world, 'S'), place(random, world, 'G')].into();
        query.leave_blocked = random.chance(if question == Question::Field { 20 } else { 90 });
        if query.leave_blocked {
            query.start = [any_cell(random, world).into(), place(random, world, 'S')]
                [usize::from(random.chance(20))]
            .clone();
        }
        query.allocation(random.chance(35)).no_pickup(random.chance(60))
    }

    /// Often a time that some plan takes exactly.
    pub(super) fn budget(&self, random: &mut Random) -> Cost {
        let steps = f64::from(random.range(0..=9));
        match random.range(0..=5) {
            0 => steps + self.time(random) + self.time(random),
            1 => steps * self.time(random),
            2 => steps + random.pick(&[0.5, std::f64::consts::SQRT_2]),
            _ => steps,
        }
        .into()
    }
}

/// Mostly the cells with the usual symbol.
pub(super) fn place(random: &mut Random, world: &World, usual: char) -> Place {
    let other = |random: &mut Random| match random.range(0..=9) {
        0 | 1 => Place::Outside,
        2 => world
            .terrain(any_cell(random, world))
            .map_or(usual.into(), |at| Place::Named(at.name.clone())),
        3 => world.symbol(any_cell(random, world)).unwrap_or(usual).into(),
        4 if world.places().next().is_some() => CAMP.into(),
        5 if random.chance(10) => (-1, 0).into(),
        6 if random.chance(30) => "anywhere".into(),
        7 | 8 if !world.floors().is_empty() => {
            let (floor, cell) = world.locate(any_cell(random, world));
            let name = random.pick(&[floor.to_string(), world.floors()[floor].clone()]);
            random.pick(&[cell.into(), Place::from("anywhere"), "floor".into()]).on_floor(name)
        }
        _ => any_cell(random, world).into(),
    };
    match random.range(0..=19) {
        0..=2 => other(random),
        3 => [other(random), other(random)].into(),
        4 => [usual.into(), other(random)].into(),
        _ => usual.into(),
    }
}

fn has_symbol(world: &World, symbol: char) -> bool {
    world.cells_of(&symbol.into()).is_ok()
}
