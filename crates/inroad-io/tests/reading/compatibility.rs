//! Files of format 1, which every later version must read in the same way.

use inroad::{CutCorners, Direction, Moves, Objective, Place, Query, Schedule, Tool};
use inroad_io::Reader;

use crate::support::*;

fn frozen(name: &str) -> String {
    format!("{}/tests/reading/format1/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_key_of_a_scenario_keeps_its_meaning() {
    let original = Reader::new().read(frozen("every_key.toml")).unwrap();
    let written = read("a.toml", original.to_toml().unwrap());
    assert_eq!(written.world.rules(), original.world.rules());
    let query = Query::new()
        .start((0, 0))
        .goal([Place::from('G'), (8, 1).into()])
        .via("camp")
        .via("key")
        .within(1.0)
        .minimize(Objective::TimeThenEffort)
        .max_effort(9)
        .max_time(99.5)
        .holding("bomb", 1)
        .depart(3)
        .direction(Direction::To)
        .flow(true)
        .join(["$", "outside"]);
    for scenario in [original, written] {
        let rules = scenario.world.rules();
        assert_eq!(scenario.query, query);
        assert_eq!((rules.moves(), rules.cut_corners()), (Moves::Eight, CutCorners::One));
        let ferry = scenario.world.terrain((7, 1)).unwrap();
        assert_eq!(
            (ferry.schedule, ferry.fragile),
            (Some(Schedule::every(5).phase(-2).open(2)), true)
        );
        let blast =
            Tool::new("blast", ["wall"], "floor").size(1, 2).effort(3).time(2.0).spends("bomb");
        assert_eq!(rules.tools(), [blast, Tool::new("ford", ["river"], "mud").limit(1)]);
        assert_eq!(place(&scenario, "dock"), [(7, 1)]);
        assert_eq!(route(&scenario), (4, 12.0));
    }
}

#[test]
fn mapping_rules_keep_their_meaning() {
    assert_eq!(
        terrains(&Reader::new().read(frozen("level.toml")).unwrap()),
        "grass void cliff lake bog road gate"
    );
    let reader = Reader::new().rules(frozen("rules.toml"));
    assert_eq!(terrains(&read_with(&reader, "a.csv", "1:2:3:4\n9:1,5:1,6:?")), "low high unknown");
    assert_eq!(terrains(&read_with(&reader, "a.pgm", "P2 3 1 9 1 2 9")), "low high unknown");
}
