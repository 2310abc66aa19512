//! Every position, as CSV.

use std::io::{self, Write};

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Symmetry};
use rayon::prelude::*;

use crate::Values;
use crate::hashed::{Plain, Walk};
use crate::work::{FEWER_PLIES, Work};

/// How many rows are made before any are written.
const ROWS_AT_ONCE: usize = 1 << 16;

/// Shows `visit` each ply with one position of each class, in order of their boards.
fn for_each_ply(
    game: &AnyGame,
    (symmetry, depth): (Symmetry, Option<usize>),
    work: &Work,
    mut visit: impl FnMut(usize, &[&AnyPosition]) -> Result<(), Error>,
) -> Result<(), Error> {
    game.await_group(symmetry, work.watch)?;
    let (space, mut plies) = (Plain::exactly(game, symmetry)?, 0..);
    let visited = Walk::new(game, &space, depth, work).plies::<()>(true, |parts| {
        let mut positions: Vec<&AnyPosition> =
            parts.iter().flatten().map(|(position, ())| position).collect();
        positions.par_sort_by_cached_key(|position| (game.board(position), game.to_move(position)));
        Ok(visit(plies.next().unwrap_or_default(), &positions)?)
    });
    // The usual advice names an option that an export does not have.
    visited.map_err(Error::from).map_err(|error| match error.advice() {
        Some(FEWER_PLIES) => {
            error.help("`--symmetry full` lists fewer positions, and `--memory` sets the limit")
        }
        _ => error,
    })
}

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
            for_each_ply(&self.game, (symmetry, self.depth), work, |ply, positions| {
                for positions in positions.chunks(ROWS_AT_ONCE) {
                    let lines: Vec<String> = positions
                        .par_iter()
                        .map(|position| self.row(ply, position))
                        .collect::<Result<_, _>>()?;
                    let header = if rows == 0 { "board,to_move,ply,result,plies\n" } else { "" };
                    written = output.write_all([header, &lines.concat()].concat().as_bytes());
                    written.as_ref().map_err(|error| Error::new(error.to_string()))?;
                    rows += positions.len() as u64;
                    work.report(format_args!("{rows} rows"))?;
                }
                Ok(())
            })
        });
        written.and(walked.map_err(io::Error::other)).map(|()| rows)
    }

    fn row(&self, ply: usize, position: &AnyPosition) -> Result<String, Error> {
        let missing = || Error::new("the table lacks a position that it should have");
        let value = self.value(position)?.ok_or_else(missing)?;
        let result = ["loss", "draw", "win"][value.verdict().ok_or_else(missing)? as usize];
        let (board, to_move) =
            (self.game.board(position).written(self.game.layout()), self.game.to_move(position));
        let plies = value.plies().map(|plies| plies.to_string()).unwrap_or_default();
        Ok(format!("{board},{to_move},{ply},{result},{plies}\n"))
    }
}
