//! Reads a table's container through a memory map.
#![allow(unsafe_code)]

use std::fs::File;
use std::hash::Hash;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex};

use loshu_rules::{Error, unreadable};
use memmap2::Mmap;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::{ENTRY_BYTES, FORMAT_VERSION, FRAME_BYTES, MAGIC, PREAMBLE_BYTES};
use crate::work::locked;

/// The whole sections at the start of a file. Their directories have been checked; a block is checked
/// whenever it is read.
pub(crate) struct Sections {
    name: String,
    map: Mmap,
    sections: Vec<Section>,
}

struct Section {
    entries: Range<usize>,
    note: Range<usize>,
}

fn number<const N: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    let mut wide = [0; 8];
    wide[..N].copy_from_slice(bytes.get(at..at + N)?);
    u64::from_le_bytes(wide).try_into().ok()
}

fn has_checksum(bytes: &[u8], checksum: usize) -> Option<()> {
    (crc32fast::hash(bytes) as usize == checksum).then_some(())
}

impl Section {
    fn at(file: &[u8], start: usize) -> Option<Self> {
        let frame = file.get(start..start + FRAME_BYTES)?;
        has_checksum(&frame[..28], number::<4>(frame, 28)?)?;
        let directory = (start + FRAME_BYTES).checked_add(number::<8>(frame, 0)?)?;
        let end = directory.checked_add(number::<8>(frame, 8)?)?;
        let note = directory.checked_add(number::<8>(frame, 16)?.checked_mul(ENTRY_BYTES)?)?;
        has_checksum(file.get(directory..end)?, number::<4>(frame, 24)?)?;
        (note <= end).then_some(Self { entries: directory..note, note: note..end })
    }
}

impl Sections {
    pub fn open(path: &Path) -> Result<Self, Error> {
        // Opening a pipe would wait for a writer.
        match std::fs::metadata(path).and_then(|kind| kind.is_file().then(|| File::open(path)).transpose()) {
            Ok(Some(file)) => Self::of(&file, path),
            Ok(None) => Err(Error::new(format!("{} is not a table: it is not a plain file", path.display()))),
            Err(error) => Err(unreadable(path.display(), error)),
        }
    }

    pub(super) fn of(file: &File, path: &Path) -> Result<Self, Error> {
        // SAFETY: loshu never changes a finished table, but replaces it by renaming. It changes a partial one
        // only under a lock, and past the sections that are mapped here.
        let map = unsafe { Mmap::map(file) }.map_err(|error| unreadable(path.display(), error))?;
        let (name, mut sections) = (path.display().to_string(), Vec::<Section>::new());
        match number::<4>(&map, MAGIC.len()).filter(|_| map.starts_with(MAGIC)) {
            Some(version) if version == FORMAT_VERSION as usize => {}
            Some(version) => {
                let message = format!(
                    "{name} is a table of format version {version}, and this loshu reads version {FORMAT_VERSION}"
                );
                return Err(Error::new(message).help(REBUILD));
            }
            None => {
                return Err(
                    Error::new(format!("{name} is not a loshu table")).help("`loshu table build` makes one")
                );
            }
        }
        while let Some(section) =
            Section::at(&map, sections.last().map_or(PREAMBLE_BYTES, |last| last.note.end))
        {
            sections.push(section);
        }
        Ok(Self { name, map, sections })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn len(&self) -> usize {
        self.sections.len()
    }

    pub fn file_bytes(&self) -> u64 {
        self.map.len() as u64
    }

    /// Where the first `count` sections end.
    pub fn end_of(&self, count: usize) -> u64 {
        self.sections[..count].last().map_or(PREAMBLE_BYTES, |last| last.note.end) as u64
    }

    pub fn damaged(&self) -> Error {
        Error::new(format!("the table {} is damaged or cut short", self.name)).help(REBUILD)
    }

    pub fn note<T: DeserializeOwned>(&self, section: usize) -> Result<T, Error> {
        let note = self.sections.get(section).map(|section| &self.map[section.note.clone()]);
        note.and_then(|note| serde_json::from_slice(note).ok()).ok_or_else(|| self.damaged())
    }

    pub fn block_count(&self, section: usize) -> usize {
        self.sections[section].entries.len() / ENTRY_BYTES
    }

    fn packed(&self, section: usize, block: usize) -> Option<&[u8]> {
        let entry = self.map[self.sections.get(section)?.entries.clone()].chunks(ENTRY_BYTES).nth(block)?;
        let packed = self.map.get(number::<8>(entry, 0)?..)?.get(..number::<4>(entry, 8)?)?;
        has_checksum(packed, number::<4>(entry, 12)?).map(|()| packed)
    }

    /// Whether each block of a section has its checksum.
    pub fn is_sound(&self, section: usize) -> bool {
        (0..self.block_count(section)).all(|block| self.packed(section, block).is_some())
    }

    /// The content of a block, which is known to have at most `limit` bytes.
    pub fn block(&self, section: usize, block: usize, limit: usize) -> Result<Vec<u8>, Error> {
        let content = self.packed(section, block).and_then(|packed| {
            if packed.is_empty() { Some(Vec::new()) } else { zstd::bulk::decompress(packed, limit).ok() }
        });
        content.ok_or_else(|| self.damaged())
    }
}

const REBUILD: &str = "build it again with `loshu table build`";

/// Blocks that have been unpacked. It starts afresh when it is full.
pub(crate) struct Cache<K, T> {
    room: usize,
    held: Mutex<Held<K, T>>,
}

struct Held<K, T> {
    bytes: usize,
    blocks: FxHashMap<K, Arc<Vec<T>>>,
}

impl<K: Hash + Eq, T> Cache<K, T> {
    const MOST_BYTES: u64 = 32 << 20;

    /// A cache that takes a modest share of the `memory` that is allowed.
    pub fn new(memory: Option<u64>) -> Self {
        let room = memory.map_or(u64::MAX, |memory| memory / 4).min(Self::MOST_BYTES) as usize;
        Self { room, held: Mutex::new(Held { bytes: 0, blocks: FxHashMap::default() }) }
    }

    pub fn get(&self, key: K, unpack: impl FnOnce() -> Result<Vec<T>, Error>) -> Result<Arc<Vec<T>>, Error> {
        if let Some(block) = locked(&self.held).blocks.get(&key) {
            return Ok(block.clone());
        }
        let (block, mut held) = (Arc::new(unpack()?), locked(&self.held));
        if held.bytes > self.room {
            held.bytes = 0;
            held.blocks.clear();
        }
        held.bytes += size_of_val(&block[..]);
        held.blocks.insert(key, block.clone());
        Ok(block)
    }
}
