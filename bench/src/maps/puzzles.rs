//! Dungeons with levers, blocks that hold gates open from their plates, and small keys.

use std::fmt::Write;

use fastrand::Rng;

use super::small_keys::{self, DOOR, KEY, PITCH};
use super::{FLOOR, Map, Point, WALL};

const BLOCK: u8 = b'$';
/// Each lever, with the gate that it opens and the one that it shuts.
const LEVERS: [[u8; 3]; 4] = [*b"aAW", *b"bBX", *b"cCY", *b"dDZ"];
/// Each plate, with its gate.
const PLATES: [[u8; 2]; 3] = [*b"pP", *b"qQ", *b"rR"];
const DOORS: usize = 4;

/// The text of a scenario: 8×8 rooms in a winding tree with a few loops. What opens a doorway lies
/// in a room that the tree joined before it, and each block begins in the room of its plate.
pub fn scenario(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let (mut map, joins) = small_keys::rooms(rng);
    let mut free: Vec<_> = (1..joins.len()).collect();
    rng.shuffle(&mut free);
    let mut shut = |map: &mut Map, rng: &mut Rng, symbol, things: &[u8]| {
        let Some(at) = free.pop() else { return };
        map[joins[at].doorway] = symbol;
        let room = joins[rng.usize(..at)].room;
        things.iter().for_each(|&thing| put(map, rng, room, thing));
    };
    for [lever, opened, closed] in LEVERS {
        shut(&mut map, rng, opened, &[lever]);
        shut(&mut map, rng, closed, &[]);
    }
    PLATES.into_iter().for_each(|[plate, gate]| shut(&mut map, rng, gate, &[plate, BLOCK]));
    (0..DOORS).for_each(|_| shut(&mut map, rng, DOOR, &[KEY]));
    let side = joins.iter().map(|join| join.room.0 + 1).max().unwrap_or(0) * PITCH + 1;
    let row = |y| (0..side).map(|x| char::from(map[(x, y)])).collect::<String>();
    let rows: Vec<_> = (0..side).map(row).collect();
    format!("blocks = \"$\"\nmap = '''\n{}\n'''\n{}", rows.join("\n"), rules())
}

/// Puts a thing on the floor of a room, away from its walls, where a block can still be pushed.
fn put(map: &mut Map, rng: &mut Rng, (column, row): Point, thing: u8) {
    let inner = |room| room * PITCH + 2..(room + 1) * PITCH - 1;
    let points = inner(row).flat_map(|y| inner(column).map(move |x| (x, y)));
    if let Some(point) = rng.choice(points.filter(|&it| map[it] == FLOOR).collect::<Vec<_>>()) {
        map[point] = thing;
    }
}

fn rules() -> String {
    let mut text = String::from(
        "[tool.open]\non = [\"door\"]\ninto = \"floor\"\nspends = \"small\"\n\
         [terrain.floor]\nsymbols = \".SG$\"\n",
    );
    let mut terrain = |name: &str, symbol: u8, key: &str| {
        let _ = writeln!(text, "[terrain.{name}]\nsymbols = \"{}\"\n{key}", char::from(symbol));
    };
    terrain("wall", WALL, "blocked = true");
    terrain("door", DOOR, "blocked = true");
    terrain("key", KEY, "gives = \"small\"");
    let levers = LEVERS.map(|[lever, a, b]| vec![(lever, "toggles"), (a, "needs"), (b, "unless")]);
    let plates = PLATES.map(|[plate, gate]| vec![(plate, "presses"), (gate, "needs")]);
    for group in levers.into_iter().chain(plates) {
        let item = char::from(group[0].0);
        for (symbol, key) in group {
            terrain(&format!("{key}_{item}"), symbol, &format!("{key} = \"{item}\""));
        }
    }
    text
}
