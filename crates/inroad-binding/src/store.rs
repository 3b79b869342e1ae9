//! Worlds as bytes, which every later release reads. They are version 2 of the pickles.
//!
//! The bytes are MessagePack with the names of all keys, so a key that is added later gets its default.

use std::collections::BTreeMap;

use inroad::interface::{Data, Form, RuleSet, Table};
use inroad::{Cell, Globe, Query, Rules};
use inroad_io::Georeference;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::arrays::reading_order;
use crate::inputs::Inputs;
use crate::job::read_after;
use crate::look::query_keys;
use crate::{Answer, Result, World, invalid};

#[derive(Serialize, Deserialize, PartialEq)]
pub(crate) struct StoredWorld {
    /// As in a scenario, so with no terrains they add to the built-in rules.
    rules: Data,
    width: usize,
    height: usize,
    terrain_ids: ByteBuf,
    /// The cells whose symbol is not their terrain's first.
    symbols: BTreeMap<char, Vec<Cell>>,
    /// For each cell, the id of the terrain that its own time holds for, and that time or NaN.
    own_times: Option<(ByteBuf, ByteBuf)>,
    places: BTreeMap<String, Vec<Cell>>,
    floors: Vec<String>,
    /// Without them, a floor ends where only `void` is left.
    floor_sizes: Vec<(usize, usize)>,
    query: Data,
    offset: (i32, i32),
    georeference: Option<String>,
    /// The height of each cell, and whether the map is nothing else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    elevation: Option<(ByteBuf, bool)>,
    /// In degrees: whether the edges are joined, and the length of each kind of move from each row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    globe: Option<(bool, ByteBuf)>,
}

pub(crate) fn pack(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut packer = rmp_serde::Serializer::new(&mut bytes).with_struct_map().with_human_readable();
    value
        .serialize(&mut packer)
        .map_err(|cause| invalid(format!("it cannot be stored: {cause}")))?;
    Ok(bytes)
}

pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let mut unpacker = rmp_serde::Deserializer::from_read_ref(bytes).with_human_readable();
    T::deserialize(&mut unpacker).map_err(damaged)
}

fn to_bytes(numbers: impl Iterator<Item = f64>) -> ByteBuf {
    ByteBuf::from(Vec::from_iter(numbers.flat_map(f64::to_le_bytes)))
}

fn from_bytes(bytes: &[u8]) -> impl Iterator<Item = f64> {
    bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes)
}

fn damaged(cause: impl std::fmt::Display) -> inroad_io::Error {
    invalid(format!("what was stored is damaged, or from a newer version: {cause}"))
}

impl StoredWorld {
    /// All but the cells' own times, and where the map lies.
    fn outline(world: &inroad::World, query: &Query) -> Result<Self> {
        let unusual =
            world.rules().terrains().iter().flat_map(|terrain| terrain.symbols.chars().skip(1));
        let symbols = unusual.filter_map(|symbol| {
            let mut cells = world.cells_of(&symbol.into()).ok()?;
            cells.retain(|&cell| world.symbol(cell) == Some(symbol));
            Some((symbol, cells))
        });
        Ok(Self {
            rules: brief(world.rules()).write(),
            width: world.width(),
            height: world.height(),
            terrain_ids: ByteBuf::from(world.terrain_ids()),
            symbols: symbols.collect(),
            own_times: None,
            places: world.places().map(|(name, cells)| (name.into(), cells.into())).collect(),
            floors: world.floors().into(),
            floor_sizes: (0..world.floors().len())
                .filter_map(|floor| world.floor_size(floor))
                .collect(),
            query: query_keys(world, query)?.into(),
            offset: (0, 0),
            georeference: None,
            elevation: (world.elevation())
                .map(|heights| (to_bytes(heights.iter().copied()), world.is_bare_elevation())),
            globe: world.globe().map(|globe| {
                let of_row =
                    |row| Globe::MOVES.map(|(dx, dy)| globe.length(row, dx as i32, dy as i32));
                (globe.wraps(), to_bytes((0..world.height()).flat_map(of_row).flatten()))
            }),
        })
    }

    pub(crate) fn of(world: &inroad::World, query: &Query) -> Result<Self> {
        let own_times = world.has_cell_times().then(|| {
            let (mut ids, mut times) = (ByteBuf::new(), ByteBuf::new());
            for cell in reading_order(world) {
                let (id, time) = world.own_time(cell).unwrap_or((0, f64::NAN));
                ids.push(id);
                times.extend(time.to_le_bytes());
            }
            (ids, times)
        });
        Ok(Self { own_times, ..Self::outline(world, query)? })
    }

    pub(crate) fn restore(self) -> Result<World> {
        let file = inroad_io::Dialect::File;
        let rules = RuleSet::read(self.rules).map_err(|fault| damaged(file.error(fault)))?;
        let (ids, rules) = (self.terrain_ids.into_vec(), rules.into_builder().build()?);
        let mut map = inroad::World::from_terrain_ids(self.width, self.height, ids, rules)?;
        for (symbol, cells) in self.symbols {
            cells.into_iter().try_for_each(|cell| map.set_symbol(cell, symbol))?;
        }
        if let Some((ids, times)) = self.own_times {
            let times = from_bytes(&times);
            map.set_own_times(
                ids.iter().zip(times).map(|(&id, time)| (!time.is_nan()).then_some((id, time))),
            )?;
        }
        self.places.into_iter().try_for_each(|(name, cells)| map.set_place(name, cells))?;
        if self.floor_sizes.is_empty() {
            map.set_floors(self.floors)?;
        } else {
            map.set_sized_floors(self.floors.into_iter().zip(self.floor_sizes))?;
        }
        if let Some((heights, is_bare)) = self.elevation {
            map.restore_elevation(from_bytes(&heights).collect(), is_bare)?;
        }
        if let Some((wraps, lengths)) = self.globe {
            let mut lengths = from_bytes(&lengths);
            let next = |_, _, _| lengths.next().unwrap_or_default();
            map.set_globe(Some(Globe::new(self.height, wraps, next)?))?;
        }
        let mut keys = Table::read(self.query).map_err(|fault| damaged(file.error(fault)))?;
        read_after(&mut keys, &map)?;
        let query = Query::read(keys.into()).map_err(|fault| damaged(file.error(fault)))?;

        let mut world = World::new(map, query, Inputs::default());
        let place = |json: String| Georeference::from_json(&json).ok_or_else(|| damaged(json));
        (world.offset, world.georeference) =
            (self.offset, self.georeference.map(place).transpose()?);
        Ok(world)
    }
}

/// Leaves out the built-in terrains, which would be most of the bytes of a small level.
fn brief(rules: &Rules) -> RuleSet {
    let builtin = Rules::default();
    let keeps = |(id, tool): (usize, &inroad::Tool)| rules.tool_id(&tool.name) == Some(id);
    let is_builtin =
        rules.terrains() == builtin.terrains() && builtin.tools().iter().enumerate().all(keeps);
    let whole = RuleSet::of(&rules.to_builder());
    RuleSet { terrain: whole.terrain.filter(|_| !is_builtin), ..whole }
}

/// Whether two worlds answer alike. So where they lie does not count, nor what only edits can show.
fn are_alike(one: (&inroad::World, &Query), other: (&inroad::World, &Query)) -> Result<bool> {
    let has_same_time = |cell| one.0.time(cell) == other.0.time(cell);
    Ok(StoredWorld::outline(one.0, one.1)? == StoredWorld::outline(other.0, other.1)?
        && reading_order(one.0).all(has_same_time))
}

impl World {
    pub(crate) fn store(&self) -> Result<Vec<u8>> {
        let georeference = self.georeference.as_ref().map(Georeference::to_json);
        let stored = StoredWorld::of(&self.snapshot(), &self.query)?;
        pack(&StoredWorld { offset: self.offset, georeference, ..stored })
    }

    pub(crate) fn restore(bytes: &[u8]) -> Result<Self> {
        unpack::<StoredWorld>(bytes)?.restore()
    }

    pub(crate) fn equals(&self, other: &Self) -> Result<bool> {
        let are_alike =
            are_alike((&self.snapshot(), &self.query), (&other.snapshot(), &other.query))?;
        Ok(are_alike && self.offset == other.offset)
    }
}

impl Answer {
    pub(crate) fn equals(&self, other: &Self) -> Result<bool> {
        Ok((&self.found, &self.why_not) == (&other.found, &other.why_not)
            && are_alike((&self.world, &self.query), (&other.world, &other.query))?)
    }
}
