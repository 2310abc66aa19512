//! An error that says what is wrong, points at the place, and suggests the fix.

use std::fmt;
use std::ops::Range;

use loshu_limits::Watch;
use unicode_width::UnicodeWidthStr;

use crate::printable;

/// Whose fault an error is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The input is wrong, or describes a game too large to build.
    BadInput,
    /// The input may be fine, but answering would pass a limit on time, memory or size.
    Declined,
}

/// Why a question got no answer. `Display` gives the message, the place and the help, on separate lines.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    excerpt: Option<Excerpt>,
    label: Option<String>,
    help: Option<String>,
}

/// One line of the input, cut to fit a terminal and split around the place that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    before: String,
    place: String,
    after: String,
}

/// How many characters of an excerpt's three parts are shown.
const CONTEXT: usize = 48;

impl Error {
    /// Bad input.
    pub fn new(message: impl Into<String>) -> Self {
        let message = printable(&message.into());
        let kind = ErrorKind::BadInput;
        Self(Box::new(Details { kind, message, file: None, excerpt: None, label: None, help: None }))
    }

    /// Work that was not done because of a limit.
    pub fn declined(message: impl Into<String>) -> Self {
        let mut error = Self::new(message);
        error.0.kind = ErrorKind::Declined;
        error
    }

    /// Work that was not finished because `watch` is over.
    pub fn stopped(watch: &Watch) -> Self {
        if watch.is_cancelled() {
            return Self::declined("the work was interrupted");
        }
        Self::declined("the time ran out").help("allow more with --time")
    }

    /// [`Error::stopped`], if the work must stop now.
    pub fn if_over(watch: &Watch) -> Result<(), Self> {
        if watch.is_over() { Err(Self::stopped(watch)) } else { Ok(()) }
    }

    /// Points at the bytes `span` of `source`.
    pub fn at(mut self, source: &str, span: Range<usize>) -> Self {
        let (start, end) = (source.floor_char_boundary(span.start), source.ceil_char_boundary(span.end));
        let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = source[start..].find(['\r', '\n']).map_or(source.len(), |length| start + length);
        let end = end.clamp(start, line_end);
        self.0.excerpt = Some(Excerpt {
            line: source[..start].matches('\n').count() + 1,
            before: tail(&source[line_start..start]),
            place: head(&source[start..end]),
            after: head(&source[end..line_end]),
        });
        self
    }

    /// Points at `part`, which must be a slice of `source`.
    pub fn within(self, source: &str, part: &str) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
        debug_assert!(start <= source.len(), "{part:?} is not a slice of {source:?}");
        self.at(source, start..start.saturating_add(part.len()))
    }

    /// Adds a remark beside the place.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(printable(&label.into()));
        self
    }

    /// Adds the suggested fix, which may have several lines.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(Vec::from_iter(help.into().split('\n').map(printable)).join("\n"));
        self
    }

    /// Suggests the one of `known` that `typed` most resembles, and gives `otherwise` if none does.
    pub fn suggest<'a>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
        otherwise: impl Into<String>,
    ) -> Self {
        let typed = head(typed).to_lowercase();
        let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase());
        match known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(name) if likeness(name) >= 0.6 => self.help(format!("did you mean `{name}`?")),
            _ => self.help(otherwise),
        }
    }

    /// Names the file that the place is in.
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(printable(name));
        self
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The suggested fix.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

/// The start of `text`, safe to print.
pub(crate) fn head(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}

/// The end of `text`, safe to print.
fn tail(text: &str) -> String {
    match text.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("…{}", printable(&text[cut..])),
        None => printable(text),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Details { message, file, excerpt, label, help, .. } = &*self.0;
        match (file, excerpt) {
            (Some(file), Some(excerpt)) => write!(f, "{file}, line {}: {message}", excerpt.line)?,
            (Some(file), None) => write!(f, "{file}: {message}")?,
            (None, _) => write!(f, "{message}")?,
        }
        if let Some(Excerpt { before, place, after, .. }) = excerpt {
            let (indent, carets) = (" ".repeat(before.width()), "^".repeat(place.width().max(1)));
            write!(f, "\n  {before}{place}{after}\n  {indent}{carets}")?;
            if let Some(label) = label {
                write!(f, " {label}")?;
            }
        }
        help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
