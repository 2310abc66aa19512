//! Builds the games whose marks are shared, move or vanish.

use std::sync::Arc;

use super::draft::{Draft, check_cell_count};
use super::lines::LineRule;
use super::modifier::Modifier;
use crate::pieces::{LGame, Notakto, Rules, Sliding, Treblecross, Vanishing, Wild};
use crate::{AnyGame, Error, Game, Grid, MAX_STRIP, Outcome, PieceGame, Placement, Player};

/// What a base that is not a placement game adds to its draft.
#[derive(Clone, Copy)]
pub(super) struct Base {
    /// Why a modifier has no one meaning here, if it has none.
    pub objection: fn(Modifier) -> Option<&'static str>,
    rules: fn(Draft) -> Result<Arc<dyn Rules>, Error>,
}

impl Base {
    fn draft(self, sizes: &[usize], lines: LineRule) -> Draft {
        let mut draft = Draft::on_grid(Grid::new(sizes.to_vec(), |_| false), lines);
        draft.base = Some(self);
        draft
    }
}

fn only_misere(modifier: Modifier) -> Option<&'static str> {
    (modifier != Modifier::Misere).then_some("this game takes only +misere")
}

const NO_MODIFIERS: &str = "this game takes no modifiers";

pub(super) fn sliding<const MEN: usize>() -> Draft {
    let base =
        Base { objection: only_misere, rules: |draft| Ok(Arc::new(Sliding::new(draft.placement()?, MEN))) };
    base.draft(&[3, 3], LineRule { runs: vec![3], ..LineRule::default() })
}

pub(super) fn l_game() -> Draft {
    let base = Base {
        objection: |_| Some(NO_MODIFIERS),
        rules: |draft| Ok(Arc::new(LGame::new(&draft.placement()?))),
    };
    let shapes = vec![vec![[0, 0], [0, 1], [0, 2], [1, 2]]];
    base.draft(&[4, 4], LineRule { shapes, ..LineRule::default() })
}

pub(super) fn notakto(boards: usize) -> Result<Draft, Error> {
    check_cell_count(boards.checked_mul(9))?;
    let base = Base {
        objection: |modifier| match modifier {
            Modifier::Misere => Some("the last line already loses in this game"),
            _ => Some(NO_MODIFIERS),
        },
        rules: |draft| {
            Ok(Arc::new(Notakto::new(Placement::from_spec("mnk:3,3,3")?, draft.cell_names.len() / 9)))
        },
    };
    Ok(base.draft(&[3, 3, boards][..if boards == 1 { 2 } else { 3 }], LineRule::default()))
}

pub(super) fn treblecross(length: usize) -> Result<Draft, Error> {
    if length > MAX_STRIP {
        return Err(
            Error::new("the game is too large").help(format!("a strip has at most {MAX_STRIP} cells"))
        );
    }
    let base = Base {
        objection: only_misere,
        rules: |draft| {
            Ok(Arc::new(Treblecross {
                length: draft.cell_names.len(),
                lines_help: !draft.has(Modifier::Misere),
            }))
        },
    };
    Ok(base.draft(&[length, 1], LineRule::default()))
}

impl Draft {
    pub fn build(self) -> Result<AnyGame, Error> {
        // On a board that fills before any mark could vanish, +last changes nothing.
        let kept = self.kept().filter(|kept| 2 * kept < self.cell_names.len());
        if self.base.is_none() && kept.is_none() && !self.has(Modifier::Wild) {
            return self.placement().map(AnyGame::Placement);
        }
        let (name, layout, cell_names) = (self.name.clone(), self.layout.clone(), self.cell_names.clone());
        let rules: Arc<dyn Rules> = match (self.base, kept) {
            (Some(base), _) => (base.rules)(self)?,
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
