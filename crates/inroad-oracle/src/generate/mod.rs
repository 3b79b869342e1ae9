//! Random rules, maps and queries. It knows nothing of their answers.

mod map;
mod query;
mod rules;
mod theme;

use inroad::{Moves, Question};

use crate::Dice;
use crate::case::Case;
use theme::{THEMES, Theme};

/// The kinds of number that a world's times are drawn from. They are never mixed: beside a huge
/// time, a fraction would be lost in the tolerance, and then ties are a matter of opinion.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Numbers {
    Small,
    Huge,
    Fractions,
}

/// Makes one world, with queries about it and edits to it.
#[derive(Debug)]
pub struct Generator {
    theme: &'static Theme,
    numbers: Numbers,
    moves: Moves,
    timed: bool,
}

impl Generator {
    pub fn new(dice: &mut Dice) -> Self {
        let theme = &THEMES[dice.range(0..=THEMES.len() as u32 - 1) as usize];
        let timed = dice.chance(theme.schedules);
        let mut moves =
            dice.maybe(theme.diagonals, |dice| dice.pick(&[Moves::Eight, Moves::Octile]));
        let networks = theme.questions == [Question::Connect];
        if moves.is_some() && (timed || networks && dice.chance(95)) {
            moves = Some(Moves::Eight);
        }
        let numbers = match dice.range(0..=9) {
            0 if moves != Some(Moves::Octile) => Numbers::Huge,
            1 | 2 if !timed => Numbers::Fractions,
            _ => Numbers::Small,
        };
        Self { theme, numbers, moves: moves.unwrap_or(Moves::Four), timed }
    }

    pub fn theme(&self) -> &'static str {
        self.theme.name
    }

    pub fn case(&self, dice: &mut Dice) -> Case {
        let rules = self.rules(dice);
        let world = self.world(dice, rules);
        let (question, query) = self.query(dice, &world);
        Case { world, question, query }
    }

    /// Edits the world, or asks something else of it, or both.
    pub fn vary(&self, dice: &mut Dice, case: &mut Case) {
        for _ in 0..dice.range(0..=3) {
            self.edit(dice, &mut case.world);
        }
        if dice.chance(35) {
            (case.question, case.query) = self.query(dice, &case.world);
        }
    }

    fn time(&self, dice: &mut Dice) -> f64 {
        dice.pick(match self.numbers {
            Numbers::Small => &[0., 0., 1., 1., 2., 2., 3., 4., 5., 9., 255., 256.][..],
            Numbers::Huge => &[0., 1., 2., 65_536., 2_147_483_648., 4_294_967_294., 4_294_967_295.],
            Numbers::Fractions => &[0., 0.1, 0.2, 0.3, 0.5, 0.75, 1., 1.5, 2., 2.7, 0.001],
        })
    }
}
