//! Cycle notation, with points numbered from 1: `(1,2,3)(4,5)`.

use std::fmt;
use std::ops::Range;

use crate::Permutation;

/// A mistake in cycle notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct NotationError {
    /// What is wrong.
    pub message: String,
    /// The bytes of the text that are wrong. It is empty where something is missing at the end.
    pub span: Range<usize>,
    /// How to mend it.
    pub help: String,
}

impl Permutation {
    /// Reads disjoint cycles of the points 1 to `degree`. Commas or spaces separate the points of a cycle.
    ///
    /// ```
    /// use loshu_group::Permutation;
    ///
    /// assert_eq!(Permutation::parse("(1,2,3)(4 5)", 5)?.images(), [1, 2, 0, 4, 3]);
    /// assert_eq!(Permutation::parse("(1,7)", 5).unwrap_err().span, 3..4);
    /// # Ok::<(), loshu_group::NotationError>(())
    /// ```
    ///
    /// # Panics
    /// If `degree` is above [`MAX_DEGREE`](crate::MAX_DEGREE).
    pub fn parse(text: &str, degree: usize) -> Result<Self, NotationError> {
        let mut reader = Reader { text, at: 0, degree };
        let permutation = reader.permutation()?;
        reader.end().map(|()| permutation)
    }

    /// Reads one or more permutations with commas or semicolons between them: `(1,2,3),(1,2)`.
    ///
    /// # Panics
    /// If `degree` is above [`MAX_DEGREE`](crate::MAX_DEGREE).
    pub fn parse_list(text: &str, degree: usize) -> Result<Vec<Self>, NotationError> {
        let mut reader = Reader { text, at: 0, degree };
        let mut list = vec![reader.permutation()?];
        while reader.take(",") || reader.take(";") {
            list.push(reader.permutation()?);
        }
        reader.end().map(|()| list)
    }
}

impl fmt::Display for Permutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_identity() {
            return f.write_str("()");
        }
        for cycle in self.cycles() {
            let points: Vec<String> = cycle.iter().map(|point| (point + 1).to_string()).collect();
            write!(f, "({})", points.join(","))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Permutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

const EXAMPLE: &str = "write cycles in brackets, with a comma between permutations: (1,2,3)(4,5),(1,2)";

struct Reader<'a> {
    text: &'a str,
    at: usize,
    degree: usize,
}

impl<'a> Reader<'a> {
    fn permutation(&mut self) -> Result<Permutation, NotationError> {
        if self.peek() != "(" {
            return Err(self.expected("'('"));
        }
        let mut images: Vec<Option<usize>> = vec![None; self.degree];
        while self.take("(") {
            self.cycle(&mut images)?;
        }
        Ok(Permutation::from_fn(self.degree, |point| images[point].unwrap_or(point)))
    }

    /// Reads up to the closing bracket. The cycle stays closed as it grows, so each point read has an image.
    fn cycle(&mut self, images: &mut [Option<usize>]) -> Result<(), NotationError> {
        let mut last = None;
        while !self.take(")") {
            let after_comma = last.is_some() && self.take(",");
            let point = self.point(if after_comma { "a point" } else { "a point or ')'" })?;
            if images[point].is_some() {
                return Err(self.mistake(
                    format!("point {} appears twice in one permutation", point + 1),
                    "the cycles of a permutation share no point; put a comma between two permutations",
                ));
            }
            images[point] = last.map_or(Some(point), |last: usize| images[last].replace(point));
            last = Some(point);
            self.at += self.peek().len();
        }
        Ok(())
    }

    /// The next token as a point, which is not consumed.
    fn point(&mut self, wanted: &str) -> Result<usize, NotationError> {
        let token = self.peek();
        if !token.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(self.expected(wanted));
        }
        match token.parse::<usize>() {
            Ok(number) if (1..=self.degree).contains(&number) => Ok(number - 1),
            _ => Err(self.mistake(
                format!("there is no point {token}"),
                &format!("the points are 1 to {}, with commas between them", self.degree),
            )),
        }
    }

    fn end(&mut self) -> Result<(), NotationError> {
        if self.peek().is_empty() { Ok(()) } else { Err(self.expected("'('")) }
    }

    /// Skips spaces, and shows the next run of digits or else the next character. It is empty at the end.
    fn peek(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        &rest[..digits.max(rest.chars().next().map_or(0, char::len_utf8))]
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        if found {
            self.at += token.len();
        }
        found
    }

    fn expected(&mut self, wanted: &str) -> NotationError {
        let message = match self.peek() {
            "" => format!("expected {wanted}, but the text ends"),
            token => format!("expected {wanted}, but found '{}'", token.escape_debug()),
        };
        self.mistake(message, EXAMPLE)
    }

    fn mistake(&mut self, message: String, help: &str) -> NotationError {
        let length = self.peek().len();
        NotationError { message, span: self.at..self.at + length, help: help.to_owned() }
    }
}
