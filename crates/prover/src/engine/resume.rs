//! Fills the table from the journal of an earlier run. Each fact is derived again, so damage costs only time.

use std::sync::Arc;

use loshu_bits::Bits;
use loshu_proof::{Allowance, Lemma};
use loshu_rules::{Error, Player};
use rustc_hash::FxHashMap;

use super::Shared;
use super::journal::{Milestone, Progress};
use super::table::{Entry, Fact, MAX_COST, Plan, State};

/// The facts that have been derived, by their hero and their place in the journal.
type Known<B> = FxHashMap<(Player, usize), Arc<Fact<B>>>;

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
