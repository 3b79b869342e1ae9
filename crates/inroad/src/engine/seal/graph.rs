//! The map as a directed graph in which a seal is a vertex cut.
//!
//! The arcs between cells are not listed: each cell has a bit for each heading, as the move model
//! allows it. Each direction of a link is one more vertex, with an arc from or to each of its ends.

use crate::graph::{Grid, Node, Step};
use crate::model::{Cell, CutCorners, Heading, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// A cell's index, or the number of a link's direction after all of those.
pub(super) type Vertex = usize;

#[derive(Debug, Clone, Copy, Default)]
struct Attributes {
    /// A bit for each heading: of the arcs that leave it, and toward the tails of those that enter.
    arcs: [u8; 2],
    flags: u8,
}

const SITE: u8 = 1;
const SINK: u8 = 2;
/// Some arc of a link meets it.
const LINKED: u8 = 4;

#[derive(Debug)]
pub(super) struct Graph {
    vertices: Vec<Attributes>,
    /// The difference between the indices of neighbours, by heading.
    offsets: [isize; 8],
    headings: usize,
    /// The arcs of links, each as its near vertex, its far one and its number: in order of their
    /// tails, and of their heads.
    links: [Vec<[u32; 3]>; 2],
    /// The starts and the goals, or if it is reversed the goals and the starts.
    ends: [Vec<u32>; 2],
    pub is_reversed: bool,
}

/// The tool that best clears a cell: one that makes firm ground, if there is any. A route need not
/// enter a cell twice, and no tool runs out, so no other choice ever helps.
pub(super) fn opener(grid: &Grid, cell: Cell) -> Option<usize> {
    grid.terrain(cell).tools().min_by_key(|&tool| grid.product(tool).fragile)
}

impl Graph {
    pub fn new(meter: &mut Meter, task: &Task) -> Result<Self, Stop> {
        let grid = &task.grid;
        // A diagonal that needs a plain cell beside it can as well go through that cell, and so can
        // a knight's move through those that it crosses.
        let adjacent = grid.neighbourhood.adjacent();
        let headings = if grid.corners == CutCorners::Always { adjacent } else { &Heading::SIDES };
        let offset = |it: Heading| it.offset(grid.stride());
        let mut graph = Self {
            vertices: meter.filled(grid.area() + grid.link_count(), Attributes::default())?,
            offsets: Heading::COMPASS.map(offset),
            headings: headings.len(),
            links: Default::default(),
            ends: Default::default(),
            is_reversed: false,
        };
        graph.add_steps(meter, grid, headings)?;
        graph.add_links(meter, grid)?;

        let mut add_site = |cell: Cell| {
            if grid.terrain(cell).plain && grid.world.holds(cell, false) {
                graph.vertices[grid.index(cell)].flags |= SITE;
            }
        };
        match &task.sites {
            Some(sites) => sites.iter().copied().for_each(&mut add_site),
            None => grid.cells().for_each(&mut add_site),
        }
        for (side, cells) in [&task.sources[..], task.targets[0].cells()].into_iter().enumerate() {
            for &cell in cells.iter().filter(|&&cell| grid.terrain(cell).passable()) {
                meter.push(&mut graph.ends[side], grid.index(cell) as u32)?;
            }
        }
        graph.mark_ends();
        Ok(graph)
    }

    fn add_steps(&mut self, meter: &mut Meter, grid: &Grid, all: &[Heading]) -> Result<(), Stop> {
        let cleared = |cell: Cell| -> Option<Node> {
            let node = grid.node(cell);
            if node.terrain.walkable {
                return Some(node);
            }
            opener(grid, cell).map(|tool| grid.node_after(cell, Some(tool)))
        };
        for near in grid.cells().filter_map(cleared) {
            meter.tick(2)?;
            let vertex = grid.index(near.cell);
            // Each pair of neighbours is met once, from the earlier of them.
            for &heading in all.iter().filter(|heading| self.offsets[**heading as usize] > 0) {
                let far = cleared(near.cell.step(heading));
                let Some(far) = far.filter(|_| grid.has_neighbour(near.cell, heading)) else {
                    continue;
                };
                let other = vertex.wrapping_add_signed(self.offsets[heading as usize]);
                for (side, backward) in [false, true].into_iter().enumerate() {
                    let allowed = u8::from(Step { near, far, heading, backward }.is_allowed());
                    self.vertices[vertex].arcs[side] |= allowed << heading as u8;
                    self.vertices[other].arcs[1 - side] |= allowed << heading.reversed() as u8;
                }
            }
        }
        Ok(())
    }

    fn add_links(&mut self, meter: &mut Meter, grid: &Grid) -> Result<(), Stop> {
        for link in (0..grid.link_count() as u32).filter_map(|id| grid.link(id)) {
            let hub = grid.area() + link.id as usize;
            let entering = link.from.iter().map(|&end| (grid.index(end), hub));
            for (tail, head) in entering.chain(link.to.iter().map(|&end| (hub, grid.index(end)))) {
                let number = self.links[0].len() as u32;
                meter.push(&mut self.links[0], [tail as u32, head as u32, number])?;
                meter.push(&mut self.links[1], [head as u32, tail as u32, number])?;
                self.vertices[tail].flags |= LINKED;
                self.vertices[head].flags |= LINKED;
            }
        }
        self.links.iter_mut().for_each(|arcs| arcs.sort_unstable());
        Ok(())
    }

    fn mark_ends(&mut self) {
        for (ends, role) in self.ends.iter().zip([0, SINK]) {
            for &end in ends {
                let flags = &mut self.vertices[end as usize].flags;
                *flags = *flags & LINKED | role;
            }
        }
    }

    /// Turns every arc around, and makes the sinks the sources.
    pub fn reverse(&mut self) {
        self.vertices.iter_mut().for_each(|vertex| vertex.arcs.reverse());
        self.links.reverse();
        self.ends.reverse();
        self.is_reversed = !self.is_reversed;
        self.mark_ends();
    }

    pub fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    /// Every arc has a number below this.
    pub fn arc_count(&self) -> usize {
        self.vertices.len() * self.headings + self.links[0].len()
    }

    pub fn sources(&self) -> &[u32] {
        &self.ends[0]
    }

    pub fn sinks(&self) -> &[u32] {
        &self.ends[1]
    }

    #[inline(always)]
    pub fn is_site(&self, vertex: Vertex) -> bool {
        self.vertices[vertex].flags & SITE != 0
    }

    #[inline(always)]
    pub fn is_sink(&self, vertex: Vertex) -> bool {
        self.vertices[vertex].flags & SINK != 0
    }

    /// The number and the head of each arc that leaves a vertex.
    #[inline(always)]
    pub fn arcs_out(&self, vertex: Vertex) -> impl Iterator<Item = (usize, Vertex)> {
        self.arcs(vertex, false)
    }

    /// The number and the tail of each arc that enters a vertex.
    #[inline(always)]
    pub fn arcs_in(&self, vertex: Vertex) -> impl Iterator<Item = (usize, Vertex)> {
        self.arcs(vertex, true)
    }

    /// Adds to `found` each tail of an arc into one of the `heads` that `is_new` accepts. That is also
    /// called, with `false`, for the arcs that a cell lacks: on rough ground, a branch for each
    /// would often be mispredicted.
    #[inline(always)]
    pub fn gather_tails(
        &self,
        heads: &[u32],
        found: &mut Vec<u32>,
        mut is_new: impl FnMut(Vertex, bool) -> bool,
    ) {
        for head in heads.iter().map(|&head| head as Vertex) {
            let Attributes { arcs: [_, arcs], flags } = self.vertices[head];
            for (offsets, arcs) in
                self.offsets[..self.headings].as_chunks::<4>().0.iter().zip([arcs, arcs >> 4])
            {
                let (mut tails, mut count) = ([0; 4], 0);
                for (heading, &offset) in offsets.iter().enumerate() {
                    let exists = arcs >> heading & 1;
                    let tail = head.wrapping_add_signed(offset * isize::from(exists));
                    tails[count % 4] = tail as u32;
                    count += usize::from(is_new(tail, exists == 1));
                }
                let length = found.len() + count;
                found.extend_from_slice(&tails);
                found.truncate(length);
            }
            if flags & LINKED != 0 {
                let tails = self.links_at(head, true).iter().map(|&[_, tail, _]| tail);
                found.extend(tails.filter(|&tail| is_new(tail as Vertex, true)));
            }
        }
    }

    #[inline(always)]
    fn arcs(&self, vertex: Vertex, backward: bool) -> impl Iterator<Item = (usize, Vertex)> {
        let Attributes { arcs, flags } = self.vertices[vertex];
        let mut headings = ones(arcs[usize::from(backward)].into());
        let mut links =
            if flags & LINKED != 0 { self.links_at(vertex, backward) } else { &[] }.iter();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let Some(heading) = headings.next() else {
                    let &[_, far, number] = links.next()?;
                    let arc = self.vertices.len() * self.headings + number as usize;
                    return Some((arc, far as Vertex));
                };
                let far = vertex.wrapping_add_signed(self.offsets[heading % 8]);
                // An arc is numbered by its tail and its heading from there.
                let (tail, slot) = if backward { (far, heading ^ 2) } else { (vertex, heading) };
                Some((tail * self.headings + slot, far))
            },
        )
    }

    #[cold]
    fn links_at(&self, vertex: Vertex, backward: bool) -> &[[u32; 3]] {
        let all = &self.links[usize::from(backward)];
        let before = |bound: Vertex| all.partition_point(|&[near, ..]| (near as Vertex) < bound);
        &all[before(vertex)..before(vertex + 1)]
    }

    /// A breadth-first search from the sources, or `backward` from the sinks. It goes on from
    /// those vertices that it reaches and that `passes` accepts.
    pub fn search(
        &self,
        meter: &mut Meter,
        backward: bool,
        mut passes: impl FnMut(Vertex) -> bool,
    ) -> Result<Tree, Stop> {
        let mut parents: Vec<u32> = meter.zeroed(self.vertices.len())?;
        let (mut level, mut next) = (self.ends[usize::from(backward)].clone(), Vec::new());
        level.iter().for_each(|&root| parents[root as usize] = root + 1);
        while !level.is_empty() {
            meter.tick(level.len() as u64)?;
            for vertex in level.drain(..).filter(|&vertex| passes(vertex as Vertex)) {
                for (_, far) in self.arcs(vertex as Vertex, backward) {
                    if parents[far] == 0 {
                        parents[far] = vertex + 1;
                        meter.push(&mut next, far as u32)?;
                    }
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
        Ok(Tree { parents })
    }

    /// A path of the fewest arcs from a source to a sink, over vertices that `passes` accepts.
    pub fn route(
        &self,
        meter: &mut Meter,
        passes: impl Fn(Vertex) -> bool,
    ) -> Result<Option<Vec<Vertex>>, Stop> {
        let mut sink = None;
        let tree = meter.scoped(|meter| {
            self.search(meter, false, |vertex| {
                sink = sink.or(self.is_sink(vertex).then_some(vertex));
                sink.is_none() && passes(vertex)
            })
        })?;
        Ok(sink.map(|sink| tree.path_to(sink)))
    }
}

/// What a search reached, and how.
pub(super) struct Tree {
    /// One more than each vertex's parent, or 0. A root is its own parent.
    parents: Vec<u32>,
}

impl Tree {
    #[inline]
    pub fn contains(&self, vertex: Vertex) -> bool {
        self.parents[vertex] != 0
    }

    /// The vertices from a root to one that was reached.
    pub fn path_to(&self, end: Vertex) -> Vec<Vertex> {
        let parent = |&vertex: &Vertex| {
            Some(self.parents[vertex] as Vertex - 1).filter(|&parent| parent != vertex)
        };
        let mut path: Vec<_> = std::iter::successors(Some(end), parent).collect();
        path.reverse();
        path
    }
}
