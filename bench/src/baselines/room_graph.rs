//! Whether a dungeon can be finished, by trying every way to spend its items between rooms.

use crate::maps::dungeon::{Dungeon, Gate};

pub fn is_solvable(level: &Dungeon) -> bool {
    finishes(level, 1, &mut Vec::new())
}

/// `reached` has a bit for each room; `spent` has the symbol of each item used up.
fn finishes(level: &Dungeon, reached: u32, spent: &mut Vec<u8>) -> bool {
    let has = |room: usize| reached >> room & 1 == 1;
    let found =
        |item| level.contents.iter().filter(|&&(room, symbol)| has(room) && symbol == item).count();
    if found(b'G') > 0 {
        return true;
    }
    let exits =
        level.passages.iter().filter(|passage| has(passage.rooms[0]) != has(passage.rooms[1]));
    let mut exits =
        exits.map(|exit| (exit.gate, reached | 1 << exit.rooms[0] | 1 << exit.rooms[1]));
    let is_free = |gate| gate == Gate::Open || matches!(gate, Gate::Lock(key) if found(key) > 0);
    if let Some((_, wider)) = exits.clone().find(|&(gate, _)| is_free(gate)) {
        return finishes(level, wider, spent);
    }
    exits.any(|(gate, wider)| {
        let Gate::Toll(item, price) = gate else { return false };
        let before = spent.len();
        spent.resize(before + price, item);
        let affordable = spent.iter().filter(|&&other| other == item).count() <= found(item);
        let finished = affordable && finishes(level, wider, spent);
        spent.truncate(before);
        finished
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maps::dungeon::{Passage, SMALL_KEY};

    #[test]
    fn a_small_key_opens_one_door() {
        let door = |rooms| Passage { rooms, gate: Gate::Toll(SMALL_KEY, 1) };
        let level = |contents: &[(usize, u8)]| Dungeon {
            passages: vec![door([0, 1]), door([0, 2]), door([2, 3])],
            contents: contents.to_vec(),
            ..Dungeon::new(0)
        };
        assert!(is_solvable(&level(&[(0, SMALL_KEY), (2, SMALL_KEY), (3, b'G')])));
        assert!(!is_solvable(&level(&[(0, SMALL_KEY), (1, SMALL_KEY), (3, b'G')])));
    }

    #[test]
    fn about_half_of_the_dungeons_are_solvable() {
        let solvable = (1..=100).filter(|&seed| is_solvable(&Dungeon::new(seed))).count();
        assert!((40..=60).contains(&solvable), "{solvable}");
    }
}
