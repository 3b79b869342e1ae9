//! Sokoban by a plain breadth-first search over the player's cell and the set of boxes.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

/// The fewest moves that solve a walled level of at most 128 cells, whose rows are equally long.
pub fn fewest_moves(rows: &[&str]) -> Result<Option<u32>> {
    let (cells, width) = (rows.concat().into_bytes(), rows.first().map_or(0, |row| row.len()));
    ensure!(cells.len() <= 128, "the level has more than 128 cells");
    let set = |symbols: &[u8]| {
        let found = (0..cells.len()).filter(|&at| symbols.contains(&cells[at]));
        found.map(|at| 1 << at).sum::<u128>()
    };
    let (walls, targets) = (set(b"#"), set(b".*+"));
    let player = cells.iter().position(|cell| b"@+".contains(cell)).context("no player")?;
    let mut level = vec![(player, set(b"$*"))];
    let (mut seen, mut moves): (HashSet<_>, _) = (level.iter().copied().collect(), 0);
    while !level.is_empty() {
        for (player, boxes) in std::mem::take(&mut level) {
            if boxes & targets == targets {
                return Ok(Some(moves));
            }
            for step in [-1, 1, -(width as isize), width as isize] {
                let to = player.wrapping_add_signed(step);
                let beyond = to.wrapping_add_signed(step);
                let next = match (walls >> to & 1, boxes >> to & 1) {
                    (0, 0) => (to, boxes),
                    (0, _) if (walls | boxes) >> beyond & 1 == 0 => {
                        (to, boxes ^ (1 << to) ^ (1 << beyond))
                    }
                    _ => continue,
                };
                if seen.insert(next) {
                    level.push(next);
                }
            }
        }
        moves += 1;
    }
    Ok(None)
}
