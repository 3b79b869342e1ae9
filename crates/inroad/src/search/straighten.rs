//! Takes needless turns and detours out of a plan.

use super::{Clock, Task, Ticks};
use crate::model::{Heading, Leg, PlanWriter};
use crate::{Cell, CutCorners, Moves, Plan};

/// A straight walk.
#[derive(Debug, Clone, Copy)]
struct Run {
    heading: Heading,
    steps: u32,
    /// The last pass that changed it.
    pass: u32,
}

impl Run {
    fn end(&self, from: Cell) -> Cell {
        let steps = self.steps as i32;
        from.offset(self.heading.dx() * steps, self.heading.dy() * steps)
    }
}

/// Wherever two or three runs in a row can be walked with fewer turns or steps, and no later, does
/// so. Only plain cells that give nothing and are no stop are left out or added, so the plan stays
/// valid.
pub(crate) fn straighten(task: &Task, plan: &Plan) -> Plan {
    let board = &task.board;
    let strict_corners = board.moves == Moves::Four || board.corners == CutCorners::Never;
    let featureless = task.even && task.is_static() && strict_corners && !board.ring;
    let mut walker = Walker { task, featureless, time: task.order.score(plan).time };
    let mut writer = PlanWriter::new(plan.start());
    let (mut runs, mut spare) = (Vec::with_capacity(64), Vec::with_capacity(64));
    let both_runs = |a: &Leg, b: &Leg| matches!((a, b), (Leg::Run(..), Leg::Run(..)));
    for legs in plan.legs().chunk_by(both_runs) {
        runs.clear();
        for &leg in legs {
            match leg {
                Leg::Run(heading, steps) => runs.push(Run { heading, steps, pass: 0 }),
                Leg::Other(action) => writer.push(action),
            }
        }
        // Each pass halves a staircase, so the work is the plan's length times its logarithm.
        let mut pass = 0;
        while runs.len() > 1 && walker.pass(writer.here(), &runs, &mut spare, pass) {
            std::mem::swap(&mut runs, &mut spare);
            pass += 1;
        }
        runs.iter().for_each(|run| writer.run(run.heading, run.steps));
    }
    writer.finish(plan.effort(), task.board.clock.cost(walker.time))
}

struct Walker<'t> {
    task: &'t Task<'t>,
    /// Whether all that matters of a walk is its length, and that it keeps to plain cells.
    featureless: bool,
    /// The time of the whole plan.
    time: Ticks,
}

impl Walker<'_> {
    /// Writes `runs` to `out`, improved where the last pass changed them. Returns whether it could.
    fn pass(&mut self, mut here: Cell, mut runs: &[Run], out: &mut Vec<Run>, pass: u32) -> bool {
        // With four moves, two runs are as direct as can be.
        let counts: &[usize] = if self.task.board.moves == Moves::Four { &[3] } else { &[3, 2] };
        let mut improved = false;
        out.clear();
        while let [first, ..] = runs {
            let shortcut = counts.iter().find_map(|&count| {
                let old = runs.get(..count).filter(|old| old.iter().any(|run| run.pass == pass))?;
                Some((count, self.shortcut(here, old, pass + 1)?))
            });
            improved |= shortcut.is_some();
            let (count, new) = shortcut.unwrap_or((1, [*first, Run { steps: 0, ..*first }]));
            for run in new.into_iter().filter(|run| run.steps > 0) {
                here = run.end(here);
                match out.last_mut() {
                    Some(last) if last.heading == run.heading => {
                        (last.steps, last.pass) = (last.steps + run.steps, pass + 1);
                    }
                    _ => out.push(run),
                }
            }
            runs = &runs[count..];
        }
        improved
    }

    /// At most two runs that do better than `old`.
    fn shortcut(&mut self, from: Cell, old: &[Run], pass: u32) -> Option<[Run; 2]> {
        let to = old.iter().fold(from, |cell, run| run.end(cell));
        // Most triples fail here: with four moves, the middle heading must come first or last.
        let (board, middle) = (&self.task.board, old[1].heading);
        let is_open = |cell| board.kind(cell).walkable;
        if board.moves == Moves::Four
            && !(is_open(from.step(middle)) | is_open(to.step(middle.reversed())))
        {
            return None;
        }
        let [a, b] = self.direct(from, to, pass);
        let turns_less = usize::from(a.steps > 0) + usize::from(b.steps > 0) < old.len();
        if !turns_less && a.steps + b.steps >= old.iter().map(|run| run.steps).sum() {
            return None;
        }
        // Keeping the first heading lets the run before join up.
        let orders = if b.heading == old[0].heading { [[b, a], [a, b]] } else { [[a, b], [b, a]] };
        orders.into_iter().find(|new| {
            let times = if self.featureless {
                self.is_clear(from, new).then(|| (self.even_time(old), self.even_time(new)))
            } else {
                self.time_of(from, new, to)
                    .and_then(|new| Some((self.time_of(from, old, to)?, new)))
            };
            times.is_some_and(|(old, new)| self.accept(old, new))
        })
    }

    /// The two runs of a shortest walk on an empty map. Either may have no steps.
    fn direct(&self, from: Cell, to: Cell, pass: u32) -> [Run; 2] {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let run = |dx: i32, dy: i32| Run {
            heading: Heading::toward(dx, dy).unwrap_or(Heading::East),
            steps: dx.unsigned_abs().max(dy.unsigned_abs()),
            pass,
        };
        if self.task.board.moves == Moves::Four {
            return [run(dx, 0), run(0, dy)];
        }
        let both = dx.abs().min(dy.abs());
        let (diagonal_x, diagonal_y) = (both * dx.signum(), both * dy.signum());
        [run(diagonal_x, diagonal_y), run(dx - diagonal_x, dy - diagonal_y)]
    }

    /// Whether a walk on a featureless map is allowed. The shorter run is the cheaper to fail.
    fn is_clear(&self, from: Cell, [a, b]: &[Run; 2]) -> bool {
        let board = &self.task.board;
        let (ids, width) = (board.world.terrain_ids(), board.world.width() as isize);
        let is_open = |index: isize| board.kinds[usize::from(ids[index as usize])].plain;
        let runs = [(from, a), (a.end(from), b)];
        let shorter = usize::from(b.steps < a.steps);
        [runs[shorter], runs[1 - shorter]].into_iter().all(|(from, run)| {
            let (across, down) = (run.heading.dx() as isize, run.heading.dy() as isize * width);
            let first = from.y as isize * width + from.x as isize;
            let mut cells = (1..=run.steps as isize).map(|steps| first + steps * (across + down));
            if run.heading.is_diagonal() {
                cells.all(|cell| is_open(cell) & is_open(cell - across) & is_open(cell - down))
            } else {
                cells.all(is_open)
            }
        })
    }

    fn even_time(&self, runs: &[Run]) -> Ticks {
        let board = &self.task.board;
        let time = |run: &Run| {
            board.walk_time(
                run.steps,
                run.steps * u32::from(run.heading.is_diagonal()),
                self.task.pace,
            )
        };
        runs.iter().fold(0, |total, run| board.clock.add(total, time(run)))
    }

    /// The time of a walk to `to`, if it is allowed and nothing happens on the way.
    fn time_of(&self, mut cell: Cell, runs: &[Run], to: Cell) -> Option<Ticks> {
        let (board, stops) = (&self.task.board, self.task.stops());
        let mut left: u32 = runs.iter().map(|run| run.steps).sum();
        // A single step could join two fragile cells, and a loop may be there to spend time.
        if left < 2 && !board.kind(to).plain {
            return None;
        }
        let mut total = 0;
        for &Run { heading, steps, .. } in runs {
            for _ in 0..steps {
                let next = cell.step(heading);
                let kind = board.kind(next);
                left -= 1;
                let idle = || {
                    kind.plain
                        && kind.gives.is_none()
                        && !stops.iter().any(|stop| stop.contains(next))
                };
                if !(if left == 0 { kind.walkable } else { idle() } && board.allows(cell, heading))
                {
                    return None;
                }
                total = board.clock.add(total, board.step_time(board.time(next, kind), heading));
                cell = next;
            }
        }
        Some(total)
    }

    /// Whether a walk of time `new` may replace one of time `old`; if so, books the gain.
    fn accept(&mut self, old: Ticks, new: Ticks) -> bool {
        let clock = self.task.board.clock;
        if !clock.beats(new, old) {
            return !clock.beats(old, new);
        }
        // Arriving early could miss a schedule, and subtracting reals could lose precision.
        let may_gain = !self.task.order.waits && clock == Clock::Whole;
        if may_gain {
            self.time -= old - new;
        }
        may_gain
    }
}
