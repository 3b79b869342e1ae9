//! Writes an answer as JSON. The names and their order are part of format 1.

use std::io::{self, BufWriter, Write};

use inroad::{
    Action, Answer, Barrier, Cell, Connection, Cost, Field, FlowPath, Matrix, Plan, Remedy, Route,
    Seal, Setting, Shortage, Softlock, Stop, Tradeoffs, Use, WhyNot, World,
};
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::ser::Formatter;

use super::moves::Moves;
use super::point::Point;
use super::version::FORMAT;
use crate::answer::grid::step;
use crate::answer::inert::is_active;
use crate::answer::number::Number;
use crate::answer::{Report, text};

impl Report<'_> {
    pub(super) fn point(&self, cell: Cell) -> Point {
        Point::new(self.world, cell)
    }

    /// Writes one JSON object and a line break, in constant memory. It does its own buffering.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        write(self, &mut out)
    }
}

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write_line(&Object(report, report), out)
}

pub(super) fn write_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Inert))?;
    out.write_all(b"\n")?;
    out.flush()
}

type Written<M> = Result<(), <M as SerializeMap>::Error>;

/// Something that is written as entries of an object, alone or beside others.
trait Entries {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M>;
}

impl<T: Entries> Entries for &T {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        T::entries(self, report, map)
    }
}

impl Entries for Report<'_> {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("format", &FORMAT)?;
        optional(map, "file", self.file)?;
        optional(map, "level", self.level)?;
        optional(map, "floors", Some(self.world.floors()).filter(|names| !names.is_empty()))?;
        match self.answer {
            Answer::Route(route) => route.entries(report, map),
            Answer::Tradeoffs(tradeoffs) => tradeoffs.entries(report, map),
            Answer::Field(field) => field.entries(report, map),
            Answer::Matrix(matrix) => matrix.entries(report, map),
            Answer::Connection(connection) => connection.entries(report, map),
            Answer::Softlock(softlock) => softlock.entries(report, map),
            Answer::Seal(seal) => seal.entries(report, map),
            other => Err(unwritable(other.question())),
        }?;
        optional(map, "why_not", self.why_not.map(|why_not| Object(why_not, report)))
    }
}

impl Entries for Route {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("status", self.status.name())?;
        match &self.plan {
            Some(plan) => measures(map, plan.effort(), plan.time()),
            None => optional(map, report.measure().name(), self.cost.map(Number)),
        }?;
        unproven(map, self.bound, self.stopped)?;
        self.plan.iter().try_for_each(|plan| actions(plan, report, map))?;
        optional(map, "nearest", self.nearest.as_deref().map(|route| Object(route, report)))
    }
}

impl Entries for Tradeoffs {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("status", self.status.name())?;
        unproven(map, self.bound, self.stopped)?;
        map.serialize_entry("plans", &objects(&self.plans, report))
    }
}

impl Entries for Plan {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        measures(map, self.effort(), self.time())?;
        actions(self, report, map)
    }
}

impl Entries for Action {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        match self {
            Action::Move(to) => map.serialize_entry("move", &report.point(*to)),
            Action::Wait(ticks) => map.serialize_entry("wait", ticks),
            Action::Use(used) => tool_use(used, report, map),
            &Action::Link { link, to } => {
                let link =
                    report.world.rules().links().get(link).ok_or_else(|| unwritable(self))?;
                map.serialize_entry("link", &link.name)?;
                map.serialize_entry("to", &report.point(to))
            }
            _ => Err(unwritable(self)),
        }
    }
}

impl Entries for Field {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("status", self.status.name())?;
        unproven(map, None, self.stopped)?;
        if self.status != inroad::Status::Optimal {
            return Ok(());
        }
        map.serialize_entry("values", &Rows(report.world, |cell| self.get(cell).map(Number)))?;
        optional(
            map,
            "flow",
            self.has_flow().then_some(Rows(report.world, |cell| step(self, cell))),
        )?;
        if self.has_allocation() {
            map.serialize_entry("sources", &pairs(self.sources(), report))?;
            map.serialize_entry(
                "allocation",
                &Rows(report.world, |cell| self.nearest_source(cell)),
            )?;
        }
        let links: Vec<_> =
            self.next_links().map(|(from, link, to)| (from, Action::Link { link, to })).collect();
        optional(map, "flow_links", (!links.is_empty()).then(|| objects(&links, report)))
    }
}

impl Entries for (Cell, Action) {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        self.1.entries(report, map)?;
        map.serialize_entry("from", &report.point(self.0))
    }
}

impl Entries for Matrix {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("status", self.status.name())?;
        unproven(map, None, self.stopped)?;
        map.serialize_entry("points", &pairs(&self.points, report))?;
        let rows =
            || self.rows.iter().map(|row| List(|| row.iter().map(|value| value.map(Number))));
        optional(map, "values", (!self.rows.is_empty()).then_some(List(rows)))
    }
}

impl Entries for Connection {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("status", self.status.name())?;
        match &self.network {
            Some(network) => measures(map, network.effort(), network.time()),
            None => optional(map, report.measure().name(), self.cost.map(Number)),
        }?;
        unproven(map, self.bound, self.stopped)?;
        if let Some(network) = &self.network {
            map.serialize_entry("cells", &pairs(network.cells(), report))?;
            map.serialize_entry("uses", &objects(network.uses(), report))?;
            let edges = List(|| {
                network
                    .edges()
                    .iter()
                    .map(|&edge| <[Cell; 2]>::from(edge).map(|cell| report.point(cell)))
            });
            let is_tree = report.world.rules().step_time() == inroad::StepTime::Mean;
            optional(map, "edges", is_tree.then_some(edges))?;
        }
        let parts = List(|| self.parts.iter().map(|part| pairs(part, report)));
        optional(map, "parts", (!self.parts.is_empty()).then_some(parts))
    }
}

impl Entries for Softlock {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("status", self.status.name())?;
        unproven(map, None, self.stopped)?;
        self.plan.iter().try_for_each(|plan| plan.entries(report, map))?;
        self.traps.iter().try_for_each(|traps| area(map, "trap", traps, report))
    }
}

impl Entries for Seal {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("status", self.status.name())?;
        unproven(map, None, self.stopped)?;
        if self.status == inroad::Status::Optimal {
            measures(map, self.effort, self.time)?;
            map.serialize_entry("walls", &pairs(&self.walls, report))?;
            area(map, "enclosed", &self.enclosed, report)?;
        }
        optional(map, "plan", self.plan.as_ref().map(|plan| Object(plan, report)))?;
        optional(map, "chokepoints", self.chokepoints.as_deref().map(|it| pairs(it, report)))?;
        optional(map, "certificate", self.certificate.as_deref().map(|it| objects(it, report)))
    }
}

impl Entries for FlowPath {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("amount", &Number(self.amount))?;
        map.serialize_entry("cells", &pairs(&self.cells, report))
    }
}

impl Entries for (Cell, Use) {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        tool_use(&self.1, report, map)?;
        map.serialize_entry("from", &report.point(self.0))
    }
}

impl Entries for WhyNot {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("text", &text::reasons(report, self))?;
        map.serialize_entry("remedies", &objects(&self.remedies, report))?;
        map.serialize_entry("shortages", &objects(&self.shortages, report))?;
        optional(map, "missed_stop", self.missed_stop)?;
        for (key, cells) in [
            ("missed_visits", &self.missed_visits),
            ("conflicting_visits", &self.conflicting_visits),
        ] {
            optional(map, key, (!cells.is_empty()).then(|| pairs(cells, report)))?;
        }
        optional(map, "locked_links", Some(&self.locked_links).filter(|names| !names.is_empty()))?;
        map.serialize_entry("barriers", &objects(&self.barriers, report))?;
        map.serialize_entry("complete", &self.complete)?;
        unproven(map, None, self.stopped)?;
        area(map, "reached", &self.reached, report)
    }
}

impl Entries for Remedy {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("changes", &objects(&self.changes, report))?;
        map.serialize_entry("least", &self.least)
    }
}

impl Entries for (Setting, Cost) {
    fn entries<M: SerializeMap>(&self, _: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("setting", self.0.key())?;
        optional(map, "name", self.0.name())?;
        map.serialize_entry("value", &Number(self.1))
    }
}

impl Entries for Shortage {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("item", &self.item)?;
        map.serialize_entry("kind", self.kind.name())?;
        map.serialize_entry("cells", &pairs(&self.cells, report))
    }
}

impl Entries for Barrier {
    fn entries<M: SerializeMap>(&self, report: &Report, map: &mut M) -> Written<M> {
        map.serialize_entry("terrain", &self.terrain)?;
        map.serialize_entry("cells", &pairs(&self.cells, report))
    }
}

fn measures<M: SerializeMap>(map: &mut M, effort: u64, time: Cost) -> Written<M> {
    map.serialize_entry("effort", &effort)?;
    map.serialize_entry("time", &Number(time))
}

/// Cells in reading order, which may be many: their number, and their runs along the rows.
fn area<M: SerializeMap>(map: &mut M, name: &str, cells: &[Cell], report: &Report) -> Written<M> {
    map.serialize_entry(&format!("{name}_count"), &cells.len())?;
    let runs = || cells.chunk_by(|a, b| a.y == b.y && a.x + 1 == b.x);
    let numbers = |run: &[Cell]| {
        let Point(cell, floor) = report.point(run[0]);
        let numbers = [cell.x.into(), cell.y.into(), run.len() as i64];
        List(move || numbers.into_iter().chain(floor.map(|it| it as i64)))
    };
    map.serialize_entry(&format!("{name}_runs"), &List(|| runs().map(numbers)))
}

fn unproven<M: SerializeMap>(map: &mut M, bound: Option<Cost>, stop: Option<Stop>) -> Written<M> {
    optional(map, "bound", bound.map(Number))?;
    optional(map, "stopped", stop.map(Stop::name))
}

fn actions<M: SerializeMap>(plan: &Plan, report: &Report, map: &mut M) -> Written<M> {
    map.serialize_entry("start", &report.point(plan.start()))?;
    map.serialize_entry("actions", &Actions(plan, report))
}

fn tool_use<M: SerializeMap>(used: &Use, report: &Report, map: &mut M) -> Written<M> {
    let tool = report.world.rules().tools().get(used.tool).ok_or_else(|| unwritable(used))?;
    map.serialize_entry("use", &tool.name)?;
    // A footprint may hang over the edge of the floor that it is aimed at.
    map.serialize_entry("at", &Point::beside(report.world, used.aim, used.at))?;
    map.serialize_entry("aim", &report.point(used.aim))
}

fn optional<M: SerializeMap>(map: &mut M, key: &str, value: Option<impl Serialize>) -> Written<M> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

fn unwritable<E: serde::ser::Error>(value: impl std::fmt::Debug) -> E {
    E::custom(format_args!("{value:?} has no JSON form in this world"))
}

fn pairs(cells: &[Cell], report: &Report) -> impl Serialize {
    List(move || cells.iter().map(|&cell| report.point(cell)))
}

fn objects<T: Entries>(items: &[T], report: &Report) -> impl Serialize {
    List(move || items.iter().map(move |item| Object(item, report)))
}

/// A value for each cell: by row and column, or with floors by floor, row and column.
struct Rows<'a, F>(&'a World, F);

impl<T: Serialize, F: Fn(Cell) -> T> Serialize for Rows<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (world, value) = (self.0, &self.1);
        let (width, height) = (world.width() as i32, world.floor_height() as i32);
        let row = move |y| List(move || (0..width).map(move |x| value(Cell::new(x, y))));
        let floor = move |top: i32| List(move || (top..top + height).map(row));
        match world.floors().len() as i32 {
            0 => floor(0).serialize(serializer),
            count => serializer.collect_seq((0..count).map(|it| floor(it * (height + 1)))),
        }
    }
}

struct Object<'a, T>(T, &'a Report<'a>);

impl<T: Entries> Serialize for Object<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.entries(self.1, &mut map)?;
        map.end()
    }
}

struct Actions<'a>(&'a Plan, &'a Report<'a>);

impl Serialize for Actions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut moves) = (serializer.serialize_seq(None)?, Moves::default());
        let is_flat = self.1.world.floors().is_empty();
        self.0.actions().try_for_each(|action| match action {
            Action::Move(to) if is_flat => moves.push(to, &mut list),
            _ => moves
                .flush(&mut list)
                .and_then(|()| list.serialize_element(&Object(action, self.1))),
        })?;
        moves.flush(&mut list).and_then(|()| list.end())
    }
}

/// An array whose elements are made as they are written.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Also escapes what JSON allows in a string but a terminal would obey.
struct Inert;

impl Formatter for Inert {
    /// Only [`Moves`] are serialized as bytes.
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, json: &[u8]) -> io::Result<()> {
        out.write_all(json)
    }

    #[inline]
    fn write_string_fragment<W>(&mut self, out: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        if fragment.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|symbol| match is_active(symbol) {
            true => write!(out, "\\u{:04x}", u32::from(symbol)),
            false => write!(out, "{symbol}"),
        })
    }
}
