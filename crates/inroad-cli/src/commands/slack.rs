//! A corridor whose budget is a share of the best route.

use inroad::{Cost, Field, Status};

/// The cells of a corridor that are at most `slack` above its least value, which is the best route's.
pub fn narrow(corridor: Field, slack: f64) -> Result<Field, inroad::Error> {
    let least = corridor.cells().map(|(_, value)| value.as_f64()).reduce(f64::min);
    let Some(least) = least.filter(|_| corridor.status == Status::Optimal) else {
        return Ok(corridor);
    };
    let budget = least * (1.0 + slack);
    let fits = |value: &Cost| value.at_most(budget);
    let (width, height, measure) = (corridor.width(), corridor.height(), corridor.measure);
    if corridor.is_sparse() {
        let kept = corridor.cells().filter(|(_, value)| fits(value));
        let kept: Vec<_> = kept.map(|(cell, value)| (cell, value, None)).collect();
        return Field::from_cells(width, height, measure, kept.into_iter());
    }
    Field::new(width, height, measure, corridor.values().map(|value| (value.filter(fits), None)))
}
