//! What the symbols on a typed board mean. That of `0` depends on the others.

use crate::error::head;
use crate::{Error, Piece, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Letter(Player),
    Neutral,
    /// A sign for an empty cell, or nothing at all.
    Blank,
    Hole,
    Number(i16),
}

/// What is on one site of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Piece(Piece),
    Empty,
    Hole,
}

impl Symbol {
    pub fn parse(typed: &str) -> Option<Self> {
        const BLANK_WORDS: [&str; 9] = ["e", "b", "none", "null", "nil", "nan", "na", "empty", "blank"];
        let is_blank = |c: char| c.is_whitespace() || ".-_*·•–—−□⬜".contains(c);
        // Some drawings underline the grid, as in `_X_|___`; emoji may carry a variation selector.
        match typed.trim_matches(|c: char| c.is_whitespace() || c == '_' || c == '\u{fe0f}') {
            "x" | "X" | "×" | "✕" | "✖" | "✗" | "❌" => Some(Self::Letter(Player::X)),
            "o" | "O" | "○" | "◯" | "⭕" => Some(Self::Letter(Player::O)),
            "n" | "N" => Some(Self::Neutral),
            "#" => Some(Self::Hole),
            "−1" => Some(Self::Number(-1)),
            word if word.chars().all(is_blank)
                || BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank)) =>
            {
                Some(Self::Blank)
            }
            word => {
                // NumPy and spreadsheets write whole numbers as `1.` or `1.0`.
                let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
                let padded = whole.trim_start_matches(['-', '+']).starts_with('0')
                    && whole.trim_start_matches(['-', '+']).len() > 1;
                whole
                    .parse()
                    .ok()
                    .filter(|_| !padded && fraction.bytes().all(|digit| digit == b'0'))
                    .map(Self::Number)
            }
        }
    }

    /// Whether it is one that boards are written in, as opposed to some other number.
    pub fn is_usual(self) -> bool {
        !matches!(self, Self::Number(..-1 | 3..))
    }
}

/// A symbol that has no meaning where it stands.
pub(super) struct Misfit {
    pub index: usize,
    pub error: Error,
}

/// Each reading of the typed sites: one, or two if `0` may be either a nought or an empty cell.
pub(super) fn interpret(typed: &[&str]) -> Result<Vec<Vec<Content>>, Misfit> {
    let misfit = |index: usize, why: &str| {
        let help = "write X, O, and . for an empty cell; or 1 for X, -1 or 2 for O, and 0 for an empty cell";
        Misfit { index, error: Error::new(format!("`{}` {why}", head(typed[index].trim()))).help(help) }
    };
    let parse = |(index, typed): (usize, &&str)| {
        Symbol::parse(typed).ok_or_else(|| misfit(index, "is neither a mark nor an empty cell"))
    };
    let symbols: Vec<Symbol> = typed.iter().enumerate().map(parse).collect::<Result<_, _>>()?;
    let has = |symbol| symbols.contains(&symbol);
    let (crosses, noughts) = (has(Symbol::Letter(Player::X)), has(Symbol::Letter(Player::O)));
    let letters = crosses || noughts;

    let numbers = || {
        symbols.iter().enumerate().filter_map(|(index, symbol)| {
            if let Symbol::Number(n) = *symbol { Some((index, n)) } else { None }
        })
    };
    // Many programs show a free cell as its own number: `X 2 3 / 4 O 6 / 7 8 9`.
    let numbered = |base| numbers().all(|(index, n)| usize::try_from(n) == Ok(index + base));
    let labelled = !has(Symbol::Blank)
        && numbers().any(|(_, n)| n > 0 && letters || n > 2)
        && (numbered(0) || numbered(1));
    if !labelled {
        let stray =
            |n| if letters { n != 0 } else { !(-1..=2).contains(&n) || n == 2 && has(Symbol::Number(-1)) };
        if let Some((index, _)) = numbers().find(|&(_, n)| stray(n)) {
            return Err(misfit(index, "does not go with the other symbols on the board"));
        }
    }

    let nought = Content::Piece(Piece::Mark(Player::O));
    let zero_means: &[Content] = match (crosses, has(Symbol::Blank)) {
        _ if labelled || noughts || !has(Symbol::Number(0)) || numbers().any(|(_, n)| n != 0) => {
            &[Content::Empty]
        }
        (true, true) => &[nought],
        (false, false) => &[Content::Empty],
        (true, false) | (false, true) => &[Content::Empty, nought],
    };
    let content = |symbol: Symbol, zero: Content| match symbol {
        Symbol::Letter(player) => Content::Piece(Piece::Mark(player)),
        Symbol::Neutral => Content::Piece(Piece::Neutral),
        Symbol::Blank => Content::Empty,
        Symbol::Hole => Content::Hole,
        Symbol::Number(_) if labelled => Content::Empty,
        Symbol::Number(0) => zero,
        Symbol::Number(1) => Content::Piece(Piece::Mark(Player::X)),
        Symbol::Number(_) => nought,
    };
    Ok(zero_means.iter().map(|&zero| symbols.iter().map(|&symbol| content(symbol, zero)).collect()).collect())
}
