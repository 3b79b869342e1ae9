//! The standard streams. Nothing here panics, whatever has become of them.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use inroad::{Question, Stop};
use inroad_io::answer::{Report, Unanswered, inert};

use crate::exit::Failure;
use crate::input::{self, Input};

/// Whether standard output still has a reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pipe {
    Open,
    Closed,
}

/// Writes to standard output. A reader that has left, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Pipe, Failure> {
    let mut out = io::stdout().lock();
    match write(&mut out).and_then(|()| out.flush()) {
        Ok(()) => Ok(Pipe::Open),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(Pipe::Closed),
        Err(cause) => Err(Failure::io("standard output", &cause)),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere to say so.
pub fn note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", inert(&line.to_string())).as_bytes());
}

pub fn complain(failure: &Failure) {
    let (red, cyan) = (AnsiColor::Red.on_default().bold(), AnsiColor::Cyan.on_default().bold());
    let label = if failure.stopped.is_some() { "unknown" } else { "error" };
    let mut text = format!("{red}{label}:{red:#} {}\n", inert(&failure.cause));
    if let Some(hint) = &failure.hint {
        text += &format!("{cyan}hint:{cyan:#} {}\n", inert(hint));
    }
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// How answers are printed.
#[derive(Debug, Clone, Copy)]
pub enum Look {
    Json,
    Text { color: bool, columns: Option<usize> },
}

impl Look {
    /// Text suits the terminal, if standard output is one.
    pub fn new(json: bool) -> Self {
        if json {
            return Self::Json;
        }
        // This heeds `NO_COLOR` and its like, and turns escape codes on where Windows needs that.
        let color = AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        let size = terminal_size::terminal_size_of(io::stdout());
        Self::Text { color, columns: size.map(|(width, _)| width.0.into()) }
    }

    pub fn write(self, report: Report, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Json => report.write_json(out),
            Self::Text { color, columns } => {
                let report = columns.map_or(report, |columns| report.columns(columns));
                write!(out, "{}", report.color(color))
            }
        }
    }

    /// The answer for a file that a limit kept from being read or written. In a batch it names the `input`.
    pub fn write_stopped(
        self,
        question: Question,
        stop: Stop,
        input: Option<&Input>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match (self, input) {
            (Self::Json, None) => Unanswered::stopped(question, stop).write_json(out),
            (Self::Json, Some(Input { path, level })) => Unanswered::stopped(question, stop)
                .file(&input::name(path), level.as_deref())
                .write_json(out),
            (Self::Text { .. }, _) => {
                let name = input.map(|input| format!("{input}: ")).unwrap_or_default();
                let cause = match stop {
                    Stop::Timeout => "ran out of time",
                    Stop::Memory => "ran out of memory",
                    _ => "was interrupted",
                };
                writeln!(out, "{}unknown: reading or writing {cause}", inert(&name))
            }
        }
    }
}

/// A line of progress on standard error, if that is a terminal. It is erased when dropped.
pub fn progress(template: &str, length: usize) -> Option<ProgressBar> {
    let style = io::stderr().is_terminal().then(|| ProgressStyle::with_template(template))?.ok()?;
    Some(ProgressBar::new(length as u64).with_style(style).with_finish(ProgressFinish::AndClear))
}
