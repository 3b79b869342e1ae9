//! Where files come from: the disk, one folder of it, or memory.

mod access;
mod confined;
mod disk;
#[cfg(any(unix, windows))]
mod identity;
mod in_memory;
mod recorder;

pub use self::access::Files;
pub(crate) use self::access::{beside, load, load_linked};
pub use self::confined::Confined;
pub use self::disk::{Disk, drain};
#[cfg(any(unix, windows))]
pub use self::identity::Identity;
pub use self::in_memory::InMemory;
pub use self::recorder::Recorder;
