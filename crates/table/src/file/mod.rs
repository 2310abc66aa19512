//! The container of a table: a run of *sections*, each with compressed blocks and a note in JSON.
//!
//! ```text
//! file       "loshu table\n", the format version (u32), then the sections
//! section    a frame, the blocks, the directory
//! frame      bytes of blocks (u64), bytes of directory (u64), number of blocks (u64),
//!            CRC-32 of the directory (u32), CRC-32 of the frame so far (u32)
//! directory  for each block its offset in the file (u64), length (u32) and CRC-32 (u32); then the note
//! ```
//!
//! Numbers are little-endian, and a block is one Zstandard frame or empty. A frame is written after all that
//! it describes, so a build that is killed leaves whole sections and then something that is none.

mod draft;
mod sections;

pub(crate) use draft::{Block, Draft, Packer, partial_path};
pub(crate) use sections::{Cache, Sections};

const MAGIC: &[u8; 12] = b"loshu table\n";
/// The version of the table format that is written and read.
pub const FORMAT_VERSION: u32 = 1;
const PREAMBLE_BYTES: usize = 16;
const FRAME_BYTES: usize = 32;
const ENTRY_BYTES: usize = 16;
