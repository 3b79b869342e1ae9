//! The segments of a line, and how two become one.

use super::ground::Ground;
use crate::graph::Neighbourhood;
use crate::model::{Cell, Cost, Heading};

/// Times that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-13;

/// Whether the line may go without the cell that a segment ends on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Joint {
    Loose,
    /// A string turns there round the corner of a cell, which it clears by half a cell each way.
    Taut,
    /// It has been tried between the neighbours that it has.
    Tried,
    /// Something happens there, or a link leads there.
    Pinned,
}

#[derive(Debug, Clone, Copy)]
struct Segment {
    end: Cell,
    joint: Joint,
    time: f64,
    /// What the [`HEADWAY`] of all moves that it stands for has in common.
    headway: u8,
}

/// For each heading, a bit for each of eight directions in which it makes headway. They lie between
/// the compass points, so none is square to a move.
const HEADWAY: [u8; Heading::COMPASS.len()] = {
    const WAYS: [(i32, i32); 8] =
        [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];
    let (mut headway, mut pair) = ([0; _], 0);
    while pair < WAYS.len() * Heading::COMPASS.len() {
        let (heading, way) = (Heading::COMPASS[pair / WAYS.len()], pair % WAYS.len());
        let gains = heading.dx() * WAYS[way].0 + heading.dy() * WAYS[way].1 > 0;
        headway[heading as usize] |= (gains as u8) << way;
        pair += 1;
    }
    headway
};

#[derive(Debug)]
pub(super) struct Segments {
    neighbourhood: &'static Neighbourhood,
    /// The first has no length, and ends on the start.
    all: Vec<Segment>,
    /// The time of the waits and the uses.
    standing: f64,
}

impl Segments {
    pub fn new(neighbourhood: &'static Neighbourhood, start: Cell, capacity: usize) -> Self {
        let mut all = Vec::with_capacity(capacity + 2);
        all.push(Segment { end: start, joint: Joint::Pinned, time: 0.0, headway: 0 });
        Self { neighbourhood, all, standing: 0.0 }
    }

    /// Adds one step, a link, or a segment that stands for a shortest walk on an empty map.
    #[inline]
    pub fn push(&mut self, end: Cell, time: f64, joint: Joint) {
        let runs = self.neighbourhood.direct_runs(self.all[self.all.len() - 1].end, end);
        let [first, second] = runs
            .map(|(heading, steps)| if steps > 0 { HEADWAY[heading as usize] } else { u8::MAX });
        let headway = first & second;
        self.all.push(Segment { end, joint, time, headway });
    }

    pub fn stay(&mut self, time: f64) {
        self.standing += time;
    }

    /// Keeps the cell that the line ends on so far.
    pub fn pin(&mut self) {
        let last = self.all.len() - 1;
        self.all[last].joint = Joint::Pinned;
    }

    /// Joins segments in pairs, round after round, so that each cell is looked at only a few times.
    pub fn join(&mut self, ground: &Ground) {
        while self.join_pairs(ground) {}
    }

    /// Returns whether it has joined any.
    fn join_pairs(&mut self, ground: &Ground) -> bool {
        let (count, all) = (self.all.len(), &mut self.all);
        let (mut kept, mut next) = (1, 1);
        while next < count {
            let (from, mut segment) = (all[kept - 1].end, all[next]);
            next += 1;
            if next < count && matches!(segment.joint, Joint::Loose | Joint::Taut) {
                if let Some(both) = joined(ground, from, segment, all[next]) {
                    (segment, next) = (both, next + 1);
                    all[kept - 1].joint = all[kept - 1].joint.untried();
                } else {
                    segment.joint = Joint::Tried;
                }
            }
            (all[kept], kept) = (segment, kept + 1);
        }
        all.truncate(kept);
        kept < count
    }

    /// The cells of the line, and its time, which is that of its plan unless it gains on that.
    pub fn into_line(self, of_plan: Cost) -> (Vec<Cell>, Cost) {
        let time = self.standing + self.all.iter().map(|segment| segment.time).sum::<f64>();
        let gains = time < of_plan.as_f64() * (1.0 - 10.0 * ROUNDING);
        (
            self.all.iter().map(|segment| segment.end).collect(),
            if gains { time.into() } else { of_plan },
        )
    }
}

impl Joint {
    /// What it is once a segment beside it has grown.
    fn untried(self) -> Self {
        if self == Self::Tried { Self::Loose } else { self }
    }
}

/// One segment in place of two, if the line may have it and it is no slower.
#[inline]
fn joined(ground: &Ground, from: Cell, first: Segment, second: Segment) -> Option<Segment> {
    // With headway the plan passes no cell twice, so it is plain which of its cells a line means.
    let headway = first.headway & second.headway;
    if headway == 0 || first.joint == Joint::Taut && is_far_aside(first.end, (from, second.end)) {
        return None;
    }
    let most = (first.time + second.time) * (1.0 + ROUNDING);
    let time = ground.segment_time(from, second.end).filter(|&time| time <= most)?;
    Some(Segment { time, headway, joint: second.joint.untried(), end: second.end })
}

/// Whether the line through two cells misses the square of a third, and so all of its corners.
#[inline]
fn is_far_aside(cell: Cell, (from, to): (Cell, Cell)) -> bool {
    let (dx, dy) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
    let area = dx * f64::from(cell.y - from.y) - dy * f64::from(cell.x - from.x);
    2.0 * area.abs() > dx.abs() + dy.abs()
}
