//! The cells of `visit` that cannot be collected: alone, or together.

use super::Inquiry;
use super::reach::{is_missed, is_unreachable};
use crate::graph::View;
use crate::model::{Cell, Error, Query, Question, WhyNot};

/// The cells that no plan stands on. Where the cells reached are not complete, only a few are
/// tried.
pub(super) fn missed(
    inquiry: &mut Inquiry,
    view: &View,
    query: &Query,
    why: &WhyNot,
) -> Result<Vec<Cell>, Error> {
    const MOST_TRIED: usize = 8;
    let mut cells = all(view, query)?;
    cells.retain(|cell| why.reached.binary_search(cell).is_err());
    if why.complete {
        return Ok(cells);
    }
    let mut missed = Vec::new();
    for cell in cells.into_iter().take(MOST_TRIED) {
        if is_missed(inquiry, view, query, &[cell.into()])? {
            missed.push(cell);
        }
    }
    Ok(missed)
}

/// A few cells that no plan to the goal collects together, though one that collects nothing exists.
/// Each is found by bisection: it ends the shortest part of the list that, with those found so far,
/// has no plan.
pub(super) fn conflict(
    inquiry: &mut Inquiry,
    view: &View,
    query: &Query,
) -> Result<Vec<Cell>, Error> {
    const MOST_FOUND: usize = 8;
    let (mut rest, mut found) = (all(view, query)?, Vec::new());
    let mut fails = |cells: &[&[Cell]]| {
        let cells = cells.concat();
        let visit = (!cells.is_empty()).then(|| cells.into_iter().collect());
        is_unreachable(inquiry, view, query, Query { visit, ..query.clone() })
    };
    while !rest.is_empty() && found.len() < MOST_FOUND {
        if fails(&[&found])? {
            rest.clear();
            break;
        }
        let (mut enough, mut too_few) = (rest.len(), 0);
        while too_few + 1 < enough {
            let count = too_few.midpoint(enough);
            if fails(&[&found, &rest[..count]])? {
                enough = count;
            } else {
                too_few = count;
            }
        }
        rest.truncate(enough);
        found.extend(rest.pop());
    }
    found.extend(rest);
    found.sort_unstable();
    Ok(found)
}

fn all(view: &View, query: &Query) -> Result<Vec<Cell>, Error> {
    let ring = query.has_ring(Question::Route);
    query.visit.as_ref().map_or(Ok(Vec::new()), |place| view.world.resolve_visits(place, ring))
}
