//! Maps that share their structure.

use rustc_hash::FxHashMap;

use crate::model::Stop;
use crate::runtime::Meter;

/// One map of a [`PersistentMaps`]. Equal maps have equal ids, and the default is the empty map.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct MapId(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Leaf {
        key: u32,
        value: u32,
    },
    /// Its keys have the bits of `middle` above its lowest set bit, and differ in that one.
    Branch {
        middle: u32,
        below: MapId,
        above: MapId,
    },
}

/// Maps from `u32` to `u32` that never change, as hash-consed Patricia trees. To add a key makes a
/// new map of at most 32 new nodes, so a search keeps a map for each state in linear memory.
#[derive(Debug, Default)]
pub(crate) struct PersistentMaps {
    nodes: Vec<Node>,
    ids: FxHashMap<Node, MapId>,
}

impl PersistentMaps {
    #[inline]
    fn node(&self, map: MapId) -> Option<Node> {
        self.nodes.get((map.0 as usize).wrapping_sub(1)).copied()
    }

    #[inline]
    pub fn get(&self, mut map: MapId, wanted: u32) -> Option<u32> {
        loop {
            match self.node(map)? {
                Node::Leaf { key, value } => return (key == wanted).then_some(value),
                Node::Branch { middle, below, above } => {
                    map = if wanted < middle { below } else { above };
                }
            }
        }
    }

    /// Adds the keys of a map to a list, in order.
    pub fn collect_keys(&self, map: MapId, keys: &mut Vec<u32>) {
        match self.node(map) {
            None => {}
            Some(Node::Leaf { key, .. }) => keys.push(key),
            Some(Node::Branch { below, above, .. }) => {
                self.collect_keys(below, keys);
                self.collect_keys(above, keys);
            }
        }
    }

    /// The map in which each of some keys, given in order, has this value.
    pub fn insert(
        &mut self,
        meter: &mut Meter,
        map: MapId,
        keys: &[u32],
        value: u32,
    ) -> Result<MapId, Stop> {
        let (Some(&first), Some(&last)) = (keys.first(), keys.last()) else { return Ok(map) };
        let node = self.node(map);
        let (low, high) = match node {
            None => (first, last),
            Some(Node::Leaf { key, .. }) => (key, key),
            Some(Node::Branch { middle, .. }) => (middle - 1, middle),
        };
        let (least, most) = (low.min(first), high.max(last));
        let Some(bit) = (least ^ most).checked_ilog2() else {
            return self.intern(meter, Node::Leaf { key: first, value });
        };
        let middle = most >> bit << bit;
        let (below, above) = match node {
            Some(Node::Branch { middle: own, below, above }) if own == middle => (below, above),
            _ if high < middle => (map, MapId::default()),
            _ => (MapId::default(), map),
        };
        let (lower, higher) = keys.split_at(keys.partition_point(|&key| key < middle));
        let below = self.insert(meter, below, lower, value)?;
        let above = self.insert(meter, above, higher, value)?;
        self.intern(meter, Node::Branch { middle, below, above })
    }

    /// The map in which a key's value, which is 0 where it is absent, is one more.
    pub fn increment(&mut self, meter: &mut Meter, map: MapId, key: u32) -> Result<MapId, Stop> {
        self.insert(meter, map, &[key], self.get(map, key).unwrap_or(0) + 1)
    }

    fn intern(&mut self, meter: &mut Meter, node: Node) -> Result<MapId, Stop> {
        meter.tick(10)?;
        meter.reserve(&mut self.nodes, 1)?;
        meter.reserve_entry(&mut self.ids)?;
        Ok(*self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            MapId(self.nodes.len() as u32)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_has_one_id_in_whatever_order_it_was_made() -> Result<(), Stop> {
        let (mut maps, meter) = (PersistentMaps::default(), &mut Meter::unlimited());
        let keys = [0, 1, 7, 8, 9, 1000, 1 << 31, u32::MAX];
        let at_once = maps.insert(meter, MapId::default(), &keys, 1)?;
        for stride in [1, 3, 5, 7] {
            let mut shuffled = (0..keys.len()).map(|at| keys[at * stride % keys.len()]);
            let map =
                shuffled.try_fold(MapId::default(), |map, key| maps.increment(meter, map, key))?;
            assert_eq!(map, at_once);
        }
        let (later, mut listed) = (maps.increment(meter, at_once, 8)?, Vec::new());
        maps.collect_keys(later, &mut listed);
        assert_eq!(listed, keys);
        assert_eq!([7, 8, 10].map(|key| maps.get(later, key)), [Some(1), Some(2), None]);
        assert_eq!(maps.get(at_once, 8), Some(1));
        Ok(())
    }
}
