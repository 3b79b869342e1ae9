//! What an answer promises.

use super::named_enum;

named_enum! {
    /// What is proven of an answer. It is never a guess.
    pub enum Status("status") {
        /// It is valid, and none is better.
        Optimal = "optimal",
        /// It is valid, but a limit stopped the search for a better one.
        Feasible = "feasible",
        /// None exists.
        Unreachable = "unreachable",
        /// A limit stopped the search before it found one or ruled one out.
        Unknown = "unknown",
        /// Some plan finishes, and none is stuck.
        Safe = "safe",
        /// Some plan finishes, but the one given no longer can.
        Stuck = "stuck",
        /// Walls on every site would not keep the traveller out.
        Impossible = "impossible",
    }
}
