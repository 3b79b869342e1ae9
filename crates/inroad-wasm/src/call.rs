//! Any request, as JSON with arrays beside it.

use inroad::Planner;
use inroad::interface::{Data, Form, Table};
use inroad_binding::{Array, Part, Request, Result, Values, invalid, outline};
use inroad_io::Dialect;
use serde::Deserialize;

use crate::host::{self, JavaScript};
use crate::{finding, game, kept};

/// How to make a part of a request from its next arrays. The numbers are a handle or a shape.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sent {
    Kept([usize; 1]),
    Answer([usize; 1]),
    File([usize; 0]),
    Bytes(Vec<usize>),
    Cells(Vec<usize>),
    Numbers(Vec<usize>),
}

impl Sent {
    fn receive(self, planner: Option<&mut Planner>) -> Result<Part> {
        Ok(match self {
            Self::Kept([handle]) => Part::World(kept::world(handle)),
            Self::Answer([world]) => finding::receive(&kept::world(world), planner)?.into(),
            Self::File([]) => host::bytes()?.into(),
            Self::Bytes(shape) => Array { shape, values: Values::Bytes(host::bytes()?) }.into(),
            Self::Cells(shape) => {
                Array { shape, values: Values::Cells(host::coordinates()?) }.into()
            }
            Self::Numbers(shape) => {
                Array { shape, values: Values::Numbers(host::numbers()?) }.into()
            }
        })
    }
}

/// Reads the pending request and has `work` carry it out. The reply is its value and its warnings.
pub fn with_request(work: impl FnOnce(&str, &mut Request, &mut Planner) -> Result<Data>) {
    let carry_out = |planner: &mut Planner| {
        let json = serde_json::from_slice::<(String, Data, Vec<Sent>)>(&host::bytes()?);
        let (operation, arguments, sent) = json.map_err(|cause| invalid(cause.to_string()))?;
        let needs_values = operation != "field_route";
        let receive = |sent: Sent| sent.receive(needs_values.then_some(&mut *planner));
        let parts = sent.into_iter().map(receive).collect::<Result<_>>()?;
        let mut arguments = Table::read(arguments).unwrap_or_default();
        let as_file = arguments.remove("as_file") == Some(Data::Flag(true));
        let host = JavaScript(if as_file { Dialect::File } else { Dialect::JavaScript });
        let mut request = Request::new(&host, arguments, parts);
        let value = work(&operation, &mut request, planner)?;
        Ok(Some(Data::list([give(value, &mut request)?, request.warnings.write()])))
    };
    host::respond(|| kept::with_planner(carry_out));
}

/// Hands over the parts of a reply.
fn give(data: Data, request: &mut Request) -> Result<Data> {
    Ok(match (request.part(&data), data) {
        (Some(Part::World(world)), _) => {
            let outline = outline(&world);
            Data::list([kept::keep(world).into(), outline])
        }
        (Some(Part::Answer(answer)), _) => finding::give(&answer)?,
        (Some(Part::Array(array)), _) => host::give_values(&array.values),
        (Some(Part::Bytes(bytes)), _) => host::give_bytes(&bytes),
        (_, Data::List(items)) => {
            Data::List(items.into_iter().map(|item| give(item, request)).collect::<Result<_>>()?)
        }
        (_, Data::Table(Table(entries))) => {
            let entry = |(name, value)| Ok((name, give(value, request)?));
            Table(entries.into_iter().map(entry).collect::<Result<_>>()?).into()
        }
        (_, data) => data,
    })
}

#[unsafe(no_mangle)]
extern "C" fn call() {
    with_request(game::serve);
}
