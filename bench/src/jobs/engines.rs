//! What each engine gains: questions of its class, with it and with it switched off.

use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;
use inroad::{
    Answer, Cost, Engine, Limits, Moves, Objective, Planner, Query, Question, Rules, Status, World,
};

use super::{agree, between, corner_to_corner};
use crate::harness::{Finding, Options, Table, Timed, duration, times};
use crate::maps::dungeon::{self, Dungeon};
use crate::maps::errands::Kind;
use crate::maps::{FLOOR, Family, JOIN, Map, cell, crossings, ground, narrow_cave, small_keys};

/// Without its engine a question may take all day, so each gets this long.
const PATIENCE: Duration = Duration::from_secs(2);

/// A world, and the queries that one planner puts to it in turn.
type Level = (World, Vec<Query>);

struct Class {
    engine: Engine,
    title: &'static str,
    question: Question,
    /// The level for a seed.
    level: fn(u64) -> Result<Level>,
}

const fn routes(engine: Engine, title: &'static str, level: fn(u64) -> Result<Level>) -> Class {
    Class { engine, title, question: Question::Route, level }
}

const CLASSES: &[Class] = &[
    routes(Engine::Recall, "100 routes between any floor cells, half wall, 256²", |seed| {
        let map = narrow_cave(256, seed);
        let floor: Vec<_> = map.points().filter(|&point| map[point] == FLOOR).collect();
        Ok((map.world(&Rules::default())?, pairs(&floor, 100, seed)))
    }),
    routes(Engine::Bitboard, "200 routes in a cave, 64²", |seed| {
        within_largest_region(&Family::Cave.map(64, seed), Moves::Four, seed)
    }),
    routes(Engine::Near, "200 near octile routes in a cave, 256²", |seed| {
        let map = ground::largest_part(&Family::Cave.map(256, seed));
        let queries = ground::pairs(&map, 200, 15, seed).into_iter().map(between).collect();
        Ok((map.world(&Rules::builtin().moves(Moves::Octile).build()?)?, queries))
    }),
    routes(Engine::Jump, "200 octile routes in a cave, 256²", |seed| {
        within_largest_region(&Family::Cave.map(256, seed), Moves::Octile, seed)
    }),
    routes(Engine::Relaxation, "the same with one cell of swamp", |seed| {
        let mut map = Family::Cave.map(256, seed);
        let region = map.largest_region();
        map[region[region.len() / 2]] = b'5';
        within_largest_region(&map, Moves::Octile, seed)
    }),
    routes(Engine::Layers, "through at most 10 walls of a cave, 512²", |seed| {
        across(
            &Family::Cave.map(512, seed),
            Rules::builtin().breaking(1, 1, Some(10)).build()?,
            Objective::Time,
        )
    }),
    routes(Engine::Wavefront, "the fewest 2×2 punches, half wall, 512²", |seed| {
        across(
            &Family::Random50.map(512, seed),
            Rules::builtin().breaking(2, 2, None).build()?,
            Objective::Effort,
        )
    }),
    routes(Engine::Dial, "periodic crossings and one bridge in a cave, 512²", |seed| {
        across(
            &crossings::islands(Family::Cave, 512, seed),
            crossings::island_rules()?,
            Objective::Time,
        )
    }),
    Class {
        question: Question::Field,
        ..routes(Engine::Weighted, "a field of times 1 to 9, 512²", |seed| {
            across(&Family::Cave.times(512, seed), Rules::default(), Objective::Time)
        })
    },
    routes(Engine::Buckets, "a route with eight moves over times of 1 to 9, 512²", |seed| {
        across(
            &Family::Cave.times(512, seed),
            Rules::builtin().moves(Moves::Eight).build()?,
            Objective::Time,
        )
    }),
    routes(Engine::Buckets, "an octile route over times of 1 to 9, 512²", |seed| {
        across(
            &Family::Cave.times(512, seed),
            Rules::builtin().moves(Moves::Octile).build()?,
            Objective::Time,
        )
    }),
    Class {
        question: Question::Tradeoffs,
        ..routes(Engine::Rounds, "trade-offs of 2×2 punches in a narrow cave, 200²", |seed| {
            across(
                &narrow_cave(200, seed),
                Rules::builtin().breaking(2, 2, None).build()?,
                Objective::Effort,
            )
        })
    },
    routes(Engine::Labels, "the fastest route with three 3×3 bombs in a cave, 128²", |seed| {
        across(
            &Family::Cave.map(128, seed),
            Rules::builtin().breaking(3, 3, Some(3)).build()?,
            Objective::Time,
        )
    }),
    Class {
        question: Question::Field,
        ..routes(Engine::Keys, "a field of effort among six keys and their locks, 64²", |seed| {
            let mut map = Dungeon::new(seed).map;
            let is_kept = |symbol: u8| b"#*SGabcdefABCDEF".contains(&symbol);
            map.cells
                .iter_mut()
                .filter(|symbol| !is_kept(**symbol))
                .for_each(|symbol| *symbol = FLOOR);
            Ok((map.world(&Rules::default())?, vec![Query::new().minimize(Objective::Effort)]))
        })
    },
    routes(Engine::Tour, "a tour of 16 cells in a cave, 64²", |seed| {
        let mut map = Family::Cave.map(64, seed);
        let cells = Rng::with_seed(seed).choose_multiple(map.largest_region(), 17);
        cells[1..].iter().for_each(|&point| map[point] = JOIN);
        let query = Query::new().start(cell(cells[0])).visit('$').goal("anywhere");
        Ok((map.world(&Rules::default())?, vec![query]))
    }),
    routes(Engine::Star, "digging by way of one waypoint, 64²", |seed| {
        errand(Kind::OneStop, seed, Query::new().via('$'))
    }),
    routes(Engine::Tree, "doors and three waypoints, by effort, 251²", |seed| {
        errand(
            Kind::StopsByEffort,
            seed,
            Query::new().via('a').via('b').via('c').minimize(Objective::Effort),
        )
    }),
    routes(Engine::Passages, "a dungeon with keys, doors and bombs, 64²", |seed| {
        Ok((Dungeon::new(seed).map.world(&dungeon::rules()?)?, vec![Query::new()]))
    }),
    Class {
        question: Question::Softlock,
        ..routes(Engine::Floods, "soft-locks among one-way cells in a cave, 512²", |seed| {
            let mut map = Family::Cave.map(512, seed);
            let cells = Rng::with_seed(seed).choose_multiple(map.largest_region(), 2000);
            cells[2..]
                .iter()
                .zip(b"^>v<".iter().cycle())
                .for_each(|(&point, &arrow)| map[point] = arrow);
            Ok((
                map.world(&Rules::default())?,
                vec![Query::new().start(cell(cells[0])).goal(cell(cells[1]))],
            ))
        })
    },
    Class {
        question: Question::Softlock,
        ..routes(Engine::Regions, "soft-locks among small keys, 65²", |seed| {
            Ok((small_keys::map(seed).world(&small_keys::rules()?)?, vec![Query::new()]))
        })
    },
];

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let columns = ["engine", "questions", "with it", "without", "gain", "proven", "without"];
    let (table, mut gains) = (Table::new("What each engine gains", &columns), Vec::new());
    for class in CLASSES {
        let levels: Vec<_> = options.seeds_or(8).map(class.level).collect::<Result<_>>()?;
        let with = options.best(|| answer(class.question, &levels, &[]))?;
        let without = options.best(|| answer(class.question, &levels, &[class.engine]))?;
        for pair in with.value.iter().zip(&without.value) {
            if let (Some(ours), Some(theirs)) = pair {
                agree(class.title, ours, theirs)?;
            }
        }
        let gain = without.seconds / with.seconds;
        let [proven, proven_without] = [&with, &without]
            .map(|run| format!("{} of {}", run.value.iter().flatten().count(), run.value.len()));
        let [with, without] = [with.seconds, without.seconds].map(duration);
        table.row(&[
            &class.engine,
            &class.title,
            &with,
            &without,
            &times(gain),
            &proven,
            &proven_without,
        ]);
        gains.push((format!("The gain of {}: {}", class.engine, class.title), gain));
    }
    Ok(gains.into_iter().map(|(what, gain)| Finding::at_least(what, gain, 1.5, "×")).collect())
}

/// A status that is a proof, with the cost if it is a route's.
type Proof = (Status, Option<Cost>);

/// Times all queries of the levels, with the engines `off` switched off.
fn answer(
    question: Question,
    levels: &[Level],
    off: &[Engine],
) -> Result<Timed<Vec<Option<Proof>>>> {
    // A copy of a world has none of its tables.
    let (levels, mut planner) = (levels.to_vec(), Planner::new());
    planner.set_disabled(off).set_limits(Limits::new().timeout(PATIENCE));
    Timed::once(|| {
        let mut proofs = Vec::new();
        for (world, queries) in &levels {
            for query in queries {
                let answer = planner.ask(question, world, query)?;
                let cost = if let Answer::Route(route) = &answer { route.cost } else { None };
                // Times that differ only by rounding count as the same.
                let cost = cost.map(|cost| Cost::from((cost.as_f64() * 1e3).round()));
                proofs.push(answer.stopped().is_none().then_some((answer.status(), cost)));
            }
        }
        Ok(proofs)
    })
}

fn across(map: &Map, rules: Rules, objective: Objective) -> Result<Level> {
    let mut map = map.clone();
    map[(0, 0)] = FLOOR;
    Ok((map.world(&rules)?, vec![corner_to_corner(&map, objective)]))
}

fn within_largest_region(map: &Map, moves: Moves, seed: u64) -> Result<Level> {
    Ok((
        map.world(&Rules::builtin().moves(moves).build()?)?,
        pairs(&map.largest_region(), 200, seed),
    ))
}

fn pairs(points: &[(usize, usize)], count: usize, seed: u64) -> Vec<Query> {
    let mut rng = Rng::with_seed(seed);
    let mut any = || cell(points[rng.usize(..points.len())]);
    (0..count).map(|_| Query::new().start(any()).goal(any())).collect()
}

fn errand(kind: Kind, seed: u64, query: Query) -> Result<Level> {
    Ok((kind.map(seed).world(&kind.rules()?)?, vec![query]))
}
