//! Says why a field to a goal may have no values.

use inroad::{Direction, Query, World};

use super::hindrances::seen;

/// A note for a field whose goal has a cell that no plan can end on, since it is blocked and no tool
/// changes it. It takes time linear in the goal's cells.
///
/// ```
/// use inroad::{Direction, Query, Rules, World};
/// use inroad_io::answer::blocked_goal;
///
/// let world = World::from_text(".#.", Rules::default())?;
/// let query = Query::new().direction(Direction::To).goal((1, 0));
/// assert!(blocked_goal(&world, &query).unwrap().starts_with("the goal (1, 0) is"));
/// assert_eq!(blocked_goal(&world, &query.within(1.0)), None);
/// # Ok::<(), inroad::Error>(())
/// ```
pub fn blocked_goal(world: &World, query: &Query) -> Option<String> {
    let world = world.seen_by(query.unit.as_deref()).ok()?;
    let is_left = query.leave_blocked && query.direction == Direction::To;
    if query.direction == Direction::From || query.within >= 1.0 {
        return None;
    }
    let world = seen(world, query);
    let has_sources = !query.source.is_empty() && query.direction == Direction::To;
    let sources = query.source.iter().map(|(place, _)| place).filter(|_| has_sources);
    let places = sources.chain((!has_sources).then_some(&query.goal));
    places.flat_map(|place| world.cells_of(place).unwrap_or_default()).find_map(|cell| {
        let name = &world.terrain(cell).filter(|terrain| terrain.blocked)?.name;
        let others = if is_left { "other " } else { "" };
        world.rules().tools().iter().all(|tool| !tool.on.contains(name)).then(|| {
            format!(
                "the goal {cell} is {name:?}, which is blocked, so no {others}cell leads to it: \
                 set `within` to 1 to end beside it"
            )
        })
    })
}
