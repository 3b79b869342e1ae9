//! Ctrl-C: the first stops a search, so that the best answer so far is printed. A second one, or one
//! outside a search, ends the process, and leaves no file half written.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// Tools such as `timeout` pass one signal on twice. What follows this soon is such an echo.
const ECHO: Duration = Duration::from_millis(250);
/// What a shell reports for a process that Ctrl-C ended.
const EXIT_CODE: i32 = 130;

static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Starts a thread that waits for the signal.
pub fn listen() {
    let mut first = None::<Instant>;
    // Without a handler the signal ends the process, which loses only the answer so far.
    let _ = ctrlc::set_handler(move || match first {
        Some(first) if first.elapsed() < ECHO => {}
        _ if IS_SEARCHING.load(Relaxed) && !IS_REQUESTED.swap(true, Relaxed) => {
            first = Some(Instant::now());
        }
        _ => {
            let _abandoned = inroad_io::abandon_writes();
            std::process::exit(EXIT_CODE)
        }
    });
}

/// Runs `search`, during which Ctrl-C only sets [`is_requested`].
pub fn deferred<T>(search: impl FnOnce() -> T) -> T {
    IS_REQUESTED.store(false, Relaxed);
    IS_SEARCHING.store(true, Relaxed);
    let found = search();
    IS_SEARCHING.store(false, Relaxed);
    found
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Relaxed)
}
