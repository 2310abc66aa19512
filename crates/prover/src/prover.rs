//! Results of positions, from the short arguments and the search for lemmas.

use std::sync::OnceLock;

use loshu_group::Permutation;
use loshu_limits::{Resources, Watch};
use loshu_proof::has_lemmas;
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Symmetry};
use loshu_search::{Analysis, Precision, Solution, Value};

use crate::engine::{Engine, Journal, Outfit, engine_for};
use crate::inquiry::Inquiry;
use crate::instinct::Instinct;
use crate::shortcuts::{Shortcuts, has_shortcuts};

/// A larger group is used in part.
const MAX_SYMMETRIES: usize = 1024;
/// How many positions an inquiry may visit in its first round. Each round doubles it, up to the second.
const ROUNDS: [u64; 2] = [256, 1 << 20];

/// Finds who wins, though not how soon. It keeps what it learns, and threads may share it.
pub struct Prover<'a> {
    pub(crate) game: &'a AnyGame,
    pub(crate) resources: Resources,
    symmetries: OnceLock<Vec<Permutation>>,
    engine: OnceLock<Box<dyn Engine>>,
}

impl<'a> Prover<'a> {
    /// A prover that knows nothing yet.
    pub fn new(game: &'a AnyGame, resources: &Resources) -> Self {
        Self { game, resources: *resources, symmetries: OnceLock::new(), engine: OnceLock::new() }
    }

    /// Whether it can search `position`. Of other positions it knows only what the short arguments say.
    pub fn can_search(&self, position: &AnyPosition) -> bool {
        let is_free =
            |game: &loshu_rules::Placement| game.first_moves().is_none() || position.as_placement().ply() > 0;
        has_lemmas(self.game) && self.game.placement().is_some_and(is_free)
    }

    /// Who wins from `position`, as far as this prover can tell before `watch` stops it.
    pub fn solve(&self, position: &AnyPosition, watch: &Watch) -> Result<Solution<Move>, Error> {
        let Some(shortcuts) = self.shortcuts() else { return Ok(unknown(self.game, position)) };
        let mut inquiry = [Inquiry::new(self.game, position, &shortcuts)];
        self.pursue(&mut inquiry, watch)?;
        Ok(solution(&inquiry[0]))
    }

    /// What each move from `position` is worth. The moves take turns, so the easy ones are known even if the
    /// search is stopped.
    pub fn analyze(&self, position: &AnyPosition, watch: &Watch) -> Result<Analysis<Move>, Error> {
        let (game, moves) = (self.game, self.game.moves(position));
        let Some(shortcuts) = self.shortcuts().filter(|_| !moves.is_empty()) else {
            let moves = moves.into_iter().map(|choice| (choice, Value::UNKNOWN)).collect();
            return Ok(Analysis { solution: unknown(game, position), moves });
        };
        let mut whole = Inquiry::new(game, position, &shortcuts);
        let mut inquiries: Vec<_> = moves
            .iter()
            .map(|&choice| Inquiry::new(game, &game.play(position, choice), &shortcuts))
            .collect();
        self.pursue(&mut inquiries, watch)?;
        let worths = moves.into_iter().zip(inquiries.iter().map(|inquiry| inquiry.value().before_move()));
        whole.nodes = inquiries.iter().map(|inquiry| inquiry.nodes).sum();
        let mut analysis = Analysis::of_moves(worths.collect(), Precision::Result, whole.nodes);
        // Stealing may promise more than any one move is known to give.
        if whole.value().worst().0 > analysis.solution.value.worst().0 {
            analysis.solution.best = whole.best();
        }
        analysis.solution.value = analysis.solution.value.and(whole.value());
        Ok(analysis)
    }

    pub(crate) fn symmetries(&self) -> &[Permutation] {
        self.symmetries.get_or_init(|| symmetries_of(self.game))
    }

    pub(crate) fn shortcuts(&self) -> Option<Shortcuts<'_>> {
        has_shortcuts(self.game).then(|| Shortcuts::new(self.game, self.symmetries()))
    }

    /// The engine. The first call decides its journal.
    pub(crate) fn engine(&self, journal: Option<Journal>) -> &dyn Engine {
        &**self.engine.get_or_init(|| {
            let (symmetries, instinct) = (self.symmetries().to_vec(), Instinct::learned());
            engine_for(
                self.game,
                Outfit { symmetries, journal, resources: self.resources, instinct, takes_notes: false },
            )
        })
    }

    /// Advances the inquiries in turn, until they are settled or `watch` stops the work.
    pub(crate) fn pursue(&self, inquiries: &mut [Inquiry], watch: &Watch) -> Result<(), Error> {
        let is_open = |inquiry: &Inquiry| !inquiry.is_settled() && self.can_search(&inquiry.position);
        let (mut round, mut nodes) = (ROUNDS[0], 0);
        while inquiries.iter().any(is_open) && !watch.is_over() {
            for inquiry in inquiries.iter_mut().filter(|inquiry| is_open(inquiry) && !watch.is_over()) {
                let before = inquiry.nodes;
                inquiry.advance(self.engine(None), round, watch)?;
                nodes += inquiry.nodes - before;
                watch.report(&format_args!(
                    "{:.1} million positions in the search for a proof",
                    nodes as f64 / 1e6
                ));
            }
            round = ROUNDS[1].min(2 * round);
        }
        Ok(())
    }
}

pub(crate) fn symmetries_of(game: &AnyGame) -> Vec<Permutation> {
    game.group(game.handy_symmetry(Symmetry::Full)).elements_up_to(MAX_SYMMETRIES)
}

fn unknown(game: &AnyGame, position: &AnyPosition) -> Solution<Move> {
    let value = Value::of_finished(game, position);
    Solution { value: value.unwrap_or(Value::UNKNOWN), best: None, complete: value.is_some(), nodes: 0 }
}

pub(crate) fn solution(inquiry: &Inquiry) -> Solution<Move> {
    Solution {
        value: inquiry.value(),
        best: inquiry.best(),
        complete: inquiry.is_settled(),
        nodes: inquiry.nodes,
    }
}
