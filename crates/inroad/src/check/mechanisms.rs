//! The rules for switches, ice and blocks.

use std::collections::BTreeMap;

use super::fault::{Fault, FaultKind, require};
use super::map_state::around;
use super::replay::{Push, Swing};
use super::traveller::Traveller;
use super::turns::compass;
use crate::model::{Cell, Compass, Moves, Needs, Terrain};

impl Traveller<'_> {
    /// How many of an item `needs` and `unless` count.
    pub(super) fn count(&self, item: &str) -> u64 {
        let presses = |&&cell: &&Cell| {
            self.map.now(cell).is_some_and(|terrain| terrain.presses.as_deref() == Some(item))
        };
        self.items.get(item).copied().unwrap_or(0)
            + self.blocks.iter().filter(presses).count() as u64
    }

    /// Requires that neither a block nor an item keeps the traveller out of a cell.
    pub(super) fn may_enter(&self, cell: Cell) -> Result<(), Fault> {
        let (terrain, label) = (self.map.walkable(cell)?.0, || self.map.world.label(cell));
        require!(!self.blocks.contains(&cell), Blocked, cell, "{} holds a block", label());
        if let Some(item) = &terrain.unless {
            require!(
                self.count(item) == 0,
                Locked,
                cell,
                "{} is closed while {item:?} is held",
                label()
            );
        }
        self.meet(&terrain.needs, cell, label)
    }

    /// Works the switch that has just been arrived on, if there is one.
    pub(super) fn work_switch(&mut self) {
        let Some(terrain) = self.map.now(self.cell) else { return };
        if let Some(item) = &terrain.toggles {
            let count = self.items.entry(item).or_default();
            *count = u64::from(*count == 0);
        }
        if let Some(item) = &terrain.sets {
            let count = self.items.entry(item).or_default();
            *count = 1.max(*count);
        }
        if let Some(item) = &terrain.clears {
            self.items.insert(item, 0);
        }
    }

    /// Each terrain on the map that items open or close, as if it were open, if switches or plates can.
    pub(super) fn gates(&self) -> Vec<Swing> {
        let present = || self.map.world.present_terrains();
        if !present().any(|(_, terrain)| terrain.switched_items().next().is_some()) {
            return Vec::new();
        }
        let gates =
            present().filter(|(_, it)| !it.blocked && (it.needs.is_some() || it.unless.is_some()));
        gates.map(|(terrain, _)| Swing { actions: 0, terrain, is_open: true }).collect()
    }

    /// Brings the last swing of some gates up to date after so many actions. Returns it if it is new.
    pub(super) fn swing(&self, last: &mut Swing, actions: usize) -> Option<Swing> {
        let Terrain { needs, unless, .. } =
            &self.map.world.rules().terrains()[usize::from(last.terrain)];
        let is_open = unless.iter().all(|item| self.count(item) == 0)
            && needs
                .iter()
                .flat_map(Needs::iter)
                .all(|(item, least)| self.count(item) >= least.into());
        (is_open != last.is_open).then(|| {
            *last = Swing { actions, is_open, ..*last };
            *last
        })
    }

    /// The count of each item that a switch of the rules changes.
    pub(super) fn switches(&self) -> BTreeMap<String, u32> {
        let terrains = self.map.world.rules().terrains().iter();
        let items = terrains.flat_map(|it| [&it.toggles, &it.sets, &it.clears]).flatten();
        let count =
            |item: &str| self.items.get(item).map_or(0, |&count| count.min(u32::MAX.into()));
        items.map(|item| (item.clone(), count(item) as u32)).collect()
    }

    /// The cell that lies one way from another.
    pub(super) fn beyond(&self, cell: Cell, direction: Compass) -> Option<Cell> {
        let sight = self.map.sight;
        let touches = |&next: &Cell| {
            next != cell && (sight.moves != Moves::Hex || sight.distance(cell, next) == 1.0)
        };
        let neighbours = around(cell).map(|next| sight.shifted(next, (0, 0)));
        neighbours.filter(touches).find(|&next| compass(sight, cell, next) == direction)
    }

    /// The cell to which the move that has just been made must be made again, if any.
    pub(super) fn next_slide(&self) -> Option<Cell> {
        self.map.now(self.cell).filter(|terrain| terrain.slippery)?;
        let next = self.beyond(self.cell, self.facing?)?;
        let arrival = self.time_after_move(next, true).ok()?;
        (self.stay_from(next, arrival, 0).is_ok() && self.may_enter(next).is_ok()).then_some(next)
    }

    /// Pushes the block that the traveller moves into with one of its actions.
    pub(super) fn push(&mut self, block: Cell, action: usize) -> Result<(), Fault> {
        let (sight, world) = (self.map.sight, self.map.world);
        let is_diagonal = block.x != self.cell.x && block.y != self.cell.y;
        require!(
            sight.moves == Moves::Hex || !is_diagonal,
            Immovable,
            block,
            "the block on {} cannot be pushed diagonally",
            world.label(block)
        );
        let direction = compass(sight, self.cell, block);
        let ahead = |cell| {
            let next = self.beyond(cell, direction).filter(|next| !self.blocks.contains(next))?;
            let terrain = sight.terrain(next).and(self.map.now(next))?;
            (terrain.is_plain() || terrain.blocked && terrain.filled.is_some())
                .then_some((next, terrain))
        };
        let slide = std::iter::successors(ahead(block), |&(cell, terrain)| {
            ahead(cell).filter(|_| terrain.slippery && !terrain.blocked)
        });
        let Some((to, terrain)) = slide.last() else {
            let message = format!("the block on {} cannot go {direction}", world.label(block));
            return Err(Fault::new(FaultKind::Immovable, block, message));
        };
        self.blocks.remove(&block);
        match terrain.filled.as_ref().filter(|_| terrain.blocked) {
            Some(filled) => self.map.fill(to, filled, action),
            None => drop(self.blocks.insert(to)),
        }
        self.pushes.push(Push { action, from: block, to, is_lost: terrain.blocked });
        self.effort += 1;
        Ok(())
    }
}
