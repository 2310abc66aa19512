//! Checks that the crates use each other as the table in docs/architecture.md says.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A front end may use these and no engine, so that it can hold no game logic.
const FOR_FRONT_ENDS: [&str; 6] = ["limits", "rules", "draw", "answers", "web", "cli"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The crates of this workspace that the one in `folder` uses, its tests aside.
fn used_by(folder: &str) -> BTreeSet<String> {
    let manifest = fs::read_to_string(root().join(folder).join("Cargo.toml")).unwrap();
    let tables = manifest.split("\n[").filter(|table| !table.starts_with("dev-dependencies"));
    let names =
        tables.flat_map(str::lines).filter_map(|line| line.strip_prefix("loshu-")?.split(['.', ' ']).next());
    names.map(str::to_owned).collect()
}

#[test]
fn each_crate_uses_what_the_architecture_says_and_only_crates_above_it() {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let mut above = BTreeSet::new();
    for row in page.lines().filter(|line| line.starts_with("| `crates/") || line.starts_with("| `python`")) {
        let ["", folder, _, uses, ""] = row.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("a row has a folder, a job and what it uses: {row}");
        };
        let (folder, name) =
            (folder.trim_matches('`'), folder.trim_matches('`').trim_start_matches("crates/"));
        let uses: BTreeSet<String> = uses.split_terminator(", ").map(str::to_owned).collect();
        assert_eq!(used_by(folder), uses, "{folder}");
        assert!(uses.is_subset(&above), "{folder} uses a crate below it");
        let is_front_end = ["web", "cli", "python"].contains(&name);
        assert!(!is_front_end || uses.iter().all(|used| FOR_FRONT_ENDS.contains(&used.as_str())), "{folder}");
        above.insert(name.to_owned());
    }
    for folder in fs::read_dir(root().join("crates")).unwrap().map(|entry| entry.unwrap().file_name()) {
        assert!(above.contains(folder.to_str().unwrap()), "{folder:?} is not in the table");
    }
}
