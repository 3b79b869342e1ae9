//! The few places of a level at which something happens, and the walks between them.

use crate::collections::{BitSet, Lists};
use crate::engine::general::blocks::MOST_PLATES;
use crate::engine::general::walks;
use crate::graph::{CompiledTerrain, Dijkstra, Grid, Weight, item_bit};
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Feature, Task};

const MOST_CELLS: usize = 64;
const MOST_WALKS: usize = 1 << 21;

#[derive(Debug, Clone, Copy)]
pub(super) enum Site {
    /// A gate, a switch, an item, a door, a waypoint or a cell to visit. No walk leads across it.
    Cell(Cell),
    /// The cells beside the plates of one item, by its place in [`Sites::plates`].
    Plates(usize),
    Goal,
}

/// The fastest way to a site that passes no other.
#[derive(Debug, Clone, Copy)]
pub(super) struct Walk {
    pub site: u32,
    pub time: Weight,
}

#[derive(Debug)]
pub(in crate::engine::general) struct Sites {
    pub(super) all: Vec<Site>,
    /// The first few items that plates press.
    pub(super) plates: Vec<u8>,
    /// A bit for each of the other such items, which count as pressed throughout.
    pub(super) other_plates: u64,
    /// A bit for each tool whose uses are followed. The others clear cells for nothing.
    pub(super) tools: u16,
    walks: Vec<Walk>,
    /// By index, the numbers of the walks from each cell.
    by_cell: Lists,
    /// The walks on from each site.
    onward: Vec<Vec<Walk>>,
}

impl Sites {
    /// Those of a task, unless it has too many, or rules that an overview would not relax.
    pub fn of(meter: &mut Meter, task: &Task) -> Result<Option<Self>, Stop> {
        let (Some(goal), true) = (task.goal(), suits(task)) else { return Ok(None) };
        let grid = &task.grid;
        let is_scarce = |&tool: &usize| task.can_run_out(tool) && !grid.tools[tool].is_wide();
        let scarce = (0..grid.tools.len()).filter(is_scarce).map(|tool| 1 << tool).sum();
        meter.tick(grid.area() as u64)?;
        let with_tools = |tools| Some((tools, eventful_cells(task, tools)?));
        let Some((tools, cells)) = with_tools(scarce).or_else(|| with_tools(0)) else {
            return Ok(None);
        };
        let pressed = if task.has(Feature::Blocks) { grid.switched().pressed } else { 0 };
        let plates: Vec<_> = ones(pressed).take(MOST_PLATES).map(|item| item as u8).collect();

        let mut places: Vec<_> = cells.iter().map(|&cell| (Site::Cell(cell), vec![cell])).collect();
        let beside = |(at, &item)| (Site::Plates(at), beside_plates(grid, item));
        places.extend(plates.iter().enumerate().map(beside));
        places.push((Site::Goal, goal.cells().to_vec()));
        let Some((origins, walks)) = find_walks(meter, grid, &places)? else { return Ok(None) };

        let by_cell = Lists::from_pairs(meter, grid.nodes(), origins.iter().copied().zip(0..))?;
        let all = places.iter().map(|&(site, _)| site).collect();
        let other_plates = plates.iter().fold(pressed, |rest, item| rest & !(1 << item));
        let mut sites =
            Self { all, plates, other_plates, tools, walks, by_cell, onward: Vec::new() };
        for (_, cells) in &places[..places.len() - 1] {
            let mut onward: Vec<_> = cells.iter().flat_map(|&at| sites.walks(grid, at)).collect();
            onward.sort_unstable_by_key(|walk| (walk.site, walk.time));
            onward.dedup_by_key(|walk| walk.site);
            sites.onward.push(onward);
        }
        Ok(Some(sites))
    }

    #[inline]
    pub(super) fn walks(&self, grid: &Grid, from: Cell) -> impl Iterator<Item = Walk> + use<'_> {
        self.by_cell[grid.index(from)].iter().map(|&walk| self.walks[walk as usize])
    }

    pub(super) fn onward(&self, site: u32) -> &[Walk] {
        &self.onward[site as usize]
    }
}

/// An overview puts each use off, or leaves it out. So it must never help to have made one.
fn suits(task: &Task) -> bool {
    let switched = task.grid.switched();
    let fickle = switched.raised | switched.lowered | switched.barring;
    let mut tools = task.grid.tools.iter();
    task.has_errands()
        && !task.has(Feature::Body)
        && tools.all(|tool| tool.gives.is_none() && item_bit(tool.spends) & fickle == 0)
}

/// The cells that are sites if the uses of some tools are followed, unless they are too many.
fn eventful_cells(task: &Task, tools: u16) -> Option<Vec<Cell>> {
    let grid = &task.grid;
    let knows_items = |form: &CompiledTerrain| {
        form.needs.or(form.counted).or(form.unless).or(form.gives).is_some()
            || grid.mechanism(form).is_switch()
    };
    let is_eventful = |&cell: &Cell| {
        let terrain = grid.terrain(cell);
        terrain.tools & tools != 0 || grid.forms(terrain).any(knows_items)
    };
    let waypoints = task.waypoints().iter().flat_map(|waypoint| waypoint.cells());
    let errands = waypoints.chain(&task.visits).copied();
    let mut cells: Vec<_> =
        errands.chain(grid.cells().filter(is_eventful)).take(MOST_CELLS + 1).collect();
    if cells.len() > MOST_CELLS {
        return None;
    }
    cells.sort_unstable();
    cells.dedup();
    Some(cells)
}

/// Where a traveller may stand who has just pushed a block onto a plate of an item.
fn beside_plates(grid: &Grid, item: u8) -> Vec<Cell> {
    let presses = |&cell: &Cell| grid.mechanism(grid.terrain(cell)).presses == Some(item);
    let around = |plate| grid.push_bearings().map(move |bearing| grid.beyond(plate, bearing));
    grid.cells().filter(presses).flat_map(around).filter(|&cell| grid.holds(cell)).collect()
}

/// Each walk, and the index of the cell where it begins.
type Found = (Vec<u32>, Vec<Walk>);

/// Searches backward from each site in turn, unless the walks grow too many.
fn find_walks(
    meter: &mut Meter,
    grid: &Grid,
    places: &[(Site, Vec<Cell>)],
) -> Result<Option<Found>, Stop> {
    let mut is_site = BitSet::new(meter, grid.nodes())?;
    for (site, _) in places {
        if let &Site::Cell(cell) = site {
            is_site.insert(grid.index(cell));
        }
    }
    let (mut search, mut origins, mut found) = (Dijkstra::default(), Vec::new(), Vec::new());
    for (number, (site, cells)) in (0..).zip(places) {
        search.reset(meter, grid.nodes())?;
        for index in cells.iter().filter(|&&cell| grid.may_fit(cell)).map(|&at| grid.index(at)) {
            match site {
                // It takes an arrival, even from the cell itself.
                Site::Cell(_) => {
                    walks::leave(meter, (grid, true), &mut search, (index, Weight::ZERO))?;
                }
                Site::Plates(_) | Site::Goal => {
                    search.relax(meter, index, Weight::ZERO, ())?;
                }
            }
        }
        walks::spread(meter, (grid, true), &mut search, &mut |meter, index, time| {
            meter.push(&mut origins, index as u32)?;
            meter.push(&mut found, Walk { site: number, time })?;
            Ok(!is_site.contains(index) && found.len() <= MOST_WALKS)
        })?;
        if found.len() > MOST_WALKS {
            return Ok(None);
        }
    }
    Ok(Some((origins, found)))
}
