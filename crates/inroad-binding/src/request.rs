//! The arguments of a call, and the parts of its reply.

use std::sync::Arc;

use inroad::interface::{Cause, Data, Form, Keys, Mismatch, Record, Shape, Step, Table, tighten};
use inroad_io::{Dialect, Error, Heights};

use crate::values::{Adapter, is_called};
use crate::{Answer, Array, Budget, Host, Part, Result, Values, World, wrong_type};

/// One call from another language.
pub struct Request<'a> {
    /// That language.
    pub host: &'a dyn Host,
    /// What is left of its arguments.
    pub arguments: Table,
    /// What its data refers to, and then what the reply's does.
    pub parts: Vec<Part>,
    /// What looks like a slip, but is no error.
    pub warnings: Vec<String>,
}

impl std::fmt::Debug for Request<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Request").field("arguments", &self.arguments).finish_non_exhaustive()
    }
}

impl<'a> Request<'a> {
    /// A call with these arguments.
    pub fn new(host: &'a dyn Host, arguments: Table, parts: Vec<Part>) -> Self {
        Self { host, arguments, parts, warnings: Vec::new() }
    }

    /// How its language names keys.
    pub fn dialect(&self) -> Dialect {
        self.host.dialect()
    }

    /// Puts a fault in the words of its language.
    pub fn error(&self, mismatch: Mismatch) -> Error {
        self.dialect().error(mismatch)
    }

    /// Takes an argument. One that is left out is `null`.
    pub fn take<T: Form>(&mut self, key: &'static str) -> Result<T> {
        self.take_in(key, None)
    }

    /// Takes an argument that may hold an array of this world's cells.
    pub fn take_in<T: Form>(
        &mut self,
        key: &'static str,
        world: Option<&inroad::World>,
    ) -> Result<T> {
        let mut data = self.arguments.remove(key).unwrap_or_default();
        let read = self.tighten(&mut data, T::SHAPE, world).and_then(|()| T::read(data));
        read.map_err(|mismatch| self.error(mismatch.within(Step::Key(key))))
    }

    /// Takes the argument `options`, which holds the keywords of the call.
    pub fn options(&mut self) -> Result<Table> {
        Ok(self.take::<Option<Table>>("options")?.unwrap_or_default())
    }

    /// Moves out of some options those that are one of these keys.
    pub fn split(&self, options: &mut Table, keys: &Keys) -> Table {
        let dialect = self.dialect();
        options.split_off(|name| keys.find(&|key| is_called(key, name, dialect)).is_some())
    }

    /// Moves the limits out of some options.
    pub fn budget(&self, options: &mut Table) -> Result<Budget> {
        let limits = self.split(options, Budget::FORM);
        if limits.0.is_empty() { Ok(Budget::default()) } else { self.read(limits, None) }
    }

    /// Moves the `elevation` out of some options. As an array, it is not taken apart.
    pub fn heights(&mut self, options: &mut Table) -> Result<Option<Heights>> {
        const KEY: &str = "elevation";
        let given = options.remove(KEY).unwrap_or_default();
        let heights = match self.part(&given) {
            Some(Part::Array(Array { shape, values: Values::Numbers(values) })) => {
                Ok(Some(Heights { shape, values }))
            }
            Some(_) => Err(wrong_type("an array of heights must hold floats")),
            None => {
                self.arguments.push(KEY, given);
                self.take::<Option<Vec<Vec<f64>>>>(KEY)?
                    .as_deref()
                    .map(Heights::of_rows)
                    .transpose()
            }
        };
        heights.map_err(|error| error.about_key(KEY))
    }

    /// Refuses the first of some options that are left over.
    pub fn refuse_any(
        &self,
        options: &Table,
        known: impl FnOnce() -> Vec<&'static str>,
    ) -> Result<()> {
        match options.names().next() {
            Some(name) => Err(self.error(Mismatch::new(Cause::UnknownKey(name.into(), known())))),
            None => Ok(()),
        }
    }

    /// Reads some options as a record.
    pub fn read<T: Record>(&self, options: Table, world: Option<&inroad::World>) -> Result<T> {
        T::read(self.as_in_file(options, T::FORM, world)?.into()).map_err(|fault| self.error(fault))
    }

    /// Some options as a file would have them.
    pub fn as_in_file(
        &self,
        options: Table,
        keys: &'static Keys,
        world: Option<&inroad::World>,
    ) -> Result<Table> {
        let mut data = Data::Table(options);
        let tightened = self.tighten(&mut data, Shape::Record(keys), world);
        tightened.and_then(|()| Table::read(data)).map_err(|mismatch| self.error(mismatch))
    }

    fn tighten(
        &self,
        data: &mut Data,
        shape: Shape,
        world: Option<&inroad::World>,
    ) -> std::result::Result<(), Mismatch> {
        let adapter = Adapter { dialect: self.dialect(), parts: &self.parts, world };
        tighten(data, shape, &mut |data, shape| adapter.adapt(data, shape))
    }

    /// Takes out the part that some data stands for.
    pub fn part(&mut self, data: &Data) -> Option<Part> {
        let Data::Part(position) = *data else { return None };
        Some(match self.parts.get_mut(position)? {
            shared @ (Part::World(_) | Part::Answer(_)) => shared.clone(),
            large => std::mem::replace(large, Part::Bytes(Vec::new())),
        })
    }

    /// Takes an argument that is a part, if it is one.
    pub fn take_part(&mut self, key: &str) -> Option<Part> {
        let data = self.arguments.remove(key)?;
        self.part(&data)
    }

    /// Takes the argument `world`.
    pub fn world(&mut self) -> Result<Arc<World>> {
        let Some(Part::World(world)) = self.take_part("world") else { return Err(lacks("world")) };
        Ok(world)
    }

    /// Takes the argument `answer`.
    pub fn answer(&mut self) -> Result<Arc<Answer>> {
        let Some(Part::Answer(found)) = self.take_part("answer") else {
            return Err(lacks("answer"));
        };
        Ok(found)
    }

    /// Takes an argument that is an array.
    pub fn array(&mut self, key: &str) -> Result<Array> {
        let Some(Part::Array(array)) = self.take_part(key) else { return Err(lacks(key)) };
        Ok(array)
    }

    /// Takes an argument that is bytes or text.
    pub fn bytes(&mut self, key: &str) -> Result<Vec<u8>> {
        let data = self.arguments.remove(key).unwrap_or_default();
        self.bytes_of(data).ok_or_else(|| lacks(key))
    }

    pub(crate) fn bytes_of(&mut self, data: Data) -> Option<Vec<u8>> {
        match (self.part(&data), data) {
            (Some(Part::Bytes(bytes)), _) => Some(bytes),
            (_, Data::Text(text)) => Some(text.into()),
            _ => None,
        }
    }

    /// Adds a part to the reply, and returns the data that stands for it.
    pub fn give(&mut self, part: impl Into<Part>) -> Data {
        self.parts.push(part.into());
        Data::Part(self.parts.len() - 1)
    }

    /// Like [`give`](Self::give), for what may be `null`.
    pub fn give_any(&mut self, part: Option<impl Into<Part>>) -> Data {
        part.map_or(Data::Null, |part| self.give(part))
    }
}

fn lacks(key: &str) -> Error {
    wrong_type(format!("the call needs its `{key}`"))
}
