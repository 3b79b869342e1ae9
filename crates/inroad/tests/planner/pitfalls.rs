//! Levels on which a plausible shortcut gives a wrong answer. Each name states the truth.

use inroad::{
    CutCorners, Digits, Moves, Objective, Planner, Query, Rules, RulesBuilder, Schedule, Status,
    Terrain, Tool, World, check,
};

use crate::support::{best, world};

fn quickest(world: &World, query: Query) -> Option<u64> {
    best(world, &query.minimize(Objective::Time)).map(|(_, time)| time)
}

fn least_effort(world: &World, query: Query) -> Option<u64> {
    best(world, &query.minimize(Objective::Effort)).map(|(effort, _)| effort)
}

/// The effort and time of the cheapest network.
fn network(world: &World, query: Query) -> (u64, u64) {
    let connection = Planner::new().connect(world, &query).unwrap();
    assert_eq!(connection.status, Status::Optimal);
    let network = connection.network.unwrap();
    check::network(world, &query, &network).unwrap();
    (network.effort(), network.time().as_whole().unwrap())
}

fn breaking(width: u32, height: u32, limit: Option<u32>) -> RulesBuilder {
    Rules::builtin().breaking(width, height, limit)
}

/// Each door takes one `a`.
fn small_keys() -> RulesBuilder {
    Rules::builtin().tool(Tool::new("open", ["door"], "floor").spends("a"))
}

fn timed(symbol: char, schedule: Schedule) -> Terrain {
    Terrain::new(format!("timed {symbol}")).symbols(symbol).schedule(schedule)
}

#[test]
fn a_slower_arrival_with_a_bomb_left_is_kept() {
    let world = world("S#..#.G/.*.****/.*.****/...****", breaking(1, 1, Some(1)));
    assert_eq!(quickest(&world, Query::new()), Some(12));
}

#[test]
fn a_small_key_is_not_wasted_on_a_shortcut() {
    let world = world("Sa+.+G/*.*.**/*...**", small_keys());
    assert_eq!(quickest(&world, Query::new()), Some(9));
}

#[test]
fn a_key_does_not_open_the_door_before_it() {
    assert_eq!(best(&world("S.+a/**.G", small_keys()), &Query::new()), None);
    assert_eq!(best(&world("S.Bb/**.G", small_keys()), &Query::new()), None);
}

#[test]
fn a_small_key_opens_one_door_however_often_its_cell_is_visited() {
    assert_eq!(best(&world("aS+.+G", small_keys()), &Query::new()), None);
    assert_eq!(best(&world("aaS+.+G", small_keys()), &Query::new()), Some((2, 8)));
}

#[test]
fn keys_found_from_different_starts_are_not_pooled() {
    assert_eq!(
        best(&world("bS*Sc/*.*.*/*B*B*/*C*C*/*.G.*", Rules::builtin()), &Query::new()),
        None
    );
}

#[test]
fn a_door_before_a_key_is_paid_once() {
    assert_eq!(
        best(&world("c++.SCG", Rules::builtin()), &Query::new().max_effort(2)),
        Some((2, 10))
    );
}

#[test]
fn fewer_steps_may_take_longer() {
    assert_eq!(quickest(&world("S77G/.**./....", Rules::builtin()), Query::new()), Some(7));
}

#[test]
fn a_huge_time_is_no_wall_and_its_sums_do_not_wrap() {
    let rules =
        Rules::builtin().terrain(Terrain::new("tar").symbols("t").time(f64::from(u32::MAX)));
    let world = world("Stt.ttG", rules);
    assert_eq!(quickest(&world, Query::new()), Some(4 * u64::from(u32::MAX) + 2));
    let field = Planner::new().field(&world, &Query::new()).unwrap();
    assert_eq!(field.get((1, 0)), Some(u64::from(u32::MAX).into()));
}

#[test]
fn of_the_nearest_cells_the_cheapest_is_given() {
    let world = world("...../..*../.*G*./..*../...S.", Rules::builtin());
    let nearest =
        Planner::new().route(&world, &Query::new().nearest(true)).unwrap().nearest.unwrap();
    assert_eq!((nearest.status, nearest.plan.unwrap().time()), (Status::Optimal, 1.into()));
}

#[test]
fn touching_cells_of_one_schedule_may_never_line_up() {
    let rules = |open| Rules::builtin().terrain(timed('p', Schedule::every(5).open(open)));
    assert_eq!(best(&world("SpppG", rules(2)), &Query::new()), None);
    assert_eq!(best(&world("SpppG", rules(3)), &Query::new()), Some((0, 8)));
}

#[test]
fn the_earliest_arrival_may_be_of_no_use() {
    let rules = Rules::builtin()
        .terrain(timed('p', Schedule::every(3)))
        .terrain(timed('q', Schedule::every(7)));
    assert_eq!(quickest(&world("SpqG", rules), Query::new()), Some(8));
}

#[test]
fn walking_in_no_time_is_no_way_to_wait() {
    let rules = Rules::builtin().terrain(timed('p', Schedule::every(4)).time(0.0));
    assert_eq!(quickest(&world("S00pG/*00**", rules), Query::new().depart(1)), Some(4));
}

#[test]
fn a_hole_is_still_there_on_the_way_back() {
    let there_and_back = Query::new().via('G').goal('S');
    assert_eq!(best(&world("S#G", breaking(1, 1, Some(1))), &there_and_back), Some((1, 4)));
    assert_eq!(best(&world("S.###G", breaking(3, 2, Some(1))), &there_and_back), Some((1, 10)));
}

#[test]
fn a_bridge_is_still_there_on_the_way_back() {
    let world = world("S.~G", Rules::builtin().digits(Digits::Periods).bridging(5, Some(1)));
    assert_eq!(quickest(&world, Query::new().via('G').goal('S')), Some(12));
}

#[test]
fn a_hole_may_be_left_and_entered_again() {
    assert_eq!(best(&world("*....*/S#88#G", breaking(4, 1, None)), &Query::new()), Some((1, 7)));
}

#[test]
fn rock_shields_what_lies_behind_it() {
    assert_eq!(least_effort(&world("*....*/S#**#G", breaking(4, 1, None)), Query::new()), Some(2));
}

#[test]
fn a_door_shields_even_once_it_is_open() {
    assert_eq!(least_effort(&world("S#+#G", breaking(3, 1, None)), Query::new()), Some(3));
    assert_eq!(best(&world("S#+#G", breaking(3, 1, Some(1))), &Query::new()), None);
}

#[test]
fn corners_read_the_map_as_it_was() {
    let rules = |corners| breaking(3, 3, None).moves(Moves::Eight).cut_corners(corners);
    assert_eq!(best(&world("S##/###/##G", rules(CutCorners::Never)), &Query::new()), Some((1, 4)));
    assert_eq!(best(&world("S##/###/##G", rules(CutCorners::Always)), &Query::new()), Some((1, 2)));
}

#[test]
fn a_footprint_may_cover_the_traveller() {
    let world = world("a/#/S/#/A/G", breaking(1, 3, Some(1)));
    assert_eq!(best(&world, &Query::new()), Some((1, 7)));
}

/// The gap can be bridged only from the plank, and entered only from the lift.
fn plank_and_lift(lift: Schedule) -> World {
    let rules = Rules::builtin().terrain(Terrain::new("plank").symbols("p").fragile(true));
    let lay = Tool::new("lay", ["gap"], "plank").time(2.0);
    world("*G*/L~*/Sp*", rules.terrain(timed('L', lift)).tool(lay))
}

#[test]
fn a_bridge_may_be_built_from_one_side_and_entered_from_another() {
    assert_eq!(best(&plank_and_lift(Schedule::every(3)), &Query::new()), Some((1, 8)));
}

#[test]
fn to_build_beforehand_may_save_time() {
    let world = plank_and_lift(Schedule::every(20).phase(9).open(3));
    assert_eq!(quickest(&world, Query::new()), Some(11));
}

#[test]
fn a_footprint_may_reach_beyond_the_ring() {
    let world = world("***##/#.###/##*#*", breaking(3, 5, None));
    assert_eq!(best(&world, &Query::new().start("outside").goal((2, 1))), Some((1, 3)));
}

#[test]
fn a_network_shares_its_cells() {
    assert_eq!(network(&world("$...$/...../$...$", Rules::builtin()), Query::new()), (0, 5));
}

#[test]
fn a_network_is_dug_from_where_somebody_can_stand() {
    assert_eq!(network(&world("$/#/+/#/$", breaking(1, 3, None)), Query::new()).0, 3);
}

#[test]
fn a_punch_from_a_doorway_opens_one_side() {
    assert_eq!(network(&world("$*/#*/+$/#*/$*", breaking(1, 3, None)), Query::new()).0, 3);
}

#[test]
fn three_branches_do_not_meet_for_the_price_of_one_footprint() {
    assert_eq!(network(&world("**$/**#/$##/**#/**$", breaking(2, 2, None)), Query::new()).0, 2);
}

#[test]
fn a_region_spreads_through_the_ring() {
    let world = world("***/#$*/***/***/#$*/***", breaking(2, 4, None));
    assert_eq!(network(&world, Query::new().join(["$", "outside"])).0, 1);
}

#[test]
fn a_network_minimizes_effort_only_if_a_tool_has_something_to_change() {
    assert_eq!(network(&world("$+$/999", Rules::builtin()), Query::new()), (0, 27));
    assert_eq!(network(&world("$9$/.2.", breaking(1, 1, None)), Query::new()), (0, 4));
}
