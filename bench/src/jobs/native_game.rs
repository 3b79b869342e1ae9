//! A game's turn from C and from C#, beside the same from Rust, and beside an A* in C#.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::turn::{SIZES, timed_turn};
use crate::harness::{
    Finding, Options, Table, build_c, build_dotnet, dotnet, duration, numbers_of, scratch,
};
use crate::maps::turn::{Deed, KINDS, TERRAINS, Turn};

/// Each process plays so many turns, which lets .NET finish compiling its hot code.
const TURNS: usize = 400;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let folder = scratch("native-game")?;
    let (assembly, program) = (build_dotnet("Bench")?, build_c("turn", &folder)?);
    let columns = ["map", "Rust", "C", "C#", "A* in C#"];
    let table = Table::new("A turn of 200 monsters of five kinds, by language", &columns);
    let mut bests = Vec::new();
    for size @ (width, height) in SIZES {
        let (turn, mut planner) = (Turn::new(size, options.seed()), options.planner());
        write_files(&turn, &folder)?;
        // The languages take turns, so that a busy moment does not fall on one alone.
        let mut best = [f64::INFINITY; 4];
        for _ in 0..options.repeats {
            let [c, c_total] =
                numbers_of(Command::new(&program).arg(TURNS.to_string()).current_dir(&folder))?;
            let [csharp, a_star, csharp_total] =
                numbers_of(dotnet().arg(&assembly).arg(TURNS.to_string()).arg(&folder))?;
            for _ in 0..TURNS {
                let rust = timed_turn(&turn, &mut planner)?;
                let total: f64 = rust.value.iter().flatten().sum();
                ensure!([c_total, csharp_total] == [total; 2], "the routes' times differ");
                for (best, seconds) in best.iter_mut().zip([rust.seconds, c, csharp, a_star]) {
                    *best = best.min(seconds);
                }
            }
        }
        let (name, [rust, c, csharp, a_star]) = (format!("{width}×{height}"), best.map(duration));
        table.row(&[&name, &rust, &c, &csharp, &a_star]);
        bests.push((name, best));
    }
    let findings = |(name, [rust, c, csharp, a_star]): (String, [f64; 4])| {
        [
            Finding::at_most(format!("A turn at {name}: C over Rust"), c / rust, 1.1, "×"),
            Finding::at_most(format!("A turn at {name}: C# over Rust"), csharp / rust, 1.3, "×"),
            Finding::at_least(format!("A turn at {name}: A* over C#"), a_star / csharp, 2.0, "×"),
        ]
    };
    Ok(bests.into_iter().flat_map(findings).collect())
}

fn write_files(turn: &Turn, folder: &Path) -> Result<()> {
    let line =
        |numbers: &[i64]| Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ") + "\n";
    let deed = |&Deed { kind, start, goal, step, edit }: &Deed| {
        let (site, terrain) = edit.map_or((start, -1), |(site, terrain)| (site, terrain as i64));
        let cells = [start, goal, step, site].map(|(x, y)| [x as i64, y as i64]);
        line(&[&[kind as i64], cells.as_flattened(), &[terrain]].concat())
    };
    let kinds = KINDS.map(|(_, times)| line(&times.map(i64::from)));
    fs::write(folder.join("map.txt"), turn.map.text())?;
    fs::write(folder.join("deeds.txt"), String::from_iter(turn.deeds.iter().map(deed)))?;
    fs::write(folder.join("kinds.txt"), kinds.concat())?;
    Ok(fs::write(folder.join("rules.toml"), rules())?)
}

fn rules() -> String {
    let mut text = String::from("moves = 'eight'\ncut_corners = 'always'\n");
    for (name, symbol) in TERRAINS {
        text += &format!("[terrain.{name}]\nsymbols = '{}'\nblocked = true\n", char::from(symbol));
    }
    for (kind, (_, times)) in KINDS.into_iter().enumerate() {
        text += &format!("[unit.kind_{kind}.times]\n");
        let walked = TERRAINS.into_iter().zip(times).filter(|&(_, time)| time > 0);
        text.extend(walked.map(|((terrain, _), time)| format!("{terrain} = {time}\n")));
    }
    text
}
