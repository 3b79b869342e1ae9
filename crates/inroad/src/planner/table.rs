//! The one table of engines.

use super::row::{Extent, Row, probe, row};
use crate::engine::{
    bitboard, errands, exact, jump, keys, labels, least_time, memory, network, passages, seal,
    softlock, tour, wavefront, weighted,
};

/// Every strategy, the fastest first. Those that support a task run in this order, until one of
/// them has a proof.
pub(super) fn table(extent: impl Extent) -> Vec<Row> {
    vec![
        row::<memory::Memory>(),
        row::<bitboard::Bitboard>(),
        row::<jump::Jump>(),
        row::<least_time::Layers>(),
        row::<wavefront::Wavefront>(),
        extent.optional_if::<tour::Tour>(|task| !task.visits.is_empty()),
        probe::<least_time::AStar>(least_time::Dial::head_start),
        row::<least_time::Dial>(),
        row::<least_time::AStar>(),
        extent.optional::<weighted::DistanceField>(),
        row::<keys::Reach>(),
        probe::<labels::Relaxed>(least_time::Rounds::head_start),
        row::<least_time::Rounds>(),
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
