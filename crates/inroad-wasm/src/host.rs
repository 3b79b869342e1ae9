//! What JavaScript provides: the parts of a request, a way to reply, and a clock.

#![expect(unsafe_code, reason = "imports are foreign functions")]

use std::sync::Once;

use crate::failure::{Failure, Result};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn part_length(part: u32) -> usize;
    fn copy_bytes(part: u32, to: *mut u8);
    fn copy_numbers(part: u32, to: *mut f64);
    safe fn reply(from: *const u8, bytes: usize);
    safe fn panicked(from: *const u8, bytes: usize);
    safe fn too_small() -> !;
    /// Milliseconds on a clock that never goes back.
    pub safe fn now() -> f64;
}

/// A part of the request. One that was not sent is empty.
pub fn bytes(part: u32) -> Result<Vec<u8>> {
    let mut bytes = filled(part_length(part), 0)?;
    // SAFETY: the host writes as many elements as the part has.
    unsafe { copy_bytes(part, bytes.as_mut_ptr()) };
    Ok(bytes)
}

/// A part of the request, whatever type of number it has there.
pub fn numbers(part: u32) -> Result<Vec<f64>> {
    let mut numbers = filled(part_length(part), 0.0)?;
    // SAFETY: the host writes as many elements as the part has.
    unsafe { copy_numbers(part, numbers.as_mut_ptr()) };
    Ok(numbers)
}

/// Adds a part to the reply.
pub fn send<T: Copy>(values: &[T]) {
    reply(values.as_ptr().cast(), size_of_val(values));
}

/// A vector that fails softly, since the module's memory ends at 4 GiB.
pub fn filled<T: Copy>(length: usize, value: T) -> Result<Vec<T>> {
    let mut values = Vec::new();
    let lack = |_| Failure::value(format_args!("there is not enough memory for {length} values"));
    values.try_reserve_exact(length).map_err(lack)?;
    values.resize(length, value);
    Ok(values)
}

/// Abandons the request. JavaScript makes it again of a build with the feature `all`.
pub fn give_up() -> ! {
    too_small()
}

/// Keeps the code that follows it out of the smallest build.
#[inline(always)]
pub fn require_all() {
    if !cfg!(feature = "all") {
        give_up();
    }
}

/// A trap has no message, so that of a panic is sent ahead of it.
pub fn report_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        std::panic::set_hook(Box::new(|panic| {
            let message = panic.to_string();
            panicked(message.as_ptr(), message.len());
        }));
    });
}
