//! What the latest calls on a thread had to say.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use inroad::interface::{Data, Table};
use inroad_binding::{Host, Part, Request, describe};
use inroad_io::Dialect;

use crate::boundary::{Freed, exports};
use crate::failure::{Kept, LATEST, Result};
use crate::json::{self, c_string};
use crate::values::Status;

thread_local! {
    static NOTES: RefCell<CString> = RefCell::default();
}

/// Lets `serve` carry out a request, and keeps its warnings as the thread's notes.
pub(crate) fn with_request<T>(
    host: &dyn Host,
    arguments: Table,
    parts: Vec<Part>,
    serve: impl FnOnce(&mut Request) -> Result<T>,
) -> Result<T> {
    let mut request = Request::new(host, arguments, parts);
    let outcome = serve(&mut request);
    let _ = NOTES.try_with(|notes| notes.replace(c_string(&request.warnings.join("\n"))));
    outcome
}

exports!(
    /// The version of the library, such as "1.2.3". The string lasts for good.
    fn inroad_version() -> *const c_char {
        concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
    }

    /// What the command calls a status, such as "optimal". The string lasts for good.
    fn inroad_status_name(status: Status) -> *const c_char {
        static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
            inroad::Status::ALL.iter().map(|status| c_string(status.name())).collect()
        });
        NAMES.get(status.0 as usize).map_or(c"", CString::as_c_str).as_ptr()
    }

    /// Why this thread's latest failing call failed, or "". The string lasts until another fails.
    fn inroad_last_error() -> *const c_char {
        LATEST.with_borrow_mut(|Kept { error, text, .. }| {
            let message = || error.as_ref().map(|error| error.text_in(Dialect::File));
            text.get_or_insert_with(|| c_string(&message().unwrap_or_default())).as_ptr()
        })
    }

    /// The same as a JSON object, with the keys `text`, `kind`, `key`, `hint`, `choices`, `file`,
    /// `line`, `column`, `cell` and `stopped`.
    fn inroad_last_error_json() -> *const c_char {
        LATEST.with_borrow_mut(|Kept { error, json, .. }| {
            let facts = || error.as_ref().map(|error| describe(error, Dialect::File));
            let text = || json::text(&Data::Table(facts().unwrap_or_default()));
            json.get_or_insert_with(|| c_string(&text())).as_ptr()
        })
    }

    /// What looked like a slip, but was no error, in this thread's latest call that takes JSON: a
    /// line for each, or "". The string lasts until the next such call.
    fn inroad_last_notes() -> *const c_char {
        NOTES.with_borrow(|notes| notes.as_ptr())
    }

    /// Frees a string that a call has handed over. It must be as long as it was then.
    fn inroad_string_free(string: Freed<CString>) {
        drop(string);
    }
);
