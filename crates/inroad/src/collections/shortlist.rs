//! A short list of nodes that is filled without a branch.

use fearless_simd::{Simd, prelude::*, u32x8};

/// Up to 255 nodes. Its length is a byte, so no position needs a test of its bounds.
#[derive(Debug)]
pub(crate) struct Shortlist {
    nodes: [u32; 256 + 8],
    length: u8,
}

/// Appends to a [`Shortlist`], and keeps the length in a register until it is dropped.
#[derive(Debug)]
pub(crate) struct ShortlistWriter<'s> {
    list: &'s mut Shortlist,
    length: u8,
}

impl Shortlist {
    pub const MOST: usize = u8::MAX as usize;
    /// The neighbours of so many cells fit in one.
    pub const BATCH: usize = Self::MOST / 8;

    #[inline(always)]
    pub fn as_slice(&self) -> &[u32] {
        &self.nodes[..self.length as usize]
    }

    /// Empties it, to be filled again.
    #[inline(always)]
    pub fn rewrite(&mut self) -> ShortlistWriter<'_> {
        ShortlistWriter { length: 0, list: self }
    }
}

impl Default for Shortlist {
    #[inline(always)]
    fn default() -> Self {
        Self { nodes: [0; _], length: 0 }
    }
}

impl ShortlistWriter<'_> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, node: u32) {
        self.list.nodes[self.length as usize] = node;
        self.length += is_wanted as u8;
    }

    /// Appends the first so many lanes of a vector.
    #[inline(always)]
    pub fn push_lanes<S: Simd>(&mut self, nodes: u32x8<S>, count: u32) {
        let room = self.list.nodes[self.length as usize..].first_chunk_mut();
        nodes.store_array(room.expect("eight are spare"));
        self.length += count as u8;
    }
}

impl Drop for ShortlistWriter<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.list.length = self.length;
    }
}
