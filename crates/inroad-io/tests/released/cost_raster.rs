//! Least-cost analysis on a raster: the time to every cell, and the best route to one.

use std::error::Error;

use inroad::{Moves, Planner, Query, Rules, World};

const WIDTH: usize = 60;
const HEIGHT: usize = 20;

/// The time to cross a cell: more on a hill, and no data in a lake.
fn cost(x: usize, y: usize) -> f64 {
    let distance = |at_x: f64, at_y: f64| (x as f64 - at_x).hypot(y as f64 - at_y);
    if distance(42.0, 13.0) < 6.0 { f64::NAN } else { 1.0 + (9.0 - distance(20.0, 6.0)).max(0.0) }
}

fn main() -> Result<(), Box<dyn Error>> {
    let costs = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| cost(x, y)));
    let rules = Rules::builtin().moves(Moves::Octile).build()?;
    let mut world = World::from_costs(WIDTH, HEIGHT, costs, rules)?;
    let (camp, town) = ([0, 5], [WIDTH - 1, HEIGHT - 5]);
    let (mut planner, query) = (Planner::new(), Query::new().start(camp).goal(town));

    let field = planner.field(&world, &query)?;
    let near = field.values().flatten().filter(|time| time.at_most(30)).count();
    println!("{near} cells are within a time of 30 from the camp.");

    let plan = planner.route(&world, &query)?.plan.ok_or("the town is cut off")?;
    assert!(field.get(town).is_some_and(|time| time.equals(plan.time())));
    plan.cells().try_for_each(|cell| world.set_symbol(cell, '$'))?;
    println!("The route to the town takes {:.1}:\n{world}", plan.time().as_f64());
    Ok(())
}

#[test]
fn the_route_agrees_with_the_field() -> Result<(), Box<dyn Error>> {
    main()
}
