//! Which items a traveller can get.

use super::Inquiry;
use super::reach::is_missed;
use crate::graph::{Ground, TerrainId, View};
use crate::model::{Cell, Error, Query, Setting, Shortage, ShortageKind, Terrain, WhyNot};

/// For each item of the rules, why there is too little of it, if that is known.
pub(super) fn find(
    inquiry: &mut Inquiry,
    view: &View,
    query: &Query,
    why: &WhyNot,
) -> Result<Vec<Option<Shortage>>, Error> {
    let mut shortages = Vec::new();
    for (item, mut cells) in view.world.rules().items().iter().zip(sources(view)) {
        let count = cells.len();
        cells.retain(|cell| why.reached.binary_search(cell).is_err());
        let some = cells.len() < count || query.holding.get(item).is_some_and(|&held| held > 0);
        // Whether a tool can be used is not known, so its item may be there.
        let some =
            some || view.world.tools_in_play().any(|(_, tool)| tool.gives.as_ref() == Some(item));
        let is_switched = |terrain: &Terrain| {
            [&terrain.toggles, &terrain.sets, &terrain.presses]
                .iter()
                .any(|it| it.as_ref() == Some(item))
        };
        let some = some || view.world.terrains_in_play().any(is_switched);
        let kind = if !some && count == 0 {
            Some(ShortageKind::Missing)
        } else if !some
            && (why.complete
                || is_missed(inquiry, view, query, &[cells.iter().copied().collect()])?)
        {
            Some(ShortageKind::OutOfReach)
        } else {
            is_raised(why, &Setting::Holding(item.clone())).then_some(ShortageKind::TooFew)
        };
        // A search that was cut short may not have come to cells that are within reach.
        if kind == Some(ShortageKind::TooFew)
            && !why.complete
            && !cells.is_empty()
            && !is_missed(inquiry, view, query, &[cells.iter().copied().collect()])?
        {
            cells.clear();
        }
        shortages.push(kind.map(|kind| Shortage { item: item.clone(), kind, cells }));
    }
    Ok(shortages)
}

/// For each item, the cells that give it.
fn sources(view: &View) -> Vec<Vec<Cell>> {
    let rules = view.world.rules();
    let mut sources = vec![Vec::new(); rules.items().len()];
    let gift = |id: TerrainId| match view.ground(id) {
        Ground::Terrain(id) if !rules.terrains()[usize::from(id)].blocked => {
            rules.terrain_refs()[usize::from(id)].gives
        }
        _ => None,
    };
    let givers = view.present().iter().filter_map(|&id| Some((id, gift(id)?)));
    for (id, item) in givers {
        let cells = view.world.indices_of_terrain(id as u8).map(|index| index as usize);
        let cells = cells.map(|index| (view.world.cell_at(index), index));
        let unemptied = cells.filter(|&(cell, index)| view.terrain_id(cell, index) == id);
        sources[usize::from(item)].extend(unemptied.map(|(cell, _)| cell));
    }
    sources.iter_mut().for_each(|cells| cells.sort_unstable());
    sources
}

/// Whether a remedy raises this setting.
pub(super) fn is_raised(why: &WhyNot, setting: &Setting) -> bool {
    why.remedies.iter().flat_map(|remedy| &remedy.changes).any(|(raised, _)| raised == setting)
}
