//! `connect`: the cheapest network that joins some cells.

use crate::planner::Context;
use crate::{Connection, Error, ErrorKind, Query, World};

pub(crate) fn connect(_: &mut Context, _: &World, _: &Query) -> Result<Connection, Error> {
    Err(Error::query(ErrorKind::Refused, "question", "`connect` has no engine yet"))
}
