//! The dense engine against the hashed one, on random rules and on splits that it would not choose.

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, Symmetry};
use loshu_testkit::{Rng, RuleSet, for_random_cases, random_rules};

use super::kernels::tests::CPUS;
use super::{Burnside, Plan, Split};
use crate::work::Work;
use crate::{Counting, hashed};

/// A random game with any of its splits.
fn random_plan(rng: &mut Rng, max_cells: usize, depth: Option<usize>) -> (RuleSet, Plan) {
    loop {
        let set = random_rules(rng, max_cells);
        if let Some(Plan { rules, .. }) = Plan::new(&set.game, depth) {
            let split = rng.choice(Split::candidates(&rules, &set.game.full_group())).unwrap();
            assert!(split.suits(&rules), "{}", set.text);
            return (set, Plan::with(rules, split));
        }
    }
}

fn random_resources(rng: &mut Rng) -> Resources {
    Resources { threads: Some(rng.usize(1..=2)), cpu: rng.choice(CPUS).unwrap(), memory: None }
}

#[test]
fn counts_agree_with_the_hashed_engine() {
    for_random_cases(250, |rng| {
        let depth = Some(rng.usize(..30)).filter(|&depth| depth < 8);
        let max_cells = rng.choice([4, 9, 9, 12, 12, 14]).unwrap();
        let (set, plan) = random_plan(rng, max_cells, depth);
        let symmetry = rng.choice([Symmetry::None, Symmetry::Board, Symmetry::Full]).unwrap();
        let games = symmetry == Symmetry::None && plan.rules.any_order();
        let game = AnyGame::from(set.game);
        if game.group(symmetry).order() <= 100u8.into() {
            let burnside = Burnside::new(&plan.rules, &game.group(symmetry)).unwrap();
            let both = Work::run(&random_resources(rng), &Watch::default(), |work| {
                Ok((
                    plan.census(&burnside, games, work)?,
                    hashed::census(&game, &Counting { symmetry, games, depth }, work)?,
                ))
            });
            let (dense, hashed) = both.unwrap();
            assert_eq!(dense, hashed, "{}{symmetry:?}", set.text);
        }
    });
}
