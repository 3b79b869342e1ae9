//! Holds a straight line against its plan.

use super::fault::{Fault, FaultKind, Rejection, require};
use super::map_state::MapState;
use super::traveller::Traveller;
use crate::model::{Action, Cell, Cost, CutCorners, Moves, Plan, TOLERANCE};

/// The time of a line, if it is one for a plan that the traveller is about to take. Each of its cells
/// stands for the next moment at which the plan is there.
pub(super) fn verify(
    mut traveller: Traveller,
    plan: &Plan,
    (cells, claimed): (&[Cell], Option<Cost>),
) -> Result<Cost, Rejection> {
    let world = traveller.map.world;
    let at = |index: usize| move |fault: Fault| fault.in_list("line", index);
    let off_plan = |index: usize, cell, words: String| {
        at(index)(Fault::new(FaultKind::WrongLine, cell, words))
    };
    if cells.first() != Some(&plan.start()) {
        let words = format!("it must begin on {}, as its plan does", world.label(plan.start()));
        return Err(off_plan(0, cells.first().copied(), words).into());
    }
    let (mut time, mut reached, mut skips) = (0.0, 1, false);
    for (index, action) in plan.actions().enumerate() {
        let (from, errands) = (traveller.cell, traveller.errands_done());
        let skipped = |cell: Cell, deed: &str| {
            let words = format!("it skips {}, where the plan {deed}", world.label(cell));
            Rejection::from(off_plan(reached, Some(cell), words))
        };
        match action {
            Action::Wait(_) if skips => return Err(skipped(from, "waits")),
            Action::Use(_) if skips => return Err(skipped(from, "uses a tool")),
            Action::Link { .. } if skips => return Err(skipped(from, "takes a link")),
            _ => {}
        }
        traveller.look_up_link(action)?;
        traveller.act(action, index).map_err(|fault| fault.in_list("actions", index))?;
        // Each action is timed from zero, so that no small time is lost beside a great one.
        let taken = std::mem::take(&mut traveller.time);
        traveller.earlier.1 = traveller.earlier.1.plus(taken)?;
        let taken = taken.cost().as_f64();
        let Some(to) = action.destination() else {
            time += taken;
            continue;
        };
        if cells.get(reached) == Some(&to) {
            let straight = || segment_time(&traveller, cells[reached - 1], to).map_err(at(reached));
            time += if skips { straight()? } else { taken };
            (reached, skips) = (reached + 1, false);
        } else if matches!(action, Action::Link { .. }) {
            return Err(skipped(to, "comes by a link"));
        } else if traveller.errands_done() != errands {
            return Err(skipped(to, "gains an item or makes a stop"));
        } else {
            skips = true;
        }
    }
    if let Some(&cell) = cells.get(reached) {
        let words = format!("the plan does not come to {} from there on", world.label(cell));
        return Err(off_plan(reached, Some(cell), words).into());
    }
    let (end, last) = (plan.end(), cells[reached - 1]);
    require!(
        !skips,
        WrongLine,
        last,
        "the line stops before the plan's end on {}",
        world.label(end)
    );
    if let Some(said) = claimed {
        let is_true = (time - said.as_f64()).abs() <= TOLERANCE * time;
        require!(is_true, WrongTotal, None, "its line claims a time of {said}, but takes {time}");
    }
    Ok(time.into())
}

/// The time of a segment that is no action of the plan.
fn segment_time(traveller: &Traveller, from: Cell, to: Cell) -> Result<f64, Fault> {
    let (map, mut mean) = (&traveller.map, 0.0);
    let segment = Segment { from, dx: i64::from(to.x - from.x), dy: i64::from(to.y - from.y) };
    for cell in segment.cells_near() {
        let (enters, leaves) = segment.within(cell);
        if enters < leaves {
            let label = |cell| map.world.label(cell);
            require!(
                map.was_plain(cell),
                WrongLine,
                cell,
                "from {} to {} it runs through {}, which was not plain",
                label(from),
                label(to),
                label(cell)
            );
            let penalties = traveller.penalties.iter().filter(|(place, _)| place.contains(cell));
            let time = map.walkable(cell)?.1 + penalties.map(|(_, time)| time).sum::<f64>();
            mean += time * (leaves - enters) as f64 / segment.length() as f64;
            segment.corner_after(cell).map_or(Ok(()), |next| pass_corner(map, cell, next))?;
        }
    }
    let (width, height) = map.world.rules().cell_size();
    Ok(mean * f64::hypot(segment.dx as f64 * width, segment.dy as f64 * height))
}

/// Requires the corner between two cells to be one that a diagonal step could pass.
fn pass_corner(map: &MapState, from: Cell, to: Cell) -> Result<(), Fault> {
    let needed = match map.sight.cut_corners {
        _ if map.sight.moves == Moves::Four => 2,
        CutCorners::Never => 2,
        CutCorners::One => 1,
        CutCorners::Always => 0,
    };
    let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    require!(
        beside.into_iter().filter(|&cell| map.was_plain(cell)).count() >= needed,
        WrongLine,
        to,
        "it cuts the corner between {} and {}",
        map.world.label(from),
        map.world.label(to)
    );
    Ok(())
}

/// A segment between two centres. Positions along it are whole numbers, from 0 to its `length`.
struct Segment {
    from: Cell,
    dx: i64,
    dy: i64,
}

impl Segment {
    fn length(&self) -> i64 {
        2 * self.dx.abs().max(1) * self.dy.abs().max(1)
    }

    /// All cells that it runs through, and some more.
    fn cells_near(&self) -> impl Iterator<Item = Cell> {
        let &Self { from, dx, dy } = self;
        let steps = dx.abs().max(dy.abs());
        (0..=steps).flat_map(move |step| {
            let (x, y) = (step * dx / steps.max(1), step * dy / steps.max(1));
            let aside = move |by| if dx.abs() == steps { (x, y + by) } else { (x + by, y) };
            (-1..=1).map(aside).map(move |(x, y)| from.offset(x as i32, y as i32))
        })
    }

    /// Where it enters and leaves the column of a cell, and its row.
    fn spans(&self, cell: Cell) -> [(i64, i64); 2] {
        let axes = [(cell.x - self.from.x, self.dx), (cell.y - self.from.y, self.dy)];
        axes.map(|(offset, change)| match (i64::from(offset), change) {
            (0, 0) => (i64::MIN, i64::MAX),
            (_, 0) => (0, 0),
            (offset, _) => {
                let (ahead, half) = (offset * change.signum(), self.length() / change.abs() / 2);
                ((2 * ahead - 1) * half, (2 * ahead + 1) * half)
            }
        })
    }

    /// Where it enters and leaves a cell. It misses the cell unless those are in order.
    fn within(&self, cell: Cell) -> (i64, i64) {
        let [column, row] = self.spans(cell);
        (column.0.max(row.0).max(0), column.1.min(row.1).min(self.length()))
    }

    /// The cell that comes after one that it runs through, if it leaves that by a corner.
    fn corner_after(&self, cell: Cell) -> Option<Cell> {
        let [column, row] = self.spans(cell);
        let next = cell.offset(self.dx.signum() as i32, self.dy.signum() as i32);
        (column.1 == row.1 && row.1 < self.length()).then_some(next)
    }
}
