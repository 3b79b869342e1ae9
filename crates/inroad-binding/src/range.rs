//! The options of a movement range, which a game asks too often to read them as any others.

use inroad::interface::{Data, Form, Table};
use inroad::{Cell, Cost, Query, World};

/// The query of a sparse field from one cell, if the options need no more than the planner's checks.
/// It is the one that they would be read as in a world with no query of its own.
pub fn query(map: &World, options: &Table) -> Option<Query> {
    let (mut query, mut start) = (Query::new(), None);
    for (key, value) in &options.0 {
        match (key.as_ref(), value) {
            ("start", &Data::Pair(x, y)) => start = Some(Cell::new(x, y)),
            ("sparse", &Data::Flag(sparse)) => query.sparse = sparse,
            ("leave_blocked", &Data::Flag(leaves)) => query.leave_blocked = leaves,
            ("max_time", Data::Whole(_) | Data::Real(_)) => {
                query.max_time = Some(Cost::read(value.clone()).ok()?);
            }
            ("unit", Data::Text(name)) => query.unit = Some(name.clone()),
            // Other texts may stand for coordinates or files.
            ("avoid", Data::Text(name)) if name.starts_with(char::is_alphabetic) => {
                query.avoid = Some(name.as_str().into());
            }
            _ => return None,
        }
    }
    let start = start.filter(|_| query.sparse && map.floors().is_empty())?;
    Some(query.start(start))
}
