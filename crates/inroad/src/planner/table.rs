//! The one table of engines.

use crate::engine::strategy::{Profile, Strategy};
use crate::engine::{
    bitboard, dial, errands, exact, floors, jump, keys, labels, layers, memory, network, passages,
    rounds, seal, softlock, tour, wavefront, weighted,
};

pub(super) struct Row {
    pub profile: Profile,
    pub strategy: Box<dyn Strategy>,
}

/// Every strategy, the fastest first. Those that support a task run in this order, until one of
/// them has a proof.
pub(super) fn table() -> Vec<Row> {
    vec![
        row::<memory::Memory>(),
        row::<bitboard::Bitboard>(),
        row::<jump::Jump>(),
        row::<layers::Layers>(),
        row::<wavefront::Wavefront>(),
        row::<floors::Floors>(),
        row::<tour::Tour>(),
        row::<dial::Probe>(),
        row::<dial::Dial>(),
        row::<weighted::AStar>(),
        row::<weighted::DistanceField>(),
        row::<keys::Reach>(),
        row::<rounds::Rounds>(),
        row::<labels::Relaxed>(),
        row::<labels::Feasible>(),
        row::<exact::Nearby>(),
        row::<errands::Star>(),
        row::<errands::Tree>(),
        row::<keys::Flood>(),
        row::<passages::Passages>(),
        row::<exact::Exact>(),
        row::<network::Waves>(),
        row::<network::Star>(),
        row::<network::Steiner>(),
        row::<softlock::Linear>(),
        row::<softlock::BreadthFirst>(),
        row::<softlock::BestFirst>(),
        row::<seal::MinimumCut>(),
    ]
}

fn row<S: Strategy + Default + 'static>() -> Row {
    let strategy = Box::<S>::default();
    Row { profile: strategy.profile(), strategy }
}
