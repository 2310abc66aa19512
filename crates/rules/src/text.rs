//! Text on its way in from files and out to people.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Error;

/// The longest line of a batch. The largest board, drawn with wide margins, is far shorter.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 16;

/// A text file or standard input, in UTF-8 or, with a byte-order mark, UTF-16.
pub struct Input {
    name: String,
    text: BufReader<Box<dyn Read + Send>>,
    /// Whether the last line ended in a carriage return, to which a line feed may still belong.
    after_return: bool,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path == "-" {
            return Ok(Self::new("standard input", io::stdin()));
        }
        let name = path.to_string_lossy();
        Ok(Self::new(&name, File::open(path).map_err(|error| unreadable(&name, error))?))
    }

    /// Reads `bytes`, which errors will call `name`.
    pub fn new(name: &str, bytes: impl Read + Send + 'static) -> Self {
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build(bytes);
        Self { name: name.to_owned(), text: BufReader::new(Box::new(text)), after_return: false }
    }

    /// What errors call this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All of the text, with every kind of line end made `\n`, unless it is over `megabytes` long.
    pub fn whole(self, megabytes: u64) -> Result<String, Error> {
        let (limit, mut bytes) = (megabytes << 20, Vec::new());
        self.text.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&self.name, error))?;
        if bytes.len() as u64 > limit {
            return Err(Error::new(format!("{} is over the limit of {megabytes} MB", self.name)));
        }
        // In place, since the text may be a large part of the memory.
        let mut after_return = false;
        bytes.retain_mut(|byte| {
            let is_second_half = std::mem::replace(&mut after_return, *byte == b'\r') && *byte == b'\n';
            *byte = if after_return { b'\n' } else { *byte };
            !is_second_half
        });
        Ok(decoded(bytes))
    }

    /// Whether a line with something on it has arrived whole, so that reading it will not wait.
    pub fn has_line_ready(&self) -> bool {
        self.text.buffer().trim_ascii_start().iter().any(|byte| matches!(byte, b'\r' | b'\n'))
    }

    /// The next line without its end, as soon as it has arrived; `None` at the end of the input.
    pub fn line(&mut self) -> Result<Option<String>, Error> {
        self.line_up_to(MAX_LINE_BYTES)
    }

    /// Like [`Input::line`], for text whose lines may have up to `max_bytes` bytes.
    pub fn line_up_to(&mut self, max_bytes: usize) -> Result<Option<String>, Error> {
        let mut line = Vec::new();
        loop {
            let arrived = self.text.fill_buf().map_err(|error| unreadable(&self.name, error))?;
            let Some(&first) = arrived.first() else {
                return Ok((!line.is_empty()).then(|| decoded(line)));
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.text.consume(1);
                continue;
            }
            let end = arrived.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            line.extend(&arrived[..end.unwrap_or(arrived.len())]);
            self.after_return = end.is_some_and(|end| arrived[end] == b'\r');
            let used = end.map_or(arrived.len(), |end| end + 1);
            self.text.consume(used);
            if line.len() > max_bytes {
                let message = format!("{} has a line of over {max_bytes} bytes", self.name);
                return Err(Error::new(message).help("a batch is text, with one position on each line"));
            }
            if end.is_some() {
                return Ok(Some(decoded(line)));
            }
        }
    }
}

fn decoded(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("the decoder replaces what is not UTF-8")
}

/// The error for a file that cannot be read.
pub fn unreadable(name: impl Display, error: io::Error) -> Error {
    Error::new(format!("cannot read {name}: {error}"))
}

/// `text` with no character that could steer a terminal.
pub fn printable(text: &str) -> String {
    let shown = |c: char| if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|c| if c.is_control() { shown(c) } else { c }).collect()
}

/// A count and its noun: "1 ply", "7 plies".
pub fn plural(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// A whole number with a comma between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy)).join(",")
}

/// The items with spaces between them, cut short if there are more than a person would read.
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    const WIDTH: usize = 64;
    let (mut items, mut shown) = (items.into_iter(), String::new());
    while shown.len() < WIDTH
        && let Some(item) = items.next()
    {
        shown += item.as_ref();
        shown.push(' ');
    }
    match items.count() {
        0 => shown.trim_end().to_owned(),
        more => format!("{shown}and {more} more"),
    }
}

/// Whether `c` stands between moves, and so cannot be part of a cell's name.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'')
}
