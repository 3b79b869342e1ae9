//! Where the traveller and the blocks begin.

use crate::graph::{CompiledTerrain, Grid};
use crate::model::{Cell, Error, ErrorKind, Query, Question};

/// The cells that hold a block. If there is any, the grid's pits can be filled from now on.
pub(super) fn place_blocks(grid: &mut Grid) -> Result<Vec<Cell>, Error> {
    let blocks = grid.view.blocks.clone().map_or_else(|| grid.world.blocks(), Ok)?;
    if let Some(&cell) = blocks.iter().find(|&&cell| grid.view.avoids(cell)) {
        return Err(grid.world.avoided_block(cell));
    } else if !blocks.is_empty() {
        grid.open_pits();
    }
    Ok(blocks)
}

/// The starts that can be stood on. It is an error if there is none.
pub(super) fn usable_starts(
    grid: &Grid,
    (query, question): (&Query, Question),
    holding: &[u32],
    blocks: &[Cell],
) -> Result<Vec<Cell>, Error> {
    if let Some(cell) = grid.view.standing {
        return Ok(vec![cell]);
    }
    let count = |item: u8| {
        let presses = |&&cell: &&Cell| grid.mechanism(grid.terrain(cell)).presses == Some(item);
        holding[usize::from(item)].saturating_add(blocks.iter().filter(presses).count() as u32)
    };
    let lacks_any = |id: u8| {
        let mut counts = grid.world.rules().terrain_counts(id).iter();
        counts.any(|&(item, least)| count(item) < least)
    };
    let obstacle = |cell: Cell| match grid.terrain(cell) {
        _ if grid.body.is_large() && !grid.holds(cell) => Some("is off the map"),
        CompiledTerrain { walkable: false, .. } if grid.body.is_large() => Some("is blocked"),
        CompiledTerrain { walkable: false, .. } if question.reads("leave_blocked", query) => {
            Some("is blocked, and `leave_blocked` is not set")
        }
        CompiledTerrain { walkable: false, .. } => Some("is blocked"),
        CompiledTerrain { timetable: Some(timetable), .. } if timetable.slack(0).is_none() => {
            Some("is closed at the tick `depart`")
        }
        &CompiledTerrain { needs: Some(item), .. } if count(item) == 0 => {
            Some("needs an item that is not in `holding`")
        }
        &CompiledTerrain { counted: Some(id), .. } if lacks_any(id) => {
            Some("needs items that are not in `holding`")
        }
        &CompiledTerrain { unless: Some(item), .. } if count(item) > 0 => {
            Some("is closed by an item that is held")
        }
        _ => blocks.binary_search(&cell).is_ok().then_some("holds a block"),
    };
    let obstacle = |start| grid.body.covered(start).find_map(|cell| Some((cell, obstacle(cell)?)));
    let mut starts = grid.world.resolve(&query.start, grid.ring, "start")?;
    let first = starts[0];
    starts.retain(|&cell| obstacle(cell).is_none());
    match starts.is_empty().then(|| obstacle(first)).flatten() {
        None => Ok(starts),
        Some((cell, obstacle)) => {
            let mut subject = grid.world.label(first);
            if cell != first {
                subject =
                    format!("on {subject} the `body` covers {}, which", grid.world.label(cell));
            }
            let message = format!("no start cell can be stood on: {subject} {obstacle}");
            Err(Error::query(ErrorKind::Invalid, "start", message))
        }
    }
}
