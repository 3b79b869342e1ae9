//! Random rules, maps and queries. It knows nothing of their answers.

mod edits;
mod enlarge;
mod ground;
mod links;
mod map;
mod mechanisms;
mod prefix;
mod query;
mod rules;
mod theme;
mod units;

use inroad::{Moves, Question};

use crate::Random;
use crate::case::Case;
use crate::edit::{Edit, Edited};
use theme::{THEMES, Theme};

/// The name that asks for hexagons, in the other themes that are named or else in all.
const HEXAGONS: &str = "hexagons";

/// The same for straight lines.
const LINES: &str = "lines";

/// The same for times so large that the tolerance spans whole ticks, mostly beside fractions.
const LARGE_TIMES: &str = "large times";

/// The kinds of number that a world's times are drawn from.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Numbers {
    Small,
    Huge,
    Fractions,
    Tiny,
    /// Whole times in the billions, beside a few halves.
    HugeAndHalves,
    /// Billionths beside billions, whole and not.
    Mixed,
}

impl Numbers {
    const LARGE: [Self; 3] = [Self::Huge, Self::HugeAndHalves, Self::Mixed];

    fn are_large(self) -> bool {
        Self::LARGE.contains(&self)
    }
}

/// Makes one world, with queries about it and edits to it.
#[derive(Debug)]
pub struct Generator {
    theme: Theme,
    numbers: Numbers,
    moves: Moves,
    timed: bool,
    is_on_globe: bool,
}

impl Generator {
    /// It takes one of the themes named, or with none named any.
    pub fn new(random: &mut Random, names: &[String]) -> Self {
        let is_named = |theme: &Theme| names.iter().any(|name| name == theme.name);
        let takes_any = !THEMES.iter().any(is_named);
        let [wants_hexagons, wants_lines, wants_large_times] =
            [HEXAGONS, LINES, LARGE_TIMES].map(|wanted| names.iter().any(|name| name == wanted));
        let fits = |theme: &Theme| {
            (!wants_hexagons || theme.bodies == 0) && (!wants_lines || theme.takes_lines())
        };
        let suits = |theme: &&Theme| is_named(theme) || takes_any && fits(theme);
        let mut theme = *random.pick(&THEMES.iter().filter(suits).collect::<Vec<_>>());
        if wants_lines {
            theme.smooth = 100;
        }
        if wants_large_times {
            (theme.times, theme.schedules) = (100, 0);
        }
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
        if theme.sixteen > 0 && random.chance(theme.sixteen) {
            moves = Some(Moves::Sixteen);
        }
        let is_on_globe = theme.globes > 0 && random.chance(theme.globes);
        // A globe refuses these, which a few worlds are enough to show.
        if is_on_globe && random.chance(97) {
            moves = moves.map(|moves| if moves == Moves::Eight { Moves::Octile } else { moves });
            (theme.floors, theme.blocks) = (0, 0);
        }
        if wants_hexagons || names.is_empty() && theme.bodies == 0 && random.chance(12) {
            moves = Some(Moves::Hex);
            // Hexagons refuse these, which a few worlds are enough to show.
            (theme.wide, theme.one_way) = (theme.wide / 20, theme.one_way / 20);
        }
        if moves == Some(Moves::Hex) || !theme.takes_lines() {
            theme.smooth /= 10;
        }
        let numbers = match random.range(0..=19) {
            _ if wants_large_times => random.pick(&Numbers::LARGE),
            0 | 1 => Numbers::Huge,
            _ if timed => Numbers::Small,
            2..=5 => Numbers::Fractions,
            6 => Numbers::Tiny,
            7 => Numbers::HugeAndHalves,
            8..=10 => Numbers::Mixed,
            _ => Numbers::Small,
        };
        Self { theme, numbers, moves: moves.unwrap_or(Moves::Four), timed, is_on_globe }
    }

    pub fn theme(&self) -> &'static str {
        self.theme.name
    }

    /// How often one world is asked about.
    pub fn rounds(&self, random: &mut Random) -> u32 {
        random.pick(if self.theme.edits > 3 { &[2, 3, 4] } else { &[1, 1, 1, 1, 2, 3] })
    }

    /// Whether plans whose times tie within the tolerance may differ by whole steps.
    pub fn has_wide_ties(&self) -> bool {
        self.numbers.are_large()
    }

    pub fn case(&self, random: &mut Random, edited: &Edited) -> Case {
        let (question, query) = self.query(random, &edited.world);
        let mut case = Case { world: edited.world.clone(), question, query };
        self.add_prefix(random, &mut case);
        case
    }

    /// Edits the world of a case, or asks something else of it, or both.
    pub fn vary(&self, random: &mut Random, edited: &mut Edited, case: &mut Case) {
        if let Some(changes) = edits::changes_so_far(case).filter(|_| random.chance(50)) {
            edited.apply(&changes);
        }
        for _ in 0..random.range(0..=self.theme.edits) {
            self.edit(random, edited);
        }
        for mark in ['S', 'G'] {
            if edited.model.cells(&mark.into()).is_empty() && random.chance(90) {
                edited.apply(&Edit::Symbol(map::any_cell(random, &edited.world), mark));
            }
        }
        self.ask_again(random, edited, case);
    }

    /// Puts the question of a case, or another, to a world.
    pub fn ask_again(&self, random: &mut Random, edited: &Edited, case: &mut Case) {
        case.world = edited.world.clone();
        let visits = case.query.visit.iter().flat_map(|place| edited.model.cells(place));
        if visits.count() > query::MOST_VISITS || random.chance(35) {
            (case.question, case.query) = self.query(random, &case.world);
        }
        self.add_prefix(random, case);
    }

    fn time(&self, random: &mut Random) -> f64 {
        random.pick(match self.numbers {
            Numbers::Small => &[0., 0., 1., 1., 2., 2., 3., 4., 5., 9., 255., 256.][..],
            Numbers::Huge => &[0., 1., 2., 65_536., 2_147_483_648., 4_294_967_294., 4_294_967_295.],
            Numbers::Fractions => &[0., 0.1, 0.2, 0.3, 0.5, 0.75, 1., 1.5, 2., 2.7, 0.001],
            Numbers::Tiny => &[0., 1e-9, 1e-9, 2e-9, 3e-9, 7e-9, 1e-8, 9e-8],
            Numbers::HugeAndHalves => &[0., 1., 1., 2., 3., 0.5, 2e9, 4e9, 4e9, 4_000_000_001.],
            Numbers::Mixed => &[0., 1e-9, 3e-9, 7e-8, 0.003, 0.1, 1., 2., 9999., 1e8 + 0.1, 4e9],
        })
    }
}

/// The names of the mixes of rules that worlds are drawn from.
pub fn themes() -> impl Iterator<Item = &'static str> {
    THEMES.iter().map(|theme| theme.name).chain([HEXAGONS, LINES, LARGE_TIMES])
}
