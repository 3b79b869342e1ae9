//! The keys of a query that a caller gives, in flags or keywords.

use inroad::interface::{Record, Table};
use inroad::{Direction, Place, Query, Question, World};

use crate::words::{Words, key, setting, value, words};
use crate::{Dialect, Error, ErrorKind};

/// Replaces the keys of a query that are `given`.
///
/// # Errors
///
/// If a value does not have its form, a cell lacks its floor, or the question would not read a key.
pub fn amend(
    query: &mut Query,
    given: Table,
    (question, world): (Question, &World),
    dialect: Dialect,
) -> Result<(), Error> {
    let keys = given.names().filter_map(|name| Query::FORM.get(name));
    let keys: Vec<_> = keys.map(|key| key.name).collect();
    query.amend(given).map_err(|mismatch| dialect.error(mismatch))?;
    if world.floors().len() > 1 {
        let mut places = query.places().into_iter().filter(|(key, _)| keys.contains(key));
        places.try_for_each(|(key, place)| require_floors(world, key, place))?;
    }
    let Some(unread) = keys.into_iter().find(|key| !question.reads(key, query)) else {
        return Ok(());
    };
    let error = refusal(question, unread);
    Err(if question.reads(unread, &Query::new().direction(query.direction)) {
        error.with_hint(words![key("source"), " takes its place: give one or the other"])
    } else {
        error
    })
}

/// Refuses a cell that names no floor, in a world that has several. Only files may leave the floor
/// out, since stored ones count their rows through all floors.
///
/// # Errors
///
/// For the first such cell of the place, which was given under the key `name`.
pub fn require_floors(world: &World, name: &'static str, place: &Place) -> Result<(), Error> {
    let [first, _, ..] = world.floors() else { return Ok(()) };
    match place {
        Place::Any(parts) => parts.iter().try_for_each(|part| require_floors(world, name, part)),
        Place::Cell(cell) => {
            let floors = world.floors().join(", ");
            let error = Error::new(format!("{cell} names no floor, and the floors are {floors}"));
            let hint = words!["add the floor, as in ", value(&place.clone().on_floor(first))];
            Err(error.about_key(name).with_hint(hint))
        }
        _ => Ok(()),
    }
}

/// The direction in which the question reads a key, if it does in any.
pub fn reading_direction(question: Question, key: &str) -> Option<Direction> {
    let reads = |&direction: &Direction| question.reads(key, &Query::new().direction(direction));
    Direction::ALL.iter().copied().find(reads)
}

/// The error for a key that the question does not read.
pub fn refusal(question: Question, name: &'static str) -> Error {
    let hint: Words = match reading_direction(question, name) {
        Some(direction) => words!["it does with ", setting("direction", direction.name())],
        None => {
            let is_reader = |other: &&Question| reading_direction(**other, name).is_some();
            let readers = Question::ALL.iter().filter(is_reader).map(|other| format!("`{other}`"));
            format!("it is for {}", Vec::from_iter(readers).join(", ")).into()
        }
    };
    let error = Error::new(words![format!("`{question}` does not read "), key(name)]);
    error.of_kind(ErrorKind::WrongType).at_key([name]).with_hint(hint)
}
