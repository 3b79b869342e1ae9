//! The one table of engines.

use super::row::{Extent, Row, row};
use crate::engine::{
    bitboard, dial, errands, exact, floors, jump, keys, labels, layers, memory, network, passages,
    rounds, seal, softlock, tour, wavefront, weighted,
};

/// Every strategy, the fastest first. Those that support a task run in this order, until one of
/// them has a proof.
pub(super) fn table(extent: impl Extent) -> Vec<Row> {
    vec![
        row::<memory::Memory>(),
        row::<bitboard::Bitboard>(),
        row::<jump::Jump>(),
        row::<layers::Layers>(),
        row::<wavefront::Wavefront>(),
        row::<floors::Floors>(),
        extent.optional_if::<tour::Tour>(|task| !task.visits.is_empty()),
        row::<dial::Probe>(),
        row::<dial::Dial>(),
        row::<weighted::AStar>(),
        extent.optional::<weighted::DistanceField>(),
        row::<keys::Reach>(),
        row::<rounds::Rounds>(),
        row::<labels::Relaxed>(),
        row::<labels::Feasible>(),
        extent.optional::<exact::Nearby>(),
        extent.optional::<errands::Star>(),
        extent.optional::<errands::Tree>(),
        extent.optional::<keys::Flood>(),
        extent.optional::<passages::Passages>(),
        extent.optional::<exact::Exact>(),
        extent.optional::<network::Waves>(),
        extent.optional::<network::Star>(),
        extent.optional::<network::Steiner>(),
        extent.optional::<softlock::Linear>(),
        extent.optional::<softlock::BreadthFirst>(),
        extent.optional::<softlock::BestFirst>(),
        extent.optional::<seal::MinimumCut>(),
    ]
}
