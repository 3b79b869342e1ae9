//! The one place where the library starts threads, which takes the cargo feature `threads`.

use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// How many threads can run at once. The system is asked only once, since that reads files.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// Calls `work` with `own` and `true` on this thread, and with each of the `helpers` and `false` on
/// another, and gathers what they make in no order. While this thread waits for the others, it calls
/// `idle` now and then.
///
/// A helper whose thread cannot be started does nothing, so all must draw on one store of work.
pub(crate) fn in_parallel<W: Send, T: Send>(
    own: &mut W,
    helpers: &mut [W],
    work: impl Fn(&mut W, bool) -> Vec<T> + Sync,
    idle: impl Fn(),
) -> Vec<T> {
    const PATIENCE: Duration = Duration::from_millis(1);
    if helpers.is_empty() || !cfg!(feature = "threads") {
        return work(own, true);
    }
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for helper in helpers {
            let (sender, work) = (sender.clone(), &work);
            let _ = thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(work(helper, false)).is_ok());
        }
        drop(sender);
        let mut made = work(own, true);
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(more) => made.extend(more),
                Err(RecvTimeoutError::Timeout) => idle(),
                Err(RecvTimeoutError::Disconnected) => return made,
            }
        }
    })
}
