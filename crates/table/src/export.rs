//! Every position, as CSV.

use std::io::{self, Write};

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyPosition, Board, Error, Game, PerPlayer, Seating, Symmetry};
use rayon::prelude::*;

use crate::hashed::{Plain, Walk};
use crate::work::{FEWER_PLIES, Work};
use crate::{Listing, Values};

/// How many rows are made before any are written.
const ROWS_AT_ONCE: usize = 1 << 16;

/// Adds the board of a ply's position with some number, and returns that position.
type BeginRow<'a> = dyn Fn(usize, &mut Vec<u8>) -> Result<AnyPosition, Error> + Sync + 'a;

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
        let (game, mut plies) = (&self.game, 0..);
        let mut write = |count: usize, begin_row: &BeginRow| {
            let ply = plies.next().unwrap_or(0);
            let turns = PerPlayer::from_fn(|player| format!(",{player},{ply},"));
            let add = |mut text: Vec<u8>, place| {
                let position = begin_row(place, &mut text)?;
                text.extend(turns[game.to_move(&position)].as_bytes());
                self.end_row(&position, &mut text).map(|()| text)
            };
            (0..count).step_by(ROWS_AT_ONCE).try_for_each(|first| {
                let places = (first..count.min(first + ROWS_AT_ONCE)).into_par_iter().with_min_len(256);
                let texts: Vec<Vec<u8>> = places.try_fold(Vec::new, add).collect::<Result<_, Error>>()?;
                texts.iter().try_for_each(|text| take(text))
            })
        };
        let Some(placement) = game.placement() else {
            game.await_group(symmetry, work.watch)?;
            return Ok(Walk::new(game, &Plain::exactly(game, symmetry)?, self.depth, work).plies::<()>(
                true,
                |parts| {
                    let mut positions: Vec<&AnyPosition> =
                        parts.iter().flatten().map(|(position, ())| position).collect();
                    positions.par_sort_unstable_by_key(|&position| {
                        (position.as_pieces().board(), game.to_move(position))
                    });
                    Ok(write(positions.len(), &|place, text| {
                        text.extend(game.board(positions[place]).written(game.layout()).as_bytes());
                        Ok(positions[place].clone())
                    })?)
                },
            )?);
        };
        let blank = Board::empty(game.cell_count()).written(game.layout());
        let dots: Vec<usize> = blank.match_indices('.').map(|(offset, _)| offset).collect();
        let listing = Listing { symmetry, plies: 0..=self.depth.unwrap_or(usize::MAX), finished: true };
        listing.for_each_ply(game, work, |rows| {
            write(rows.len() / dots.len(), &|place, text| {
                let (signs, start) = (&rows[place * dots.len()..][..dots.len()], text.len());
                text.extend(blank.as_bytes());
                signs
                    .iter()
                    .zip(&dots)
                    .for_each(|(sign, dot)| text[start + dot] = b"O.X"[(sign + 1) as usize]);
                placement.arise(&Board::from_signs(signs)?, Seating::default()).map(AnyPosition::Placement)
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
