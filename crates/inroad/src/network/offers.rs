//! The ways in which a cell can become part of a network, and what they cost.

use crate::search::{Board, Clock, Kind, Ticks};
use crate::{Cell, Measure};

/// One way to have a cell in a network: as it is, or changed by a tool.
///
/// A wide tool is offered as if it changed that cell alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Offer {
    /// Whether the cell is then plain.
    pub plain: bool,
    /// One of [`Board::tools`].
    pub tool: Option<usize>,
    effort: u64,
    /// That of the use and of the cell.
    time: Ticks,
}

impl Offer {
    /// What it adds to a measure, in the units of [`clock`].
    #[inline]
    pub fn price(&self, measure: Measure, board: &Board, cell: Cell) -> Ticks {
        match measure {
            Measure::Effort => self.effort,
            Measure::Time if self.tool.is_none() && board.world.has_cell_times() => {
                board.time(cell, board.kind(cell))
            }
            Measure::Time => self.time,
        }
    }
}

/// How amounts of a measure are stored.
pub(super) fn clock(measure: Measure, board: &Board) -> Clock {
    match measure {
        Measure::Effort => Clock::Whole,
        Measure::Time => board.clock,
    }
}

/// The offers worth taking for each kind of cell: the cheapest plain one, then the cheapest that
/// is not plain, if that costs less or is the only one.
#[derive(Debug)]
pub(super) struct Offers {
    pub measure: Measure,
    by_kind: Vec<[Option<Offer>; 2]>,
    /// Whether any kind has two.
    pub layered: bool,
}

impl Offers {
    pub fn new(board: &Board, measure: Measure) -> Self {
        let by_kind: Vec<_> = board.kinds.iter().map(|kind| best(board, kind, measure)).collect();
        let layered = by_kind.iter().any(|offers| offers[1].is_some());
        Self { measure, by_kind, layered }
    }

    #[inline]
    pub fn at(&self, board: &Board, cell: Cell) -> &[Option<Offer>; 2] {
        &self.by_kind[usize::from(board.kind_id(cell))]
    }
}

fn best(board: &Board, kind: &Kind, measure: Measure) -> [Option<Offer>; 2] {
    if kind.walkable {
        return [Some(Offer { plain: kind.plain, tool: None, effort: 0, time: kind.time }), None];
    }
    let offer = |tool: usize| {
        let (gear, product) = (&board.tools[tool], board.product(tool));
        let time = board.clock.add(gear.time, product.time);
        Offer { plain: product.plain, tool: Some(tool), effort: gear.effort, time }
    };
    let rank = |offer: &Offer| match measure {
        Measure::Effort => (offer.effort, offer.time),
        Measure::Time => (offer.time, offer.effort),
    };
    let cheapest = |plain| kind.tools().map(offer).filter(|o| o.plain == plain).min_by_key(rank);
    match (cheapest(true), cheapest(false)) {
        (Some(plain), frail) => [Some(plain), frail.filter(|o| rank(o).0 < rank(&plain).0)],
        (None, frail) => [frail, None],
    }
}
