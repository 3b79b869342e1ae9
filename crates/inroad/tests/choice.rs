//! Which engines run: for each condition of each engine's class, a case on either side of it.

use inroad::Engine::{
    self, Bitboard, Buckets, Dial, Exact, Jump, Keys, Labels, Layers, Near, Passages, Relaxation,
    Rounds, Star, Steiner, Tour, Tree, Wavefront, Weighted,
};
use inroad::Objective::{Effort, Time};
use inroad::{
    Cost, CutCorners, Link, Moves, Place, Planner, Query, Rules, RulesBuilder, Schedule, Status,
    Terrain, Tool, World,
};

/// What it shows, a map with slashes between its rows, the rules, the query, and then the engines
/// that run and the value that they prove.
type Case<'c> = (&'c str, &'c str, RulesBuilder, Query, &'c [Engine], Option<u64>);

type Ask = fn(&mut Planner, &World, &Query) -> (Status, Option<Cost>);

const ROUTE: Ask = |planner, world, query| {
    planner.route(world, query).map(|route| (route.status, route.cost)).unwrap()
};
/// A field's value is that of the last cell of the top row.
const FIELD: Ask = |planner, world, query| {
    let field = planner.field(world, query).unwrap();
    (field.status, field.get((world.width() as i32 - 1, 0)))
};
const CONNECT: Ask = |planner, world, query| {
    planner.connect(world, query).map(|joined| (joined.status, joined.cost)).unwrap()
};

fn engines_run(planner: &Planner) -> Vec<Engine> {
    planner.stages().iter().map(|stage| stage.engine).collect()
}

#[track_caller]
fn assert_choices<const N: usize>(ask: Ask, cases: [Case; N]) {
    let mut faults = Vec::new();
    for (name, map, rules, query, engines, value) in cases {
        let world = World::from_text(&map.replace('/', "\n"), rules.build().unwrap()).unwrap();
        let mut planner = Planner::new();
        // Its head start would hide the choice among the others on maps so small.
        planner.set_disabled(if engines.contains(&Near) { &[] } else { &[Near] });
        let (status, cost) = ask(&mut planner, &world, &query);
        let ran = engines_run(&planner);
        let proof = if value.is_some() { Status::Optimal } else { Status::Unreachable };
        let found = (&ran[..], status, cost.map(Cost::as_f64));
        let wanted = (engines, proof, value.map(|value| value as f64));
        if found != wanted {
            faults.push(format!("{name}: {found:?}, not {wanted:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The built-in rules, with ice `i`, a gate `g` that opens every third tick, and a ferry `y` that
/// is as fragile as the one and as punctual as the other.
fn four() -> RulesBuilder {
    let timed = |name, symbol| Terrain::new(name).symbols(symbol).schedule(Schedule::every(3));
    Rules::builtin()
        .terrain(Terrain::new("ice").symbols("i").fragile(true))
        .terrain(timed("gate", "g"))
        .terrain(timed("ferry", "y").fragile(true))
}

fn eight() -> RulesBuilder {
    four().moves(Moves::Eight)
}

fn octile() -> RulesBuilder {
    four().moves(Moves::Octile)
}

fn pick() -> Tool {
    Tool::new("pick", ["wall"], "floor")
}

fn drill() -> Tool {
    pick().size(3, 1)
}

fn with(tool: Tool) -> RulesBuilder {
    four().tool(tool)
}

fn fastest() -> Query {
    Query::new().minimize(Time)
}

fn easiest() -> Query {
    Query::new().minimize(Effort)
}

#[test]
fn jump_takes_one_octile_trip_over_plain_even_ground() {
    let (cutting, unlocked) = (octile().cut_corners(CutCorners::One), fastest().holding("a", 1));
    let cases: [Case; _] = [
        ("plain ground", "S.G/.*.", octile(), fastest(), &[Jump], Some(2)),
        ("no way", "S*G", octile(), fastest(), &[Jump], None),
        ("eight moves", "S.G", eight(), fastest(), &[Buckets], Some(2)),
        ("cut corners", "S.G", cutting, fastest(), &[Buckets], Some(2)),
        ("a tool", "S+G", octile(), fastest(), &[Weighted], Some(2)),
        ("an open lock is not plain", "SAG", octile(), unlocked, &[Buckets], Some(2)),
        ("uneven times", "S2G", octile(), fastest(), &[Buckets], Some(3)),
        ("two goals", "S.GG", octile(), fastest(), &[Buckets], Some(2)),
    ];
    assert_choices(ROUTE, cases);
}

#[test]
fn the_bitboard_takes_small_maps_without_tools() {
    let line =
        |length: usize, step: &str| format!("S{step}{}G", format!(".{step}").repeat(length - 2));
    let (row, column) = (|length| line(length, ""), |length| line(length, "/"));
    let cases: [Case; _] = [
        ("the widest", &row(64), four(), fastest(), &[Bitboard], Some(63)),
        ("the tallest", &column(64), four(), fastest(), &[Bitboard], Some(63)),
        ("too wide", &row(65), four(), fastest(), &[Layers], Some(64)),
        ("too tall", &column(65), four(), fastest(), &[Layers], Some(64)),
        ("a tool", "S+G", four(), fastest().max_effort(1), &[Layers], Some(2)),
    ];
    assert_choices(ROUTE, cases);
}

#[test]
fn the_bitboard_and_layers_take_one_trip_of_even_steps() {
    let (cell, out) = ("*****/**.**/**S**/*****/*****", fastest().goal(Place::Outside));
    let cases: [Case; _] = [
        ("no tool", "S.G", four(), fastest(), &[Bitboard], Some(2)),
        ("no tool, so no effort", "S.G", four(), Query::new(), &[Bitboard], Some(0)),
        ("eight moves", "S.G", eight(), fastest(), &[Buckets], Some(2)),
        ("uneven times", "S2G", four(), fastest(), &[Buckets], Some(3)),
        ("two starts", "SS.G", four(), fastest(), &[Weighted], Some(2)),
        ("two goals", "S.GG", four(), fastest(), &[Buckets], Some(2)),
        ("fragile cells", "SiiG/....", four(), fastest(), &[Buckets], Some(5)),
        ("one nearest cell, but a ring", cell, four(), out.nearest(true), &[Weighted, Keys], None),
    ];
    assert_choices(ROUTE, cases);
}

#[test]
fn uses_are_counted_by_the_fastest_engine_that_has_room() {
    let map = "S#.#G";
    let (limit, free) = (|uses| with(pick().limit(uses)), || pick().effort(0));
    let (dear, budget) = (|| with(pick().effort(2)), |effort| fastest().max_effort(effort));
    let cases: [Case; _] = [
        ("too few", map, limit(1), fastest(), &[Layers], None),
        ("just enough", map, limit(2), fastest(), &[Layers], Some(4)),
        ("the most layers", map, limit(62), fastest(), &[Layers], Some(4)),
        ("one layer more", map, limit(63), fastest(), &[Weighted], Some(4)),
        ("the most in 16 bits", map, limit(65_534), fastest(), &[Weighted], Some(4)),
        ("one use more", map, limit(65_535), fastest(), &[Labels], Some(4)),
        ("no limit", map, with(pick()), fastest(), &[Weighted], Some(4)),
        ("a budget for one", map, dear(), budget(3), &[Layers], None),
        ("a budget for 62", map, dear(), budget(125), &[Layers], Some(4)),
        ("a budget for 63", map, dear(), budget(126), &[Weighted], Some(4)),
        ("free, with a limit", map, with(free().limit(1)), fastest(), &[Layers], None),
        ("free, with a budget", map, with(free()), budget(1), &[Weighted], Some(4)),
        ("uses take time", map, with(pick().limit(2).time(1.0)), fastest(), &[Weighted], Some(6)),
    ];
    assert_choices(ROUTE, cases);
}

#[test]
fn weighted_takes_time_alone_where_one_can_wait() {
    let slow = || with(pick().time(1.0));
    let cases: [Case; _] = [
        ("one tool", "S+G", four(), fastest(), &[Weighted], Some(2)),
        ("effort counts", "S+G", four(), Query::new(), &[Wavefront], Some(1)),
        ("two tools", "S+#G", with(pick()), fastest(), &[Labels], Some(3)),
        ("a wide tool", "S#G", with(drill()), fastest(), &[Labels], Some(2)),
        ("a fragile schedule", "SyG", four(), fastest(), &[Weighted], Some(4)),
        ("a firm schedule", "SgG", four(), fastest(), &[Labels], Some(4)),
        ("a slow tool", "S#G", slow(), fastest(), &[Weighted], Some(3)),
        ("one that races a schedule", "Sy#G", slow(), fastest(), &[Labels, Keys, Exact], None),
        ("a stop", "$SG", four(), fastest().via('$'), &[Star], Some(3)),
    ];
    assert_choices(ROUTE, cases);
}

#[test]
fn the_wavefront_takes_effort_first_at_one_price() {
    let cases: [Case; _] = [
        ("a door", "S+G", four(), easiest(), &[Wavefront], Some(1)),
        ("no tool, uneven times", "S2G", four(), easiest(), &[Wavefront], Some(0)),
        ("a wide tool too", "S+###G", with(drill()), easiest(), &[Wavefront], Some(2)),
        ("a limit that is a budget", "S##G", with(pick().limit(1)), easiest(), &[Wavefront], None),
        (
            "a limit on one of two",
            "S+#G",
            with(pick().limit(1)),
            easiest(),
            &[Wavefront, Relaxation],
            Some(2),
        ),
        ("eight moves", "S+G", eight(), easiest(), &[Wavefront], Some(1)),
        (
            "a budget of time",
            "S+G/...",
            four(),
            easiest().max_time(2),
            &[Wavefront, Rounds],
            Some(1),
        ),
        ("fragile cells", "SiiG/.+..", four(), easiest(), &[Labels], Some(1)),
        ("two prices", "S+#G", with(pick().effort(2)), easiest(), &[Labels], Some(3)),
        ("no price", "S#G", with(pick().effort(0)), easiest(), &[Labels], Some(0)),
    ];
    assert_choices(ROUTE, cases);
}

#[test]
fn harder_engines_follow_until_one_has_a_proof() {
    let by_stops = Query::new().via('a').via('b').minimize(Effort);
    let narrow = || with(pick().limit(1));
    let (once, slow) = (|| with(drill().limit(1)), with(drill().time(1.0)));
    let (bounded, twice) = (&[Labels, Keys, Exact], &[Labels, Labels, Exact]);
    let cases: [Case; _] = [
        ("a hole meets the bound", "S#1#G", once(), fastest(), &[Labels], Some(4)),
        ("a hole misses the bound", "S#9#G", once(), fastest(), twice, Some(12)),
        ("no hole to price", "SggG/....", four(), fastest(), bounded, Some(5)),
        ("a hole that takes time", "S#.g.G", slow, fastest(), &[Labels, Exact], Some(8)),
        ("a hole and a key", "aS#AG", once(), fastest(), &[Keys, Passages, Exact], Some(5)),
        ("a narrow hole and a key", "aS#AG", narrow(), fastest(), &[Star], Some(5)),
        (
            "a lock on the way to its key",
            "aAS#AG/...***",
            narrow(),
            fastest(),
            &[Star, Keys, Passages, Exact],
            Some(9),
        ),
        ("too few holes", "abS##ABG", narrow(), fastest(), &[Keys, Passages], None),
        ("two stops by effort", "a+S+b+G", four(), by_stops.cost_only(true), &[Tree], Some(3)),
        ("a key out of reach", "SAaG", four(), fastest(), &[Keys], None),
    ];
    assert_choices(ROUTE, cases);
}

#[test]
fn a_large_map_is_first_searched_near_the_start() {
    // With its margin, the smaller map has 2¹⁷ cells.
    let map = |height: usize| {
        format!("{:*<510}", "aSAG") + &format!("/{}", "*".repeat(510)).repeat(height - 1)
    };
    let (smaller, larger) = (map(254), map(255));
    let cases: [Case; _] = [
        ("not yet large", &smaller, four(), fastest(), &[Keys, Exact], Some(4)),
        ("large", &larger, four(), fastest(), &[Exact], Some(4)),
    ];
    assert_choices(ROUTE, cases);
}

#[test]
fn a_field_of_fixed_prices_keeps_one_number_a_cell() {
    let (map, free) = ("S+./...", with(pick().effort(0).limit(1)));
    let cases: [Case; _] = [
        ("time", map, four(), fastest(), &[Weighted], Some(2)),
        ("effort", map, four(), easiest(), &[Weighted], Some(0)),
        ("time, with its budget", map, four(), fastest().max_time(2), &[Weighted], Some(2)),
        ("effort, with its budget", map, four(), easiest().max_effort(1), &[Weighted], Some(0)),
        (
            "time, with the other",
            "S++./....",
            four(),
            fastest().max_effort(1),
            &[Weighted],
            Some(5),
        ),
        ("effort, with the other", map, four(), easiest().max_time(2), &[Labels], Some(1)),
        ("fragile cells", "Sii./....", four(), fastest(), &[Weighted], Some(5)),
        ("a limit", "S##./....", free, fastest(), &[Labels], Some(5)),
        ("a wide tool", "S###.", with(drill()), easiest(), &[Weighted], Some(1)),
        ("a ring", "..", four(), fastest().start(Place::Outside), &[Weighted], Some(1)),
    ];
    assert_choices(FIELD, cases);
}

#[test]
fn a_field_forgets_its_holes_only_where_that_is_exact() {
    let (wide, slow) = (|| with(drill()), || with(drill().time(1.0)));
    let cases: [Case; _] = [
        ("one-cell holes", "yS+2", four(), fastest(), &[Labels], Some(3)),
        ("effort", "*S#2", wide(), easiest(), &[Weighted], Some(1)),
        ("effort, with fragile cells", "iS#.", wide(), easiest(), &[Labels, Labels], Some(1)),
        ("time, straight across", "S##.", slow(), fastest(), &[Weighted], Some(4)),
        ("time, with a shield", "*S#.", slow(), fastest(), &[Labels, Labels], Some(3)),
        ("time, with a free tool", "*S#.", wide(), fastest(), &[Weighted], Some(2)),
        ("a key", "aSA.", four(), fastest(), &[Keys, Exact], Some(4)),
        ("a slow tool", "S#.y.", with(pick().time(1.0)), fastest(), &[Keys, Exact], Some(7)),
    ];
    assert_choices(FIELD, cases);
}

#[test]
fn the_wavefront_joins_two_or_three_groups_at_one_price() {
    let cases: [Case; _] = [
        ("one group", "$$+", four(), easiest(), &[Steiner], Some(0)),
        ("two groups", "$+$", four(), easiest(), &[Wavefront], Some(1)),
        ("three groups", "$+$+$", four(), easiest(), &[Wavefront], Some(2)),
        ("four groups", "$+$+$+$", four(), easiest(), &[Steiner], Some(3)),
        ("eight moves", "$+$", eight(), easiest(), &[Steiner], Some(1)),
        ("fragile cells", "$ii$/.+..", four(), easiest(), &[Steiner], Some(1)),
        ("a wide tool", "$###$", with(drill()), easiest(), &[Steiner], Some(1)),
        ("two prices", "$+#$", with(pick().effort(2)), easiest(), &[Steiner], Some(3)),
    ];
    assert_choices(CONNECT, cases);
}

#[test]
fn an_engine_that_is_off_is_passed_over_unless_it_is_the_exact_one() {
    let world = World::from_text("S.G", Rules::default()).unwrap();
    let cases: [(&[Engine], &[Engine]); _] = [
        (&[Bitboard], &[Near]),
        (&[Bitboard, Near], &[Layers]),
        (&[Bitboard, Near, Layers], &[Buckets]),
        (&[Bitboard, Near, Layers, Buckets], &[Weighted]),
        (&[Bitboard, Near, Layers, Buckets, Weighted], &[Dial]),
        (&[Bitboard, Near, Layers, Buckets, Weighted, Dial], &[Labels]),
        (&[Bitboard, Near, Layers, Buckets, Weighted, Dial, Labels, Keys, Exact], &[Exact]),
    ];
    for (off, engines) in cases {
        let mut planner = Planner::new();
        let answer = ROUTE(planner.set_disabled(off), &world, &fastest());
        assert_eq!(engines_run(&planner), engines, "without {off:?}");
        assert_eq!(answer, (Status::Optimal, Some(2.into())));
    }
}

#[test]
fn a_near_goal_is_first_looked_for_by_a_walk() {
    let row = |length: usize| format!("S{}G", "2".repeat(length - 1));
    let cases: [Case; _] = [
        ("the farthest", &row(32), four(), fastest(), &[Near], Some(63)),
        ("no way", "S2*G", four(), fastest(), &[Near], None),
        ("round a door", "S+G/...", four(), Query::new(), &[Near], Some(0)),
        ("through a door", "S+G", four(), Query::new(), &[Near, Wavefront], Some(1)),
    ];
    assert_choices(ROUTE, cases);
    let (far, mut planner) =
        (World::from_text(&row(33), Rules::default()).unwrap(), Planner::new());
    ROUTE(&mut planner, &far, &fastest());
    assert_eq!(engines_run(&planner), [Buckets]);
}

#[test]
fn a_short_search_takes_arrows_and_links() {
    let portal = |time| four().link(Link::new("portal", '$', '$').time(time));
    let cases: [Case; _] = [
        ("an arrow", "S>.G", four(), fastest(), &[Buckets], Some(3)),
        ("against it", "S<.G", four(), fastest(), &[Buckets], None),
        ("a link", "S$*$G", portal(2.0), fastest(), &[Weighted], Some(4)),
        ("eight moves", "S>.G", eight(), fastest(), &[Buckets], Some(3)),
        ("uneven times", "S>3G", four(), fastest(), &[Buckets], Some(5)),
    ];
    assert_choices(ROUTE, cases);
}

#[test]
fn tour_takes_visits_on_a_map_that_does_not_change() {
    let coins = || fastest().visit('$');
    let cases: [Case; _] = [
        ("even ground", "$S$G", four(), coins(), &[Tour], Some(4)),
        ("arrows and times", "$S>3$G", eight(), coins(), &[Tour], Some(8)),
        ("no way back", "$<S$G", four(), coins(), &[Tour], None),
    ];
    assert_choices(ROUTE, cases);
}
