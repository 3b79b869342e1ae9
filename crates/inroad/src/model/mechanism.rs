//! Switches, ice, plates and pits: what a terrain does beyond letting a traveller in.

use super::needs::Items;
use super::{Error, ErrorKind, Terrain};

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
