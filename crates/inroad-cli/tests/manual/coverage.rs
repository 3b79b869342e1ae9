//! Every code block of the manual is run by some test.
//!
//! `commands` runs those of the shell, with the files that they use, and [`RUNNERS`] has those of
//! other languages. A block that is named after a file of the repository must be a quote from it.
//! Only a `text` block with no name, such as a diagram, is not an example.

use std::fs;

use crate::assert_no_faults;
use crate::commands::has_commands;
use crate::page::{Block, Page};
use crate::support::repository;

/// A language, a page or a folder of pages, and the test that runs such blocks there.
const RUNNERS: &[(&str, &str, &str)] = &[
    ("c", "docs/c.md", "scripts/test-c"),
    ("csharp", "docs/csharp.md", "scripts/test-dotnet"),
    ("js", "docs/", "web/tests/package.test.js"),
    ("python", "README.md", "python/tests/test_manual.py"),
    ("python", "docs/", "python/tests/test_manual.py"),
    ("rust", "README.md", "crates/inroad/src/lib.rs"),
    ("rust", "docs/game.md", "crates/inroad-schema/src/lib.rs"),
    ("rust", "docs/rust.md", "crates/inroad-schema/src/lib.rs"),
    ("toml", "docs/rules.md", "crates/inroad-io/tests/rules_manual.rs"),
];

fn has_runner(page: &Page, block: &Block) -> bool {
    let runs = |&(language, pages, _): &(&str, &str, &str)| {
        language == block.language && page.name.starts_with(pages)
    };
    // The runners find their blocks by the fence alone.
    block.has_plain_fence && RUNNERS.iter().any(runs)
}

/// Whether the lines of `quote` stand together in `file`, however they are indented.
fn is_quote(quote: &str, file: &str) -> bool {
    let [quote, file] = [quote, file].map(|text| Vec::from_iter(text.lines().map(str::trim)));
    file.windows(quote.len()).any(|lines| lines == quote)
}

/// Why no test covers a block, if none does.
fn gap(page: &Page, block: &Block) -> Option<&'static str> {
    let (is_covered, reason) = match (&block.file, block.quoted_file()) {
        (_, Some(file)) => (is_quote(&block.text, &file), "the file does not have these lines"),
        (Some(name), None) => {
            let mut later = page.blocks.iter().filter(|other| other.line > block.line);
            (later.any(|other| other.text.contains(name)), "no later block uses this file")
        }
        (None, None) => (
            block.language == "text" || has_commands(block) || has_runner(page, block),
            "no test runs this block: see \"The manual\" in docs/testing.md",
        ),
    };
    (!is_covered).then_some(reason)
}

fn gaps(page: &Page) -> Vec<String> {
    let fault = |block: &Block| Some(page.fault(block.line, gap(page, block)?));
    page.blocks.iter().filter_map(fault).collect()
}

#[test]
fn a_test_runs_every_block() {
    assert_no_faults(gaps);
}

#[test]
fn each_runner_names_its_pages() {
    for (_, pages, runner) in RUNNERS {
        let source = fs::read_to_string(repository().join(runner)).unwrap();
        assert!(source.contains(pages.trim_end_matches(".md")), "{runner} does not read {pages}");
    }
}

#[test]
fn a_block_that_nothing_runs_is_caught() {
    let count = |source| gaps(&Page::parse("docs/new.md", source)).len();
    for source in [
        "```\ninroad route map.txt\n```",
        "    inroad route map.txt",
        "```lua\nprint(1)\n```",
        "```rust\nlet on_a_page_that_no_crate_includes = 1;\n```",
        "- A list:\n\n  ```js\n  init();\n  ```",
        "```toml unused.toml\nmap = 'SG'\n```",
        "```toml examples/bombs.toml\nlimit = 200\n```",
    ] {
        assert_eq!(count(source), 1, "{source}");
    }
    for source in [
        "```js\ninit();\n```",
        "```toml used.toml\nmap = 'SG'\n```\n```sh\ninroad route used.toml\n```",
        "```toml examples/bombs.toml\n[tool.bomb]\n```",
    ] {
        assert_eq!(count(source), 0, "{source}");
    }
}
