//! Every position, as CSV.

use std::io::{self, Write};

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Board, Error, Game, PerPlayer, Player, Symmetry};
use rayon::prelude::*;

use crate::work::{FEWER_PLIES, Work};
use crate::{Listing, Values};

/// How many rows are made before any are written.
const ROWS_AT_ONCE: usize = 1 << 16;

impl Values {
    /// Writes one position of each class and its value as CSV, and gives the number of rows.
    ///
    /// The columns are `board`, `to_move`, `ply`, `result` (for the player to move) and `plies`, which is
    /// empty for a draw and where it is not known. A failure that is not one of writing has an [`Error`] inside.
    pub fn write_csv(
        &self,
        symmetry: Symmetry,
        output: &mut (dyn Write + Send),
        resources: &Resources,
        watch: &Watch,
    ) -> io::Result<u64> {
        let (mut rows, mut written) = (0, Ok(()));
        let walked = Work::run(resources, watch, |work| {
            self.for_each_text(symmetry, work, |text| {
                let header = if rows == 0 { "board,to_move,ply,result,plies\n" } else { "" };
                written = output.write_all(header.as_bytes()).and_then(|()| output.write_all(text));
                written.as_ref().map_err(|error| Error::new(error.to_string()))?;
                rows += text.iter().filter(|&&byte| byte == b'\n').count() as u64;
                work.report(format_args!("{rows} rows"))
            })
        });
        // The usual advice names an option that an export does not have.
        let walked = walked.map_err(|error| match error.advice() {
            Some(FEWER_PLIES) => {
                error.help("`--symmetry full` lists fewer positions, and `--memory` sets the limit")
            }
            _ => error,
        });
        written.and(walked.map_err(io::Error::other)).map(|()| rows)
    }

    /// Hands the rows to `take`, some at a time, in the same order in every run.
    fn for_each_text(
        &self,
        symmetry: Symmetry,
        work: &Work,
        mut take: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (game, add_board) = (&self.game, board_writer(&self.game));
        let listing = Listing { symmetry, plies: 0..=self.depth.unwrap_or(usize::MAX), finished: true };
        listing.for_each_ply(game, work, |listed| {
            let turns = PerPlayer::from_fn(|player| format!(",{player},{},", listed.ply));
            let add = |mut text: Vec<u8>, place| {
                let position = (listed.position)(place);
                add_board(&position, &mut text);
                text.extend(turns[game.to_move(&position)].as_bytes());
                self.end_row(&position, &mut text).map(|()| text)
            };
            (0..listed.count).step_by(ROWS_AT_ONCE).try_for_each(|first| {
                let places =
                    (first..listed.count.min(first + ROWS_AT_ONCE)).into_par_iter().with_min_len(256);
                let texts: Vec<Vec<u8>> = places.try_fold(Vec::new, add).collect::<Result<_, Error>>()?;
                texts.iter().try_for_each(|text| take(text))
            })
        })
    }

    /// Adds the result and the plies.
    fn end_row(&self, position: &AnyPosition, text: &mut Vec<u8>) -> Result<(), Error> {
        let missing = || Error::new("the table lacks a position that it should have");
        let value = self.value(position)?.ok_or_else(missing)?;
        text.extend(["loss,", "draw,", "win,"][value.verdict().ok_or_else(missing)? as usize].as_bytes());
        value.plies().inspect(|&plies| text.extend(itoa::Buffer::new().format(plies).as_bytes()));
        text.push(b'\n');
        Ok(())
    }
}

/// What adds a position's board to a row. Where marks are plain it fills in a blank board, which is far quicker.
fn board_writer(game: &AnyGame) -> impl Fn(&AnyPosition, &mut Vec<u8>) + Sync {
    let blank = Board::empty(game.cell_count()).written(game.layout());
    let dots: Vec<usize> = blank.match_indices('.').map(|(offset, _)| offset).collect();
    move |position, text| {
        let AnyPosition::Placement(position) = position else {
            return text.extend(game.board(position).written(game.layout()).as_bytes());
        };
        let (start, crosses, noughts) = (text.len(), position.stones(Player::X), position.stones(Player::O));
        text.extend(blank.as_bytes());
        for (cell, dot) in dots.iter().enumerate() {
            text[start + dot] =
                b".XO"[usize::from(crosses.contains(cell)) + 2 * usize::from(noughts.contains(cell))];
        }
    }
}
