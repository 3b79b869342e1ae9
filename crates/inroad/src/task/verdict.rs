//! What an engine finds out about soft-locks.

use crate::model::{Cell, Plan};

#[derive(Debug, Default)]
pub(crate) enum Verdict {
    #[default]
    Unknown,
    Safe,
    Unreachable,
    /// A plan whose last action is the mistake, and the cells with no way back if they are known.
    Stuck(Plan, Option<Vec<Cell>>),
    /// A plan that is stuck. Which action was the mistake, and whether any plan finishes, is left
    /// to the engines for routes.
    Doomed(Plan),
}
