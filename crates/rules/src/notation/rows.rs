//! The ways to cut a pasted board into rows of cells.
//!
//! The same characters play different parts in different styles: `---` is a row of empty cells or a
//! rule between rows, and a space is padding or an empty cell. So this module offers every plausible cut,
//! and the caller keeps those that have the board's shape.

use super::symbols::Symbol;
use crate::Grid;

/// Rows of cells. Each cell is a slice of the text, so that an error can point at it.
pub(super) type Table<'a> = Vec<Vec<&'a str>>;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 2] = ['"', '\''];
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// `text` without a leading `name =`.
pub(super) fn without_assignment(text: &str) -> &str {
    let is_name =
        |name: &str| name.trim_start().starts_with(char::is_alphabetic) && !name.contains(['\n', '|', '/']);
    text.split_once('=')
        .filter(|(name, _)| is_name(name))
        .map_or(text, |(_, value)| value.trim_start_matches(' '))
}

/// Undoes what copying from a program, a chat or a word processor does to a board.
pub(super) fn tidy(text: &str) -> String {
    let text = text.replace("\\r", "").replace("\\n", "\n").replace("\r\n", "\n");
    let plain = |c| match c {
        '\r' => '\n',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '│' | '┃' | '║' => '|',
        '\u{a0}' => ' ',
        c => c,
    };
    let text: String = text.chars().filter(|c| !matches!(c, '\u{fe0f}' | '\u{feff}')).map(plain).collect();
    let mut lines =
        text.lines().filter(|line| !line.trim_start().starts_with("```")).skip_while(|line| is_title(line));
    lines.next().into_iter().chain(lines.flat_map(|line| ["\n", line])).collect::<String>().replace('`', "")
}

/// Whether a line is prose. One that names a mark is not dropped, since it may say whose turn it is.
fn is_title(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_alphabetic());
    let is_prose = |word: &str| {
        word.len() > 2
            && word.matches(|c| !"xXoOeEbBnN".contains(c)).count() > 1
            && Symbol::parse(word).is_none()
    };
    let names_mark = |word| matches!(Symbol::parse(word), Some(Symbol::Letter(_)));
    line.is_empty()
        || words().any(is_prose) && !words().any(names_mark) && !line.contains(['[', '{', '=', '"', '|', '/'])
}

/// Every cut of `text`, the most natural first. `eager` adds those that are tried only when no other fits.
pub(super) fn cuts(text: &str, eager: bool) -> Vec<Table<'_>> {
    let mut text = text;
    if let Some(end) = text.find("dtype").and_then(|dtype| text[..dtype].rfind(CLOSERS)) {
        text = &text[..=end];
    }
    text = without_assignment(text);
    let mut tables = Vec::new();
    let rows = if text.contains(QUOTES) {
        let items = quoted_items(text);
        let strings = items.iter().flatten().flat_map(|item| item.split(['\n', '/'])).collect();
        if items.iter().flatten().all(|item| Symbol::parse(item).is_some()) {
            tables.push(items);
        }
        strings
    } else if text.contains(OPENERS) {
        bracketed(text).flat_map(|group| group.split([';', '/'])).collect()
    } else {
        text.split(['\n', '/']).collect()
    };
    for rows in row_choices(rows) {
        for cut in cutters(&rows, eager) {
            let table: Table = rows.iter().map(|row| cut(row)).filter(|cells| !cells.is_empty()).collect();
            tables.extend(without_labels(&table).into_iter().chain([table]).rev());
        }
    }
    tables
}

/// What stands inside each innermost pair of brackets, or outside of brackets if it is not a name or comma.
fn bracketed(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|c| OPENERS.contains(&c) || CLOSERS.contains(&c))
        .scan(false, |after_opener, piece| {
            let inside =
                std::mem::replace(after_opener, piece.ends_with(OPENERS)) && piece.ends_with(CLOSERS);
            let content = piece.trim_end_matches(|c| OPENERS.contains(&c) || CLOSERS.contains(&c));
            let bare = content.trim_matches(|c: char| c.is_whitespace() || ",;:".contains(c));
            let is_function = piece.ends_with(OPENERS) && bare.len() > 3 && is_title(bare);
            Some((inside || !bare.is_empty() && !is_function).then_some(content))
        })
        .flatten()
}

/// The strings and bare words of a list, in a row for each bracket.
fn quoted_items(mut text: &str) -> Table<'_> {
    let mut table = vec![Vec::new()];
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let ends_word = |c: char| crate::text::is_separator(c) || c == '/';
        let (item, after) = if QUOTES.contains(&first) {
            let quote =
                ["\"\"\"", "'''"].into_iter().find(|triple| text.starts_with(triple)).unwrap_or(&text[..1]);
            let body = &text[quote.len()..];
            body.split_once(quote).map_or((Some(body), ""), |(item, after)| (Some(item), after))
        } else if ends_word(first) {
            table.extend((CLOSERS.contains(&first) || first == '\n').then(Vec::new));
            (None, rest)
        } else {
            let (word, after) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
            // A word before a bracket is a function, such as `array`.
            ((!after.starts_with(OPENERS)).then_some(word), after)
        };
        table.last_mut().expect("the table starts with a row").extend(item);
        text = after;
    }
    table.retain(|row| !row.is_empty());
    table
}

/// The choices of which lines are rows of the board and not the rules drawn between them.
fn row_choices(mut rows: Vec<&str>) -> Vec<Vec<&str>> {
    let is_drawn = |c: char| matches!(c, '+' | '=' | '\u{2500}'..='\u{257f}');
    let is_dashes = |row: &str| row.contains(['-', '_']) && row.chars().all(|c| " -_|:—".contains(c));
    rows.retain(|row| {
        let is_rule = row.contains(is_drawn) && row.chars().all(|c| is_drawn(c) || " -_|".contains(c));
        !row.is_empty() && !is_rule
    });
    let mut choices = vec![rows.clone()];
    if let [row] = rows[..] {
        let separators = [';', '|', ',', ' '].into_iter().filter(|&separator| row.trim().contains(separator));
        choices.extend(separators.map(|separator| row.split(separator).collect()));
        return choices;
    }
    rows.retain(|row| !row.trim().is_empty());
    let last = rows.len().saturating_sub(1);
    let rules: [&dyn Fn(usize) -> bool; 4] =
        [&|i| rows[i].contains("--") && is_dashes(rows[i]), &|i| i % 2 == 1, &|i| i % 2 == 0, &|i| {
            i == 0 || i == last
        }];
    for is_rule in rules {
        let (dropped, kept): (Vec<usize>, Vec<usize>) = (0..rows.len()).partition(|&i| is_rule(i));
        // Dashes that look just like the rows kept are rows too: the board is merely the wrong size.
        let is_plain = |&i: &usize| {
            rows[i].trim().len() == rows[kept[0]].trim().len() && !rows[kept[0]].trim().contains(['|', ' '])
        };
        if !dropped.is_empty()
            && !kept.is_empty()
            && dropped.iter().all(|&i| is_dashes(rows[i]))
            && !dropped.iter().all(is_plain)
        {
            choices.push(kept.iter().map(|&i| rows[i]).collect());
        }
    }
    choices
}

type Cutter = for<'a> fn(&'a str) -> Vec<&'a str>;

/// The ways to cut these rows into cells.
fn cutters(rows: &[&str], eager: bool) -> Vec<Cutter> {
    let any = |test: fn(&str) -> bool| rows.iter().any(|row| test(row));
    let mut cutters: Vec<Cutter> = Vec::new();
    if any(|row| row.contains('|')) {
        cutters
            .extend([|row| between_bars(row, true), |row| unframed(between_bars(row, true))] as [Cutter; 2]);
        if eager {
            cutters.extend(
                [|row| between_bars(row, false), |row| unframed(between_bars(row, false))] as [Cutter; 2]
            );
        }
    }
    if any(|row| row.contains(DELIMITERS)) {
        cutters.extend(
            [fields, |row| fields(row.trim_end().strip_suffix(DELIMITERS).unwrap_or(row))] as [Cutter; 2]
        );
    }
    if any(|row| row.trim().contains(' ')) {
        cutters.push(|row| inside_frame(row).split_whitespace().collect());
    }
    cutters.push(|row| inside_frame(row).matches(|c: char| !c.is_whitespace()).collect());
    if any(|row| row.contains("-1")) {
        cutters.push(signed_characters);
    }
    // Spaces are cells only where nothing else marks the empty ones.
    if any(|row| row.contains(' ')) && !any(|row| inside_frame(row).contains(|c| !"xXoOnN #".contains(c))) {
        cutters.push(|row| inside_frame(row).matches(|_| true).collect());
    }
    cutters
}

fn between_bars(row: &str, merge_doubled: bool) -> Vec<&str> {
    let last = row.matches('|').count();
    let kept =
        |&(index, cell): &(usize, &str)| !(merge_doubled && cell.is_empty() && index != 0 && index != last);
    if row.trim().is_empty() {
        Vec::new()
    } else {
        row.split('|').enumerate().filter(kept).map(|(_, cell)| cell).collect()
    }
}

/// Drops the blanks outside the first and last bar. A label may stand before the first.
fn unframed(mut cells: Vec<&str>) -> Vec<&str> {
    cells.pop_if(|cell| cell.trim().is_empty());
    if cells.first().is_some_and(|cell| cell.trim().is_empty()) {
        cells.remove(0);
    }
    cells
}

fn inside_frame(row: &str) -> &str {
    row.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(row)
}

fn fields(row: &str) -> Vec<&str> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| row.contains(delimiter));
    delimiter.map_or_else(|| row.split_whitespace().collect(), |delimiter| row.split(delimiter).collect())
}

/// One cell for each character, except that `-1` is one.
fn signed_characters(row: &str) -> Vec<&str> {
    let starts =
        row.char_indices().filter(|&(at, c)| !(c.is_whitespace() || c == '1' && row[..at].ends_with('-')));
    starts.map(|(at, c)| &row[at..at + if row[at..].starts_with("-1") { 2 } else { c.len_utf8() }]).collect()
}

/// The table without a row of column labels and a column of row labels, if it has either.
fn without_labels<'a>(table: &Table<'a>) -> Option<Table<'a>> {
    let is_heading = |row: &[&str]| {
        let words: Vec<&str> = row.iter().flat_map(|cell| cell.split_whitespace()).collect();
        is_sequence(words.into_iter())
    };
    let mut rows = table.as_slice();
    if let [first, rest @ ..] = rows
        && rest.len() > 1
        && is_heading(first)
    {
        rows = rest;
    } else if let [rest @ .., last] = rows
        && rest.len() > 1
        && is_heading(last)
    {
        rows = rest;
    }
    let labels = || rows.iter().map(|row| row[0].trim());
    let skip = usize::from(is_sequence(labels()) || is_sequence(labels().rev()));
    (skip == 1 || rows.len() < table.len()).then(|| rows.iter().map(|row| row[skip..].to_vec()).collect())
}

/// Whether there are two or more labels that count up from 0, 1 or `a`.
fn is_sequence<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let counts = |label: &dyn Fn(usize) -> String| {
        labels.clone().enumerate().all(|(i, typed)| typed.eq_ignore_ascii_case(&label(i)))
    };
    labels.clone().nth(1).is_some()
        && (counts(&|i| i.to_string()) || counts(&|i| (i + 1).to_string()) || counts(&Grid::column_name))
}
