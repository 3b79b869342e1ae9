//! The example in the README.

use inroad::{Planner, Query, Rules, Status, World};

#[test]
fn one_bomb() -> Result<(), inroad::Error> {
    let one_bomb = Rules::builtin().breaking(2, 2, Some(1)).build()?;
    let world = World::from_text("S.##.G\n..##..", one_bomb)?;
    let route = Planner::new().route(&world, &Query::new())?;
    assert_eq!(route.status, Status::Optimal);
    Ok(())
}
