//! Structs that are written as tables.

use super::{Cause, Data, Form, Key, Keys, Mismatch, Shape, Step, Table, read_entries};

/// Declares a struct and its [`Record`]. Each field has a doc comment and a default, and after `=>`
/// any of the options of [`Key`].
///
/// The doc comments go into the manual and the help as they are, so they have no links.
#[doc(hidden)]
#[macro_export]
macro_rules! record {
    (
        #[doc = $summary:literal]
        $(#[$attribute:meta])*
        $visibility:vis struct $record:ident {$(
            $(#[doc = $doc:literal])*
            $field:ident: $type:ty = $default:expr $(=> $($option:ident($($argument:expr)?)).+)?,
        )+}
    ) => {
        #[doc = $summary]
        $(#[$attribute])*
        $visibility struct $record {
            $($(#[doc = $doc])* pub $field: $type,)+
        }

        const _: () = {
            use $crate::form::{Data, Form, Key, Keys, Mismatch, Record, Table, take_key};

            impl Record for $record {
                const FORM: &'static Keys = &Keys {
                    name: stringify!($record),
                    summary: $summary.trim_ascii(),
                    fields: &[$(
                        Key::new(stringify!($field), concat!($($doc),*), <$type>::SHAPE)
                            $($(.$option($($argument)?))+)?
                    ),+],
                    defaults: || Self::blank().values(),
                };

                #[inline]
                fn blank() -> Self {
                    Self { $($field: $default,)+ }
                }

                fn values(&self) -> Vec<Data> {
                    vec![$(Form::write(&self.$field)),+]
                }

                fn take_keys(&mut self, table: &mut Table) -> Result<(), Mismatch> {
                    let mut fields = Self::FORM.fields.iter();
                    $(if let Some(value) = take_key(table, fields.next())? {
                        self.$field = value;
                    })+
                    Ok(())
                }
            }
        };
    };
}

pub(crate) use record;

/// A struct whose data is a table with a key for each field. The macro `record!` implements it.
pub trait Record: Sized {
    /// Its keys.
    const FORM: &'static Keys;

    /// The value in which each field has its default. That of a required one means nothing.
    fn blank() -> Self;

    /// The data of each field, in order.
    fn values(&self) -> Vec<Data>;

    /// Moves its own keys out of a table, and into its fields.
    ///
    /// # Errors
    ///
    /// If a value does not have its form.
    fn take_keys(&mut self, table: &mut Table) -> Result<(), Mismatch>;

    /// Replaces the fields that a table has keys for.
    ///
    /// # Errors
    ///
    /// If a key is unknown, or a value does not have its form.
    fn amend(&mut self, mut table: Table) -> Result<(), Mismatch> {
        refuse_unknown_keys(Self::FORM, &table)?;
        self.take_keys(&mut table)
    }

    /// The keys that are required or differ from their defaults.
    fn to_table(&self) -> Table {
        table_of(Self::FORM, self.values())
    }
}

impl<T: Record> Form for T {
    const SHAPE: Shape = Shape::Record(T::FORM);

    fn write(&self) -> Data {
        Data::Table(self.to_table())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let (mut table, mut record) = (Table::read(data)?, T::blank());
        // A key that seems to be missing is often misspelt.
        refuse_unknown_keys(T::FORM, &table)?;
        if let Some(key) = missing_key(T::FORM, &table) {
            let what = T::FORM.name.to_lowercase();
            return Err(Mismatch::invalid(format!("a {what} needs `{key}`")));
        }
        record.take_keys(&mut table).map(|()| record)
    }
}

fn table_of(keys: &Keys, values: Vec<Data>) -> Table {
    let mut table = Table::default();
    for ((field, default), value) in keys.fields.iter().zip((keys.defaults)()).zip(values) {
        match value {
            Data::Table(inner) if field.is_inline => table.0.extend(inner.0),
            value if field.is_required || value != default => table.push(field.name, value),
            _ => {}
        }
    }
    table
}

fn refuse_unknown_keys(keys: &Keys, table: &Table) -> Result<(), Mismatch> {
    match table.names().find(|name| keys.get(name).is_none()) {
        Some(name) => Err(Mismatch::new(Cause::UnknownKey(name.into(), keys.names()))),
        None => Ok(()),
    }
}

fn missing_key(keys: &Keys, table: &Table) -> Option<&'static str> {
    let required = keys.fields.iter().filter(|field| field.is_required);
    required.map(|field| field.name).find(|name| table.get(name).is_none())
}

/// Takes the value of one field out of a table, if it is there.
///
/// # Errors
///
/// If it does not have its form.
pub fn take_key<T: Form>(table: &mut Table, field: Option<&Key>) -> Result<Option<T>, Mismatch> {
    let Some(field) = field.filter(|_| !table.0.is_empty()) else { return Ok(None) };
    let Some(keys) = field.inner_keys() else {
        let value = table.remove(field.name).map(T::read).transpose();
        return value.map_err(|fault| fault.within(Step::Key(field.name)));
    };
    let inner = table.split_off(|name| keys.get(name).is_some());
    let Some(first) = inner.names().next().and_then(|name| keys.get(name)) else { return Ok(None) };
    match missing_key(keys, &inner) {
        Some(key) => {
            let fault = Mismatch::invalid(format!("it needs a `{key}` beside it"));
            Err(fault.within(Step::Key(first.name)))
        }
        None => T::read(Data::Table(inner)).map(Some),
    }
}

/// Records that have a key `name`. They are written as one table, each under its name.
#[derive(Debug, Clone, PartialEq)]
pub struct ByName<T>(pub Vec<T>);

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Form> Form for ByName<T> {
    const SHAPE: Shape = match T::SHAPE {
        Shape::Record(keys) => Shape::ByName(keys),
        _ => panic!("only records have names"),
    };

    fn write(&self) -> Data {
        let entry = |record: &T| {
            let mut table = Table::read(record.write()).ok()?;
            Some((String::read(table.remove("name")?).ok()?, Data::Table(table)))
        };
        Data::Table(self.0.iter().filter_map(entry).collect())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let record = |name: &str, data| {
            let mut table = Table::read(data)?;
            let read = match (table.get("name"), T::SHAPE) {
                (Some(_), Shape::Record(keys)) => {
                    Err(Mismatch::new(Cause::UnknownKey("name".into(), keys.names())))
                }
                _ => {
                    table.push("name", name);
                    T::read(Data::Table(table))
                }
            };
            read.map_err(|mut fault| {
                if let Cause::UnknownKey(_, known) = &mut *fault.cause {
                    known.retain(|&key| key != "name");
                }
                fault
            })
        };
        Ok(Self(read_entries(data, record)?.into_iter().map(|(_, record)| record).collect()))
    }
}
