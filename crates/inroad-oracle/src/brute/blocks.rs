//! Blocks, and where a push takes one.

use super::body::Angle;
use super::grid::{Changes, Grid, members};
use super::unit::UNMADE;

/// The most blocks in a world.
pub const MAX_BLOCKS: usize = 3;

/// A few squares, each as its index plus 1, in order. The others are 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Few([u8; MAX_BLOCKS]);

impl Few {
    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().filter_map(|square| usize::from(square).checked_sub(1))
    }

    pub fn has(self, square: usize) -> bool {
        self.0.contains(&(square as u8 + 1))
    }

    pub fn with(mut self, square: usize) -> Self {
        assert_eq!(self.0[0], 0, "too many blocks");
        self.0[0] = square as u8 + 1;
        self.0.sort_unstable();
        self
    }

    fn without(self, square: usize) -> Self {
        self.iter().filter(|&other| other != square).fold(Self::default(), Self::with)
    }
}

impl Grid<'_> {
    /// The blocks at the start, unless they make the query bad input.
    pub(super) fn find_blocks(&self) -> Option<Few> {
        let world = &self.case.world;
        let Some(place) = world.rules().blocks() else { return Some(Few::default()) };
        let is_sound = self.case.fillings().all(|filling| filling.name != UNMADE);
        let squares = self.gather(place).filter(|_| is_sound)?;
        let is_plain =
            |at: usize| world.terrain(self.squares[at].cell).is_some_and(|it| it.is_plain());
        (members(squares).all(is_plain) && squares & self.avoided == 0)
            .then(|| members(squares).fold(Few::default(), Few::with))
    }

    pub fn has_blocks(&self) -> bool {
        self.blocks != Few::default()
    }

    /// The neighbour of a square in one direction, with the factor on the time of a step there.
    pub fn beyond(&self, square: usize, angle: Angle) -> Option<(usize, f64)> {
        let cell = self.squares[square].cell;
        let mut neighbours = self.squares[square].neighbours.iter().copied();
        neighbours.find(|&(next, _)| self.angle(cell, self.squares[next].cell) == angle)
    }

    /// The blocks and the changes once the block on a square is pushed, if it can be.
    pub fn push(
        &self,
        (blocks, changes): (Few, Changes),
        from: usize,
        angle: Angle,
    ) -> Option<(Few, Changes)> {
        let (others, mut at) = (blocks.without(from), from);
        while self.has_hexagons() || angle.is_multiple_of(6) {
            let Some((next, _)) = self.beyond(at, angle) else { break };
            let terrain = self.terrain(next, changes).0;
            if terrain.blocked && terrain.filled.is_some() {
                return Some((others, changes.with_filled(next, &self.squares[next])));
            } else if others.has(next)
                || !terrain.is_plain()
                || !self.case.holds(self.squares[next].cell)
            {
                break;
            }
            at = next;
            if !terrain.slippery {
                break;
            }
        }
        (at != from).then(|| (others.with(at), changes))
    }
}
