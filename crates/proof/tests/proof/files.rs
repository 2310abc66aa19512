//! A saved proof, and what the checker says when it is damaged.

use loshu_limits::{Resources, Watch};
use loshu_proof::Proof;
use loshu_rules::AnyGame;

use crate::support::{accepted, checked};

const SAMPLE: &str = include_str!("tictactoe.proof");

#[test]
fn the_saved_sample_is_read_however_it_was_saved() {
    assert_eq!(accepted(SAMPLE).unwrap().to_string(), SAMPLE);
    let windows = format!("\u{feff}\r\n{}", SAMPLE.replace('\n', " \r\n\r\n"));
    assert_eq!(accepted(&windows).unwrap().to_string(), SAMPLE);
}

#[test]
fn a_proof_comes_back_from_a_compressed_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.zst");
    accepted(SAMPLE).unwrap().save(&path).unwrap();
    assert!(!std::fs::read(&path).unwrap().starts_with(b"{"));
    let proof = Proof::load(&path, &Resources::default(), &Watch::default()).unwrap();
    checked(&proof).unwrap();
    assert_eq!(proof.to_string(), SAMPLE);
}

#[test]
fn every_truncation_is_rejected() {
    for length in 0..SAMPLE.trim_end().len() {
        assert!(accepted(&SAMPLE[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_fault_is_named_with_its_step() {
    let faults = [
        ("\"version\":1", "\"version\":2", "the claim: its version is not 1"),
        ("\"tictactoe\"", "\"tictactoe+misere\"", "the claim: its `goal` is not that of the game"),
        ("\"tictactoe\"", "\"rules.toml\"", "the claim: there is no game"),
        ("[[0,1,2],", "[", "the claim: its `lines` is not that of the game"),
        ("\"winner\":null", "\"winner\":\"X\"", "the claim: a win needs the half of X and no other"),
        ("half X\nS0 steal\n", "", "the claim: a draw needs the half of X and then that of O"),
        ("S0 steal", "S0 steal 0-1", "half X, S0: X has no line to match"),
        ("S0 steal", "S0 mirror 0-8 1-7 2-6 3-5", "half X, S0: an empty cell has no partner"),
        ("symmetry 2 1 0", "symmetry 1 2 0", "G0: it is not a symmetry"),
        ("L0 pairs 2-5", "L0 pairs 2-7", "half O, L0: the pair 7-8 has a cell that is already in use"),
        ("L11 pairs 3-5", "L11 pairs", "half O, S0: play reaches L11, which does not fit: it does not stop"),
        ("L11 pairs 3-5", "L11 potential 3,5 3,4,5 0,1,2", "half O, L11: the potential is not below 1/2"),
        ("L10 answer 2>6>L8", "L10 answer", "half O, L10: the answer to 2 needs that very cell"),
        ("2>6>L8", "2>6>L10", "half O, L10: L10 is not an earlier lemma"),
        ("L15 image G2", "L15 swap 1-7", "half O, L15: it needs a lemma that only blocks"),
        ("S0 go L36", "S0 go 4>L36", "half O, S0: O cannot play 4"),
        ("L0 pairs", "L1 pairs", "line 11: L0 must come next"),
        ("\nend", "\nend\nend", "nothing may follow `end`"),
    ];
    for (right, wrong, reason) in faults {
        assert!(SAMPLE.contains(right), "{right}");
        let error = accepted(&SAMPLE.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.message().contains(reason), "{wrong}: {error}");
    }
}

#[test]
fn other_rules_are_told_from_another_name() {
    let claim = accepted(SAMPLE).unwrap().claim;
    claim.expect_rules_of(&AnyGame::load("mnk:3,3,3").unwrap()).unwrap();
    for other in
        ["tictactoe+misere", "tictactoe+gravity", "tictactoe+maker-breaker", "tictactoe+wild", "fifteen"]
    {
        assert!(claim.expect_rules_of(&AnyGame::load(other).unwrap()).is_err(), "{other}");
    }
}
