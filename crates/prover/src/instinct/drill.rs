//! Searches that note what the networks should have guessed.

use std::sync::Arc;

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, Cell, Player, Position};

use super::{Instinct, Sketch};
use crate::engine::{Contest, Engine, Outfit, Standing, engine_for};
use crate::prover::symmetries_of;

/// What a search found out about one position.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The position.
    pub sketch: Sketch,
    /// What [`Pass::bits`](super::Pass::bits) should have been: the work done, plus that still expected. An
    /// outcome that was refuted has none.
    pub bits: [Option<f32>; 2],
    /// The weight that each choice should have had, in the sketch's order. They sum to 1. If the mover seems
    /// to succeed, the cheapest way weighs most; otherwise the move that is hardest to refute.
    pub weights: Vec<f32>,
}

/// One player's attack in one game.
pub struct Drill {
    engine: Box<dyn Engine>,
    contest: Contest,
}

impl Drill {
    /// A drill for a game that [has lemmas](loshu_proof::has_lemmas). In a `relaxed` one the defender's lines
    /// do not count.
    pub fn new(game: &AnyGame, attacker: Player, relaxed: bool, instinct: Arc<Instinct>) -> Self {
        let resources = Resources { threads: Some(1), memory: Some(1 << 30), ..Resources::default() };
        let outfit =
            Outfit { symmetries: symmetries_of(game), journal: None, resources, instinct, takes_notes: true };
        Self { engine: engine_for(game, outfit), contest: Contest { attacker, relaxed } }
    }

    /// Searches about `nodes` positions. Unless that settles `position`, returns its moves and their weights.
    pub fn search(&self, position: &Position, nodes: u64) -> Option<Vec<(Cell, f32)>> {
        let (_, standing) = self.engine.contest(position, self.contest, nodes, &Watch::default()).ok()?;
        let root = self.engine.notes()?.root.take().filter(|_| matches!(standing, Standing::Open { .. }))?;
        Some(root.sketch.choices().map(|spot| spot.cell.into()).zip(root.weights).collect())
    }

    /// The lessons of all the searches.
    pub fn lessons(self) -> Vec<Lesson> {
        self.engine
            .notes()
            .map_or(Vec::new(), |mut notes| notes.lessons.drain().map(|(_, lesson)| lesson).collect())
    }
}
