//! Stopping, resuming, and little memory.

use std::fmt::Display;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use loshu_limits::{Resources, Watch};
use loshu_prover::{Attempt, Prover, prove};
use loshu_rules::{AnyGame, Error, ErrorKind, Game};
use loshu_search::Verdict;

use crate::{ONE_THREAD, situation};

/// An attempt that is stopped after some rounds of its search.
fn attempt_for(spec: &str, rounds: u32, journal: &Path) -> Result<Attempt, Error> {
    let (game, heard, cancel) = (AnyGame::load(spec).unwrap(), AtomicU32::new(0), AtomicBool::new(false));
    let listen = |_: &dyn Display| cancel.store(heard.fetch_add(1, Relaxed) >= rounds, Relaxed);
    let watch = Watch { cancel: Some(&cancel), progress: Some(&listen), deadline: None };
    prove(&game, &situation(&game.start()), Some(journal), &ONE_THREAD, &watch)
}

#[test]
fn a_stopped_search_gives_its_bounds_and_is_resumed_even_from_a_torn_journal() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    let stopped = attempt_for("mnk:10,5,5", 5, &journal).unwrap();
    let value = stopped.solution.value;
    assert_eq!((value.worst().0, value.best().0, stopped.solution.best), (Verdict::Draw, Verdict::Win, None));
    assert!(stopped.proof.is_none() && !stopped.solution.complete);

    let mut bytes = std::fs::read(&journal).unwrap();
    bytes.truncate(bytes.len() - 3);
    let middle = bytes.len() / 2;
    let mut damaged = bytes.clone();
    damaged[middle..middle + 64].iter_mut().for_each(|byte| *byte ^= 1);
    let [resumed, after_damage] = [bytes, damaged].map(|bytes| {
        std::fs::write(&journal, bytes).unwrap();
        attempt_for("mnk:10,5,5", u32::MAX, &journal).unwrap()
    });
    // The journal is now that of another question, so it is started afresh.
    attempt_for("mnk:8,4,4", 4, &journal).unwrap();
    let afresh = attempt_for("mnk:10,5,5", u32::MAX, &journal).unwrap();
    let work = [&resumed, &afresh].map(|attempt| (attempt.resumed, attempt.solution.nodes));
    assert!(
        work[0].0 > 0 && work[1].0 == 0 && work[0].1 + stopped.solution.nodes / 3 < work[1].1,
        "{work:?}"
    );
    assert_eq!([resumed, after_damage].map(|attempt| attempt.proof.unwrap().claim.winner), [None; 2]);
}

#[test]
fn a_file_that_is_no_journal_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes");
    std::fs::write(&path, "my notes").unwrap();
    assert!(attempt_for("tictactoe", 9, &path).err().unwrap().message().contains("not a journal"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), "my notes");
}

#[test]
fn little_memory_costs_time_until_the_proof_itself_does_not_fit() {
    let (game, scant) =
        (AnyGame::load("mnk:7,4,4").unwrap(), Resources { memory: Some(1 << 20), ..ONE_THREAD });
    let solution = Prover::new(&game, &scant).solve(&game.start(), &Watch::default()).unwrap();
    assert_eq!(solution.value.verdict(), Some(Verdict::Draw));
    for game in [game, AnyGame::load("connect4:5x5").unwrap()] {
        let error = prove(&game, &situation(&game.start()), None, &scant, &Watch::default()).err().unwrap();
        assert_eq!((error.kind(), error.message().contains("does not fit")), (ErrorKind::Declined, true));
    }
}
