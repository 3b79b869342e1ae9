//! Reading files.

use std::path::{Path, PathBuf};

use inroad::interface::{Data, Form, Record, Step, Table};
use inroad_io::items::misspelt;
use inroad_io::{Confined, Error, Files, InMemory, Reader, Reading};

use crate::edit::split_tables;
use crate::inputs::Inputs;
use crate::make::finish;
use crate::{Request, Result, World, wrong_type};

/// The rules that are added once the map is read.
pub(crate) const ADDED: &[&str] = &["terrains", "tools", "links", "units"];

/// A file that is ready to be read.
pub struct Source {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub reader: Reader,
    pub inputs: Inputs,
    /// The files that it may name, if they are not on the disk.
    in_memory: Option<InMemory>,
}

impl Source {
    /// The file at `path`. With a table of `files`, that is its name, it comes as its `content`, and
    /// nothing is opened.
    pub fn new(mut options: Table, request: &mut Request) -> Result<Self> {
        let root = Option::<PathBuf>::read(options.remove("root").unwrap_or_default());
        let root = root.map_err(|mismatch| request.error(mismatch.within(Step::Key("root"))))?;
        let inputs = Inputs::new(root.map(Confined::new).transpose()?);
        let work = options.split_off(|name| name == "work");
        let limits = request.budget(&mut options)?.limits(request.host);
        let heights = request.heights(&mut options)?;
        let reading = request.split(&mut options, Reading::FORM);
        options.0.extend(work.0);
        request.refuse_any(&options, || {
            Reading::FORM.names().into_iter().chain(["timeout", "memory"]).collect()
        })?;
        let reader = Reader::from(request.read::<Reading>(reading, None)?);
        let reader = reader.limits(limits).heights(heights);

        let path: PathBuf = request.take("path")?;
        let Some(Data::Table(files)) = request.arguments.remove("files") else {
            let unopened = |cause: std::io::Error| Error::from(cause).in_file(&path);
            let bytes = inputs.files().load(&path).map_err(unopened)?;
            return Ok(Self { path, bytes, reader, inputs, in_memory: None });
        };
        let content = |(name, data)| match request.bytes_of(data) {
            Some(bytes) => Ok((name, bytes)),
            None => Err(wrong_type("a file is text or bytes").about_key("files")),
        };
        let in_memory = Some(files.0.into_iter().map(content).collect::<Result<_>>()?);
        Ok(Self { path, bytes: request.bytes("content")?, reader, inputs, in_memory })
    }

    pub fn files(&self) -> &dyn Files {
        self.in_memory.as_ref().map_or(self.inputs.files(), |files| files)
    }
}

/// Replies with the world, and with the reader's notes.
pub fn read(request: &mut Request) -> Result<Data> {
    let mut options = request.options()?;
    let added = split_tables(&mut options, ADDED);
    let source = Source::new(options, request)?;
    let scenario = source.reader.read_linked(&source.path, &source.bytes, source.files())?;
    // The rules that are added may mend these, and then they are looked for again.
    let slips = if added.0.is_empty() { Vec::new() } else { misspelt(scenario.world.rules()) };
    let notes =
        scenario.notes.iter().filter(|note| !slips.iter().any(|slip| slip == note.message()));
    let notes = Data::list(notes.map(|note| note.text_in(request.dialect())));
    let inputs =
        source.inputs.with_maps([Path::new(&source.path)].into_iter().chain(scenario.map_file()));
    let world = finish(World::of_scenario(scenario, inputs)?, added, request)?;
    Ok(Data::list([request.give(world), notes]))
}

/// Tells what a file holds, as the text of a rules file to start from.
pub fn inspect(request: &mut Request) -> Result<Data> {
    let source = Source::new(request.options()?, request)?;
    Ok(source
        .reader
        .inspect_linked(&source.path, &source.bytes, source.files())?
        .to_string()
        .into())
}

/// Lists the levels of a project.
pub fn levels(request: &mut Request) -> Result<Data> {
    let source = Source::new(request.options()?, request)?;
    Ok(source.reader.levels_linked(&source.path, &source.bytes, source.files())?.write())
}
