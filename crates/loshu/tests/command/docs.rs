//! Runs the `console` blocks of the manual.
//!
//! A page's commands run in order, in one empty folder, through `sh`. What each prints, on both streams, must
//! be what the page shows, where `...` on a line of its own stands for any lines and `[..]` for any text within
//! one. A block of another language is saved first if the line before it is `<!-- file: NAME -->`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::harness::{Folder, PROGRAM};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root.join("README.md")])
        .collect()
}

fn line_matches(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once("[..]") else { return shown == printed };
    let Some(printed) = printed.strip_prefix(start) else { return false };
    (0..=printed.len())
        .filter_map(|skipped| printed.get(skipped..))
        .any(|printed| line_matches(rest, printed))
}

fn lines_match(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| lines_match(rest, &printed[skipped..])),
        ([first, shown @ ..], [line, printed @ ..]) => {
            line_matches(first, line) && lines_match(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn printed_by(command: &str, folder: &Folder) -> String {
    let path =
        format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("exec 2>&1; {command}")).env("PATH", path).env("NO_COLOR", "1");
    String::from_utf8(shell.current_dir(folder.path()).stdin(Stdio::null()).output().unwrap().stdout).unwrap()
}

/// How many commands a page has, and what is wrong with each that fails.
fn check(page: &Path) -> (usize, Vec<String>) {
    let text = std::fs::read_to_string(page).unwrap();
    let parts: Vec<&str> = text.split("\n```").collect();
    let (mut folder, mut commands, mut faults) = (Folder::new(), 0, Vec::new());
    for [before, block] in parts.as_chunks().0 {
        let (language, body) = block.split_once('\n').unwrap_or_default();
        let file = before
            .trim_end()
            .lines()
            .last()
            .and_then(|line| line.strip_prefix("<!-- file: ")?.strip_suffix(" -->"));
        if let Some(name) = file {
            folder = folder.with(name, format!("{body}\n"));
        }
        for example in format!("\n{body}").split("\n$ ").skip(1).filter(|_| language == "console") {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let printed = printed_by(command, &folder);
            let [shown, lines] = [shown, &printed].map(|text| text.trim_end().lines().collect::<Vec<_>>());
            commands += 1;
            if !lines_match(&shown, &lines) {
                faults
                    .push(format!("{}: `{command}` printed\n{printed}", page.file_name().unwrap().display()));
            }
        }
    }
    (commands, faults)
}

#[test]
fn the_manual_shows_what_the_program_prints() {
    let (commands, faults): (Vec<usize>, Vec<_>) = pages().iter().map(|page| check(page)).unzip();
    assert!(faults.concat().is_empty(), "{}", faults.concat().join("\n"));
    assert!(commands.iter().sum::<usize>() > 0);
}

#[test]
fn a_wrong_example_is_caught() {
    assert!(lines_match(&["a[..]c", "...", "z"], &["abbc", "x", "y", "z"]));
    assert!(!lines_match(&["a[..]c"], &["abd"]));
    assert!(!lines_match(&["a"], &["a", "b"]));
}
