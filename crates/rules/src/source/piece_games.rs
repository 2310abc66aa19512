//! Builds the games whose marks are shared, move or vanish.

use std::sync::Arc;

use super::draft::{Draft, check_cell_count};
use super::lines::LineRule;
use super::modifier::Modifier;
use crate::pieces::{LGame, Notakto, Rules, Sliding, Treblecross, Vanishing, Wild};
use crate::{AnyGame, Error, Game, Grid, MAX_STRIP, Outcome, PieceGame, Placement, Player};

/// A base that is not a placement game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    Sliding { men: usize },
    Notakto,
    Treblecross,
    LGame,
}

impl Base {
    /// Why `modifier` has no one meaning here, if it has none.
    pub fn objection(self, modifier: Modifier) -> Option<&'static str> {
        match (self, modifier) {
            (Self::Sliding { .. } | Self::Treblecross, Modifier::Misere) => None,
            (Self::Sliding { .. } | Self::Treblecross, _) => Some("this game takes only +misere"),
            (Self::Notakto, Modifier::Misere) => Some("the last line already loses in this game"),
            (Self::Notakto | Self::LGame, _) => Some("this game takes no modifiers"),
        }
    }

    fn draft(self, sizes: &[usize], lines: LineRule) -> Draft {
        let mut draft = Draft::on_grid(Grid::new(sizes.to_vec(), |_| false), lines);
        draft.base = Some(self);
        draft
    }
}

pub(super) fn sliding(men: usize) -> Draft {
    Base::Sliding { men }.draft(&[3, 3], LineRule { runs: vec![3], ..LineRule::default() })
}

pub(super) fn l_game() -> Draft {
    let shapes = vec![vec![[0, 0], [0, 1], [0, 2], [1, 2]]];
    Base::LGame.draft(&[4, 4], LineRule { shapes, ..LineRule::default() })
}

pub(super) fn notakto(boards: usize) -> Result<Draft, Error> {
    check_cell_count(boards.checked_mul(9))?;
    Ok(Base::Notakto.draft(&[3, 3, boards][..if boards == 1 { 2 } else { 3 }], LineRule::default()))
}

pub(super) fn treblecross(length: usize) -> Result<Draft, Error> {
    if length > MAX_STRIP {
        return Err(
            Error::new("the game is too large").help(format!("a strip has at most {MAX_STRIP} cells"))
        );
    }
    Ok(Base::Treblecross.draft(&[length, 1], LineRule::default()))
}

impl Draft {
    pub fn build(self) -> Result<AnyGame, Error> {
        let cells = self.cell_names.len();
        // On a board that fills before any mark could vanish, +last changes nothing.
        let kept = self.kept().filter(|kept| 2 * kept < cells);
        if self.base.is_none() && kept.is_none() && !self.has(Modifier::Wild) {
            return self.placement().map(AnyGame::Placement);
        }
        let (name, layout, cell_names) = (self.name.clone(), self.layout.clone(), self.cell_names.clone());
        let rules: Arc<dyn Rules> = match (self.base, kept) {
            (Some(Base::Sliding { men }), _) => Arc::new(Sliding::new(self.placement()?, men)),
            (Some(Base::Notakto), _) => Arc::new(Notakto::new(Placement::from_spec("mnk:3,3,3")?, cells / 9)),
            (Some(Base::Treblecross), _) => {
                Arc::new(Treblecross { length: cells, lines_help: !self.has(Modifier::Misere) })
            }
            (Some(Base::LGame), _) => Arc::new(LGame::new(&self.placement()?)),
            (None, Some(kept)) => Arc::new(Vanishing { base: fit_to_vanish(self.placement()?)?, kept }),
            (None, None) => Arc::new(Wild(fit_to_be_wild(self.placement()?)?)),
        };
        Ok(AnyGame::Pieces(PieceGame { name, layout, cell_names, rules }))
    }
}

fn fit_to_vanish(base: Placement) -> Result<Placement, Error> {
    let objections = [
        (base.has_gravity(), "the marks above one that vanishes might fall or stay"),
        (base.max_plies() < base.cell_count(), "the rules have starting stones or a limit on plies"),
        (base.tie() != Outcome::Draw, "the board never fills, and endless play is a draw"),
        (base.first_moves().is_some(), "the rules restrict the first move"),
    ];
    unless(objections, "last").map(|()| base)
}

fn fit_to_be_wild(base: Placement) -> Result<Placement, Error> {
    let objections = [
        (base.lines(Player::X) != base.lines(Player::O), "the players have different lines"),
        (base.first_moves().is_some(), "the rules restrict the first move"),
        (
            base.max_plies() > 0 && base.outcome(&base.start()).is_some(),
            "a line is there before anyone has moved",
        ),
    ];
    unless(objections, "wild").map(|()| base)
}

fn unless<const N: usize>(objections: [(bool, &str); N], modifier: &str) -> Result<(), Error> {
    let objection = objections.into_iter().find(|(holds, _)| *holds);
    objection.map_or(Ok(()), |(_, why)| Err(Error::new(format!("+{modifier} does not apply here: {why}"))))
}
