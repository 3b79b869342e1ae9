//! The `[link.*]` tables.

use inroad::interface::{Data, Form, Mismatch, Record, Shape, Step, Table};
use inroad::{Link, record};

record! {
    /// A link between two places, or between the entities of an editor's map.
    #[derive(Debug)]
    pub struct LinkKeys {
        /// All that the rules know of it.
        link: Link = Link::blank() => inline(),
        /// Instead of `from` and `to`: the property by which an entity of an editor's map names the
        /// far end.
        property: Option<String> = None,
        /// The entities whose `property` counts.
        entities: Vec<String> = Vec::new() => usually("all"),
    }
}

/// Those keys, with either the two ends or a `property`.
#[derive(Debug)]
pub struct LinkTable(pub LinkKeys);

impl Form for LinkTable {
    const SHAPE: Shape = LinkKeys::SHAPE;

    fn write(&self) -> Data {
        self.0.write()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let mut table = Table::read(data)?;
        let fault = |key, message| Err(Mismatch::invalid(message).within(Step::Key(key)));
        let (ends, has) = (["from", "to"], |key| table.get(key).is_some());
        let is_well_spelt = table.names().all(|key| LinkKeys::FORM.get(key).is_some());
        if has("property") {
            if let Some(end) = ends.into_iter().find(|end| has(end)) {
                return fault(end, "give `from` and `to`, or `property`, not both");
            }
            table.0.extend(ends.map(|end| (end.into(), Data::List(Vec::new()))));
        } else if has("entities") {
            return fault("entities", "it needs a `property` beside it, which names the far end");
        } else if let Some(end) = ends.into_iter().find(|end| is_well_spelt && !has(end)) {
            return Err(Mismatch::invalid(format!("a link needs `{end}`")));
        }
        LinkKeys::read(table.into()).map(Self)
    }
}
