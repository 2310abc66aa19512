//! How often a player keeps the value, over all positions or a sample.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use loshu_limits::Resources;
use loshu_rules::{Error, ErrorKind, Game, Move, Record, Symmetry};
use loshu_search::{Precision, Value};
use rustc_hash::FxHashSet;

use crate::graph::Cursor;
use crate::sampling::refuse_vast;
use crate::{
    Arena, Chance, Choice, Graph, Key, Keys, Player, Random, Recall, ReviewedMove, Seat, Soundness, Turn,
    play_out,
};

/// How many weak spots are kept.
const WEAK_SPOTS: usize = 6;
/// A game whose positions fit in this many bytes is sampled from a list of them all.
const LISTING_BYTES: u64 = 200 << 20;
/// How long one sampled position may take to solve.
const PATIENCE: Duration = Duration::from_secs(1);
/// Sampling stops after this many random games in a row that give no new position.
const MAX_MISSES: usize = 1000;

/// Which positions to grade.
#[derive(Clone, Copy, Debug, Default)]
pub struct GradeOptions {
    /// Only this many, chosen at random.
    pub sample: Option<usize>,
    /// Only those in which this seat is to move.
    pub seat: Option<Seat>,
    /// Only those at least this many plies on.
    pub min_ply: usize,
    /// What decides the sample.
    pub seed: u64,
}

/// A player's marks.
#[derive(Clone, Debug, Default)]
pub struct Grades {
    /// Over all the positions graded.
    pub overall: Soundness,
    /// By the fewest plies that reach a position, or in a sample of random games by the plies played.
    pub by_ply: BTreeMap<usize, Soundness>,
    /// The worst positions, one of each class: the likeliest mistakes first, then the plainest.
    pub worst: Vec<WeakSpot>,
    /// Whether the sample came from random games, and not evenly from a list of all positions.
    pub from_random_games: bool,
    /// How many sampled positions were left out because they took too long to solve.
    pub unsolved: u64,
    /// Whether all that was asked for was graded before a limit.
    pub complete: bool,
}

/// A position in which a player may go wrong.
#[derive(Clone, Debug)]
pub struct WeakSpot {
    /// A game that leads there.
    pub record: Record,
    /// The plainest mistake that the player might make.
    pub mistake: ReviewedMove,
    /// How likely it is to make some mistake.
    pub chance: Chance,
    class: Key,
    badness: (u64, Reverse<usize>),
}

/// Grades `player` on the unfinished positions that can follow `root`. A player that uses the history is told
/// one way of reaching each.
pub fn grade(
    arena: &Arena,
    root: &Record,
    player: &mut dyn Player,
    options: &GradeOptions,
) -> Result<Grades, Error> {
    let (game, mut rng) = (arena.game(), Rng::with_seed(options.seed));
    let keys = Keys::new(game, Symmetry::Full);
    // If the player cannot tell images apart, and each image can follow the root, one stands for all.
    let folds = player.recall() == Recall::Class
        && options.sample.is_none()
        && keys.class_size(&root.end.position) == Some(1);
    let mut grader = Grader {
        arena,
        player,
        options,
        keys,
        folds,
        root_plies: root.moves.len(),
        grades: Grades::default(),
    };
    let memory =
        options.sample.map(|_| arena.resources.memory_limit().min(LISTING_BYTES)).or(arena.resources.memory);
    let listing = Arena { resources: Resources { memory, ..arena.resources }, ..*arena };
    let graph = refuse_vast(game, &root.end.position).and_then(|()| Graph::of_game(&listing, root, folds));
    let graded = match (graph, options.sample) {
        (Ok(graph), _) => grader.grade_listed(&graph, &mut rng),
        (Err(_), Some(size)) => grader.grade_sampled(root, size, &mut rng),
        (Err(error), None) => return Err(error.help("grade a sample, as with --sample 1000")),
    };
    match graded {
        Err(error) if !arena.watch.is_over() || grader.grades.overall.turns == 0 => Err(error),
        _ => Ok(Grades { complete: graded.is_ok(), ..grader.grades }),
    }
}

struct Grader<'a> {
    arena: &'a Arena<'a>,
    player: &'a mut dyn Player,
    options: &'a GradeOptions,
    keys: Keys,
    folds: bool,
    root_plies: usize,
    grades: Grades,
}

impl Grader<'_> {
    fn is_wanted(&self, mover: Seat, ply: usize) -> bool {
        self.options.seat.is_none_or(|seat| seat == mover) && ply >= self.options.min_ply
    }

    fn grade_listed(&mut self, graph: &Graph, rng: &mut Rng) -> Result<(), Error> {
        let (game, values, mut cursor) = (self.arena.game(), graph.values(self.arena)?, Cursor::new(graph));
        let nodes = graph.nodes.iter().enumerate();
        let wanted = nodes
            .filter(|(_, node)| node.outcome.is_none() && self.is_wanted(node.mover, node.depth as usize));
        let mut wanted: Vec<usize> = wanted.map(|(index, _)| index).collect();
        if let Some(size) = self.options.sample {
            rng.shuffle(&mut wanted);
            wanted.truncate(size);
        }
        for node in wanted {
            let record = cursor.go(graph, game, node);
            let worths = graph.edges(node).iter().map(|edge| values[edge.child as usize].before_move());
            self.grade(record, game.moves(&record.end.position).into_iter().zip(worths).collect())?;
        }
        Ok(())
    }

    /// Takes one position from each of many random games.
    fn grade_sampled(&mut self, root: &Record, size: usize, rng: &mut Rng) -> Result<(), Error> {
        let (arena, game) = (self.arena, self.arena.game());
        let (keys, mut seen, mut misses) = (Keys::new(game, Symmetry::None), FxHashSet::default(), 0);
        self.grades.from_random_games = true;
        let mut first_ply = 0;
        while self.grades.overall.turns < size as u64 && misses < MAX_MISSES {
            let mut whole = root.clone();
            play_out(arena, &mut whole, [&mut Random, &mut Random], rng)?;
            let (line, first) = (&whole.moves[self.root_plies..], game.to_move(&root.end.position));
            let plies: Vec<usize> =
                (first_ply..line.len()).filter(|&ply| self.is_wanted(first.after(ply), ply)).collect();
            let record = rng.choice(plies).map(|ply| root.continued(game, &line[..ply]));
            let Some(record) = record.filter(|record| seen.insert(keys.of(&record.end.position))) else {
                misses += 1;
                continue;
            };
            misses = 0;
            match arena.within(PATIENCE).worths(&record.end.position, Precision::PliesIfCheap) {
                Ok(worths) => self.grade(&record, worths)?,
                Err(error) if error.kind() != ErrorKind::Declined => return Err(error),
                // Earlier positions are mostly harder still.
                Err(_) => {
                    (self.grades.unsolved, first_ply) =
                        (self.grades.unsolved + 1, record.moves.len() - self.root_plies + 1)
                }
            }
        }
        Ok(())
    }

    fn grade(&mut self, record: &Record, worths: Vec<(Move, Value)>) -> Result<(), Error> {
        self.arena.check()?;
        self.arena.watch.report(&format_args!("{} positions graded", self.grades.overall.turns));
        let legal: Vec<Move> = worths.iter().map(|&(play, _)| play).collect();
        let turn = Turn { arena: self.arena, record, legal: &legal };
        let result = worths.iter().map(|(_, worth)| worth.verdict()).max().flatten();
        let sound: Vec<Move> =
            worths.iter().filter(|(_, worth)| worth.verdict() == result).map(|&(play, _)| play).collect();
        let mut choices = self.player.choices(&turn)?;
        let whole = Choice::total(&choices);
        choices.retain(|choice| !sound.contains(&choice.play));
        let wrong = Choice::total(&choices);
        let turns = self.folds.then(|| self.keys.class_size(turn.position())).flatten().unwrap_or(1);
        let Grades { overall, by_ply, worst, .. } = &mut self.grades;
        for soundness in [overall, by_ply.entry(record.moves.len() - self.root_plies).or_default()] {
            soundness.add(turns, (whole - wrong, whole), (sound.len() as u64, legal.len() as u64));
        }

        let likelihood = (wrong as f64 / whole as f64 * 1e9) as u64;
        if worst.get(WEAK_SPOTS - 1).is_some_and(|least| least.badness.0 > likelihood) {
            return Ok(());
        }
        let plainness = |mistake: &ReviewedMove| Reverse(mistake.foresight().unwrap_or(usize::MAX));
        let mistakes =
            choices.iter().rev().map(|choice| ReviewedMove::new(turn.mover(), choice.play, worths.clone()));
        if let Some(mistake) = mistakes.max_by_key(plainness) {
            let (class, badness) = (self.keys.of(turn.position()), (likelihood, plainness(&mistake)));
            let place = worst.partition_point(|spot| spot.badness >= badness);
            if place < WEAK_SPOTS && worst[..place].iter().all(|spot| spot.class != class) {
                worst.retain(|spot| spot.class != class);
                worst.insert(
                    place,
                    WeakSpot {
                        record: record.clone(),
                        mistake,
                        chance: Chance::of(wrong, whole),
                        class,
                        badness,
                    },
                );
                worst.truncate(WEAK_SPOTS);
            }
        }
        Ok(())
    }
}
