//! From a file to its bytes.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::Error;

/// No map within the limit on cells needs more, and an endless stream has to stop somewhere.
const MAX_STREAM: u64 = 1 << 33;

/// The bytes of a file, a pipe or a device.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || {
        if fs::metadata(path)?.is_file() {
            return Ok(fs::read(path)?);
        }
        drain(File::open(path)?)
    };
    read().map_err(|error: Error| error.in_file(path))
}

/// All the bytes of a stream.
///
/// # Errors
///
/// If it fails, or is past the limit.
pub fn drain(stream: impl Read) -> Result<Vec<u8>, Error> {
    drain_within(MAX_STREAM, stream)
}

fn drain_within(limit: u64, stream: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if stream.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let power = limit.ilog2();
        return Err(Error::new(format!("the stream is past the limit of 2^{power} bytes")));
    }
    Ok(bytes)
}

/// Where a name that stands in the file `from` leads.
pub(crate) fn beside(from: &Path, name: &str) -> PathBuf {
    let folder = from.parent().unwrap_or(Path::new(""));
    let exact = folder.join(name);
    if exact.exists() { exact } else { folder.join(name.replace('\\', "/")) }
}

/// The bytes of a file that another names. It may not be a pipe or a device, which could hang.
pub(crate) fn load_linked(path: &Path, what: &str) -> Result<Vec<u8>, Error> {
    let cause = format!("cannot read the {what} {:?}", path.display().to_string());
    let failed = |error| Error::from(error).context(&cause);
    if !fs::metadata(path).map_err(failed)?.is_file() {
        return Err(Error::new("it is not an ordinary file").context(&cause));
    }
    fs::read(path).map_err(failed)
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
            assert_eq!(error.message(), "the stream is past the limit of 2^10 bytes");
        }
    }
}
