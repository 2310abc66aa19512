//! Every lemma that the search derives, in order. The proof is picked out of it at the end, and a later run
//! resumes from it. It spills to a file, so memory holds only the patterns that are still of use.
//!
//! The file is a line that names the format, the proof's first line, and then records. Each is its length in
//! four bytes, and its fields as `postcard` writes them. A lemma's number is the place of its record.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use loshu_proof::Lemma;
use loshu_rules::Error;
use serde::{Deserialize, Serialize};

use super::table::Costs;

const FORMAT: &str = "loshu journal 1\n";
/// The largest journal, in bytes.
pub const MAX_JOURNAL_BYTES: u64 = 32 << 30;
/// The most of it that is kept in memory.
const MAX_TAIL: u64 = 32 << 20;
/// No record is longer.
const MAX_RECORD: usize = 1 << 22;
/// About this much work is lost with the process.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// A position that took some work, and how far its search had got.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Milestone {
    pub key: u64,
    pub work: u32,
    pub progress: Progress,
}

/// A [`State`](super::table::State), with its fact as a place in the journal.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Progress {
    Settled { hero_is_x: bool, cell: Option<u16>, lemma: usize },
    Open(Costs),
}

#[derive(Serialize, Deserialize)]
pub enum Record {
    Lemma(Lemma),
    Milestone(Milestone),
}

pub struct Journal {
    /// Where it is kept for a later run, if anywhere.
    path: Option<PathBuf>,
    /// Opened when there is something to save, so that a quick proof touches no disk.
    file: Option<File>,
    /// How many bytes the file has.
    saved: usize,
    /// What comes after them.
    tail: Vec<u8>,
    max_tail: usize,
    last_save: Instant,
    fault: Option<Error>,
}

impl Journal {
    /// The journal for the question that `title` names, and the milestones of an earlier run at `path`: the
    /// costliest of them, if they would take over an eighth of `memory`.
    pub fn open(path: Option<&Path>, title: &str, memory: u64) -> Result<(Self, Vec<Milestone>), Error> {
        let tail = format!("{FORMAT}{title}\n").into_bytes();
        let mut journal = Self {
            path: path.map(Path::to_owned),
            file: None,
            saved: 0,
            tail,
            max_tail: MAX_TAIL.min(memory / 16) as usize,
            last_save: Instant::now(),
            fault: None,
        };
        let milestones = match path.filter(|path| path.exists()) {
            Some(path) => journal
                .resume(path, (memory / 16) as usize / size_of::<Milestone>())
                .map_err(|error| Error::new(format!("cannot resume from {}: {error}", path.display())))?,
            None => Vec::new(),
        };
        Ok((journal, milestones))
    }

    fn resume(&mut self, path: &Path, room: usize) -> io::Result<Vec<Milestone>> {
        let file = File::options().read(true).write(true).open(path)?;
        let (mut reader, mut start) = (BufReader::new(&file), Vec::new());
        reader.by_ref().take(self.tail.len() as u64).read_to_end(&mut start)?;
        if !start
            .iter()
            .zip(FORMAT.trim_end_matches(['1', '\n']).bytes())
            .all(|(&found, expected)| found == expected)
        {
            return Err(io::Error::other("it is not a journal of loshu's; move it away"));
        }
        let (mut milestones, mut least_work) = (Vec::new(), 0);
        // The journal of another question is of no use, and the last record may be torn.
        if start == self.tail {
            self.saved = std::mem::take(&mut self.tail).len();
            while let Some((record, length)) = read_record(&mut reader) {
                self.saved += length;
                if let Record::Milestone(milestone) = record
                    && u64::from(milestone.work) >= least_work
                {
                    milestones.push(milestone);
                }
                while milestones.len() > room {
                    least_work = 2 * least_work + 1;
                    milestones.retain(|milestone| u64::from(milestone.work) >= least_work);
                }
            }
        }
        file.set_len(self.saved as u64)?;
        self.file = Some(file);
        Ok(milestones)
    }

    /// Adds a record, and returns its place.
    pub fn add(&mut self, record: &Record) -> usize {
        let start = self.tail.len();
        self.tail.extend([0; 4]);
        self.tail =
            postcard::to_extend(record, std::mem::take(&mut self.tail)).expect("a vector takes any record");
        let length = (self.tail.len() - start - 4) as u32;
        self.tail[start..start + 4].copy_from_slice(&length.to_le_bytes());
        let place = self.saved + start;
        let is_due = matches!(record, Record::Milestone(_))
            && self.path.is_some()
            && self.last_save.elapsed() > SAVE_EVERY;
        if is_due || self.tail.len() > self.max_tail {
            self.save();
        }
        place
    }

    /// Writes all records to the file. A failure shows in [`Journal::health`].
    pub fn save(&mut self) {
        let mut write = || {
            if (self.saved + self.tail.len()) as u64 > MAX_JOURNAL_BYTES {
                return Err(io::Error::other(format!(
                    "it has reached the limit of {} GB",
                    MAX_JOURNAL_BYTES >> 30
                )));
            }
            let file = match (&mut self.file, &self.path) {
                (Some(file), _) => file,
                (file, Some(path)) => file.insert(File::create_new(path)?),
                (file, None) => file.insert(tempfile::tempfile()?),
            };
            file.seek(SeekFrom::Start(self.saved as u64))?;
            file.write_all(&self.tail)
        };
        match write() {
            Ok(()) => self.saved += self.tail.drain(..).len(),
            Err(error) => {
                self.fault = Some(Error::declined(format!("cannot write the search's journal: {error}")))
            }
        }
        self.last_save = Instant::now();
    }

    /// Whether all could be written.
    pub fn health(&self) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// The lemma at `place`, unless the journal is damaged there.
    pub fn lemma(&mut self, place: usize) -> Option<Lemma> {
        let record = match place.checked_sub(self.saved) {
            Some(offset) => read_record(&mut self.tail.get(offset..)?),
            None => {
                let file = self.file.as_mut()?;
                file.seek(SeekFrom::Start(place as u64)).ok()?;
                read_record(&mut BufReader::with_capacity(256, file))
            }
        };
        let (Record::Lemma(mut lemma), _) = record? else { return None };
        let is_founded = lemma.premises_mut().iter().all(|premise| **premise < place);
        is_founded.then_some(lemma)
    }

    /// Calls `take` with `root` and each lemma under it that is not `known`, premises first.
    pub fn walk<S>(
        &mut self,
        root: usize,
        state: &mut S,
        known: impl Fn(&S, usize) -> bool,
        mut take: impl FnMut(&mut S, usize, Lemma) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut path: Vec<(usize, Lemma)> = Vec::new();
        let mut next = Some(root).filter(|&root| !known(state, root));
        loop {
            if let Some(place) = next {
                path.push((
                    place,
                    self.lemma(place).ok_or_else(|| Error::declined("the search's journal is damaged"))?,
                ));
            }
            let Some((_, lemma)) = path.last_mut() else { return Ok(()) };
            next = lemma
                .premises_mut()
                .into_iter()
                .map(|premise| *premise)
                .find(|&premise| !known(state, premise));
            if let Some((place, lemma)) = path.pop_if(|_| next.is_none()) {
                take(state, place, lemma)?;
            }
        }
    }
}

/// The next record, and how many bytes it took.
fn read_record(source: &mut impl Read) -> Option<(Record, usize)> {
    let mut length = [0; 4];
    source.read_exact(&mut length).ok()?;
    let mut bytes =
        vec![0; Some(u32::from_le_bytes(length) as usize).filter(|&length| length <= MAX_RECORD)?];
    source.read_exact(&mut bytes).ok()?;
    Some((postcard::from_bytes(&bytes).ok()?, bytes.len() + 4))
}
