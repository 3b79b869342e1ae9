//! A game loop that edits the map between queries.
//!
//! A miner plans afresh on each turn and takes one action. On the third turn the tunnel ahead
//! caves in, and the miner digs round it. One planner serves every turn, and keeps its memory.

use std::error::Error;

use inroad::{Action, Planner, Query, Rules, World};

const MINE: &str = "\
S.......#..
#######.#.#
..........G";

fn main() -> Result<(), Box<dyn Error>> {
    let pickaxe = Rules::builtin().breaking(1, 1, None).build()?;
    let mut world = World::from_text(MINE, pickaxe)?;
    let mut planner = Planner::new();
    let mut miner = world.cells_of(&'S'.into())?[0];

    for turn in 1.. {
        if turn == 3 {
            world.set_terrain((7, 1), "rock")?;
            println!("The tunnel caves in.");
        }
        let route = planner.route(&world, &Query::new().start(miner))?;
        let plan = route.plan.ok_or("the miner is trapped")?;
        println!("Turn {turn}: {plan}");
        match plan.actions().next() {
            Some(Action::Move(to)) => miner = to,
            Some(Action::Use(dig)) => world.set_terrain(dig.at, "floor")?,
            Some(_) => {}
            None => break,
        }
    }

    println!("{world}");
    assert_eq!(world.symbol(miner), Some('G'));
    Ok(())
}

#[test]
fn the_miner_arrives() -> Result<(), Box<dyn Error>> {
    main()
}
