//! Values in games whose marks are shared, move or vanish. These go through the plain rules.

mod descent;
mod nimbers;
mod retrograde;

use std::sync::{Mutex, OnceLock, PoisonError};

use loshu_rules::{Folding, Game, Move, PieceGame, PiecePosition, Player, Symmetry};
use rustc_hash::FxHashMap;

use crate::{Analysis, Precision, Resources, Solution, Value, Verdict, Watch};

/// Each symmetry costs a little at every position.
const MAX_SYMMETRIES: usize = 192;
/// The limits are looked at once in this many positions.
const POLL_NODES: u64 = 256;

/// What is known, by [`PieceSolver::key`].
type Memo = FxHashMap<PiecePosition, Value>;

pub(crate) struct PieceSolver<'a> {
    game: &'a PieceGame,
    resources: Resources,
    /// Whether [`PieceGame::heaps`] decides who wins.
    is_sum: bool,
    nimbers: OnceLock<Vec<usize>>,
    folding: OnceLock<Folding>,
    memo: Mutex<Memo>,
}

/// The work on one question.
struct Inquiry<'a> {
    solver: &'a PieceSolver<'a>,
    memo: &'a mut Memo,
    watch: &'a Watch<'a>,
    memory: Option<u64>,
    nodes: u64,
    /// Work stops when `nodes` reaches this.
    limit: u64,
}

impl<'a> PieceSolver<'a> {
    pub fn new(game: &'a PieceGame, resources: &Resources) -> Self {
        // On a strip too short for a line, the heaps forget that the game is drawn.
        let is_sum = game.heaps(&game.start()).is_some() && !game.lines(Player::X).is_empty();
        Self {
            game,
            resources: *resources,
            is_sum,
            nimbers: OnceLock::new(),
            folding: OnceLock::new(),
            memo: Mutex::default(),
        }
    }

    pub fn nimber(&self, position: &PiecePosition) -> Option<usize> {
        let heaps = self.game.heaps(position)?;
        let nimbers = self.nimbers.get_or_init(|| nimbers::of_heaps(self.game));
        Some(heaps.into_iter().fold(0, |sum, heap| sum ^ nimbers[heap]))
    }

    pub fn solve(&self, position: &PiecePosition, precision: Precision, watch: &Watch) -> Solution<Move> {
        self.inquire(watch, |inquiry| {
            let value = inquiry.value(position, precision);
            let worth = |&choice: &Move| inquiry.known(&self.game.play(position, choice)).before_move();
            let mut best =
                self.game.moves(position).into_iter().rev().max_by_key(|choice| worth(choice).merit());
            let keeps_value = |worth: Value| worth.at_least >= value.at_least;
            if best.as_ref().is_some_and(|choice| !keeps_value(worth(choice))) {
                // What showed the value has been forgotten, or was never written down.
                let precision = if value.is_exact() { Precision::Exact } else { Precision::Result };
                let child = |choice| self.game.play(position, choice);
                best = self.game.moves(position).into_iter().find(|&choice| {
                    let worth = inquiry.value(&child(choice), precision).before_move();
                    keeps_value(worth)
                        || !value.is_exact()
                            && value.verdict().is_some()
                            && worth.verdict() == value.verdict()
                });
            }
            let complete = precision.is_met_by(value)
                && (best.is_some() || value.plies() == Some(0) || self.game.outcome(position).is_some());
            Solution { value, best, complete, nodes: inquiry.nodes }
        })
    }

    pub fn analyze(&self, position: &PiecePosition, precision: Precision, watch: &Watch) -> Analysis<Move> {
        if self.game.outcome(position).is_some() {
            return Analysis { solution: self.solve(position, precision, watch), moves: Vec::new() };
        }
        self.inquire(watch, |inquiry| {
            let worth =
                |choice| (choice, inquiry.value(&self.game.play(position, choice), precision).before_move());
            let moves = self.game.moves(position).into_iter().map(worth).collect();
            Analysis::of_moves(moves, precision, inquiry.nodes)
        })
    }

    fn inquire<R>(&self, watch: &Watch, work: impl FnOnce(&mut Inquiry) -> R) -> R {
        let memo = &mut self.memo.lock().unwrap_or_else(PoisonError::into_inner);
        work(&mut Inquiry { solver: self, memo, watch, memory: None, nodes: 0, limit: u64::MAX })
    }

    /// One position for all that are known to play alike.
    fn key(&self, position: PiecePosition) -> PiecePosition {
        let folding = self.folding.get_or_init(|| Folding::new(self.game, Symmetry::Full, MAX_SYMMETRIES));
        folding.least(&self.game.simplified(self.game.seen_by_mover(position)))
    }

    /// The keys of the positions after each move.
    fn children(&self, position: &PiecePosition) -> Vec<PiecePosition> {
        self.game
            .moves(position)
            .into_iter()
            .map(|choice| self.key(self.game.play(position, choice)))
            .collect()
    }

    /// What the rules alone tell.
    fn evident(&self, position: &PiecePosition) -> Value {
        Value::of_finished(self.game, position).unwrap_or_else(|| {
            match self.is_sum.then(|| self.nimber(position)) {
                None => Value::UNKNOWN,
                Some(None) => Value::exact(Verdict::Win, 1),
                Some(Some(0)) => Value::result(Verdict::Loss),
                Some(Some(_)) => Value::result(Verdict::Win),
            }
        })
    }
}

impl Inquiry<'_> {
    /// What is known without a search.
    fn known(&self, position: &PiecePosition) -> Value {
        if self.memo.is_empty() {
            self.solver.evident(position)
        } else {
            self.recall(&self.solver.key(position.clone()))
        }
    }

    fn recall(&self, key: &PiecePosition) -> Value {
        self.memo.get(key).copied().unwrap_or_else(|| self.solver.evident(key))
    }

    fn value(&mut self, position: &PiecePosition, precision: Precision) -> Value {
        match self.known(position) {
            known if known.is_exact() || precision == Precision::Result && known.verdict().is_some() => known,
            _ if self.solver.game.loops() => self.retrograde(self.solver.key(position.clone()), precision),
            known => self.descend(position, known, precision),
        }
    }

    /// Counts a position, and says whether to go on.
    fn step(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES / (1 + self.heap_bytes() as u64 / 4).min(POLL_NODES)) {
            self.watch.report(&format_args!("{:.1} million positions", self.nodes as f64 / 1e6));
            if self.watch.is_over() {
                self.limit = 0;
            }
        }
        self.nodes < self.limit
    }

    /// What a position owns beyond its own size. Small boards are stored inline.
    fn heap_bytes(&self) -> usize {
        Some(self.solver.game.cell_names().len()).filter(|&cells| cells > 32).unwrap_or(0)
    }

    /// Whether the memo and `more` bytes fit the limit on memory.
    fn has_room(&mut self, more: u64) -> bool {
        // A hash table that doubles holds its old slots and its new ones for a moment.
        let memo = self.memo.len() * (4 * size_of::<(PiecePosition, Value)>() + self.heap_bytes());
        let (bytes, resources) = (more.saturating_add(memo as u64), self.solver.resources);
        bytes < 1 << 20 || bytes <= *self.memory.get_or_insert_with(|| resources.memory_limit())
    }
}
