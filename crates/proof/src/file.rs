//! Proofs in files: text, compressed when the name ends in `.zst`.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use loshu_group::Permutation;
use loshu_limits::{Resources, Watch};
use loshu_rules::{Error, ErrorKind, Input, unreadable, write_atomically};

use crate::text::{Parsed, each, label, number, parse_lemma, parse_step, unexpected};
use crate::{Allowance, Claim, Half, Proof};

/// Room for a claim that holds the largest rule file, and lists its lines again.
const MAX_CLAIM_BYTES: usize = 1 << 27;
/// Room for a step with a branch for each move of the widest game.
const MAX_STEP_BYTES: usize = 1 << 20;
/// About how much memory a byte of text takes once it has been read.
const GROWTH: usize = 4;
/// The same for the claim, whose every number is a JSON value while it is read.
const CLAIM_GROWTH: usize = 32;

/// The text of the proof.
impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.claim.header())?;
        for (index, symmetry) in self.symmetries.iter().enumerate() {
            write!(f, "G{index} symmetry")?;
            symmetry.images().iter().try_for_each(|image| write!(f, " {image}"))?;
            writeln!(f)?;
        }
        for half in &self.halves {
            writeln!(f, "half {}", half.hero)?;
            half.lemmas.iter().enumerate().try_for_each(|(index, lemma)| writeln!(f, "L{index} {lemma}"))?;
            half.steps.iter().enumerate().try_for_each(|(index, step)| writeln!(f, "S{index} {step}"))?;
        }
        writeln!(f, "end")
    }
}

impl Proof {
    /// Writes the proof to `path`, which gets either all of it or nothing.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let write = |sink: &mut dyn Write| -> io::Result<()> {
            let mut buffered = BufWriter::with_capacity(1 << 16, sink);
            write!(buffered, "{self}")?;
            buffered.flush()
        };
        write_atomically(path, |file| {
            if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("zst")) {
                return write(file);
            }
            let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
            write(&mut encoder)?;
            encoder.finish().map(drop)
        })
    }

    /// Reads a proof without checking it.
    pub fn load(path: &Path, resources: &Resources, watch: &Watch) -> Result<Self, Error> {
        let mut file = ProofFile::open(path)?;
        let read = file.claim(resources, watch).and_then(|claim| file.proof(claim, resources, watch));
        read.map_err(|error| error.in_file(&path.to_string_lossy()))
    }

    /// Adds what one line says. Returns whether more must follow.
    fn take(&mut self, words: &[&str]) -> Parsed<bool> {
        let numbered = |letter, word, next| match label(letter, word)? {
            found if found == next => Ok(()),
            _ => Err(format!("{letter}{next} must come next")),
        };
        match (words, self.halves.last_mut()) {
            ([], _) => {}
            (["end"], _) => return Ok(false),
            (["half", hero], _) => {
                let hero = hero.parse().map_err(|_| unexpected(hero, "X or O"))?;
                self.halves.push(Half { hero, lemmas: Vec::new(), steps: Vec::new() });
            }
            ([name, "symmetry", images @ ..], None) => {
                numbered('G', name, self.symmetries.len())?;
                let images = each(images, number::<u16>)?;
                self.symmetries.push(Permutation::from_images(images).map_err(|error| error.to_string())?);
            }
            ([name, rest @ ..], Some(half)) if name.starts_with('L') => {
                numbered('L', name, half.lemmas.len())?;
                half.lemmas.push(parse_lemma(rest)?);
            }
            ([name, rest @ ..], Some(half)) => {
                numbered('S', name, half.steps.len())?;
                half.steps.push(parse_step(rest)?);
            }
            ([word, ..], None) => return Err(unexpected(word, "a symmetry or the start of a half")),
        }
        Ok(true)
    }
}

/// A proof that is being read: first its claim, then the rest. Once it is open, an error that is not
/// [`Declined`](ErrorKind::Declined) is a fault of the proof.
pub struct ProofFile {
    input: Input,
    lines: usize,
}

impl From<Input> for ProofFile {
    fn from(input: Input) -> Self {
        Self { input, lines: 0 }
    }
}

impl ProofFile {
    /// Opens a file, or standard input for `-`. Whatever it is called, it may be compressed.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
        let open = || {
            let bytes: Box<dyn Read + Send> =
                if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
            let mut bytes = BufReader::new(bytes);
            Ok(match bytes.fill_buf()?.starts_with(&zstd::zstd_safe::MAGICNUMBER.to_le_bytes()) {
                true => Input::new(&name, zstd::Decoder::with_buffer(bytes)?),
                false => Input::new(&name, bytes),
            })
        };
        open().map(Self::from).map_err(|error| unreadable(&name, error))
    }

    /// Reads the first line.
    pub fn claim(&mut self, resources: &Resources, watch: &Watch) -> Result<Claim, Error> {
        let mut blank = 0..MAX_STEP_BYTES;
        let read = loop {
            match self.line(MAX_CLAIM_BYTES)? {
                Some(line) if line.trim().is_empty() && blank.next().is_some() => {}
                Some(line) => {
                    Allowance::new(resources, watch).spend(CLAIM_GROWTH * line.len())?;
                    break Claim::from_header(&line);
                }
                None => break Err(Error::new("the file is empty")),
            }
        };
        read.map_err(|error| match error.kind() {
            ErrorKind::Declined => error,
            ErrorKind::BadInput => Error::new(format!("the claim: {}", error.message())),
        })
    }

    /// Reads what follows the claim.
    pub fn proof(mut self, claim: Claim, resources: &Resources, watch: &Watch) -> Result<Proof, Error> {
        let mut proof = Proof { claim, symmetries: Vec::new(), halves: Vec::new() };
        let (mut allowance, mut goes_on) = (Allowance::new(resources, watch), true);
        while let Some(line) = self.line(MAX_STEP_BYTES)? {
            allowance.spend(size_of::<crate::Step>() + GROWTH * line.len())?;
            let words: Vec<&str> = line.split_ascii_whitespace().collect();
            let taken = match words.first() {
                _ if goes_on => proof.take(&words),
                Some(_) => Err("nothing may follow `end`".to_owned()),
                None => Ok(false),
            };
            goes_on = taken.map_err(|why| Error::new(format!("line {}: {why}", self.lines)))?;
        }
        if goes_on {
            return Err(Error::new(format!("line {}: the proof is truncated: it has no `end`", self.lines)));
        }
        Ok(proof)
    }

    fn line(&mut self, max_bytes: usize) -> Result<Option<String>, Error> {
        let line = self.input.line_up_to(max_bytes);
        let line =
            line.map_err(|error| Error::new(format!("line {}: {}", self.lines + 1, error.message())))?;
        self.lines += usize::from(line.is_some());
        Ok(line)
    }
}
