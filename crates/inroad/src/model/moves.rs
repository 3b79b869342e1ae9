//! Which cells are neighbours.

use super::named_enum;

named_enum! {
    /// The steps that a traveller may take.
    #[derive(Default)]
    pub enum Moves("moves") {
        /// Sideways, up and down.
        #[default]
        Four = "four",
        /// Diagonals too, in the same time.
        Eight = "eight",
        /// Diagonals too, which take √2 times as long.
        Octile = "octile",
        /// To the six neighbours of a hexagon, as the [`Stagger`](crate::Stagger) lays them out.
        Hex = "hex",
        /// Octile moves, and the eight of a knight. One of those needs its two ends and the two
        /// cells that it crosses plain, and takes its length times the mean of their times.
        Sixteen = "sixteen",
    }
}

named_enum! {
    /// When a diagonal step is allowed, from the two cells beside it as they were at the start.
    #[derive(Default)]
    pub enum CutCorners("cut_corners") {
        /// Both must be plain.
        #[default]
        Never = "never",
        /// At least one must be plain.
        One = "one",
        /// They do not matter.
        Always = "always",
    }
}
