//! The file system, and streams.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::access::{Files, has_extension};

/// No map within the limit on cells needs more, and an endless stream has to stop somewhere.
const MAX_STREAM: u64 = 1 << 33;

/// The file system.
#[derive(Debug, Clone, Copy, Default)]
pub struct Disk;

impl Files for Disk {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        // A pipe or a device could hang.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file"));
        }
        Ok(path.canonicalize().unwrap_or_else(|_| path.into()))
    }

    fn load(&self, path: &Path) -> io::Result<Vec<u8>> {
        if fs::metadata(path)?.is_file() {
            return fs::read(path);
        }
        drain_within(MAX_STREAM, File::open(path)?)
    }

    fn list(&self, folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(or_current(folder))? {
            let path = folder.join(entry?.file_name());
            paths.extend(has_extension(&path, extension).then_some(path));
        }
        paths.sort();
        Ok(paths)
    }
}

/// The parent of a bare name is the empty path, which the system does not take for a folder.
pub(super) fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// All the bytes of a stream.
///
/// # Errors
///
/// If it fails, or is past the limit.
pub fn drain(stream: impl Read) -> io::Result<Vec<u8>> {
    drain_within(MAX_STREAM, stream)
}

fn drain_within(limit: u64, stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if stream.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let power = limit.ilog2();
        return Err(io::Error::other(format!("the stream is past the limit of 2^{power} bytes")));
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::io::repeat;

    use super::*;

    #[test]
    fn a_stream_is_read_up_to_the_limit_and_refused_past_it() {
        assert_eq!(drain_within(1024, repeat(b'.').take(1024)).unwrap().len(), 1024);
        for length in [1025, u64::MAX] {
            let error = drain_within(1024, repeat(b'.').take(length)).unwrap_err();
            assert_eq!(error.to_string(), "the stream is past the limit of 2^10 bytes");
        }
    }
}
