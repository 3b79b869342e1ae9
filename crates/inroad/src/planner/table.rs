//! The one table of engines.

use super::row::{Row, probe, row};
use crate::engine::*;

/// Every strategy, the fastest first. Those that support a task run in this order, until one of
/// them has a proof.
pub(super) fn table() -> Vec<Row> {
    vec![
        row::<recall::Recall>(),
        row::<bitboard::Bitboard>(),
        row::<least_time::NearBuckets>(),
        row::<pocket::Pocket>(),
        row::<jump::Jump>(),
        row::<least_time::Layers>(),
        row::<wavefront::Wavefront>(),
        #[cfg(feature = "hard-searches")]
        row::<tour::Tour>(),
        row::<least_time::Buckets>(),
        probe::<least_time::AStar>(least_time::Dial::head_start),
        row::<least_time::Dial>(),
        row::<least_time::AStar>(),
        row::<weighted::DistanceField>(),
        #[cfg(feature = "fast-fields")]
        row::<weighted::FieldOfUses>(),
        row::<modes::Modes>(),
        row::<keys::Reach>(),
        probe::<labels::Relaxed>(least_time::Rounds::head_start),
        row::<least_time::Rounds>(),
        row::<labels::Relaxed>(),
        row::<labels::Feasible>(),
        #[cfg(feature = "hard-searches")]
        row::<exact::Nearby>(),
        #[cfg(feature = "hard-searches")]
        row::<errands::Star>(),
        #[cfg(feature = "hard-searches")]
        row::<errands::Tree>(),
        #[cfg(all(feature = "hard-searches", feature = "networks"))]
        row::<errands::Network>(),
        #[cfg(feature = "hard-searches")]
        row::<keys::Flood>(),
        #[cfg(feature = "hard-searches")]
        row::<passages::Passages>(),
        #[cfg(feature = "hard-searches")]
        super::row::last_resort::<exact::Exact>(),
        #[cfg(feature = "hard-searches")]
        row::<general::General>(),
        #[cfg(feature = "networks")]
        row::<network::Waves>(),
        #[cfg(feature = "networks")]
        row::<network::Star>(),
        #[cfg(feature = "networks")]
        row::<network::Steiner>(),
        #[cfg(feature = "softlocks")]
        row::<softlock::Linear>(),
        #[cfg(feature = "softlocks")]
        row::<softlock::BreadthFirst>(),
        #[cfg(feature = "softlocks")]
        row::<softlock::BestFirst>(),
        #[cfg(feature = "seals")]
        row::<seal::MinimumCut>(),
    ]
}
