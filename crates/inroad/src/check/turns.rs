//! The ways to face, and the notches between them.

use super::sight::Sight;
use crate::model::{Cell, Compass, Moves};

/// The direction from a cell to one of its neighbours.
pub(super) fn compass(sight: &Sight, from: Cell, to: Cell) -> Compass {
    let (east, south) = match sight.moves {
        Moves::Hex => sight.hex_offset(from, to),
        Moves::Four | Moves::Eight | Moves::Octile | Moves::Sixteen => {
            let (east, south) = sight.offset(from, to);
            (east.into(), south.into())
        }
    };
    match (east.signum(), south.signum()) {
        (0, -1) => Compass::North,
        (1, -1) => Compass::Northeast,
        (1, 0) => Compass::East,
        (1, 1) => Compass::Southeast,
        (0, _) => Compass::South,
        (_, 1) => Compass::Southwest,
        (_, 0) => Compass::West,
        _ => Compass::Northwest,
    }
}

/// The notches between two directions of the grid, the shorter way round.
pub(super) fn notches(sight: &Sight, from: Compass, to: Compass) -> usize {
    use Compass::{East, North, South, West};
    let is_notch = |direction: &&Compass| match sight.moves {
        Moves::Four => matches!(direction, North | East | South | West),
        Moves::Eight | Moves::Octile | Moves::Sixteen => true,
        Moves::Hex if sight.world.rules().stagger().shifts_rows() => {
            !matches!(direction, North | South)
        }
        Moves::Hex => !matches!(direction, East | West),
    };
    let ring = || Compass::ALL.iter().filter(is_notch);
    let place = |direction| ring().take_while(|&&other| other != direction).count();
    let clockwise = place(from).abs_diff(place(to));
    clockwise.min(ring().count() - clockwise)
}
