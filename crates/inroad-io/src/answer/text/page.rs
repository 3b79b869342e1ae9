//! The text of one answer, as it is built up.

use inroad::{Cost, Measure, Plan, Status, Stop};

use super::canvas::Canvas;
use super::mark::Paint;
use super::time_unit::unit_of_time;
use super::words;
use crate::answer::{Report, inert};

/// The most lines in a list or a table.
pub(super) const MOST_LINES: usize = 20;

/// The text so far. Names that it is given are made inert.
pub(super) struct Page<'a> {
    pub report: &'a Report<'a>,
    /// What to say of the query's unit, after the verdict.
    pub unit: Option<String>,
    pub text: String,
}

impl Page<'_> {
    /// The first line: the status, and what was found.
    pub fn verdict(&mut self, found: Option<String>) {
        let status = self.report.answer.status();
        let paint = match status {
            Status::Optimal | Status::Safe => Paint::Good,
            Status::Unreachable | Status::Stuck | Status::Impossible => Paint::Bad,
            _ => Paint::Doubtful,
        };
        let level = self.report.level.map(|level| format!("#{}", inert(level))).unwrap_or_default();
        let file = self.report.file.map(|file| format!("{}{level}: ", inert(file)));
        let end = self.report.end.map(|end| format!("{}: ", inert(end)));
        let file = file.unwrap_or_default() + &end.unwrap_or_default();
        let measures =
            found.as_ref().filter(|_| !self.report.brief).and_then(|_| unit_of_time(self.report));
        let found = found.map(|found| format!(": {}", inert(&found))).unwrap_or_default();
        self.text += &format!("{file}{}{found}\n", paint.on(status, self.report.color));
        if let Some(unit) = self.unit.take() {
            self.sentence(&unit);
        }
        if let Some(sentence) = measures {
            self.sentence(&sentence);
        }
    }

    pub fn sentence(&mut self, sentence: &str) {
        let indent = if self.report.file.or(self.report.end).is_some() { "  " } else { "" };
        self.text += &format!("{indent}{}\n", inert(sentence));
    }

    /// Says what stopped the search, and what is proven all the same.
    pub fn doubt(&mut self, stopped: Option<Stop>, bound: Option<Cost>, cost: Option<Cost>) {
        if let Some(stop) = stopped {
            self.sentence(words::stopped(stop));
        }
        let Some(bound) = bound else { return };
        let measure = self.report.measure();
        self.sentence(&match cost == Some(bound) {
            true => format!("The {measure} is proven least, so only the tie-break is unproven."),
            false => format!("The {}", least(measure, bound, cost)),
        });
    }

    /// Says what is proven of the measure that breaks the ties of a plan.
    pub fn doubt_of_ties(&mut self, bound: Cost, plan: &Plan) {
        let first = self.report.measure();
        let second = if first == Measure::Effort { Measure::Time } else { Measure::Effort };
        let least = least(second, bound, Some(plan.cost(second)));
        self.sentence(&format!("With that {first}, the {least}"));
    }

    /// Adds lines that are inert already, set off from the rest.
    pub fn block(&mut self, lines: impl IntoIterator<Item = String>) {
        for (index, line) in lines.into_iter().enumerate() {
            if index == 0 {
                self.text.push('\n');
            }
            self.text += format!("  {line}").trim_end();
            self.text.push('\n');
        }
    }

    /// Adds a table whose columns are aligned right, but for the last.
    pub fn table<const N: usize>(
        &mut self,
        heading: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
        count: usize,
    ) {
        let heading = std::iter::once(heading.map(String::from));
        let rows: Vec<_> = heading.chain(rows.take(MOST_LINES)).collect();
        let width = |column: usize| match column + 1 < N {
            true => rows.iter().map(|row| row[column].len()).max().unwrap_or(0),
            false => 0,
        };
        let line = |row: &[String; N]| {
            let cell = |column: usize| format!("{:>1$}", inert(&row[column]), width(column));
            (0..N).map(cell).collect::<Vec<_>>().join("  ")
        };
        let more = count.saturating_sub(MOST_LINES);
        let more = (more > 0).then(|| format!("and {more} more"));
        self.block(rows.iter().map(line).chain(more));
    }

    /// Adds a map with its legend, or says why there is none.
    pub fn map(&mut self, canvas: Option<Canvas>) {
        if let Some(canvas) = canvas {
            self.block(canvas.rows());
            self.block(Canvas::legend(&[canvas]));
        } else {
            let (width, height) = (self.report.world.width(), self.report.world.height());
            let size = format!("{width}x{height}");
            self.sentence(&format!(
                "The {size} map is too large for text: --draw makes a picture."
            ));
        }
    }
}

/// The end of a sentence that gives a bound, and how far above it a cost may be.
fn least(measure: Measure, bound: Cost, cost: Option<Cost>) -> String {
    let least = format!("least {measure} is {} or more", words::amount(bound));
    match cost.map(|cost| cost.as_f64() / bound.as_f64() - 1.0) {
        Some(gap) if gap.is_finite() && gap > 0.0 => {
            format!("{least}, so this is at most {}% above it.", (gap * 1000.0).ceil() / 10.0)
        }
        _ => format!("{least}."),
    }
}
