//! Writes a scene in each format.

pub mod html;
pub mod parts;
pub mod png;
pub mod svg;
