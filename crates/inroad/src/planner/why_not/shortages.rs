//! Which items a traveller can get.

use super::Inquiry;
use super::reach::is_missed;
use crate::model::Error;
use crate::model::{Cell, Query, Setting, Shortage, ShortageKind, WhyNot, World};

/// For each item of the rules, why there is too little of it, if that is known.
pub(super) fn find(
    inquiry: &mut Inquiry,
    world: &World,
    query: &Query,
    why: &WhyNot,
) -> Result<Vec<Option<Shortage>>, Error> {
    let mut shortages = Vec::new();
    for (item, mut cells) in world.rules().items().iter().zip(sources(world)) {
        let count = cells.len();
        cells.retain(|cell| why.reached.binary_search(cell).is_err());
        let some = cells.len() < count || query.holding.get(item).is_some_and(|&held| held > 0);
        let kind = if !some && count == 0 {
            Some(ShortageKind::Missing)
        } else if !some
            && (why.complete
                || is_missed(inquiry, world, query, &[cells.iter().copied().collect()])?)
        {
            Some(ShortageKind::OutOfReach)
        } else {
            is_raised(why, &Setting::Holding(item.clone())).then_some(ShortageKind::TooFew)
        };
        shortages.push(kind.map(|kind| Shortage { item: item.clone(), kind, cells }));
    }
    Ok(shortages)
}

/// For each item, the cells that give it.
fn sources(world: &World) -> Vec<Vec<Cell>> {
    let rules = world.rules();
    let mut sources = vec![Vec::new(); rules.items().len()];
    let gift = |id: u8| {
        let gives = rules.terrain_refs()[usize::from(id)].gives;
        gives.filter(|_| !rules.terrains()[usize::from(id)].blocked)
    };
    if world.present_terrains().any(|(id, _)| gift(id).is_some()) {
        for (index, &id) in world.terrain_ids().iter().enumerate() {
            if let Some(item) = gift(id) {
                sources[usize::from(item)].push(world.cell_at(index));
            }
        }
    }
    sources
}

/// Whether a remedy raises this setting.
pub(super) fn is_raised(why: &WhyNot, setting: &Setting) -> bool {
    why.remedies.iter().flat_map(|remedy| &remedy.changes).any(|(raised, _)| raised == setting)
}
