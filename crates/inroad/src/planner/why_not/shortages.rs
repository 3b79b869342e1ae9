//! Which items a traveller can get.

use crate::{Cell, Query, Setting, Shortage, ShortageKind, WhyNot, World};

/// For each item of the rules, why there is too little of it, if there is.
pub(super) fn survey(world: &World, query: &Query, why: &WhyNot) -> Vec<Option<Shortage>> {
    let rules = world.rules();
    let mut sources = vec![Vec::new(); rules.items().len()];
    let gift = |id: u8| {
        let gives = rules.terrain_links()[usize::from(id)].gives;
        gives.filter(|_| !rules.terrains()[usize::from(id)].blocked)
    };
    if world.present_terrains().any(|(id, _)| gift(id).is_some()) {
        for (index, &id) in world.terrain_ids().iter().enumerate() {
            if let Some(item) = gift(id) {
                sources[usize::from(item)].push(world.cell_at(index));
            }
        }
    }
    let items = rules.items().iter().zip(sources);
    items.map(|(item, cells)| shortage(item, cells, query, why)).collect()
}

fn shortage(item: &String, mut cells: Vec<Cell>, query: &Query, why: &WhyNot) -> Option<Shortage> {
    let sources = cells.len();
    cells.retain(|cell| why.reached.binary_search(cell).is_err());
    let kind = if cells.len() < sources || query.holding.get(item).is_some_and(|&held| held > 0) {
        is_raised(why, &Setting::Holding(item.clone())).then_some(ShortageKind::TooFew)?
    } else if sources == 0 {
        ShortageKind::Missing
    } else {
        ShortageKind::OutOfReach
    };
    Some(Shortage { item: item.clone(), kind, cells })
}

/// Whether a remedy raises this setting.
pub(super) fn is_raised(why: &WhyNot, setting: &Setting) -> bool {
    why.remedies.iter().flat_map(|remedy| &remedy.changes).any(|(raised, _)| raised == setting)
}
