//! Writes a table's container beside its destination, and renames it when it is whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use loshu_rules::{Error, unwritable};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{ENTRY_BYTES, FORMAT_VERSION, FRAME_BYTES, MAGIC, PREAMBLE_BYTES, Sections};
use crate::work::size;

/// Where the table for `path` is until it is finished.
pub(crate) fn partial_path(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// A compressed block and its checksum.
#[derive(Default)]
pub(crate) struct Block {
    packed: Vec<u8>,
    checksum: u32,
}

/// Makes blocks. Each thread needs its own.
pub(crate) struct Packer(zstd::bulk::Compressor<'static>);

impl Packer {
    /// `level` is that of Zstandard.
    pub fn new(level: i32) -> Self {
        Self(zstd::bulk::Compressor::new(level).expect("Zstandard has this level"))
    }

    pub fn pack(&mut self, content: &[u8]) -> Block {
        if content.is_empty() {
            return Block::default();
        }
        let packed = self.0.compress(content).expect("any bytes can be compressed");
        Block { checksum: crc32fast::hash(&packed), packed }
    }
}

/// A table that is being written. If it is dropped, its file stays for a later build to go on from.
pub(crate) struct Draft {
    destination: PathBuf,
    path: PathBuf,
    file: BufWriter<File>,
    /// Where the current section starts, and how many bytes of blocks it has.
    start: u64,
    length: u64,
    entries: Vec<u8>,
    /// How many sections come before it.
    sealed: usize,
}

impl Draft {
    /// Opens the draft for `destination`, whose first section has `header` for its note. It goes on from an
    /// earlier draft that has the same header, and gives the sections of that which are sound.
    pub fn open<H: Serialize + DeserializeOwned + PartialEq>(
        destination: &Path,
        header: &H,
    ) -> Result<(Self, Sections), Error> {
        // A link stays a link, and the table goes where it points.
        let destination = fs::canonicalize(destination)
            .ok()
            .filter(|_| destination.is_symlink())
            .unwrap_or(destination.to_owned());
        let (path, name) = (partial_path(&destination), destination.display());
        if destination.file_name().is_none() || fs::metadata(&destination).is_ok_and(|kind| !kind.is_file()) {
            return Err(Error::new(format!("cannot write a table to {name}: it is not a plain file")));
        }
        let in_the_way =
            || Error::new(format!("{} is in the way: it is not an unfinished table", path.display()));
        if fs::symlink_metadata(&path).is_ok_and(|kind| !kind.is_file()) {
            return Err(in_the_way());
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(|error| unwritable(&destination, error))?;
        // A file system without locks is used all the same.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::new(format!("another process is building {name}")));
        }
        let mut opening = Vec::new();
        (&file)
            .take(MAGIC.len() as u64)
            .read_to_end(&mut opening)
            .map_err(|error| unwritable(&destination, error))?;
        if !MAGIC.starts_with(&opening) {
            return Err(in_the_way());
        }
        let earlier = Sections::of(&file, &path)
            .ok()
            .filter(|earlier| earlier.note(0).is_ok_and(|note: H| note == *header));
        let end = earlier.map(|earlier| {
            earlier.end_of((0..earlier.len()).take_while(|&section| earlier.is_sound(section)).count())
        });
        let file = BufWriter::with_capacity(1 << 20, file);
        let mut draft = Self { destination, path, file, start: 0, length: 0, entries: Vec::new(), sealed: 0 };
        if end.is_none() {
            draft.attempt(|file| {
                file.rewind()?;
                file.write_all(&[&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat())
            })?;
            draft.cut(PREAMBLE_BYTES as u64)?;
            draft.seal(header)?;
        }
        let sections = draft.cut(end.unwrap_or(draft.start))?;
        Ok((draft, sections))
    }

    /// Drops all but the first `count` of the `sections` so far, and gives those.
    pub fn keep(&mut self, sections: Sections, count: usize) -> Result<Sections, Error> {
        let end = sections.end_of(count);
        drop(sections);
        self.cut(end)
    }

    fn cut(&mut self, end: u64) -> Result<Sections, Error> {
        self.start = end;
        self.attempt(|file| {
            file.seek(SeekFrom::Start(end + FRAME_BYTES as u64))?;
            file.get_ref().set_len(end)
        })?;
        Sections::of(self.file.get_ref(), &self.path).inspect(|sections| self.sealed = sections.len())
    }

    /// How many sections have been ended.
    pub fn sections(&self) -> usize {
        self.sealed
    }

    /// Fails unless the disk has room for a table of `bytes` in all.
    pub fn reserve(&self, bytes: f64) -> Result<(), Error> {
        match fs4::available_space(&self.path) {
            Ok(free) if ((free + self.start) as f64) < bytes => {
                let (name, bytes, free) = (self.destination.display(), size(bytes), size(free as f64));
                Err(Error::declined(format!("{name} may need {bytes} of disk, and {free} is free")))
            }
            _ => Ok(()),
        }
    }

    /// Writes block `number` of the current section. Blocks may come in any order.
    pub fn add(&mut self, number: usize, block: &Block) -> Result<(), Error> {
        let (offset, length) = (self.start + FRAME_BYTES as u64 + self.length, block.packed.len() as u32);
        let entry =
            [&offset.to_le_bytes()[..], &length.to_le_bytes(), &block.checksum.to_le_bytes()].concat();
        self.entries.resize(self.entries.len().max((number + 1) * ENTRY_BYTES), 0);
        self.entries[number * ENTRY_BYTES..][..ENTRY_BYTES].copy_from_slice(&entry);
        self.length += u64::from(length);
        self.attempt(|file| file.write_all(&block.packed))
    }

    /// Ends the current section.
    pub fn seal(&mut self, note: &impl Serialize) -> Result<(), Error> {
        let (start, blocks) = (self.start, self.entries.len() / ENTRY_BYTES);
        let mut directory = std::mem::take(&mut self.entries);
        serde_json::to_writer(&mut directory, note).expect("a note has only what JSON can hold");
        let mut frame = [self.length, directory.len() as u64, blocks as u64].map(u64::to_le_bytes).concat();
        frame.extend(crc32fast::hash(&directory).to_le_bytes());
        frame.extend(crc32fast::hash(&frame).to_le_bytes());
        let end = start + (FRAME_BYTES + directory.len()) as u64 + self.length;
        (self.start, self.length, self.sealed) = (end, 0, self.sealed + 1);
        self.attempt(|file| {
            file.write_all(&directory)?;
            file.seek(SeekFrom::Start(start))?;
            file.write_all(&frame)?;
            file.seek(SeekFrom::Start(end + FRAME_BYTES as u64)).map(drop)
        })
    }

    /// Puts the table in its place, and gives its size.
    pub fn finish(mut self) -> Result<u64, Error> {
        let (path, destination) = (self.path.clone(), self.destination.clone());
        self.attempt(|file| {
            if let Ok(replaced) = fs::metadata(&destination) {
                file.get_ref().set_permissions(replaced.permissions())?;
            }
            file.get_ref().sync_all()?;
            fs::rename(path, destination)
        })?;
        Ok(self.start)
    }

    /// Gives up after `error`. The file stays if it has more than a header, and the error then says so.
    pub fn abandon(self, error: Error) -> Error {
        if self.sealed <= 1 {
            // It holds no work, so nothing is lost if this fails.
            fs::remove_file(&self.path).ok();
            return error;
        }
        error.help(format!(
            "the work so far is in {}; the same command goes on from there",
            self.path.display()
        ))
    }

    fn attempt(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Error> {
        write(&mut self.file).map_err(|error| unwritable(&self.destination, error))
    }
}
