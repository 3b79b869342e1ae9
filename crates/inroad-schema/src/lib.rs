//! Prints all that follows from the keys that the library declares.
//!
//! `cargo run -p inroad-schema` rewrites those files, and a test fails while one is stale.

mod c_header;
mod csharp;
mod csharp_imports;
mod json_schema;
mod keys;
mod manual;
mod names;
mod python;
mod typescript;

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Each generated file that differs from what it should be, with that content.
///
/// # Errors
///
/// If a page of the manual cannot be read.
pub fn stale_files() -> io::Result<Vec<(PathBuf, String)>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    // Git may have checked them out with other line breaks.
    let read = |name| fs::read_to_string(root.join(name)).map(|text| text.replace("\r\n", "\n"));
    let files = [
        ("schema/scenario.json", json_schema::scenario()),
        ("python/inroad/_keys.py", python::keys()),
        ("python/inroad/_members.py", python::members()),
        ("web/package/src/generated/choices.ts", typescript::choices()),
        ("web/package/src/generated/options.ts", typescript::options()),
        ("web/package/src/generated/members.ts", typescript::members()),
        ("crates/inroad-c/include/inroad.h", c_header::header()),
        ("dotnet/Inroad/Generated/Choices.g.cs", csharp::choices()),
        ("dotnet/Inroad/Generated/Options.g.cs", csharp::options()),
        ("dotnet/Inroad/Generated/Answers.g.cs", csharp::answers()),
        ("dotnet/Inroad/Generated/Native.g.cs", csharp_imports::imports()),
        ("docs/scenarios.md", manual::with_tables(&read("docs/scenarios.md")?)),
    ];
    let stale =
        files.into_iter().filter(|(name, content)| read(name).ok().as_ref() != Some(content));
    Ok(stale.map(|(name, content)| (root.join(name), content)).collect())
}

/// The packages of the libraries do not hold the manual, so its Rust examples are run from here.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/game.md")]
#[doc = include_str!("../../../docs/rust.md")]
struct RustExamples;
