use std::io::Read;

use inroad::Planner;
use inroad_io::judge::{Cases, Contest};
use inroad_io::{Error, Scenario};

use crate::support::*;

pub fn cases(contest: Contest, input: &str) -> Result<Vec<Scenario>, Error> {
    Cases::new(contest, "in", input.as_bytes()).collect()
}

#[test]
fn each_contest_becomes_a_scenario_with_the_same_answer() {
    let again = |case: &Scenario| read("a.toml", case.to_toml().unwrap());
    let punch = &cases(Contest::Abc213e, "2 5\n.####\n.####\n").unwrap()[0];
    assert_eq!((route(punch).0, route(&again(punch)).0), (2, 2));
    let river = &cases(Contest::Boj16137, "3 4\n1 0 1\n100 0 1\n0 0 1\n").unwrap()[0];
    assert_eq!((route(river).1, route(&again(river)).1), (7.0, 7.0));

    let doors = |case: &Scenario| {
        Planner::new().connect(&case.world, &case.query).unwrap().network.map(|it| it.effort())
    };
    let jails =
        cases(Contest::Boj9376, "3\n3 5\n**#**\n*$#$*\n*****\n1 1\n#\n3 3\n***\n*$*\n***\n")
            .unwrap();
    assert_eq!(jails.iter().map(doors).collect::<Vec<_>>(), [Some(2), Some(0), None]);
    assert_eq!(doors(&again(&jails[0])), Some(2));
}

#[test]
fn faults_are_located() {
    let faults: [(_, _, &[_]); 9] = [
        (Contest::Abc213e, "2 3\n...\n..\n", &["in:3:3:", "ends after 2"]),
        (Contest::Abc213e, "2 3\n..\n...\n", &["in:2:3:", "ends after 2"]),
        (Contest::Abc213e, "2 3\n....\n...\n", &["in:2:4:", "longer"]),
        (Contest::Abc213e, "1 3\n.x.\n", &["in:2:2:", "'x'"]),
        (Contest::Abc213e, "1 2\n#.\n", &["in:2:1:", "start"]),
        (Contest::Abc213e, "1 1\n.\n.\n", &["in:3:1:", "the end"]),
        (Contest::Boj9376, "2\n1 1\n$\n", &["in:4:1:", "the height", "ends"]),
        (Contest::Boj16137, "2 2\n0 1\n1 1\n", &["in:2:1:", "start"]),
        (Contest::Boj16137, "2 2\n1 1\n1 -1\n", &["in:3:3:", "\"-1\""]),
    ];
    for (contest, input, parts) in faults {
        fails(cases(contest, input), parts);
    }
    for fault in ["1x", "x1", "1.5", "1000001"] {
        let rows = "1 12 ".repeat(50) + "\n";
        let input = format!("100 2\n{}1 1 {fault} {}", rows.repeat(70), rows.repeat(30));
        fails(cases(Contest::Boj16137, &input), &["in:72:5:", fault]);
    }
}

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn naive_terrain(
    grid: &[Vec<usize>],
    (x, y): (usize, usize),
    crossings_are_cliffs: bool,
) -> String {
    let is_cliff = |x: usize, y: usize| {
        grid.get(y)
            .and_then(|row| row.get(x))
            .is_some_and(|&it| it == 0 || crossings_are_cliffs && it > 1)
    };
    let across = is_cliff(x.wrapping_sub(1), y) || is_cliff(x + 1, y);
    match grid[y][x] {
        0 if across && (is_cliff(x, y.wrapping_sub(1)) || is_cliff(x, y + 1)) => "corner".into(),
        0 => "cliff".into(),
        1 => "land".into(),
        period => format!("crossing_{period}"),
    }
}

#[test]
fn the_vector_parser_agrees_with_a_naive_one() {
    let mut random = random(7);
    for round in 0..200 {
        let (size, most) =
            (1 + random(if round % 20 == 0 { 300 } else { 40 }), [3, 21, 100, 130][round % 4]);
        let mut number = || [0, 1, random(most)][random(3)];
        let mut grid: Vec<Vec<_>> =
            (0..size).map(|_| (0..size).map(|_| number()).collect()).collect();
        grid[0][0] = 1;
        let mut input = format!("{size} {}", 1 + random(20));
        for number in grid.iter().flatten() {
            input += &format!("{}{number}", [" ", " ", " ", "\n", "\r\n", " \t "][random(6)]);
        }
        let (pipe, are_cliffs) =
            (Trickle(input.as_bytes(), [1, 97, 1000, usize::MAX][random(4)]), random(2) == 1);
        let case =
            Cases::new(Contest::Boj16137, "in", pipe).crossings_are_cliffs(are_cliffs).next();
        let row = |y| {
            (0..size)
                .map(|x| naive_terrain(&grid, (x, y), are_cliffs))
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(
            terrains(&case.unwrap().unwrap()),
            (0..size).map(row).collect::<Vec<_>>().join("/")
        );
    }
}

#[test]
fn a_row_may_be_longer_than_the_buffer() {
    let row = ".#".repeat(100_000);
    let input = format!("2 200000\n{row}\n{row}");
    let case = Cases::new(Contest::Abc213e, "in", Trickle(input.as_bytes(), 999)).next();
    assert_eq!(symbols(&case.unwrap().unwrap()), format!("{row}/{row}"));
}
