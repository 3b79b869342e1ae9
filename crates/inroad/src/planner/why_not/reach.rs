//! How far plans get: which waypoints they can pass.

use super::Inquiry;
use crate::graph::View;
use crate::model::{Error, Objective, Place, Query, Question, Status};

/// The first waypoint that no plan passes. A waypoint that a limit leaves undecided counts as
/// passed.
pub(super) fn missed_waypoint(
    inquiry: &mut Inquiry,
    view: &View,
    query: &Query,
) -> Result<Option<usize>, Error> {
    let (mut passed, mut missed) = (0, query.via.len());
    while passed < missed {
        let waypoint = passed.midpoint(missed);
        if is_missed(inquiry, view, query, &query.via[..=waypoint])? {
            missed = waypoint;
        } else {
            passed = waypoint + 1;
        }
    }
    Ok((missed < query.via.len()).then_some(missed))
}

/// Whether it is proven that no plan passes these waypoints, of which there is one or more.
pub(super) fn is_missed(
    inquiry: &mut Inquiry,
    view: &View,
    query: &Query,
    waypoints: &[Place],
) -> Result<bool, Error> {
    let (last, earlier) = waypoints.split_last().expect("a waypoint");
    let part = Query { via: earlier.to_vec(), visit: None, cover: None, ..query.clone() };
    let part = part_of(query, part.goal(last.clone()).within(0.0));
    Ok(!inquiry.is_over() && inquiry.never_passes(view, &part)?)
}

/// Whether it is proven that a part of a query has no plan.
pub(super) fn is_unreachable(
    inquiry: &mut Inquiry,
    view: &View,
    query: &Query,
    part: Query,
) -> Result<bool, Error> {
    Ok(!inquiry.is_over()
        && inquiry.any_route(view, &part_of(query, part))?.status == Status::Unreachable)
}

/// A part of a query, on the same map and under the easiest objective.
fn part_of(query: &Query, mut part: Query) -> Query {
    if query.has_ring(Question::Route) && !part.has_ring(Question::Route) {
        // The ring must stay named. A waypoint that takes in the start is passed at once.
        part.via.insert(0, [query.start.clone(), Place::Outside].into());
    }
    part.minimize(easiest(query))
}

/// The objective under which it is quickest to tell whether there is a plan at all.
pub(super) fn easiest(query: &Query) -> Objective {
    if query.max_time.is_some() { Objective::Time } else { Objective::Effort }
}
