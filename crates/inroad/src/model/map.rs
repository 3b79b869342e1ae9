//! What a world holds for each cell, and the edits that can be taken back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::journal::Journal;
use super::named_place::{NamedPlace, Splice};
use super::own_times::{OwnTime, OwnTimes};
use super::terrain_set::TerrainSet;
use super::{Cell, Globe, Terrain};
use crate::platform::OutOfMemory;

/// The sorted cells that have a symbol other than their terrain's first.
pub(super) type Marks = BTreeMap<char, Vec<u32>>;

/// The part of a world whose size is that of its map. Copies and units share it.
#[derive(Debug, Clone)]
pub(super) struct Map {
    pub width: usize,
    pub cells: Vec<u8>,
    pub present: TerrainSet,
    pub times: Option<OwnTimes>,
    pub elevation: Option<Arc<Elevation>>,
    pub globe: Option<Arc<Globe>>,
    pub marks: Marks,
    pub places: BTreeMap<Arc<str>, NamedPlace>,
    pub edits: Journal,
    /// The cells that named places have gained or lost. Few tables depend on these.
    pub place_edits: Journal,
}

/// An edit that costs what it changes, and whose inverse is another.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Edit {
    /// An own time needs the map to have a table of times.
    Cell { index: usize, id: u8, own: Option<OwnTime>, mark: Option<char> },
    /// Some cells of a place that the map has.
    Splice(Arc<str>, Splice),
    /// A whole place, or its end.
    Place(Arc<str>, Option<Box<NamedPlace>>),
}

impl Edit {
    /// About how much memory it takes to remember.
    pub fn bytes(&self) -> usize {
        let cells = if let Self::Place(_, Some(place)) = self { place.cells().len() } else { 0 };
        2 * size_of::<Self>() + cells * size_of::<Cell>()
    }
}

impl Map {
    /// Makes an edit, and returns its inverse.
    pub fn apply(&mut self, edit: Edit, terrains: &[Terrain]) -> Result<Edit, OutOfMemory> {
        match edit {
            Edit::Cell { index, id, own, mark } => self.set_cell(index, (id, own, mark), terrains),
            Edit::Splice(name, splice) => {
                let place = self.places.get_mut(&name).expect("the place has been looked up");
                let (inverse, cells) = place.splice(splice);
                cells.into_iter().flatten().for_each(|cell| self.place_edits.record(cell));
                Ok(Edit::Splice(name, inverse))
            }
            Edit::Place(name, place) => {
                let old = self.places.remove(&name);
                match (&old, &place) {
                    (Some(old), Some(new)) => {
                        let cells = old.cells().iter().chain(new.cells());
                        cells.for_each(|&cell| self.place_edits.record(cell));
                    }
                    // The name may have stood for a terrain, or may do so again.
                    _ => self.place_edits = Journal::new(),
                }
                self.places.extend(place.map(|place| (name.clone(), *place)));
                Ok(Edit::Place(name, old.map(Box::new)))
            }
        }
    }

    fn set_cell(
        &mut self,
        index: usize,
        (id, own, mark): (u8, Option<OwnTime>, Option<char>),
        terrains: &[Terrain],
    ) -> Result<Edit, OutOfMemory> {
        let (old_id, old_mark) = (self.cells[index], self.mark(index, terrains));
        let inverse =
            Edit::Cell { index, id: old_id, own: self.own_time(index, terrains), mark: old_mark };
        if let Some(times) = &mut self.times {
            let time = times.assign(index, own, id, &terrains[usize::from(id)])?;
            let was_walkable = |index: usize| !terrains[usize::from(self.cells[index])].blocked;
            times.table.edit(index, time, (self.cells.len(), was_walkable))?;
        }
        let position = |marked: &[u32]| marked.partition_point(|&other| (other as usize) < index);
        if old_mark != mark {
            if let Some(marked) = old_mark.and_then(|symbol| self.marks.get_mut(&symbol)) {
                marked.remove(position(marked));
            }
            if let Some(marked) = mark.map(|symbol| self.marks.entry(symbol).or_default()) {
                marked.insert(position(marked), index as u32);
            }
        }
        if old_id != id {
            self.present.replace(&self.cells, old_id, id);
            self.cells[index] = id;
        }
        self.edits.record(Cell::from_index(index, self.width));
        Ok(inverse)
    }

    /// Records that any cell may have changed.
    pub fn forget_edits(&mut self) {
        (self.edits, self.place_edits) = (Journal::new(), Journal::new());
    }

    /// The symbol of a cell, if it is not the first of its terrain.
    pub fn mark(&self, index: usize, terrains: &[Terrain]) -> Option<char> {
        let mut others = terrains[usize::from(self.cells[index])].symbols.chars().skip(1);
        let has_cell = |marked: &Vec<u32>| marked.binary_search(&(index as u32)).is_ok();
        others.find(|symbol| self.marks.get(symbol).is_some_and(has_cell))
    }

    pub fn own_time(&self, index: usize, terrains: &[Terrain]) -> Option<OwnTime> {
        let id = self.cells[index];
        self.times.as_ref()?.get(index, id, &terrains[usize::from(id)])
    }
}

#[derive(Debug)]
pub(super) struct Elevation {
    /// In reading order, with NaN where there is none.
    pub heights: Vec<f64>,
    pub has_gaps: bool,
    /// Whether the map is nothing but these heights, so that its times are the walk's neutral one.
    pub is_bare: bool,
}
