//! The input formats of three programming contests. Each case becomes a world and a query.
//!
//! ```
//! use inroad_io::judge::{Cases, Contest};
//!
//! let input = "2 4\n.##.\n.##.\n".as_bytes();
//! for case in Cases::new(Contest::Abc213e, "sample.in", input) {
//!     assert_eq!(case?.world.width(), 4);
//! }
//! # Ok::<(), inroad_io::Error>(())
//! ```

mod abc213e;
mod boj16137;
mod boj9376;
mod cases;
mod contest;
mod tokens;

pub use cases::Cases;
pub use contest::Contest;
