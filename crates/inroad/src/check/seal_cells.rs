//! Verifies what a seal says beside its walls: the cells that they enclose, and the chokepoints.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{Fault, FaultKind, Rejection};
use super::seal::SealCheck;
use super::sight::Sight;
use crate::model::{Cell, Query, Question, Seal, World};

/// Verifies that the walls of a valid seal enclose so many cells.
///
/// # Errors
///
/// If they do not, or what is wrong with the query.
#[doc(hidden)] // For answers in files, which may give the number alone, or claim that it is 0.
pub fn enclosed_count(
    world: &World,
    query: &Query,
    seal: &Seal,
    count: usize,
) -> Result<(), Rejection> {
    let sight = Sight::new(world, query, Question::Seal)?;
    let check = SealCheck::new(&sight, query)?;
    let real = check.enclosed(seal).len();
    let message = format!("it claims {count} enclosed cells, but the walls enclose {real}");
    let fault = Fault::new(FaultKind::WrongEnclosure, None, message);
    if count == real { Ok(()) } else { Err(fault.into()) }
}

impl SealCheck<'_> {
    /// An empty list of enclosed cells claims nothing, since a seal may be given by its walls alone.
    pub fn check_cells(&self, seal: &Seal) -> Result<(), Fault> {
        if !seal.enclosed.is_empty() {
            let kind = (FaultKind::WrongEnclosure, "enclosed");
            self.compare(kind, &seal.enclosed, &self.enclosed(seal), "enclosed")?;
        }
        seal.chokepoints.as_ref().map_or(Ok(()), |claimed| {
            let kind = (FaultKind::WrongChokepoints, "chokepoints");
            self.compare(kind, claimed, &self.chokepoints(), "a chokepoint")
        })
    }

    /// Requires a list to hold each of the `real` cells once, in any order, and no other.
    fn compare(
        &self,
        (kind, list): (FaultKind, &'static str),
        claimed: &[Cell],
        real: &[Cell],
        what: &str,
    ) -> Result<(), Fault> {
        let mut unlisted: FxHashSet<Cell> = real.iter().copied().collect();
        if let Some(index) = claimed.iter().position(|cell| !unlisted.remove(cell)) {
            let (cell, label) = (claimed[index], self.world.label(claimed[index]));
            let message = match real.contains(&cell) {
                true => format!("{label} is listed twice"),
                false => format!("{label} is not {what}"),
            };
            return Err(Fault::new(kind, cell, message).in_list(list, index));
        }
        real.iter().find(|cell| unlisted.contains(cell)).map_or(Ok(()), |&cell| {
            let message = format!("{} is {what}, but `{list}` lacks it", self.world.label(cell));
            Err(Fault::new(kind, cell, message))
        })
    }

    /// The cells of the map from which the goal can be reached. An impossible seal has none.
    fn enclosed(&self, seal: &Seal) -> Vec<Cell> {
        if seal.plan.is_some() {
            return Vec::new();
        }
        let walls = seal.walls.iter().copied().collect();
        let (to_goal, area) = (self.flood(1, &walls), self.world.terrain_ids().len());
        let cells = (0..area).map(|index| self.world.cell_at(index));
        let is_open = |cell: &Cell| self.ground(*cell).is_some() && !walls.contains(cell);
        cells.filter(|&cell| to_goal(cell)).filter(is_open).collect()
    }

    /// The sites that every route passes. They lie on any one route, so a flood is held back at each
    /// of its cells in turn: where it then gets no farther along the route, there is no way round.
    fn chokepoints(&self) -> Vec<Cell> {
        let route = self.any_route();
        let positions: FxHashMap<Cell, usize> = route.iter().copied().zip(0..).collect();
        let (mut seen, mut taken) = (FxHashSet::default(), self.no_links_taken());
        let (mut pending, mut farthest, mut found) = (self.ends[0].clone(), 0, Vec::new());
        for (position, &gate) in route.iter().enumerate() {
            while let Some(cell) = pending.pop() {
                if let Some(&along) = positions.get(&cell) {
                    farthest = along.max(farthest);
                } else if self.is_goal(cell) {
                    return found;
                } else if seen.insert(cell) {
                    pending.extend(self.onward(0, cell, &mut taken));
                }
            }
            found.extend((farthest == position && self.is_site(gate)).then_some(gate));
            pending.extend(self.onward(0, gate, &mut taken));
        }
        found
    }

    /// The cells of a route from a start to a goal, or none.
    fn any_route(&self) -> Vec<Cell> {
        let mut parents: FxHashMap<_, _> =
            self.ends[0].iter().map(|&start| (start, None)).collect();
        let (mut pending, mut taken) =
            (VecDeque::from(self.ends[0].clone()), self.no_links_taken());
        while let Some(cell) = pending.pop_front() {
            if self.is_goal(cell) {
                let mut route: Vec<_> =
                    std::iter::successors(Some(cell), |at| parents[at]).collect();
                route.reverse();
                return route;
            }
            for next in self.onward(0, cell, &mut taken) {
                parents.entry(next).or_insert_with(|| {
                    pending.push_back(next);
                    Some(cell)
                });
            }
        }
        Vec::new()
    }

    fn is_goal(&self, cell: Cell) -> bool {
        self.ends[1].binary_search(&cell).is_ok()
    }
}
