//! The part of the map's graph that matters, stored for the Steiner solver.
//!
//! Each free area is one node, and each vertex with a weight is another. With wide tools, the
//! blast of each placement is a node too. It has an edge to whatever it overlaps or touches, since
//! it is connected and all plain once the use is made. On even ground, only
//! [escape lines](super::escape_lines) are kept.

use super::assemble::Cover;
use super::escape_lines::EscapeLines;
use super::fixed_point::FixedPoint;
use super::map_graph::{Arc, MapGraph, Vertex};
use super::shortest_paths::ShortestPaths;
use super::steiner::{EdgeList, NodeId};
use crate::graph::{Blast, Grid, Placement, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// What a node stands for.
#[derive(Debug, Clone, Copy)]
enum Origin {
    FreeArea,
    Vertex(Vertex),
    Use(Placement),
}

/// What the nodes of a graph stand for.
#[derive(Debug)]
pub(super) struct Origins(Vec<Origin>);

impl Origins {
    /// The vertices that these nodes pay for, and the wide uses that clear some of them.
    pub fn read(
        &self,
        nodes: &[NodeId],
        grid: &Grid,
        meter: &mut Meter,
    ) -> Result<(Vec<Vertex>, Cover), Stop> {
        let (mut chosen, mut cover, mut blast) = (Vec::new(), Cover::default(), Blast::default());
        for &node in nodes {
            match self.0[node as usize] {
                Origin::FreeArea => {}
                Origin::Vertex(vertex) => meter.push(&mut chosen, vertex)?,
                Origin::Use(Placement { tool, at, aim }) => {
                    blast.spread(grid, tool, at, aim);
                    for cell in blast.cells().filter(|&cell| !grid.terrain(cell).walkable) {
                        meter.push(&mut chosen, cell.into())?;
                        meter.reserve_entry(&mut cover)?;
                        cover.entry(cell).or_insert(Placement { tool, at, aim });
                    }
                }
            }
        }
        Ok((chosen, cover))
    }
}

/// The graph of the vertices that `paths` reach.
pub(super) fn store(
    graph: &MapGraph,
    paths: &ShortestPaths,
    scale: &FixedPoint,
    meter: &mut Meter,
) -> Result<(EdgeList, Origins), Stop> {
    let (nodes, lines) = (meter.zeroed(graph.size())?, EscapeLines::find(graph, meter)?);
    let mut builder = Builder {
        graph,
        paths,
        scale,
        lines,
        nodes,
        origins: Vec::new(),
        edge_list: EdgeList::new(),
    };
    builder.add_vertices(meter)?;
    builder.add_vertex_edges(meter)?;
    if graph.instance.widest_footprint() > 1 {
        let first = builder.origins.len();
        let covers = builder.add_uses(meter)?;
        builder.add_use_edges(first, &covers, meter)?;
    }
    for &cell in &graph.instance.groups.firsts {
        if let Some(node) = builder.node(cell.into()) {
            builder.edge_list.add_terminal(node);
        }
    }
    Ok((builder.edge_list, Origins(builder.origins)))
}

struct Builder<'a> {
    graph: &'a MapGraph<'a>,
    paths: &'a ShortestPaths<'a>,
    scale: &'a FixedPoint,
    lines: Option<EscapeLines>,
    /// For each vertex, one more than its node, or zero.
    nodes: Vec<u32>,
    origins: Vec<Origin>,
    edge_list: EdgeList,
}

/// For each blocked cell, a linked list of the uses that change it, from the last added.
struct Covers {
    /// One more than a position in `entries`, or zero.
    heads: Vec<u32>,
    /// A use, and what the head was before it.
    entries: Vec<(NodeId, u32)>,
}

impl Covers {
    fn at(&self, index: usize) -> impl Iterator<Item = NodeId> {
        let entry = |link: u32| link.checked_sub(1).map(|position| self.entries[position as usize]);
        let entries =
            std::iter::successors(entry(self.heads[index]), move |&(_, next)| entry(next));
        entries.map(|(node, _)| node)
    }
}

impl Builder<'_> {
    fn node(&self, vertex: Vertex) -> Option<NodeId> {
        self.nodes[self.graph.index(vertex)].checked_sub(1)
    }

    fn add(&mut self, origin: Origin, weight: u64, meter: &mut Meter) -> Result<NodeId, Stop> {
        meter.push(&mut self.origins, origin)?;
        self.edge_list.add_node(weight, meter)
    }

    fn add_vertices(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (graph, mut stack) = (self.graph, Vec::new());
        for index in (0..graph.size()).filter(|&index| self.paths.is_reached(index)) {
            meter.tick(1)?;
            let is_needless = self.lines.as_ref().is_some_and(|lines| !lines.has_cell(index));
            if self.nodes[index] != 0 || is_needless {
                continue;
            }
            let vertex = graph.vertex(index);
            let tool = graph.instance.tool(vertex.cell, vertex.layer);
            match graph.weight(vertex) {
                Some(Weight::ZERO) if !graph.instance.pays_for_steps => {
                    self.add_free_area(vertex, &mut stack, meter)?
                }
                // A cell that a wide tool clears is paid for by the node of a use.
                Some(_) if tool.is_some_and(|tool| graph.instance.grid.tools[tool].is_wide()) => {}
                cost => {
                    if let Some(weight) = cost.and_then(|cost| self.scale.weight(cost)) {
                        self.nodes[index] = self.add(Origin::Vertex(vertex), weight, meter)? + 1;
                    }
                }
            }
        }
        Ok(())
    }

    fn add_free_area(
        &mut self,
        seed: Vertex,
        stack: &mut Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (graph, mark) = (self.graph, self.add(Origin::FreeArea, 0, meter)? + 1);
        self.nodes[graph.index(seed)] = mark;
        meter.push(stack, seed)?;
        while let Some(vertex) = stack.pop() {
            meter.tick(3)?;
            graph.for_each_arc(vertex, |arc| {
                if self.nodes[arc.index] != 0 || graph.weight(arc.to) != Some(Weight::ZERO) {
                    return Ok(());
                }
                self.nodes[arc.index] = mark;
                meter.push(stack, arc.to)
            })?;
        }
        Ok(())
    }

    fn add_vertex_edges(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for (node, &origin) in (0..).zip(&self.origins) {
            let Origin::Vertex(vertex) = origin else { continue };
            meter.tick(4)?;
            let is_needless = |arc: &Arc| {
                self.lines
                    .as_ref()
                    .is_some_and(|lines| !lines.has_step(arc.index, arc.edge.heading))
            };
            self.graph.for_each_arc(vertex, |arc| match self.nodes[arc.index].checked_sub(1) {
                _ if is_needless(&arc) => Ok(()),
                // Each edge is added once: from its lower end, or from the end that is not free.
                Some(other)
                    if other > node || matches!(self.origins[other as usize], Origin::FreeArea) =>
                {
                    match self.scale.weight(self.graph.length(&arc)) {
                        Some(length) => self.edge_list.add_edge([node, other], length, meter),
                        None => Ok(()),
                    }
                }
                _ => Ok(()),
            })?;
        }
        Ok(())
    }

    /// Adds each blast once, from its first blocked cell that the paths reach.
    fn add_uses(&mut self, meter: &mut Meter) -> Result<Covers, Stop> {
        let (graph, paths, grid) = (self.graph, self.paths, self.graph.instance.grid);
        let mut covers = Covers { heads: meter.zeroed(grid.area())?, entries: Vec::new() };
        for (tool, compiled) in grid.tools.iter().enumerate() {
            // The cells that a tool clears for nothing are free areas already.
            if !compiled.is_wide() || compiled.effort == 0 {
                continue;
            }
            let Some(weight) = self.scale.weight(Weight::whole(compiled.effort)) else { continue };
            let is_target = |cell: Cell| {
                grid.terrain(cell).changed_by(tool) && paths.is_reached(graph.index(cell.into()))
            };
            Blast::for_each_on_map(meter, grid, tool, is_target, |meter, placement, cells| {
                let node = self.add(Origin::Use(placement), weight, meter)?;
                for &cell in cells {
                    let head = &mut covers.heads[grid.index(cell)];
                    meter.push(&mut covers.entries, (node, *head))?;
                    *head = covers.entries.len() as u32;
                }
                Ok(())
            })?;
        }
        Ok(covers)
    }

    /// A blast that overlaps another, and does not lie inside it, also touches it from outside.
    /// So it is enough to give each an edge to the uses that change a cell beside it.
    fn add_use_edges(
        &mut self,
        first: usize,
        covers: &Covers,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (graph, grid) = (self.graph, self.graph.instance.grid);
        let mut last_joined = meter.filled(self.origins.len(), NodeId::MAX)?;
        let (mut blast, mut near) = (Blast::default(), Vec::new());
        for (node, &origin) in (0..).zip(&self.origins).skip(first) {
            let Origin::Use(Placement { tool, at, aim }) = origin else { continue };
            blast.spread(grid, tool, at, aim);
            for cell in blast.cells() {
                near.extend(self.node(cell.into()));
                graph.for_each_arc(cell.into(), |arc| {
                    if !blast.contains(arc.to.cell) {
                        near.extend(self.node(arc.to));
                        let uses = covers.at(grid.index(arc.to.cell));
                        near.extend(uses.take_while(|&other| other > node));
                    }
                    Ok(())
                })?;
                meter.tick(4 + near.len() as u64)?;
                for other in near.drain(..) {
                    if std::mem::replace(&mut last_joined[other as usize], node) != node {
                        self.edge_list.add_edge([node, other], 0, meter)?;
                    }
                }
            }
        }
        Ok(())
    }
}
