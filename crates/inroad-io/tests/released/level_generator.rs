//! A generator that checks its levels.
//!
//! It scatters rock, a key and locks, and keeps a level only when it is proven that the level can
//! be finished, and that it cannot be finished without the key.

use std::hash::{DefaultHasher, Hash, Hasher};

use inroad::{Error, Planner, Query, Rules, Status, World};

fn generate(seed: u64) -> Result<World, Error> {
    World::from_fn(16, 6, Rules::default(), |cell| {
        let mut noise = DefaultHasher::new();
        (seed, cell).hash(&mut noise);
        match (cell.into(), noise.finish() % 100) {
            ((0, 0), _) => 'S',
            ((15, 5), _) => 'G',
            ((2, 5), _) => 'a',
            (_, 0..25) => '*',
            (_, 25..33) => 'A',
            _ => '.',
        }
    })
}

fn main() -> Result<(), Error> {
    let (mut planner, query) = (Planner::new(), Query::new());
    let mut kept = 0;
    for seed in 0..200 {
        let level = generate(seed)?;
        let Some(plan) = planner.route(&level, &query)?.plan else { continue };

        let mut keyless = level.clone();
        keyless.set_terrain((2, 5), "floor")?;
        // Only `Unreachable` is a proof. A search that a limit stops has no plan either.
        let needs_key = planner.route(&keyless, &query)?.status == Status::Unreachable;
        if needs_key && plan.time().at_least(34) {
            println!("Seed {seed} takes {} steps:\n{level}\n", plan.time());
            kept += 1;
        }
    }

    println!("{kept} of 200 levels were kept.");
    assert!(kept > 0);
    Ok(())
}

#[test]
fn some_levels_are_kept() -> Result<(), Error> {
    main()
}
