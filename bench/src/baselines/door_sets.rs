//! Soft-locks among small keys, by one flood of the map for each set of doors that can be opened.

use std::collections::{BTreeSet, HashMap};

use inroad::Status;

use crate::maps::small_keys::{DOOR, GOAL, KEY, START};
use crate::maps::{Map, WALL};

/// The map must have a wall all around it.
pub fn verdict(map: &Map) -> Status {
    let mut fates = HashMap::new();
    match can_finish(map, BTreeSet::new(), &mut fates) {
        false => Status::Unreachable,
        true if fates.values().all(|&can_finish| can_finish) => Status::Safe,
        true => Status::Stuck,
    }
}

fn can_finish(
    map: &Map,
    open: BTreeSet<usize>,
    fates: &mut HashMap<BTreeSet<usize>, bool>,
) -> bool {
    if let Some(&known) = fates.get(&open) {
        return known;
    }
    let mut pending = Vec::from_iter(map.cells.iter().position(|&symbol| symbol == START));
    let (mut seen, mut doors, mut keys) = (vec![false; map.cells.len()], Vec::new(), 0);
    while let Some(cell) = pending.pop() {
        match map.cells[cell] {
            _ if std::mem::replace(&mut seen[cell], true) => {}
            GOAL => return true,
            WALL => {}
            DOOR if !open.contains(&cell) => doors.push(cell),
            symbol => {
                keys += usize::from(symbol == KEY);
                pending.extend([cell - 1, cell + 1, cell - map.width, cell + map.width]);
            }
        }
    }
    let mut hope = false;
    for door in doors.into_iter().filter(|_| keys > open.len()) {
        hope |= can_finish(map, open.iter().copied().chain([door]).collect(), fates);
    }
    fates.insert(open, hope);
    hope
}

#[test]
fn a_key_can_be_spent_on_the_wrong_door() {
    let verdict_of = |row: &str| verdict(&Map::sketch(&format!("########/#{row}#/########")));
    let verdicts = ["+Sk+.G", "+Skk+G", "+S.+.G"].map(verdict_of);
    assert_eq!(verdicts, [Status::Stuck, Status::Safe, Status::Unreachable]);
}
