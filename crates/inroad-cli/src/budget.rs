//! What `--timeout` and `--memory` leave for reading and writing files.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use inroad::{Limits, Stop};

use crate::interrupt;

/// The most bytes that pass between two looks at the clock. No limit stops a file within it.
pub const STRETCH: usize = 1 << 20;
/// How long a pipe has for bytes that are already on their way.
const PIPE_GRACE: Duration = Duration::from_millis(250);
/// A search may use up all the time, and what it has found is still to be written.
const WRITING_GRACE: Duration = Duration::from_secs(1);

/// The limits on all that is done for one input.
#[derive(Debug, Clone, Copy, Default)]
pub struct Budget {
    pub deadline: Option<Instant>,
    pub memory: Option<usize>,
}

impl Budget {
    /// `limits` with what is left, and a stop at Ctrl-C.
    pub fn limit(self, mut limits: Limits) -> Limits {
        if let Some(deadline) = self.deadline {
            limits = limits.timeout(deadline.saturating_duration_since(Instant::now()));
        }
        if let Some(bytes) = self.memory {
            limits = limits.memory(bytes);
        }
        limits.cancel_when(interrupt::is_requested)
    }

    /// The same, with the time that the files of an answer have.
    pub fn for_writing(self) -> Self {
        let deadline = self.deadline.map(|deadline| deadline.max(Instant::now()) + WRITING_GRACE);
        Self { deadline, ..self }
    }

    /// A reader or writer that fails once the time is up.
    pub fn timed<T>(self, inner: T) -> Timed<T> {
        Timed { inner, deadline: self.deadline, unchecked: 0 }
    }

    /// Opens a stream that may stall. With a deadline, that is left to a thread of its own.
    pub fn stream<R: Read + 'static>(
        self,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) -> io::Result<Box<dyn Read>> {
        let Some(deadline) = self.deadline else { return Ok(Box::new(open()?)) };
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let send = |chunk| sender.send(chunk).is_ok();
            if let Err(cause) = open().and_then(|stream| pump(stream, |chunk| send(Ok(chunk)))) {
                send(Err(cause));
            }
        })?;
        let deadline = deadline.max(Instant::now() + PIPE_GRACE);
        Ok(Box::new(Pumped { chunks, chunk: io::Cursor::default(), deadline }))
    }
}

/// The error with which a limit ends reading or writing.
pub fn stopped(stop: Stop) -> io::Error {
    io::Error::other(Stopped(stop))
}

/// The limit that an error stands for, if it does.
pub fn stop_of(error: &io::Error) -> Option<Stop> {
    error.get_ref()?.downcast_ref().map(|&Stopped(stop)| stop)
}

#[derive(Debug)]
struct Stopped(Stop);

impl std::fmt::Display for Stopped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "stopped by --{}", self.0)
    }
}

impl std::error::Error for Stopped {}

pub struct Timed<T> {
    inner: T,
    deadline: Option<Instant>,
    /// The bytes since the latest look at the clock.
    unchecked: usize,
}

impl<T> Timed<T> {
    fn pass(&mut self, transfer: impl FnOnce(&mut T) -> io::Result<usize>) -> io::Result<usize> {
        if self.unchecked > STRETCH {
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(stopped(Stop::Timeout));
            }
            self.unchecked = 0;
        }
        transfer(&mut self.inner).inspect(|count| self.unchecked += count)
    }
}

impl<R: Read> Read for Timed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(STRETCH);
        self.pass(|inner| inner.read(&mut buffer[..length]))
    }
}

impl<W: Write> Write for Timed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pass(|inner| inner.write(&bytes[..bytes.len().min(STRETCH)]))
    }

    /// What compresses before it writes flushes as it goes, so that counts as work too.
    fn flush(&mut self) -> io::Result<()> {
        self.unchecked += STRETCH / 4;
        self.pass(|inner| inner.flush().map(|()| 0)).map(drop)
    }
}

/// Hands on what a stream gives, until it ends or no more is wanted.
fn pump(mut stream: impl Read, mut hand_on: impl FnMut(Vec<u8>) -> bool) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    loop {
        match stream.read(&mut buffer) {
            Ok(count) if count > 0 && hand_on(buffer[..count].into()) => {}
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome.map(drop),
        }
    }
}

/// The other end of a [`pump`].
struct Pumped {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: io::Cursor<Vec<u8>>,
    deadline: Instant,
}

impl Read for Pumped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let left = self.deadline.checked_duration_since(Instant::now());
            match left.map(|left| self.chunks.recv_timeout(left)) {
                Some(Ok(chunk)) => self.chunk = io::Cursor::new(chunk?),
                Some(Err(RecvTimeoutError::Disconnected)) => return Ok(0),
                _ => return Err(stopped(Stop::Timeout)),
            }
        }
        self.chunk.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_transfer_is_cut_short() {
        let over = Budget { deadline: Some(Instant::now()), memory: None };
        over.timed(io::sink()).write_all(&vec![0; STRETCH]).unwrap();
        let written = over.timed(io::sink()).write_all(&vec![0; 3 * STRETCH]);
        assert_eq!(stop_of(&written.unwrap_err()), Some(Stop::Timeout));
        let read = over.timed(io::repeat(0)).read_to_end(&mut Vec::new());
        assert_eq!(stop_of(&read.unwrap_err()), Some(Stop::Timeout));
    }
}
