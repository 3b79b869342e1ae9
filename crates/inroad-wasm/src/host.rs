//! What JavaScript provides: the arrays of a request, a way to reply, and a clock.

use std::time::Duration;

use inroad::Limits;
use inroad::interface::{Data, Table, zeroed};
use inroad_binding::{Host, Result, Values, describe};
use inroad_io::Dialect;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The length of the request's next array.
    safe fn next_length() -> usize;
    fn copy_next(kind: Kind, to: *mut u8);
    fn copy_name(to: *mut u16);
    /// Adds an array to the reply, and returns its position.
    safe fn give(kind: Kind, from: *const u8, length: usize) -> usize;
    /// Ends a request with the JSON of its reply.
    safe fn reply(from: *const u8, length: usize);
    safe fn panicked(from: *const u8, length: usize);
    /// Milliseconds on a clock that never goes back.
    safe fn now() -> f64;
}

/// A type of array. `instance.ts` lists them in this order.
#[repr(u32)]
enum Kind {
    Uint8,
    Int8,
    Int32,
    Float64,
}

/// JavaScript, with the dialect in which it names keys.
pub struct JavaScript(pub Dialect);

impl Host for JavaScript {
    fn dialect(&self) -> Dialect {
        self.0
    }

    fn watch(&self, limits: Limits, timeout: Option<f64>) -> Limits {
        fn duration(milliseconds: f64) -> Duration {
            Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or(Duration::MAX)
        }
        timeout.map(duration).into_iter().fold(limits.clock(|| duration(now())), Limits::timeout)
    }
}

macro_rules! receivers {
    ($($name:ident: $type:ty = $kind:ident;)+) => {$(
        /// The request's next array, whatever type of number it has in JavaScript.
        pub fn $name() -> Result<Vec<$type>> {
            let mut values = zeroed::<$type>(next_length())?;
            // SAFETY: the host writes as many numbers of this kind as the array has.
            unsafe { copy_next(Kind::$kind, values.as_mut_ptr().cast()) };
            Ok(values)
        }
    )+};
}

receivers! {
    bytes: u8 = Uint8;
    coordinates: i32 = Int32;
    numbers: f64 = Float64;
}

/// The name that a typed call has beside its numbers.
pub fn name(length: usize) -> String {
    let mut units = vec![0; length];
    // SAFETY: the host writes at most the length that it has passed.
    unsafe { copy_name(units.as_mut_ptr()) };
    String::from_utf16_lossy(&units)
}

pub fn give_bytes(bytes: &[u8]) -> Data {
    Data::Part(give(Kind::Uint8, bytes.as_ptr(), bytes.len()))
}

pub fn give_values(values: &Values) -> Data {
    Data::Part(match values {
        Values::Bytes(all) => give(Kind::Uint8, all.as_ptr(), all.len()),
        Values::Steps(all) => give(Kind::Int8, all.as_ptr().cast(), all.len()),
        Values::Positions(all) | Values::Cells(all) => {
            give(Kind::Int32, all.as_ptr().cast(), all.len())
        }
        Values::Numbers(all) => give(Kind::Float64, all.as_ptr().cast(), all.len()),
    })
}

/// Carries out a request. It has no JSON in reply if it succeeds with no `value`.
pub fn respond(request: impl FnOnce() -> Result<Option<Data>>) {
    let entry = match request() {
        Ok(None) => return,
        Ok(Some(value)) => ("value", value),
        Err(error) => {
            let mut facts = describe(&error, Dialect::JavaScript);
            facts.push("as_file", describe(&error, Dialect::File));
            ("error", facts.into())
        }
    };
    let json = serde_json::to_vec(&Data::from(Table::from_iter([entry]))).expect("data has JSON");
    reply(json.as_ptr(), json.len());
}

/// A trap has no message, so that of a panic is sent ahead of it.
#[unsafe(no_mangle)]
extern "C" fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
}
