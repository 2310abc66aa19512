//! The built-in families of games. Each checks its size before it generates anything.

use std::sync::LazyLock;

use self::Making::{Alias, Family};
use super::Entry;
use super::draft::{Draft, check_cell_count};
use super::lines::{LineRule, most_lines_of, too_many_lines};
use super::piece_games::{l_game, notakto, sliding, treblecross};
use crate::{CellSet, Error, Grid, Layout};

/// Every base of a spec.
pub static BASES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let files = [
        Entry {
            spec: "FILE.toml",
            meaning: "A rule file. `loshu show GAME --toml` writes one to start from.",
        },
        Entry { spec: "FILE.pg", meaning: "A positional game in the QBF community's format." },
    ];
    BUILT_IN.iter().map(|&(spec, meaning, _)| Entry { spec, meaning }).chain(files).collect()
});

/// How a base becomes a game.
pub(super) enum Making {
    /// It stands for this spec.
    Alias(&'static str),
    /// An example, the names of the numbers that it takes, and the rules for those. Each is at least 1.
    Family(&'static str, &'static [&'static str], fn(&[usize]) -> Result<Draft, Error>),
}

/// How each base is written, what it means, and how it is made. A new game is a row here.
pub(super) const BUILT_IN: &[(&str, &str, Making)] = &[
    ("tictactoe", "Three in a row on 3×3: mnk:3,3,3.", Alias("mnk:3,3,3")),
    ("gomoku", "Five in a row on 15×15: mnk:15,15,5.", Alias("mnk:15,15,5")),
    (
        "mnk:W,H,K",
        "K in a row, W wide and H high.",
        Family("mnk:4,4,3", &["width", "height", "line length"], |n| in_a_row(&n[..2], n[2])),
    ),
    ("connect4", "Connect Four: mnk:7,6,4+gravity.", Alias("connect4:7x6")),
    (
        "connect4:WxH",
        "Connect Four, W wide and H high.",
        Family("connect4:6x5", &["width", "height"], connect_four),
    ),
    ("qubic", "Four in a row on 4×4×4: cube:4,3.", Alias("cube:4,3")),
    (
        "cube:N,D",
        "N in a row on the N^D board.",
        Family("cube:3,3", &["side", "dimension"], |n| cube(n[0], n[1])),
    ),
    ("fifteen", "Hold three of 1 to 9 that sum to 15: sum:9,3,15.", Alias("sum:9,3,15")),
    (
        "sum:N,K,S",
        "Take numbers from 1 to N; hold K that sum to S.",
        Family("sum:9,3,15", &["highest number", "count", "sum"], |n| sum(n[0], n[1], n[2])),
    ),
    ("sim", "Avoid a triangle on six points: clique:6,3+misere.", Alias("clique:6,3+misere")),
    (
        "clique:N,K",
        "Colour the edges between N points; complete a K-clique.",
        Family("clique:6,3", &["number of points", "clique size"], |n| clique(n[0], n[1])),
    ),
    (
        "notakto:N",
        "Both mark X on N boards; whoever kills the last live board loses.",
        Family("notakto:2", &["number of boards"], |n| notakto(n[0])),
    ),
    (
        "treblecross:N",
        "Both mark X on a strip of N cells; three in a row wins.",
        Family("treblecross:20", &["length"], |n| treblecross(n[0])),
    ),
    ("lgame", "De Bono's L game.", Family("lgame", &[], |_| Ok(l_game()))),
    (
        "morris",
        "Three men's morris: place 3 marks each, then slide them.",
        Family("morris", &[], |_| Ok(sliding::<3>())),
    ),
    ("achi", "Achi: place 4 marks each, then slide them.", Family("achi", &[], |_| Ok(sliding::<4>()))),
];

/// A side of 2 reaches the limit on cells in this many dimensions.
const MAX_DIMENSIONS: usize = crate::MAX_CELLS.ilog2() as usize;

fn in_a_row(sizes: &[usize], length: usize) -> Result<Draft, Error> {
    check_cell_count(sizes.iter().try_fold(1, |cells: usize, &size| cells.checked_mul(size)))?;
    Ok(Draft::on_grid(
        Grid::new(sizes.to_vec(), |_| false),
        LineRule { runs: vec![length], ..LineRule::default() },
    ))
}

fn connect_four(sizes: &[usize]) -> Result<Draft, Error> {
    let mut draft = in_a_row(sizes, 4)?;
    draft.modify(super::modifier::Modifier::Gravity)?;
    Ok(draft)
}

fn cube(side: usize, dimensions: usize) -> Result<Draft, Error> {
    match dimensions {
        1 => in_a_row(&[side, 1], side),
        2..=MAX_DIMENSIONS => in_a_row(&vec![side; dimensions], side),
        _ => Err(Error::new("the game is too large")
            .help(format!("a board has at most {MAX_DIMENSIONS} dimensions"))),
    }
}

fn sum(highest: usize, count: usize, total: usize) -> Result<Draft, Error> {
    check_cell_count(Some(highest))?;
    let mut room = most_lines_of(count);
    each_sum(highest, count, total, CellSet::EMPTY, &mut |_| {
        room = room.checked_sub(1).ok_or_else(too_many_lines)?;
        Ok(())
    })?;
    let mut sets = Vec::new();
    each_sum(highest, count, total, CellSet::EMPTY, &mut |set| {
        sets.push(set);
        Ok(())
    })?;
    let names = (1..=highest).map(|number| number.to_string()).collect();
    Ok(Draft::new(Layout::Numbers, names, LineRule { sets, ..LineRule::default() }))
}

/// Visits `chosen` together with each choice of `count` numbers up to `highest` that sum to `total`.
///
/// The sums that such choices reach form an unbroken range, so no branch taken here is a dead end.
fn each_sum(
    highest: usize,
    count: usize,
    total: usize,
    chosen: CellSet,
    visit: &mut impl FnMut(CellSet) -> Result<(), Error>,
) -> Result<(), Error> {
    if count == 0 {
        return visit(chosen);
    }
    if count > highest {
        return Ok(());
    }
    let gaps = count * (count - 1) / 2;
    // The largest number leaves at least 1 + 2 + … for the others, and is at least their mean plus a gap.
    let largest =
        total.saturating_add(gaps).div_ceil(count).max(count)..=highest.min(total.saturating_sub(gaps));
    for number in largest {
        each_sum(number - 1, count - 1, total - number, chosen | CellSet::from_iter([number - 1]), visit)?;
    }
    Ok(())
}

fn clique(points: usize, size: usize) -> Result<Draft, Error> {
    check_cell_count(points.checked_mul(points - 1).map(|ends| ends / 2))?;
    if size < 2 {
        return Err(Error::new("a clique needs at least 2 points to have an edge"));
    }
    let edges: Vec<[usize; 2]> = (0..points).flat_map(|a| (a + 1..points).map(move |b| [a, b])).collect();
    let mut sets = Vec::new();
    if size <= points {
        if (0..size).fold(1, |ways, i| ways * (points - i) / (i + 1)) > most_lines_of(size * (size - 1) / 2) {
            return Err(too_many_lines());
        }
        let mut members = (1u64 << size) - 1;
        while members < 1 << points {
            let inside = |&edge: &usize| edges[edge].iter().all(|point| members >> point & 1 == 1);
            sets.push((0..edges.len()).filter(inside).collect());
            // The next larger number with as many bits: carry the lowest run, and refill from the bottom.
            let carried = members + (1 << members.trailing_zeros());
            members = carried | ((1 << (size - carried.count_ones() as usize)) - 1);
        }
    }
    let names = edges.iter().map(|[a, b]| format!("{}-{}", a + 1, b + 1)).collect();
    Ok(Draft::new(Layout::Edges { points }, names, LineRule { sets, ..LineRule::default() }))
}
