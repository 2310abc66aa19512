//! A proof as a strategy: what it says to play in a position, however that was reached.

use std::borrow::Borrow;

use loshu_rules::{AnyGame, AnyPosition, Cell, CellSet, Game, Move, PerPlayer, Player, Position};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::folding::Folder;
use crate::{Half, Lemma, Link, Pair, Proof, Step, Target};

/// The most dead ends met in tracing one position through the lemmas.
const MAX_DEAD_ENDS: usize = 1 << 16;

/// The argument that ends a branch of a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Closing {
    /// The hero answers inside these pairs, which block each line.
    Pairs(Vec<[Cell; 2]>),
    /// The hero answers inside these pairs, and so matches each line.
    Mirror(Vec<[Cell; 2]>),
    /// The hero answers inside these pairs, and elsewhere keeps the potential low.
    Potential(Vec<[Cell; 2]>),
    /// These moves follow, the opponent's first. Each of the opponent's is forced, and the last one wins.
    Threats(Vec<Cell>),
}

/// What a proof has to say about a position.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// The hero's move, unless any will do or it is the opponent's turn.
    pub play: Option<Move>,
    /// The argument that holds after that, if the proof has no more cases to tell apart.
    pub closing: Option<Closing>,
}

/// How play goes on from a position that has no branches of its own.
#[derive(Clone, Copy)]
enum Sequel {
    Mirror,
    /// A lemma of this half, with the cells of a `steal` step exchanged if the half is the opponent's.
    Lemma {
        half: usize,
        lemma: usize,
    },
}

#[derive(Default)]
struct Chart {
    /// Each folded position that the proof shows to be good. A win leads on to higher numbers.
    ranks: FxHashMap<AnyPosition, usize>,
    anchors: Vec<(Position, Sequel, Vec<Pair>)>,
}

/// Plays by a proof, which must have passed [`check`](crate::check).
pub struct Guide<P> {
    proof: P,
    folder: Folder,
    charts: PerPlayer<Chart>,
}

impl<P: Borrow<Proof>> Guide<P> {
    /// Takes about as long as checking the proof.
    pub fn new(proof: P) -> Self {
        let mut guide =
            Self { folder: Folder::new(&proof.borrow().claim.game), proof, charts: PerPlayer::default() };
        for (index, half) in guide.proof.borrow().halves.iter().enumerate() {
            guide.charts[half.hero] = guide.chart(index, half);
        }
        guide
    }

    /// The proof.
    pub fn proof(&self) -> &Proof {
        self.proof.borrow()
    }

    fn chart(&self, half_index: usize, half: &Half) -> Chart {
        let (Proof { claim, symmetries, halves }, mut chart) = (self.proof(), Chart::default());
        let game = &claim.game;
        let mut positions = FxHashMap::from_iter([(0, claim.situation.position.clone())]);
        for (index, step) in half.steps.iter().enumerate() {
            let Some(position) = positions.remove(&index) else { continue };
            chart.ranks.insert(self.folder.fold(game, &position).0, index);
            let mut follow = |mut position: AnyPosition, link: &Link| {
                link.play.into_iter().for_each(|choice| position = game.play(&position, choice));
                link.symmetry
                    .into_iter()
                    .for_each(|symmetry| position = position.permuted(&symmetries[symmetry]));
                match link.target {
                    Target::Step(next) if next > index => drop(positions.insert(next, position)),
                    Target::Lemma(lemma) => {
                        chart.anchors.push((
                            *position.as_placement(),
                            Sequel::Lemma { half: half_index, lemma },
                            Vec::new(),
                        ));
                        chart.ranks.insert(self.folder.fold(game, &position).0, usize::MAX);
                    }
                    _ => {}
                }
            };
            match step {
                Step::Go(link) => follow(position, link),
                Step::Answer(branches) => {
                    for choice in game.moves(&position) {
                        let named = branches.iter().find(|branch| branch.moves.contains(&choice));
                        let branch = named.or_else(|| branches.iter().find(|branch| branch.moves.is_empty()));
                        branch
                            .into_iter()
                            .for_each(|branch| follow(game.play(&position, choice), &branch.link));
                    }
                }
                Step::Mirror(pairs) => {
                    chart.anchors.push((*position.as_placement(), Sequel::Mirror, pairs.clone()))
                }
                // Stealing names no moves, but the defence in the other half of a draw can be copied.
                Step::Steal(pairs) => {
                    let other = halves.len() - 1 - half_index;
                    if let (0, Step::Go(Link { play: None, symmetry: None, target: Target::Lemma(lemma) })) =
                        (index, &halves[other].steps[0])
                    {
                        chart.anchors.push((
                            *position.as_placement(),
                            Sequel::Lemma { half: other, lemma: *lemma },
                            pairs.clone(),
                        ));
                    }
                }
            }
        }
        chart
    }

    /// What the proof says for `hero` in a position that is not finished. It says something after each game in
    /// which the hero has followed it, except where that rests on stealing from a half with no lemmas.
    pub fn advice(&self, position: &AnyPosition, hero: Player) -> Option<Advice> {
        let (game, chart) = (&self.proof().claim.game, &self.charts[hero]);
        let rank = |choice: Move| {
            let child = game.play(position, choice);
            match game.outcome(&child) {
                Some(outcome) => self
                    .proof()
                    .claim
                    .aim()
                    .is_met(hero, outcome)
                    .then_some((1 + usize::from(outcome.winner().is_some()), 0)),
                None => chart.ranks.get(&self.folder.fold(game, &child).0).map(|&rank| (0, rank)),
            }
        };
        let moves = if game.to_move(position) == hero { game.moves(position) } else { Vec::new() };
        if let Some((_, choice)) = moves.into_iter().filter_map(|choice| Some((rank(choice)?, choice))).max()
        {
            return Some(Advice { play: Some(choice), closing: None });
        }
        chart.anchors.iter().find_map(|(anchor, sequel, pairs)| {
            let mut views = self
                .folder
                .symmetries
                .iter()
                .map(|symmetry| symmetry.images().iter().map(|&cell| cell.into()).collect());
            views.find_map(|view| self.trace(game, position, hero, (anchor, *sequel, pairs), view))
        })
    }

    /// The advice for `position`, if it follows from an anchor whose cell `c` is the position's `view[c]`.
    fn trace(
        &self,
        game: &AnyGame,
        position: &AnyPosition,
        hero: Player,
        anchor: (&Position, Sequel, &[Pair]),
        mut view: Vec<Cell>,
    ) -> Option<Advice> {
        let (anchor, sequel, pairs) = anchor;
        let [own, other] = [hero, hero.opponent()].map(|player| position.as_placement().stones(player));
        let seen = |player| anchor.stones(player).iter().map(|cell| view[cell]).collect::<CellSet>();
        (seen(hero).is_subset(&own) && seen(hero.opponent()).is_subset(&other)).then_some(())?;
        let may_move = game.to_move(position) == hero;
        let mut state = State { unanswered: other - seen(hero.opponent()), owed: None, pairs: Vec::new() };
        let mut tracer = Tracer {
            proof: self.proof(),
            lemmas: &[],
            own,
            other,
            may_move,
            dead_ends: FxHashSet::default(),
        };
        match sequel {
            Sequel::Mirror => {
                tracer.pair_off(&mut state, pairs, &view)?;
                // Where a mark can hurt, a spare move would spoil the mirror.
                (state.owed.is_some() || !may_move || game.base()?.goal().lines_help())
                    .then(|| state.advice(Closing::Mirror))
            }
            Sequel::Lemma { half, lemma } => {
                pairs.iter().for_each(|&[a, b]| view.swap(a.into(), b.into()));
                tracer.lemmas = &self.proof().halves[half].lemmas;
                tracer.lemma(lemma, &view, state)
            }
        }
    }
}

/// How far a position has been explained by the lemmas.
#[derive(Clone)]
struct State {
    /// The opponent's marks that have not been accounted for.
    unanswered: CellSet,
    /// The one answer that is not on the board yet.
    owed: Option<Cell>,
    /// The pairs so far whose cells are both still empty.
    pairs: Vec<[Cell; 2]>,
}

impl State {
    fn advice(self, closing: impl FnOnce(Vec<[Cell; 2]>) -> Closing) -> Advice {
        Advice { play: self.owed.map(Move::Place), closing: Some(closing(self.pairs)) }
    }
}

/// Looks for an order of the opponent's marks in which the lemmas' answers are the hero's marks.
struct Tracer<'a> {
    proof: &'a Proof,
    lemmas: &'a [Lemma],
    own: CellSet,
    other: CellSet,
    may_move: bool,
    dead_ends: FxHashSet<(usize, CellSet, Option<Cell>)>,
}

impl Tracer<'_> {
    /// Accounts for the opponent's `mark` by an answer that the hero has made or can make now.
    fn answer(&self, state: &mut State, mark: Cell, reply: Option<Cell>) -> Option<()> {
        state.unanswered = state.unanswered - CellSet::from_iter([mark]);
        let Some(reply) = reply.filter(|&reply| !self.own.contains(reply)) else { return Some(()) };
        (self.may_move && !self.other.contains(reply) && *state.owed.get_or_insert(reply) == reply)
            .then_some(())
    }

    fn pair_off(&self, state: &mut State, pairs: &[Pair], view: &[Cell]) -> Option<()> {
        for [a, b] in pairs.iter().map(|pair| pair.map(|cell| view[usize::from(cell)])) {
            match [[a, b], [b, a]].into_iter().find(|&[mark, _]| self.other.contains(mark)) {
                Some([mark, reply]) => self.answer(state, mark, Some(reply))?,
                None => state.pairs.push([a, b]),
            }
        }
        Some(())
    }

    fn lemma(&mut self, index: usize, view: &[Cell], mut state: State) -> Option<Advice> {
        let (mut index, mut view) = (index, view.to_vec());
        loop {
            let real = |cell: u16| view[usize::from(cell)];
            match &self.lemmas[index] {
                Lemma::Image { symmetry, lemma } => {
                    (index, view) = (
                        *lemma,
                        self.proof.symmetries[*symmetry].images().iter().map(|&cell| real(cell)).collect(),
                    );
                }
                Lemma::Swap { cells: [a, b], lemma } => {
                    view.swap(usize::from(*a), usize::from(*b));
                    index = *lemma;
                }
                Lemma::Pairs { pairs, rest } => {
                    self.pair_off(&mut state, pairs, &view)?;
                    let Some(rest) = rest else { return Some(state.advice(Closing::Pairs)) };
                    index = *rest;
                }
                Lemma::Potential(sets) => {
                    return self.potential(
                        sets.iter().map(|set| set.iter().map(|&cell| real(cell)).collect()),
                        state,
                    );
                }
                Lemma::Threats { threats, .. } => {
                    let moves: Vec<[Cell; 2]> =
                        threats.iter().map(|threat| [threat.gap, threat.next].map(real)).collect();
                    let made = moves.iter().take_while(|[gap, _]| self.other.contains(*gap)).count();
                    moves[..made]
                        .iter()
                        .try_for_each(|&[gap, next]| self.answer(&mut state, gap, Some(next)))?;
                    return state
                        .unanswered
                        .is_empty()
                        .then(|| state.advice(|_| Closing::Threats(moves[made..].concat())));
                }
                Lemma::Answer(_) if state.unanswered.is_empty() => {
                    return Some(Advice { play: state.owed.map(Move::Place), closing: None });
                }
                Lemma::Answer(cases) => {
                    (self.dead_ends.len() < MAX_DEAD_ENDS
                        && self.dead_ends.insert((index, state.unanswered, state.owed)))
                    .then_some(())?;
                    return state.unanswered.iter().find_map(|mark| {
                        let case = cases.iter().find(|case| {
                            case.moves.is_empty() || case.moves.iter().any(|&cell| real(cell) == mark)
                        })?;
                        let mut state = state.clone();
                        self.answer(&mut state, mark, case.reply.map(real))?;
                        self.lemma(case.lemma, &view, state)
                    });
                }
            }
        }
    }

    /// Takes the cell with the most potential on it, unless another move is owed.
    fn potential(&self, sets: impl Iterator<Item = CellSet>, mut state: State) -> Option<Advice> {
        let rests: Vec<CellSet> =
            sets.filter(|&set| (set & self.own).is_empty()).map(|set| set - self.other).collect();
        let weight = |rest: &CellSet| 0.5_f64.powi(rest.len() as i32);
        let on = |cell: Cell| rests.iter().filter(|rest| rest.contains(cell)).map(weight).sum::<f64>();
        let heaviest = rests.iter().flat_map(CellSet::iter).max_by(|&a, &b| on(a).total_cmp(&on(b)));
        state.owed = state.owed.or(heaviest.filter(|_| self.may_move));
        // The hero is safe if the sum is below 1 after the opponent's best move.
        let left = rests.iter().filter(|rest| state.owed.is_none_or(|cell| !rest.contains(cell)));
        let next = rests
            .iter()
            .flat_map(CellSet::iter)
            .map(|cell| left.clone().filter(|rest| rest.contains(cell)).map(weight).sum())
            .fold(0.0, f64::max);
        (left.map(weight).sum::<f64>() + next < 1.0).then(|| state.advice(Closing::Potential))
    }
}
