//! The `[link.*]` tables.

use inroad::{Link, MAX_LINKS, Place};

use super::node::{Node, Table};
use super::query::place;
use super::rules::{at_most, item};
use crate::Error;
use crate::map::level::EntityLink;

const KEYS: &[&str] =
    &["from", "to", "both_ways", "time", "needs", "next_floor", "aligned", "entities", "property"];

/// The links between places, and those that an editor's entities state.
pub(super) fn links(root: &Table<'_>) -> Result<(Vec<Link>, Vec<EntityLink>), Error> {
    let (mut links, mut of_entities) = (Vec::new(), Vec::new());
    for node in at_most(MAX_LINKS, root, "link")? {
        let table = node.table()?;
        table.check_keys(KEYS)?;
        let Some(property) = table.read("property", Node::string)? else {
            if let Some(entities) = table.get("entities") {
                return Err(
                    entities.error("it needs a `property` beside it, which names the far end")
                );
            }
            let end = |key| {
                place(table.get(key).ok_or_else(|| node.error(format!("a link needs `{key}`")))?)
            };
            links.push(with_keys(Link::new(node.key(), end("from")?, end("to")?), &table)?);
            continue;
        };
        if let Some(end) = table.get("from").or(table.get("to")) {
            return Err(end.error("give `from` and `to`, or `property`, not both"));
        }
        let nowhere = || Place::Any(Vec::new());
        let model = with_keys(Link::new(node.key(), nowhere(), nowhere()), &table)?;
        of_entities.push(EntityLink {
            model,
            entities: table.list("entities", Node::string)?,
            property,
        });
    }
    Ok((links, of_entities))
}

fn with_keys(mut link: Link, table: &Table<'_>) -> Result<Link, Error> {
    link.both_ways = table.read("both_ways", Node::boolean)?.unwrap_or(link.both_ways);
    link.time = table.read("time", Node::number)?.unwrap_or(link.time);
    link.needs = table.read("needs", item)?;
    link.next_floor = table.read("next_floor", Node::boolean)?.unwrap_or(link.next_floor);
    link.aligned = table.read("aligned", Node::boolean)?.unwrap_or(link.aligned);
    Ok(link)
}
