//! Derives facts by the rules of the proof format, and writes their lemmas in the journal.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use loshu_bits::Bits;
use loshu_proof::{Case, Cells, Lemma, Pair, Pattern, Reply};
use loshu_rules::{Cell, PerPlayer, Player};
use smallvec::SmallVec;
use std::sync::OnceLock;

use super::board::Board;
use super::journal::{Journal, Record};
use super::node::{Line, Node, Removal};
use super::table::{Fact, Plan};
use super::threats::Sequence;

/// The opponent's plan against some of the mover's moves.
#[derive(Clone)]
pub struct Answer<B> {
    pub plan: Plan<B>,
    /// The moves that it refutes.
    pub moves: B,
}

pub struct Facts<B> {
    pub board: Board<B>,
    journal: Option<Mutex<Journal>>,
    /// For each player and line, once it has been needed, the fact that holding it wins.
    whole_lines: PerPlayer<Vec<OnceLock<Arc<Fact<B>>>>>,
}

fn listed<B: Bits>(cells: B) -> Cells {
    cells.ones().map(|cell| cell as u16).collect()
}

impl<B: Bits> Facts<B> {
    pub fn new(board: Board<B>, journal: Option<Journal>) -> Self {
        let whole_lines = PerPlayer::from_fn(|player| vec![OnceLock::new(); board.sides[player].salts.len()]);
        Self { board, journal: journal.map(Mutex::new), whole_lines }
    }

    pub fn journal(&self) -> Option<MutexGuard<'_, Journal>> {
        self.journal.as_ref().map(|journal| journal.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn fact(
        &self,
        hero: Player,
        pattern: Result<Pattern<B>, String>,
        lemma: impl FnOnce() -> Lemma,
    ) -> Arc<Fact<B>> {
        let pattern = pattern.expect("the search meets the conditions of each rule that it uses");
        let record = self.journal.is_some().then(|| Record::Lemma(lemma()));
        let id = record.zip(self.journal()).map_or(0, |(record, mut journal)| journal.add(&record));
        Arc::new(Fact { hero, pattern, id })
    }

    /// `hero` takes the last cell of a line.
    pub fn completion(&self, hero: Player, line: u16, cell: Cell) -> Plan<B> {
        let derive = || {
            self.fact(hero, self.board.sides[hero].calculus.threats(&[], line), || Lemma::Threats {
                threats: Vec::new(),
                line,
            })
        };
        Plan {
            cell: Some(cell as u16),
            fact: self.whole_lines[hero][usize::from(line)].get_or_init(derive).clone(),
        }
    }

    #[inline(always)]
    pub fn threats(&self, hero: Player, Sequence { first, threats, line }: Sequence) -> Plan<B> {
        let pattern = self.board.sides[hero].calculus.threats(&threats, line);
        Plan { cell: Some(first as u16), fact: self.fact(hero, pattern, || Lemma::Threats { threats, line }) }
    }

    #[inline(always)]
    pub fn pairs(&self, hero: Player, pairs: Vec<Pair>, rest: Option<&Fact<B>>) -> Arc<Fact<B>> {
        let pattern = self.board.sides[hero].calculus.pairs(&pairs, rest.map(|rest| &rest.pattern));
        self.fact(hero, pattern, || Lemma::Pairs { pairs, rest: rest.map(|rest| rest.id) })
    }

    /// The fact that `hero` blocks all of `lines`, if their potential is low enough.
    pub fn potential(&self, hero: Player, lines: &[Line<B>]) -> Option<Arc<Fact<B>>> {
        let sets: Vec<B> = lines.iter().map(|line| line.rest).collect();
        let pattern = self.board.sides[hero].calculus.potential(&sets).ok()?;
        Some(self.fact(hero, Ok(pattern), || Lemma::Potential(sets.into_iter().map(listed).collect())))
    }

    /// `plan`, carried over by the first symmetry under which it is `wanted`. It will have to do without
    /// the cells `taken`.
    pub fn turned(
        &self,
        plan: &Plan<B>,
        taken: B,
        is_wanted: impl Fn(B, &Pattern<B>) -> bool,
    ) -> Option<Plan<B>> {
        let Fact { hero, pattern, id } = &*plan.fact;
        self.board.symmetries.iter().enumerate().skip(1).find_map(|(symmetry, turn)| {
            (pattern.zone() | plan.reply())
                .ones()
                .all(|cell| !taken.contains(turn.image(cell)))
                .then_some(())?;
            let cell = plan.cell.map(|cell| turn.image(cell.into()));
            let image =
                self.board.image(*hero, symmetry, pattern).filter(|image| is_wanted(B::of(cell), image))?;
            let fact = self.fact(*hero, Ok(image), || Lemma::Image { symmetry, lemma: *id });
            Some(Plan { cell: cell.map(|cell| cell as u16), fact })
        })
    }

    /// The answer to `weak`, made from one that refutes `strong`, which lies on all of its lines.
    #[inline(always)]
    pub fn swapped(&self, plan: &Plan<B>, weak: Cell, strong: Cell) -> Answer<B> {
        let (cells, Fact { hero, pattern, id }) = ([weak as u16, strong as u16], &*plan.fact);
        let fact = match pattern.zone().contains(weak) {
            true => self.fact(*hero, self.board.sides[*hero].calculus.swap(cells, pattern), || Lemma::Swap {
                cells,
                lemma: *id,
            }),
            false => plan.fact.clone(),
        };
        let cell = plan.cell.map(|cell| if cell == cells[0] { cells[1] } else { cell });
        Answer { plan: Plan { cell, fact }, moves: B::single(weak) }
    }

    /// The fact made of `cases`, which share no moves, and `otherwise` for all other moves.
    #[inline(always)]
    pub fn answers(&self, cases: &[Answer<B>], otherwise: &Plan<B>) -> Arc<Fact<B>> {
        let hero = otherwise.fact.hero;
        let replies: SmallVec<[Reply<B>; 16]> = cases
            .iter()
            .map(|Answer { plan, moves }| Reply {
                moves: *moves,
                cell: plan.reply(),
                then: &plan.fact.pattern,
            })
            .collect();
        let pattern =
            self.board.sides[hero].calculus.answer(&replies, otherwise.reply(), &otherwise.fact.pattern);
        self.fact(hero, pattern, || {
            let case = |(plan, moves): (&Plan<B>, B)| Case {
                moves: listed(moves),
                reply: plan.cell,
                lemma: plan.fact.id,
            };
            Lemma::Answer(
                cases
                    .iter()
                    .map(|case| (&case.plan, case.moves))
                    .chain([(otherwise, B::EMPTY)])
                    .map(case)
                    .collect(),
            )
        })
    }

    /// The plan for a node before its reduction, from that for `node` after it.
    #[inline(always)]
    pub fn unreduced(&self, node: &Node<B>, removed: &[Removal], mut plan: Plan<B>) -> Plan<B> {
        let hero = plan.fact.hero;
        if hero != node.attacker && !removed.is_empty() {
            plan.fact =
                self.pairs(hero, removed.iter().map(|removal| removal.cells).collect(), Some(&plan.fact));
            return plan;
        }
        for &Removal { cells: [gap, gain], threat } in removed.iter().rev() {
            if let Some(line) = threat.filter(|_| plan.fact.pattern.held().contains(gain.into())) {
                let blocked = Answer { plan, moves: B::single(gap.into()) };
                plan = Plan {
                    cell: Some(gain),
                    fact: self.answers(&[blocked], &self.completion(hero, line, gap.into())),
                };
            }
        }
        plan
    }
}
