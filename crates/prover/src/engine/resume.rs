//! What a run leaves in its journal for the next, and how that fills its table. Each fact is derived again, so
//! damage costs only time.

use std::sync::Arc;

use loshu_bits::Bits;
use loshu_proof::{Allowance, Lemma};
use loshu_rules::{Error, Player};
use rustc_hash::FxHashMap;

use super::Shared;
use super::journal::{Milestone, Progress, Record};
use super::table::{Entry, Fact, MAX_COST, Plan, State};

/// A position that has taken fewer others than this is left out.
const MILESTONE_WORK: u32 = 8;

/// The facts that have been derived, by their hero and their place in the journal.
type Known<B> = FxHashMap<(Player, usize), Arc<Fact<B>>>;

/// Notes `entry` in the journal if it has taken some work: when it is settled, and before that each time that its
/// work has grown by about a quarter.
pub fn note_milestone<B: Bits>(shared: &Shared<B>, key: u64, entry: &Entry<B>, work_before: u32) {
    let progress = match &entry.state {
        _ if entry.work < MILESTONE_WORK => return,
        State::Settled(Plan { cell, fact }) => {
            Progress::Settled { hero_is_x: fact.hero == Player::X, cell: *cell, lemma: fact.id }
        }
        // One of the leading digits has changed.
        State::Open(costs) if entry.work ^ work_before > entry.work / 4 => Progress::Open(*costs),
        State::Open(_) => return,
    };
    if let Some(mut journal) = shared.facts.journal() {
        journal.add(&Record::Milestone(Milestone { key, work: entry.work, progress }));
    }
}

/// Stores the last milestone of each position, until the `allowance` is spent. Returns how many that was.
pub fn restore<B: Bits>(shared: &Shared<B>, milestones: &[Milestone], mut allowance: Allowance) -> usize {
    let (Some(mut journal), board) = (shared.facts.journal(), &shared.facts.board) else { return 0 };
    let (mut known, mut restored) = (Known::default(), 0);
    for &Milestone { key, work, progress } in milestones.iter().rev() {
        if shared.table.read(key, |_| ()).is_some() {
            continue;
        }
        let state = match progress {
            Progress::Open(costs) => {
                let is_sane = |cost| (0.0..=MAX_COST).contains(cost);
                (is_sane(&costs.success) && is_sane(&costs.failure)).then_some(State::Open(costs))
            }
            Progress::Settled { hero_is_x, cell, lemma } => {
                let hero = if hero_is_x { Player::X } else { Player::O };
                let calculus = &board.sides[hero].calculus;
                let derive = |known: &mut Known<B>, id, lemma: Lemma| {
                    allowance.spend(2 * (size_of::<Fact<B>>() + calculus.other_lines().len()))?;
                    let image =
                        |symmetry, pattern: &_| board.image(hero, symmetry, pattern).ok_or_else(String::new);
                    let pattern =
                        calculus.derive(&lemma, |id| known.get(&(hero, id)).map(|fact| &fact.pattern), image);
                    known.insert(
                        (hero, id),
                        Arc::new(Fact { hero, pattern: pattern.map_err(Error::new)?, id }),
                    );
                    Ok(())
                };
                let walked =
                    journal.walk(lemma, &mut known, |known, id| known.contains_key(&(hero, id)), derive);
                let is_sound = walked.is_ok() && cell.is_none_or(|cell| usize::from(cell) < board.cells);
                is_sound.then(|| State::Settled(Plan { cell, fact: known[&(hero, lemma)].clone() }))
            }
        };
        if let Some(state) = state {
            shared.table.store(key, Entry::brief(state, work));
            restored += 1;
        } else if allowance.is_spent() {
            break;
        }
    }
    restored
}
