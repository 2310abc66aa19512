//! The players that learn.

mod menace;
#[cfg(feature = "network")]
mod network;

use loshu_play::Arena;
use loshu_rules::{AnyGame, Reader, Setup};
use loshu_search::{AnySolver, Resources};

fn in_arena<R>(spec: &str, test: impl FnOnce(&Arena) -> R) -> R {
    let game = AnyGame::load(spec).unwrap();
    let solver = AnySolver::new(&game, &Resources { threads: Some(1), ..Resources::default() });
    test(&Arena::new(&Reader::new(&game, &Setup::default()).unwrap(), &solver))
}

/// Asserts that each change to `text` makes `read` fail with some words.
fn assert_damage_is_named(
    text: &str,
    read: impl Fn(&str) -> Option<loshu_rules::Error>,
    changes: &[(&str, &str, &str)],
) {
    assert_eq!(read(text), None);
    assert!(read(&text[..text.len() / 2]).unwrap().message().contains("damaged"));
    for (from, to, words) in changes {
        assert!(text.contains(from), "{from}");
        let error = read(&text.replacen(from, to, 1)).unwrap();
        assert!(error.message().contains(words), "{to}: {error}");
    }
}
