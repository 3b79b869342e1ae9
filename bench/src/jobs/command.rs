//! The command as people type it: a whole process, with its plans as JSON.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::agree;
use crate::baselines::Contest;
use crate::harness::{
    Finding, Options, Process, Race, Table, Timed, duration, measure, scratch, times,
};
use crate::maps::{Family, Map, narrow_cave};

/// Flags that leave the fewest punches as they are, each with the ratio to reach.
const ROUTES: [(&str, f64); 2] =
    [("route --break 2x2", 8.0), ("route --break 2x2 --moves eight --minimize effort", 8.0)];
const MOST_BYTES_A_CELL: f64 = 24.0;

/// Questions that no textbook program answers, each with the ratio to reach over `--before`.
const CAVES: [(&str, f64); 2] = [("route --break 16x16", 10.0), ("tradeoffs --break 2x2", 5.0)];
const MOST_MEGABYTES: f64 = 300.0;

pub fn routes(options: &Options) -> Result<Vec<Finding>> {
    let (inroad, textbook) = (options.command()?, options.textbook()?);
    let (size, folder, mut findings) = (options.size_or(2048), scratch("command")?, Vec::new());
    let mut levels = Vec::new();
    for family in options.families() {
        let input = folder.join(format!("{family}.in"));
        fs::write(&input, Contest::Abc213e.input(family, size, options.seed()))?;
        let theirs = options.best(|| measure(&textbook, &["abc213e".as_ref(), input.as_ref()]))?;
        levels.push((
            family,
            write_level(&folder, &family.to_string(), family.map(size, options.seed()))?,
            theirs,
        ));
    }
    for (words, ratio) in ROUTES {
        let title = format!("`{words}`, {size}²");
        let columns = ["effort", "time", "our bytes a cell"];
        let (mut race, mut most) = (Race::new(title.clone(), "textbook program", &columns), 0.0);
        for (family, file, theirs) in &levels {
            let ours = ask(options, &inroad, words, file)?;
            let [effort, time] = ["effort", "time"].map(|key| values(&ours.value.output, key));
            agree(family, &effort, &vec![&theirs.value.output])?;
            let bytes = ours.value.peak_bytes / (size * size) as f64;
            race.row(
                family,
                ours.seconds,
                theirs.seconds,
                &[&effort[0], &time[0], &format!("{bytes:.1}")],
            );
            most = bytes.max(most);
        }
        let what = format!("{title}: greatest peak");
        findings.push(race.mean(ratio));
        findings.push(Finding::at_most(what, most, MOST_BYTES_A_CELL, " bytes a cell"));
    }
    Ok(findings)
}

pub fn caves(options: &Options) -> Result<Vec<Finding>> {
    let (inroad, size) = (options.command()?, options.size_or(1024));
    let (folder, seed) = (scratch("caves")?, options.seed());
    let open = write_level(&folder, "open", Family::Cave.map(size, seed))?;
    let narrow = write_level(&folder, "narrow", narrow_cave(size, seed))?;
    let caves = [("an open", &open), ("a narrow", &narrow)];
    let mut findings = Vec::new();
    for ((words, target), (kind, file)) in
        CAVES.into_iter().flat_map(|it| caves.map(|cave| (it, cave)))
    {
        let title = format!("`{words}`, {kind} cave of {size}²");
        let table = Table::new(&title, &["command", "time", "ratio", "peak", "plans"]);
        let ours = ask(options, &inroad, words, file)?;
        let row = |name: &str, run: &Timed<Process>| {
            let peak = format!("{:.0} MB", run.value.peak_bytes / 1e6);
            let (ratio, plans) =
                (run.seconds / ours.seconds, values(&run.value.output, "effort").len());
            table.row(&[&name, &duration(run.seconds), &times(ratio), &peak, &plans]);
        };
        row("this one", &ours);
        if let Some(before) = &options.before {
            let theirs = ask(options, before, words, file)?;
            row("before", &theirs);
            for key in ["effort", "time"] {
                agree(words, values(&ours.value.output, key), values(&theirs.value.output, key))?;
            }
            let what = format!("{title}: speed over that before");
            findings.push(Finding::at_least(what, theirs.seconds / ours.seconds, target, "×"));
        }
        let (what, peak) = (format!("{title}: peak"), ours.value.peak_bytes / 1e6);
        findings.push(Finding::at_most(what, peak, MOST_MEGABYTES, " MB"));
    }
    Ok(findings)
}

/// Writes a map with its start and goal in two corners.
fn write_level(folder: &Path, name: &str, mut map: Map) -> Result<PathBuf> {
    let file = folder.join(format!("{name}.txt"));
    let last = map.last();
    (map[(0, 0)], map[last]) = (b'S', b'G');
    fs::write(&file, map.text())?;
    Ok(file)
}

/// Times a question whose answer must be proven.
fn ask(options: &Options, inroad: &Path, words: &str, file: &Path) -> Result<Timed<Process>> {
    let arguments: Vec<&OsStr> =
        words.split(' ').chain(["--json"]).map(OsStr::new).chain([file.as_ref()]).collect();
    let run = options.best(|| measure(inroad, &arguments))?;
    let status = values(&run.value.output, "status");
    ensure!(status == ["\"optimal\""], "on {}, the status is {status:?}", file.display());
    Ok(run)
}

/// The values of a key in an answer, where they are numbers or single words.
fn values<'j>(json: &'j str, key: &str) -> Vec<&'j str> {
    json.split(&format!("\"{key}\":"))
        .skip(1)
        .filter_map(|rest| rest.split([',', '}']).next())
        .collect()
}

#[test]
fn finds_each_value_of_a_key() {
    let json = r#"{"status":"optimal","plans":[{"effort":0,"time":9},{"effort":12,"time":3}]}"#;
    assert_eq!([values(json, "effort"), values(json, "time")], [["0", "12"], ["9", "3"]]);
}
