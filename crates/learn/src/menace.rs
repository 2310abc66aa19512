//! Donald Michie's MENACE: a matchbox of beads for each position, and a colour for each move.

use std::collections::BTreeMap;

use fastrand::Rng;
use indexmap::IndexMap;
use loshu_play::{
    Arena, Choice, Graph, Key, Keys, Player, Random, Recall, SavedPositions, Seat, Turn, play_out, seated,
};
use loshu_rules::{AnyGame, AnyPosition, ByOutcome, Error, Game, Move, Outcome, Record, Symmetry};
use num_integer::lcm;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::file::{self, damaged};

/// The most boxes that a MENACE may have.
pub const MAX_BOXES: usize = 200_000;
/// Most of a game's classes are the opponent's, or finished, and need no box.
const MAX_CLASSES: usize = 5 * MAX_BOXES;

/// How many beads there are to begin with, and how many a game adds or takes. The default is Michie's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beads {
    /// How many of each colour are in the boxes of its first turn, its second, and so on. The last goes for
    /// all later turns.
    pub start: Vec<u32>,
    /// How many of the colour drawn are added to each box used, after a win, a draw and a loss.
    pub rewards: [i32; 3],
}

impl Default for Beads {
    fn default() -> Self {
        Self { start: vec![4, 3, 2, 1], rewards: [3, 1, -1] }
    }
}

/// The beads for one class of positions.
#[derive(Clone, Debug)]
pub struct Matchbox {
    /// The position drawn on the box.
    pub position: AnyPosition,
    /// The fewest plies that reach it.
    pub ply: usize,
    /// One for each class of moves.
    pub colours: Vec<Colour>,
    /// Its place in the machine's graph.
    node: usize,
}

/// The beads for one class of moves.
#[derive(Clone, Debug)]
pub struct Colour {
    /// One such move, in the position on the box.
    pub play: Move,
    /// How many there are.
    pub beads: u32,
    /// The move's place among the legal moves.
    place: usize,
    /// The class that the move leads to, by which it is known in every image of the position.
    next: Key,
}

/// A machine that learns one seat of a small game. It needs no box where it has only one move.
///
/// Michie's machine resigned when a box ran empty. This one puts back a bead of each colour.
#[derive(Clone, Debug)]
pub struct Menace {
    seat: Seat,
    beads: Beads,
    games: u64,
    /// One position of each class, with every move.
    graph: Graph,
    recall: Recall,
    boxes: IndexMap<Key, Matchbox, FxBuildHasher>,
}

impl Menace {
    /// An untrained machine. It is declined if the game needs over [`MAX_BOXES`] boxes.
    pub fn new(arena: &Arena, seat: Seat, beads: Beads) -> Result<Self, Error> {
        if beads.start.is_empty() || beads.start.contains(&0) {
            return Err(Error::new("a box must start with at least one bead of each colour"));
        }
        let game = arena.game();
        let too_many = || {
            Error::declined(format!("this game needs over {MAX_BOXES} matchboxes"))
                .help("try a smaller game, or `train network`")
        };
        loshu_play::refuse_vast(game, &game.start()).map_err(|_| too_many())?;
        let keys = Keys::exact(game, Symmetry::Full, &arena.watch)?;
        let (recall, start) = (keys.recall(), arena.reader.record(None, "")?);
        let graph = Graph::of_classes(arena, &start, keys, MAX_CLASSES)?.ok_or_else(too_many)?;
        let (mut boxes, mut children) = (IndexMap::default(), Vec::new());
        graph.visit(arena, |node, record| {
            let (position, ply) = (&record.end.position, record.moves.len());
            let moves = if game.to_move(position) == seat { game.moves(position) } else { Vec::new() };
            if moves.len() > 1 {
                let (beads, mut colours) =
                    (beads.start[(ply / 2).min(beads.start.len() - 1)], Vec::<Colour>::new());
                graph.keys().after(position, moves.iter().copied(), &mut children);
                for (place, next) in children.drain(..).enumerate() {
                    if colours.iter().all(|colour| colour.next != next) {
                        colours.push(Colour { play: moves[place], beads, place, next });
                    }
                }
                boxes.insert(
                    graph.keys().of(position),
                    Matchbox { position: position.clone(), ply, colours, node },
                );
            }
            if boxes.len() > MAX_BOXES { Err(too_many()) } else { Ok(()) }
        })?;
        Ok(Self { seat, beads, games: 0, recall, graph, boxes })
    }

    /// The boxes, the earliest first.
    pub fn boxes(&self) -> impl ExactSizeIterator<Item = &Matchbox> {
        self.boxes.values()
    }

    /// How many games it has learned from.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Plays `games` games against `opponent`, and learns from each.
    pub fn train(
        &mut self,
        arena: &Arena,
        opponent: &mut dyn Player,
        games: u64,
        rng: &mut Rng,
    ) -> Result<(), Error> {
        let start = arena.reader.record(None, "")?;
        for _ in 0..games {
            arena.check()?;
            arena.watch.report(&format_args!("{} games", self.games));
            let mut record = start.clone();
            let outcome = play_out(arena, &mut record, seated(self.seat, self, opponent), rng)?;
            self.learn(arena.game(), &record, outcome);
        }
        Ok(())
    }

    /// Rewards or punishes its moves in one game.
    pub fn learn(&mut self, game: &AnyGame, record: &Record, outcome: Outcome) {
        let reward =
            self.beads.rewards[outcome.winner().map_or(1, |winner| if winner == self.seat { 0 } else { 2 })];
        let classes: Vec<Key> =
            record.situations(game).map(|situation| self.graph.keys().of(&situation.position)).collect();
        for [class, next] in classes.array_windows() {
            let Some(Matchbox { colours, .. }) = self.boxes.get_mut(class) else { continue };
            for colour in colours.iter_mut().filter(|colour| colour.next == *next) {
                colour.beads = colour.beads.saturating_add_signed(reward);
            }
            if colours.iter().all(|colour| colour.beads == 0) {
                colours.iter_mut().for_each(|colour| colour.beads = 1);
            }
        }
        self.games = self.games.saturating_add(1);
    }

    /// The chance of each ending against a random player, over every line and not a sample.
    pub fn chances(&mut self, arena: &Arena) -> Result<ByOutcome<f64>, Error> {
        for Matchbox { colours, node, .. } in self.boxes.values() {
            // The moves of a class lead to the same node, so one of them may as well have all its beads.
            let colour = |place| colours.binary_search_by_key(&place, |colour| colour.place);
            self.graph.reweigh(*node, |place| colour(place).map_or(0, |colour| colours[colour].beads.into()));
        }
        self.graph.endings(arena)
    }

    /// Its file.
    pub fn to_text(&self, game: &AnyGame) -> String {
        let positions = SavedPositions::new(game, self.seat);
        let saved = |matchbox: &Matchbox| SavedBox {
            position: positions.write(&matchbox.position),
            beads: matchbox
                .colours
                .iter()
                .map(|colour| (positions.name(colour.play), colour.beads))
                .collect(),
        };
        let boxes = self.boxes().map(saved).collect();
        file::write(
            "menace",
            game,
            Saved { seat: self.seat.to_string(), beads: self.beads.clone(), games: self.games, boxes },
        )
    }

    /// Reads what [`Menace::to_text`] wrote.
    pub fn from_text(arena: &Arena, text: &str) -> Result<Self, Error> {
        let game = arena.game();
        let saved: Saved = file::read("menace", game, text)?;
        let mut menace = Self::new(arena, saved.seat.parse().map_err(damaged)?, saved.beads)?;
        let (positions, mut unread) =
            (SavedPositions::new(game, menace.seat), vec![true; menace.boxes.len()]);
        menace.games = saved.games;
        for (SavedBox { position, beads }, number) in saved.boxes.iter().zip(1..) {
            let mut fill = || {
                let position = positions.read(position).ok()?;
                let (index, _, Matchbox { colours, .. }) =
                    menace.boxes.get_full_mut(&menace.graph.keys().of(&position))?;
                colours.iter_mut().for_each(|colour| colour.beads = 0);
                for (name, &count) in beads {
                    let next = menace
                        .graph
                        .keys()
                        .of(&game.play(&position, positions.read_move(&position, name).ok()?));
                    colours.iter_mut().find(|colour| colour.next == next)?.beads = count;
                }
                (std::mem::take(&mut unread[index]) && colours.iter().any(|colour| colour.beads > 0))
                    .then_some(())
            };
            fill().ok_or_else(|| {
                damaged(format_args!(
                    "box {number} is repeated or empty, or has an impossible position or move"
                ))
            })?;
        }
        if unread.contains(&true) { Err(damaged("some of its boxes are missing")) } else { Ok(menace) }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    seat: String,
    beads: Beads,
    games: u64,
    boxes: Vec<SavedBox>,
}

#[derive(Serialize, Deserialize)]
struct SavedBox {
    position: String,
    beads: BTreeMap<String, u32>,
}

impl Player for Menace {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        let Some(Matchbox { colours, .. }) = self.boxes.get(&self.graph.keys().of(turn.position())) else {
            return Random.choices(turn);
        };
        let colour_of = |&play: &Move| {
            let next = self.graph.keys().of(&turn.after(play));
            colours.iter().position(|colour| colour.next == next).expect("a box has a colour for every move")
        };
        let (of_moves, mut sizes): (Vec<usize>, _) =
            (turn.legal.iter().map(colour_of).collect(), vec![0_u64; colours.len()]);
        of_moves.iter().for_each(|&colour| sizes[colour] += 1);
        // The moves of a class share its beads.
        let unit = sizes.iter().copied().fold(1, lcm);
        let choice = |(&play, colour): (&Move, usize)| Choice {
            play,
            weight: u64::from(colours[colour].beads) * (unit / sizes[colour]),
        };
        Ok(turn.legal.iter().zip(of_moves).map(choice).filter(|choice| choice.weight > 0).collect())
    }

    fn recall(&self) -> Recall {
        self.recall
    }

    fn seat(&self) -> Option<Seat> {
        Some(self.seat)
    }
}
