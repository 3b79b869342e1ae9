//! The move model for ice and blocks, as far as the map alone tells it.

use super::compile::Compiler;
use super::{CompiledTerrain, Edge, Grid, Ground, Node, Step, TerrainId, Weight, item_bit};
use crate::model::{Cell, Heading, Mechanism};

/// What switches and plates may do to items. Each has a bit for each item.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Switched {
    /// An arrival may give one.
    pub raised: u64,
    /// An arrival may take all away.
    pub lowered: u64,
    pub pressed: u64,
    /// To hold one closes a gate.
    pub barring: u64,
}

impl<'w> Grid<'w> {
    #[inline]
    pub fn mechanism(&self, terrain: &CompiledTerrain) -> &'w Mechanism {
        terrain.mechanism.map_or(&Mechanism::NONE, |id| self.world.rules().mechanism(id))
    }

    pub fn switched(&self) -> Switched {
        let mut all = Switched::default();
        for terrain in self.terrains_in_play() {
            let Mechanism { toggles, sets, clears, presses, .. } = *self.mechanism(terrain);
            all.raised |= item_bit(toggles) | item_bit(sets);
            all.lowered |= item_bit(toggles) | item_bit(clears);
            all.pressed |= item_bit(presses);
            all.barring |= item_bit(terrain.unless);
        }
        all
    }

    /// The cell that lies one way from another.
    #[inline]
    pub fn beyond(&self, cell: Cell, bearing: Heading) -> Cell {
        self.beside(cell, self.heading_toward(cell, bearing))
    }

    #[inline]
    pub fn is_slippery(&self, terrain: &CompiledTerrain) -> bool {
        self.mechanism(terrain).slippery
    }

    /// The time of a step that is made while sliding.
    #[inline]
    pub fn slide_time(&self, step: &Step) -> Weight {
        let left = if step.backward { step.far } else { step.near };
        match self.mechanism(left.terrain).slide_time {
            Some(time) => self.clock.weight(time) + self.penalty(step.entered().cell),
            None => self.step_time(step),
        }
    }

    /// The least that an edge takes, whether it is walked or slid, and whatever its ends become.
    pub fn least_edge_time(&self, edge: &Edge) -> Weight {
        let walked = self.edge_time(edge);
        let Edge::Step(step) = edge else { return walked };
        let left = if step.backward { step.far } else { step.near };
        let slides = self.forms(left.terrain).filter_map(|form| self.mechanism(form).slide_time);
        let slides = slides.map(|time| self.clock.weight(time) + self.penalty(step.entered().cell));
        slides.fold(walked, Weight::min)
    }

    /// A terrain, and all that tools and blocks can make of it.
    pub fn forms<'g>(
        &'g self,
        terrain: &'g CompiledTerrain,
    ) -> impl Iterator<Item = &'g CompiledTerrain> {
        let products = terrain.tools().map(|tool| self.product(tool));
        std::iter::once(terrain).chain(products).chain(self.filling(terrain))
    }

    /// What a pit becomes.
    #[inline]
    pub fn filling(&self, terrain: &CompiledTerrain) -> Option<&CompiledTerrain> {
        terrain.filled.map(|id| &self.terrains[usize::from(id)])
    }

    /// The directions in which a block can be pushed.
    pub fn push_bearings(&self) -> impl Iterator<Item = Heading> + use<> {
        let has_hexagons = self.hexagons.is_some();
        self.world.bearings().iter().copied().filter(move |it| has_hexagons || !it.is_diagonal())
    }

    /// Whether a block can be pushed onto a node, or into it.
    #[inline]
    pub fn takes_block(&self, Node { cell, terrain, .. }: Node) -> bool {
        (terrain.bears_blocks || terrain.filled.is_some()) && !self.world.is_hidden(cell)
    }

    /// Lets blocks fill the pits, which are rock until this is called.
    pub fn open_pits(&mut self) {
        let (world, mut fillings) = (self.world, Vec::new());
        // What fills a pit is plain, so neither the tools nor the clock bear on it.
        let compiler = Compiler { world, tools: &[], clock: self.clock, first_tick: 0 };
        let first = self.terrains.len() - 2;
        for &id in self.present {
            if let Ground::Terrain(pit) = self.view.ground(id)
                && let Some(filled) = world.rules().terrain_refs()[usize::from(pit)].filled
            {
                self.terrains[usize::from(id)].filled = Some((first + fillings.len()) as TerrainId);
                fillings.push(compiler.ground(Ground::Terrain(filled)));
            }
        }
        // The ring and what lies beyond it stay last.
        self.terrains.splice(first..first, fillings);
        self.update_times();
    }
}
