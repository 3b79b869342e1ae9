//! Of equally cheap networks, one with short walks and no needless cell.

use super::sites::{Instance, Site, Sites};
use super::trim::trim;
use super::{star, voronoi};
use crate::graph::Weight;
use crate::model::Stop;
use crate::runtime::Meter;

/// Lays a network again on the `chosen` sites and the free ones, to keep the other measure low.
/// Together, those must join the groups.
pub(super) fn tidy(task: &Instance, chosen: &[Site], meter: &mut Meter) -> Result<Vec<Site>, Stop> {
    meter.scoped(|meter| {
        let sites = Sites::among(task, chosen, meter)?;
        let few = task.join.firsts.len() <= star::MOST_GROUPS;
        let laid = match few {
            true => star::cheapest(&sites, meter)?.joined().map(|(_, laid)| laid),
            false => voronoi::outline(&sites, meter)?.joined().map(|outline| outline.chosen),
        };
        let mut laid = laid.expect("the chosen and the free sites join the groups");
        laid.retain(|&site| !sites.is_joined(site));
        // A cheapest network can spare only sites that cost nothing.
        if few && laid.iter().all(|&site| sites.price(site) != Some(Weight::ZERO)) {
            return Ok(laid);
        }
        trim(&sites, laid, meter)
    })
}
