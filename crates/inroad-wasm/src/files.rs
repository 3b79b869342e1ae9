//! Reading files and drawing pictures, which only the larger module does.

use inroad::Planner;
use inroad_io::draw::Picture;
use inroad_io::{InMemory, Reader, Scenario};
use serde_json::Value;

use crate::answer::Record;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::{host, query, rules};

/// Rules that are added once the map is read.
const ADDED: [&str; 3] = ["terrains", "tools", "links"];
const KEYS: &[&str] = &[
    "name",
    "files",
    "rules",
    "format",
    "encoding",
    "floors",
    "level",
    "delimiter",
    "decimal",
    "skipRows",
    "skipColumns",
    "noData",
    "reclass",
    "walls",
    "walkable",
    "zeroOne",
    "timeout",
    "memory",
];

pub fn read(request: Input) -> Result<Scenario> {
    let options = request.get("options");
    let name = request.get("name").text()?;
    let mut scenario = reader(options)?.read_linked(name, &host::bytes(1)?, &files(request)?)?;
    if ADDED.iter().any(|key| !options.get(key).value.is_null()) {
        let rules = rules::amend(scenario.world.rules().to_builder(), options, &ADDED)?;
        rules::check_links(&scenario.world, options)?;
        scenario.world.set_rules(rules)?;
    }
    Ok(scenario)
}

/// Tells what a file holds, or which levels it has.
pub fn inspect(request: Input) -> Result<Value> {
    let options = request.get("options");
    if let Some(key) = ADDED.iter().find(|key| !options.get(key).value.is_null()) {
        let message = format!("`{key}` is no option here: give it in the text of `rules`");
        return Err(Failure::of_type(message));
    }
    let (name, reader) = (request.get("name").text()?, reader(options)?);
    let (bytes, files) = (host::bytes(1)?, files(request)?);
    Ok(match request.get("op").text()? {
        "levels" => reader.levels_linked(name, &bytes, &files)?.into(),
        _ => reader.inspect_linked(name, &bytes, &files)?.to_string().into(),
    })
}

/// The files that follow the first in the request.
fn files(request: Input) -> Result<InMemory> {
    let names = request.get("files").list(Input::text)?;
    (2..).zip(names).map(|(part, name)| Ok((name, host::bytes(part)?))).collect()
}

fn reader(options: Input) -> Result<Reader> {
    let reader = Reader::new().limits(query::limits(options)?);
    options.only(&[KEYS, &rules::KEYS].concat())?.entries()?.try_fold(reader, set)
}

fn set(reader: Reader, option: Input) -> Result<Reader> {
    Ok(match option.key {
        "rules" => reader.rules_text("rules", option.text()?),
        "breaking" => {
            let (width, height, limit) = rules::breaking(option)?;
            reader.breaking(width, height, limit)
        }
        "bridging" => {
            let (period, limit) = rules::bridging(option)?;
            reader.bridging(period, limit)
        }
        "digits" => reader.digits(option.choice()?),
        "moves" => reader.moves(option.choice()?),
        "cutCorners" => reader.cut_corners(option.choice()?),
        "stepTime" => reader.step_time(option.choice()?),
        "cellSize" if option.value == "file" => reader.cell_size_of_file(),
        "cellSize" => {
            let (width, height) = rules::cell_size(option)?;
            reader.cell_size(width, height)
        }
        "format" => reader.format(option.choice()?),
        "encoding" => reader.encoding(option.choice()?),
        "floors" => option.list(Input::text)?.into_iter().fold(reader, Reader::floor),
        "level" => reader.level(option.name()?),
        "delimiter" => reader.delimiter(option.symbol()?),
        "decimal" => reader.decimal(option.symbol()?),
        "skipRows" => reader.skip_rows(option.whole()?),
        "skipColumns" => reader.skip_columns(option.whole()?),
        "noData" => reader.no_data(option.name()?),
        "reclass" => reader.reclass(option.text()?),
        "walls" => option.one_or_more(Input::text)?.into_iter().fold(reader, Reader::walls),
        "walkable" => option.one_or_more(Input::text)?.into_iter().fold(reader, Reader::walkable),
        "zeroOne" => reader.zero_one(option.choice()?),
        // The limits are set already, and the rest are added once the map is read.
        _ => reader,
    })
}

/// Replies with a picture of the world, and of the answer if the request has one.
pub fn draw(planner: &mut Planner, scenario: &Scenario, request: Input) -> Result<Value> {
    let has_answer = request.get("answer").flag()?;
    let record = has_answer.then(|| Record::receive(planner, scenario)).transpose()?;
    let picture = record.iter().fold(Picture::new(&scenario.world), |picture, it| {
        picture.answer(&it.query, &it.answer).why_not(it.why_not.as_ref())
    });
    host::send(&match request.get("as").text()? {
        "png" => picture.png(),
        "svg" => picture.svg().into(),
        "html" => picture.html().into(),
        _ => picture.parts().into(),
    });
    Ok(Value::Null)
}
