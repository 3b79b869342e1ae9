//! The private module `inroad._native`, on which the Python package builds its public classes.
//!
//! It converts values for `inroad-binding`, and runs its searches without the GIL.
//! `python/inroad/_native.pyi` has its types.

mod array;
mod batch;
mod call;
mod costs;
mod error;
mod field_search;
mod handles;
mod interrupt;
mod planners;
mod raster;
mod routes;
mod value;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::ask_all;
    #[pymodule_export]
    use crate::call::{ask, call, run};
    #[pymodule_export]
    use crate::costs::from_costs;
    #[pymodule_export]
    use crate::field_search::FieldSearch;
    #[pymodule_export]
    use crate::handles::{Answer, Error, World};
    #[pymodule_export]
    use crate::planners::release_memory;
    #[pymodule_export]
    use crate::raster::from_raster;
    #[pymodule_export]
    use crate::routes::{RouteSearch, Routes};

    #[pymodule_export]
    const MAX_CELLS: usize = inroad::MAX_CELLS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
