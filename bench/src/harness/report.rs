//! Markdown tables, printed a row at a time, and the figures that are held against targets.

use std::fmt::Display;

/// A table whose heading is printed.
#[derive(Debug)]
pub struct Table;

impl Table {
    pub fn new(title: &str, columns: &[&str]) -> Self {
        println!(
            "\n## {title}\n\n| {} |\n|---|{}",
            columns.join(" | "),
            "---:|".repeat(columns.len() - 1)
        );
        Self
    }

    pub fn row(&self, cells: &[&dyn Display]) {
        let cells: Vec<_> = cells.iter().map(ToString::to_string).collect();
        println!("| {} |", cells.join(" | "));
    }
}

/// A table of our time beside a baseline's.
#[derive(Debug)]
pub struct Race {
    title: String,
    table: Table,
    ratios: Vec<f64>,
}

impl Race {
    pub fn new(title: String, baseline: &str, more_columns: &[&str]) -> Self {
        let table =
            Table::new(&title, &[&["map", "Inroad", baseline, "ratio"], more_columns].concat());
        Self { title, table, ratios: Vec::new() }
    }

    /// Adds a map, with the seconds that each side took.
    pub fn row(&mut self, map: impl Display, ours: f64, theirs: f64, more: &[&dyn Display]) {
        let cells: [&dyn Display; _] =
            [&map, &duration(ours), &duration(theirs), &times(theirs / ours)];
        self.table.row(&[&cells, more].concat());
        self.ratios.push(theirs / ours);
    }

    pub fn mean(&self, target: f64) -> Finding {
        let what = format!("{}: geometric mean", self.title);
        Finding::at_least(what, geometric_mean(&self.ratios), target, "×")
    }

    pub fn least(&self, target: f64) -> Finding {
        let least = self.ratios.iter().copied().fold(f64::NAN, f64::min);
        Finding::at_least(format!("{}: least ratio", self.title), least, target, "×")
    }
}

/// A figure beside its target. Making one prints it, under the table that it sums up.
#[derive(Debug)]
pub struct Finding {
    what: String,
    figure: String,
    target: String,
    met: bool,
}

impl Finding {
    pub fn at_least(what: impl Display, figure: f64, target: f64, unit: &str) -> Self {
        Self::new(what, figure, unit, format!("≥ {target}{unit}"), figure >= target)
    }

    pub fn at_most(what: impl Display, figure: f64, target: f64, unit: &str) -> Self {
        Self::new(what, figure, unit, format!("≤ {target}{unit}"), figure <= target)
    }

    /// The share of some levels that passed, beside the least percentage that should.
    pub fn share(what: impl Display, passed: usize, levels: usize, target: f64) -> Self {
        let percent = (100 * passed) as f64 / levels as f64;
        Self::at_least(format!("{what} ({passed} of {levels})"), percent, target, "%")
    }

    fn new(what: impl Display, figure: f64, unit: &str, target: String, met: bool) -> Self {
        let figure = format!("{}{unit}", rounded(figure));
        println!("\n{what}: **{figure}** (target {target})");
        Self { what: what.to_string(), figure, target, met }
    }
}

pub fn summarize(findings: &[Finding]) {
    let table = Table::new("Summary", &["job", "measured", "target", "verdict"]);
    for Finding { what, figure, target, met } in findings {
        table.row(&[what, figure, target, &if *met { "met" } else { "**missed**" }]);
    }
}

/// At least three significant digits.
fn rounded(figure: f64) -> String {
    let decimals = if figure == 0.0 { 0.0 } else { 2.0 - figure.abs().log10().floor() };
    format!("{figure:.*}", decimals.clamp(0.0, 6.0) as usize)
}

pub fn times(ratio: f64) -> String {
    format!("{}×", rounded(ratio))
}

pub fn duration(seconds: f64) -> String {
    let (unit, name) = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")]
        .into_iter()
        .find(|&(unit, _)| seconds >= unit)
        .unwrap_or((1e-9, "ns"));
    format!("{} {name}", rounded(seconds / unit))
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let Some(last) = values.len().checked_sub(1) else { return f64::NAN };
    values[last / 2].midpoint(values[last.div_ceil(2)])
}

#[test]
fn sums_up_figures() {
    assert_eq!(times(geometric_mean(&[2.0, 8.0])), "4.00×");
    assert_eq!([median([9.0, 1.0, 2.0]), median([9.0, 1.0, 2.0, 3.0])], [2.0, 2.5]);
    assert_eq!([1234.0, 0.0123, 5e-8].map(duration), ["1234 s", "12.3 ms", "50.0 ns"]);
    assert!(!Finding::at_least("nothing", geometric_mean(&[]), 1.0, "×").met);
}
