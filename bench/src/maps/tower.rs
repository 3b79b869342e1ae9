//! Floors that stairs join.

use fastrand::Rng;
use inroad::{Link, Place, Rules, World};

use super::{Family, Map, Point, cell};

/// A floor and a point on it.
pub type Spot = (usize, Point);

/// Maps of one size, and stairs that lead from a cell to the same cell of the next floor.
#[derive(Debug)]
pub struct Tower {
    pub floors: Vec<Map>,
    /// The lower end of each flight.
    pub stairs: Vec<Spot>,
    /// The largest region of each floor, in which its stairs are.
    pub regions: Vec<Vec<Point>>,
}

impl Tower {
    /// With up to `flights` from each floor to the next.
    pub fn new(family: Family, size: usize, floors: usize, flights: usize, seed: u64) -> Self {
        let floors: Vec<_> = (seed..).take(floors).map(|seed| family.map(size, seed)).collect();
        let mut regions: Vec<_> = floors.iter().map(Map::largest_region).collect();
        regions.iter_mut().for_each(|region| region.sort_unstable());
        let (mut stairs, mut rng) = (Vec::new(), Rng::with_seed(seed));
        for (floor, pair) in regions.windows(2).enumerate() {
            let shared = pair[0].iter().filter(|point| pair[1].binary_search(point).is_ok());
            stairs.extend(rng.choose_multiple(shared, flights).into_iter().map(|&at| (floor, at)));
        }
        Self { floors, stairs, regions }
    }

    pub fn world(&self) -> Result<World, inroad::Error> {
        let on = |floor: usize, point| Place::from(cell(point)).on_floor(floor.to_string());
        let floors = self.floors.iter().enumerate();
        let floors = floors.map(|(at, map)| Ok((at.to_string(), map.world(&Rules::default())?)));
        let mut world = World::from_floors(floors.collect::<Result<Vec<_>, inroad::Error>>()?)?;
        let mut rules = world.rules().to_builder();
        for (flight, &(floor, at)) in self.stairs.iter().enumerate() {
            rules =
                rules.link(Link::new(format!("stairs{flight}"), on(floor, at), on(floor + 1, at)));
        }
        world.set_rules(rules.build()?)?;
        Ok(world)
    }
}
