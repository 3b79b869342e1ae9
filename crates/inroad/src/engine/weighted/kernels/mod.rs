//! Fields of the whole map by vector code. Each kernel has moves of its own, and so takes only the
//! rules that it names.

mod buckets;
mod cell_times;
mod delta_stepping;
mod packing;
mod parents;
mod penalties;
mod rank_sweeps;
mod raster;
pub(super) mod rounds;
mod surface;
mod sweeps;
mod tight;
mod tiles;
mod tree;

use fearless_simd::Level;

use crate::engine::strategy::Context;
use crate::model::{CutCorners, Moves, Stop, Values};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{Feature, PartialField, Task, Wanted};
use packing::Packing;
use raster::{HEXAGON, Raster};

/// Finishes a field if some kernel takes its task, and returns whether one did. With knight's moves or
/// joined edges it gives only the values, and so does not take a field that wants its ranks.
pub(crate) fn field(
    Context { meter, level, .. }: &mut Context,
    task: &Task,
    field: &mut PartialField,
) -> Result<bool, Stop> {
    let (level, has_tree) = (*level, task.has(Feature::Flow) || task.wants_allocation());
    let has_parents = task.grid.moves != Moves::Sixteen && !task.grid.wraps();
    if has_tree && !has_parents && matches!(field.wanted, Wanted::MapAndRanks) {
        return Ok(false);
    }
    let (values, parents) = if let Some(raster) = Raster::new(task)
        && let Some(values) = of_prices(meter, level, &raster, field)?
    {
        let parents = || vectorized!(level, _ => tight::of_prices(meter, &raster, &values));
        let parents = (has_tree && !field.is_direct).then(parents).transpose()?;
        (Values::Small(values), parents)
    } else if let Some(found) = meter.scoped(|meter| {
        delta_stepping::field(meter, level, task, field.wanted.awaited(), has_tree && has_parents)
    })? {
        found
    } else {
        return Ok(false);
    };
    field.finished = Some(values);
    if let Some(parents) = parents {
        tree::grow(meter, level, task, parents, field)?;
    }
    Ok(true)
}

/// The values in reading order, if the totals are small too. The `field` may get its tree with them.
fn of_prices(
    meter: &mut Meter,
    level: Level,
    raster: &Raster,
    field: &mut PartialField,
) -> Result<Option<Vec<u32>>, Stop> {
    let grid = &raster.task.grid;
    meter.expect(grid.area() as u64);
    let packings = Packing::tagged(raster).into_iter().chain([Packing::plain(raster)]);
    for packing in packings.filter(|_| grid.moves == Moves::Four) {
        let sweep = |meter: &mut Meter| vectorized!(level, simd => sweeps::field(simd, meter, raster, packing, field));
        if let Some(values) = meter.scoped(sweep)? {
            return Ok(Some(values));
        }
    }
    let search = match (grid.moves, grid.corners) {
        (Moves::Four, _) => buckets::field::<4, 0>,
        (Moves::Eight | Moves::Octile, CutCorners::Always) => buckets::field::<8, 0>,
        (Moves::Eight | Moves::Octile, CutCorners::One) => buckets::field::<8, 1>,
        (Moves::Eight | Moves::Octile, CutCorners::Never) => buckets::field::<8, 2>,
        (Moves::Hex, _) => buckets::field::<HEXAGON, 0>,
        (Moves::Sixteen, _) => return Ok(None),
    };
    meter.scoped(|meter| search(meter, raster, field.wanted.awaited()))
}
