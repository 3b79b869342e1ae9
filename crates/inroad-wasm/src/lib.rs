//! The compiled half of the npm package, whose source is in `web/package`.
//!
//! It converts values for `inroad-binding`, and keeps worlds under numbers. Any request goes through
//! the export `call`, as JSON with arrays beside it. Routes and edits also have typed exports.

#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "it imports foreign functions, and exports some by name")]

mod call;
mod finding;
mod game;
mod host;
mod kept;
mod typed;
