//! The moves that must be measured one by one: a knight's, those over slopes, and those on a globe.
//!
//! Most worlds have none, so the move model tests for them once.

use std::array::from_fn;
use std::borrow::Cow;
use std::hint::select_unpredictable;

use crate::model::{Cell, Heading, Lengths, Moves, Walk, World};

#[derive(Debug, Clone)]
pub(crate) struct Topography<'w> {
    /// Those of each row, or on a flat map just those of the first.
    pub lengths: Cow<'w, [Lengths]>,
    /// In reading order. It is empty unless the slopes count.
    pub heights: &'w [f64],
    pub slopes: Slopes,
    /// Whether the left and right edges lie side by side.
    pub wraps: bool,
    /// Whether each move takes 1, as in a grid that counts moves.
    pub counts_moves: bool,
}

impl<'w> Topography<'w> {
    #[inline]
    pub fn of(world: &'w World) -> Option<Box<Self>> {
        let rules = world.rules();
        let has_any = rules.moves() == Moves::Sixteen
            || rules.slope_key().is_some()
            || world.globe().is_some();
        has_any.then(|| Self::new(world))
    }

    #[cold]
    fn new(world: &'w World) -> Box<Self> {
        let rules = world.rules();
        let (width, height) = rules.cell_size();
        let flat = |heading: Heading| match rules.moves() {
            Moves::Eight | Moves::Hex => width,
            Moves::Four | Moves::Octile | Moves::Sixteen => {
                libm::hypot(f64::from(heading.dx()) * width, f64::from(heading.dy()) * height)
            }
        };
        Box::new(Self {
            lengths: match world.globe() {
                Some(globe) => globe.rows().into(),
                None => vec![Heading::ALL.map(flat)].into(),
            },
            heights: rules.slope_key().and(world.elevation()).unwrap_or_default(),
            slopes: Slopes { walk: rules.walk(), most: rules.max_slope().unwrap_or(f64::INFINITY) },
            wraps: world.globe().is_some_and(|globe| globe.wraps()),
            counts_moves: false,
        })
    }

    #[inline]
    pub(super) fn length(&self, from: Cell, heading: Heading) -> f64 {
        self.lengths[(from.y as usize).min(self.lengths.len() - 1)][heading as usize]
    }

    /// The height that a move gains. A blocked start may have none, and then counts as level.
    #[inline]
    pub(super) fn climb(&self, world: &World, from: Cell, to: Cell) -> f64 {
        let height = |cell| self.heights.get(world.index(cell)?);
        let climb = height(to).zip(height(from)).map(|(to, from)| to - from);
        climb.filter(|climb| !climb.is_nan()).unwrap_or(0.0)
    }

    /// No walk of this length takes less, over cells that take at least `time`.
    #[inline]
    pub fn least_time(&self, time: f64, length: f64) -> f64 {
        if self.counts_moves { 0.0 } else { self.slopes.least_pace(time) * length }
    }
}

/// What the height that a move gains does to it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slopes {
    pub walk: Option<Walk>,
    /// The steepest that is allowed.
    pub most: f64,
}

impl Slopes {
    pub const LEVEL: Self = Self { walk: None, most: f64::INFINITY };

    /// The seconds of Naismith's rule: for each metre ahead, up, and down.
    const AHEAD: f64 = 0.72;
    const UP: f64 = 6.0;
    const DOWN: f64 = 1.9998;
    /// Down to this slope a descent saves time, and beyond it costs time.
    const GENTLE: f64 = -0.2125;
    /// The seconds for each metre at Tobler's greatest speed.
    const FASTEST: f64 = 0.6;
    /// Tobler's function grows no further, so that all sums stay finite. That is a slope of 171.
    const MOST_EXPONENT: f64 = 600.0;

    #[inline(always)]
    pub fn is_too_steep(self, length: f64, climb: f64) -> bool {
        climb.abs() > self.most * length
    }

    /// The time of a move that would take `level` if there were no slopes.
    #[inline(always)]
    pub fn time(self, level: f64, length: f64, climb: f64) -> f64 {
        self.times([level], [length], [climb])[0]
    }

    /// The same for several moves, which can then share vector instructions.
    #[inline(always)]
    pub fn times<const N: usize>(
        self,
        level: [f64; N],
        length: [f64; N],
        climb: [f64; N],
    ) -> [f64; N] {
        match self.walk {
            None => level,
            Some(Walk::Naismith) => from_fn(|at| {
                let is_gentle = climb[at] / length[at] >= Self::GENTLE;
                let down = select_unpredictable(is_gentle, Self::DOWN, -Self::DOWN);
                let rate = select_unpredictable(climb[at] >= 0.0, Self::UP, down);
                level[at] + Self::AHEAD * length[at] + rate * climb[at]
            }),
            Some(Walk::Tobler) => from_fn(|at| {
                let exponent = 3.5 * (climb[at] / length[at] + 0.05).abs();
                level[at] * Self::FASTEST * libm::exp(exponent.min(Self::MOST_EXPONENT))
            }),
        }
    }

    /// The least time for each unit of length, at any slope, over cells that take `time`.
    #[inline]
    fn least_pace(self, time: f64) -> f64 {
        match self.walk {
            None => time,
            Some(Walk::Naismith) => time + (Self::AHEAD + Self::DOWN * Self::GENTLE),
            Some(Walk::Tobler) => time * Self::FASTEST,
        }
    }
}

/// The time that a knight's move pays for each unit of length. It has the same bits either way.
#[inline(always)]
pub(crate) fn knight_time(ends: [f64; 2], crossed: [f64; 2]) -> f64 {
    ((ends[0] + ends[1]) + (crossed[0] + crossed[1])) / 4.0
}
