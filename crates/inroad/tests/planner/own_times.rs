//! A cell's own time, through every edit.

use inroad::{Cell, Planner, Query, Rules, Status, Terrain, World};

fn with_mud(time: f64) -> Rules {
    Rules::builtin().terrain(Terrain::new("mud").symbols("m").time(time)).build().unwrap()
}

fn time_across(world: &World) -> Option<f64> {
    let route = Planner::new().route(world, &Query::new().start((0, 0)).goal((2, 0))).unwrap();
    assert!(matches!(route.status, Status::Optimal | Status::Unreachable));
    route.cost.and(route.plan).map(|plan| plan.time().as_f64())
}

fn raster() -> World {
    World::from_costs(3, 1, [1., 5., 1.], with_mud(2.)).unwrap()
}

#[test]
fn cells_with_no_time_of_their_own_follow_the_rules() {
    let mut world = World::from_text("SmG", with_mud(2.)).unwrap();
    world.set_time((2, 0), 3.).unwrap();
    world.set_rules(with_mud(9.)).unwrap();
    assert_eq!(time_across(&world), Some(12.));
    assert_eq!((world.own_time((1, 0)), world.own_time((2, 0))), (None, Some((0, 3.))));
}

#[test]
fn an_own_time_holds_whenever_the_cell_has_its_terrain() {
    let mut world = raster();
    for (terrain, time) in
        [("wall", None), ("floor", Some(6.)), ("mud", Some(3.)), ("floor", Some(6.))]
    {
        world.set_terrain((1, 0), terrain).unwrap();
        assert_eq!(time_across(&world), time, "{terrain}");
    }
}

#[test]
fn an_own_time_outlasts_rules_that_block_and_renumber_its_terrain() {
    let mut world = World::from_text("SmG", with_mud(2.)).unwrap();
    world.set_time((1, 0), 7.5).unwrap();
    let blocked =
        Rules::builder().terrain(Terrain::new("mud").blocked(true)).terrain(Terrain::new("floor"));
    world.set_rules(blocked.build().unwrap()).unwrap();
    assert_eq!(time_across(&world), None);
    world.set_rules(with_mud(2.)).unwrap();
    assert_eq!(time_across(&world), Some(8.5));
}

#[test]
fn a_time_blocks_and_frees_a_cell_as_a_cost_does() {
    for blocked in [-1., f64::INFINITY, f64::NAN] {
        let mut world = raster();
        world.set_time((1, 0), blocked).unwrap();
        assert_eq!((time_across(&world), &*world.terrain((1, 0)).unwrap().name), (None, "wall"));
        let mut of_costs = World::from_costs(3, 1, [1., blocked, 1.], with_mud(2.)).unwrap();
        for world in [&mut world, &mut of_costs] {
            world.set_time((1, 0), 4.).unwrap();
            assert_eq!(time_across(world), Some(5.));
        }
    }
    let mut drawn = World::from_text("S#G", Rules::default()).unwrap();
    drawn.set_time((0, 0), 2.).unwrap();
    assert!(drawn.set_time((1, 0), 4.).unwrap_err().message().contains("blocked"));
}

#[test]
fn ids_and_own_times_restore_a_world() {
    let mut world = raster();
    world.set_terrain((1, 0), "mud").unwrap();
    let mut copy = World::from_terrain_ids(3, 1, world.terrain_ids().into(), with_mud(2.)).unwrap();
    copy.set_own_times((0..3).map(|x| world.own_time(Cell::new(x, 0)))).unwrap();
    assert_eq!(time_across(&copy), Some(3.));
    copy.set_terrain((1, 0), "floor").unwrap();
    assert_eq!(time_across(&copy), Some(6.));

    for faulty in [vec![None; 2], vec![None; 4], vec![Some((200, 1.)); 3], vec![Some((0, -1.)); 3]]
    {
        assert!(copy.set_own_times(faulty).is_err());
        assert_eq!(time_across(&copy), Some(6.));
    }
}
