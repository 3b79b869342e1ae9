//! Switches, ice, plates and pits: what a terrain does beyond letting a traveller in.

use super::needs::Items;
use super::{Cell, Error, ErrorKind, Terrain, World};

/// Those keys of a terrain, with numbers in place of names.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Mechanism {
    pub toggles: Option<u8>,
    pub sets: Option<u8>,
    pub clears: Option<u8>,
    pub presses: Option<u8>,
    pub slippery: bool,
    pub slide_time: Option<f64>,
}

impl Mechanism {
    /// That of a terrain which does nothing.
    pub const NONE: Self = Self {
        toggles: None,
        sets: None,
        clears: None,
        presses: None,
        slippery: false,
        slide_time: None,
    };

    pub(super) fn of(terrain: &Terrain, items: &mut Items) -> Self {
        Self {
            toggles: items.id_of(&terrain.toggles),
            sets: items.id_of(&terrain.sets),
            clears: items.id_of(&terrain.clears),
            presses: items.id_of(&terrain.presses),
            slippery: terrain.slippery,
            slide_time: terrain.slide_time.filter(|_| terrain.slippery),
        }
    }

    /// Whether an arrival changes an item.
    #[inline]
    pub fn is_switch(&self) -> bool {
        self.toggles.or(self.sets).or(self.clears).is_some()
    }
}

impl Terrain {
    /// Whether it is plain, and nothing happens on it: it has no item, and is no switch, plate or ice.
    pub fn is_ground(&self) -> bool {
        self.is_plain() && self.item_key().is_none() && !self.slippery
    }

    /// The items that it turns on or off, as a switch or as a plate.
    pub fn switched_items(&self) -> impl Iterator<Item = &String> {
        [&self.toggles, &self.sets, &self.clears, &self.presses].into_iter().flatten()
    }

    /// The key by which an arrival changes an item, other than `gives`.
    pub(crate) fn switch_key(&self) -> Option<&'static str> {
        let keys = [("toggles", &self.toggles), ("sets", &self.sets), ("clears", &self.clears)];
        keys.into_iter().find_map(|(key, item)| item.as_ref().map(|_| key))
    }

    /// Any key by which it changes what counts as held. No tool or block may make such terrain.
    pub(crate) fn item_key(&self) -> Option<&'static str> {
        let key = |item: &Option<String>, key| item.as_ref().map(|_| key);
        key(&self.gives, "gives").or(self.switch_key()).or(key(&self.presses, "presses"))
    }

    /// The id of what it becomes when a block fills it.
    pub(super) fn filled_id(&self, terrains: &[Terrain]) -> Result<Option<u8>, Error> {
        let Some(name) = &self.filled else { return Ok(None) };
        let fail = |kind, message| Err(self.error(kind, "filled", message));
        let Some(id) = terrains.iter().position(|terrain| terrain.name == *name) else {
            return fail(ErrorKind::Unknown, format!("no terrain is named {name:?}"));
        };
        let message = match terrains[id].item_key() {
            _ if !self.blocked => "only `blocked` terrain can be filled".into(),
            _ if !terrains[id].is_plain() => {
                format!("{name:?} is not plain, as a filled pit must be")
            }
            Some(key) => format!("{name:?} has `{key}`, which a filled pit may not"),
            None => return Ok(Some(id as u8)),
        };
        fail(ErrorKind::Invalid, message)
    }
}

impl World {
    /// The cells that begin with a [block](crate::RulesBuilder::blocks) on them, in reading order.
    ///
    /// # Errors
    ///
    /// If their place names something unknown, or a cell that is not plain.
    pub fn blocks(&self) -> Result<Vec<Cell>, Error> {
        let Some(place) = self.rules().blocks() else { return Ok(Vec::new()) };
        let cells = self.resolve_any(place, false, "blocks")?;
        let is_odd = |&&cell: &&Cell| !self.terrain(cell).is_some_and(Terrain::is_plain);
        let Some(&cell) = cells.iter().find(is_odd) else { return Ok(cells) };
        let (cell, name) = (self.label(cell), self.terrain(cell).map_or("outside", |it| &it.name));
        let whom = if self.is_of_unit() { " for this `unit`" } else { "" };
        let message = format!("a block must stand on plain ground, and {cell} is {name:?}{whom}");
        Err(Error::query(ErrorKind::Invalid, "blocks", message))
    }

    /// What the pits on the map become, if the rules have blocks to fill them.
    pub(super) fn fillings(&self) -> impl Iterator<Item = &Terrain> {
        let rules = self.rules();
        let present = rules.blocks().into_iter().flat_map(|_| self.present_terrains());
        let ids = present.filter_map(|(id, _)| rules.terrain_refs()[usize::from(id)].filled);
        ids.map(|id| &rules.terrains()[usize::from(id)])
    }

    /// Checks the blocks and pits against the unit that sees this world.
    #[inline]
    pub(super) fn check_blocks(&self) -> Result<(), Error> {
        if self.rules().blocks().is_none() {
            return Ok(());
        }
        self.blocks()?;
        self.fillings().find(|terrain| terrain.blocked).map_or(Ok(()), |terrain| {
            let message = format!("it blocks {:?}, which a pit is `filled` with", terrain.name);
            Err(Error::query(ErrorKind::Invalid, "unit", message))
        })
    }

    /// The error for a block on a cell that the query avoids.
    pub(crate) fn avoided_block(&self, cell: Cell) -> Error {
        let message = format!("{} is one of the `blocks`", self.label(cell));
        Error::query(ErrorKind::Invalid, "avoid", message)
    }
}
