//! The examples in the reference of `inroad`.

#[test]
fn check() -> Result<(), inroad::Error> {
    use inroad::check::{self, FaultKind, Rejection};
    use inroad::{Action, Cell, Plan, Query, Rules, World};

    let world = World::from_text("S+G", Rules::default())?;
    let moves = [(1, 0), (2, 0)].map(|cell| Action::Move(cell.into()));
    let plan = Plan::new(Cell::new(0, 0), moves, 0, 2.into());

    let Err(Rejection::Fault(fault)) = check::plan(&world, &Query::new(), &plan) else { panic!() };
    assert_eq!(fault.kind(), FaultKind::Blocked);
    assert_eq!(fault.to_string(), r#"actions[0]: (1, 0) is "door", which is blocked"#);
    Ok(())
}

#[test]
fn replay_apply() -> Result<(), Box<dyn std::error::Error>> {
    use inroad::{Action, Cell, Plan, Query, Rules, Use, World, check};

    let mut world = World::from_text("S+G", Rules::default())?;
    let door = Cell::new(1, 0);
    let plan = Plan::new(Cell::new(0, 0), [Action::Use(Use::new(0, door, door))], 1, 0.into());
    check::partial_plan(&world, &Query::new(), &plan)?.apply(&mut world)?;
    assert_eq!(world.symbol(door), Some('.'));
    Ok(())
}

#[test]
fn overview() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, Status, World};

    let rules = Rules::builtin().breaking(2, 2, Some(1)).build()?;
    let world = World::from_text("S.##.G\n..##..", rules)?;
    let route = Planner::new().route(&world, &Query::new())?;

    assert_eq!(route.status, Status::Optimal);
    let plan = route.plan.unwrap();
    assert_eq!((plan.effort(), plan.time()), (1, 5.into()));
    Ok(())
}

#[test]
fn tradeoffs() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};
    let world = World::from_text("S+G\n...", Rules::default())?;
    let plans = Planner::new().tradeoffs(&world, &Query::new())?.plans;
    let measures: Vec<_> = plans.iter().map(|plan| (plan.effort(), plan.time())).collect();
    assert_eq!(measures, [(0, 4.into()), (1, 2.into())]);
    Ok(())
}

#[test]
fn connection() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};
    let world = World::from_text("$+$+$", Rules::default())?;
    let network = Planner::new().connect(&world, &Query::new())?.network.unwrap();
    assert_eq!(network.uses().len(), 2);
    Ok(())
}

#[test]
fn world_from_fn() -> Result<(), inroad::Error> {
    use inroad::{Rules, World};

    let world = World::from_fn(3, 2, Rules::default(), |cell| if cell.x == 1 { '#' } else { '.' })?;
    assert_eq!(world.to_string(), ".#.\n.#.");
    Ok(())
}

#[test]
fn world_from_costs() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};

    let world = World::from_costs(3, 2, [1., 9., 1., 1., 1., 1.], Rules::default())?;
    let route = Planner::new().route(&world, &Query::new().start((0, 0)).goal((2, 0)))?;
    assert_eq!(route.plan.unwrap().time(), 4); // Upgraded from `4.into()`.
    Ok(())
}

#[test]
fn world_builder() -> Result<(), inroad::Error> {
    let mut builder = inroad::WorldBuilder::new(3, 2, inroad::Rules::default())?;
    builder.push_row(b"S#G")?;
    builder.push_row(b"...")?;
    assert_eq!(builder.build()?.symbol((2, 0)), Some('G'));
    Ok(())
}

#[test]
fn cell() {
    let (x, y): (usize, usize) = (3, 4);
    let cell = inroad::Cell::from([x, y]);
    assert_eq!(cell, (3, 4).into());
    assert_eq!(cell.try_into(), Ok([x, y]));
}

#[test]
fn cost() {
    use inroad::Cost;

    assert_eq!(Cost::from(4), Cost::from(4.0));
    assert_eq!(Cost::from(2.5).as_whole(), None);
    assert_eq!(Cost::from((1 << 53) + 1).to_string(), "9007199254740993");
}

#[test]
fn cost_equals() {
    let time = inroad::Cost::from(0.1 + 0.2);
    assert!(time.equals(0.3) && time.at_most(0.3) && !time.at_least(1));
}

#[test]
fn error() {
    let error = inroad::World::from_text("S?G", inroad::Rules::default()).unwrap_err();
    assert_eq!(error.kind(), inroad::ErrorKind::Unknown);
    assert_eq!(error.to_string(), "cell (1, 0): no terrain has the symbol '?'");
}

#[test]
fn field() -> Result<(), inroad::Error> {
    use inroad::{Direction, Planner, Query, Rules, World};
    let world = World::from_text("*.3G", Rules::default())?;
    let field = Planner::new().field(&world, &Query::new().direction(Direction::To).flow(true))?;
    assert_eq!((field.get((0, 0)), field.get((1, 0))), (None, Some(4.into())));
    assert_eq!(field.next_step((1, 0)), Some((2, 0).into()));
    Ok(())
}

#[test]
fn field_nearest_source() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};
    let world = World::from_text(".9...", Rules::default())?;
    let query = Query::new().start([(4, 0), (0, 0)]).allocation(true);
    let field = Planner::new().field(&world, &query)?;
    assert_eq!((field.nearest_source((2, 0)), field.nearest_source((1, 0))), (Some(0), Some(1)));
    Ok(())
}

#[test]
fn world_from_floors() -> Result<(), inroad::Error> {
    use inroad::{Link, Planner, Query, Rules, World};

    let stairs = Link::new("stairs", '$', '$').next_floor(true);
    let rules = Rules::builtin().link(stairs).build()?;
    let (ground, attic) = (World::from_text("S.$", rules.clone())?, World::from_text("$G", rules)?);
    let world = World::from_floors([("ground", ground), ("attic", attic)])?;

    let plan = Planner::new().route(&world, &Query::new())?.plan.unwrap();
    assert_eq!((plan.time(), world.locate(plan.end())), (4.into(), (1, (1, 0).into())));
    assert_eq!(world.label(plan.end()), "(1, 0) on attic");
    Ok(())
}

#[test]
fn link() -> Result<(), inroad::Error> {
    use inroad::{Link, Rules};

    // Every `$` leads to every other.
    let rules = Rules::builtin().link(Link::new("teleporter", '$', '$').time(0.0)).build()?;
    assert_eq!(rules.link_id("teleporter"), Some(0));
    Ok(())
}

#[test]
fn place() {
    use inroad::{Cell, Place};

    assert_eq!(Place::from("G"), Place::Symbol('G'));
    assert_eq!(Place::from("outside"), Place::Outside);
    assert_eq!(Place::from("door"), Place::Named("door".into()));
    assert_eq!(Place::from((3, 4)), Place::Cell(Cell::new(3, 4)));
    assert_eq!(Place::from([[3_u32, 4], [5, 6]]), Place::from([(3, 4), (5, 6)]));
}

#[test]
fn place_on_floor() {
    let place = inroad::Place::from((3, 4)).on_floor("cellar");
    assert_eq!(place.to_string(), r#"(3, 4) on floor "cellar""#);
}

#[test]
fn plan() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};
    let world = World::from_text("S.+G", Rules::default())?;
    let plan = Planner::new().route(&world, &Query::new())?.plan.unwrap();
    let text = "effort 1, time 3: start on (0, 0), east 1, use tool 0 at (2, 0), east 2";
    assert_eq!((plan.cells().count(), plan.to_string()), (4, text.into()));
    Ok(())
}

#[test]
fn query() {
    use inroad::{Objective, Query};

    let query = Query::new().start((0, 0)).via('a').minimize(Objective::Time);
    assert_eq!(query.via.len(), 1);
}

#[test]
fn rules() -> Result<(), inroad::Error> {
    use inroad::{Moves, Rules, Terrain, Tool};

    let rules = Rules::builder()
        .moves(Moves::Eight)
        .terrain(Terrain::new("grass").symbols(".SG"))
        .terrain(Terrain::new("tree").symbols("T").blocked(true))
        .tool(Tool::new("axe", ["tree"], "grass").time(5.0))
        .build()?;
    assert_eq!(rules.terrain_id("tree"), Some(1));
    Ok(())
}

#[test]
fn rules_cell_size() -> Result<(), inroad::Error> {
    use inroad::{Moves, Planner, Query, Rules, StepTime, World};

    let rules = Rules::builtin().moves(Moves::Octile).step_time(StepTime::Mean);
    let world = World::from_costs(2, 2, [1., 9., 9., 2.], rules.cell_size(3., 4.).build()?)?;
    let field = Planner::new().field(&world, &Query::new().start((0, 0)))?;
    assert_eq!(field.get((1, 1)), Some(7.5.into())); // the mean of 1 and 2, for a length of 5
    Ok(())
}

#[test]
fn seal() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};
    let mut world = World::from_text("S.*..\n....G\n..*..", Rules::default())?;
    let seal = Planner::new().seal(&world, &Query::new())?;
    assert_eq!((seal.effort, seal.enclosed.len()), (1, 5));

    seal.apply(&mut world)?;
    assert_eq!(world.to_string(), "S.*..\n...*G\n..*..");
    Ok(())
}

#[test]
fn sides() {
    use inroad::{Side, Terrain};

    let ledge = Terrain::new("ledge").entries([Side::South]);
    assert!(ledge.entries.contains(Side::South) && ledge.entries.iter().count() == 1);
}

#[test]
fn softlock() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, Status, World};
    let world = World::from_text(".<S.G", Rules::default())?;
    let softlock = Planner::new().softlock(&world, &Query::new())?;
    assert_eq!(softlock.status, Status::Stuck);
    assert_eq!(softlock.traps.unwrap(), [(0, 0).into(), (1, 0).into()]);
    Ok(())
}

#[test]
fn sources() -> Result<(), inroad::Error> {
    use inroad::{Direction, Planner, Query, Rules, World};

    // The goal on the right is worth three steps more.
    let world = World::from_text(".....", Rules::default())?;
    let mut query = Query::new().direction(Direction::To);
    query.source = [((0, 0), 0.0), ((4, 0), -3.0)].into_iter().collect();
    let field = Planner::new().field(&world, &query)?;
    assert_eq!(field.get((1, 0)), Some(0.into()));
    assert_eq!(field.get((3, 0)), Some((-2.0).into()));
    Ok(())
}

#[test]
fn terrain() {
    use inroad::{Schedule, Terrain};

    let ferry = Terrain::new("ferry").symbols("3").schedule(Schedule::every(3)).fragile(true);
    assert!(!ferry.is_plain());
}

#[test]
fn tool() {
    let bomb = inroad::Tool::new("bomb", ["wall"], "floor").size(3, 3).limit(2);
    assert!(bomb.is_wide());
}

#[test]
fn why_not() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, Setting, World};
    let world = World::from_text("S.AG", Rules::default())?;
    let why_not = Planner::new().why_not(&world, &Query::new())?.unwrap();
    assert_eq!(why_not.barriers[0].terrain, "lock_a");
    assert_eq!(why_not.remedies[0].changes, [(Setting::Holding("a".into()), 1.into())]);
    Ok(())
}

#[test]
fn world() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, Status, World};

    let mut world = World::from_text("S*G", Rules::default())?;
    let mut planner = Planner::new();
    assert_eq!(planner.route(&world, &Query::new())?.status, Status::Unreachable);

    world.set_terrain((1, 0), "door")?;
    assert_eq!(planner.route(&world, &Query::new())?.status, Status::Optimal);
    Ok(())
}

#[test]
fn planner_route() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};

    // The hole is still there on the way back.
    let world = World::from_text("S#G", Rules::builtin().breaking(1, 1, Some(1)).build()?)?;
    let route = Planner::new().route(&world, &Query::new().via('G').goal('S'))?;
    assert_eq!(route.plan.unwrap().time(), 4); // Upgraded from `4.into()`.
    Ok(())
}

#[test]
fn planner_tradeoffs() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};

    let world = World::from_text("S+G\n...", Rules::default())?;
    let plans = Planner::new().tradeoffs(&world, &Query::new())?.plans;
    let pairs: Vec<_> = plans.iter().map(|plan| (plan.effort(), plan.time().as_f64())).collect();
    assert_eq!(pairs, [(0, 4.0), (1, 2.0)]);
    Ok(())
}

#[test]
fn planner_field() -> Result<(), inroad::Error> {
    use inroad::{Cell, Direction, Planner, Query, Rules, World};

    let world = World::from_text(".5G", Rules::default())?;
    let field = Planner::new().field(&world, &Query::new().direction(Direction::To).flow(true))?;
    assert_eq!(field.get((0, 0)), Some(6.into()));
    assert_eq!(field.next_step((0, 0)), Some(Cell::new(1, 0)));
    Ok(())
}

#[test]
fn planner_matrix() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};

    let world = World::from_text("$.5$", Rules::default())?;
    let matrix = Planner::new().matrix(&world, &Query::new().points([(0, 0), (2, 0)]))?;
    assert_eq!((matrix.rows[0][1], matrix.rows[1][0]), (Some(6.into()), Some(2.into())));
    Ok(())
}

#[test]
fn planner_connect() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};

    let world = World::from_text("$+.+$\n**+**\n**$**", Rules::default())?;
    let network = Planner::new().connect(&world, &Query::new())?.network.unwrap();
    assert_eq!(network.effort(), 3);
    Ok(())
}

#[test]
fn planner_seal() -> Result<(), inroad::Error> {
    use inroad::{Place, Planner, Query, Rules, World, check};

    let world = World::from_text("**.**\n*...*\n*.G..\n*****", Rules::default())?;
    let query = Query::new().start(Place::Outside).enclose_most(true).certificate(true);
    let seal = Planner::new().seal(&world, &query)?;
    assert_eq!(seal.walls, [(2, 0).into(), (4, 2).into()]);
    assert!(check::seal(&world, &query, &seal).is_ok());
    Ok(())
}

#[test]
fn planner_chokepoints() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, World};

    let world = World::from_text("S.*..\n....G\n..*..", Rules::default())?;
    let chokepoints = Planner::new().chokepoints(&world, &Query::new())?.unwrap();
    assert_eq!(chokepoints, [(1, 1).into(), (2, 1).into(), (3, 1).into()]);
    Ok(())
}

#[test]
fn planner_softlock() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, Status, World};

    // There is one bomb, and two walls to spend it on.
    let world = World::from_text("#S#G", Rules::builtin().breaking(1, 1, Some(1)).build()?)?;
    let mut planner = Planner::new();
    let mistake = planner.softlock(&world, &Query::new())?.plan.unwrap();
    assert_eq!(mistake.uses().next().unwrap().aim, (0, 0).into());

    let route = planner.route(&world, &Query::new().after(mistake))?;
    assert_eq!(route.status, Status::Unreachable);
    Ok(())
}

#[test]
fn planner_why_not() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Rules, Setting, World};

    let rules = Rules::builtin().breaking(1, 1, Some(1)).build()?;
    let world = World::from_text("S#.#.#G", rules)?;
    let why = Planner::new().why_not(&world, &Query::new())?.unwrap();

    assert_eq!(why.reached.len(), 3);
    assert_eq!(why.barriers[0].cells, [(3, 0).into(), (5, 0).into()]);
    assert_eq!(why.remedies[0].changes, [(Setting::Limit("break".into()), 3.into())]);
    Ok(())
}

#[test]
fn limits() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::time::Duration;

    let cancelled = Arc::new(AtomicBool::new(false)); // another thread may set it
    let limits = inroad::Limits::new()
        .timeout(Duration::from_secs(2))
        .cancel_when(move || cancelled.load(Relaxed));
    inroad::Planner::new().set_limits(limits);
}
