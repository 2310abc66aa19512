//! The dense engine against the hashed one and plain minimax, on random rules and on splits that it would not choose.

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, Game, Outcome, Symmetry};
use loshu_search::{Value, Verdict};
use loshu_testkit::{Minimax, Rng, RuleSet, for_random_cases, random_rules, reachable};

use super::kernels::tests::CPUS;
use super::{Burnside, Plan, Split};
use crate::build::{Engine, write};
use crate::file::partial_path;
use crate::header::{Header, Layout};
use crate::work::Work;
use crate::{ByOutcome, Counting, Table, hashed};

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
    Resources { threads: Some(rng.usize(1..=2)), cpu: rng.choice(CPUS).unwrap(), ..Resources::default() }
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

#[test]
fn values_agree_with_minimax_in_memory_and_in_a_file_and_after_resuming() {
    for_random_cases(120, |rng| {
        let max_cells = rng.choice([4, 8, 9, 10]).unwrap();
        let (RuleSet { text, game }, Plan { rules, split, .. }) = random_plan(rng, max_cells, None);
        let (plan, exact, resources) =
            (|| Plan::with(rules.clone(), split.clone()), rng.bool(), random_resources(rng));
        let (folder, watch) = (tempfile::tempdir().unwrap(), Watch::default());
        let (path, layout) = (folder.path().join("table"), Layout::Dense(split.clone()));
        let header = Header { game: String::new(), rules: Some(text.clone()), exact, depth: None, layout };
        let build = || {
            Work::run(&resources, &watch, |work| write(Engine::Dense(plan()), &header, &path, work)).unwrap()
        };

        let (built, whole) = (build(), std::fs::read(&path).unwrap());
        std::fs::write(partial_path(&path), &whole[..rng.usize(..=whole.len())]).unwrap();
        assert_eq!(
            (build().summary, std::fs::read(&path).unwrap()),
            (built.summary.clone(), whole),
            "{text}"
        );

        let in_memory = Work::run(&resources, &watch, |work| plan().solve(exact, work)).unwrap();
        let in_file = Table::open(&path).unwrap().values_for(&game.clone().into(), &resources).unwrap();
        let (mut minimax, mut outcomes) = (Minimax::new(&game), ByOutcome::default());
        for position in reachable(&game) {
            let truth = minimax.value(&position);
            outcomes[truth.winner.map_or(Outcome::Draw, Outcome::Won)] += 1;
            let wins = |winner| if winner == game.to_move(&position) { Verdict::Win } else { Verdict::Loss };
            let truth = Value::exact(truth.winner.map_or(Verdict::Draw, wins), truth.plies.unwrap_or(0));
            if game.outcome(&position).is_none() {
                let read = in_file.value(&loshu_rules::AnyPosition::Placement(position)).unwrap().unwrap();
                for value in [read, in_memory.value(&position).unwrap()] {
                    assert_eq!(value.verdict(), truth.verdict(), "{text}{position:?}");
                    assert!(value == truth || !exact && !value.is_exact(), "{text}{position:?}: {value}");
                }
            }
        }
        let unwritten = Work::run(&resources, &watch, |work| plan().build(exact, None, work)).unwrap();
        assert_eq!([built.summary.outcomes, unwritten], [outcomes; 2], "{text}");
    });
}
