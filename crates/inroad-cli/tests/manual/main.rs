//! The manual: its commands print what it says, a test runs each of its examples, and its links lead
//! somewhere.

#![cfg(unix)]

mod commands;
mod coverage;
mod links;
mod page;
#[expect(dead_code, reason = "the tests of the command use the rest")]
#[path = "../command/support.rs"]
mod support;

/// Fails with all the faults that `find` sees in the pages of the manual.
#[track_caller]
fn assert_no_faults(find: impl Fn(&page::Page) -> Vec<String>) {
    let faults: Vec<String> = page::manual().iter().flat_map(find).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
