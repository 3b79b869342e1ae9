//! The ways in which a cell can become part of a network, and what they cost.

use crate::graph::{Clock, CompiledTerrain, Grid, Weight};
use crate::model::{Cell, Measure};

/// One way to have a cell in a network: as it is, or changed by a tool.
///
/// A wide tool is offered as if it changed that cell alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Offer {
    /// Whether the cell is then plain.
    pub plain: bool,
    /// One of [`Grid::tools`].
    pub tool: Option<usize>,
    effort: u64,
    /// That of the use and of the cell.
    time: Weight,
}

impl Offer {
    /// What it adds to a measure, in the units of [`clock`].
    #[inline]
    pub fn price(&self, measure: Measure, grid: &Grid, cell: Cell) -> Weight {
        match measure {
            Measure::Effort => Weight::whole(self.effort),
            Measure::Time if self.tool.is_none() && grid.world.has_cell_times() => {
                grid.time(cell, grid.terrain(cell))
            }
            Measure::Time => self.time,
        }
    }
}

/// How amounts of a measure are stored.
pub(super) fn clock(measure: Measure, grid: &Grid) -> Clock {
    match measure {
        Measure::Effort => Clock::Whole,
        Measure::Time => grid.clock,
    }
}

/// The offers worth taking for each kind of cell: the cheapest plain one, then the cheapest that
/// is not plain, if that costs less or is the only one.
#[derive(Debug)]
pub(super) struct Offers {
    pub measure: Measure,
    by_terrain: Vec<[Option<Offer>; 2]>,
    /// Whether any kind has two.
    pub layered: bool,
}

impl Offers {
    pub fn new(grid: &Grid, measure: Measure) -> Self {
        let by_terrain: Vec<_> =
            grid.terrains.iter().map(|terrain| best(grid, terrain, measure)).collect();
        let layered = by_terrain.iter().any(|offers| offers[1].is_some());
        Self { measure, by_terrain, layered }
    }

    #[inline]
    pub fn at(&self, grid: &Grid, cell: Cell) -> &[Option<Offer>; 2] {
        &self.by_terrain[usize::from(grid.terrain_id(cell))]
    }
}

fn best(grid: &Grid, terrain: &CompiledTerrain, measure: Measure) -> [Option<Offer>; 2] {
    if terrain.walkable {
        return [
            Some(Offer { plain: terrain.plain, tool: None, effort: 0, time: terrain.time }),
            None,
        ];
    }
    let offer = |tool: usize| {
        let (compiled, product) = (&grid.tools[tool], grid.product(tool));
        let time = compiled.time + product.time;
        Offer { plain: product.plain, tool: Some(tool), effort: compiled.effort, time }
    };
    let rank = |offer: &Offer| match measure {
        Measure::Effort => (Weight::whole(offer.effort), offer.time),
        Measure::Time => (offer.time, Weight::whole(offer.effort)),
    };
    let cheapest = |plain| terrain.tools().map(offer).filter(|o| o.plain == plain).min_by_key(rank);
    match (cheapest(true), cheapest(false)) {
        (Some(plain), frail) => [Some(plain), frail.filter(|o| rank(o).0 < rank(&plain).0)],
        (None, frail) => [frail, None],
    }
}
