use std::collections::HashSet;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use loshu_rules::{AnyGame, AnyPosition, Board, Error, ErrorKind, Game, Outcome, Symmetry};
use loshu_search::{AnySolver, Precision, Value, Verdict};
use loshu_table::{Building, Built, ByOutcome, Listing, Resources, Table, Values, Watch};
use loshu_testkit::{Rng, all_values, for_random_cases, random_piece_game, random_rules, reachable};
use tempfile::TempDir;

const EXACT: Building = Building { exact: true, depth: None };

/// A game, and a place for its table.
struct Bench {
    game: AnyGame,
    path: PathBuf,
    _folder: TempDir,
}

impl Bench {
    fn new(game: AnyGame) -> Self {
        let folder = TempDir::new().unwrap();
        Self { game, path: folder.path().join("table"), _folder: folder }
    }

    fn of(spec: &str) -> Self {
        Self::new(AnyGame::load(spec).unwrap())
    }

    fn partial(&self) -> PathBuf {
        self.path.with_extension("partial")
    }

    fn build(&self, building: Building) -> Built {
        building.run(&self.game, &self.path, &Resources::default(), &Watch::default()).unwrap()
    }

    /// Interrupts a build at its report with this number.
    fn interrupt(&self, building: Building, report: usize) -> Error {
        let (cancel, reports) = (AtomicBool::new(false), AtomicUsize::new(1));
        let listen = |_: &dyn Display| {
            _ = cancel.fetch_or(reports.fetch_add(1, Ordering::Relaxed) >= report, Ordering::Relaxed)
        };
        let watch = Watch { cancel: Some(&cancel), progress: Some(&listen), deadline: None };
        building.run(&self.game, &self.path, &Resources::default(), &watch).unwrap_err()
    }

    fn values(&self) -> Result<Values, Error> {
        Table::open(&self.path)?.values_for(&self.game, &Resources::default())
    }
}

#[test]
fn each_board_is_listed_once_at_its_ply() {
    for_random_cases(100, |rng| {
        // A wide board has another kind of key.
        let (cells, last) = if rng.bool() { (8, rng.usize(..12)) } else { (80, rng.usize(..3)) };
        let (set, first, finished) = (random_rules(rng, cells), rng.usize(..3), rng.bool());
        let (game, listing) =
            (AnyGame::from(set.game), Listing { symmetry: Symmetry::None, plies: first..=last, finished });
        let describe = |position: &AnyPosition, row: &mut [i8]| {
            let owners = (0..row.len()).map(|cell| position.as_placement().owner(cell));
            row.iter_mut()
                .zip(owners)
                .for_each(|(sign, owner)| *sign = owner.map_or(0, |owner| 1 - 2 * owner as i8));
        };
        let rows = listing.rows(&game, describe, &Resources::default(), &Watch::default()).unwrap();
        let mut boards = rows.chunks(game.cell_count()).map(|row| Board::from_signs(row).unwrap());
        let mut positions = HashSet::from([game.start()]);
        for ply in 0..=last {
            let wanted = positions
                .iter()
                .filter(|position| ply >= first && (finished || game.outcome(position).is_none()));
            let mut wanted: Vec<_> = wanted.map(|position| game.board(position)).collect();
            let mut listed: Vec<_> = boards.by_ref().take(wanted.len()).collect();
            listed.sort();
            wanted.sort();
            assert_eq!(listed, wanted, "{}", set.text);
            let after = |position| {
                game.moves(position).into_iter().map(|choice| game.play(position, choice)).collect::<Vec<_>>()
            };
            positions = positions.iter().filter(|_| ply < last).flat_map(after).collect();
        }
        assert_eq!(boards.next(), None, "{}", set.text);
    });
}

#[test]
fn tables_and_books_agree_with_value_iteration() {
    for_random_cases(100, |rng| {
        let (text, game) = if rng.bool() {
            random_piece_game(rng)
        } else {
            let set = random_rules(rng, 8);
            (set.text, set.game.into())
        };
        let (bench, depth) = (Bench::new(game), rng.bool().then(|| rng.usize(..5)));
        let (game, summary) = (&bench.game, bench.build(Building { exact: rng.bool(), depth }).summary);
        let precision = if summary.exact { Precision::Exact } else { Precision::Result };
        let in_memory = Values::solve(game, precision, &Resources::default(), &Watch::default()).unwrap();
        let (in_file, truths) = (bench.values().unwrap(), all_values(game));
        let truth = |position: &AnyPosition| {
            let wins = |winner| if winner == game.to_move(position) { Verdict::Win } else { Verdict::Loss };
            Value::exact(
                truths[position].winner.map_or(Verdict::Draw, wins),
                truths[position].plies.unwrap_or(0),
            )
        };
        let agrees = |value: Value, truth: Value| {
            assert!(
                value == truth || !value.is_exact() && !summary.exact && value.verdict() == truth.verdict(),
                "{text}"
            );
        };
        let (all, mut outcomes) = (reachable(game), ByOutcome::default());
        assert_eq!(all.len(), truths.len(), "{text}");
        for position in &all[..summary.outcomes.total() as usize] {
            outcomes[truths[position].winner.map_or(Outcome::Draw, Outcome::Won)] += 1;
            for values in [&in_file, &in_memory] {
                let solution = values.solution(position, precision).unwrap().expect(&text);
                agrees(solution.value, truth(position));
                assert_eq!(solution.best.is_none(), game.outcome(position).is_some());
                solution
                    .best
                    .inspect(|&best| agrees(solution.value, truth(&game.play(position, best)).before_move()));
            }
            let worths = in_memory.analysis(position, precision).unwrap().unwrap().moves;
            assert_eq!(
                Vec::from_iter(worths.iter().map(|&(choice, _)| choice)),
                game.moves(position),
                "{text}"
            );
            for (choice, worth) in worths {
                agrees(worth, truth(&game.play(position, choice)).before_move());
            }
        }
        assert_eq!(summary.outcomes, outcomes, "{text}");
        for position in all[summary.outcomes.total() as usize..]
            .iter()
            .filter(|position| game.outcome(position).is_none())
        {
            assert_eq!((depth.is_some(), in_file.value(position)), (true, Ok(None)), "{text}");
        }
    });
}

/// Boards large enough for several strips and tiles in a block.
#[test]
fn larger_tables_agree_with_search_and_resume_to_the_same_bytes() {
    for (spec, exact) in
        [("mnk:5,4,4", false), ("mnk:6,3,3+misere", true), ("connect4:5x5", true), ("connect4:6x4", false)]
    {
        let (bench, building) = (Bench::of(spec), Building { exact, depth: None });
        let (game, fresh, bytes) = (&bench.game, bench.build(building), fs::read(&bench.path).unwrap());
        let error = bench.interrupt(building, game.cell_count() + 12);
        assert!(
            error.kind() == ErrorKind::Declined && error.to_string().contains("goes on from there"),
            "{error}"
        );
        assert!(fs::read(&bench.path).unwrap() == bytes, "the earlier table stays");
        assert_eq!((fresh.resumed, bench.build(building).resumed), (false, true));
        assert!(fs::read(&bench.path).unwrap() == bytes && !bench.partial().exists(), "{spec}");

        let (values, solver) = (bench.values().unwrap(), AnySolver::new(game, &Resources::default()));
        let (mut rng, precision) =
            (Rng::with_seed(1), if exact { Precision::Exact } else { Precision::Result });
        for plies in (0..300).map(|probe| 6 + probe % 12) {
            let position = loshu_testkit::random_position(&mut rng, game, plies);
            let (read, found) = (
                values.value(&position).unwrap().unwrap(),
                solver.solve(&position, precision, &Watch::default()).value,
            );
            assert!(
                if exact { read == found } else { read.verdict() == found.verdict() },
                "{spec} {position:?}"
            );
        }
    }
}

#[test]
fn a_book_resumes_its_searches() {
    let (bench, building) = (Bench::of("connect4:5x4"), Building { exact: true, depth: Some(4) });
    let fresh = bench.build(building);
    bench.interrupt(building, 60);
    let searches = AtomicUsize::new(0);
    let listen = |status: &dyn Display| {
        _ = searches.fetch_add(status.to_string().contains("searched").into(), Ordering::Relaxed)
    };
    let watch = Watch { progress: Some(&listen), ..Watch::default() };
    let resumed = building.run(&bench.game, &bench.path, &Resources::default(), &watch).unwrap();
    assert_eq!((resumed.resumed, resumed.summary.outcomes), (true, fresh.summary.outcomes));
    // Ply 4 has 345 positions, which are 177 up to the mirror.
    assert!((100..130).contains(&searches.into_inner()));
}

#[test]
fn a_partial_file_that_does_not_fit_is_not_trusted() {
    let bench = Bench::of("mnk:4,4,3");
    let (summary, bytes) = (bench.build(EXACT).summary, fs::read(&bench.path).unwrap());
    bench.interrupt(Building::default(), 28);
    assert!(!bench.build(EXACT).resumed, "it was for results only");
    for place in (1..20).map(|part| bytes.len() * part / 20) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 4;
        fs::write(bench.partial(), damaged).unwrap();
        assert_eq!(bench.build(EXACT).summary, summary);
        assert!(fs::read(&bench.path).unwrap() == bytes);
    }
    fs::write(bench.partial(), "someone's notes").unwrap();
    let error = EXACT.run(&bench.game, &bench.path, &Resources::default(), &Watch::default()).unwrap_err();
    assert!(error.message().contains("is in the way"));
    assert_eq!(fs::read_to_string(bench.partial()).unwrap(), "someone's notes");
}

#[test]
fn every_flipped_byte_and_every_cut_is_noticed() {
    for (spec, depth) in [("mnk:3,2,2", None), ("notakto:1", None), ("tictactoe", Some(2))] {
        let bench = Bench::of(spec);
        bench.build(Building { exact: true, depth });
        let bytes = fs::read(&bench.path).unwrap();
        for place in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[place] ^= 1 << (place % 8);
            for damaged in [&flipped[..], &bytes[..place], &[&bytes[..], &bytes[place..]].concat()] {
                fs::write(&bench.path, damaged).unwrap();
                assert_eq!(
                    bench.values().err().map(|error| error.kind()),
                    Some(ErrorKind::BadInput),
                    "{spec} {place}"
                );
            }
        }
    }
}

#[test]
fn a_table_serves_the_same_rules_under_any_name_and_no_others() {
    let specs = [
        "tictactoe",
        "tictactoe+misere",
        "tictactoe+gravity",
        "mnk:3,3,2",
        "fifteen",
        "tictactoe+most-lines",
        "tictactoe+maker-breaker",
        "tictactoe+wild",
        "tictactoe+last:1",
        "tictactoe+last:2",
        "morris",
        "achi",
        "notakto:1",
        "treblecross:9",
        "treblecross:9+misere",
    ];
    for own in specs {
        let mut bench = Bench::of(own);
        bench.build(Building::default());
        for other in specs {
            bench.game = AnyGame::load(other).unwrap();
            let refusal = bench.values().err().map(|error| error.message().contains("is for other rules"));
            assert_eq!(refusal, (own != other).then_some(true), "{own} {other}");
        }
    }
    let mut bench = Bench::of("tictactoe");
    bench.build(Building::default());
    bench.game = AnyGame::from_toml("board = '.../.../...'\nlines.in_a_row = 3").unwrap();
    assert!(bench.values().is_ok());
}

#[test]
fn what_cannot_fit_is_refused_and_leaves_nothing() {
    for spec in ["connect4", "mnk:5,5,4", "gomoku", "gomoku+last:5"] {
        let (bench, resources) =
            (Bench::of(spec), Resources { memory: Some(64 << 20), ..Resources::default() });
        let error =
            Building::default().run(&bench.game, &bench.path, &resources, &Watch::default()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Declined && error.message().contains("of memory"),
            "{spec}: {error}"
        );
        assert!(!bench.path.exists() && !bench.partial().exists());
    }
}

/// How many unfinished classes are lost, drawn and won for the mover.
fn verdicts(spec: &str, symmetry: Symmetry) -> [usize; 3] {
    let (bench, mut counts) = (Bench::of(spec), [0; 3]);
    bench.build(Building::default());
    let mut csv = Vec::new();
    bench.values().unwrap().write_csv(symmetry, &mut csv, &Resources::default(), &Watch::default()).unwrap();
    for row in String::from_utf8(csv).unwrap().lines().skip(1).filter(|row| !row.ends_with(",0")) {
        counts[[",loss,", ",draw,", ",win,"].iter().position(|result| row.contains(result)).unwrap()] += 1;
    }
    counts
}

#[test]
fn an_export_has_each_position_with_its_value() {
    for_random_cases(40, |rng| {
        let set = random_rules(rng, 7);
        let (game, resources, watch) = (AnyGame::from(set.game), Resources::default(), Watch::default());
        let mut csv = Vec::new();
        let values = Values::solve(&game, Precision::Exact, &resources, &watch).unwrap();
        values.write_csv(Symmetry::None, &mut csv, &resources, &watch).unwrap();
        let row = |(position, truth): (AnyPosition, loshu_testkit::Truth)| {
            let (board, mover) = (game.board(&position).written(game.layout()), game.to_move(&position));
            let result = truth.winner.map_or("draw", |winner| if winner == mover { "win" } else { "loss" });
            let plies = truth.winner.and(truth.plies).map_or(String::new(), |plies| plies.to_string());
            format!("{board},{mover},{},{result},{plies}", position.as_placement().ply())
        };
        let mut wanted: Vec<String> = all_values(&game).into_iter().map(row).collect();
        let mut rows: Vec<&str> = str::from_utf8(&csv).unwrap().lines().skip(1).collect();
        wanted.sort();
        rows.sort();
        assert_eq!(rows, wanted, "{}", set.text);
    });
}

#[test]
fn published_values_of_games_that_loop() {
    // With the 15 finished classes, 29 are lost.
    assert_eq!(verdicts("lgame", Symmetry::Board), [14, 1261, 1006]);
    assert_eq!(verdicts("tictactoe+last:3", Symmetry::None), [24_268, 13_193, 78_613]);
}

/// Tables that version 1 of the format wrote.
#[test]
fn saved_samples_still_read() {
    for sample in ["dense", "gravity", "listed", "book"] {
        let table = Table::open(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/{sample}-v1.table")),
        )
        .unwrap();
        let (game, held) = (table.game().clone(), table.summary().outcomes.total() as usize);
        let (values, solver) = (
            table.values_for(&game, &Resources::default()).unwrap(),
            AnySolver::new(&game, &Resources::default()),
        );
        let truth =
            |position: &AnyPosition| solver.solve(position, Precision::Exact, &Watch::default()).value;
        for position in &reachable(&game)[..held] {
            let solution = values.solution(position, Precision::Exact).unwrap().unwrap();
            assert_eq!(solution.value, truth(position), "{sample}");
            solution
                .best
                .inspect(|&best| assert_eq!(truth(&game.play(position, best)).before_move(), solution.value));
        }
    }
}
