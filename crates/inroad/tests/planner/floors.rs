//! What lies between floors can be neither named, edited nor crossed.

use inroad::{Cell, Link, Place, Planner, Query, Rules, Status, Terrain, Tool, World};

fn tower(rules: &Rules, maps: [&str; 2]) -> World {
    let floor = |map| World::from_text(map, rules.clone()).unwrap();
    World::from_floors([("hall", floor(maps[0])), ("attic", floor(maps[1]))]).unwrap()
}

fn status(world: &World) -> Status {
    Planner::new().route(world, &Query::new()).unwrap().status
}

#[test]
fn anywhere_is_the_cells_of_the_floors() {
    let rules = Rules::builtin().link(Link::new("stairs", '$', '$')).build().unwrap();
    let world = tower(&rules, ["S$", "$..\n..."]);
    let mut restacked =
        World::from_terrain_ids(3, 5, world.terrain_ids().into(), world.rules().clone()).unwrap();
    restacked.set_floors(["hall", "attic"]).unwrap();
    for world in [&world, &restacked] {
        assert_eq!(world.cells_of(&"anywhere".into()).unwrap().len(), 8);
        assert_eq!((world.floor_size(0), world.floor_size(1)), (Some((2, 1)), Some((3, 2))));
        assert!(world.cells_of(&"void".into()).is_err());
    }
    let tour = Planner::new().route(&world, &Query::new().visit("anywhere").goal("anywhere"));
    assert_eq!(tour.unwrap().plan.unwrap().time(), 7);
}

#[test]
fn a_hidden_cell_is_off_its_floor() {
    let mut world = tower(&Rules::default(), ["S.", "G.."]);
    for (cell, words) in [((0, 1), "(0, 1)"), ((2, 0), "(2, 0)")] {
        let errors = [
            world.set_terrain(cell, "floor").unwrap_err(),
            world.set_time(cell, 2.).unwrap_err(),
            world.set_place("here", [Cell::from(cell)]).unwrap_err(),
            Planner::new().route(&world, &Query::new().goal(cell)).unwrap_err(),
            world.cells_of(&Place::from(cell).on_floor("hall")).unwrap_err(),
        ];
        for error in errors.map(|error| error.to_string()) {
            assert!(
                error.contains(words) && error.contains("off the 2x1 floor \"hall\""),
                "{error}"
            );
        }
        assert_eq!(world.terrain(cell), None);
    }
    let error = world.set_terrain((1, 2), "lava").unwrap_err();
    assert!(error.to_string().starts_with("cell (1, 0) on attic: "), "{error}");
}

#[test]
fn no_rules_open_the_row_between_floors() {
    let mut world = tower(&Rules::default(), ["S.", "G."]);
    let walkable = Rules::builtin().terrain(Terrain::new("void"));
    let dug = Rules::builtin().terrain(Terrain::new("void").blocked(true));
    for rules in [Rules::builtin(), walkable, dug.tool(Tool::new("dig", ["void"], "floor"))] {
        world.set_rules(rules.build().unwrap()).unwrap();
        assert_eq!(status(&world), Status::Unreachable);
    }
}
