//! Which terrains a map holds.

use std::sync::OnceLock;

use super::MAX_TERRAINS;

/// The terrains on a map. Its cells are counted only on demand: reading must stay fast.
#[derive(Debug, Clone)]
pub(super) struct TerrainSet {
    present: [bool; MAX_TERRAINS],
    /// The same, in order: each query goes through them several times.
    ids: Vec<u16>,
    counts: OnceLock<Box<[u32; MAX_TERRAINS]>>,
}

impl TerrainSet {
    pub fn empty() -> Self {
        Self { present: [false; MAX_TERRAINS], ids: Vec::new(), counts: OnceLock::new() }
    }

    pub fn of(cells: &[u8]) -> Self {
        let mut present = [false; MAX_TERRAINS];
        // The greatest id so far, and the lesser ones that are absent. While those are few, vector
        // code shows that a block has no new id sooner than its cells can be noted.
        let (mut most, mut gaps) = (0, vec![0]);
        for block in cells.chunks(1024) {
            let greatest = block.iter().fold(most, |most, &id| id.max(most));
            let holds = |gap: &u8| block.iter().fold(false, |holds, id| holds | (id == gap));
            if greatest > most || gaps.len() > 4 || gaps.iter().any(holds) {
                block.iter().for_each(|&id| present[usize::from(id)] = true);
                most = greatest;
                gaps.clear();
                gaps.extend((0..most).filter(|&id| !present[usize::from(id)]).take(5));
            }
        }
        let ids = (0..MAX_TERRAINS as u16).filter(|&id| present[usize::from(id)]).collect();
        Self { present, ids, counts: OnceLock::new() }
    }

    pub fn ids(&self) -> &[u16] {
        &self.ids
    }

    pub fn has(&self, id: u8) -> bool {
        self.present[usize::from(id)]
    }

    /// Records that the map holds a terrain.
    pub fn insert(&mut self, id: u8) {
        if !std::mem::replace(&mut self.present[usize::from(id)], true) {
            let id = u16::from(id);
            self.ids.insert(self.ids.partition_point(|&other| other < id), id);
        }
    }

    /// How many of `cells` hold each terrain.
    pub fn counts(&self, cells: &[u8]) -> &[u32; MAX_TERRAINS] {
        self.counts.get_or_init(|| {
            let mut counts = Box::new([0; MAX_TERRAINS]);
            cells.iter().for_each(|&id| counts[usize::from(id)] += 1);
            counts
        })
    }

    /// Records that one of `cells`, which still holds `old`, is about to hold `new`.
    pub fn replace(&mut self, cells: &[u8], old: u8, new: u8) {
        self.counts(cells);
        let counts = self.counts.get_mut().expect("the cells have just been counted");
        counts[usize::from(old)] -= 1;
        counts[usize::from(new)] += 1;
        if counts[usize::from(old)] == 0 {
            self.present[usize::from(old)] = false;
            self.ids.retain(|&id| id != old.into());
        }
        self.insert(new);
    }
}

#[cfg(test)]
#[test]
fn a_terrain_is_found_wherever_its_only_cell_lies() {
    for (common, rare) in [(0, 1), (3, 0), (3, 2), (200, 100), (3, 255)] {
        let mut cells = vec![common; 5000];
        assert_eq!(TerrainSet::of(&cells).ids(), [common.into()]);
        cells[4321] = rare;
        assert_eq!(
            TerrainSet::of(&cells).ids(),
            [common.min(rare).into(), common.max(rare).into()]
        );
    }
}
