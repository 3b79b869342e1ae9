//! The version of the scenario format, its top-level keys and its limits.

use crate::Error;

/// The newest format that can be read.
pub(crate) const FORMAT: i64 = 1;

pub(super) const KEYS: &[&str] = &[
    "format",
    "map",
    "map_file",
    "moves",
    "cut_corners",
    "step_time",
    "cell_size",
    "digits",
    "terrain",
    "tool",
    "link",
    "floor",
    "floors",
    "places",
    "query",
    "encoding",
    "level",
    "walls",
    "walkable",
    "delimiter",
    "decimal",
    "skip_rows",
    "skip_columns",
    "no_data",
    "zero_one",
    "band",
    "reclass",
];

/// Refuses a text whose syntax tree would take hundreds of megabytes.
pub(crate) fn check_size(text: &str) -> Result<(), Error> {
    const MAX_BYTES: usize = 1 << 24;
    /// Each link may add so many tokens, which leaves room for 2^16 of them with every key.
    const LINK_TOKENS: usize = 64;
    let links = memchr::memmem::find_iter(text.as_bytes(), "from").take(1 << 16).count();
    let most = (1 << 20) + links * LINK_TOKENS;
    let tokens = || toml_parser::Source::new(text).lex();
    if text.len() > MAX_BYTES || text.len() > most && tokens().nth(most).is_some() {
        let message = "apart from its map, a scenario is limited to 16 MiB and 2^20 TOML tokens, \
                       with 64 more for each of 65,536 links";
        return Err(Error::new(message)
            .with_hint("put a large map between lines of ''', and mark many cells with a symbol"));
    }
    Ok(())
}
