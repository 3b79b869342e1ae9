//! Each fixed limit is reached, and refused by name just past it.

use inroad::{
    Error, ErrorKind, MAX_CELLS, Objective, Place, Query, Rules, RulesBuilder, Schedule, Terrain,
    Tool, World, WorldBuilder,
};

use crate::support::{best, world};

const LONGEST: f64 = u32::MAX as f64;

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, limit: &str) {
    let error = result.err().expect("a refusal");
    assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    assert!(error.message().contains(limit), "{error}");
}

fn floor() -> RulesBuilder {
    Rules::builder().terrain(Terrain::new("floor").symbols(".SG"))
}

/// A symbol for each number.
fn symbol(number: u32) -> char {
    char::from_u32(0x100 + number).unwrap()
}

fn corridor(symbols: impl Iterator<Item = char>, rules: RulesBuilder) -> World {
    world(&format!("S{}G", String::from_iter(symbols)), rules)
}

#[test]
fn cells() {
    WorldBuilder::new(1 << 15, 1 << 15, Rules::default()).unwrap();
    for (width, height) in [(MAX_CELLS + 1, 1), (1 << 15, (1 << 15) + 1), (usize::MAX, usize::MAX)]
    {
        assert_refused(WorldBuilder::new(width, height, Rules::default()), "2^30");
        assert_refused(
            World::from_costs(width, height, std::iter::repeat(1.0), Rules::default()),
            "2^30",
        );
        assert_refused(
            World::from_terrain_ids(width, height, Vec::new(), Rules::default()),
            "2^30",
        );
    }
}

#[test]
fn terrains() {
    let terrain = |number: u32| {
        Terrain::new(format!("t{number}")).symbols(symbol(number)).time(number.into())
    };
    let rules = |count| (1..count).map(terrain).fold(floor(), RulesBuilder::terrain);
    let world = corridor((1..256).map(symbol), rules(256));
    assert_eq!(best(&world, &Query::new()), Some((0, 255 * 128 + 1)));
    assert_eq!(best(&world, &Query::new().start(symbol(255)).goal("outside")), Some((0, 1)));
    assert_refused(rules(257).build(), "256");
}

#[test]
fn tools() {
    let rules = |count| {
        (0..count).fold(floor(), |rules, number| {
            let name = format!("t{number}");
            let tool = Tool::new(&name, [&name], "floor").effort(number).limit(2);
            rules.terrain(Terrain::new(name).symbols(symbol(number)).blocked(true)).tool(tool)
        })
    };
    let twice = || (0..16).chain(0..16).map(symbol);
    assert_eq!(best(&corridor(twice(), rules(16)), &Query::new()), Some((240, 33)));
    assert_eq!(best(&corridor(twice().chain([symbol(15)]), rules(16)), &Query::new()), None);
    assert_refused(rules(17).build(), "16");
}

#[test]
fn items() {
    let rules = |count| {
        (0..count).fold(floor(), |rules, item| {
            let new = |number| Terrain::new(format!("t{number}")).symbols(symbol(number));
            rules
                .terrain(new(2 * item).gives(item.to_string()))
                .terrain(new(2 * item + 1).needs(item.to_string()))
        })
    };
    assert_eq!(best(&corridor((0..128).map(symbol), rules(64)), &Query::new()), Some((0, 129)));
    assert_eq!(
        best(&corridor((0..126).chain([127, 126]).map(symbol), rules(64)), &Query::new()),
        None
    );
    assert_refused(rules(65).build(), "64");
}

#[test]
fn footprints() {
    let walls =
        |count| corridor(std::iter::repeat_n('#', count), Rules::builtin().breaking(64, 64, None));
    assert_eq!(best(&walls(64), &Query::new()), Some((1, 65)));
    assert_eq!(best(&walls(65), &Query::new()), Some((2, 66)));
    for (width, height) in [(65, 1), (1, 65), (u32::MAX, u32::MAX)] {
        assert_refused(Rules::builtin().breaking(width, height, None).build(), "64x64");
    }
}

#[test]
fn periods() {
    let timed = |symbol: char, period| {
        Terrain::new(symbol).symbols(symbol).schedule(Schedule::every(period))
    };
    let rules = floor().terrain(timed('p', 1_000_000)).terrain(timed('q', 999_999));
    assert_eq!(best(&world("Sp.qG", rules), &Query::new()), Some((0, 1_999_999)));
    assert_refused(floor().terrain(timed('p', 1_000_001)).build(), "1000000");
}

#[test]
fn the_time_and_effort_of_one_action() {
    let tar = |time| Terrain::new("tar").time(time);
    let open = |time| Tool::new("open", ["door"], "tar").effort(u32::MAX).time(time);
    let rules = |step, use_| Rules::builtin().terrain(tar(step)).tool(open(use_));
    let (world, most) = (world("S+++G", rules(LONGEST, LONGEST)), u64::from(u32::MAX));
    for &objective in Objective::ALL {
        assert_eq!(best(&world, &Query::new().minimize(objective)), Some((3 * most, 6 * most + 1)));
    }
    assert_refused(rules(LONGEST + 1.0, 0.0).build(), "2^32");
    assert_refused(rules(0.0, LONGEST + 1.0).build(), "2^32");
}

#[test]
fn the_time_of_one_cell() {
    let raster = |time| World::from_costs(2, 1, [1.0, time], Rules::default());
    let mut world = raster(LONGEST).unwrap();
    assert_eq!(best(&world, &Query::new().start((0, 0)).goal((1, 0))), Some((0, u32::MAX.into())));
    assert_refused(raster(LONGEST + 1.0), "2^32");
    assert_refused(world.set_time((0, 0), LONGEST + 1.0), "2^32");
}

#[test]
fn whole_totals_stay_exact_beyond_two_to_the_53() {
    let length = (1 << 21) + 2;
    let world =
        World::from_costs(length, 1, std::iter::repeat_n(LONGEST, length), Rules::default())
            .unwrap();
    let query = Query::new().start((0, 0)).goal((length as i32 - 1, 0));
    assert_eq!(best(&world, &query), Some((0, (length as u64 - 1) * u64::from(u32::MAX))));
}

#[test]
fn lists_of_places_nest_only_so_deep() {
    let nested = |depth| (0..depth).fold(Place::from('G'), |place, _| Place::Any(vec![place]));
    let world = world("SG", floor());
    assert_eq!(best(&world, &Query::new().goal(nested(64))), Some((0, 1)));
    assert_refused(world.cells_of(&nested(65)), "64");
}
