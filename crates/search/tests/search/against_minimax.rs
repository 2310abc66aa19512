use loshu_rules::{Game, Placement, Player, Position};
use loshu_search::{Cpu, Precision, Resources, Solver, Value, Verdict, Watch};
use loshu_testkit::{Minimax, Rng, RuleSet, Truth, for_random_cases, random_position, random_rules};

pub fn verdict(truth: Truth, mover: Player) -> Option<Verdict> {
    Some(
        truth
            .winner
            .map_or(Verdict::Draw, |winner| if winner == mover { Verdict::Win } else { Verdict::Loss }),
    )
}

fn random_resources(rng: &mut Rng) -> Resources {
    Resources {
        threads: Some(rng.choice([1, 1, 2, 4]).unwrap()),
        memory: rng.choice([None, Some(1 << 14), Some(100_000), Some(1 << 24)]).unwrap(),
        cpu: rng.choice([Cpu::Portable, Cpu::Avx2, Cpu::Avx512]).unwrap(),
        ..Resources::default()
    }
}

fn compare(
    rules: &str,
    game: &Placement,
    solver: &Solver,
    minimax: &mut Minimax<Placement>,
    position: &Position,
    precision: Precision,
) {
    let mover = game.to_move(position);
    let agrees = |value: Value, truth: Truth| {
        assert_eq!(value.verdict(), verdict(truth, mover), "{rules}\n{position:?}");
        if precision == Precision::Exact || value.plies().is_some() {
            assert_eq!(value.plies(), truth.plies, "{rules}\n{position:?}");
        }
    };
    let solution = solver.solve(position, precision, &Watch::default());
    let analysis = solver.analyze(position, precision, &Watch::default());
    for solution in [solution, analysis.solution] {
        assert!(solution.complete);
        agrees(solution.value, minimax.value(position));
        assert_eq!(solution.best.is_none(), game.outcome(position).is_some(), "{rules}\n{position:?}");
        solution.best.inspect(|&cell| agrees(solution.value, minimax.worth(position, cell)));
    }
    assert_eq!(analysis.moves.iter().map(|&(cell, _)| cell).collect::<Vec<_>>(), game.moves(position));
    for (cell, value) in analysis.moves {
        agrees(value, minimax.worth(position, cell));
    }
}

/// Compares positions that have at most `plies_left` plies to go, through one solver.
fn compare_endings(rng: &mut Rng, RuleSet { text, game }: &RuleSet, plies_left: usize) {
    let (solver, mut minimax) = (Solver::new(game, &random_resources(rng)), Minimax::new(game));
    let earliest = game.max_plies().saturating_sub(plies_left);
    for plies in [rng.usize(earliest..=game.max_plies()), earliest + 2, earliest + 1, earliest] {
        let precision = rng.choice([Precision::Result, Precision::PliesIfCheap, Precision::Exact]).unwrap();
        let position = random_position(rng, game, plies);
        // Where the rules stop play early, few plies to go can still mean very many positions.
        if game.outcome(&position).is_some() || game.playable_cells().len() - position.ply() <= plies_left {
            compare(text, game, &solver, &mut minimax, &position, precision);
        }
    }
}

#[test]
fn small_games_from_the_start() {
    for_random_cases(500, |rng| {
        let cells = rng.usize(1..=10);
        let rules = random_rules(rng, cells);
        compare_endings(rng, &rules, 10);
    });
}

#[test]
fn gravity_games_of_middle_size() {
    for_random_cases(150, |rng| {
        let rules = std::iter::repeat_with(|| random_rules(rng, 30))
            .find(|rules| (1..=6).contains(&rules.game.stacks().len()));
        compare_endings(rng, &rules.unwrap(), 14);
    });
}

#[test]
fn endings_on_every_width_of_board() {
    for_random_cases(120, |rng| {
        let cells = rng.choice([16, 25, 42, 56, 64, 90, 128, 200, 300, 512]).unwrap();
        let rules = random_rules(rng, cells);
        compare_endings(rng, &rules, 8);
    });
}

/// These searches last long enough for helper threads to join.
#[test]
fn threads_agree_with_one_thread() {
    for_random_cases(12, |rng| {
        let spec = rng
            .choice(["connect4:6x5", "connect4:7x4", "mnk:5,4,4", "mnk:4,4,3+misere", "mnk:4,4,3+most-lines"])
            .unwrap();
        let game = Placement::load(spec).unwrap();
        let position = random_position(rng, &game, 2);
        let [alone, together] = [1, 4].map(|threads| {
            let solver = Solver::new(&game, &Resources { threads: Some(threads), ..Resources::default() });
            solver.analyze(&position, Precision::Exact, &Watch::default()).moves
        });
        assert_eq!(alone, together, "{spec} {position:?}");
    });
}
