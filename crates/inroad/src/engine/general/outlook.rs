//! What a traveller could still reach if nothing were ever used up and nothing ever closed. It takes
//! time about linear in the map, and proves what is out of reach. A block is a wall until it can be
//! pushed, and from then on is wherever it helps.

use super::actions::Actions;
use super::blocks::may_hold;
use super::locks::{opens, opens_link, opens_tool};
use crate::collections::BitSet;
use crate::model::{Cell, Heading, MAX_ITEMS, Stop};
use crate::runtime::Meter;
use crate::state::TravellerState;

pub(super) struct Outlook<'o, 't> {
    actions: &'o Actions<'t>,
    traveller: TravellerState,
    layout: u32,
    /// By index, the positions and hubs that may be reached.
    pub positions: BitSet,
    /// The cells that the body covers in those.
    covered: BitSet,
    /// The blocks that no push has moved so far, in reading order.
    unmoved: Vec<Cell>,
    /// No plan from here ever holds more of an item.
    most: [u32; MAX_ITEMS],
    /// A bit for each tool that may be used.
    tools: u16,
}

impl<'o, 't> Outlook<'o, 't> {
    pub fn at_start(meter: &mut Meter, actions: &'o mut Actions<'t>) -> Result<Self, Stop> {
        let first = (actions.states.initial(meter, 0)?, actions.blocks.initial(meter)?);
        Self::new(meter, actions, first, &actions.task.sources)
    }

    /// That of a traveller who stands in any of some positions, with a layout of the blocks.
    pub fn new(
        meter: &mut Meter,
        actions: &'o Actions<'t>,
        (traveller, layout): (TravellerState, u32),
        starts: &[Cell],
    ) -> Result<Self, Stop> {
        let (task, grid) = (actions.task, &actions.task.grid);
        let (positions, covered) =
            (BitSet::new(meter, grid.nodes())?, BitSet::new(meter, grid.area())?);
        let (unmoved, most) = (actions.blocks.cells(layout).to_vec(), [0; MAX_ITEMS]);
        let mut outlook =
            Self { actions, traveller, layout, positions, covered, unmoved, most, tools: 0 };
        for (item, most) in (0..).zip(&mut outlook.most[..task.holding.len()]) {
            let pressed = actions.blocks.pressing(layout, item);
            *most = actions.states.stock(traveller).count(item).saturating_add(pressed);
        }
        let mut seen = BitSet::new(meter, grid.nodes())?;
        let (mut entered, mut waiting) = (starts.to_vec(), Vec::new());
        while !entered.is_empty() {
            while let Some(position) = entered.pop() {
                meter.tick(4 + 6 * u64::from(grid.body.area()))?;
                outlook.stand_on(position);
                grid.for_each_edge_of_body(position, false, |edge| match edge.end() {
                    next if !seen.insert(grid.index(next)) => Ok(()),
                    next if outlook.may_enter(next) => meter.push(&mut entered, next),
                    next => meter.push(&mut waiting, next),
                })?;
            }
            outlook.push_blocks(meter)?;
            outlook.find_tools();
            meter.tick(waiting.len() as u64)?;
            meter.reserve(&mut entered, waiting.len())?;
            entered.extend(waiting.extract_if(.., |&mut next| outlook.may_enter(next)));
        }
        Ok(outlook)
    }

    /// Whether all that is left of the task is within reach.
    pub fn may_finish(&self) -> bool {
        let (task, states) = (self.actions.task, &self.actions.states);
        let (grid, collected) = (&task.grid, states.collected(self.traveller));
        let is_reached = |&position: &Cell| self.positions.contains(grid.index(position));
        let is_visited = |&cell: &Cell| {
            self.covered.contains(grid.index(cell)) || states.has_taken(collected, cell)
        };
        task.targets[collected.waypoints..]
            .iter()
            .all(|target| target.cells().iter().any(is_reached))
            && task.visits.iter().all(is_visited)
            && self.actions.blocks.pushes_left(self.layout).is_some()
    }

    fn stand_on(&mut self, position: Cell) {
        let (grid, states) = (&self.actions.task.grid, &self.actions.states);
        self.positions.insert(grid.index(position));
        for cell in grid.body.covered(position).filter(|&cell| grid.holds(cell)) {
            if !self.covered.insert(grid.index(cell)) {
                continue;
            }
            let (terrain, collected) = (grid.terrain(cell), states.collected(self.traveller));
            let gift = terrain.gives.filter(|_| !states.has_taken(collected, cell));
            for item in [gift, grid.mechanism(terrain).toggles, grid.mechanism(terrain).sets]
                .into_iter()
                .flatten()
            {
                let most = &mut self.most[usize::from(item)];
                *most = most.saturating_add(1);
            }
        }
    }

    /// Takes away each block that could be pushed from a cell within reach.
    fn push_blocks(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (grid, mut before) = (&self.actions.task.grid, usize::MAX);
        while self.unmoved.len() < before {
            before = self.unmoved.len();
            meter.tick(8 * before as u64)?;
            for at in (0..before).rev() {
                let block = self.unmoved[at];
                let can_go = |bearing: Heading| {
                    let [to, from] =
                        [bearing, bearing.reversed()].map(|way| grid.beyond(block, way));
                    grid.holds(from)
                        && self.covered.contains(grid.index(from))
                        && may_hold(grid, to)
                        && self.unmoved.binary_search(&to).is_err()
                };
                if grid.push_bearings().any(can_go) {
                    self.unmoved.remove(at);
                    for item in self.actions.blocks.plates_ahead(block).map(usize::from) {
                        self.most[item] = self.most[item].saturating_add(1);
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds the tools that the items so far allow, and plenty of what those give.
    fn find_tools(&mut self) {
        let (task, stock) = (self.actions.task, self.actions.states.stock(self.traveller));
        loop {
            let in_reach =
                (0..).zip(self.most).map(|(item, most)| u64::from(most > 0) << item).sum();
            let is_new = |&tool: &usize| {
                self.tools >> tool & 1 == 0
                    && !stock.is_exhausted(task, tool, in_reach)
                    && opens_tool(&task.grid, tool, |item| self.most[usize::from(item)])
            };
            let Some(tool) = (0..task.grid.tools.len()).find(is_new) else { return };
            self.tools |= 1 << tool;
            if let Some(item) = task.grid.tools[tool].gives {
                self.most[usize::from(item)] = u32::MAX;
            }
        }
    }

    fn may_enter(&self, position: Cell) -> bool {
        let (grid, most) = (&self.actions.task.grid, |item| self.most[usize::from(item)]);
        if let Some(link) = grid.link_of_hub(position) {
            return opens_link(grid, &link, most);
        }
        if self.unmoved.binary_search(&position).is_ok() {
            return false;
        }
        let has_pushed = self.unmoved.len() < self.actions.blocks.cells(self.layout).len();
        grid.body.covered(position).all(|cell| {
            let terrain = self.actions.states.node(self.traveller, cell).terrain;
            let clears =
                |tool| self.tools >> tool & 1 == 1 && opens(grid, grid.product(tool), most);
            terrain.walkable && opens(grid, terrain, most)
                || terrain.tools().any(clears)
                || terrain.filled.is_some() && has_pushed
        })
    }
}
