//! The outcome of checking a claim.

use std::fmt;
use std::io::{self, Write};

use inroad::check::Fault;
use inroad::interface::json::Point;
use serde::Serialize;

use super::version::FORMAT;
use super::write;
use crate::answer::inert;

/// Whether a [`Claim`](super::Claim) keeps the rules. It displays as a line for people.
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict(pub(super) Result<String, Flaw>);

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Flaw {
    pub fault: Fault,
    pub cell: Option<Point>,
    /// The position in `plans`, if there is such a list.
    pub plan: Option<usize>,
    pub message: String,
}

#[derive(Serialize)]
struct VerdictJson<'a> {
    format: u64,
    valid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<FaultJson<'a>>,
}

#[derive(Serialize)]
struct FaultJson<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<usize>,
    index: Option<usize>,
    cell: Option<Point>,
    message: &'a str,
}

impl Verdict {
    /// The first rule that is broken, or `None` if all is valid.
    pub fn fault(&self) -> Option<&Fault> {
        self.0.as_ref().err().map(|flaw| &flaw.fault)
    }

    /// Writes one JSON object and a line break.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let fault =
            self.0.as_ref().err().map(|Flaw { fault, cell, plan, message, .. }| FaultJson {
                kind: fault.kind().name(),
                plan: *plan,
                index: fault.index(),
                cell: *cell,
                message,
            });
        write::write_line(&VerdictJson { format: FORMAT, valid: fault.is_none(), fault }, &mut out)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flaw = match &self.0 {
            Ok(what) => return write!(f, "valid: {what}"),
            Err(flaw) => flaw,
        };
        f.write_str("invalid: ")?;
        if let Some(plan) = flaw.plan {
            write!(f, "plans[{plan}]: ")?;
        }
        if let Some((list, index)) = flaw.fault.list().zip(flaw.fault.index()) {
            write!(f, "{list}[{index}]: ")?;
        }
        f.write_str(&inert(&flaw.message))
    }
}
