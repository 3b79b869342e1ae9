//! The steps that show a network as lines, and the parts of a plan's straight line.

use std::collections::{BTreeSet, VecDeque};

use inroad::{Action, Cell, CutCorners, Moves, Network, Plan, World};

use super::hexagons::Hexagons;

/// Whether a move leaves by the left or right edge, and comes in at the other.
pub(crate) fn crosses_edge(from: Cell, to: Cell) -> bool {
    from.x.abs_diff(to.x) > 2
}

/// The straight line of a plan, if it has one, broken where the plan takes a link.
pub(crate) fn line_parts(plan: &Plan) -> Option<Vec<Vec<Cell>>> {
    let (&first, mut rest) = plan.line()?.split_first()?;
    let (mut parts, mut part) = (Vec::new(), vec![first]);
    for action in plan.actions() {
        if let Some((&next, later)) = rest.split_first()
            && action.destination() == Some(next)
        {
            if matches!(action, Action::Link { .. }) {
                parts.push(std::mem::take(&mut part));
            }
            part.push(next);
            rest = later;
        }
    }
    parts.push(part);
    Some(parts)
}

/// The edges of a network, or else steps that span it. `join` is in reading order.
pub(crate) fn steps(world: &World, network: &Network, join: &[Cell]) -> Vec<[Cell; 2]> {
    match network.edges() {
        [] => links(world, network.cells(), join),
        edges => edges.iter().map(|&edge| edge.into()).collect(),
    }
}

/// Steps that span the cells of a network, and tie them to the groups of `join` beside them.
fn links(world: &World, cells: &[Cell], join: &[Cell]) -> Vec<[Cell; 2]> {
    let joined = |cell: &Cell| join.binary_search(cell).is_ok();
    let mut unseen: BTreeSet<Cell> = cells.iter().chain(join).copied().collect();
    let mut links = Vec::new();
    while let Some(root) = unseen.pop_first() {
        let mut queue = VecDeque::from([(None, root)]);
        unseen.insert(root);
        while let Some((from, cell)) = queue.pop_front() {
            if !unseen.remove(&cell) {
                continue;
            }
            links.extend(
                from.filter(|from| !(joined(from) && joined(&cell))).map(|from| [from, cell]),
            );
            for next in neighbours(world, cell).filter(|next| unseen.contains(next)) {
                // A group is crossed first, so that it gets one link and not one a cell.
                if joined(&cell) && joined(&next) {
                    queue.push_front((Some(cell), next));
                } else {
                    queue.push_back((Some(cell), next));
                }
            }
        }
    }
    links
}

pub(crate) fn neighbours(world: &World, cell: Cell) -> impl Iterator<Item = Cell> {
    const STEPS: [(i32, i32); 8] =
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    let at =
        move |dx: i32, dy: i32| Cell::new(cell.x.saturating_add(dx), cell.y.saturating_add(dy));
    let plain = move |cell| world.terrain(cell).is_none_or(|terrain| terrain.is_plain());
    let hexagons = Hexagons::of(world);
    let allowed = move |&(dx, dy): &(i32, i32)| match world.rules().cut_corners() {
        _ if dx == 0 || dy == 0 => true,
        _ if hexagons.is_some() => hexagons.is_some_and(|cells| cells.touch(cell, at(dx, dy))),
        _ if world.rules().moves() == Moves::Four => false,
        CutCorners::Never => plain(at(dx, 0)) && plain(at(0, dy)),
        CutCorners::One => plain(at(dx, 0)) || plain(at(0, dy)),
        _ => true,
    };
    STEPS.into_iter().filter(allowed).map(move |(dx, dy)| at(dx, dy))
}
