//! Which terrains a map holds.

use super::MAX_TERRAINS;

/// The terrains on a map. Cells are counted only once it is edited: reading must stay fast.
#[derive(Debug, Clone)]
pub(super) struct Census {
    present: [bool; MAX_TERRAINS],
    counts: Option<Box<[u32; MAX_TERRAINS]>>,
}

impl Census {
    pub fn empty() -> Self {
        Self { present: [false; MAX_TERRAINS], counts: None }
    }

    pub fn of(cells: &[u8]) -> Self {
        let mut census = Self::empty();
        cells.iter().for_each(|&id| census.note(id));
        census
    }

    pub fn has(&self, id: u8) -> bool {
        self.present[usize::from(id)]
    }

    /// Records a terrain while the map is being built.
    pub fn note(&mut self, id: u8) {
        self.present[usize::from(id)] = true;
    }

    /// Records that one of `cells`, which still holds `old`, is about to hold `new`.
    pub fn replace(&mut self, cells: &[u8], old: u8, new: u8) {
        let counts = self.counts.get_or_insert_with(|| {
            let mut counts = Box::new([0; MAX_TERRAINS]);
            cells.iter().for_each(|&id| counts[usize::from(id)] += 1);
            counts
        });
        let (old, new) = (usize::from(old), usize::from(new));
        counts[old] -= 1;
        counts[new] += 1;
        self.present[old] = counts[old] > 0;
        self.present[new] = true;
    }
}
