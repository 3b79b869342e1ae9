//! What is drawn over a map. Each mark has a shape of its own, so that colour is only an aid.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::answer::grid::by_step;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Plain,
    Faint,
    Way,
    Change,
    Feature,
    Good,
    Doubtful,
    Bad,
}

impl Paint {
    pub fn on(self, text: impl Display, color: bool) -> String {
        let style = match self {
            _ if !color => Style::new(),
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Way => AnsiColor::Cyan.on_default().bold(),
            Self::Change | Self::Doubtful => AnsiColor::Yellow.on_default().bold(),
            Self::Feature => AnsiColor::Magenta.on_default(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
        };
        format!("{style}{text}{style:#}")
    }
}

/// A cell shows the greatest of its marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Penalty,
    Enclosed,
    Reached,
    Covered,
    Trap,
    Avoided,
    Barrier,
    Cleared,
    Way,
    Crossed,
    Link,
    Wait,
    Join,
    Block,
    Pushed,
    Part(usize),
    End,
    Start,
    Chokepoint,
    Wall,
    Mistake,
}

impl Mark {
    pub fn glyph(self, links: Links) -> char {
        match self {
            Self::Enclosed | Self::Reached | Self::Covered => '░',
            Self::Penalty => '≈',
            Self::Avoided => '⊗',
            Self::Trap => '▒',
            Self::Chokepoint => '◇',
            Self::Wall => '█',
            Self::Mistake => '×',
            Self::Barrier => '▓',
            Self::Cleared => '□',
            Self::Way => links.glyph(),
            Self::Crossed => '■',
            Self::Block => '▢',
            Self::Pushed => '▣',
            Self::Wait => '○',
            Self::Link => '◎',
            Self::Part(index) if index < 9 => char::from(b'1' + index as u8),
            Self::Join | Self::Part(_) | Self::Start => '●',
            Self::End => '◆',
        }
    }

    /// Whether it hides even a symbol that stands out, such as a key or the `G` of a goal.
    pub fn hides_features(self) -> bool {
        matches!(
            self,
            Self::Avoided
                | Self::Cleared
                | Self::Crossed
                | Self::Block
                | Self::Pushed
                | Self::Wait
                | Self::Part(_)
                | Self::Chokepoint
                | Self::Wall
                | Self::Mistake
        )
    }

    pub fn paint(self) -> Paint {
        match self {
            Self::Enclosed | Self::Reached | Self::Covered => Paint::Faint,
            Self::Penalty => Paint::Doubtful,
            Self::Avoided | Self::Trap | Self::Mistake => Paint::Bad,
            Self::Chokepoint | Self::Wall => Paint::Change,
            Self::Barrier | Self::Part(_) => Paint::Bad,
            Self::Cleared | Self::Crossed | Self::Block | Self::Pushed => Paint::Change,
            Self::Way | Self::Link | Self::Wait => Paint::Way,
            Self::Join | Self::End | Self::Start => Paint::Good,
        }
    }

    /// What the legend calls it, unless the sentences above the map explain it.
    pub fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::Penalty => "penalty",
            Self::Avoided => "avoided",
            Self::Enclosed => "enclosed",
            Self::Reached => "reached",
            Self::Covered => "covered by the body",
            Self::Trap => "no way back",
            Self::Chokepoint => "chokepoint",
            Self::Wall => "wall to build",
            Self::Mistake => "the mistake",
            Self::Barrier => "in the way",
            Self::Cleared => "changed",
            Self::Way => "way",
            Self::Crossed => "changed and crossed",
            Self::Block => "block",
            Self::Pushed => "block at the end",
            Self::Wait => "wait",
            Self::Link => "link",
            Self::Join => "join",
            Self::Part(_) => return None,
            Self::End => "end",
            Self::Start => "start",
        })
    }
}

/// The neighbours to which a way leads from a cell, a bit for each.
#[derive(Debug, Clone, Copy, Default)]
pub struct Links(u8);

impl Links {
    /// East and west.
    pub const LEVEL: Self = Self(5);

    /// Adds the neighbour that lies so far east and south.
    pub fn add(&mut self, course: [i32; 2]) {
        const BITS: [[u8; 3]; 3] = [[64, 8, 128], [4, 0, 1], [32, 2, 16]];
        self.0 |= by_step(&BITS, course);
    }

    pub fn leads_east(self) -> bool {
        self.0 & 1 != 0
    }

    fn glyph(self) -> char {
        const BY_SIDES: [char; 16] =
            ['•', '─', '│', '┌', '─', '─', '┐', '┬', '│', '└', '│', '├', '┘', '┴', '┤', '┼'];
        match (self.0 & 15, self.0 >> 4) {
            (sides, 0) => BY_SIDES[usize::from(sides)],
            (0, 1 | 4 | 5) => '╲',
            (0, 2 | 8 | 10) => '╱',
            (0, 15) => '╳',
            _ => '•',
        }
    }
}
