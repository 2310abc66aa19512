//! Input past the limits of `docs/limits.md`.

use crate::harness::{Folder, run};

#[test]
fn arguments_past_a_limit_are_refused_with_it() {
    for (arguments, status, words) in [
        ("show mnk:27,19,5", 2, "512"),
        ("show notakto:57", 2, "512"),
        ("show treblecross:20001", 2, "20000"),
        ("show sum:512,4,1000", 2, "250000"),
        ("show sum:512,500,125400", 2, "4000000"),
        ("show cube:1,10", 2, "9 dimensions"),
        ("show gomoku+last:101", 2, "100"),
        ("games --threads 1025", 2, "1024"),
        ("games --memory 1023K", 2, "1M"),
        ("symmetry necklace:65536", 2, "65535"),
        ("symmetry graph:363", 2, "362"),
        ("symmetry hypercube:16", 2, "15"),
        ("symmetry group:1025 --generators (1,2)", 2, "1024"),
        ("arrangements tictactoe --colors 1000000001", 2, "1000000000"),
        ("move tictactoe --player lookahead:65", 2, "64"),
        ("train tictactoe network --positions 5000001", 2, "5000000"),
        ("train treblecross:513 network", 3, "512"),
        ("table build mnk:5,5,4 --memory 8M --no-file", 3, "--memory"),
    ] {
        let mut refused = run(arguments);
        refused.err.retain(|c| c != ',');
        refused.refuses(status, words);
    }
}

#[test]
fn files_past_a_limit_are_refused_with_it() {
    let drawn = |board: &str, lines: &str| format!("board = '{board}'\nlines.{lines}");
    let pg =
        |times: &str, wins: &str| format!("#positions a\n#times {times}\n#blackturns\n#blackwins\n{wins}");
    for (name, text, words) in [
        ("sites.toml", drawn(&format!(".{}", "#".repeat(65_536)), "in_a_row = 1"), "65536"),
        ("shapes.toml", drawn("..", &format!("shapes = [{}]", "'X',".repeat(257))), "256"),
        ("name.toml", format!("cells = ['{}']", "a".repeat(33)), "32"),
        ("sets.toml", format!("cells = [1]\nlines.sets = [{}]", "[1],".repeat(750_000)), "250000"),
        ("wins.pg", pg("1", &"a\n".repeat(250_001)), "250000"),
        ("times.pg", pg(&"t ".repeat(10_001), "a"), "10000"),
        ("line.txt", "a1 ".repeat(22_000), "65536"),
        ("row.csv", ",".repeat(65_537), "65536"),
        ("titles.csv", "My boards\n".repeat(1001) + "x,b,b,b,b,b,b,b,b", "1000 rows"),
    ] {
        let command =
            if name.ends_with(".toml") || name.ends_with(".pg") { "show" } else { "show tictactoe --batch" };
        Folder::new().with(name, text).run(&format!("{command} {name}")).refuses(2, words);
    }
    Folder::new().feed("show tictactoe --board -", ".".repeat((1 << 18) + 1)).refuses(2, "262144");
    let claim = format!("{{\"lines\":[{}0]}}", "0,".repeat(1 << 18));
    Folder::new().feed("check - --memory 8M", claim).refuses(3, "does not fit in 8 MB");
}

#[test]
fn the_time_limit_covers_input_that_never_comes() {
    let folder = Folder::new();
    let mut child = folder.command("solve tictactoe --board - --time 0").spawn().unwrap();
    let _open = child.stdin.take();
    crate::harness::Run::of(child).refuses(3, "the time ran out");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_and_threads_heed_ulimit() {
    assert_eq!(Folder::new().run_after("ulimit -v 400000", "count mnk:4,4,4 --threads 1024").status, 0);
    Folder::new()
        .run_after("ulimit -v 400000", "table build mnk:5,5,4 --no-file --threads 1")
        .refuses(3, "--memory");
}

#[test]
#[cfg(unix)]
fn a_table_that_the_disk_could_not_hold_is_not_begun() {
    // It may need 219 TB.
    let folder = Folder::new();
    folder
        .run("table build mnk:17,2,4+misere --exact -o table --memory 1000P --time 0")
        .refuses(3, "of disk, and");
    assert!(folder.files().is_empty());
}
