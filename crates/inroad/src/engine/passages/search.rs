//! Breadth-first search over the sets of rooms that can be reached.

use rustc_hash::FxHashMap;

use super::graph::{PassageGraph, uses_left};
use crate::model::{Cell, MAX_TOOLS, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Stock, Task};

#[derive(Debug, Clone)]
struct State {
    start: Cell,
    rooms: u64,
    /// With all that lies in those rooms.
    stock: Stock,
    /// What is spent of the budget of effort, if there is one.
    effort: u64,
    /// The state before the last passage, and the last dig of that.
    parent: Option<(usize, usize)>,
    /// An earlier state of the same rooms.
    sibling: Option<usize>,
}

pub(super) struct Search<'s> {
    task: &'s Task<'s>,
    graph: &'s PassageGraph<'s>,
    states: Vec<State>,
    latest: FxHashMap<u64, usize>,
    /// A bit for each room of some state.
    pub reached: u64,
    /// For each room and tool, the most uses that were left to someone in it.
    most_uses: Vec<[u32; MAX_TOOLS]>,
}

impl<'s> Search<'s> {
    pub fn new(task: &'s Task, graph: &'s PassageGraph) -> Self {
        let most_uses = vec![[0; MAX_TOOLS]; graph.passages.len()];
        Self {
            task,
            graph,
            states: Vec::new(),
            latest: FxHashMap::default(),
            reached: 0,
            most_uses,
        }
    }

    /// Gives the first state whose rooms are enough, which is one of the fewest passages.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        is_done: impl Fn(u64) -> bool,
    ) -> Result<Option<usize>, Stop> {
        for &start in &self.task.sources {
            let rooms = self.graph.room(start).map_or(0, |room| 1 << room);
            let stock = Stock::new(self.task);
            let state = State { start, rooms: 0, stock, effort: 0, parent: None, sibling: None };
            self.offer(meter, state, rooms)?;
        }
        // The list of states is the queue.
        let mut id = 0;
        while let Some(state) = self.states.get(id) {
            if is_done(state.rooms) {
                return Ok(Some(id));
            }
            self.expand(meter, id, state.clone())?;
            id += 1;
        }
        Ok(None)
    }

    fn expand(&mut self, meter: &mut Meter, id: usize, state: State) -> Result<(), Stop> {
        let (task, graph, mut left) = (self.task, self.graph, [0; MAX_TOOLS]);
        for (tool, left) in left.iter_mut().enumerate().take(task.grid.tools.len()) {
            *left = uses_left(task, &state.stock, state.effort, tool).unwrap_or(0);
            meter.tick(8)?;
        }
        let keys = graph.keys(state.rooms);
        self.reached |= state.rooms;
        for room in ones(state.rooms) {
            let most = self.most_uses[room].iter_mut().zip(left);
            most.for_each(|(most, left)| *most = left.max(*most));
            for &(to, last) in &graph.passages[room] {
                let (uses, tool) = (graph.digs[last].uses, graph.digs[last].placement.tool);
                let is_new = state.rooms >> to & 1 == 0;
                if is_new && uses <= left[tool] && graph.is_unlocked(to, keys) {
                    let mut next = State { parent: Some((id, last)), ..state.clone() };
                    next.stock.spend(task, tool, uses);
                    if task.order.max_effort != u64::MAX {
                        next.effort += u64::from(uses) * task.grid.tools[tool].effort;
                    }
                    self.offer(meter, next, 1 << to)?;
                }
            }
        }
        Ok(())
    }

    /// Queues a state once it has entered some rooms and all beyond them, unless the same rooms
    /// were reached with as much left.
    fn offer(&mut self, meter: &mut Meter, mut state: State, entered: u64) -> Result<(), Stop> {
        meter.tick(12)?;
        let rooms = self.graph.closure(state.rooms | entered);
        self.graph.items(rooms & !state.rooms).for_each(|item| state.stock.gain(item));
        let sibling = self.latest.get(&rooms).map(|&id| &self.states[id]);
        let mut others = std::iter::successors(sibling, |other| self.states.get(other.sibling?));
        if others.any(|other| other.stock.covers(&state.stock) && other.effort <= state.effort) {
            return Ok(());
        }
        meter.charge_small(state.stock.bytes())?;
        meter.reserve_entry(&mut self.latest)?;
        let sibling = self.latest.insert(rooms, self.states.len());
        meter.push(&mut self.states, State { rooms, sibling, ..state })
    }

    pub fn most_uses(&self, room: usize, tool: usize) -> u32 {
        self.most_uses[room][tool]
    }

    /// The start of a state, and the digs that lead to it, in order.
    pub fn history(&self, id: usize) -> (Cell, Vec<usize>) {
        let (mut state, mut digs) = (&self.states[id], Vec::new());
        while let Some((parent, last)) = state.parent {
            digs.extend(std::iter::successors(Some(last), |&dig| self.graph.digs[dig].parent));
            state = &self.states[parent];
        }
        digs.reverse();
        (state.start, digs)
    }
}
