//! The compiled half of the npm package, whose source is in `web/package`.
//!
//! JavaScript makes each request through the one export, `call`. A request is some parts: JSON
//! that names an operation, and then any arrays. The reply is some arrays, and then JSON.
//!
//! All that the module holds is a cache. JavaScript knows how each world was made and edited, and
//! keeps the bytes of each answer, so it can drop a world or the whole instance at any time.

#![cfg(target_arch = "wasm32")]

mod answer;
mod ask;
mod failure;
#[cfg(feature = "files")]
mod files;
mod host;
mod input;
mod place;
mod query;
mod rules;
mod snapshot;
mod world;

use std::cell::RefCell;
use std::collections::BTreeMap;

use inroad::Planner;
use inroad_io::Scenario;
use serde_json::{Value, json};

use crate::answer::Record;
use crate::failure::{Failure, Result};
use crate::input::Input;

struct Cache {
    planner: Planner,
    /// By the numbers that JavaScript gave them.
    worlds: BTreeMap<u32, Scenario>,
}

thread_local!(static CACHE: RefCell<Cache> = RefCell::new(Cache::new()));

/// Carries out the pending request on the world with this number.
#[expect(unsafe_code, reason = "no other export has this name")]
#[unsafe(no_mangle)]
pub extern "C" fn call(world: u32) {
    host::report_panics();
    let reply = match CACHE.with_borrow_mut(|cache| cache.serve(world)) {
        Ok(value) => json!({ "value": value }),
        Err(failure) => json!({ "failure": failure }),
    };
    host::send(reply.to_string().as_bytes());
}

impl Cache {
    fn new() -> Self {
        Self { planner: Planner::new(), worlds: BTreeMap::new() }
    }

    fn serve(&mut self, number: u32) -> Result<Value> {
        let request: Value = serde_json::from_slice(&host::bytes(0)?).map_err(Failure::value)?;
        let request = Input::new("request", &request);
        let made = match request.get("op").text()? {
            "drop" => {
                self.worlds.remove(&number);
                return Ok(Value::Null);
            }
            "text" | "costs" | "terrainIds" | "floors" => world::make(request)?,
            "restore" => snapshot::load(&host::bytes(1)?)?,
            #[cfg(feature = "files")]
            "read" => files::read(request)?,
            #[cfg(feature = "files")]
            "inspect" | "levels" => return files::inspect(request),
            op => return self.use_world(op, number, request),
        };
        let summary = world::summary(&made);
        self.worlds.insert(number, made);
        Ok(summary)
    }

    fn use_world(&mut self, op: &str, number: u32, request: Input) -> Result<Value> {
        let Self { planner, worlds } = self;
        let scenario =
            worlds.get_mut(&number).ok_or_else(|| Failure::value("the world is not loaded"))?;
        match op {
            "ask" => ask::ask(planner, scenario, request),
            "whyNot" => ask::why_not(planner, scenario, request),
            "chokepoints" => ask::chokepoints(planner, scenario, request),
            "check" => ask::check(scenario, request),
            "explain" => ask::explain(planner, scenario, request),
            "report" => Record::receive(planner, scenario)?.tell(&scenario.world, request),
            "apply" => Record::receive(planner, scenario)?.apply(&mut scenario.world),
            "snapshot" => snapshot::send(scenario),
            "look" => world::look(scenario, request),
            "edit" => world::edit(scenario, request),
            #[cfg(feature = "files")]
            "scenario" => Ok(scenario.to_toml()?.into()),
            #[cfg(feature = "files")]
            "draw" => files::draw(planner, scenario, request),
            _ => Err(Failure::value(format_args!("this module has no operation {op:?}"))),
        }
    }
}
