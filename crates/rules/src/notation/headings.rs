//! What the header of a table says about the order of its cells. Headings are trimmed and in lower case.

use crate::{AnyGame, Error};

/// The cells of a 3×3 board, by the initials of their row and column.
const PLACES: [&str; 9] = ["tl", "tm", "tr", "ml", "mm", "mr", "bl", "bm", "br"];

/// The column of each cell, if the headings name them all: as the game does, or on 3×3 as in `top-left`.
pub(super) fn cell_columns(game: &AnyGame, headings: &[String]) -> Option<Vec<usize>> {
    let columns = |names: Vec<String>, headings: &[String]| {
        names.iter().map(|name| headings.iter().position(|heading| heading == name)).collect::<Option<_>>()
    };
    columns(game.cell_names().iter().map(|name| name.to_lowercase()).collect(), headings).or_else(|| {
        game.grid().filter(|grid| grid.sizes() == [3, 3] && game.cell_count() == PLACES.len())?;
        columns(
            PLACES.map(str::to_owned).into(),
            &Vec::from_iter(headings.iter().map(|heading| initials(heading))),
        )
    })
}

/// `tl` for `top-left-square`, `topleft` or `upper left`.
fn initials(heading: &str) -> String {
    const WORDS: [(&str, &str); 13] = [
        ("square", ""),
        ("cell", ""),
        ("top", "t"),
        ("upper", "t"),
        ("bottom", "b"),
        ("lower", "b"),
        ("left", "l"),
        ("right", "r"),
        ("middle", "m"),
        ("mid", "m"),
        ("center", "m"),
        ("centre", "m"),
        ("c", "m"),
    ];
    let letters = heading.replace(|c: char| !c.is_alphanumeric(), "");
    match WORDS.iter().fold(letters, |text, (word, initial)| text.replace(word, initial)) {
        centre if centre == "m" => "mm".to_owned(),
        initials => initials,
    }
}

/// Refuses a run of headings that number all `cells` out of order, such as `v2,v1,v3`. The columns may have
/// been shuffled, or the cells numbered as on a keypad.
pub(super) fn check_numbering(headings: &[String], cells: usize) -> Result<(), Error> {
    let is_shuffled = |run: &[String]| {
        let stem = run[0].trim_end_matches(|c: char| c.is_ascii_digit());
        let number = |heading: &String| heading.strip_prefix(stem)?.parse::<usize>().ok();
        let mut numbers: Vec<usize> = run.iter().map_while(number).collect();
        let was_sorted = numbers.is_sorted();
        numbers.sort_unstable();
        !was_sorted && numbers.len() == cells && numbers.array_windows().all(|[a, b]| b - a == 1)
    };
    if headings.windows(cells).any(is_shuffled) {
        let error = Error::new("the header numbers the cells out of order, which can mean several things");
        return Err(error.help("head each column with its cell's name, or put the columns in reading order"));
    }
    Ok(())
}
