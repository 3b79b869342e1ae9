//! Seeded worlds with every rule that a network may meet.

use inroad::{
    CutCorners, Limits, Measure, Moves, Network, Place, Query, Rules, Status, Terrain, Tool, World,
};

use crate::brute::Brute;
use crate::support::{Dice, connect, connect_under};

fn rules(dice: &mut Dice, wide: bool) -> Rules {
    let mut rules = Rules::builder()
        .moves(dice.pick(&[Moves::Four, Moves::Four, Moves::Eight]))
        .cut_corners(dice.pick(&[CutCorners::Never, CutCorners::One, CutCorners::Always]))
        .terrain(Terrain::new("floor").symbols(".$").time(dice.pick(&[1.0, 1.0, 0.0])))
        .terrain(Terrain::new("mud").symbols("m").time(dice.pick(&[4.0, 2.3, 4e9])))
        .terrain(Terrain::new("ice").symbols("i").fragile(true).time(dice.pick(&[0.0, 1.0])));
    for (name, symbol) in [("wall", "#"), ("door", "+"), ("rock", "*")] {
        rules = rules.terrain(Terrain::new(name).symbols(symbol).blocked(true));
    }
    for name in ["a", "b", "c"].into_iter().take(1 + dice.below(3)) {
        let on = dice.pick(&[&["wall"][..], &["door"], &["wall", "door"]]).iter().copied();
        let (width, height) = dice.pick(&[(1, 1), (2, 2), (3, 1), (1, 2), (2, 3)]);
        let tool = if wide && width * height > 1 {
            Tool::new(name, on, dice.pick(&["floor", "mud"])).size(width, height)
        } else {
            Tool::new(name, on, dice.pick(&["floor", "mud", "ice"]))
        };
        rules = rules.tool(tool.effort(dice.pick(&[0, 1, 1, 2, 3])).time(dice.pick(&[0.0, 2.0])));
    }
    rules.build().unwrap()
}

fn case(seed: u64, size: (usize, usize), marks: usize) -> (World, Query, Measure) {
    let dice = &mut Dice(seed);
    let measure = dice.pick(&[Measure::Effort, Measure::Effort, Measure::Time]);
    let wide = measure == Measure::Effort && dice.below(2) == 0;
    let rules = rules(dice, wide);
    let marks = 2 + dice.below(marks);
    let world = World::from_text(&dice.map(size, "..mii###++*", marks), rules).unwrap();
    let join = if dice.below(6) == 0 { Place::from(["$", "outside"]) } else { "$".into() };
    (world, Query::new().join(join).minimize(measure), measure)
}

fn assert_no_cell_to_spare(brute: &Brute, network: &Network, world: &World, query: &Query) {
    let replay = inroad::check::network(world, query, network).unwrap();
    let changes = replay.changes().iter().map(|it| (it.cell, network.uses()[it.action].1.tool));
    let changes = changes.collect();
    // A wide use may make a cell plain that the search took for fragile.
    let wide = world.rules().tools().iter().any(Tool::is_wide);
    for &spared in network.cells().iter().filter(|_| !wide) {
        let kept = |cell| cell != spared && network.cells().contains(&cell);
        assert!(!brute.joins(&changes, kept), "{spared} is needless in {network:?}");
    }
}

#[test]
fn tiny_worlds_agree_with_brute_force() {
    let mut unreachable = 0;
    for seed in 0..900 {
        let (world, query, measure) = case(seed, [(4, 3), (5, 2), (3, 4)][seed as usize % 3], 5);
        let least = Brute::new(&world, world.cells_of(&query.join).unwrap()).cheapest(measure);
        let connection = connect(&world, &query);
        let cost_only = connect(&world, &query.cost_only(true));
        assert_eq!((cost_only.status, cost_only.network), (connection.status, None), "seed {seed}");
        let Some(least) = least else {
            assert_eq!(connection.status, Status::Unreachable, "seed {seed}");
            unreachable += 1;
            continue;
        };
        assert_eq!(connection.status, Status::Optimal, "seed {seed}");
        for cost in [connection.cost, cost_only.cost] {
            assert!(cost.unwrap().matches(least.into()), "seed {seed}: {cost:?}, not {least}");
        }
    }
    assert!((30..450).contains(&unreachable), "{unreachable}");
}

#[test]
fn larger_worlds_are_proven_with_no_cell_to_spare() {
    let mut joined = 0;
    for seed in 0..300 {
        let (world, query, _) = case(seed, (18, 14), 12);
        let connection = connect(&world, &query);
        if let Some(network) = &connection.network {
            assert_eq!(connection.status, Status::Optimal, "seed {seed}");
            let brute = Brute::new(&world, world.cells_of(&query.join).unwrap());
            assert_no_cell_to_spare(&brute, network, &world, &query);
            joined += 1;
        }
    }
    assert!(joined > 150, "{joined}");
}

#[test]
fn the_optimum_lies_between_bound_and_cost_under_any_work_limit() {
    let mut unproven = 0;
    for seed in 0..100 {
        let (world, query, _) = case(seed, (24, 20), 16);
        let Some(least) = connect(&world, &query).cost else { continue };
        for steps in [0, 3_000, 10_000, 20_000, 40_000, 100_000] {
            let connection = connect_under(Limits::new().work(steps), &world, &query);
            let cost = connection.cost.unwrap();
            let bound = connection.bound.unwrap_or(cost);
            assert_eq!(connection.bound.is_some(), connection.status == Status::Feasible);
            assert!(bound <= least || bound.matches(least), "seed {seed}, {steps} steps");
            assert!(least <= cost || cost.matches(least), "seed {seed}, {steps} steps");
            unproven += u32::from(connection.status == Status::Feasible);
        }
    }
    assert!(unproven > 100, "{unproven}");
}

#[test]
fn escape_lines_lose_no_network_on_even_ground() {
    for seed in 0..150 {
        let dice = &mut Dice(seed);
        let map = dice.map((20, 20), &format!("{}*", ".".repeat(4 << (seed % 5))), 7);
        // A slow cell behind rock is of no use, but makes the ground uneven.
        let cost = |last: &str| {
            let text = format!("{}\n{}\n{}", map.trim_end(), "*".repeat(20), last.repeat(20));
            connect(&World::from_text(&text, Rules::default()).unwrap(), &Query::new()).cost
        };
        assert_eq!(cost("*"), cost("5"), "{map}");
    }
}
