//! Arguments and replies as JSON.

use std::collections::BTreeSet;
use std::ffi::CString;

use inroad::interface::{Data, Table};

use crate::failure::{Code, Failure, Result};

/// The keys whose value is a plan. The binding takes that as the text of its JSON.
const PLANS: &[&str] = &["after", "plan"];

/// Reads the argument `name`, which is a JSON object. Null or nothing stands for an empty one.
pub fn object(json: Option<&str>, name: &str) -> Result<Table> {
    let refuse = |cause: String| Failure::new(Code::BadJson, format!("`{name}` {cause}"));
    let Some(json) = json.filter(|json| !json.is_empty()) else { return Ok(Table::default()) };
    let data = serde_json::from_str(json).map_err(|why| refuse(format!("is not JSON: {why}")))?;
    if let Some(key) = repeated_key(&data) {
        return Err(refuse(format!("has the key {key:?} twice")));
    }
    match data {
        Data::Table(table) => Ok(table),
        _ => Err(refuse("must be a JSON object".into())),
    }
}

/// Like [`object`], for the keys of a query. A plan among them may be an object too.
pub fn options(json: Option<&str>, name: &str) -> Result<Table> {
    let mut table = object(json, name)?;
    for (key, value) in &mut table.0 {
        if PLANS.contains(&key.as_str()) && matches!(value, Data::Table(_)) {
            *value = Data::Text(text(value));
        }
    }
    Ok(table)
}

fn repeated_key(data: &Data) -> Option<&str> {
    match data {
        Data::List(items) => items.iter().find_map(repeated_key),
        Data::Table(table) => {
            let mut seen = BTreeSet::new();
            let own = table.names().find(|&name| !seen.insert(name));
            own.or_else(|| table.0.iter().find_map(|(_, value)| repeated_key(value)))
        }
        _ => None,
    }
}

pub fn text(data: &Data) -> String {
    serde_json::to_string(data).expect("data has JSON")
}

/// Some text for C, with any NUL in it spelt out.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).expect("no NUL is left")
}
