//! The lines of a proof after the first: how they are written, and how they are read.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use loshu_bits::Bits;
use loshu_rules::{Move, printable};

use crate::{Branch, Case, Lemma, Link, Pair, Step, Target, Threat};

/// Writes each item with `write`, and `separator` between them.
fn join<T>(
    f: &mut Formatter,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    write: impl Fn(T, &mut Formatter) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        f.write_str(if index > 0 { separator } else { "" })?;
        write(item, f)
    })
}

fn write_move(choice: &Move, f: &mut Formatter) -> fmt::Result {
    match *choice {
        Move::Place(cell) => cell.fmt(f),
        Move::Wild(cell, mark) => write!(f, "{cell}={mark}"),
        Move::Slide(from, to) => write!(f, "{from}-{to}"),
        Move::L(cells, shift) => {
            join(f, u64::from(cells).ones(), "+", |cell, f| cell.fmt(f))?;
            shift.iter().try_for_each(|[from, to]| write!(f, ":{from}-{to}"))
        }
    }
}

/// A move as a proof writes it.
pub(crate) fn move_text(choice: Move) -> impl Display {
    fmt::from_fn(move |f| write_move(&choice, f))
}

/// Writes the moves that a branch or case answers.
fn write_moves<T>(
    f: &mut Formatter,
    moves: &[T],
    write: impl Fn(&T, &mut Formatter) -> fmt::Result,
) -> fmt::Result {
    f.write_str(if moves.is_empty() { " *" } else { " " })?;
    join(f, moves, ",", write)?;
    f.write_str(">")
}

fn write_pairs(f: &mut Formatter, rule: &str, pairs: &[Pair]) -> fmt::Result {
    f.write_str(rule)?;
    pairs.iter().try_for_each(|[a, b]| write!(f, " {a}-{b}"))
}

impl Display for Link {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.play.iter().try_for_each(|&choice| write!(f, "{}>", move_text(choice)))?;
        self.symmetry.iter().try_for_each(|symmetry| write!(f, "G{symmetry}>"))?;
        match self.target {
            Target::End => f.write_str("end"),
            Target::Step(step) => write!(f, "S{step}"),
            Target::Lemma(lemma) => write!(f, "L{lemma}"),
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Go(link) => write!(f, "go {link}"),
            Self::Steal(pairs) => write_pairs(f, "steal", pairs),
            Self::Mirror(pairs) => write_pairs(f, "mirror", pairs),
            Self::Answer(branches) => {
                f.write_str("answer")?;
                branches.iter().try_for_each(|branch| {
                    write_moves(f, &branch.moves, write_move)?;
                    branch.link.fmt(f)
                })
            }
        }
    }
}

impl Display for Lemma {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Threats { threats, line } => {
                f.write_str("threats")?;
                threats
                    .iter()
                    .try_for_each(|Threat { line, gap, next }| write!(f, " {line}:{gap}>{next}"))?;
                write!(f, " {line}")
            }
            Self::Pairs { pairs, rest } => {
                write_pairs(f, "pairs", pairs)?;
                rest.iter().try_for_each(|rest| write!(f, " L{rest}"))
            }
            Self::Potential(sets) => {
                f.write_str("potential")?;
                sets.iter().try_for_each(|set| f.write_str(" ").and_then(|()| join(f, set, ",", u16::fmt)))
            }
            Self::Answer(cases) => {
                f.write_str("answer")?;
                cases.iter().try_for_each(|case| {
                    write_moves(f, &case.moves, u16::fmt)?;
                    case.reply.iter().try_for_each(|reply| write!(f, "{reply}>"))?;
                    write!(f, "L{}", case.lemma)
                })
            }
            Self::Image { symmetry, lemma } => write!(f, "image G{symmetry} L{lemma}"),
            Self::Swap { cells: [a, b], lemma } => write!(f, "swap {a}-{b} L{lemma}"),
        }
    }
}

/// A value, or why the text is none.
pub(crate) type Parsed<T> = Result<T, String>;

/// The complaint that `word` is not `what` it should be.
pub(crate) fn unexpected(word: &str, what: &str) -> String {
    format!("`{}` is not {what}", printable(&word[..word.floor_char_boundary(40)]))
}

pub(crate) fn number<T: FromStr>(word: &str) -> Parsed<T> {
    word.parse().map_err(|_| unexpected(word, "a number that fits here"))
}

/// The number in a label such as `L12`.
pub(crate) fn label(letter: char, word: &str) -> Parsed<usize> {
    number(
        word.strip_prefix(letter)
            .ok_or_else(|| unexpected(word, &format!("a label that starts with {letter}")))?,
    )
}

fn halves(word: &str, separator: char) -> Parsed<(&str, &str)> {
    word.split_once(separator)
        .ok_or_else(|| unexpected(word, &format!("two parts with `{separator}` between them")))
}

fn pair<T: FromStr>(word: &str) -> Parsed<[T; 2]> {
    let (a, b) = halves(word, '-')?;
    Ok([number(a)?, number(b)?])
}

fn parse_move(word: &str) -> Parsed<Move> {
    if let Ok(cell) = word.parse() {
        Ok(Move::Place(cell))
    } else if word.contains('+') {
        let (place, shift) = word.split_once(':').map_or((word, None), |(place, shift)| (place, Some(shift)));
        let bit = |cell| 1_u16.checked_shl(number(cell)?).ok_or_else(|| unexpected(cell, "a cell of an L"));
        let cells = place.split('+').try_fold(0, |cells, cell| bit(cell).map(|bit| cells | bit))?;
        Ok(Move::L(cells, shift.map(pair).transpose()?))
    } else if let Some((cell, mark)) = word.split_once('=') {
        Ok(Move::Wild(number(cell)?, mark.parse().map_err(|_| unexpected(mark, "X or O"))?))
    } else {
        pair(word).map(|[from, to]| Move::Slide(from, to)).map_err(|_| unexpected(word, "a move"))
    }
}

fn parse_moves<T, C: FromIterator<T>>(word: &str, parse: impl Fn(&str) -> Parsed<T>) -> Parsed<C> {
    word.split(',').filter(|_| word != "*").map(parse).collect()
}

fn parse_link(word: &str) -> Parsed<Link> {
    let mut parts = word.rsplit('>').peekable();
    let target = match parts.next().unwrap_or_default() {
        "end" => Target::End,
        lemma if lemma.starts_with('L') => Target::Lemma(label('L', lemma)?),
        step => Target::Step(label('S', step)?),
    };
    let symmetry = parts.next_if(|part| part.starts_with('G')).map(|part| label('G', part)).transpose()?;
    let play = parts.next().map(parse_move).transpose()?;
    parts.next().map_or(Ok(Link { play, symmetry, target }), |_| Err(unexpected(word, "a link")))
}

fn parse_branch(word: &str) -> Parsed<Branch> {
    let (moves, link) = halves(word, '>')?;
    Ok(Branch { moves: parse_moves(moves, parse_move)?, link: parse_link(link)? })
}

fn parse_case(word: &str) -> Parsed<Case> {
    let (moves, rest) = halves(word, '>')?;
    let (reply, lemma) = rest.split_once('>').map_or((None, rest), |(reply, lemma)| (Some(reply), lemma));
    let reply = reply.map(number).transpose()?;
    Ok(Case { moves: parse_moves(moves, number)?, reply, lemma: label('L', lemma)? })
}

fn parse_threat(word: &str) -> Parsed<Threat> {
    let (line, rest) = halves(word, ':')?;
    let (gap, next) = halves(rest, '>')?;
    Ok(Threat { line: number(line)?, gap: number(gap)?, next: number(next)? })
}

/// Reads each word, into a list with no room to spare.
pub(crate) fn each<T>(words: &[&str], parse: impl Fn(&str) -> Parsed<T>) -> Parsed<Vec<T>> {
    let mut items = Vec::with_capacity(words.len());
    words.iter().try_for_each(|word| parse(word).map(|item| items.push(item)))?;
    Ok(items)
}

/// Reads the words after a step's label.
pub(crate) fn parse_step(words: &[&str]) -> Parsed<Step> {
    Ok(match words {
        ["go", link] => Step::Go(parse_link(link)?),
        ["answer", branches @ ..] => Step::Answer(each(branches, parse_branch)?),
        ["steal", pairs @ ..] => Step::Steal(each(pairs, pair)?),
        ["mirror", pairs @ ..] => Step::Mirror(each(pairs, pair)?),
        _ => return Err(unexpected(&words.join(" "), "a step")),
    })
}

/// Reads the words after a lemma's label.
pub(crate) fn parse_lemma(words: &[&str]) -> Parsed<Lemma> {
    Ok(match words {
        ["threats", threats @ .., line] => {
            Lemma::Threats { threats: each(threats, parse_threat)?, line: number(line)? }
        }
        ["pairs", pairs @ .., rest] if rest.starts_with('L') => {
            Lemma::Pairs { pairs: each(pairs, pair)?, rest: Some(label('L', rest)?) }
        }
        ["pairs", pairs @ ..] => Lemma::Pairs { pairs: each(pairs, pair)?, rest: None },
        ["potential", sets @ ..] => Lemma::Potential(each(sets, |set| set.split(',').map(number).collect())?),
        ["answer", cases @ ..] => Lemma::Answer(each(cases, parse_case)?),
        ["image", symmetry, lemma] => {
            Lemma::Image { symmetry: label('G', symmetry)?, lemma: label('L', lemma)? }
        }
        ["swap", cells, lemma] => Lemma::Swap { cells: pair(cells)?, lemma: label('L', lemma)? },
        _ => return Err(unexpected(&words.join(" "), "a lemma")),
    })
}
