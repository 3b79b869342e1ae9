//! Random rules, maps and queries. It knows nothing of their answers.

mod enlarge;
mod links;
mod map;
mod prefix;
mod query;
mod rules;
mod theme;

use inroad::{Moves, Question};

use crate::Random;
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
    /// It takes one of the themes named, or with none named any.
    pub fn new(random: &mut Random, names: &[String]) -> Self {
        let is_named = |theme: &&Theme| names.is_empty() || names.iter().any(|it| it == theme.name);
        let theme = random.pick(&THEMES.iter().filter(is_named).collect::<Vec<_>>());
        let timed = random.chance(theme.schedules);
        let mut moves =
            random.maybe(theme.diagonals, |random| random.pick(&[Moves::Eight, Moves::Octile]));
        let networks = theme.questions == [Question::Connect] && theme.raster == 0;
        if moves.is_some() && (timed || networks && random.chance(95)) {
            moves = Some(Moves::Eight);
        }
        if theme.rivals {
            moves = Some(Moves::Octile);
        }
        let numbers = match random.range(0..=9) {
            0 if moves != Some(Moves::Octile) && theme.raster == 0 => Numbers::Huge,
            1 | 2 if !timed => Numbers::Fractions,
            _ => Numbers::Small,
        };
        Self { theme, numbers, moves: moves.unwrap_or(Moves::Four), timed }
    }

    pub fn theme(&self) -> &'static str {
        self.theme.name
    }

    pub fn case(&self, random: &mut Random) -> Case {
        let rules = self.rules(random);
        let mut world = self.world(random, rules);
        if random.chance(self.theme.links) {
            self.add_links(random, &mut world);
        }
        let (question, query) = self.query(random, &world);
        let mut case = Case { world, question, query };
        self.add_prefix(random, &mut case);
        case
    }

    /// Edits the world, or asks something else of it, or both.
    pub fn vary(&self, random: &mut Random, case: &mut Case) {
        for _ in 0..random.range(0..=3) {
            self.edit(random, &mut case.world);
        }
        if random.chance(35) {
            (case.question, case.query) = self.query(random, &case.world);
        }
        self.add_prefix(random, case);
    }

    fn time(&self, random: &mut Random) -> f64 {
        random.pick(match self.numbers {
            Numbers::Small => &[0., 0., 1., 1., 2., 2., 3., 4., 5., 9., 255., 256.][..],
            Numbers::Huge => &[0., 1., 2., 65_536., 2_147_483_648., 4_294_967_294., 4_294_967_295.],
            Numbers::Fractions => &[0., 0.1, 0.2, 0.3, 0.5, 0.75, 1., 1.5, 2., 2.7, 0.001],
        })
    }
}

/// The names of the mixes of rules that worlds are drawn from.
pub fn themes() -> impl Iterator<Item = &'static str> {
    THEMES.iter().map(|theme| theme.name)
}
