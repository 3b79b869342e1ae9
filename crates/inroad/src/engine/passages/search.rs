//! Breadth-first search over the sets of regions that can be reached.

use rustc_hash::FxHashMap;

use super::graph::{PassageGraph, uses_left};
use crate::model::{Cell, MAX_TOOLS, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

#[derive(Debug, Clone, Copy)]
struct State {
    start: Cell,
    regions: u64,
    uses: [u32; MAX_TOOLS],
    /// The state before the last passage, and the last dig of that.
    parent: Option<(usize, usize)>,
    /// An earlier state of the same regions.
    sibling: Option<usize>,
}

pub(super) struct Search<'s> {
    task: &'s Task<'s>,
    graph: &'s PassageGraph<'s>,
    states: Vec<State>,
    latest: FxHashMap<u64, usize>,
    /// A bit for each region of some state.
    pub reached: u64,
    /// For each region and tool, the most uses that were left to someone in it.
    most_uses: Vec<[u32; MAX_TOOLS]>,
}

impl<'s> Search<'s> {
    pub fn new(task: &'s Task, graph: &'s PassageGraph) -> Self {
        let most_uses = vec![[0; MAX_TOOLS]; graph.regions.len()];
        Self {
            task,
            graph,
            states: Vec::new(),
            latest: FxHashMap::default(),
            reached: 0,
            most_uses,
        }
    }

    /// Gives the first state whose regions are enough, which is one of the fewest passages.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        is_done: impl Fn(u64) -> bool,
    ) -> Result<Option<usize>, Stop> {
        for &start in &self.task.sources {
            let regions = self.graph.region(start).map_or(0, |region| 1 << region);
            let uses = [0; MAX_TOOLS];
            self.offer(meter, State { start, regions, uses, parent: None, sibling: None })?;
        }
        let mut id = 0;
        while let Some(&state) = self.states.get(id) {
            if is_done(state.regions) {
                return Ok(Some(id));
            }
            self.expand(meter, id, state)?;
            id += 1;
        }
        Ok(None)
    }

    fn expand(&mut self, meter: &mut Meter, id: usize, state: State) -> Result<(), Stop> {
        let (graph, mut left) = (self.graph, [0; MAX_TOOLS]);
        let items = || ones(state.regions).flat_map(|region| &graph.regions[region].gives);
        for (tool, compiled) in self.task.grid.tools.iter().enumerate() {
            let found = items().filter(|&&(_, item)| Some(item) == compiled.spends).count() as u64;
            left[tool] = uses_left(self.task, tool, &state.uses, found).unwrap_or(0);
            meter.tick(8 + found / 4)?;
        }
        let keys = graph.keys(state.regions);
        self.reached |= state.regions;
        for region in ones(state.regions) {
            let most = self.most_uses[region].iter_mut().zip(left);
            most.for_each(|(most, left)| *most = left.max(*most));
            for &(to, last) in &graph.regions[region].passages {
                let dig = &graph.digs[last];
                let is_new = state.regions >> to & 1 == 0;
                if is_new && dig.uses <= left[dig.tool] && graph.is_unlocked(to, keys) {
                    let (regions, mut uses) = (state.regions | 1 << to, state.uses);
                    uses[dig.tool] += dig.uses;
                    self.offer(meter, State { regions, uses, parent: Some((id, last)), ..state })?;
                }
            }
        }
        Ok(())
    }

    /// Queues a state, unless its regions were reached with no more uses of any tool.
    fn offer(&mut self, meter: &mut Meter, state: State) -> Result<(), Stop> {
        meter.tick(12)?;
        let regions = self.graph.closure(state.regions);
        let sibling = self.latest.get(&regions).copied();
        let mut others = std::iter::successors(sibling, |&id| self.states[id].sibling);
        if others
            .any(|id| self.states[id].uses.iter().zip(state.uses).all(|(&old, new)| old <= new))
        {
            return Ok(());
        }
        meter.reserve_entry(&mut self.latest)?;
        self.latest.insert(regions, self.states.len());
        meter.push(&mut self.states, State { regions, sibling, ..state })
    }

    pub fn most_uses(&self, region: usize, tool: usize) -> u32 {
        self.most_uses[region][tool]
    }

    /// The start of a state, and the digs that lead to it, in order.
    pub fn history(&self, id: usize) -> (Cell, Vec<usize>) {
        let (mut state, mut digs) = (self.states[id], Vec::new());
        while let Some((parent, last)) = state.parent {
            digs.extend(std::iter::successors(Some(last), |&dig| self.graph.digs[dig].parent));
            state = self.states[parent];
        }
        digs.reverse();
        (state.start, digs)
    }
}
