//! Reads the JSON of an answer. Fields that a check does not need are skipped.

use inroad::interface::json::{Point, Whole};
use inroad::{Cell, Cost};
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny};

use super::version::FORMAT;
use crate::Error;

/// A whole answer, or a plan inside one.
#[derive(Debug, Deserialize)]
#[serde(expecting = "an object with `start` and `actions`, or with `cells` and `uses`")]
pub struct Object {
    pub format: Option<Whole<u64>>,
    pub status: Option<String>,
    pub effort: Option<Whole<u64>>,
    pub time: Option<Cost>,
    pub start: Option<Point>,
    pub actions: Option<Vec<Step>>,
    pub line: Option<Vec<Point>>,
    pub line_time: Option<Cost>,
    pub nearest: Option<Box<Object>>,
    pub plans: Option<Vec<Object>>,
    pub cells: Option<Vec<Point>>,
    pub uses: Option<Vec<NetworkUse>>,
    pub edges: Option<Vec<(Point, Point)>>,
    pub values: Option<IgnoredAny>,
    pub walls: Option<Vec<Point>>,
    pub certificate: Option<Vec<FlowRoute>>,
    pub enclosed_count: Option<Whole<usize>>,
    pub enclosed_runs: Option<Vec<Run>>,
    pub chokepoints: Option<Vec<Point>>,
    pub plan: Option<Box<Object>>,
}

/// Cells along a row: the first, and how many.
#[derive(Debug, Clone, Copy)]
pub struct Run(pub Point, pub u32);

impl<'de> Deserialize<'de> for Run {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a run, as [x, y, length]")]
        struct Numbers(Whole<i32>, Whole<i32>, Whole<u32>, #[serde(default)] Option<Whole<usize>>);
        let Numbers(Whole(x), Whole(y), Whole(length), floor) = Numbers::deserialize(deserializer)?;
        Ok(Self(Point(Cell::new(x, y), floor.map(|Whole(floor)| floor)), length))
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(expecting = "an object with `amount` and `cells`")]
pub struct FlowRoute {
    pub amount: Cost,
    pub cells: Vec<Point>,
}

pub fn parse(text: &str) -> Result<Object, Error> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Whole<u64>>,
    }
    let parsed = serde_json::from_str::<Object>(text);
    // A newer format may have any shape, and its number explains more than a fault in that shape.
    let format = match &parsed {
        Ok(object) => object.format,
        Err(_) => serde_json::from_str::<Version>(text).ok().and_then(|version| version.format),
    };
    match format {
        Some(Whole(format)) if format > FORMAT => {
            let message =
                format!("format {format} is newer than format {FORMAT}, which this reads");
            Err(Error::new(message).with_hint("upgrade Inroad"))
        }
        Some(Whole(0)) => Err(Error::new("there is no format 0: the first is 1")),
        _ => parsed.map_err(|cause| locate(text, &cause)),
    }
}

fn locate(text: &str, cause: &serde_json::Error) -> Error {
    let lines_before = text.split_inclusive('\n').take(cause.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
    let full = cause.to_string();
    let message = full.rsplit_once(" at line ").map_or(&*full, |(message, _)| message);
    let error = Error::new(message).at_offset(text, offset);
    match message {
        "trailing characters" => error.with_hint("give one answer: one line of a batch"),
        _ if cause.is_data() => error,
        _ => error.with_hint("a plan is JSON, as `--json` prints it"),
    }
}

/// A use whose tool is not yet looked up.
#[derive(Debug, Clone)]
pub struct NamedUse {
    pub tool: String,
    pub at: Point,
    pub aim: Point,
}

/// The keys of an action, or of a network's use.
#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"move": [1, 0]}"#)]
struct Keys {
    #[serde(rename = "move")]
    step: Option<Point>,
    link: Option<String>,
    to: Option<Point>,
    wait: Option<Whole<u64>>,
    #[serde(rename = "use")]
    tool: Option<String>,
    at: Option<Point>,
    aim: Option<Point>,
    from: Option<Point>,
}

impl Keys {
    fn into_use(self) -> Result<NamedUse, &'static str> {
        let tool = self.tool.ok_or("a use needs `use`, the name of its tool")?;
        let at = self.at.ok_or("a use needs `at`, the top left corner of its footprint")?;
        Ok(NamedUse { tool, at, aim: self.aim.unwrap_or(at) })
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Keys")]
pub enum Step {
    Move(Point),
    Wait(u64),
    Use(Box<NamedUse>),
    Link(Box<str>, Point),
}

impl TryFrom<Keys> for Step {
    type Error = &'static str;

    fn try_from(keys: Keys) -> Result<Self, Self::Error> {
        match (keys.step, keys.wait, &keys.tool, &keys.link) {
            (Some(to), None, None, None) => Ok(Self::Move(to)),
            (None, Some(Whole(ticks)), None, None) => Ok(Self::Wait(ticks)),
            (None, None, Some(_), None) => Ok(Self::Use(keys.into_use()?.into())),
            (None, None, None, Some(link)) => {
                let to = keys.to.ok_or("a link needs `to`, the cell that it is taken to")?;
                Ok(Self::Link(link.as_str().into(), to))
            }
            _ => Err("an action has exactly one of `move`, `wait`, `use` and `link`"),
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Keys")]
pub struct NetworkUse(pub Point, pub NamedUse);

impl TryFrom<Keys> for NetworkUse {
    type Error = &'static str;

    fn try_from(keys: Keys) -> Result<Self, Self::Error> {
        let from =
            keys.from.ok_or("a network's use needs `from`, the cell that it is made from")?;
        Ok(Self(from, keys.into_use()?))
    }
}
