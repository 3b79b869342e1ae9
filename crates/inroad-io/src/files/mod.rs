//! Where files come from: the disk, one folder of it, or memory.

mod access;
mod confined;
mod disk;
mod in_memory;
#[cfg(any(unix, windows))]
mod recorder;

pub use self::access::Files;
pub(crate) use self::access::{beside, load, load_linked};
pub use self::confined::Confined;
pub use self::disk::{Disk, drain};
pub use self::in_memory::InMemory;
#[cfg(any(unix, windows))]
pub use self::recorder::{Identity, Recorder};
