//! Writes an answer as JSON. The library declares its keys.

use std::io::{self, BufWriter, Write};

use inroad::check::Replay;
use inroad::interface::json::{Context, Object, Written, answer_entries};
use inroad::{Action, Measure, Plan, WhyNot, World};
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::ser::Formatter;

use super::moves::Moves;
use super::version::FORMAT;
use crate::answer::inert::is_active;
use crate::answer::{Report, text};
use crate::ids;

impl Report<'_> {
    /// Writes one JSON object and a line break, in constant memory. It does its own buffering.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        write_line(&Whole(self), &mut out)
    }

    /// An object with just one key of the answer's JSON, or of its `why_not`, if it has that key.
    #[doc(hidden)] // For the bindings alone.
    pub fn json_member(&self, key: &str, of_why_not: bool) -> io::Result<Vec<u8>> {
        let mut json = serde_json::Serializer::with_formatter(Vec::with_capacity(64), Inert);
        let mut map = json.serialize_map(None)?;
        match self.why_not.filter(|_| of_why_not) {
            Some(why_not) => why_not.entries(self, Some(key), &mut map)?,
            None => answer_entries(self.answer, self, Some(key), &mut map)?,
        }
        SerializeMap::end(map)?;
        Ok(json.into_inner())
    }
}

pub(super) fn write_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Inert))?;
    out.write_all(b"\n")?;
    out.flush()
}

/// The answer's entries, between those that say what it is of and why there is no plan.
struct Whole<'a>(&'a Report<'a>);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (report, mut map) = (self.0, serializer.serialize_map(None)?);
        map.serialize_entry("format", &FORMAT)?;
        for (key, name) in [("file", report.file), ("level", report.level), ("id", report.end)] {
            name.iter().try_for_each(|name| map.serialize_entry(key, name))?;
        }
        if !report.world.floors().is_empty() {
            map.serialize_entry("floors", report.world.floors())?;
        }
        answer_entries(report.answer, report, None, &mut map)?;
        if let Some(names) = ids::names(&report.sites()) {
            map.serialize_entry("ids", &names)?;
        }
        if let Some(why_not) = report.why_not {
            map.serialize_entry("why_not", &Written(why_not, report))?;
        }
        map.end()
    }
}

impl Context for Report<'_> {
    #[inline]
    fn world(&self) -> &World {
        self.world
    }

    fn measure(&self) -> Measure {
        Report::measure(self)
    }

    fn reasons(&self, why_not: &WhyNot) -> Vec<String> {
        text::reasons(self, why_not)
    }

    fn actions<S: Serializer>(&self, plan: &Plan, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut moves) = (serializer.serialize_seq(None)?, Moves::default());
        let is_flat = self.world.floors().is_empty();
        let replay = self.world.rules().blocks().and_then(|_| self.replay(plan));
        let mut pushes = replay.iter().flat_map(Replay::pushes).peekable();
        for (index, action) in plan.actions().enumerate() {
            match action {
                _ if pushes.peek().is_some_and(|push| push.action == index) => {
                    moves.flush(&mut list)?;
                    list.serialize_element(&pushes.next().map(|&push| Written(push, self)))?;
                }
                Action::Move(to) if is_flat => moves.push(to, &mut list)?,
                _ => {
                    moves.flush(&mut list)?;
                    list.serialize_element(&Written(action, self))?;
                }
            }
        }
        moves.flush(&mut list).and_then(|()| list.end())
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
