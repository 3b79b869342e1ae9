//! A route for each of several ends.

use inroad::{Query, World};
use inroad_io::{Scenario, Site};

use crate::args::End;

/// For each site of the start or the goal, its name and the query that has it alone there.
/// `None` if the map lacks the place, which is the planner's to refuse.
pub fn queries(scenario: &Scenario, end: End) -> Option<Vec<(String, Query)>> {
    let Scenario { world, query, ids, .. } = scenario;
    let mut rest = query.clone();
    let (key, place) = match end {
        End::Start => ("start", &mut rest.start),
        End::Goal => ("goal", &mut rest.goal),
    };
    let sites = ids.sites(key, world, &std::mem::replace(place, 'S'.into())).ok()?;
    let query = |site: &Site| match end {
        End::Start => rest.clone().start(site.place()),
        End::Goal => rest.clone().goal(site.place()),
    };
    Some(sites.iter().map(|site| (name(world, site), query(site))).collect())
}

fn name(world: &World, site: &Site) -> String {
    match (&site.id, world.floors().len()) {
        (None, 2..) => world.label(site.cells[0]),
        _ => site.name(),
    }
}
