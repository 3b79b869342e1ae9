//! Random queries.

use inroad::{Cost, Direction, Place, Query, Question, World};

use super::Generator;
use super::map::{CAMP, any_cell};
use crate::Dice;

impl Generator {
    /// Keys that the question does not read are set too, since it must ignore them.
    pub(super) fn query(&self, dice: &mut Dice, world: &World) -> (Question, Query) {
        let theme = self.theme;
        let question = dice.pick(theme.questions);
        let mut query = Query::new().start(place(dice, world, 'S')).goal(place(dice, world, 'G'));
        if dice.chance(theme.via) {
            for _ in 0..dice.pick(&[1, 1, 2, 3]) {
                let stop = dice.pick(&['G', 'S', 'V', 'V']);
                let stop = if has_symbol(world, stop) {
                    place(dice, world, stop)
                } else {
                    any_cell(dice, world).into()
                };
                query.via.push(stop);
            }
        }
        query.within =
            dice.maybe(12, |dice| dice.pick(&[0.5, 1., 1., 1.5, 2., 3., 1e30])).unwrap_or(0.0);
        query.nearest = query.via.is_empty() && dice.chance(35);
        query.minimize = dice.maybe(90, |dice| dice.pick(theme.objectives));
        if matches!(question, Question::Field | Question::Connect) {
            query.minimize = query.minimize.map(|objective| objective.first().into());
        }
        query.max_effort =
            dice.maybe(theme.budgets, |dice| dice.pick(&[0, 1, 1, 2, 2, 3, 5, u64::MAX]));
        query.max_time = dice.maybe(theme.budgets, |dice| self.budget(dice));
        for item in world.rules().items() {
            let count = dice.maybe(30, |dice| dice.pick(&[0, 1, 1, 1, 2, 2, 3, u32::MAX]));
            query.holding.extend(count.map(|count| (item.clone(), count)));
        }
        query.depart = dice
            .maybe(40, |dice| dice.pick(&[1, 2, 3, 7, -1, -5, 1 << 40, i64::MAX, i64::MIN]))
            .unwrap_or(0);
        if dice.chance(if self.timed || theme.keys > 0 { 5 } else { 45 }) {
            query = query.direction(Direction::To).flow(dice.chance(60));
        }
        query.join = match dice.range(0..=11) {
            0 | 1 => [Place::Symbol('$'), Place::Outside].into(),
            2 => [Place::Symbol('$'), any_cell(dice, world).into()].into(),
            _ => '$'.into(),
        };
        (question, query.cost_only(dice.chance(15)))
    }

    /// Often a time that some plan takes exactly.
    fn budget(&self, dice: &mut Dice) -> Cost {
        let steps = f64::from(dice.range(0..=9));
        match dice.range(0..=5) {
            0 => steps + self.time(dice) + self.time(dice),
            1 => steps * self.time(dice),
            2 if self.numbers != super::Numbers::Huge => {
                steps + dice.pick(&[0.5, std::f64::consts::SQRT_2])
            }
            _ => steps,
        }
        .into()
    }
}

/// Mostly the cells with the usual symbol.
fn place(dice: &mut Dice, world: &World, usual: char) -> Place {
    let other = |dice: &mut Dice| match dice.range(0..=9) {
        0 | 1 => Place::Outside,
        2 => world
            .terrain(any_cell(dice, world))
            .map_or(usual.into(), |at| Place::Named(at.name.clone())),
        3 => world.symbol(any_cell(dice, world)).unwrap_or(usual).into(),
        4 if world.places().next().is_some() => CAMP.into(),
        5 if dice.chance(10) => (-1, 0).into(),
        _ => any_cell(dice, world).into(),
    };
    match dice.range(0..=19) {
        0..=2 => other(dice),
        3 => [other(dice), other(dice)].into(),
        4 => [usual.into(), other(dice)].into(),
        _ => usual.into(),
    }
}

fn has_symbol(world: &World, symbol: char) -> bool {
    world.cells_of(&symbol.into()).is_ok()
}
