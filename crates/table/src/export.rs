//! Every position, as CSV.

use std::fmt::Write as _;
use std::io::{self, Write};

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyPosition, Board, Error, Game, Seating, Symmetry};
use rayon::prelude::*;

use crate::hashed::{Plain, Walk};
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
                written =
                    output.write_all(header.as_bytes()).and_then(|()| output.write_all(text.as_bytes()));
                written.as_ref().map_err(|error| Error::new(error.to_string()))?;
                rows += text.bytes().filter(|&byte| byte == b'\n').count() as u64;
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
        mut take: impl FnMut(&str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (game, mut ply) = (&self.game, 0);
        let mut write = |count: usize, position: &(dyn Fn(usize) -> Result<AnyPosition, Error> + Sync)| {
            for first in (0..count).step_by(ROWS_AT_ONCE) {
                let places = (first..count.min(first + ROWS_AT_ONCE)).into_par_iter().with_min_len(256);
                let add = |mut text, place| self.add_row(ply, &position(place)?, &mut text).map(|()| text);
                let texts: Vec<String> = places.try_fold(String::new, add).collect::<Result<_, Error>>()?;
                texts.iter().try_for_each(|text| take(text))?;
            }
            ply += 1;
            Ok(())
        };
        if let Some(placement) = game.placement() {
            let (listing, cells) = (
                Listing { symmetry, plies: 0..=self.depth.unwrap_or(usize::MAX), finished: true },
                game.cell_count(),
            );
            return listing.for_each_ply(game, work, |rows| {
                write(rows.len() / cells, &|place| {
                    let board = Board::from_signs(&rows[place * cells..][..cells])?;
                    placement.arise(&board, Seating::default()).map(AnyPosition::Placement)
                })
            });
        }
        game.await_group(symmetry, work.watch)?;
        Ok(Walk::new(game, &Plain::exactly(game, symmetry)?, self.depth, work).plies::<()>(
            true,
            |parts| {
                let mut positions: Vec<&AnyPosition> =
                    parts.iter().flatten().map(|(position, ())| position).collect();
                positions.par_sort_unstable_by_key(|&position| {
                    (position.as_pieces().board(), game.to_move(position))
                });
                Ok(write(positions.len(), &|place| Ok(positions[place].clone()))?)
            },
        )?)
    }

    fn add_row(&self, ply: usize, position: &AnyPosition, text: &mut String) -> Result<(), Error> {
        let missing = || Error::new("the table lacks a position that it should have");
        let value = self.value(position)?.ok_or_else(missing)?;
        let result = ["loss", "draw", "win"][value.verdict().ok_or_else(missing)? as usize];
        let (board, to_move) =
            (self.game.board(position).written(self.game.layout()), self.game.to_move(position));
        let row = match value.plies() {
            Some(plies) => writeln!(text, "{board},{to_move},{ply},{result},{plies}"),
            None => writeln!(text, "{board},{to_move},{ply},{result},"),
        };
        row.map_err(|error| Error::new(error.to_string()))
    }
}
