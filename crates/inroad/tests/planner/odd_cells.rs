//! A few odd cells on uniform ground leave a route to the fast engines, and change no answer.

use inroad::{Engine, Moves, Objective, Planner, Query, Rules, RulesBuilder, Terrain, World};

use crate::support::{Random, assert_alike, decide, world};

fn rules(moves: Moves) -> RulesBuilder {
    Rules::builtin().moves(moves).terrain(Terrain::new("ice").symbols("_").fragile(true))
}

fn engines(planner: &Planner) -> Vec<Engine> {
    planner.stages().iter().map(|stage| stage.engine).collect()
}

/// Turns some patches of up to 3×3 cells into one of these symbols.
fn sprinkle(random: &mut Random, world: &mut World, symbols: &str, patches: usize) {
    for _ in 0..patches {
        let (corner, symbol, side) = (random.cell(world), random.symbol(symbols), random.below(3));
        for (dx, dy) in (0..=side as i32).flat_map(|dx| (0..=side as i32).map(move |dy| (dx, dy))) {
            if world.terrain((corner.x + dx, corner.y + dy)).is_some() {
                world.set_symbol((corner.x + dx, corner.y + dy), symbol).unwrap();
            }
        }
    }
}

#[test]
fn an_odd_cell_out_of_the_way_is_left_to_jump_point_search() {
    for symbol in ['5', '<', '+', '_', 'A'] {
        let mut world = Random(1).world((120, 90), "..........*", rules(Moves::Octile));
        world.set_symbol((110, 5), symbol).unwrap();
        world.set_symbol((5, 80), 'a').unwrap();
        let mut planner = Planner::new();
        decide(&mut planner, &world, &Query::new()).unwrap();
        assert_eq!(engines(&planner), [Engine::Jump, Engine::Relaxation], "{symbol}");
    }
}

#[test]
fn routes_with_four_moves_round_an_odd_cell_pay_for_jumps() {
    let (mut random, mut planner) = (Random(3), Planner::new());
    let mut world = random.maze((151, 151), rules(Moves::Four));
    world.set_symbol((150, 0), '5').unwrap();
    let mut plain = Planner::new();
    plain.set_disabled(&[Engine::Relaxation]);
    let mut jumped = 0;
    for _ in 0..80 {
        let query = Query::new().start(random.floor(&world)).goal(random.floor(&world));
        let plan = decide(&mut planner, &world, &query);
        jumped += usize::from(engines(&planner).ends_with(&[Engine::Jump, Engine::Relaxation]));
        assert_alike(plan, decide(&mut plain, &world.clone(), &query), &query);
    }
    assert!(jumped >= 20, "{jumped}");
}

#[test]
fn avoided_and_penalised_cells_keep_the_tables_of_the_world() {
    let (world, mut planner) =
        (Random(1).world((120, 60), ".", rules(Moves::Octile)), Planner::new());
    let in_the_way = [(20, 20), (20, 0)];
    for query in [Query::new().avoid(in_the_way), Query::new().penalty(in_the_way, 3.0)] {
        let plan = decide(&mut planner, &world, &query).unwrap();
        assert!(plan.time().matches((60.0 + 59.0 * 2_f64.sqrt()).into()));
        assert_eq!(engines(&planner), [Engine::Jump, Engine::Relaxation]);
    }
}

#[test]
fn a_swamp_on_the_way_is_barred_if_that_costs_nothing() {
    let mut world = Random(1).world((120, 60), ".", rules(Moves::Octile));
    // It lies on both of the walks that turn once.
    for cell in [(20, 20), (20, 0)] {
        world.set_symbol(cell, '9').unwrap();
    }
    let mut planner = Planner::new();
    let time = decide(&mut planner, &world, &Query::new()).unwrap().time();
    assert!(time.matches((60.0 + 59.0 * 2_f64.sqrt()).into()));
    assert_eq!(engines(&planner), [Engine::Jump, Engine::Relaxation]);
}

#[test]
fn the_one_door_of_a_wall_is_opened() {
    let (half, open) = (".".repeat(60), ".".repeat(60) + "*" + &".".repeat(60));
    let side = vec![open; 20].join("/");
    let world =
        world(&format!("{side}/S{}+{}G/{side}", &half[1..], &half[1..]), rules(Moves::Octile));
    let mut planner = Planner::new();
    let plan = decide(&mut planner, &world, &Query::new()).unwrap();
    assert_eq!((plan.effort(), plan.time().as_f64()), (1, 120.0));
    assert_eq!(engines(&planner), [Engine::Jump, Engine::Relaxation]);
}

#[test]
fn answers_are_those_of_the_other_engines_and_of_a_new_planner() {
    let (mut kept, mut plain, mut random) = (Planner::new(), Planner::new(), Random(2));
    plain.set_disabled(&[Engine::Relaxation]);
    let kinds = [
        (rules(Moves::Octile), "............*", "39"),
        (rules(Moves::Octile), ".....*", "<>^v_"),
        (rules(Moves::Octile), "...*", "+2"),
        (rules(Moves::Four), "....*", "4<>^v_+"),
        (rules(Moves::Four).breaking(2, 2, None), "..##", "<>^v_"),
        (rules(Moves::Eight).breaking(1, 1, None), ".#", "<v_"),
    ];
    for (rules, ground, odd) in kinds {
        let (mut world, mut proven) = (random.world((64, 50), ground, rules), 0);
        for _ in 0..3 {
            sprinkle(&mut random, &mut world, odd, 4);
            for _ in 0..120 {
                let objective = Objective::ALL[random.below(Objective::ALL.len())];
                let query = Query::new().start(random.floor(&world)).goal(random.floor(&world));
                let mut query = query.minimize(objective);
                let cells = [(); 12].map(|()| random.cell(&world));
                match random.below(4) {
                    0 => query = query.avoid(cells),
                    1 => query = query.penalty(cells, 0.5),
                    _ => {}
                }
                let plan = decide(&mut kept, &world, &query);
                proven += usize::from(engines(&kept).last() == Some(&Engine::Relaxation));
                let afresh = decide(&mut Planner::new(), &world.clone(), &query);
                // The tables that were paid for may choose another of the best plans.
                let may_have_tables = world.rules().moves() == Moves::Four
                    || engines(&kept).contains(&Engine::Weighted);
                if may_have_tables {
                    assert_alike(plan.clone(), afresh, &query);
                } else {
                    assert_eq!(plan, afresh, "{query:?}");
                }
                assert_alike(plan, decide(&mut plain, &world, &query), &query);
            }
        }
        assert!(proven >= 20, "{proven} with {odd} on {ground}");
    }
}
