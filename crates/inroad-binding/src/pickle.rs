//! What only Python [stores](crate::store): answers, and pickles on their way from version 1.

use inroad::WhyNot;
use inroad::interface::Data;
use serde::{Deserialize, Serialize, Serializer};

use crate::store::{StoredWorld, pack, unpack};
use crate::{Answer, Part, Result, World};

#[derive(Serialize, Deserialize)]
struct StoredAnswer<Found, Reasons> {
    world: StoredWorld,
    found: Found,
    why_not: Option<Reasons>,
}

/// Data in the form in which these are stored, for a migration. Its parts are bytes.
pub(crate) fn pack_data(data: &Data, parts: &[Part]) -> Result<Vec<u8>> {
    pack(&WithBytes(data, parts))
}

struct WithBytes<'a>(&'a Data, &'a [Part]);

impl Serialize for WithBytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Self(data, parts) = *self;
        match data {
            Data::Table(table) => serializer
                .collect_map(table.0.iter().map(|(name, value)| (name, Self(value, parts)))),
            Data::List(items) => serializer.collect_seq(items.iter().map(|item| Self(item, parts))),
            Data::Part(position) => match parts.get(*position) {
                Some(Part::Bytes(bytes)) => serializer.serialize_bytes(bytes),
                _ => serializer.serialize_none(),
            },
            _ => Serialize::serialize(data, serializer),
        }
    }
}

impl Answer {
    pub(crate) fn store(&self) -> Result<Vec<u8>> {
        let world = StoredWorld::of(&self.world, &self.query)?;
        pack(&StoredAnswer { world, found: &self.found, why_not: self.why_not.as_ref() })
    }

    pub(crate) fn restore(bytes: &[u8]) -> Result<Self> {
        let StoredAnswer::<inroad::Answer, WhyNot> { world, found, why_not } = unpack(bytes)?;
        let restored = world.restore()?;
        let world = inroad::World::clone(&restored.snapshot());
        let World { query, inputs, .. } = restored;
        Ok(Self { world, query, found, why_not, lacks_values: false, inputs })
    }
}
