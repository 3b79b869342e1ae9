//! Plans and networks as the frames of a replay.

use inroad::check::{self, Replay};
use inroad::{
    Action, Cell, Compass, Moves, Network, Place, Plan, Query, Schedule, Terrain, Use, World,
};
use serde::Serialize;

use super::palette::Colour;
use super::scene::{printable, shortened};

/// A longer list of frames or changes is sampled evenly, and a longer one of gates is left out.
const MOST_ENTRIES: usize = 20_000;

/// One plan or network. Its parts say after how many actions they apply.
#[derive(Debug, Serialize)]
pub struct Track {
    name: String,
    colour: Colour,
    /// Whether the frames are those of one traveller, with a clock.
    walks: bool,
    /// The width and height of that traveller, in cells.
    body: (u32, u32),
    frames: Vec<Frame>,
    changes: Vec<Change>,
    gates: Vec<Gate>,
    /// Where the blocks stand at the start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocks: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pushes: Vec<Push>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    locks: Vec<Locks>,
}

/// A block goes from a cell to another, or to none if it fills a pit.
#[derive(Debug, Serialize)]
struct Push {
    action: usize,
    cell: [i32; 2],
    to: Option<[i32; 2]>,
}

/// The cells of a terrain that switches or plates move, and the actions that close and open them in turn.
#[derive(Debug, Serialize)]
struct Locks {
    cells: Vec<[i32; 2]>,
    swings: Vec<usize>,
}

#[derive(Debug, Serialize)]
struct Frame {
    action: usize,
    cell: [i32; 2],
    effort: u64,
    time: f64,
    /// What was done, unless it was a move.
    #[serde(skip_serializing_if = "Option::is_none")]
    deed: Option<String>,
    /// How many links have been taken. The trail breaks where this changes.
    #[serde(skip_serializing_if = "is_zero")]
    walk: usize,
    /// The [`direction`] that is faced, if turns take time.
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<[f32; 2]>,
}

#[derive(Debug, Serialize)]
struct Change {
    action: usize,
    cell: [i32; 2],
}

/// A cell that is open when `(time + offset) % period < open`.
#[derive(Debug, Serialize)]
struct Gate {
    action: usize,
    cell: [i32; 2],
    offset: i128,
    period: u32,
    open: u32,
}

impl Track {
    pub fn of_plan(
        world: &World,
        query: &Query,
        plan: &Plan,
        replay: &Replay,
        name: String,
        colour: Colour,
    ) -> Self {
        let (mut here, mut effort, mut walk) = (plan.start(), 0, 0);
        let facing = |action: usize| Some(direction(world, (*replay.facings().get(action)?)?));
        let mut pushes = replay.pushes().iter().peekable();
        let frames = (1..).zip(plan.actions()).zip(replay.times()).map(|((action, done), time)| {
            walk += usize::from(matches!(done, Action::Link { .. }));
            let deed = match done {
                Action::Move(to) => {
                    here = to;
                    pushes.next_if(|push| push.action + 1 == action).map(|_| {
                        effort += 1;
                        "push the block from".to_owned()
                    })
                }
                Action::Use(used) => Some(spend(world, used, &mut effort)),
                Action::Wait(ticks) => Some(format!("wait {ticks} at")),
                Action::Link { link, to } => {
                    here = to;
                    Some(format!(
                        "take {} to",
                        printable(&shortened(&world.rules().links()[link].name))
                    ))
                }
                _ => Some("act at".to_owned()),
            };
            Frame {
                action,
                cell: pair(here),
                effort,
                time: time.as_f64(),
                deed,
                walk,
                facing: facing(action),
            }
        });
        let mut track = Self::new(name, colour, plan.start(), frames, replay);
        (track.walks, track.body, track.frames[0].facing) = (true, world.rules().body(), facing(0));
        (track.gates, track.locks) = (gates(world, query.depart, replay), locks(world, replay));
        if replay.pushes().len() <= MOST_ENTRIES {
            let push = |push: &check::Push| {
                let to = (!push.is_lost).then(|| pair(push.to));
                Push { action: push.action + 1, cell: pair(push.from), to }
            };
            track.blocks = replay.blocks_after(0).into_iter().map(pair).collect();
            track.pushes = replay.pushes().iter().map(push).collect();
        }
        track
    }

    /// Says of its last action that it is the mistake.
    pub fn end_in_mistake(&mut self) {
        if let Some(Frame { deed, .. }) = self.frames.last_mut() {
            *deed = Some(format!("the mistake: {}", deed.as_deref().unwrap_or("move to")));
        }
    }

    /// `None` if the network has no uses, and so nothing to replay.
    pub fn of_network(
        world: &World,
        network: &Network,
        replay: &Replay,
        colour: Colour,
    ) -> Option<Self> {
        let mut effort = 0;
        let frames = (1..).zip(network.uses()).map(|(action, &(from, used))| {
            let deed = Some(spend(world, used, &mut effort));
            Frame { action, cell: pair(from), effort, time: 0.0, deed, walk: 0, facing: None }
        });
        Some(Self::new("network".into(), colour, network.uses().first()?.0, frames, replay))
    }

    fn new(
        name: String,
        colour: Colour,
        start: Cell,
        frames: impl Iterator<Item = Frame>,
        replay: &Replay,
    ) -> Self {
        let deed = Some("start at".to_owned());
        let first = Frame {
            action: 0,
            cell: pair(start),
            effort: 0,
            time: 0.0,
            deed,
            walk: 0,
            facing: None,
        };
        let changes = replay.changes().iter();
        let changes = changes.map(|made| Change { action: made.action + 1, cell: pair(made.cell) });
        let earlier =
            replay.earlier_changes().iter().map(|made| Change { action: 0, cell: pair(made.cell) });
        let count = replay.earlier_changes().len() + replay.changes().len();
        Self {
            name,
            colour,
            walks: false,
            body: (1, 1),
            frames: std::iter::once(first).chain(sampled(frames, replay.times().len())).collect(),
            changes: sampled(earlier.chain(changes), count).collect(),
            gates: Vec::new(),
            blocks: Vec::new(),
            pushes: Vec::new(),
            locks: Vec::new(),
        }
    }
}

/// A line of length 1 that points one way in a picture.
pub fn direction(world: &World, facing: Compass) -> [f32; 2] {
    const STEEP: f32 = 0.866;
    let rules = world.rules();
    let (across, down) = match (rules.moves(), rules.stagger().shifts_rows()) {
        (Moves::Hex, true) => (0.5, STEEP),
        (Moves::Hex, false) => (STEEP, 0.5),
        _ => (std::f32::consts::FRAC_1_SQRT_2, std::f32::consts::FRAC_1_SQRT_2),
    };
    match facing {
        Compass::North => [0.0, -1.0],
        Compass::Northeast => [across, -down],
        Compass::East => [1.0, 0.0],
        Compass::Southeast => [across, down],
        Compass::South => [0.0, 1.0],
        Compass::Southwest => [-across, down],
        Compass::West => [-1.0, 0.0],
        _ => [-across, -down],
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

fn pair(cell: Cell) -> [i32; 2] {
    [cell.x, cell.y]
}

/// Adds the effort of a use, and describes it.
fn spend(world: &World, used: Use, effort: &mut u64) -> String {
    let tool = &world.rules().tools()[used.tool];
    *effort += u64::from(tool.effort);
    format!(
        "use {} on {} from",
        printable(&shortened(&tool.name)),
        printable(&world.label(used.aim))
    )
}

/// Evenly spaced ones of `count` items, the last among them.
fn sampled<T>(items: impl Iterator<Item = T>, count: usize) -> impl Iterator<Item = T> {
    let stride = count.div_ceil(MOST_ENTRIES).max(1);
    items.skip(count.saturating_sub(1) % stride).step_by(stride)
}

fn locks(world: &World, replay: &Replay) -> Vec<Locks> {
    let of_terrain = |(id, terrain): (u8, &Terrain)| {
        let swings = replay.swings().iter().filter(|swing| swing.terrain == id);
        let swings = Some(Vec::from_iter(swings.map(|swing| swing.actions)));
        let swings = swings.filter(|swings| (1..=MOST_ENTRIES).contains(&swings.len()))?;
        let cells = world.cells_of(&Place::Named(terrain.name.clone())).ok()?;
        (cells.len() <= MOST_ENTRIES)
            .then(|| Locks { cells: cells.into_iter().map(pair).collect(), swings })
    };
    (0..=u8::MAX).zip(world.rules().terrains()).filter_map(of_terrain).collect()
}

/// The cells with a schedule, those that the plan builds included.
fn gates(world: &World, depart: i64, replay: &Replay) -> Vec<Gate> {
    let tick =
        i128::from(depart) + i128::from(replay.earlier_time().as_whole().unwrap_or_default());
    let gate = |action, cell, terrain: u8| {
        let Schedule { period, phase, open, .. } =
            world.rules().terrains()[usize::from(terrain)].schedule?;
        let offset = (tick - i128::from(phase)).rem_euclid(period.into());
        Some(Gate { action, cell, offset, period, open })
    };
    let cell = |index: usize| [index % world.width(), index / world.width()].map(|n| n as i32);
    let terrains = world.terrain_ids().iter().enumerate();
    let given = terrains.filter_map(|(index, &terrain)| gate(0, cell(index), terrain));
    let earlier =
        replay.earlier_changes().iter().filter_map(|made| gate(0, pair(made.cell), made.terrain));
    let built = replay.changes().iter();
    let built = built.filter_map(|made| gate(made.action + 1, pair(made.cell), made.terrain));
    let gates: Vec<_> = given.chain(earlier).chain(built).take(MOST_ENTRIES + 1).collect();
    if gates.len() > MOST_ENTRIES { Vec::new() } else { gates }
}
