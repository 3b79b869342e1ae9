//! How each terrain looks.

use inroad::{Cell, Side, Sides, Terrain, World};

use super::captions::amount;
use super::margins::{Key, Scale};
use crate::draw::marker::{Form, Marker};
use crate::draw::palette::{Colour, FLOOR, HEIGHT, OUTSIDE, SLOWNESS, rgb};
use crate::draw::scene::shortened;

const WATERS: &[&str] = &["gap", "water", "river", "canal", "moat", "lake", "sea"];

/// What a terrain means to a traveller. Terrains with one role get shades of one colour.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Slow,
    Timed,
    OneWay,
    Ice,
    Switch,
    Gate,
    Pit,
    Key,
    Lock,
    Door,
    Water,
    Breakable,
    Solid,
}

impl Role {
    fn of(terrain: &Terrain, world: &World) -> Self {
        let named = |words: &[&str]| terrain.name.split('_').any(|word| words.contains(&word));
        let changed = world.rules().tools().iter().any(|tool| tool.on.contains(&terrain.name));
        match terrain {
            Terrain { filled: Some(_), .. } => Self::Pit,
            Terrain { blocked: true, .. } if named(&["door", "gate"]) => Self::Door,
            Terrain { blocked: true, .. } if named(WATERS) => Self::Water,
            Terrain { blocked: true, .. } if changed || terrain.name == "wall" => Self::Breakable,
            Terrain { blocked: true, .. } => Self::Solid,
            Terrain { needs: Some(_), .. } => Self::Lock,
            Terrain { gives: Some(_), .. } => Self::Key,
            Terrain { unless: Some(_), .. } => Self::Gate,
            _ if terrain.switched_items().next().is_some() => Self::Switch,
            Terrain { slippery: true, .. } => Self::Ice,
            _ if terrain.is_one_way() => Self::OneWay,
            _ if !terrain.is_plain() => Self::Timed,
            _ if terrain.time > 1.0 && !world.has_cell_times() => Self::Slow,
            _ => Self::Plain,
        }
    }

    fn shades(self) -> &'static [u32] {
        match self {
            Self::Plain | Self::Slow => &[0xf6f3ec, 0xe4edd8, 0xe9e4f0, 0xdde5e8, 0xf3e2da],
            Self::Timed => &[0xc5ebe3, 0x9fd8cd, 0xdcf1f7, 0x84c4b8],
            Self::OneWay => &[0xe3dff2],
            Self::Ice => &[0xd3eefa, 0xb5dff2],
            Self::Switch => &[0xf5c9a0, 0xf0b3c0, 0xcfe3a4],
            Self::Gate => &[0xb58ac4, 0x9c7bc9],
            Self::Pit => &[0x4b3b30],
            Self::Key => &[0xf8e58c],
            Self::Lock => &[0x8a5a9e],
            Self::Door => &[0x9a6a3a, 0x74492a],
            Self::Water => &[0x9cc3e4, 0x6f9fcb],
            Self::Breakable => &[0x79808f, 0x5d7f62, 0xa39a94, 0x8c6670],
            Self::Solid => &[0x343945, 0x33503c, 0x553a44, 0x15171c],
        }
    }
}

pub struct Terrains<'a> {
    world: &'a World,
    /// By terrain id.
    colours: Vec<Colour>,
    /// The least and the greatest time, if cells have times of their own that differ.
    times: Option<(f64, f64)>,
    /// The same for the heights, which plain ground shows if it has no such times.
    heights: Option<(f64, f64)>,
}

impl<'a> Terrains<'a> {
    pub fn new(world: &'a World) -> Self {
        let slowest = present(world).filter(|(_, terrain)| !terrain.blocked);
        let slowest = slowest.fold(3.0, |most, (_, terrain)| terrain.time.max(most));
        let mut seen = Vec::new();
        let mut colours = vec![FLOOR; world.rules().terrains().len()];
        for (id, terrain) in present(world) {
            let role = Role::of(terrain, world);
            let earlier = seen.iter().filter(|&&other| other == role).count();
            seen.push(role);
            colours[id] = match role {
                Role::Slow => SLOWNESS.at((terrain.time.ln() / slowest.ln()).max(0.2) as f32),
                _ => rgb(role.shades()[earlier % role.shades().len()]),
            };
        }
        let times = time_range(world);
        let heights = world.elevation().filter(|_| times.is_none());
        Self { world, colours, times, heights: heights.and_then(|all| range(all.iter().copied())) }
    }

    /// The colour of a cell of the map or the ring.
    pub fn colour(&self, cell: Cell) -> Colour {
        let (x, y, width) = (cell.x as usize, cell.y as usize, self.world.width());
        if x >= width || y >= self.world.height() {
            return OUTSIDE;
        }
        let share = |((least, most), value): ((f64, f64), f64)| (value - least) / (most - least);
        match (self.times.zip(self.own_time(cell)), self.heights.zip(self.height(cell))) {
            (Some(time), _) => SLOWNESS.at(share(time) as f32),
            (_, Some(height)) => HEIGHT.at(share(height) as f32),
            _ => self.colours[usize::from(self.world.terrain_ids()[y * width + x])],
        }
    }

    /// What to write on a cell: its own time or its height, or a symbol that says more than its colour.
    pub fn caption(&self, cell: Cell) -> Option<String> {
        let terrain = self.world.terrain(cell)?;
        let unusual =
            |symbol: &char| !terrain.symbols.starts_with(*symbol) && !" X".contains(*symbol);
        let symbol = self.world.symbol(cell).filter(unusual).or(self.telling_symbol(terrain));
        symbol.map(String::from).or_else(|| self.own_time(cell).or(self.height(cell)).map(brief))
    }

    /// A terrain's first symbol, unless it is plain floor or wall, which fill most of a map.
    fn telling_symbol(&self, terrain: &Terrain) -> Option<char> {
        let common = Role::of(terrain, self.world) == Role::Plain && terrain.time == 1.0;
        terrain.symbols.chars().next().filter(|&symbol| !common && !"#*".contains(symbol))
    }

    pub fn keys(&self, ring: bool) -> Vec<Key> {
        let is_on_scale = |terrain: &Terrain| {
            self.times.is_some() && terrain.is_ground() || self.shows_height(terrain)
        };
        self.keys_where(ring, |terrain| !is_on_scale(terrain))
    }

    pub fn obstacle_keys(&self, ring: bool) -> Vec<Key> {
        self.keys_where(ring, |terrain| terrain.blocked)
    }

    fn keys_where(&self, ring: bool, listed: impl Fn(&Terrain) -> bool) -> Vec<Key> {
        let key = |colour, symbol, label| Key { marker: Marker(Form::Tile, colour), symbol, label };
        let listed = present(self.world).filter(|(_, terrain)| listed(terrain));
        let terrains = listed.map(|(id, terrain)| {
            key(self.colours[id], self.telling_symbol(terrain), describe(terrain))
        });
        terrains.chain(ring.then(|| key(OUTSIDE, None, "outside".into()))).collect()
    }

    pub fn scale(&self) -> Option<Scale> {
        let (ramp, label, (least, most)) = match self.times {
            Some(times) => (SLOWNESS, "time to enter", times),
            None => (HEIGHT, "height", self.heights?),
        };
        Some(Scale { ramp, label: label.into(), least: least.into(), most: most.into() })
    }

    fn shows_height(&self, terrain: &Terrain) -> bool {
        self.heights.is_some() && Role::of(terrain, self.world) == Role::Plain
    }

    fn height(&self, cell: Cell) -> Option<f64> {
        self.heights?;
        self.world.terrain(cell).filter(|terrain| self.shows_height(terrain))?;
        Some(self.world.elevation()?[cell.y as usize * self.world.width() + cell.x as usize])
    }

    fn own_time(&self, cell: Cell) -> Option<f64> {
        self.times?;
        self.world.terrain(cell).filter(|terrain| terrain.is_ground())?;
        self.world.time(cell)
    }
}

/// A number that is short enough for a cell.
pub fn brief(value: f64) -> String {
    match value {
        1e5.. => format!("{value:.0e}"),
        ..10.0 if value.fract() != 0.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

fn present(world: &World) -> impl Iterator<Item = (usize, &Terrain)> {
    world.rules().terrains().iter().enumerate().filter(|&(id, _)| world.has_terrain(id as u8))
}

fn time_range(world: &World) -> Option<(f64, f64)> {
    if !world.has_cell_times() {
        return None;
    }
    let row = |y| (0..world.width() as i32).filter_map(move |x| world.time((x, y)));
    range((0..world.height() as i32).flat_map(row))
}

/// The least and the greatest of some numbers, if they differ. NaN does not count.
fn range(numbers: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let (least, most) =
        numbers.fold((f64::MAX, f64::MIN), |(least, most), it| (it.min(least), it.max(most)));
    (least < most).then_some((least, most))
}

/// A terrain's name, and whatever about it bears on a plan.
fn describe(terrain: &Terrain) -> String {
    let item = |verb, item: &Option<String>| Some(format!("{verb} {}", shortened(item.as_ref()?)));
    let sides = |key, sides: Sides| {
        let names = Vec::from_iter(sides.iter().map(Side::name));
        (sides != Sides::ALL).then(|| {
            if names.is_empty() {
                format!("no {key}")
            } else {
                format!("{key} {}", names.join("/"))
            }
        })
    };
    let slow = !terrain.blocked && terrain.time != 1.0;
    let facts = [
        slow.then(|| format!("time {}", amount(terrain.time.into()))),
        terrain.schedule.map(|schedule| format!("period {}", schedule.period)),
        terrain.fragile.then(|| "fragile".to_owned()),
        sides("exits", terrain.exits),
        sides("entries", terrain.entries),
        item("needs", &terrain.needs.as_ref().map(ToString::to_string)),
        item("unless", &terrain.unless),
        item("gives", &terrain.gives),
        item("toggles", &terrain.toggles),
        item("sets", &terrain.sets),
        item("clears", &terrain.clears),
        item("presses", &terrain.presses),
        terrain.slippery.then(|| "slippery".to_owned()),
        item("fills to", &terrain.filled),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    let name = shortened(&terrain.name);
    if facts.is_empty() { name } else { format!("{name} ({})", facts.join(", ")) }
}
