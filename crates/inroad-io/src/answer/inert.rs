//! Keeps names from a user's file from acting on a terminal.

use std::borrow::Cow;

/// `text`, with each character that a terminal would obey spelt as an escape.
///
/// ```
/// assert_eq!(inroad_io::answer::inert("门\x1b[2J\n"), r"门\u{1b}[2J\n");
/// ```
#[doc(hidden)] // For the command alone.
pub fn inert(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return text.into();
    }
    let mut safe = String::new();
    for symbol in text.chars() {
        if is_active(symbol) {
            safe.extend(symbol.escape_default());
        } else {
            safe.push(symbol);
        }
    }
    safe.into()
}

/// Whether it is a control character, breaks a line or changes the direction of writing.
pub(super) fn is_active(symbol: char) -> bool {
    symbol.is_control()
        || matches!(
            symbol,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}
