//! Relaxation against the brute force. The themes seldom draw worlds with so few odd cells.

use inroad::{
    Cell, CutCorners, Digits, Moves, Objective, Query, Question, Rules, StepTime, Terrain, World,
};
use inroad_oracle::{Comparer, Random};

fn world(random: &mut Random) -> World {
    let moves = random.pick(&[Moves::Octile, Moves::Octile, Moves::Four, Moves::Eight]);
    let mut rules =
        Rules::builtin().moves(moves).terrain(Terrain::new("ice").symbols("_").fragile(true));
    if random.chance(15) {
        rules = rules.cut_corners(random.pick(&[CutCorners::One, CutCorners::Always]));
    }
    if random.chance(25) {
        rules = rules.step_time(StepTime::Mean);
    } else if moves != Moves::Octile && random.chance(30) {
        rules = rules.digits(Digits::Periods);
    }
    let mut oddities = vec!['2', '5', '<', '>', '^', 'v', '_', '+', '+', 'a', 'A'];
    let mut symbols = Vec::new();
    if random.chance(25) {
        let side = random.range(1..=2);
        rules = rules.breaking(side, side, random.maybe(30, |random| random.range(1..=2)));
        oddities.retain(|&symbol| symbol != '+');
        symbols.extend(['#'; 5]);
    }
    symbols.extend((0..random.range(1..=3)).map(|_| random.pick(&oddities)));

    let (width, height, rock) =
        (random.range(4..=9), random.range(3..=7), random.pick(&[5, 20, 30]));
    let mut cells: Vec<_> =
        (0..width * height).map(|_| if random.chance(rock) { '*' } else { '.' }).collect();
    for symbol in symbols {
        cells[random.range(1..=width * height - 1) as usize] = symbol;
    }
    cells[0] = '.';
    let rows: Vec<_> = cells.chunks(width as usize).map(String::from_iter).collect();
    World::from_text(&rows.join("\n"), rules.build().unwrap()).unwrap()
}

#[test]
fn worlds_with_few_odd_cells_get_no_wrong_answer() {
    let worlds = std::env::var("INROAD_ODD_WORLDS").map_or(2000, |count| count.parse().unwrap());
    let mut comparer = Comparer::new();
    for seed in 0..worlds {
        let random = &mut Random::seeded(seed);
        let world = world(random);
        let mut along = |cells: usize| random.range(cells as u32 / 2..=cells as u32 - 1) as i32;
        let goal = Cell::new(along(world.width()), along(world.height()));
        let mut query = Query::new().start((0, 0)).goal(goal).minimize(random.pick(Objective::ALL));
        if random.chance(15) {
            query = query.max_time(u64::from(random.range(3..=14)));
        }
        if random.chance(10) {
            query = query.max_effort(random.range(0..=2).into());
        }
        let mut below = |cells: usize| random.range(0..=cells as u32 - 1) as i32;
        let cells = [(); 2].map(|()| Cell::new(below(world.width()), below(world.height())));
        match random.range(0..=5) {
            0 => query = query.avoid(cells),
            1 if world.rules().moves() == Moves::Octile => query = query.penalty(cells, 0.5),
            2 => query = query.penalty(cells, 2.0),
            _ => {}
        }
        comparer.examine(Question::Route, &world, &query).unwrap();
    }
    let tally = comparer.tally().to_string();
    assert!(tally.contains("relaxation"), "{tally}");
}
