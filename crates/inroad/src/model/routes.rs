//! The answer to many routes at once.

use super::{Cell, Cost, Plan, Route, Status};

/// The answer of [`Planner::routes`](crate::Planner::routes): a route for each pair, in their order.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Routes(Vec<Route>);

impl Routes {
    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there was no pair.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The route of the pair at a position, with its plan.
    pub fn get(&self, position: usize) -> Option<&Route> {
        self.0.get(position)
    }

    /// Every route.
    pub fn iter(&self) -> std::slice::Iter<'_, Route> {
        self.0.iter()
    }

    /// What is proven of each.
    pub fn statuses(&self) -> impl ExactSizeIterator<Item = Status> + '_ {
        self.iter().map(|route| route.status)
    }

    /// The time of each, or `None` where there is no plan.
    pub fn times(&self) -> impl ExactSizeIterator<Item = Option<Cost>> + '_ {
        self.of_plans(Plan::time)
    }

    /// The effort of each, or `None` where there is no plan.
    pub fn efforts(&self) -> impl ExactSizeIterator<Item = Option<u64>> + '_ {
        self.of_plans(Plan::effort)
    }

    /// The first cell that each goes to, or `None` where there is no plan. A plan that goes nowhere
    /// gives its start. It may wait or use a tool before it goes there.
    pub fn next_cells(&self) -> impl ExactSizeIterator<Item = Option<Cell>> + '_ {
        self.of_plans(|plan| plan.cells().nth(1).unwrap_or(plan.start()))
    }

    fn of_plans<T>(&self, part: fn(&Plan) -> T) -> impl ExactSizeIterator<Item = Option<T>> {
        self.iter().map(move |route| route.plan.as_ref().map(part))
    }
}

impl From<Vec<Route>> for Routes {
    fn from(routes: Vec<Route>) -> Self {
        Self(routes)
    }
}

impl IntoIterator for Routes {
    type Item = Route;
    type IntoIter = std::vec::IntoIter<Route>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'r> IntoIterator for &'r Routes {
    type Item = &'r Route;
    type IntoIter = std::slice::Iter<'r, Route>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
