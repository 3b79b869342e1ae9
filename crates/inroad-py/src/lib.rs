//! The private module `inroad._native`, on which the Python package builds its public classes.
//!
//! It converts values, and runs searches without the GIL. `python/inroad/_native.pyi` has its types.

mod answer;
mod array;
mod ask;
mod convert;
mod error;
mod files;
mod inputs;
mod interrupt;
mod pickle;
mod query;
mod rules;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::answer::Answer;
    #[pymodule_export]
    use crate::ask::{
        ask, ask_again, ask_all, ask_field, check, chokepoints, explain, release_memory, why_not,
    };
    #[pymodule_export]
    use crate::error::Error;
    #[pymodule_export]
    use crate::files::{inspect, levels, read, read_judge, read_scen, run};
    #[pymodule_export]
    use crate::query::question_keywords;
    #[pymodule_export]
    use crate::world::World;

    #[pymodule_export]
    const MAX_CELLS: usize = inroad::MAX_CELLS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
